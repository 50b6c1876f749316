"""A bot: it runs laps if the level has a goal, roams if not, and fights as it goes if it has a gun."""

from collections.abc import Callable, Sequence
from math import exp

from footwork.character.character import Character, actor_of
from footwork.character.input import Button, Input
from footwork.game.bots.crew import Crew
from footwork.game.bots.gunner import AIM_RATE, Gunner
from footwork.game.bots.racer import Racer
from footwork.game.bots.roamer import Roamer
from footwork.game.controls.mapping import changed
from footwork.geometry.vector import Vec, lerp, unit
from footwork.view.pose import Pose, sample
from footwork.weapons import Gun

WARY_PACE = 0.65  # while it fires, so that it can be hit in turn


class Bot:
    """It sees only the `others` that a player would be shown. Bots with different seeds take different ways."""

    def __init__(self, character: Character, crew: Crew, seed: int, others: Callable[[], Sequence[Pose]]) -> None:
        self.character, self._actor = character, actor_of(character)
        self._crew, self._seed, self._others = crew, seed, others
        self.restart()

    def restart(self) -> None:
        """It forgets its plans and its enemies."""
        actor = self._actor
        self._game, self._known = actor.characters, self._crew.knowledge_for(actor)
        self._racer = self._known.course and Racer(actor, self._known.course)
        self._roamer: Roamer | None = None
        is_armed = any(isinstance(weapon, Gun) for weapon in actor.profile.weapons.values())
        self._gunner = Gunner(actor, self._seed) if is_armed else None

    def input(self) -> Input:
        """Call once before each tick."""
        with self._crew.throttle.turn(self._actor.world.tick) as may_think:
            return self._choose(may_think)

    def _choose(self, may_think: bool) -> Input:
        actor = self._actor
        if actor.characters is not self._game or actor.profile is not self._known.profile:
            self.restart()
        gunner, racer, course = self._gunner, self._racer, self._known.course
        others = self._others() if gunner else ()
        if racer and course:
            racer.follow()
            if may_think:
                course.work(actor.world.tick, self._crew.thinking)
            # A passage leaves no hand free for a gun.
            races = self._crew.thinking and not others
            self._crew.grace -= racer.hurry(self._crew.grace) if races else 0
            wish = racer.input() if races else None
            if wish is not None:
                if self._roamer:
                    self._roamer.forget()
                return wish
        self._known.allow_baking(may_think)
        return self._fight(gunner, others) if gunner else self._walk(None)

    def _walk(self, look: Vec | None) -> Input:
        roamer = self._roamer = self._roamer or Roamer(self._actor, self._known.navigator, self._seed)
        if self._racer and roamer.done_errand:
            self._racer.arrive(roamer.done_errand)
            roamer.forget()
        return roamer.input(self._racer.places if self._racer else (), look)

    def _fight(self, gunner: Gunner, others: Sequence[Pose]) -> Input:
        pose, dt = sample(self.character).pose, self._actor.motor.dt
        gaze = gunner.watch(dt, pose, others)
        wish = self._walk(gaze and lerp(unit(gaze), pose.look, exp(-AIM_RATE * dt)))
        if not gunner.fires(pose, gaze):
            return wish if wish.slot == gunner.slot else changed(wish, slot=gunner.slot)
        pace = WARY_PACE if pose.grounded and not wish.buttons else 1.0
        move = (pace * wish.move[0], pace * wish.move[1])
        return changed(wish, move=move, buttons=wish.buttons | Button.FIRE, slot=gunner.slot)
