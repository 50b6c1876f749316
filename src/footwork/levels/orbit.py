"""The orbit course: a chain of small planets that starts along -Z.

For scale, with the astronaut preset a jump rises 4 m, a blast 12.5 m, and the two together up to 30 m.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from footwork.geometry.trig import cosine, sine
from footwork.geometry.vector import Vec, add, add_scaled, cross, sub, unit
from footwork.levels.guide import Guide, Sign
from footwork.levels.shapes import add_prism
from footwork.world.level import Level

GOAL = "end of the orbit"
UP = (0.0, 1.0, 0.0)
Action = Literal["walk", "hop", "blast", "hop_and_blast"]
# In metres, between the surfaces.
GAPS: dict[Action, float] = {"hop": 6.0, "blast": 13.0, "hop_and_blast": 20.0}
GREEN, ORANGE = (0.45, 0.84, 0.42), (1.0, 0.6, 0.24)
PAD_RADIUS, PAD_HEIGHT = 1.2, 0.08


@dataclass(frozen=True)
class Planet:
    """One leaves it for the next by `action`, from the pad that is `yaw` to the left of -Z and `pitch` up."""

    title: str
    advice: str
    radius: float
    color: Vec
    action: Action
    yaw: float
    pitch: float
    props: int = 0

    @property
    def exit(self) -> Vec:
        return _direction(self.yaw, self.pitch)


PLANETS = (
    Planet("Orbit", "Walk on to the green pad, and hold jump", 7, (0.31, 0.62, 0.85), "hop", 0, 15, props=4),
    Planet("Pebble", "Green means jump", 4, (0.73, 0.71, 0.79), "hop", 30, 10, props=1),
    Planet("Blast", "On the orange pad, look at your feet and blast", 6, (0.69, 0.47, 0.35), "blast", -10, 20),
    Planet("Ember", "Walk round the fire", 7, (0.85, 0.4, 0.48), "hop", -50, 0),
    Planet("Moon", "Stand still for a straight blast", 3.5, (0.86, 0.86, 0.9), "blast", -20, 25),
    Planet("Both at once", "Jump, and blast straight after", 9, (0.55, 0.45, 0.85), "hop_and_blast", 20, 15, props=6),
    Planet("The last planet", "Step into the red light to go again", 6, (0.9, 0.74, 0.33), "walk", 20, 15),
)
BURNING = 3  # the planet with a fire on the straight way to its pad


def _direction(yaw: float, pitch: float) -> Vec:
    return (-sine(yaw) * cosine(pitch), sine(pitch), -cosine(yaw) * cosine(pitch))


def _centers() -> list[Vec]:
    centers = [(0.0, 0.0, 0.0)]
    for planet, following in pairwise(PLANETS):
        centers.append(add_scaled(centers[-1], planet.exit, planet.radius + GAPS[planet.action] + following.radius))
    return centers


CENTERS = _centers()


def _on(index: int, direction: Vec, height: float = 0.0) -> Vec:
    return add_scaled(CENTERS[index], direction, PLANETS[index].radius + height)


def _around(point: Vec, half: float) -> tuple[Vec, Vec]:
    return sub(point, (half, half, half)), add(point, (half, half, half))


def build() -> Level:
    level = Level(default_gravity=False)
    for index, planet in enumerate(PLANETS):
        _add_planet(level, index, planet)
    level.add_spawn(_on(0, UP))
    level.add_hazard(*_around(_on(BURNING, _direction(PLANETS[BURNING].yaw, 42.0)), 1.3), name="fire")
    # The checkpoint round the hazard is touched first, which makes the pair a way home.
    portal = _on(-1, PLANETS[-1].exit, 0.5)
    level.add_checkpoint(*_around(portal, 1.4), at=_on(0, UP), name="Start")
    level.add_hazard(*_around(portal, 1.0), name="way home")
    return level


def _add_planet(level: Level, index: int, planet: Planet) -> None:
    center, top = CENTERS[index], _on(index, UP)
    level.add_ball(center, planet.radius, name=planet.title, color=planet.color)
    # A field that catches a blast is deeper than a jump is high, so the planet that one hops to next must outrank it.
    catches_blast = index > 0 and PLANETS[index - 1].action != "hop"
    reach, priority = (5.0, 0) if catches_blast else (3.5, 1)
    level.add_gravity(toward=center, reach=planet.radius + reach, priority=priority, name=planet.title)
    for prop in range(planet.props):
        radius = 0.3 + 0.15 * (prop % 3)
        level.add_prop(_on(index, _direction(planet.yaw - 20.0 + 47.0 * prop, 55.0), radius), radius=radius)
    low, high = add(top, (-1.2, -0.3, -1.2)), add(top, (1.2, 2.5, 1.2))
    if planet is PLANETS[-1]:
        level.add_goal(low, high, name=GOAL)
        return
    if index > 0:
        level.add_checkpoint(low, high, at=top, name=planet.title)
    _add_pad(level, index, planet)


def _add_pad(level: Level, index: int, planet: Planet) -> None:
    """A disc that follows the curve of the ground."""
    across = unit(cross(planet.exit, UP))
    along = cross(across, planet.exit)
    spokes = [add_scaled(add_scaled((0, 0, 0), across, cosine(at)), along, sine(at)) for at in range(0, 360, 20)]

    def ring(radius: float, height: float) -> list[Vec]:
        middle = _on(index, planet.exit, height - radius * radius / (2.0 * planet.radius))
        return [add_scaled(middle, spoke, radius) for spoke in spokes]

    rings = [ring(PAD_RADIUS, -PAD_HEIGHT), ring(PAD_RADIUS, PAD_HEIGHT), ring(0.4 * PAD_RADIUS, PAD_HEIGHT)]
    for lower, upper in pairwise(rings):
        add_prism(level, [lower, upper], GREEN if planet.action == "hop" else ORANGE)


def _signs() -> list[Sign]:
    signs = []
    for index, planet in enumerate(PLANETS):
        board = add_scaled(_on(index, UP), _direction(planet.yaw, 0.0), 4.0)
        signs.append(Sign(planet.title, add_scaled(board, UP, 3.3), planet.yaw, 0.9))
        signs.append(Sign(planet.advice, add_scaled(board, UP, 2.55), planet.yaw, 0.5))
    return signs


GUIDE = Guide(signs=tuple(_signs()))
