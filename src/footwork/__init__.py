"""Fast, deterministic character movement for Python games."""

from footwork._build import COMPILED  # isort: skip  (it must choose the build before the core is imported)
from footwork.character.character import Character
from footwork.character.event import Event
from footwork.character.input import Button, Input
from footwork.character.profile import Profile
from footwork.errors import FootworkError, LevelError, ProfileError
from footwork.loading import load_level, load_profile
from footwork.local import Local
from footwork.simulation import Simulation
from footwork.view.camera import Camera
from footwork.view.pose import PlatformPose, Pose
from footwork.world.collider import Collider
from footwork.world.level import Level
from footwork.world.motion import Motion
from footwork.world.world import Hit

__all__ = [
    "COMPILED",
    "Button",
    "Camera",
    "Character",
    "Collider",
    "Event",
    "FootworkError",
    "Hit",
    "Input",
    "Level",
    "LevelError",
    "Local",
    "Motion",
    "PlatformPose",
    "Pose",
    "Profile",
    "ProfileError",
    "Simulation",
    "load_level",
    "load_profile",
]
