"""Bots. They play by ordinary inputs, and know only the level and the poses that a player would be shown."""

from collections.abc import Sequence
from typing import Protocol

from footwork.character.input import Button, Input
from footwork.character.profile import Profile
from footwork.game.bots.archer import Archer
from footwork.game.bots.astronaut import Astronaut
from footwork.game.bots.climber import Climber
from footwork.game.bots.explorer import Explorer
from footwork.game.bots.freerunner import Freerunner
from footwork.game.bots.gunner import Gunner
from footwork.game.bots.roamer import Roamer
from footwork.game.bots.runner import Runner
from footwork.game.bots.steering import Steering
from footwork.game.bots.terrain import UP
from footwork.game.bots.wanderer import Wanderer
from footwork.levels import guide_for
from footwork.loading import load_profile
from footwork.view.pose import PlatformPose, Pose
from footwork.weapons import Gun
from footwork.world.level import Level, layout_of


class Legs(Protocol):
    """The half of a bot that gets about."""

    steering: Steering

    def choose(self, dt: float, pose: Pose, platforms: Sequence[PlatformPose]) -> Input: ...


class Bot:
    def __init__(self, legs: Legs, gunner: Gunner | None) -> None:
        self._legs, self._gunner = legs, gunner

    def choose(self, dt: float, pose: Pose, platforms: Sequence[PlatformPose], others: Sequence[Pose] = ()) -> Input:
        """The next input. The pose must show the effect of the last one."""
        gunner, steering = self._gunner, self._legs.steering
        if gunner is None:
            return self._legs.choose(dt, pose, platforms)
        steering.gaze = gunner.watch(dt, pose, platforms, others)
        wish = self._legs.choose(dt, pose, platforms)  # a stunt may take the gaze away
        buttons = wish.buttons | (Button.FIRE if gunner.fires(pose, steering.gaze) else 0)
        return Input(
            wish.move, yaw=wish.yaw, pitch=wish.pitch, buttons=buttons, lift=wish.lift, aim=wish.aim, slot=gunner.slot
        )


def bot_for(level: Level, seed: int = 0, profile: Profile | None = None) -> Bot:
    """It fights if the profile has a gun. Bots with different seeds take different ways, where there are several."""
    if profile is not None and any(isinstance(weapon, Gun) for weapon in profile.weapons.values()):
        return Bot(_legs_for(level, seed, profile), Gunner(level, profile, seed))
    return Bot(_legs_for(level, seed, profile), None)


def _legs_for(level: Level, seed: int, profile: Profile | None) -> Legs:
    guide = guide_for(level)
    if guide.trails:
        return Roamer(level, guide.trails, seed)
    if guide.run:
        return Freerunner(guide.run)
    if guide.route:
        return Runner(level, guide.route)
    feats = {stage.feat for stage in guide.tour}
    if "climb" in feats:
        return Climber(guide.tour)
    if "hop" in feats:
        return Astronaut(guide.tour)
    if feats and (profile is None or {"bow", "rope", "jump"} <= profile.moves.keys()):
        return Archer(guide.tour, profile or load_profile("archer"))
    if level.planar or layout_of(level).gravity.fields or level.up != UP:
        return Wanderer(level, seed, profile or load_profile("basic"))
    return Explorer(level, seed)
