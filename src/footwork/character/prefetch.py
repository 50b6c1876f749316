"""Brings characters into the processor's cache just before their turn, in a crowd too large to stay there.

A tick waits for each of a character's objects in turn. A tight loop that only reads them waits for many at once.
"""

from typing import Final, final

from footwork.character.actor import Actor

LARGE_CROWD: Final = 1000
BATCH: Final = 32


@final
class Prefetch:
    def __init__(self) -> None:
        self._total = 0.0  # it means nothing, but a C compiler would leave out reads whose sum isn't kept

    def prepare(self, actors: list[Actor], turn: int) -> None:
        if len(actors) >= LARGE_CROWD and turn % BATCH == 0:
            total = 0.0
            for actor in actors[turn : turn + BATCH]:
                total += _sample(actor)
            self._total = total


def _sample(actor: Actor) -> float:
    """A number from every 64 bytes or so of what a tick reads."""
    body, moving, motor, probe = actor.body, actor.moving, actor.motor, actor.motor.probe
    return (
        (actor.start[0] + actor.vitals.health + actor.state.home[0] + float(len(actor.states)))
        + (actor.pace + actor.volley_look[2] + body.dt + float(actor.id))
        + (moving.position[0] + moving.up[0] + moving.north[0] + moving.wall_normal[0])
        + (motor.dt + motor.stepped + probe.sample())
    )
