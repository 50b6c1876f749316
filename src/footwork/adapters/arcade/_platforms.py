"""Arcade's moving platforms: `change_x` and `change_y` pixels a frame, turning back at their boundaries."""

import warnings
from collections.abc import Iterable
from typing import NamedTuple

import arcade

from footwork.world.motion import Motion

FRAME_RATE = 60
STILL = (0.0, 0.0)


class Travel(NamedTuple):
    """Along one axis, in pixels. `back` and `ahead` are the offsets at which the sprite meets its boundaries."""

    change: float
    back: float | None
    ahead: float | None


def _travels(sprite: arcade.BasicSprite) -> tuple[Travel, Travel] | None:
    """None for a sprite that is still."""
    if not isinstance(sprite, arcade.Sprite) or not (sprite.change_x or sprite.change_y):
        return None
    bounds = [sprite.boundary_left, sprite.boundary_right, sprite.boundary_bottom, sprite.boundary_top]
    edges = [sprite.left, sprite.right, sprite.bottom, sprite.top]
    rooms = [None if bound is None else bound - edge for bound, edge in zip(bounds, edges, strict=True)]
    return Travel(sprite.change_x, *rooms[:2]), Travel(sprite.change_y, *rooms[2:])


def advance(platforms: Iterable[arcade.BasicSprite], frames: float) -> None:
    """Many games list all their tiles as platforms, so those that are still are passed over quickly."""
    for sprite in [each for each in platforms if getattr(each, "velocity", STILL) != STILL]:
        if travels := _travels(sprite):
            (right, sprite.change_x), (up, sprite.change_y) = (_stepped(travel, frames) for travel in travels)
            sprite.position = (sprite.center_x + right, sprite.center_y + up)


def _stepped(travel: Travel, frames: float) -> tuple[float, float]:
    """The offset, and the change from then on."""
    step = travel.change * frames
    if travel.ahead is not None and step >= travel.ahead:
        return travel.ahead, -abs(travel.change)
    if travel.back is not None and step <= travel.back:
        return travel.back, abs(travel.change)
    return step, travel.change


def motion_of(sprite: arcade.BasicSprite, pixels_per_meter: float) -> Motion | None:
    """None for one that is still, or that a `Motion` can't follow."""
    travels = _travels(sprite)
    if travels is None:
        return None
    upright = bool(travels[1].change)
    change, back, ahead = travels[upright]
    if travels[not upright].change or back is None or ahead is None or ahead <= back:
        why = "only one that goes along one axis, with room between two boundaries, can move in a level"
        warnings.warn(f"footwork: the platform at {tuple(sprite.position)} will stay still: {why}", stacklevel=2)
        return None
    ends = [end / pixels_per_meter for end in ((ahead, back) if change > 0 else (back, ahead))]
    path = [(0.0, end) if upright else (end, 0.0) for end in ends]
    return Motion(path, speed=abs(change) * FRAME_RATE / pixels_per_meter, loop=True)
