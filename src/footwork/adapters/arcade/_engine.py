"""`PhysicsEnginePlatformer`."""

import time
from itertools import chain
from math import copysign, dist
from typing import Any, Protocol, Unpack

import arcade

import footwork as fw
from footwork import arguments
from footwork.adapters._driver import Driver, Game, ServerOptions, sync_objects
from footwork.adapters._entities import EntityObjects
from footwork.adapters._live import box_round
from footwork.adapters._tuning import setting
from footwork.adapters.arcade._entities import entity_sprite, place_sprite
from footwork.adapters.arcade._platforms import FRAME_RATE, advance
from footwork.adapters.arcade._scenery import SpriteList, SpriteLists, Sprites, Thing, extent, feet, sprite_lists, stand
from footwork.adapters.arcade._steering import Steering, jump_height
from footwork.view.entities import EntityPose

# As in Arcade, the speed changes at once. Letting go of the button is what `change_y = 0` becomes online.
LIKE_ARCADE = {
    "walk": {"acceleration": 1e6, "braking": 1e6, "air_control": 1.0},
    "jump": {"buffer_time": 0.0, "release_keep": 0.0},
    "climb": {},
}
# Shares of the body's height.
STEP_HEIGHT = 0.15
# A game's poses trail it by what is left of a tick. Starting nearly a tick in leaves nothing.
LEAD = (1.0 - 1e-6) / FRAME_RATE
# Pixels within which a sprite counts as touched.
TOUCH = 2.0
CAN_JUMP_DISTANCE = 5


class _Lists(Protocol):
    """What a type checker sees of the property that `_lists` makes."""

    def __get__(self, engine: object, owner: type | None = None) -> list[SpriteList]: ...
    def __set__(self, engine: object, given: SpriteLists) -> None: ...
    def __delete__(self, engine: object) -> None: ...


def _lists(name: str) -> _Lists:
    def read(self: "PhysicsEnginePlatformer") -> Any:
        return getattr(self._sprites, name)

    def write(self: "PhysicsEnginePlatformer", given: SpriteLists = None) -> None:
        read(self)[:] = [*read(self), *sprite_lists(given, name)] if given else []

    return property(read, write, write, f"The sprite lists of {name}. Setting adds to them, and None clears them.")


