"""Ursina: a controller that takes the place of its own, and a level from the scene's colliders.

Ursina is left-handed, so a level and its game have Z the other way: `flip` converts in both directions.
"""

from footwork.adapters._extras import needs

with needs("ursina", "panda3d"):
    from footwork.adapters.ursina._controller import FirstPersonController
    from footwork.adapters.ursina._scenery import entity_from_level, flip, level_from_entities

__all__ = ["FirstPersonController", "entity_from_level", "flip", "level_from_entities"]
