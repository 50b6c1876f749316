"""Where to draw a bow's arrows, and the dots of its preview."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist
from typing import NamedTuple

from footwork.geometry.vector import Vec, lerp, unit
from footwork.view.pose import Pose

MAX_DOTS = 120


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
