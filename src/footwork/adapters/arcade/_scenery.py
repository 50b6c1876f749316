"""Sprites' hit boxes, as footwork's solids and as the player's capsule."""

import warnings
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, TypeAlias

import arcade

from footwork import Level, arguments
from footwork.adapters.arcade._platforms import motion_of
from footwork.errors import FootworkError, LevelError, brief, suggestion
from footwork.geometry.rotation import Rotation, about
from footwork.geometry.vector import Vec

SpriteList: TypeAlias = "arcade.SpriteList[Any]"  # of any kind of sprite
SpriteLists: TypeAlias = "SpriteList | Iterable[SpriteList] | None"
Layers = str | Iterable[str]


def level_from_sprites(
    walls: SpriteLists = None,
    *,
    platforms: SpriteLists = None,
    ladders: SpriteLists = None,
    pixels_per_meter: float = 64,
) -> Level:
    """A planar level of the sprites' hit boxes. Each argument is a sprite list, or several."""
    return Sprites(walls, platforms, ladders, pixels_per_meter).timed_level()


def level_from_tilemap(
    tile_map: arcade.TileMap,
    walls: Layers = (),
    *,
    platforms: Layers = (),
    ladders: Layers = (),
    pixels_per_meter: float | None = None,
) -> Level:
    """`level_from_sprites`, of the layers with those names. By default a tile is a metre high."""
    arguments.instance(tile_map, arcade.TileMap, "tile_map")
    walled, moving, climbed = (list(_layers(tile_map, names)) for names in (walls, platforms, ladders))
    if not walled and not moving:
        layers = brief([*tile_map.sprite_lists])
        raise LevelError(f"name the solid layers as walls= or platforms=; the map has {layers}")
    scale = tile_map.tile_height * tile_map.scaling if pixels_per_meter is None else pixels_per_meter
    return level_from_sprites(walled, platforms=moving, ladders=climbed, pixels_per_meter=scale)


def _layers(tile_map: arcade.TileMap, names: Layers) -> Iterator[SpriteList]:
    for name in [names] if isinstance(names, str) else arguments.rows(names, "the layers' names", 10_000):
        if name not in tile_map.sprite_lists:
            advice = suggestion(name, tile_map.sprite_lists)
            raise LevelError(f"the map has no layer of sprites {brief(name)}; {advice}")
        if name in tile_map.object_lists:
            warnings.warn(f"footwork: the shapes in layer {brief(name)} are left out; only sprites count", stacklevel=3)
        yield tile_map.sprite_lists[name]


def sprite_lists(given: SpriteLists, what: str) -> list[SpriteList]:
    if given is None:
        return []
    lists = list(given) if isinstance(given, Iterable) and not isinstance(given, arcade.SpriteList) else [given]
    are_lists = all(isinstance(each, arcade.SpriteList) for each in lists)
    arguments.require(are_lists, given, what, "a SpriteList or a list of them")
    return lists


class Sprites:
    """The things are sprites, and a place is a position, an angle, a scale and an outline."""

    def __init__(self, walls: SpriteLists, platforms: SpriteLists, ladders: SpriteLists, scale: float) -> None:
        self.walls, self.platforms = sprite_lists(walls, "walls"), sprite_lists(platforms, "platforms")
        self.ladders = sprite_lists(ladders, "ladders")
        self.scale = arguments.number(scale, "pixels_per_meter", 1e-3)
        self.posed: set[arcade.BasicSprite] = set()  # by the game, and so no news to it

    def named_platforms(self) -> dict[str, arcade.BasicSprite]:
        """The names are how a client knows which of its sprites a server's platform is."""
        return {f"platform {index}": sprite for index, sprite in enumerate(chain(*self.platforms))}

    def survey(self) -> dict[Any, Any]:
        return {
            sprite: (sprite.position, getattr(sprite, "angle", 0.0), sprite.scale, sprite.hit_box.points)
            for sprite in chain(*self.walls, *self.platforms)
            if sprite not in self.posed
        }

    def fixtures(self) -> object:
        return [(sprite.position, sprite.size) for sprite in chain(*self.ladders)]

    def bare_level(self) -> Level:
        level = Level(planar=True, pixels_per_meter=self.scale)
        for ladder in chain(*self.ladders):
            level.add_climbable(self._metres((ladder.left, ladder.bottom)), self._metres((ladder.right, ladder.top)))
        return level

    def timed_level(self) -> Level:
        """Its platforms move by themselves."""
        level = self.bare_level()
        for sprite in chain(*self.walls):
            self.add(level, sprite)
        for name, sprite in self.named_platforms().items():
            self.add(level, sprite, name=name, motion=motion_of(sprite, self.scale))
        return level

    def add(self, level: Level, thing: Any, **options: Any) -> bool:
        outline = [self._metres(point) for point in thing.hit_box.get_adjusted_points()]
        if len(outline) >= 3:  # a blank texture has no hit box
            level.add_polygon(outline, pivot=self._metres(thing.position), **options)
        return len(outline) >= 3

    def rigid_move(self, built: Any, now: Any) -> tuple[Vec, Rotation] | None:
        turn = about((0.0, 0.0, 1.0), float(built[1] - now[1]))  # Arcade's angles go clockwise
        return (self._metres(now[0]), turn) if built[2:] == now[2:] else None

    def put_back(self, thing: Any, place: Any) -> None:
        thing.position = place[0]
        if isinstance(thing, arcade.Sprite):
            thing.angle = place[1]

    def _metres(self, pixels: Any) -> Vec:
        return (pixels[0] / self.scale, pixels[1] / self.scale, 0.0)


def extent(sprite: arcade.Sprite) -> tuple[float, float, float]:
    """In pixels, unturned: the hit box's width and height, and how far its bottom is above the sprite's centre."""
    across = [x * sprite.scale_x for x, _ in sprite.hit_box.points]
    up = [y * sprite.scale_y for _, y in sprite.hit_box.points]
    if len(set(across)) < 2 or len(set(up)) < 2:
        raise FootworkError("a player's sprite needs a hit box with some width and height")
    return max(across) - min(across), max(up) - min(up), min(up)


def feet(sprite: arcade.Sprite, pixels_per_meter: float) -> Vec:
    return (sprite.center_x / pixels_per_meter, (sprite.center_y + extent(sprite)[2]) / pixels_per_meter, 0.0)


def stand(sprite: arcade.Sprite, at: Vec, pixels_per_meter: float) -> None:
    sprite.position = (at[0] * pixels_per_meter, at[1] * pixels_per_meter - extent(sprite)[2])
