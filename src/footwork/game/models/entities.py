"""The look of an entity: its shape, with details that say what it does."""

from collections.abc import Callable, Mapping
from itertools import pairwise, product
from math import cos, sin

from footwork.game.models.own_mesh import own_mesh
from footwork.game.models.pieces import DARK, LIGHT, Finish, Model, Pieces, square_to
from footwork.game.models.place import ORIGIN, UNMOVED, Place, X, Y, Z, placed
from footwork.geometry.vector import Vec, add, add_scaled, cross, dot, length, lerp, scale, unit
from footwork.levels.looks import color_of, is_see_through, kind_of, setting_of
from footwork.view.entities import EntityPose, spec_of

RED, GREEN, EMBER = (0.9, 0.15, 0.15), (0.3, 0.9, 0.35), (1.0, 0.8, 0.2)
PROUD = 0.015  # metres by which a detail stands off its face
SPIN = 3.0  # radians a second
# Across a face from -1 to 1.
CRACKS = [
    [(-0.3, 1.0), (0.1, 0.4), (-0.2, 0.0), (0.25, -0.5), (0.1, -1.0)],
    [(-0.2, 0.0), (-0.75, -0.3)],
    [(0.1, 0.4), (0.7, 0.55)],
]
BRACES = [[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9), (-0.9, -0.9), (0.9, 0.9)]]
PANEL = [[(-0.75, -0.8), (0.75, -0.8), (0.75, 0.8), (-0.75, 0.8), (-0.75, -0.8)]]
Gear = Mapping[str, tuple[str, bool]]
Strokes = list[list[tuple[float, float]]]


