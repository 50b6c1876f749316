"""The look of each of the `Effects`."""

from collections.abc import Iterator
from itertools import pairwise
from math import dist

from footwork.game.drawing.figure import SUITS
from footwork.game.drawing.pieces import square_to
from footwork.game.drawing.sprites import Shape, Sprite
from footwork.game.effects import Beam, Effects, Flash, Mark, Spark
from footwork.geometry.rotation import about, rotate
from footwork.geometry.vector import Vec, add, add_scaled, cross, lerp, scale, sub, unit
from footwork.view.camera import Camera

# By style, with sizes as half widths in metres.
COLORS = {"tracer": (1.0, 0.72, 0.1), "pellets": (1.0, 0.42, 0.08), "beam": (0.05, 0.8, 1.0)}
FLASHES = {"tracer": 0.2, "pellets": 0.26, "beam": 0.15}
STREAKS = {"tracer": 0.026, "pellets": 0.012, "beam": 0.06}
SPARKS = {"tracer": 0.2, "pellets": 0.12, "beam": 0.6}
MARKS = {"tracer": 0.07, "pellets": 0.055, "beam": 0.24}
WOUND, SOOT = (1.0, 0.15, 0.12), (0.1, 0.09, 0.1)
SHARD = 0.13
LARGEST = 0.05  # of its distance, or a spark or a shard close by would fill the view
THINNEST = 0.004  # of its distance, or a far streak would be lost between pixels
LIFT = 0.001  # of its distance, by which a mark stands off its surface
MARK_FADE = 0.2  # the last share of a mark's life
# Shares of a beam's length at which it is cut, so that its width can follow its distance from the eye.
BEAM_JOINTS = (0.0, 0.004, 0.02, 0.1, 0.4, 1.0)


def effect_sprites(effects: Effects, camera: Camera) -> list[Sprite]:
    """All but the flashes."""
    sprites = [_mark(mark, camera) for mark in effects.marks]
    for tracer in effects.tracers:
        if streak := tracer.streak:
            sprites.append(_streak(camera, *streak, STREAKS[tracer.style], COLORS[tracer.style], (0.6, 1.5)))
    sprites += [piece for beam in effects.beams for piece in _beam(beam, camera)]
    sprites += [_spark(spark, camera) for spark in effects.sparks]
    for shard in effects.shards:
        color, size = SUITS[shard.character % len(SUITS)], min(SHARD, LARGEST * dist(shard.point, camera.eye))
        sprites.append(_facing(camera, Shape.BALL, shard.point, size * shard.strength, color, 1.0))
    return sprites


def flash_sprites(flash: Flash, muzzle: Vec, aim: Vec, camera: Camera, share: float = 1.0) -> list[Sprite]:
    """A star, and a tongue of flame that shows from the side."""
    size, color = share * FLASHES[flash.style] * (0.6 + 0.4 * flash.strength), COLORS[flash.style]
    shape = Shape.BALL if flash.style == "beam" else Shape.STAR
    tongue = _streak(camera, muzzle, add_scaled(muzzle, aim, 3.0 * size), 0.4 * size, color, (1.0, 1.0))
    star = _facing(camera, shape, add_scaled(muzzle, aim, 0.4 * size), size, color, 1.0, flash.turn)
    return [tongue._replace(shape=Shape.BALL), star]


def _beam(beam: Beam, camera: Camera) -> Iterator[Sprite]:
    width, opacity = STREAKS["beam"] * (0.3 + 0.7 * beam.strength), 1.5 * beam.strength
    for start, end in pairwise(lerp(beam.start, beam.end, share) for share in BEAM_JOINTS):
        yield _streak(camera, start, end, width, COLORS["beam"], (opacity, opacity))


def _spark(spark: Spark, camera: Camera) -> Sprite:
    size = min(SPARKS[spark.style], LARGEST * dist(spark.point, camera.eye)) * (1.0 - 0.5 * spark.strength)
    color, turn = WOUND if spark.wounds else COLORS[spark.style], 1000.0 * sum(spark.point)
    return _facing(camera, Shape.STAR, add_scaled(spark.point, spark.normal, size), size, color, spark.strength, turn)


def _mark(mark: Mark, camera: Camera) -> Sprite:
    centre = add_scaled(mark.point, mark.normal, LIFT * (2.0 + dist(mark.point, camera.eye)))
    along = scale(square_to(mark.normal), MARKS[mark.style])
    side, opacity = cross(mark.normal, along), 0.85 * min(mark.strength / MARK_FADE, 1.0)
    return Sprite(Shape.SPOT, sub(centre, along), add(centre, along), side, side, SOOT, (opacity, opacity))


def _streak(camera: Camera, start: Vec, end: Vec, width: float, color: Vec, opacities: tuple[float, float]) -> Sprite:
    across = unit(cross(sub(end, start), sub(start, camera.eye)))
    near, far = (scale(across, max(width, THINNEST * dist(point, camera.eye))) for point in (start, end))
    return Sprite(Shape.STREAK, start, end, near, far, color, opacities)


def _facing(
    camera: Camera, shape: Shape, at: Vec, size: float, color: Vec, opacity: float, turn: float = 0.0
) -> Sprite:
    along = scale(rotate(about(camera.forward, turn), camera.right), size)
    side = cross(camera.forward, along)
    return Sprite(shape, sub(at, along), add(at, along), side, side, color, (opacity, opacity))
