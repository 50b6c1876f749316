"""Sprites' hit boxes, as footwork's solids and as the player's capsule."""

import re
import warnings
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

import arcade

from footwork import Level, Piece, Surface, arguments
from footwork.adapters.arcade._notices import Notices
from footwork.adapters.arcade._platforms import FRAME_RATE, motion_of
from footwork.errors import FootworkError, LevelError, brief, suggestion
from footwork.geometry.rotation import Rotation, about
from footwork.geometry.trees.tree import Box
from footwork.geometry.vector import Vec

SpriteList: TypeAlias = "arcade.SpriteList[Any]"  # of any kind of sprite
SpriteLists: TypeAlias = "SpriteList | Iterable[SpriteList] | None"
Layers = str | Iterable[str]

# Frames for which a wall must stay put before its `change_x` counts as a conveyor's, and not as its own motion.
SETTLED = 10
STRIDE = 64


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


class Thing(NamedTuple):
    sprite: arcade.BasicSprite
    is_ladder: bool = False


class Place(NamedTuple):
    position: tuple[float, float]
    angle: float
    shape: object
    flow: float = 0.0  # in pixels a frame
    is_ladder: bool = False


class Sprites:
    def __init__(self, walls: SpriteLists, platforms: SpriteLists, ladders: SpriteLists, scale: float) -> None:
        self.walls, self.platforms = sprite_lists(walls, "walls"), sprite_lists(platforms, "platforms")
        self.ladders = sprite_lists(ladders, "ladders")
        self.scale = arguments.number(scale, "pixels_per_meter", 1e-3)
        self._notices: Notices | None = None
        self._members: dict[tuple[str, int], list[arcade.BasicSprite]] = {}  # of each list, on the last frame
        self._stayed: dict[arcade.BasicSprite, tuple[object, int]] = {}  # of conveyors: where, and since which frame
        self._frame = 0

    def platform_named(self, name: str) -> arcade.BasicSprite | None:
        """The names are how a client knows which of its sprites a server's platform is."""
        index = int(found[1]) if (found := re.fullmatch(r"platform (\d{1,9})", name)) else -1
        for sprites in self.platforms:
            if 0 <= index < len(sprites):
                return sprites[index]
            index -= len(sprites)
        return None

    def things(self) -> list[Thing]:
        solids = [Thing(sprite) for sprite in chain(*self.walls, *self.platforms)]
        return solids + [Thing(sprite, True) for sprite in chain(*self.ladders)]

    def listen(self) -> None:
        self._notices = Notices()
        self._members = {key: list(sprites) for key, sprites in self._lists().items()}
        self._notices.hear(chain(*self._members.values()))

    def noticed(self) -> list[Thing] | None:
        self._frame += 1
        if self._notices is None:
            return None
        lists, changed = self._lists(), self._notices.take()
        for key in dict.fromkeys([*self._members, *lists]):
            before, now = self._members.get(key, []), lists.get(key, [])
            if before != now:
                changed += _difference(before, now)
                self._members[key] = list(now)
            if key not in lists:
                del self._members[key]
        listed = [*self.walls, *self.platforms, *self.ladders]
        self._notices.hear(sprite for sprite in changed if _is_in(sprite, listed))
        self._notices.forget(sprite for sprite in changed if not _is_in(sprite, listed))
        return [Thing(sprite, is_ladder) for sprite in changed for is_ladder in (False, True)]

    def place(self, thing: Thing) -> Place | None:
        sprite = thing.sprite
        flow = 0.0 if thing.is_ladder else self._flow(sprite)
        if not _is_in(sprite, self.ladders if thing.is_ladder else self.walls + self.platforms):
            return None
        shape = sprite.scale, sprite.hit_box.points
        return Place(sprite.position, getattr(sprite, "angle", 0.0), shape, flow, thing.is_ladder)

    def bounds(self, thing: Thing, place: Place) -> Box:
        across, up = zip(*(thing.sprite.hit_box.get_adjusted_points() or [place.position]), strict=True)
        return Box(self._metres((min(across), min(up))), self._metres((max(across), max(up))))

    def bare_level(self) -> Level:
        return Level(planar=True, pixels_per_meter=self.scale)

    def timed_level(self) -> Level:
        """Its platforms move by themselves."""
        level = self.bare_level()
        for sprite in chain(*self.ladders):
            self.add(level, Thing(sprite, True))
        for sprite in chain(*self.walls):
            self.add(level, Thing(sprite))
        for index, sprite in enumerate(chain(*self.platforms)):
            self.add(level, Thing(sprite), name=f"platform {index}", motion=motion_of(sprite, self.scale))
        return level

    def add(self, level: Level, thing: Thing, **options: Any) -> Piece | None:
        sprite = thing.sprite
        if thing.is_ladder:
            low, high = self._metres((sprite.left, sprite.bottom)), self._metres((sprite.right, sprite.top))
            return level.add_climbable(low, high, name=options.get("name", ""))
        outline = [self._metres(point) for point in sprite.hit_box.get_adjusted_points()]
        if len(outline) < 3:  # a blank texture has no hit box
            return None
        flow = self._flow(sprite) * FRAME_RATE / self.scale
        surface = Surface(flow=(flow, 0.0)) if flow else None
        return level.add_polygon(outline, pivot=self._metres(sprite.position), surface=surface, **options)

    def rigid_move(self, built: Place, now: Place) -> tuple[Vec, Rotation] | None:
        if now.is_ladder or (built.shape, built.flow) != (now.shape, now.flow):
            return None
        turn = about((0.0, 0.0, 1.0), float(built.angle - now.angle))  # Arcade's angles go clockwise
        return self._metres(now.position), turn

    def put_back(self, thing: Thing, place: Place) -> None:
        thing.sprite.position = place.position
        if isinstance(thing.sprite, arcade.Sprite):
            thing.sprite.angle = place.angle

    def _lists(self) -> dict[tuple[str, int], list[arcade.BasicSprite]]:
        roles = {"walls": self.walls, "platforms": self.platforms, "ladders": self.ladders}
        return {(role, id(sprites)): sprites.sprite_list for role, lists in roles.items() for sprites in lists}

    def _flow(self, sprite: arcade.BasicSprite) -> float:
        """Arcade adds a wall's `change_x` to whoever stands on it. One that really moves carries them already."""
        change: float = getattr(sprite, "change_x", 0.0)
        if not change or not _is_in(sprite, self.walls) or _is_in(sprite, self.platforms):
            self._stayed.pop(sprite, None)
            return 0.0
        position, since = self._stayed.setdefault(sprite, (sprite.position, self._frame - SETTLED))
        if position != sprite.position:
            _, since = self._stayed[sprite] = sprite.position, self._frame
        return change if self._frame - since >= SETTLED else 0.0

    def _metres(self, pixels: Any) -> Vec:
        return (pixels[0] / self.scale, pixels[1] / self.scale, 0.0)


def _is_in(sprite: arcade.BasicSprite, lists: list[SpriteList]) -> bool:
    return any(sprite in sprites for sprites in lists)


def _difference(before: list[arcade.BasicSprite], now: list[arcade.BasicSprite]) -> list[arcade.BasicSprite]:
    """Those in one and not the other. Comparing slices is far quicker than hashing, so their like ends are cut off."""
    start, shorter = 0, min(len(before), len(now))
    while start + STRIDE <= shorter and before[start : start + STRIDE] == now[start : start + STRIDE]:
        start += STRIDE
    before, now = before[start:], now[start:]
    while min(len(before), len(now)) >= STRIDE and before[-STRIDE:] == now[-STRIDE:]:
        del before[-STRIDE:], now[-STRIDE:]
    both = set(before) & set(now)
    return [sprite for sprite in before + now if sprite not in both]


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
