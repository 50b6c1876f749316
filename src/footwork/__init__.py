"""Fast, deterministic character movement for Python games."""

from importlib import import_module
from typing import TYPE_CHECKING

from footwork._build import COMPILED  # isort: skip  (it must choose the build before the core is imported)
from footwork import pickling  # noqa: F401  (it registers itself)
from footwork.character.character import Character
from footwork.character.event import Event
from footwork.character.input import Button, Input
from footwork.character.profile import Profile
from footwork.checking import check_behavior, check_profile
from footwork.entity.collider import Collider
from footwork.entity.entity import Entity
from footwork.entity.prop import Prop
from footwork.errors import BehaviorError, FootworkError, LevelError, NetworkError, ProfileError
from footwork.loading import load_level, load_profile
from footwork.local import Local, LocalPlayer
from footwork.simulation.simulation import Simulation
from footwork.view.camera import Camera
from footwork.view.camera_2d import Camera2D
from footwork.view.entities import EntityPose
from footwork.view.pose import PlatformPose, Pose, PropPose
from footwork.world.layout.objects import LevelObject
from footwork.world.level import Level
from footwork.world.motion import Motion
from footwork.world.piece import Edit, Piece, Tiles
from footwork.world.surface import Surface
from footwork.world.world import Hit

if TYPE_CHECKING:
    from footwork.arrays.batch import Batch
    from footwork.formats.saved_game import load_game, save_game, saved_data
    from footwork.navigation.agent import Agent
    from footwork.navigation.navigator import Navigator, Route
    from footwork.navigation.solver.solve import Run, solve
    from footwork.net.client.client import Client, connect
    from footwork.net.server.server import Server
    from footwork.net.transport.conditions import Conditions
    from footwork.recording.recorder import Recorder, record
else:

    def __getattr__(name: str) -> object:
        """A game that stays offline never loads the network code, and a page needs none of these."""
        homes = {
            "Client": "net.client.client",
            "connect": "net.client.client",
            "Conditions": "net.transport.conditions",
            "Server": "net.server.server",
        }
        homes |= {"Batch": "arrays.batch", "Recorder": "recording.recorder", "record": "recording.recorder"}
        homes |= dict.fromkeys(["save_game", "load_game", "saved_data"], "formats.saved_game")
        homes |= {"Agent": "navigation.agent"} | dict.fromkeys(["Navigator", "Route"], "navigation.navigator")
        homes |= dict.fromkeys(["Run", "solve"], "navigation.solver.solve")
        if name not in homes:
            raise AttributeError(f"module 'footwork' has no attribute {name!r}")
        return getattr(import_module(f"footwork.{homes[name]}"), name)


__all__ = [
    "COMPILED",
    "Agent",
    "Batch",
    "BehaviorError",
    "Button",
    "Camera",
    "Camera2D",
    "Character",
    "Client",
    "Collider",
    "Conditions",
    "Edit",
    "Entity",
    "EntityPose",
    "Event",
    "FootworkError",
    "Hit",
    "Input",
    "Level",
    "LevelError",
    "LevelObject",
    "Local",
    "LocalPlayer",
    "Motion",
    "Navigator",
    "NetworkError",
    "Piece",
    "PlatformPose",
    "Pose",
    "Profile",
    "ProfileError",
    "Prop",
    "PropPose",
    "Recorder",
    "Route",
    "Run",
    "Server",
    "Simulation",
    "Surface",
    "Tiles",
    "check_behavior",
    "check_profile",
    "connect",
    "load_game",
    "load_level",
    "load_profile",
    "record",
    "save_game",
    "saved_data",
    "solve",
]
