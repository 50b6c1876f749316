"""What shots, blasts and deaths leave to be seen: where each effect is, and how far it has faded, for any front."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import cos, dist, sin, sqrt, tau
from typing import Any, ClassVar

from footwork.character.event import Event
from footwork.geometry.vector import Vec, add_scaled, lerp, scale
from footwork.levels.looks import COLORS

STYLES = ("tracer", "pellets", "beam", "rocket", "grenade")
TRACER_SPEED = 140.0  # m/s
TRACER_LENGTH = 5.0  # metres
SMALLEST_EXPLOSION = 0.4  # metres
SHARDS = 18  # of one death
SHARD_SPEED = 4.0  # m/s
# By the kind of event: the kind of entity whose colour its shards have, and their share of that speed.
SPRAYS = {"break": ("breakable", 1.0), "crumble": ("crumble", 0.7), "pickup": ("pickup", 0.4)}
SPRAYS |= {"splash": ("water", 0.8), "teleport": ("teleport", 0.8)}
GOLDEN = (sqrt(5.0) - 1.0) / 2.0

Weapons = Mapping[str, Any]  # by name


def style_of(weapons: Weapons, name: str) -> str:
    """A weapon's `effect`, which also picks its model and its sound. One that isn't known here is a tracer."""
    effect = getattr(weapons.get(name), "effect", "")
    return effect if effect in STYLES else STYLES[0]


@dataclass(kw_only=True)
class Effect:
    LIFE: ClassVar[float]  # seconds
    age: float = 0.0

    @property
    def strength(self) -> float:
        """From 1 when it is new to 0."""
        return 1.0 - self.age / self.LIFE


@dataclass
class Flash(Effect):
    """It has no place of its own: it goes with its shooter's muzzle."""

    LIFE = 0.06
    style: str
    turn: float  # degrees, so that no two look alike


@dataclass
class Tracer(Effect):
    LIFE = 0.4
    start: Vec
    end: Vec
    style: str
    lead: float  # metres that it has flown when it is new

    @property
    def streak(self) -> tuple[Vec, Vec] | None:
        """Its tail and its head, until it has arrived."""
        way, head = dist(self.start, self.end), self.lead + TRACER_SPEED * self.age
        tail = max(head - TRACER_LENGTH, 0.0)
        if tail >= way:
            return None
        return lerp(self.start, self.end, tail / way), lerp(self.start, self.end, min(head / way, 1.0))


@dataclass
class Beam(Effect):
    LIFE = 0.5
    start: Vec
    end: Vec


@dataclass
class Spark(Effect):
    """Where a pellet struck."""

    LIFE = 0.16
    point: Vec
    normal: Vec
    style: str
    wounds: bool


@dataclass
class Mark(Effect):
    LIFE = 12.0
    point: Vec
    normal: Vec
    style: str


@dataclass
class Burst(Effect):
    """Where a blast struck."""

    LIFE = 0.4
    start: Vec
    point: Vec
    normal: Vec


@dataclass
class Explosion(Effect):
    LIFE = 0.55
    point: Vec
    radius: float


@dataclass
class Shard(Effect):
    """One of those that fly from a death, or from an entity."""

    LIFE = 0.7
    character: int
    start: Vec
    velocity: Vec
    color: Vec | None = None  # or else the character's

    @property
    def point(self) -> Vec:
        return add_scaled(self.start, self.velocity, self.LIFE * (1.0 - self.strength**3) / 3.0)


class Effects:
    """When there are too many of a kind, the oldest goes."""

    def __init__(self) -> None:
        self.flashes: dict[int, Flash] = {}  # by shooter
        self.tracers: deque[Tracer] = deque(maxlen=128)
        self.beams: deque[Beam] = deque(maxlen=16)
        self.sparks: deque[Spark] = deque(maxlen=96)
        self.marks: deque[Mark] = deque(maxlen=256)
        self.shards: deque[Shard] = deque(maxlen=6 * SHARDS)
        self.bursts: deque[Burst] = deque(maxlen=16)
        self.explosions: deque[Explosion] = deque(maxlen=24)
        self._turn = 0.0

    def update(self, dt: float, events: Sequence[Event], muzzles: Mapping[int, Vec], weapons: Weapons) -> None:
        """`muzzles` are where each character's is drawn. New effects don't age, so the slowest frame shows them."""
        for flash in self.flashes.values():
            flash.age += dt
        self.flashes = {shooter: flash for shooter, flash in self.flashes.items() if flash.strength > 0.0}
        for kind in (self.tracers, self.beams, self.sparks, self.marks, self.shards, self.bursts, self.explosions):
            for effect in kind:
                effect.age += dt
            while kind and kind[0].strength <= 0.0:
                kind.popleft()
        for event in events:
            if event.kind == "shot":
                self._add_shot(event, muzzles.get(event.character, event.point), style_of(weapons, event.name))
            elif event.kind == "blast":
                self.bursts.append(Burst(muzzles.get(event.character, event.point), event.point, event.normal))
            elif event.kind == "explosion":
                splash = getattr(weapons.get(event.name), "splash", 0.0)
                self.explosions.append(Explosion(event.point, max(splash, SMALLEST_EXPLOSION)))
            elif event.kind == "death":
                self.shards += [Shard(event.character, event.point, scattered(index)) for index in range(SHARDS)]
            elif event.kind in SPRAYS:
                look, speed = SPRAYS[event.kind]
                ways = [scale(scattered(index), speed) for index in range(SHARDS)]
                self.shards += [Shard(event.character, event.point, way, COLORS[look]) for way in ways]

    def _add_shot(self, shot: Event, muzzle: Vec, style: str) -> None:
        self.flashes[shot.character] = Flash(style, self._varied(0.0, 360.0))
        for impact in shot.impacts:
            if style == "beam":
                self.beams.append(Beam(muzzle, impact.point))
            else:
                self.tracers.append(Tracer(muzzle, impact.point, style, TRACER_LENGTH * self._varied(0.4, 1.1)))
            if any(impact.normal):
                self.sparks.append(Spark(impact.point, impact.normal, style, impact.character is not None))
                if impact.character is None and not impact.moving:
                    self.marks.append(Mark(impact.point, impact.normal, style))

    def _varied(self, low: float, high: float) -> float:
        """Never near the last few."""
        self._turn = (self._turn + GOLDEN) % 1.0
        return low + (high - low) * self._turn


def scattered(shard: int) -> Vec:
    """They spiral evenly over a ball, at uneven speeds."""
    rise, turn = 1.0 - (2 * shard + 1) / SHARDS, tau * GOLDEN * shard
    across = sqrt(1.0 - rise * rise)
    return scale((across * cos(turn), rise, across * sin(turn)), SHARD_SPEED * (0.6 + 0.3 * (2 * shard % 5)))