class EntityModel:
    """One entity in one frame, built round its middle. `up` is gravity's there.

    One that is `modelled` has its shape and its colour from a file, as its maker's own art. `gear` has the items
    that are guns or their ammunition, each with the gun's style and whether it is the gun.
    """

    def __init__(self, pose: EntityPose, up: Vec, planar: bool, seconds: float, modelled: bool, gear: Gear) -> None:
        self._gear = gear
        self._pose, self._spec, self._planar, self._modelled = pose, spec_of(pose), planar, modelled
        self._kind, self._color = kind_of(self._spec), color_of(self._spec)
        self._seconds = seconds + 0.37 * (pose.id % 64)  # so that neighbours aren't in step
        self._place = placed(pose.rotation, ORIGIN, pose.position)
        self._up = (dot(up, self._place[0]), dot(up, self._place[1]), dot(up, self._place[2]))
        x, y, z = scale(pose.size, 0.5)
        self._half = (x, y, min(x, y) if planar else z)
        self._details, self._has_body = Pieces(), True

    def build(self, detailed: bool) -> list[Model]:
        if self._kind == "switch" and self._pose.shown.get("switch.on"):
            self._color = GREEN
        if detailed and self._kind in DETAILS:
            DETAILS[self._kind](self)
        if detailed and self._spec.surface and any(self._spec.surface.flow):
            self._conveyor(self._spec.surface.flow)
        return [*[self._body()] * self._has_body, self._details.model(self._place)]

    def place(self) -> Place:
        """For its own art, which shakes and sinks as its shape would."""
        if self._kind in ("crumble", "switch"):
            DETAILS[self._kind](self)
        return self._place

    @property
    def _is_sculpted(self) -> bool:
        return self._modelled and self._pose.shape == "mesh"

    def _body(self) -> Model:
        body, shape, finish = Pieces(), self._pose.shape, Finish.GRID
        if is_see_through(self._spec) and not (self._is_sculpted and self._kind in ("hurt", "entity")):
            finish = {"hurt": Finish.HAZARD, "push": Finish.GHOST}.get(self._kind, Finish.TINTED)
        # A trigger is a little smaller, so that no face fights with a floor or a wall that it lies on.
        x, y, z = self._half if self._pose.solid else (max(side - 0.005, 0.5 * side) for side in self._half)
        if self._planar and finish != Finish.GRID:  # flat, or its far side would show through
            body.append((own_mesh(self._spec.part), UNMOVED, self._color))
        elif shape == "box":
            body.box(ORIGIN, (scale(X, x), scale(Y, y), scale(Z, z)), self._color)
        elif shape == "ball":
            body.ball(ORIGIN, (x, y, z), self._color)
        else:
            body.append((own_mesh(self._spec.part), UNMOVED, self._color))
        return body.model(self._place)._replace(finish=finish)

    def pickup(self) -> None:
        """It spins and bobs. A mesh or a polygon is its maker's own art, so it stays."""
        if self._modelled or self._pose.shape not in ("box", "ball"):
            return
        size, up, pieces, color = min(self._half), self._up, self._details, self._color
        turn = 0.0 if self._kind == "health" and self._planar else SPIN * self._seconds
        ahead = Z if self._planar else square_to(up)
        front = add_scaled(scale(ahead, cos(turn)), cross(up, ahead), sin(turn))
        middle = add_scaled(self._pose.position, up, 0.12 * size * sin(2.0 * self._seconds))
        self._place = (scale(cross(up, front), size), scale(up, size), scale(front, size), middle)
        self._has_body, item = False, setting_of(self._spec, "pickup", "item") or ""
        if self._kind == "health":
            pieces.box(ORIGIN, (scale(X, 0.7), scale(Y, 0.7), scale(Z, 0.3)), color)
            for x, y in [(0.5, 0.16), (0.16, 0.5)]:
                pieces.box(ORIGIN, (scale(X, x), scale(Y, y), scale(Z, 0.34)), RED)
        elif item in self._gear and self._gear[item][1]:
            pieces.append((self._gear[item][0], (scale(X, 3.0), scale(Y, 3.0), scale(Z, 3.0), (0.0, 0.0, 0.4)), LIGHT))
        elif item in self._gear:
            for x in (-0.55, 0.0, 0.55):
                pieces.rod((x, -0.8, 0.0), (x, 0.3, 0.0), 0.24, color)
                pieces.cone((x, 0.3, 0.0), (x, 0.9, 0.0), 0.24, RED if self._gear[item][0] == "rocket" else GREEN)
        elif "key" in item:
            pieces.ball((0.0, 0.55, 0.0), (0.45, 0.45, 0.16), color)
            for start, end in [((0.0, 0.3), (0.0, -0.9)), ((0.0, -0.8), (0.45, -0.8)), ((0.0, -0.4), (0.35, -0.4))]:
                pieces.limb((*start, 0.0), (*end, 0.0), 0.12, color)
        else:
            pieces.ball(ORIGIN, (1.0, 1.0, 0.2), color)

    def projectile(self) -> None:
        """A rocket has a nose and a flame, and one that falls has a spark."""
        way = unit(self._pose.shown.get("projectile.velocity", ORIGIN))
        if setting_of(self._spec, "projectile", "gravity") or not any(way):
            self._details.ball(scale(self._up, 0.13), (0.14, 0.14, 0.14), self._color)
            self._details.ball(scale(self._up, 0.28), (0.06 + 0.03 * sin(30.0 * self._seconds),) * 3, EMBER)
        else:
            self._details.cone(scale(way, -0.2), ORIGIN, 0.1, RED)
            self._details.rod(scale(way, -0.55), scale(way, -0.2), 0.08, self._color)
            self._details.cone(scale(way, -0.55), scale(way, -1.5 - 0.2 * sin(60.0 * self._seconds)), 0.13, EMBER)
        self._has_body = False

    def launch(self) -> None:
        """Arrowheads rise from it, the way that it throws."""
        way, size = unit(setting_of(self._spec, "launch", "velocity") or self._up), min(0.6 * max(self._half), 0.5)
        for step in (0.0, 0.5):
            share = (0.8 * self._seconds + step) % 1.0
            base, width = scale(way, self._extent(way) + 2.5 * size * share), size * (1.02 - share)
            self._details.cone(base, add_scaled(base, way, width), width, lerp(self._color, LIGHT, 0.25))

    def push(self) -> None:
        flow = [setting_of(self._spec, "push", name) or ORIGIN for name in ("velocity", "acceleration")]
        way = unit(add(*flow))
        for at, life in self._drifting(way, 1.2):
            self._details.cone(at, add_scaled(at, way, 0.7 * life), 0.045 * life, LIGHT)

    def teleport(self) -> None:
        for at, life in self._drifting(self._up, 0.4):
            self._details.ball(at, (0.09 * life,) * 3, lerp(self._color, LIGHT, 0.6))

    def hurt(self) -> None:
        """Bubbles swell on it, unless it is spikes or the like."""
        for at, life in [] if self._is_sculpted else self._drifting(self._up, 0.5):
            top = add_scaled(at, self._up, self._extent(self._up) - dot(at, self._up))
            self._details.ball(top if self._pose.shape == "box" else at, (0.13 * life,) * 3, EMBER)

    def switch(self) -> None:
        on, height = bool(self._pose.shown.get("switch.on")), self._extent(self._up)
        if setting_of(self._spec, "switch", "mode") == "lever":
            across = X if self._planar and abs(self._up[0]) < 0.5 else Y if self._planar else square_to(self._up)
            knob = add_scaled(scale(self._up, height + 0.45), across, 0.3 if on else -0.3)
            self._details.rod(ORIGIN, knob, 0.04, DARK)
            self._details.ball(knob, (0.11, 0.11, 0.11), self._color)
        elif on and not self._pose.solid:
            self._shift(scale(self._up, -height))

    def door(self) -> None:
        self._mark(PANEL, 0.035, scale(self._color, 0.6))
        if setting_of(self._spec, "door", "key"):
            self._mark([[(0.0, -0.12), (0.0, 0.02)]], 0.11, EMBER)

    def pushable(self) -> None:
        self._mark(BRACES, 0.1 * min(self._half), scale(self._color, 0.65))

    def breakable(self) -> None:
        """Its cracks widen with the damage."""
        share = self._pose.shown.get("breakable.damage", 0.0) / (setting_of(self._spec, "breakable", "health") or 1.0)
        self._mark(CRACKS, min(self._half) * (0.035 + 0.06 * min(share, 1.0)), scale(self._color, 0.35))

    def crumble(self) -> None:
        self._mark([[(x, 1.0), (x + 0.12, 0.0), (x, -1.0)] for x in (-0.45, 0.3)], 0.018, scale(self._color, 0.45))
        if self._pose.shown.get("crumble.shaking"):
            self._shift((0.04 * sin(55.0 * self._seconds), 0.025 * sin(71.0 * self._seconds), 0.0))

    def _conveyor(self, flow: Vec) -> None:
        """Arrowheads travel along its top."""
        way, top = unit(flow), scale(self._up, self._extent(self._up))
        reach = self._extent(way)
        count = min(round(reach) + 1, 8)
        for index in range(count):
            share = (index / count + 0.5 * min(length(flow), 12.0) * self._seconds / (reach + 1e-6)) % 1.0
            base = add_scaled(top, way, (2.0 * share - 1.0) * max(reach - 0.25, 0.0) - 0.25)
            base = add_scaled(base, Z, self._half[2] * self._planar)
            self._details.cone(base, add_scaled(base, way, 0.5), 0.16, EMBER)

    def _shift(self, by: Vec) -> None:
        x, y, z, origin = self._place
        self._place = (x, y, z, add(origin, by))

    def _extent(self, way: Vec) -> float:
        return sum(abs(part) * side for part, side in zip(way, self._half, strict=True))

    def _drifting(self, way: Vec, rate: float) -> list[tuple[Vec, float]]:
        """Points that cross it and start again, each with a size that grows and fades."""
        points, share = [], 0.9 if self._pose.shape == "box" else 0.55
        for index in range(min(round(4.0 * length(self._half)) + 3, 12)):
            life = (rate * self._seconds + 0.618 * index) % 1.0
            x, y, z = (
                share * side * sin(step * (index + 1)) for side, step in zip(self._half, (2.4, 4.1, 5.5), strict=True)
            )
            at = add_scaled((x, y, z), way, share * self._extent(way) * (2.0 * life - 1.0) - dot((x, y, z), way))
            points.append(
                ((at[0], at[1], self._half[2] + 0.1) if self._planar else at, 0.05 + 4.0 * life * (1.0 - life))
            )
        return points

    def _mark(self, strokes: Strokes, width: float, color: Vec) -> None:
        """Lines on a box: one bar goes right through it, and so shows on two faces."""
        if self._pose.shape != "box":
            return
        x, y, z = (scale(axis, side) for axis, side in zip((X, Y, Z), self._half, strict=True))
        faces = [(x, y, z)] if self._planar else [(x, y, z), (z, y, x), (x, z, y)]
        widest = max(length(cross(right, up)) for right, up, _ in faces)
        for (right, up, deep), stroke in product(faces, strokes):
            if length(cross(right, up)) > 0.15 * widest:
                for start, end in pairwise(add_scaled(scale(right, 0.97 * a), up, 0.97 * b) for a, b in stroke):
                    along = scale(add_scaled(end, start, -1.0), 0.5)
                    axes = (along, scale(unit(cross(deep, along)), width), add_scaled(deep, unit(deep), PROUD))
                    self._details.box(lerp(start, end, 0.5), axes, color)


DETAILS: dict[str, Callable[[EntityModel], None]] = {
    "pickup": EntityModel.pickup,
    "health": EntityModel.pickup,
    "launch": EntityModel.launch,
    "projectile": EntityModel.projectile,
    "push": EntityModel.push,
    "teleport": EntityModel.teleport,
    "hurt": EntityModel.hurt,
    "switch": EntityModel.switch,
    "door": EntityModel.door,
    "pushable": EntityModel.pushable,
    "breakable": EntityModel.breakable,
    "crumble": EntityModel.crumble,
}
