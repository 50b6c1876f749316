"""Props: loose balls that fall by the level's gravity, ride its platforms, and are kicked along by characters.

Each is a small character with one move. None ever blocks a character, so none can trap one or spoil its prediction.
"""

from dataclasses import dataclass
from typing import ClassVar, Final, final

from footwork.character.body import Body
from footwork.character.character import Character
from footwork.character.event import Event
from footwork.character.move import Move
from footwork.character.profile import Profile
from footwork.geometry.closest import between_segments
from footwork.geometry.vector import Vec, add_scaled, dot, flatten, length, move_toward, sub, unit, zero
from footwork.state.settings import BodySettings, HealthSettings, setting
from footwork.world.part import PropStart
from footwork.world.world import World

ROLLING_FRICTION: Final = 0.15  # of its weight
LEAST_BOUNCE: Final = 1.0  # m/s
# A kicked prop leaves this many times as fast as the kick, and this many m/s faster, so that it gets clear.
KICK_GAIN: Final = 1.3
KICK_EXTRA: Final = 0.5


@final
@dataclass(frozen=True)
class TumbleSettings:
    bounce: float = setting(0.0, 0.0, 1.0)


@final
@dataclass
class TumbleState:
    fall_speed: float = 0.0


@final
class Tumble(Move[TumbleSettings, TumbleState]):
    name: ClassVar[str] = "walk"
    Settings: ClassVar[type] = TumbleSettings
    State: ClassVar[type] = TumbleState

    def steer(self, body: Body, state: TumbleState) -> None:
        if body.grounded:
            pull, rebound = body.gravity * body.dt, state.fall_speed * self.settings.bounce
            rolled = add_scaled(body.velocity, flatten(body.ground_normal, body.up), pull)
            body.velocity = move_toward(rolled, zero(), ROLLING_FRICTION * pull)
            if rebound > LEAST_BOUNCE:
                body.velocity = add_scaled(body.velocity, body.up, rebound)
        state.fall_speed = -dot(body.velocity, body.up)
        body.fall()


@final
class Prop:
    def __init__(self, start: PropStart, world: World, dt: float) -> None:
        body = BodySettings(start.radius, 2.0 * start.radius, 0.0, 45.0, start.gravity)
        profile = Profile(body, HealthSettings(), [Tumble(bounce=start.bounce)])
        self._start = start
        self._character = Character(-1, start.name, profile, world, dt)
        self.teleport(start.at)
        self._home = self._character.home = self._character.position

    @property
    def name(self) -> str:
        return self._start.name

    @property
    def radius(self) -> float:
        return self._start.radius

    @property
    def position(self) -> Vec:
        """Of its centre."""
        return self._character.center

    @property
    def velocity(self) -> Vec:
        return self._character.velocity

    @velocity.setter
    def velocity(self, value: object) -> None:
        self._character.velocity = value

    def teleport(self, at: object) -> None:
        self._character._teleport(at, self.radius)

    def __repr__(self) -> str:
        return f"<Prop {self.name!r} at {self.position}>"

    def _step(self, tick: int, characters: list[Character]) -> None:
        for character in characters:
            self._be_kicked(character)
        actor = self._character._actor
        unheard: list[Event] = []
        actor.state.home = self._home  # checkpoints aren't for props
        actor.act(tick, unheard)
        actor.finish(unheard)

    def _be_kicked(self, character: Character) -> None:
        probe, center = character._actor.motor.probe, self.position
        away = sub(center, between_segments(probe.foot(character.position), probe.axis(), center, zero())[0])
        if length(away) < probe.radius + self.radius:
            away = unit(away)
            closing = dot(sub(character.velocity, self.velocity), away)
            if closing > -KICK_EXTRA:
                self.velocity = add_scaled(self.velocity, away, KICK_GAIN * max(closing, 0.0) + KICK_EXTRA)
