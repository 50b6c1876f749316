"""Bots. They play by ordinary inputs, and know only the level, their own pose and the platforms' poses."""

from collections.abc import Sequence
from typing import Protocol

from footwork.character.input import Input
from footwork.game.bots.explorer import Explorer
from footwork.game.bots.freerunner import Freerunner
from footwork.game.bots.runner import Runner
from footwork.levels import guide_for
from footwork.view.pose import PlatformPose, Pose
from footwork.world.level import Level


class Bot(Protocol):
    def choose(self, dt: float, pose: Pose, platforms: Sequence[PlatformPose]) -> Input:
        """The next input. The pose must show the effect of the last one."""


def bot_for(level: Level, seed: int = 0) -> Bot:
    """Explorers with different seeds take different ways."""
    guide = guide_for(level)
    if guide.run:
        return Freerunner(guide.run)
    return Runner(level, guide.route) if guide.route else Explorer(level, seed)
