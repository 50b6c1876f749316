"""Arcade: an engine that takes the place of its PhysicsEnginePlatformer, levels from sprites, and a map's art.

A level has Arcade's own axes: a point in it, times `level.pixels_per_meter`, is Arcade's.
"""

from footwork.adapters._extras import needs

with needs("arcade"):
    from footwork.adapters.arcade._engine import PhysicsEnginePlatformer
    from footwork.adapters.arcade._scenery import level_from_sprites, level_from_tilemap
    from footwork.adapters.arcade._view import View

__all__ = ["PhysicsEnginePlatformer", "View", "level_from_sprites", "level_from_tilemap"]
