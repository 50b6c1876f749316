"""The half of a bot that runs laps of a level with a goal, by the course's passages."""

from math import dist

from footwork.character.actor import Actor
from footwork.character.input import CLIMB, Input, buttons_of
from footwork.game.bots.course import AT_START, STILL, Course, Cue
from footwork.geometry.vector import Vec, flatten, length, sub, zero
from footwork.navigation.manoeuvre import rests
from footwork.navigation.solver.runner import at_rest
from footwork.navigation.steering import Gait, steer

NEAR = 1.5  # metres from a passage's start, which it walks straight to
# In seconds.
SETTLING = 1.0
PATIENCE = 5.0  # for a search
ROUND = 12.0  # for the platforms to come to where a passage needs them


class Racer:
    def __init__(self, actor: Actor, course: Course) -> None:
        self._actor, self._course, self._gait = actor, course, Gait(actor.profile)
        self._home = actor.state.home
        self._stop = course.stop_after(0, actor, zero())
        self._cues: list[Cue] = []
        self._waited = 0.0
        self._has_asked = False
        self._visited: list[Vec] = []  # on foot, since its last stop

    def follow(self) -> None:
        """Call on every tick."""
        stop = self._course.stop_after(self._stop, self._actor, self._home)
        self._home = self._actor.state.home
        if stop != self._stop:
            self._stop, self._visited = stop, []
            self._try_again()

    def arrive(self, place: Vec) -> None:
        """It has walked to one of its `places`."""
        self._visited.append(place)
        self._try_again()

    def _try_again(self) -> None:
        self._waited, self._has_asked = 0.0, False

    @property
    def places(self) -> list[Vec]:
        """Where to walk to when it has no passage: the next stop, or else the start of one that leads there."""
        places = [self._course.places[self._stop], *self._course.starts(self._stop)[::-1]]
        return [each for each in places if each not in self._visited]

    def hurry(self, ticks: int) -> int:
        """If it has no passage, the search for one may take that many of the solver's. Returns how many it took."""
        return 0 if self._cues else self._course.hurry(self._stop, ticks)

    def input(self) -> Input | None:
        """None once it has waited too long for a passage."""
        actor, course, position = self._actor, self._course, self._actor.moving.position
        if self._cues and self._cues[-1][:2] != (actor.world.tick, position):
            self._cues = []
        self._cues = self._cues or course.rehearse(self._stop, actor, self._waited == 0.0)
        if self._cues:
            self._try_again()
            return self._cues.pop().input
        self._waited += actor.motor.dt
        start = min(course.starts(self._stop), key=lambda each: dist(each, position), default=None)
        away = NEAR if start is None else dist(start, position)
        if start is not None and 1e-3 < away < NEAR and rests(actor) and self._waited < SETTLING:
            stick = self._gait.stick_to_stop(actor, flatten(sub(start, position), actor.moving.up))
            return steer(actor, stick, zero(), buttons_of(actor.input) & CLIMB)
        awaits_platform = away < AT_START and bool(actor.world.platforms) and self._waited < ROUND
        is_still = rests(actor) and (length(actor.moving.velocity) < STILL or self._waited > SETTLING)
        if is_still and not (awaits_platform or self._has_asked):
            self._waited, self._has_asked = SETTLING, True
            course.search(self._stop, actor)
        expects = (course.is_searching(self._stop) or not self._has_asked) and self._waited < PATIENCE
        return at_rest(actor.input) if awaits_platform or expects else None
