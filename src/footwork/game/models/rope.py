"""The curve that a rope is drawn along. The simulation knows only its taut path."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import dist, pi, sin, sqrt

from footwork.geometry.vector import Vec, add_scaled, cross, flatten, length, lerp, scale, sub, unit
from footwork.view.pose import Pose

# How far a ray gets from a point along a unit direction, up to a reach.
Room = Callable[[Vec, Vec, float], float]

PIECES = 16  # of the last stretch
SHARES = [index / PIECES for index in range(1, PIECES)]  # of its length, at which they join
TAUT = 0.03  # metres of slack that don't show
BELLY = 0.3  # of the sag, by which a rope that hangs straight down goes aside
RIPPLE, RIPPLE_LENGTH = 0.14, 5.0  # metres, of a rope in flight
CLEARANCE = 0.04  # metres from what it lies on


def rope_curve(pose: Pose, hand: Vec, room: Room) -> list[Vec]:
    """From the anchor or the arrow to `hand`. The last stretch ripples in flight, and hangs when it is slack."""
    if not pose.rope:
        return []
    *fixed, pivot, _ = pose.rope
    span, slack = sub(hand, pivot), pose.shown["rope.length"] - sum(dist(a, b) for a, b in pairwise(pose.rope)) - TAUT
    if pose.shown["rope.length"] == 0.0:
        offsets = _ripples(span, pose.up)
    elif slack > 0.0:
        offsets = _sags(span, slack, pose)
    else:
        return [*fixed, pivot, hand]
    return [*fixed, pivot, *_displaced(pivot, hand, offsets, room), hand]


def _ripples(span: Vec, up: Vec) -> list[Vec]:
    """They run back from the arrow, and die out at both ends."""
    across, waves = unit(flatten(up, unit(span))), min(length(span) / RIPPLE_LENGTH, PIECES / 6.0)
    size = RIPPLE * min(waves, 1.0)
    return [scale(across, size * sin(pi * share) * sin(2.0 * pi * waves * share - length(span))) for share in SHARES]


def _sags(span: Vec, slack: float, pose: Pose) -> list[Vec]:
    """A parabola, which is within a few percent of the rope's length however deep it is."""
    chord = length(span)
    depth = sqrt(0.375 * chord * slack + 0.25 * slack * slack)
    steepness = 1.0 - length(cross(unit(span), pose.up))
    way = unit(add_scaled(scale(pose.up, -1.0), pose.forward, BELLY * steepness))
    return [scale(way, 4.0 * depth * share * (1.0 - share)) for share in SHARES]


def _displaced(start: Vec, end: Vec, offsets: Sequence[Vec], room: Room) -> list[Vec]:
    """Each point stops at the first solid, so slack lies on the ground."""
    points = []
    for share, offset in zip(SHARES, offsets, strict=True):
        point, way, reach = lerp(start, end, share), unit(offset), length(offset)
        free = room(point, way, reach + CLEARANCE) - CLEARANCE if any(way) else 0.0
        points.append(add_scaled(point, way, max(free, 0.0)))
    return points
