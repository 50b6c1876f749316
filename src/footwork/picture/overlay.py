"""What is drawn over a view: volumes, fields, entities, props, paths, the names of surfaces, the route and spawns."""

import math

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from footwork.errors import printable
from footwork.formats.arrays import Floats, corner_array
from footwork.levels import looks
from footwork.picture.legend import COLORS, INK
from footwork.picture.raster import View
from footwork.world.gravity import GravityField
from footwork.world.layout.part import Volume
from footwork.world.layout.spec import EntitySpec
from footwork.world.level import Level, layout_of

FRONT = 5  # of a box's faces, the one toward +Z
HALF_TURN = np.radians(np.linspace(-90.0, 90.0, 33))[:, None]
ARROW_EVERY = 8  # corners of a silhouette
ORIGIN = (0.0, 0.0, 0.0)
MOST_LABELS, LONGEST_LABEL = 24, 20


def _paths_of(level: Level) -> list[Floats]:
    parts = layout_of(level).moving_parts
    return [np.array(part.motion.stops) + np.add(part.low, part.high) / 2.0 for part in parts if part.motion]


def draw_marks(image: Image.Image, view: View, level: Level, upright: Floats, route: Floats, reachable: Floats) -> None:
    """Marks show through walls. `upright` turns the level's axes into the picture's."""
    painter, layout = _Painter(image, view, upright, level.planar), layout_of(level)
    for point in painter.flat(reachable):
        painter.pen.circle(point, 3, COLORS["reachable"])
    for field in layout.fields:
        if field.box is not None:
            painter.box(field.box)
        else:
            painter.outline(_silhouette(field, upright @ view.toward), "gravity", 14)
        for tail, head in _arrows_of(field, upright @ view.toward):
            painter.arrow(tail, head)
    for volume in layout.volumes + layout.climbables:
        painter.box(volume)
    for spec in layout.entities:
        if spec.shape:
            painter.entity(spec)
    for prop in layout.props:
        painter.dot(np.array(prop.at), max(prop.radius * view.scale, 5.0), "prop")
    for path in _paths_of(level):
        painter.line(path, "platform")
        for stop in path:
            painter.dot(stop, 6, "platform")
    for name, at in _surface_names(level):
        painter.label(name, at)
    for stretch in _stretches(route):
        painter.line(stretch, "route")
    for end in route[-1:]:
        painter.dot(end, 8, "route")
    for spawn, yaw in zip(level.spawns, level.spawn_yaws, strict=True):
        if level.planar:
            gravity = layout.gravity
            painter.pin(np.array(spawn), np.array(gravity.up(gravity.enter(spawn, ()), spawn)))
        else:
            painter.heading(np.array(spawn), yaw)


def _surface_names(level: Level) -> list[tuple[str, Floats]]:
    """One for each surface, on a face of its largest solid that is as near the top as any."""
    layout = layout_of(level)
    solids = [(part.surface, part, ORIGIN) for part in layout.parts if part.surface]
    solids += [(spec.surface, spec.part, spec.position) for spec in layout.entities if spec.surface and spec.shape]
    solids.sort(key=lambda each: math.dist(each[1].low, each[1].high))
    largest, names = {surface: (part, shift) for surface, part, shift in solids}, []
    for surface, (part, shift) in list(largest.items())[:MOST_LABELS]:
        middles = corner_array(part.triangles).mean(axis=1)
        heights = middles @ level.up
        tops = middles[heights > heights.max() - 1e-6]
        names.append((printable(surface.name)[:LONGEST_LABEL] or "unnamed", tops[:2].mean(axis=0) + shift))
    return names


