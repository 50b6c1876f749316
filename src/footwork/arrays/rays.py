"""Checks the arrays that users pass in, and casts arrays of rays."""

from math import prod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from footwork.arguments import MAX_COORDINATE
from footwork.arrays import packed
from footwork.errors import FootworkError, brief
from footwork.world.world import World, checked_reach

Floats = NDArray[np.float64]

MAX_RAYS = 1 << 24
# The rays that are cast at a time, so that their numbers stay in the processor's cache.
RAYS_AT_ONCE = 1024
# This many are put in order of where they start, by cells of this many metres, so that the tree stays in the cache too.
RAYS_SORTED, CELL = 64 * RAYS_AT_ONCE, 2.0
CELL_STRIDES = (40, 1601, 1)


def array_of(value: Any, what: str, kinds: str = "biuf") -> NDArray[Any]:
    """`kinds` are NumPy's letters for the types allowed."""
    try:
        found = np.asarray(value)
    except ValueError:  # its rows differ in length
        found = np.asarray(None)
    if found.dtype.kind not in kinds and found.size > 0:
        raise FootworkError(f"{what} must be {'whole ' * ('f' not in kinds)}numbers, not {brief(value)}")
    return found


def vectors(value: ArrayLike, what: str, planar: bool) -> Floats:
    """With three numbers along its last axis. A planar level's may come with two."""
    found = array_of(value, what).astype("<f8", copy=False)
    if not -MAX_COORDINATE <= found.min(initial=0.0) <= found.max(initial=0.0) <= MAX_COORDINATE:
        raise FootworkError(f"{what} must be finite numbers within ±{MAX_COORDINATE:g}, not {brief(value)}")
    if planar and found.shape[-1:] == (2,):
        return np.concatenate([found, np.zeros_like(found[..., :1])], axis=-1)
    if found.shape[-1:] != (3,):
        raise FootworkError(f"{what} must have {'2 or ' * planar}3 numbers along its last axis, not {found.shape}")
    return found


def raycast_many(world: World, origins: ArrayLike, directions: ArrayLike, reach: object) -> Floats:
    planar = world.layout.planar
    starts, ways = vectors(origins, "origins", planar), vectors(directions, "directions", planar)
    try:
        shape = np.broadcast_shapes(starts.shape, ways.shape)
    except ValueError:
        raise FootworkError(f"origins of shape {starts.shape} don't go with directions of {ways.shape}") from None
    count, metres = ray_count(shape[:-1]), checked_reach(reach)
    starts, ways = (np.broadcast_to(each, shape).reshape(-1, 3) for each in (starts, ways))
    distances = np.empty(count)
    world.refresh()
    for first in range(0, count, RAYS_SORTED):
        some = slice(first, first + RAYS_SORTED)
        _cast(world, np.ascontiguousarray(starts[some]), np.ascontiguousarray(ways[some]), metres, distances[some])
    return distances.reshape(shape[:-1])


def _cast(world: World, starts: Floats, ways: Floats, reach: float, distances: Floats) -> None:
    # NumPy sorts 16 bits in linear time. Far cells that share a number only cost a little speed.
    cells = (starts * (1.0 / CELL)).astype(np.int32) @ np.array(CELL_STRIDES, np.int32)
    order = np.argsort(cells.astype(np.uint16), kind="stable")
    for first in range(0, len(order), RAYS_AT_ONCE):
        rows = order[first : first + RAYS_AT_ONCE]
        found = packed.distances(world, starts.take(rows, 0).tobytes(), ways.take(rows, 0).tobytes(), reach)
        distances[rows] = np.frombuffer(found)


def ray_count(shape: tuple[int, ...]) -> int:
    if prod(shape) > MAX_RAYS:
        raise FootworkError(f"there are {prod(shape):,} rays, and the limit is {MAX_RAYS:,}")
    return prod(shape)
