"""The half of a bot that walks: to a place that it is given, to pick-ups, or to where it hasn't been for longest."""

from collections.abc import Sequence
from math import dist
from random import Random

from footwork import Input
from footwork.character.actor import Actor
from footwork.geometry.vector import Vec
from footwork.navigation.graph import cell_of
from footwork.navigation.navigator import Navigator, planner_of

PATCH = 5.0  # metres across the squares that count as visited
CHOICES = 60  # regions round it
FETCH, FETCH_REACH = 0.4, 25.0  # the chance of going for a pick-up, and the metres
# In seconds.
LONGEST_TRIP = 20.0
PAUSE = 0.3  # between one choice and the next
MEMORY = 60.0


class Roamer:
    def __init__(self, actor: Actor, navigator: Navigator, seed: int) -> None:
        self._actor, self._planner, self._random = actor, planner_of(navigator), Random(seed)
        self._agent = navigator.agent(actor.character)
        self._visits: dict[int, float] = {}
        self._now, self._chosen_at = 0.0, -LONGEST_TRIP
        self._errand: Vec | None = None

    @property
    def done_errand(self) -> Vec | None:
        return self._errand if self._agent.arrived else None

    def forget(self) -> None:
        """It chooses afresh."""
        self._errand, self._chosen_at = None, self._now - LONGEST_TRIP
        self._agent.go_to(None)

    def input(self, errands: Sequence[Vec], look: Vec | None) -> Input:
        """It goes to the first of the `errands` that it knows a way to."""
        agent, position = self._agent, self._actor.moving.position
        self._now += self._actor.motor.dt
        self._visits[cell_of(position, PATCH)], spent = self._now, self._now - self._chosen_at
        is_over = agent.arrived or agent.no_way or (self._errand is not None and self._errand not in errands)
        if spent > LONGEST_TRIP or (spent > PAUSE and is_over):
            self._errand = next((each for each in errands if self._planner.path(position, each)), None)
            self._chosen_at = self._now
            errand = self._errand and self._planner.ground_under(self._errand)
            agent.go_to(errand or self._pick_up() or self._unvisited() or position)
        return agent.input(look)

    def _pick_up(self) -> Vec | None:
        position, nodes = self._actor.moving.position, self._actor.characters.entities.nodes
        if self._random.random() > FETCH:
            return None
        places = [each.mover.position for each in nodes.values() if "pickup" in [it.name for it in each.spec.behaviors]]
        near = [each for each in places if PATCH < dist(each, position) < FETCH_REACH]
        return self._planner.ground_under(self._random.choice(near)) if near else None

    def _unvisited(self) -> Vec | None:
        position, places = self._actor.moving.position, self._planner.places_near(self._actor.moving.position, CHOICES)

        def appeal(place: Vec) -> float:
            age = min(self._now - self._visits.get(cell_of(place, PATCH), -MEMORY), MEMORY)
            return (age + min(dist(place, position), 3.0 * PATCH)) * self._random.uniform(0.6, 1.0)

        return max(places, key=appeal, default=None)
