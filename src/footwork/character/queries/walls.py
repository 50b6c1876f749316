"""What the moves that use walls share."""

from typing import Final

from footwork.character.body import Body
from footwork.geometry.vector import Vec, dot, flatten, scale, sub, unit
from footwork.world.world import Hit

UPRIGHT: Final = 0.26  # the most that a wall's normal points up or down: 15 degrees
SAME_WAY: Final = 0.7  # the cosine between two normals of one wall
SAME_PLANE: Final = 1.0  # metres
ASKEW: Final = 1.1  # a wall may be this much further along a direction that doesn't meet it squarely


def wall_toward(body: Body, way: Vec, reach: float, by_feet: bool) -> Hit | None:
    """An upright solid within `reach` of the middle or the head; or `by_feet`, of any part. `distance` is the gap."""
    direction = unit(flatten(way, body.up))
    wall = body.sweep(body.position, scale(direction, ASKEW * reach))
    if wall is None or abs(dot(wall.normal, body.up)) > UPRIGHT:
        return None
    wall.normal = unit(flatten(wall.normal, body.up))
    wall.distance *= -dot(direction, wall.normal)
    if wall.distance > reach + 1e-6:
        return None
    inward, far = scale(wall.normal, -1.0), 2.0 * body.settings.radius + reach
    if by_feet or body.raycast(body.center, inward, far) is not None or body.raycast(body.eye, inward, far) is not None:
        return wall
    return None


def height_regained(body: Body, normal: Vec, left_normal: Vec, part: int, local: Vec) -> float:
    """How far the body is above where it left a wall, if the one with `normal` is that wall; and otherwise 0.

    `part` and `local` are where its middle was then. Take this off a wall jump, and one wall can't be climbed.
    """
    moved = sub(body.center, body.locate(part, local))
    is_same = dot(normal, left_normal) > SAME_WAY and abs(dot(moved, left_normal)) < SAME_PLANE
    return max(dot(moved, body.up), 0.0) if is_same else 0.0
