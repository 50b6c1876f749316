"""Fast, deterministic character movement for Python games."""

from footwork._build import COMPILED  # isort: skip  (it must choose the build before the core is imported)
from footwork.errors import FootworkError, LevelError, ProfileError
from footwork.world.level import Level
from footwork.world.motion import Motion
from footwork.world.world import Hit

__all__ = ["COMPILED", "FootworkError", "Hit", "Level", "LevelError", "Motion", "ProfileError"]