class PhysicsEnginePlatformer:
    """Takes the place of Arcade's. Speeds are in pixels a frame.

    `move_speed` and `jump_speed` are what a server will allow; offline, it follows the sprite whatever they are.
    `game` is what `fw.connect` returns, or a `fw.Local` with a planar level of your own.
    """

    walls, platforms, ladders = _lists("walls"), _lists("platforms"), _lists("ladders")

    def __init__(
        self,
        player_sprite: arcade.Sprite,
        platforms: SpriteLists = None,
        gravity_constant: float | None = None,
        ladders: SpriteLists = None,
        walls: SpriteLists = None,
        *,
        move_speed: float = 5,
        jump_speed: float = 12,
        game: "Game | None" = None,
    ) -> None:
        self.player_sprite: arcade.Sprite = arguments.instance(player_sprite, arcade.Sprite, "player_sprite")
        self.events: list[fw.Event] = []
        self.others: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList(lazy=True)
        self._other_sprites: dict[int, arcade.Sprite] = {}
        self.entities: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList(lazy=True)
        self._entity_sprites = EntityObjects(
            self._add_entity, self._place_entity, arcade.Sprite.remove_from_sprite_lists
        )
        self.crushable = False
        self._sprites = Sprites(walls, platforms, ladders, extent(player_sprite)[1])
        self._driver = Driver(game, fw.load_profile(LIKE_ARCADE), self._sprites, self._feet, LEAD)
        self._steering = Steering(self._driver)
        self._gravity = None if gravity_constant is None else _checked_gravity(gravity_constant)
        self._shown_position: object = None
        self._last_update = time.perf_counter()
        walk, jump = arguments.number(move_speed, "move_speed", 0.0), arguments.number(jump_speed, "jump_speed", 0.0)
        if game is None:
            self._gravity = 0.5 if self._gravity is None else self._gravity
            self._fit()
            height = jump_height(jump * self._unit, self._driver.profile.body.gravity)
            walk *= self._unit
            self._driver.tune("the speed", {"walk.speed": walk, "climb.speed": walk, "jump.height": height})

    @property
    def game(self) -> Game:
        """The `fw.Local` or the client that it plays in."""
        return self._driver.game

    @property
    def gravity_constant(self) -> float:
        """The pull of gravity, in pixels a frame, each frame."""
        return self._driver.profile.body.gravity / self._unit / FRAME_RATE if self._gravity is None else self._gravity

    @gravity_constant.setter
    def gravity_constant(self, value: float) -> None:
        self._gravity = _checked_gravity(value)

    @property
    def allowed_jumps(self) -> int:
        """How many jumps the player has before landing, counting the one from the ground."""
        return int(setting(self._driver.profile, "jump.air_jumps")) + 1

    @allowed_jumps.setter
    def allowed_jumps(self, value: int) -> None:
        self._driver.tune("allowed_jumps", {"jump.air_jumps": arguments.whole(value, "allowed_jumps", 1, 1000) - 1})

    @property
    def allow_multi_jump(self) -> bool:
        """Whether the player can jump in the air."""
        return self.allowed_jumps > 1

    @property
    def jumps_since_ground(self) -> int:
        """How many jumps the player has made since the ground or a ladder."""
        return self._steering.jumps

    def enable_multi_jump(self, allowed_jumps: int) -> None:
        """`allowed_jumps` includes the one from the ground."""
        self.allowed_jumps = allowed_jumps

    def disable_multi_jump(self) -> None:
        """Allow only the jump from the ground."""
        self.allowed_jumps = 1

    def increment_jump_counter(self) -> None:
        """Never needed, since every jump is counted as it happens, however it was asked for."""

    def can_jump(self, y_distance: float = CAN_JUMP_DISTANCE) -> bool:
        """On the ground or a ladder, just after leaving them, or with a jump in the air left."""
        if y_distance != CAN_JUMP_DISTANCE:
            why = "a jump works for a moment after leaving the ground"
            self._driver.say("y_distance", f"y_distance does nothing: {why}")
        return self._steering.can_jump()

    def jump(self, velocity: float) -> None:
        """Like setting `change_y`, except that it also jumps off a ladder."""
        self.player_sprite.change_y = arguments.number(velocity, "velocity")
        self._steering.jump_asked = True

    def use(self) -> None:
        """Press `USE` once, on the door or the lever that the player last walked toward."""
        self._steering.taps |= fw.Button.USE

    @property
    def buttons(self) -> int:
        """Set it to hold more `fw.Button` flags, such as `DASH`, for a game whose profile has those moves."""
        return self._steering.held

    @buttons.setter
    def buttons(self, value: int) -> None:
        self._steering.held = arguments.whole(value, "buttons", 0, 0xFFFF)
        self._steering.taps |= self._steering.held

    def is_on_ladder(self) -> bool:
        """Whether the player is holding a ladder."""
        return self.game.player.mode == "climb"

    def make_server(self, **options: Unpack[ServerOptions]) -> "fw.Server":
        """A server of these sprites and settings, on which players start here. `options` are `fw.Server`'s."""
        self._fit()
        return self._driver.make_server(self._sprites.timed_level(), options)

    def make_other(self, pose: fw.Pose) -> arcade.Sprite:
        """The sprite that shows another player: a tinted copy of this one. Replace this to use your own."""
        sprite = arcade.Sprite(self.player_sprite.texture)
        sprite.size, sprite.color = self.player_sprite.size, (100, 140, 255)
        return sprite

    def make_entity(self, pose: EntityPose) -> arcade.Sprite | None:
        """The sprite that shows one of the game's entities, or None for none. Replace this to use your own."""
        return entity_sprite(pose, self._scale)

    def update(self, delta_time: float | None = None) -> list[arcade.BasicSprite]:
        """Move the player and the platforms, and return the sprites that the player is pressing on.

        With no `delta_time`, a call is a frame of 1/60 s, or online the time since the last.
        """
        before, self._last_update = self._last_update, time.perf_counter()
        if delta_time is None:
            delta_time = self._last_update - before if self._driver.online else 1.0 / FRAME_RATE
        dt = arguments.number(delta_time, "delta_time", 0.0)
        if playing := self.game.state == "playing":
            self._heed_changes(dt)
        wish = self._steering.input(self.player_sprite, self._unit) if playing else fw.Input()
        self.events = self._driver.update(dt, wish)
        if self.game.state != "playing":
            return []
        heading = self.player_sprite.change_y
        self._show(dt)
        return self._touched(heading)

    @property
    def _scale(self) -> float:
        return self._sprites.scale if self._driver.owns_game else self.game.level.pixels_per_meter

    @property
    def _unit(self) -> float:
        """A pixel a frame, in metres a second."""
        return FRAME_RATE / self._scale

    def _feet(self) -> tuple[float, float, float]:
        return feet(self.player_sprite, self._scale)

    def _fit(self) -> None:
        """The body takes the size of the hit box, unless it is a given game's."""
        if self._gravity is not None:
            self._driver.tune("gravity_constant", {"body.gravity": self._gravity * self._unit * FRAME_RATE})
        if self._driver.owns_game:
            width, height, _ = (pixels / self._scale for pixels in extent(self.player_sprite))
            if width > 1.1 * height:
                self._driver.say("width", "the player's hit box is wider than it is tall, but its capsule can't be")
            sizes = {"height": height, "radius": min(width, height) / 2, "step_height": STEP_HEIGHT * height}
            self._driver.tune("the hit box", {f"body.{key}": size for key, size in sizes.items()})

    def _heed_changes(self, dt: float) -> None:
        """What the game's code has done to the sprites since the last frame."""
        self._fit()
        self.player_sprite.angle += self.player_sprite.change_angle * dt * FRAME_RATE
        if self._driver.owns_game:
            advance(chain(*self.platforms), dt * FRAME_RATE)
        self._driver.follow_scenery(self.crushable)
        afresh = self._driver.restart() is not None
        moved = self._driver.owns_game if self._shown_position is None else True
        if moved and self.player_sprite.position != self._shown_position:
            afresh |= self._driver.teleport(self._feet())
        if afresh:
            self._steering.restart()

    def _show(self, dt: float) -> None:
        game, scale = self.game, self._scale
        if not game.level.planar:
            raise fw.LevelError("Arcade needs a planar level, and this game's is 3D")
        stand(self.player_sprite, game.player.position, scale)
        self._shown_position = self.player_sprite.position
        self._steering.show(self.player_sprite, self._unit, dt, self.events)
        remove = arcade.Sprite.remove_from_sprite_lists
        for sprite, pose in sync_objects(self._other_sprites, game.others, self._add_other, remove):
            stand(sprite, pose.position, scale)
        self._entity_sprites.update(game.entities)
        for platform in [] if self._driver.owns_game else game.platforms:
            if (sprite := self._sprites.platform_named(platform.name)) is not None:
                sprite.position = (platform.position[0] * scale, platform.position[1] * scale)
                self._driver.posed.add(Thing(sprite))

    def _add_other(self, pose: fw.Pose) -> arcade.Sprite:
        sprite = self.make_other(pose)
        self.others.append(sprite)
        return sprite

    def _add_entity(self, pose: EntityPose) -> arcade.Sprite | None:
        if (sprite := self.make_entity(pose)) is not None:
            self.entities.append(sprite)
        return sprite

    def _place_entity(self, sprite: arcade.Sprite, pose: EntityPose) -> None:
        place_sprite(sprite, pose, self._scale)

    def _touched(self, heading: float) -> list[arcade.BasicSprite]:
        """`heading` is the change_y with which the frame began."""
        sprite = self.player_sprite
        touched: dict[arcade.BasicSprite, None] = {}
        x, y = sprite.position
        nudges = [(copysign(TOUCH, sprite.change_x), TOUCH)] if sprite.change_x else []
        if self.game.player.grounded or heading > 0.0:
            nudges.append((0.0, -TOUCH if self.game.player.grounded else TOUCH))
        reach = max(dist(point, (x, y)) for point in sprite.hit_box.get_adjusted_points()) + 2 * TOUCH
        scale = self._sprites.scale
        around = self._driver.watch.within(box_round((x / scale, y / scale, 0.0), reach / scale))
        near = sorted((each.sprite for each in around if not each.is_ladder), key=lambda each: tuple(each.position))
        for right, up in nudges:
            sprite.position = (x + right, y + up)
            touched |= dict.fromkeys(each for each in near if arcade.check_for_collision(sprite, each))
        sprite.position = (x, y)
        return list(touched)


def _checked_gravity(value: float) -> float:
    return arguments.number(value, "gravity_constant", 0.0, 1000.0)
