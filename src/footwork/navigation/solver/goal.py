"""Where a run ends."""

from typing import final

from footwork.character.actor import Actor
from footwork.character.event import Event
from footwork.geometry.vector import Vec
from footwork.navigation.manoeuvre import is_supported, rests
from footwork.navigation.steering import is_at


@final
class Goal:
    """A goal of the level with one of these `names`; or a `point`; or firm ground, with one of these `homes` won.

    A search is drawn to the `places`. A run that `may_fall` can end in a respawn at the point.
    """

    def __init__(
        self, places: list[Vec], names: list[str], point: Vec | None, homes: list[Vec], may_fall: bool = False
    ) -> None:
        self.places = places
        self.names = names
        self.point = point
        self.homes = homes
        self.may_fall = may_fall

    def is_reached(self, actor: Actor, events: list[Event]) -> bool:
        for event in events:
            if event.kind == "goal" and event.name in self.names:
                return True
        point = self.point
        return point is not None and is_at(actor, point)

    def is_past_checkpoint(self, actor: Actor) -> bool:
        return bool(self.homes) and actor.state.home in self.homes and rests(actor) and is_supported(actor)
