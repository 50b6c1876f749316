"""A character's figure: balls and rods, posed in code. It is modelled 1.8 high, facing -Z, and scaled to the body."""

from math import atan2, cos, degrees, exp, pi, sin, sqrt, tau

import numpy as np

from footwork.game.drawing.gpu import Floats, Mesh
from footwork.game.drawing.item import Finish, Item
from footwork.game.drawing.matrices import frame
from footwork.geometry.rotation import about, rotate
from footwork.geometry.vector import Vec, add, add_scaled, clamp, cross, dot, flatten, length, lerp, scale, sub, unit
from footwork.view.pose import Pose

RADIUS, STANDING, CROUCHED = 0.35, 1.8, 0.9
LEG_BONE, ARM_BONE = 0.4, 0.27
SUITS = [(1.0, 0.47, 0.2), (0.25, 0.6, 1.0), (0.35, 0.78, 0.4), (0.9, 0.4, 0.75), (0.98, 0.8, 0.2), (0.6, 0.45, 0.95)]
DARK = (0.2, 0.25, 0.36)
LIGHT = (0.96, 0.96, 0.94)
EASE_RATE = 14.0  # per second
X, Y, Z = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)


class Shapes:
    """A ball of radius 1, its upper half, and a rod of radius 1 from y = 0 to 1."""

    def __init__(self) -> None:
        self.ball = _lathe(np.linspace(-pi / 2, pi / 2, 11), rod=False)
        self.dome = _lathe(np.linspace(0.0, pi / 2, 6), rod=False)
        self.rod = _lathe(np.array([0.0, 1.0]), rod=True)


