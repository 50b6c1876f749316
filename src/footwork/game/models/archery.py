"""The bow, its rope, its preview, and its arrows, in flight and after the simulation has forgotten them."""

from collections import deque
from collections.abc import Sequence
from itertools import pairwise
from math import cos, dist, exp
from typing import NamedTuple

from footwork.character.event import Event
from footwork.character.move import Preview
from footwork.game.models.pieces import DARK, LIGHT, Pieces
from footwork.game.models.sprites import Shape, Sprite, facing
from footwork.game.scene.queries import Pin, WorldQueries
from footwork.geometry.vector import Vec, add_scaled, dot, lerp, scale, sub, unit
from footwork.view.camera import Camera
from footwork.view.pose import Pose, is_planar
from footwork.weapons.bow import ROPE

MAX_DOTS = 120
LIFE = 20.0  # seconds for which a landed arrow stays
MOST = 32
HEMP, SHAFT, FEATHER, LANDING = (0.96, 0.8, 0.5), (0.85, 0.68, 0.45), (0.95, 0.25, 0.25), (1.0, 0.72, 0.15)
WOOD = (0.93, 0.6, 0.25)
# For a figure 1.8 high.
ARROW, LIMB, BRACE, DRAW = 0.85, 0.62, 0.18, 0.36
ROPE_RADIUS = 0.022
LIMB_SHARES = (-1.0, -0.7, -0.35, 0.0, 0.35, 0.7, 1.0)
RAISE_RATE, LOWER_RATE, TWANG_RATE = 22.0, 4.0, 11.0  # per second
TWANG_SPEED = 55.0  # radians a second
DOT_SPACING = 2.0  # radii of the archer
# Shares of their distance from the eye, so that all look alike.
DOT, LANDING_DOT = 0.0055, 0.014


class ArrowPose(NamedTuple):
    tip: Vec
    direction: Vec


def arrows_of(pose: Pose) -> list[ArrowPose]:
    """Those in flight."""
    return [ArrowPose(each[:3], unit(each[3:])) for each in pose.shown.get("bow.arrows", ())]


def arc_dots(points: Sequence[Vec], spacing: float) -> list[Vec]:
    """Evenly along a preview's points, from the archer's end, so that they stay put as the arc grows."""
    dots: list[Vec] = []
    ahead = spacing  # to the next dot
    for start, end in pairwise(points):
        step = dist(start, end)
        while ahead <= step and len(dots) < MAX_DOTS:
            dots.append(lerp(start, end, ahead / step))
            ahead += spacing
        ahead -= step
    return dots


class Stuck(NamedTuple):
    tip: Pin
    tail: Pin  # a metre behind
    until: float


class StuckArrows:
    def __init__(self, queries: WorldQueries) -> None:
        self._queries = queries
        self._seconds = 0.0
        self._stuck: deque[Stuck] = deque(maxlen=MOST)
        self._flying: dict[int, list[ArrowPose]] = {}  # by archer, in the last frame

    def update(self, dt: float, events: Sequence[Event], poses: Sequence[Pose]) -> None:
        self._seconds += dt
        while self._stuck and self._stuck[0].until <= self._seconds:
            self._stuck.popleft()
        self._stuck += [self._landed(event) for event in events if event.kind == "arrow_land"]
        self._flying = {pose.id: arrows_of(pose) for pose in poses}

    @property
    def arrows(self) -> list[ArrowPose]:
        ends = [(self._queries.place_of(tip), self._queries.place_of(tail)) for tip, tail, _ in self._stuck]
        return [ArrowPose(tip, unit(sub(tip, tail))) for tip, tail in ends if tip and tail]

    def _landed(self, landing: Event) -> Stuck:
        """It points as it last flew, or straight in if no frame showed it."""
        inward = [each for each in self._flying.get(landing.character, ()) if dot(each.direction, landing.normal) < 0.0]
        last = min(inward, key=lambda arrow: dist(arrow.tip, landing.point), default=None)
        direction = scale(landing.normal, -1.0) if last is None else last.direction
        part = self._queries.part_at(landing.point, landing.normal)
        tip, tail = (self._queries.pin(add_scaled(landing.point, direction, -back), part) for back in (0.0, 1.0))
        return Stuck(tip, tail, self._seconds + LIFE)


