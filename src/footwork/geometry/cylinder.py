"""A solid cylinder against a triangle. It is the middle of one cap, the vector to the other, and a radius."""

from math import sqrt
from typing import Final

from footwork.geometry.closest import Pair, to_triangle
from footwork.geometry.triangle import Triangle, covers
from footwork.geometry.vector import (
    Vec,
    add,
    add_scaled,
    clamp,
    cross,
    dot,
    flatten,
    length,
    lerp,
    scale,
    sub,
    unit,
    zero,
)

LEVEL: Final = 1e-9  # a tilt or a rise that is only rounding
MAX_STEPS: Final = 48


def rim(direction: Vec, upright: Vec, radius: float) -> Vec:
    """From the middle of a cap to its furthest point in a direction. Zero if the cap faces that way."""
    across = flatten(direction, upright)
    size = length(across)
    return scale(across, radius / size) if size > LEVEL else zero()


def cap_extent(upright: Vec, radius: float) -> Vec:
    """Half the size of the box round a cap."""
    x, y, z = upright
    return (radius * sqrt(y * y + z * z), radius * sqrt(x * x + z * z), radius * sqrt(x * x + y * y))


def separation(foot: Vec, axis: Vec, radius: float, triangle: Triangle) -> Pair:
    """The shortest vector from the triangle to the cylinder, and where it starts. With no radius, to the segment."""
    if radius == 0.0:
        on_axis, point = to_triangle(foot, axis, triangle)
        return sub(on_axis, point), point
    upright, normal = unit(axis), triangle.normal
    middle = dot(normal, add_scaled(sub(foot, triangle.a), axis, 0.5))
    if middle < 0.0:
        normal, middle = scale(normal, -1.0), -middle
    nearest = sub(axis if dot(normal, axis) < 0.0 else zero(), rim(normal, upright, radius))
    over = dot(normal, add(sub(foot, triangle.a), nearest))
    point = add(foot, nearest if over >= 0.0 else lerp(scale(axis, 0.5), nearest, middle / (middle - over)))
    if covers(triangle, point):
        apart = scale(normal, max(over, 0.0))
        return apart, sub(point, apart)
    best = _from_edge(foot, axis, radius, triangle.a, triangle.b)
    best = _shorter(best, _from_edge(foot, axis, radius, triangle.b, triangle.c))
    return _shorter(best, _from_edge(foot, axis, radius, triangle.c, triangle.a))


def from_point(foot: Vec, axis: Vec, radius: float, point: Vec) -> Vec:
    """The shortest vector from a point to the cylinder."""
    upright, offset = unit(axis), sub(point, foot)
    return _inward(flatten(offset, upright), dot(offset, upright), upright, length(axis), radius)


def least_push(foot: Vec, axis: Vec, radius: float, triangle: Triangle, planar: bool) -> tuple[Vec, float]:
    """A direction and a distance that part the two where they overlap: the least among the likely ones."""
    upright = unit(axis)
    on_axis, point = to_triangle(foot, axis, triangle)
    ways = [triangle.normal, upright, flatten(sub(on_axis, point), upright)]
    for edge in [sub(triangle.b, triangle.a), sub(triangle.c, triangle.b), sub(triangle.a, triangle.c)]:
        across = cross(upright, edge)
        ways += [across, cross(across, edge)]
    best, least = upright, 1e300
    for each in ways:
        line = unit((each[0], each[1], 0.0) if planar else each)
        for way in [line, scale(line, -1.0)] if dot(line, line) > 0.5 else []:
            furthest = max(dot(way, triangle.a), max(dot(way, triangle.b), dot(way, triangle.c)))
            depth = furthest - dot(way, foot) - min(dot(way, axis), 0.0) + radius * length(flatten(way, upright))
            if depth < least - LEVEL:
                best, least = way, depth
    return best, least


def _shorter(first: Pair, second: Pair) -> Pair:
    return first if dot(first[0], first[0]) <= dot(second[0], second[0]) else second


def _inward(aside: Vec, rise: float, upright: Vec, height: float, radius: float) -> Vec:
    distance = length(aside)
    along = scale(upright, clamp(rise, 0.0, height) - rise)
    return add_scaled(along, aside, radius / distance - 1.0) if distance > radius else along


def _from_edge(foot: Vec, axis: Vec, radius: float, start: Vec, end: Vec) -> Pair:
    upright, height, offset, span = unit(axis), length(axis), sub(start, foot), sub(end, start)
    aside, drift, rise, climb = (
        flatten(offset, upright),
        flatten(span, upright),
        dot(offset, upright),
        dot(span, upright),
    )
    size = dot(drift, drift)
    share = clamp(-dot(aside, drift) / size, 0.0, 1.0) if size > 0.0 else 0.0
    level = clamp(rise + climb * share, 0.0, height)
    if level != rise + climb * share and abs(climb) > LEVEL:
        share = _toward_rim(aside, drift, rise - level, climb, radius, share)
    apart = _inward(add_scaled(aside, drift, share), rise + climb * share, upright, height, radius)
    return apart, add_scaled(start, span, share)


def _toward_rim(aside: Vec, drift: Vec, rise: float, climb: float, radius: float, near: float) -> float:
    """The edge passes the axis beyond a cap, at `near`, so its closest point lies on the way to that cap's plane.

    The distance is convex along the edge. Newton's method finds where its slope is zero, within a shrinking bracket.
    """
    far, size = clamp(-rise / climb, 0.0, 1.0), dot(drift, drift)
    share, forward = far, far > near
    for step in range(MAX_STEPS if far != near else 0):
        outward = add_scaled(aside, drift, share)
        distance = length(outward)
        slope, curve = (rise + climb * share) * climb, climb * climb
        if distance > radius:
            leaving = dot(outward, drift) / distance
            slope += (distance - radius) * leaving
            curve += (1.0 - radius / distance) * size + radius / distance * leaving * leaving
        if (slope > 0.0) == forward and slope != 0.0:
            far = share
        elif step == 0:
            return share
        else:
            near = share
        guess = share - slope / curve
        if abs(guess - share) < 1e-15 or abs(far - near) < 1e-15:
            return share
        share = guess if min(near, far) < guess < max(near, far) else 0.5 * (near + far)
    return share
