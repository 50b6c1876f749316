"""Sprites for a game's entities."""

from functools import lru_cache
from math import atan2, degrees

import arcade
from PIL import Image, ImageDraw

from footwork.adapters._entities import tint_of
from footwork.levels.looks import faces_of
from footwork.view.entities import EntityPose, spec_of
from footwork.world.layout.part import Part

PIXELS = 128  # across a shape's texture, which is stretched to its size


def entity_sprite(pose: EntityPose, pixels_per_meter: float) -> arcade.Sprite:
    sprite = arcade.Sprite(_texture(None if pose.shape == "box" else spec_of(pose).part))
    sprite.size = (pose.size[0] * pixels_per_meter, pose.size[1] * pixels_per_meter)
    sprite.color = arcade.types.Color.from_normalized(tint_of(pose))
    return sprite


def place_sprite(sprite: arcade.Sprite, pose: EntityPose, pixels_per_meter: float) -> None:
    sprite.position = (pose.position[0] * pixels_per_meter, pose.position[1] * pixels_per_meter)
    sprite.angle = -2.0 * degrees(atan2(pose.rotation[2], pose.rotation[3]))  # Arcade's angles go clockwise
    sprite.visible = pose.visible


@lru_cache(maxsize=256)
def _texture(part: Part | None) -> arcade.Texture:
    """White, to be tinted. With no part it is a square."""
    image = Image.new("RGBA", (PIXELS, PIXELS), (255, 255, 255, 0 if part else 255))
    if part:
        width, height = (max(part.high[axis] - part.low[axis], 1e-9) / PIXELS for axis in (0, 1))
        for face in faces_of(part):
            corners = [((x - part.low[0]) / width, (part.high[1] - y) / height) for x, y, _ in face]
            ImageDraw.Draw(image).polygon(corners, "white")
    return arcade.Texture(image, hit_box_algorithm=arcade.hitbox.algo_bounding_box)
