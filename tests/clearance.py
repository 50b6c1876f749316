"""How far a capsule is from triangles, worked out with none of the motor's code."""

import numpy as np


def _dot(a, b):
    return np.einsum("...i,...i", a, b)


def _distances_to(corners):
    """A function of points, with one for each triangle along their last axis but one."""
    spans = np.roll(corners, -1, axis=1) - corners
    normal = np.cross(spans[:, 0], -spans[:, 2])
    size, inward = np.linalg.norm(normal, axis=-1), np.cross(normal[:, None], spans)
    lengths, has_area = np.maximum(_dot(spans, spans), 1e-300), size > 1e-12
    normal = normal / np.maximum(size, 1e-300)[:, None]

    def distances(points):
        offsets = points[..., None, :] - corners
        aside = offsets - (_dot(offsets, spans) / lengths).clip(0, 1)[..., None] * spans
        over = (_dot(offsets, inward) >= 0).all(axis=-1) & has_area
        return np.where(over, np.abs(_dot(offsets[..., 0, :], normal)), np.sqrt(_dot(aside, aside).min(axis=-1)))

    return distances


def deepest_overlap(triangles, positions, heights, radius=0.35, up=(0, 1, 0)):
    """The most metres by which any of the capsules reaches into any triangle; zero or less when none does."""
    triangles, positions, up = np.asarray(triangles), np.asarray(positions), np.asarray(up, float)
    sides = triangles[:, 1:] - triangles[:, :1]
    triangles = triangles[np.linalg.norm(np.cross(sides[:, 0], sides[:, 1]), axis=-1) > 1e-13]  # no area, no solid
    up = np.broadcast_to(up, positions.shape)
    feet = positions + radius * up
    heads = positions + (np.broadcast_to(heights, len(positions))[:, None] - radius) * up
    low, high = np.minimum(feet, heads)[:, None] - radius, np.maximum(feet, heads)[:, None] + radius
    capsule, triangle = np.nonzero(((triangles.min(axis=1) <= high) & (triangles.max(axis=1) >= low)).all(axis=-1))
    if not len(capsule):
        return 0.0
    start, end, distances = feet[capsule], heads[capsule], _distances_to(triangles[triangle])
    # The distance is convex along the axis, so thirds can be cut off it.
    for _ in range(40):
        first, second = start + (end - start) / 3, end - (end - start) / 3
        nearer = np.less(*distances(np.array([first, second])))[:, None]
        start, end = np.where(nearer, start, first), np.where(nearer, second, end)
    return radius - distances(start).min()


def flat_overlaps(triangles, positions, heights, radius=0.35, up=(0, 1, 0), depth=1e-6):
    """How many triangles reach into upright cylinders by more than `depth`, beyond the millimetre of their rims."""
    triangles, up, count = np.asarray(triangles, float), np.asarray(up, float), 0
    for position, height in zip(positions, np.broadcast_to(heights, len(positions)), strict=True):
        offsets = triangles - position
        near = ((offsets.min(axis=1) < height + radius) & (offsets.max(axis=1) > -height - radius)).all(axis=1)
        near &= ((offsets @ up).max(axis=1) > depth) & ((offsets @ up).min(axis=1) < height - depth)
        for corners in offsets[near]:
            if np.linalg.norm(np.cross(corners[1] - corners[0], corners[2] - corners[0])) > 1e-13:
                count += any(
                    _reaches(list(corners), up, low, height - low, radius - inset)
                    for low, inset in [(depth, 0.001), (0.001, depth)]
                )
    return count


def _reaches(polygon, up, low, high, radius):
    """Cut to the heights and flattened, it has an edge within the radius or it surrounds the axis."""
    for side, limit in [(1, low), (-1, high)]:
        over, kept = [side * (corner @ up - limit) for corner in polygon], []
        for index, corner in enumerate(polygon):
            if over[index] * over[index - 1] < 0:
                kept.append(corner + (polygon[index - 1] - corner) * over[index] / (over[index] - over[index - 1]))
            kept += [corner] * int(over[index] >= 0)
        polygon = kept
    if not polygon:
        return False
    starts = np.array(polygon) - np.outer(np.array(polygon) @ up, up)
    spans = np.roll(starts, 1, axis=0) - starts
    nearest = starts + (-_dot(starts, spans) / np.maximum(_dot(spans, spans), 1e-300)).clip(0, 1)[:, None] * spans
    turns = np.cross(starts, spans) @ up
    return np.linalg.norm(nearest, axis=1).min() < radius or (turns > 1e-12).all() or (turns < -1e-12).all()


def crossings(triangles, points):
    """How often the straight lines between points pass through a triangle."""
    triangles, start, end = np.asarray(triangles, float).reshape(-1, 3, 3), points[:-1], points[1:]
    low, high = np.minimum(start, end)[:, None], np.maximum(start, end)[:, None]
    line, triangle = np.nonzero(((triangles.min(axis=1) <= high) & (triangles.max(axis=1) >= low)).all(axis=-1))
    (a, b, c), start, end = triangles[triangle].transpose(1, 0, 2), start[line], end[line]

    def side(p, q, r, s):
        return np.sign(_dot(np.cross(q - p, r - p), s - p).round(12))

    turns = side(start, end, a, b) + side(start, end, b, c) + side(start, end, c, a)
    return ((side(a, b, c, start) * side(a, b, c, end) < 0) & (np.abs(turns) == 3)).sum()
