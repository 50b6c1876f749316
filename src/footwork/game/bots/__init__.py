"""Bots. They play by ordinary inputs, and know only the level and the poses that a player would be shown."""

from collections.abc import Sequence
from typing import Protocol

from footwork.character.input import Button, Input
from footwork.character.profile import Profile
from footwork.game.bots.explorer import Explorer
from footwork.game.bots.guided.archer import Archer
from footwork.game.bots.guided.astronaut import Astronaut
from footwork.game.bots.guided.climber import Climber
from footwork.game.bots.guided.freerunner import Freerunner
from footwork.game.bots.guided.roamer import Roamer
from footwork.game.bots.guided.runner import Runner
from footwork.game.bots.gunner import Gunner
from footwork.game.bots.steering import Steering
from footwork.game.bots.terrain import UP
from footwork.game.bots.wanderer import Wanderer
from footwork.game.controls.mapping import changed
from footwork.levels import guide_for
from footwork.loading import load_profile
from footwork.view.pose import PlatformPose, Pose
from footwork.weapons import Gun
from footwork.world.level import Level, layout_of


class Navigation(Protocol):
    """The half of a bot that gets about."""

    steering: Steering

    def choose(self, dt: float, pose: Pose, platforms: Sequence[PlatformPose]) -> Input: ...


class Bot:
    def __init__(self, navigation: Navigation, gunner: Gunner | None) -> None:
        self._navigation, self._gunner = navigation, gunner

    def choose(self, dt: float, pose: Pose, platforms: Sequence[PlatformPose], others: Sequence[Pose] = ()) -> Input:
        """The next input. The pose must show the effect of the last one."""
        gunner, steering = self._gunner, self._navigation.steering
        if gunner is None:
            return self._navigation.choose(dt, pose, platforms)
        steering.gaze = gunner.watch(dt, pose, platforms, others)
        wish = self._navigation.choose(dt, pose, platforms)  # an action may take the gaze away
        buttons = wish.buttons | (Button.FIRE if gunner.fires(pose, steering.gaze) else 0)
        return changed(wish, buttons=buttons, slot=gunner.slot)


def bot_for(level: Level, seed: int = 0, profile: Profile | None = None) -> Bot:
    """It fights if the profile has a gun. Bots with different seeds take different ways, where there are several."""
    armed = profile is not None and any(isinstance(weapon, Gun) for weapon in profile.weapons.values())
    return Bot(_navigation_for(level, seed, profile), Gunner(level, profile, seed) if profile and armed else None)


def _navigation_for(level: Level, seed: int, profile: Profile | None) -> Navigation:
    guide = guide_for(level)
    if guide.trails:
        return Roamer(level, guide.trails, seed)
    if guide.run:
        return Freerunner(guide.run)
    if guide.route:
        return Runner(level, guide.route)
    actions = {waypoint.action for waypoint in guide.tour}
    if "climb" in actions:
        return Climber(guide.tour)
    if "hop" in actions:
        return Astronaut(guide.tour)
    if actions and (profile is None or {"bow", "rope", "jump"} <= profile.moves.keys()):
        return Archer(guide.tour, profile or load_profile("archer"))
    if level.planar or layout_of(level).fields or level.up != UP:
        return Wanderer(level, seed, profile or load_profile("basic"))
    return Explorer(level, seed)
