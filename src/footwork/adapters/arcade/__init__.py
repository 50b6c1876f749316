"""Arcade: an engine that takes the place of its PhysicsEnginePlatformer, and levels from sprites.

A level has Arcade's own axes: a point in it, times `level.pixels_per_meter`, is Arcade's.
"""

from footwork.adapters._extras import needs

with needs("arcade"):
    from footwork.adapters.arcade._engine import PhysicsEnginePlatformer
    from footwork.adapters.arcade._scenery import level_from_sprites, level_from_tilemap

__all__ = ["PhysicsEnginePlatformer", "level_from_sprites", "level_from_tilemap"]
