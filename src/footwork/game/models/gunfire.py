"""The look of each of the `Effects`."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from math import dist

from footwork.game.models.figure import SUITS
from footwork.game.models.pieces import square_to
from footwork.game.models.sprites import Shape, Sprite, facing
from footwork.game.scene.effects import (
    SHARD_SPEED,
    SHARDS,
    Beam,
    Burst,
    Effects,
    Explosion,
    Flash,
    Mark,
    Spark,
    scattered,
)
from footwork.geometry.rotation import about, rotate
from footwork.geometry.vector import Vec, add, add_scaled, cross, lerp, scale, sub, unit
from footwork.view.camera import Camera

# By style, with sizes as half widths in metres.
COLORS = {"tracer": (1.0, 0.72, 0.1), "pellets": (1.0, 0.42, 0.08), "beam": (0.05, 0.8, 1.0)}
FLASHES = {"tracer": 0.2, "pellets": 0.26, "beam": 0.15}
STREAKS = {"tracer": 0.026, "pellets": 0.012, "beam": 0.06}
SPARKS = {"tracer": 0.2, "pellets": 0.12, "beam": 0.6}
MARKS = {"tracer": 0.07, "pellets": 0.055, "beam": 0.24}
for launcher in ("rocket", "grenade"):  # which a gun with no speed may look like too
    for table in (FLASHES, STREAKS, SPARKS, MARKS):
        table[launcher] = table["pellets"]
    COLORS[launcher] = COLORS["pellets"]
FLAME, SMOKE = (1.0, 0.55, 0.08), (0.3, 0.27, 0.27)
WOUND, SOOT = (1.0, 0.15, 0.12), (0.1, 0.09, 0.1)
SHARD = 0.13
BLAST, BURST, PUFFS = (0.35, 0.85, 1.0), 2.4, 15
LARGEST = 0.05  # of its distance, or a spark or a shard close by would fill the view
THINNEST = 0.004  # of its distance, or a far streak would be lost between pixels
LIFT = 0.001  # of its distance, by which a mark stands off its surface
MARK_FADE = 0.2  # the last share of a mark's life
# Shares of a beam's length at which it is cut, so that its width can follow its distance from the eye.
BEAM_JOINTS = (0.0, 0.004, 0.02, 0.1, 0.4, 1.0)


def effect_sprites(effects: Effects, camera: Camera, side_on: bool, suits: Mapping[int, Vec]) -> list[Sprite]:
    """All but the flashes. `suits` has each character's colour."""
    sprites = [_mark(mark, camera, side_on) for mark in effects.marks]
    sprites += [piece for burst in effects.bursts for piece in _burst(burst, camera)]
    sprites += [piece for explosion in effects.explosions for piece in _explosion(explosion, camera)]
    for tracer in effects.tracers:
        if streak := tracer.streak:
            sprites.append(_streak(camera, *streak, STREAKS[tracer.style], COLORS[tracer.style], (0.6, 1.5)))
    sprites += [piece for beam in effects.beams for piece in _beam(beam, camera)]
    sprites += [_spark(spark, camera) for spark in effects.sparks]
    for shard in effects.shards:
        color = shard.color or suits.get(shard.character, SUITS[0])
        size = min(SHARD, LARGEST * dist(shard.point, camera.eye))
        sprites.append(facing(camera, Shape.BALL, shard.point, size * shard.strength, color, 1.0))
    return sprites


def flash_sprites(flash: Flash, muzzle: Vec, aim: Vec, camera: Camera, share: float = 1.0) -> list[Sprite]:
    """A star, and a tongue of flame that shows from the side."""
    size, color = share * FLASHES[flash.style] * (0.6 + 0.4 * flash.strength), COLORS[flash.style]
    shape = Shape.BALL if flash.style == "beam" else Shape.STAR
    tongue = _streak(camera, muzzle, add_scaled(muzzle, aim, 3.0 * size), 0.4 * size, color, (1.0, 1.0))
    star = facing(camera, shape, add_scaled(muzzle, aim, 0.4 * size), size, color, 1.0, flash.turn)
    return [tongue._replace(shape=Shape.BALL), star]


def _beam(beam: Beam, camera: Camera) -> Iterator[Sprite]:
    width, opacity = STREAKS["beam"] * (0.3 + 0.7 * beam.strength), 1.5 * beam.strength
    for start, end in pairwise(lerp(beam.start, beam.end, share) for share in BEAM_JOINTS):
        yield _streak(camera, start, end, width, COLORS["beam"], (opacity, opacity))


def _spark(spark: Spark, camera: Camera) -> Sprite:
    size = min(SPARKS[spark.style], LARGEST * dist(spark.point, camera.eye)) * (1.0 - 0.5 * spark.strength)
    color, turn = WOUND if spark.wounds else COLORS[spark.style], 1000.0 * sum(spark.point)
    return facing(camera, Shape.STAR, add_scaled(spark.point, spark.normal, size), size, color, spark.strength, turn)


def _burst(burst: Burst, camera: Camera) -> Iterator[Sprite]:
    """A jet to the surface, a flare there, and puffs that roll out along it."""
    fade, spread = burst.strength, BURST * (1.0 - 0.8 * burst.strength**2)
    yield _streak(camera, burst.start, burst.point, 0.2 * fade, BLAST, (fade, fade))
    yield facing(camera, Shape.STAR, add_scaled(burst.point, burst.normal, 0.3), 0.6 * spread, BLAST, 1.5 * fade)
    for puff in range(PUFFS):
        along = rotate(about(burst.normal, 360.0 * puff / PUFFS), square_to(burst.normal))
        out = add_scaled(along, burst.normal, 0.15 + 0.3 * (puff % 3))
        yield facing(camera, Shape.BALL, add_scaled(burst.point, out, spread), 0.25 * spread, BLAST, fade)


def _explosion(explosion: Explosion, camera: Camera) -> Iterator[Sprite]:
    """A flare, and puffs that darken as they spread. One that is close by is faint, so that it blinds nobody."""
    fade, spread = explosion.strength, 0.55 * explosion.radius * (1.0 - 0.85 * explosion.strength**3)
    opacity = fade * min(dist(explosion.point, camera.eye) / explosion.radius, 1.5)
    yield facing(camera, Shape.STAR, explosion.point, 1.3 * spread, COLORS["tracer"], opacity * fade)
    for puff in range(SHARDS):
        at = add_scaled(explosion.point, scattered(puff), spread / SHARD_SPEED / 1.4)
        yield facing(camera, Shape.BALL, at, 0.5 * spread, lerp(SMOKE, FLAME, fade), opacity)


def _mark(mark: Mark, camera: Camera, side_on: bool) -> Sprite:
    opacity = min(mark.strength / MARK_FADE, 1.0)
    if side_on:  # lying on its surface, it would be seen edge on
        return facing(camera, Shape.SPOT, mark.point, 1.5 * MARKS[mark.style], SOOT, opacity)
    center = add_scaled(mark.point, mark.normal, LIFT * (2.0 + dist(mark.point, camera.eye)))
    along = scale(square_to(mark.normal), MARKS[mark.style])
    side = cross(mark.normal, along)
    return Sprite(Shape.SPOT, sub(center, along), add(center, along), side, side, SOOT, (opacity, opacity))


def _streak(camera: Camera, start: Vec, end: Vec, width: float, color: Vec, opacities: tuple[float, float]) -> Sprite:
    across = unit(cross(sub(end, start), sub(start, camera.eye)))
    near, far = (scale(across, max(width, THINNEST * dist(point, camera.eye))) for point in (start, end))
    return Sprite(Shape.STREAK, start, end, near, far, color, opacities)
