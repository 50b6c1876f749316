"""The rules: how heroes move, and what the things in the level do.

The level's marks, such as `fw_door` and `fw_sentry`, give its objects their behaviours. Nothing here draws or talks to
the network. The same rules run alone and online.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import footwork as fw
from footwork.entities import Behavior, Body, Entity, shown
from footwork.moves import add_scaled, flatten, length, scale, sub, unit

LEVEL = Path(__file__).with_name("temple.glb")
PROFILE = fw.load_profile({"preset": "adventure", "jump": {"height": 1.5}, "health": {"max": 3, "respawn_time": 1}})
UP = (0.0, 1.0, 0.0)
CELEBRATION = 10.0  # seconds from finding the idol to the next game


class Sentry(Behavior["Sentry.Settings", "Sentry.State"]):
    """Chases whoever comes near its post. It hurts from the side, and is beaten from above."""

    name = "sentry"

    @dataclass(frozen=True)
    class Settings:
        speed: float = 3.0
        sight: float = 7.0

    @dataclass
    class State:
        heading: tuple[float, float, float] = shown((0.0, 0.0, 1.0))
        rests_until: int = 0

    def update(self, entity: Entity, state: State) -> None:
        sight = self.settings.sight
        near = [hero for hero in entity.others(2 * sight) if length(sub(hero.position, entity.home)) < sight]
        way = flatten(sub(near[0].position if near else entity.home, entity.position), UP)
        moves = entity.tick >= state.rests_until and length(way) > 0.2
        if moves:
            state.heading = unit(way)
        entity.travel(scale(state.heading, self.settings.speed * moves))

    def stay(self, entity: Entity, state: State, body: Body) -> None:
        if not body.grounded and body.velocity[1] < 0.0 and body.position[1] > entity.position[1]:
            body.launch(add_scaled(flatten(body.velocity, UP), UP, body.launch_speed(1.5)))
            entity.emit("stomp")
            entity.remove()
        elif entity.tick >= state.rests_until:
            state.rests_until = entity.tick + entity.ticks(1.5)
            body.launch(add_scaled(scale(state.heading, 7.0), UP, 4.0))
            body.character.hurt(1)


class Idol(Behavior[None, "Idol.State"]):
    """Whoever touches it wins the game for everybody."""

    name = "idol"

    @dataclass
    class State:
        found: bool = shown(False)
        found_at: int = 0

    def enter(self, entity: Entity, state: State, body: Body) -> None:
        if not state.found:
            state.found, state.found_at = True, entity.tick
            entity.emit("found")


# A client is sent settings and state, but never code, so it needs the classes of our own behaviours.
BEHAVIORS: list[type[Behavior[Any, Any]]] = [Sentry, Idol]


def load() -> fw.Level:
    return fw.load_level(LEVEL, behaviors=BEHAVIORS)


def lead(game: fw.Local | fw.Server) -> None:
    """Have a game start again a while after it is won. Only the machine that runs the game does this."""

    def check() -> None:
        sim = game.simulation
        idol = sim.entity("Idol")
        if idol and idol.state("idol").found and sim.tick > idol.state("idol").found_at + CELEBRATION * sim.tick_rate:
            for hero in sim.characters:
                hero.take("gem", hero.items.get("gem", 0))
            game.change_level(sim.level)

    game.on_tick = check