class _Painter:
    def __init__(self, image: Image.Image, view: View, upright: Floats, planar: bool) -> None:
        self.pen = ImageDraw.Draw(image, "RGBA")
        self.view, self.upright, self.planar = view, upright, planar
        self._labels: list[tuple[float, float, float]] = []  # each one's middle, half width and top

    def flat(self, points: Floats) -> list[tuple[float, float]]:
        return [(x, y) for x, y, _ in np.clip(self.view.project(points @ self.upright), -1e5, 1e5).tolist()]

    def line(self, points: Floats, kind: str) -> None:
        self.pen.line(self.flat(points), (255, 255, 255, 200), 8, joint="curve")
        self.pen.line(self.flat(points), COLORS[kind], 4, joint="curve")

    def label(self, text: str, at: Floats) -> None:
        """It lies on the point, or higher where another is in its way."""
        (x, y), font = self.flat(at[None])[0], ImageFont.load_default(20)
        half, top = self.pen.textlength(text, font) / 2.0 + 6.0, y - 12.0
        while any(abs(x - at) < half + reach and abs(top - other) < 26.0 for at, reach, other in self._labels):
            top -= 4.0
        self._labels.append((x, half, top))
        self.pen.line([(x, y), (x, top + 12.0)], INK, 2)
        self.pen.rounded_rectangle((x - half, top, x + half, top + 24.0), 5, (255, 255, 255, 225), INK)
        self.pen.text((x, top + 12.0), text, INK, font, "mm")

    def dot(self, center: Floats, radius: float, kind: str) -> None:
        self.pen.circle(self.flat(center[None])[0], min(radius, 1e4), COLORS[kind], INK, 2)

    def outline(self, ring: Floats, kind: str, alpha: int) -> None:
        corners = self.flat(ring)
        self.pen.polygon(corners, (*COLORS[kind], alpha))
        self.pen.line([*corners, corners[0]], COLORS[kind], 3 if self.planar else 2)

    def box(self, volume: Volume) -> None:
        corners = corner_array(volume.triangles)
        quads = np.concatenate([corners[::2], corners[1::2, 2:]], axis=1)
        alpha = 14 if volume.kind == "gravity" else 90 if self.planar else 36
        for quad in quads[FRONT:] if self.planar and len(quads) > FRONT else quads:
            self.outline(quad, volume.kind, alpha)

    def entity(self, spec: EntitySpec) -> None:
        """In its kind's colour, as the legend has it. One too small to see is a dot."""
        kind, part = looks.kind_of(spec), spec.part
        radius = max(np.subtract(part.high, part.low)[: 2 if self.planar else 3]) * self.view.scale / 2.0
        if spec.shape == "ball" or radius < 5.0:
            center, alpha = self.flat(np.array([spec.position]))[0], 110 if radius > 20.0 else 255
            self.pen.circle(center, min(max(radius, 5.0), 1e4), (*COLORS[kind], alpha), INK, 1)
            return
        for ring in part.outlines or corner_array(part.triangles):
            self.pen.polygon(self.flat(np.add(ring, spec.position)), (*COLORS[kind], 170 if spec.solid else 110))
        for ring in part.outlines:
            self.pen.line(self.flat(np.add([*ring, ring[0]], spec.position)), INK, 2)

    def arrow(self, tail: Floats, head: Floats) -> None:
        start, tip = (complex(*point) for point in self.flat(np.array([tail, head])))
        if abs(tip - start) > 4.0:
            barb = (start - tip) * min(0.5, 12.0 / abs(tip - start))
            points = [start, tip, tip + barb * (1 + 0.6j), tip, tip + barb * (1 - 0.6j)]
            self.pen.line([(point.real, point.imag) for point in points], COLORS["gravity"], 3)

    def heading(self, spawn: Floats, yaw: float) -> None:
        sine, cosine = math.sin(math.radians(yaw)), math.cos(math.radians(yaw))
        ahead, side = np.array([[-sine, 0.0, -cosine], [cosine, 0.0, -sine]]) @ self.upright.T / self.view.scale
        self.pen.polygon(self.flat(spawn + np.array([15 * side, 52 * ahead, -15 * side])), COLORS["spawn"], "white", 2)
        self.pen.circle(self.flat(spawn[None])[0], 13, COLORS["spawn"], "white", 3)

    def pin(self, feet: Floats, up: Floats) -> None:
        rise, side = np.array([up, (up[1], -up[0], 0.0)]) / self.view.scale
        corners = feet + np.array([0 * rise, 30 * rise + 12 * side, 30 * rise - 12 * side])
        self.pen.polygon(self.flat(corners), COLORS["spawn"], "white", 2)
        self.pen.circle(self.flat((feet + 36 * rise)[None])[0], 15, COLORS["spawn"], "white", 3)


def _stretches(route: Floats) -> list[Floats]:
    """The route, broken wherever it jumps much farther than it usually goes between two points."""
    steps = np.linalg.norm(np.diff(route, axis=0), axis=1)
    if not (steps > 1e-3).any():
        return []
    longest = max(2.0, 8.0 * float(np.median(steps[steps > 1e-3])))
    return [stretch for stretch in np.split(route, np.flatnonzero(steps > longest) + 1) if len(stretch) > 1]


def extents_of(level: Level) -> list[Floats]:
    """What a picture must leave room for, beside the solids, spawns and hazards. A vast field is left to run off it."""
    layout = layout_of(level)
    width = np.ptp(np.array(level.bounds), axis=0).max()
    boxes = [np.array([each.low, each.high]) for each in [*layout.fields, *layout.climbables]]
    small = [box for box in boxes if np.ptp(box, axis=0).max() <= 3 * width]
    corners = [np.array(np.meshgrid(*box.T)).reshape(3, -1).T for box in small]
    places = [np.array([each.low, each.high]) for each in layout.volumes if each.kind != "hazard"]
    shaped = [np.add([each.part.low, each.part.high], each.position) for each in layout.entities if each.shape]
    places += [box for box in shaped if np.ptp(box, axis=0).max() <= 3 * width]
    return places + _paths_of(level) + corners + [np.array([prop.at]) for prop in layout.props]


def _silhouette(field: GravityField, toward: Floats) -> Floats:
    """The edge of its reach, for a viewer who lies that way."""
    start, end = np.array(field.start), np.array(field.end)
    across = np.cross(toward, end - start)
    if np.linalg.norm(across) < 1e-9:
        across = np.cross(toward, (1.0, 0.0, 0.0))
    across /= np.linalg.norm(across)
    cap = field.reach * (np.cos(HALF_TURN) * np.cross(across, toward) + np.sin(HALF_TURN) * across)
    return np.concatenate([end + cap, start - cap])


def _arrows_of(field: GravityField, toward: Floats) -> list[tuple[Floats, Floats]]:
    """The tail and head of each."""
    if field.box is None:
        caps = _silhouette(field, toward).reshape(2, -1, 3)
        tails, length = caps[:, ::ARROW_EVERY].reshape(-1, 3), field.reach / 5.0
    else:
        corners = np.unique(corner_array(field.box.triangles).reshape(-1, 3), axis=0)
        tails, length = (corners + field.box.center) / 2.0, sorted(field.box.half)[1] / 3.0
    return [(tail, tail - length * np.array(field.up(tuple(tail.tolist())))) for tail in tails]
