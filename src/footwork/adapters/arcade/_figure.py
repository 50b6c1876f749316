"""A player's sprite and its capsule."""

import arcade

from footwork.errors import FootworkError
from footwork.geometry.vector import Vec


def extent(sprite: arcade.Sprite) -> tuple[float, float, float]:
    """In pixels, unturned: the hit box's width and height, and how far its bottom is above the sprite's centre."""
    across = [x * sprite.scale_x for x, _ in sprite.hit_box.points]
    up = [y * sprite.scale_y for _, y in sprite.hit_box.points]
    if len(set(across)) < 2 or len(set(up)) < 2:
        raise FootworkError("a player's sprite needs a hit box with some width and height")
    return max(across) - min(across), max(up) - min(up), min(up)


def feet(sprite: arcade.Sprite, pixels_per_meter: float) -> Vec:
    return (sprite.center_x / pixels_per_meter, (sprite.center_y + extent(sprite)[2]) / pixels_per_meter, 0.0)


def stand(sprite: arcade.Sprite, at: Vec, pixels_per_meter: float) -> None:
    sprite.position = (at[0] * pixels_per_meter, at[1] * pixels_per_meter - extent(sprite)[2])
