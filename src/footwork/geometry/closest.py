"""Closest points. A segment is given as its start and the vector to its end."""

from footwork.geometry.triangle import Triangle, covers
from footwork.geometry.vector import Vec, add, add_scaled, clamp, dot, sub

Pair = tuple[Vec, Vec]


def between_segments(start: Vec, span: Vec, other_start: Vec, other_span: Vec) -> Pair:
    """The closest point on each."""
    apart = sub(start, other_start)
    size, other_size, shared = dot(span, span), dot(other_span, other_span), dot(span, other_span)
    along, other_along = dot(span, apart), dot(other_span, apart)
    skew = size * other_size - shared * shared
    share = clamp((shared * other_along - along * other_size) / skew, 0.0, 1.0) if skew > 0.0 else 0.0
    other_share = clamp((shared * share + other_along) / other_size, 0.0, 1.0) if other_size > 0.0 else 0.0
    share = clamp((shared * other_share - along) / size, 0.0, 1.0) if size > 0.0 else 0.0
    return add_scaled(start, span, share), add_scaled(other_start, other_span, other_share)


def to_triangle(start: Vec, span: Vec, triangle: Triangle) -> Pair:
    """The closest point on the segment, and on the triangle. They are the same where one pierces the other."""
    a, b, c, normal = triangle.a, triangle.b, triangle.c, triangle.normal
    start_height = dot(normal, sub(start, a))
    end_height = start_height + dot(normal, span)
    if start_height * end_height < 0.0:
        crossing = add_scaled(start, span, start_height / (start_height - end_height))
        if covers(triangle, crossing):
            return crossing, crossing
    else:
        start_is_nearer = abs(start_height) <= abs(end_height)
        tip = start if start_is_nearer else add(start, span)
        if covers(triangle, tip):
            return tip, add_scaled(tip, normal, -(start_height if start_is_nearer else end_height))
    # Otherwise an edge is closest: from any other point over the face, the segment gets nearer toward an edge.
    best = between_segments(start, span, a, sub(b, a))
    best = _nearer(best, between_segments(start, span, b, sub(c, b)))
    return _nearer(best, between_segments(start, span, c, sub(a, c)))


def _nearer(first: Pair, second: Pair) -> Pair:
    a, b = sub(first[0], first[1]), sub(second[0], second[1])
    return first if dot(a, a) <= dot(b, b) else second