class BowHold:
    """How a bow is held: raised for a draw, and shaking after a release."""

    def __init__(self) -> None:
        self.raised = 0.0
        self._pull = 0.0  # 1 at full draw
        self._since_release = 0.0
        self._drawing = self._roped = False

    def follow(self, pose: Pose, dt: float) -> None:
        self._drawing, self._roped = pose.shown.get("bow.drawing", False), pose.weapon == ROPE
        self.raised += (self._drawing - self.raised) * (1.0 - exp(-(RAISE_RATE if self._drawing else LOWER_RATE) * dt))
        self._since_release = 0.0 if self._drawing else self._since_release + dt
        if self._drawing:
            self._pull = 0.25 + 0.75 * pose.shown["bow.charge"]

    def add_bow(self, pieces: Pieces, grip: Vec, ahead: Vec, up: Vec, girth: float) -> Vec:
        """Returns where the hand that draws it is."""
        pull = self._pull * exp(-TWANG_RATE * self._since_release) * cos(TWANG_SPEED * self._since_release)
        bend, reach = BRACE + 0.1 * pull, LIMB * (1.0 - 0.1 * pull)
        joints = [add_scaled(add_scaled(grip, up, reach * at), ahead, -bend * at * at) for at in LIMB_SHARES]
        for start, end in pairwise(joints):
            pieces.limb(start, end, 0.02 * girth, WOOD)
        nock = add_scaled(grip, ahead, -BRACE - DRAW * max(pull, 0.3 * pull))
        for tip in (joints[0], joints[-1]):
            pieces.rod(tip, nock, 0.005 * girth, LIGHT)
        if self._drawing:
            arrow = ArrowPose(add_scaled(nock, ahead, ARROW), ahead)
            add_arrow(pieces, arrow, 1.0, 0.7 * girth, HEMP if self._roped else FEATHER)
        return add_scaled(grip, ahead, -BRACE - DRAW * self._pull)


def add_arrow(pieces: Pieces, arrow: ArrowPose, size: float, boldness: float, feathers: Vec = FEATHER) -> None:
    tip, girth = arrow.tip, size * boldness
    tail = add_scaled(tip, arrow.direction, -ARROW * size)
    pieces.rod(tail, lerp(tip, tail, 0.1), 0.014 * girth, SHAFT)
    pieces.cone(lerp(tip, tail, 0.16), tip, 0.036 * girth, LIGHT)
    pieces.cone(tail, lerp(tail, tip, 0.32), 0.045 * girth, feathers)


def add_rope(pieces: Pieces, pose: Pose, curve: list[Vec], size: float, boldness: float) -> None:
    """Once it is attached, its arrow stays in the anchor."""
    radius = ROPE_RADIUS * size * boldness
    for start, end in pairwise(curve):
        pieces.rod(start, end, radius, HEMP)
    for bend in pose.rope[1:-1]:
        pieces.ball(bend, (1.3 * radius,) * 3, HEMP)
    if curve and pose.shown["rope.length"] > 0.0:
        inward = unit(sub(pose.rope[0], pose.rope[1]))
        add_arrow(pieces, ArrowPose(add_scaled(curve[0], inward, 0.3 * ARROW * size), inward), size, 1.5 * boldness)


def preview_sprites(preview: Preview, archer: Pose, camera: Camera) -> list[Sprite]:
    """Each dot has a dark edge, to show against anything."""
    dots = [(dot, DOT, LIGHT) for dot in arc_dots(preview.points, DOT_SPACING * archer.radius)]
    if hit := preview.hit:
        # Off its surface, which would cut it in half.
        lift = 0.0 if is_planar(archer) else LANDING_DOT * dist(hit.point, camera.eye)
        dots.append((add_scaled(hit.point, hit.normal, lift), LANDING_DOT, LANDING))
    sprites = []
    for point, share, color in dots:
        size = share * (camera.eye[2] if is_planar(archer) else dist(point, camera.eye))
        sprites += [facing(camera, Shape.SPOT, point, 1.6 * size, DARK, 0.7)]
        sprites += [facing(camera, Shape.SPOT, point, size, color, 1.0)]
    return sprites