class Figure:
    def __init__(self, shapes: Shapes, pose: Pose) -> None:
        self._shapes = shapes
        self._pose = pose
        self._facing = pose.forward
        self._height = pose.height
        self._speed = 0.0
        self._airborne = 0.0
        self._stride = 0.0  # radians of the walk's cycle
        self._pieces: list[tuple[Mesh, Floats, Vec]] = []

    def follow(self, pose: Pose, carried: Vec, dt: float) -> None:
        """`carried` is how far a platform has moved it in this frame, which is no reason to move its legs."""
        self._pose = pose
        if dt <= 0.0:
            return
        ease = 1.0 - exp(-EASE_RATE * dt)
        travel = flatten(add_scaled(pose.velocity, carried, -1.0 / dt), pose.up)
        speed = length(travel) * RADIUS / pose.radius
        self._speed += (speed - self._speed) * ease
        self._airborne += ((not pose.grounded) - self._airborne) * ease
        self._height += (pose.height - self._height) * ease
        self._stride = (self._stride + tau * min(1.2 + 0.2 * self._speed, 3.5) * dt) % tau
        wanted = travel if min(speed, self._speed) > 0.7 else pose.forward
        angle = degrees(atan2(dot(cross(self._facing, wanted), pose.up), dot(self._facing, wanted)))
        turned = unit(flatten(rotate(about(pose.up, angle * ease), self._facing), pose.up))
        self._facing = turned if any(turned) else pose.forward

    def items(self) -> list[Item]:
        pose = self._pose
        width = pose.radius / RADIUS
        upright = clamp((self._height / width - CROUCHED) / (STANDING - CROUCHED), 0.0, 1.0)
        stretch = self._height / (CROUCHED + (STANDING - CROUCHED) * upright)
        right = cross(self._facing, pose.up)
        body = frame(scale(right, width), scale(pose.up, stretch), scale(self._facing, -width), pose.position)
        self._pieces = []
        self._build(upright, SUITS[pose.id % len(SUITS)])
        return [Item(mesh, body @ place, Finish.PLAIN, color) for mesh, place, color in self._pieces]

    def _build(self, upright: float, suit: Vec) -> None:
        effort = min(self._speed / 4.0, 1.0) * (1.0 - self._airborne)
        bob = effort * (0.03 * cos(2.0 * self._stride) + 0.06) * upright
        hips = lerp((0.0, 0.27, 0.2), (0.0, 0.88 - bob, 0.0), upright)
        chest = lerp((0.0, 0.46, -0.06), (0.0, 1.24 - bob, -0.09 * effort), upright)
        head = lerp((0.0, 0.69, -0.2), (0.0, 1.6 - bob, -0.14 * effort), upright)
        self._limb(hips, chest, 0.185, suit)
        self._ball(head, (0.2, 0.195, 0.2), LIGHT)
        self._ball(add(head, (0.0, 0.01, -0.09)), (0.165, 0.1, 0.135), DARK)  # the visor
        behind = scale(unit(cross(X, sub(chest, hips))), 0.17)
        self._limb(add(lerp(hips, chest, 0.45), behind), add(lerp(hips, chest, 0.95), behind), 0.115, LIGHT)
        for side in (-1.0, 1.0):
            swing, rise = side * sin(self._stride), max(side * cos(self._stride), 0.0)
            step = (0.0, rise * (0.08 + 0.18 * upright), -swing * (0.25 + 0.17 * upright))
            tuck = scale((0.0, (0.27 - 0.02 * side) * upright, (0.1 - 0.42 * side) * upright), self._airborne)
            foot = add(add_scaled((side * (0.19 - 0.07 * upright), 0.09, 0.02), step, effort), tuck)
            self._bent(add(hips, (side * 0.1, 0.0, 0.0)), foot, LEG_BONE * (0.7 + 0.3 * upright), 1.0, 0.085, DARK)
            self._ball(add(foot, (0.0, -0.015, -0.05)), (0.095, 0.075, 0.16), LIGHT)
            shoulder = add(chest, (side * 0.23, 0.04, 0.0))
            rest = lerp((0.0, -0.24, -0.24), (side * 0.06, -0.52, -0.03), upright)
            hand = add_scaled(add(shoulder, rest), (0.0, 0.18 * upright, 0.27 * swing - 0.06), effort)
            hand = add_scaled(hand, (side * 0.15, 0.34 * upright, 0.34 * side * upright), self._airborne)
            self._bent(shoulder, hand, ARM_BONE, -1.0, 0.065, suit)
            self._ball(hand, (0.08, 0.08, 0.08), LIGHT)

    def _bent(self, start: Vec, end: Vec, bone: float, forward: float, radius: float, color: Vec) -> None:
        """Two bones of one length, whose joint points forward or back."""
        span = sub(end, start)
        bulge = sqrt(max(bone * bone - dot(span, span) / 4.0, 0.0))
        joint = add_scaled(lerp(start, end, 0.5), unit(cross(X, span)), forward * bulge)
        self._limb(start, joint, radius, color)
        self._limb(joint, end, radius, color)

    def _limb(self, start: Vec, end: Vec, radius: float, color: Vec) -> None:
        span = sub(end, start)
        depth = unit(cross(X, span))
        place = frame(scale(unit(cross(span, depth)), radius), span, scale(depth, radius), start)
        self._pieces.append((self._shapes.rod, place, color))
        for centre in (start, end):
            self._ball(centre, (radius, radius, radius), color)

    def _ball(self, centre: Vec, radii: Vec, color: Vec) -> None:
        place = frame(scale(X, radii[0]), scale(Y, radii[1]), scale(Z, radii[2]), centre)
        self._pieces.append((self._shapes.ball, place, color))


def ghost_items(shapes: Shapes, pose: Pose) -> list[Item]:
    """The bare capsule, see-through."""
    right, back = scale(cross(pose.forward, pose.up), pose.radius), scale(pose.forward, -pose.radius)
    foot, axis = add_scaled(pose.position, pose.up, pose.radius), scale(pose.up, pose.height - 2.0 * pose.radius)
    places = [
        (shapes.dome, frame(scale(right, -1.0), scale(pose.up, -pose.radius), back, foot)),
        (shapes.rod, frame(right, axis, back, foot)),
        (shapes.dome, frame(right, scale(pose.up, pose.radius), back, add(foot, axis))),
    ]
    return [Item(mesh, place, Finish.GHOST, LIGHT) for mesh, place in places]


def _lathe(rings: Floats, *, rod: bool) -> Mesh:
    """`rings` are a rod's heights, or a ball's latitudes."""
    around, along = np.meshgrid(np.linspace(0.0, tau, 17), rings)
    width, height = (np.ones_like(along), along) if rod else (np.cos(along), np.sin(along))
    grid = np.stack([width * np.sin(around), height, width * np.cos(around)], axis=-1)
    a, b, c, d = grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]
    positions = np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3)
    return Mesh(positions, positions * (1.0, 0.0 if rod else 1.0, 1.0), np.ones_like(positions))
