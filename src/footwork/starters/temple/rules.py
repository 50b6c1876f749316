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
# What a sentry can do, for finding its routes: it walks, and never jumps.
SENTRY = fw.load_profile({"body": {"radius": 0.6, "height": 1.3}, "walk": {"speed": 3}})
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
        quarry: tuple[float, float, float] = (0.0, 0.0, 0.0)
        detour: tuple[float, float, float] = (0.0, 0.0, 0.0)  # the next corner of its route
        detour_until: int = 0

    def update(self, entity: Entity, state: State) -> None:
        sight = self.settings.sight
        near = [hero for hero in entity.others(2 * sight) if length(sub(hero.position, entity.home)) < sight]
        state.quarry = near[0].position if near else entity.home
        way = flatten(sub(state.detour if entity.tick < state.detour_until else state.quarry, entity.position), UP)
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


def steer_sentries(sim: fw.Simulation, navigator: fw.Navigator) -> None:
    """One that has a pillar between it and its quarry is sent round."""
    for sentry in sim.entities:
        if sentry.name.startswith("Sentry"):
            quarry = sentry.state("sentry").quarry
            way = flatten(sub(quarry, sentry.position), UP)
            is_blocked = length(way) > 1.0 and sim.raycast(sentry.position, way, length(way), radius=0.3)
            route = navigator.route(sentry.position, quarry) if is_blocked else None
            corners = route.points[2:] if route else []  # the first two are where it stands
            ahead = [each for each in corners if length(flatten(sub(each, sentry.position), UP)) > 0.5]
            if ahead:
                sentry.set_state("sentry", detour=ahead[0], detour_until=sim.tick + 20)


def lead(game: fw.Local | fw.Server) -> None:
    """Steer the sentries, and start again a while after a win. Only the machine that runs the game does this."""
    sim = game.simulation
    navigator = fw.Navigator(sim.level, SENTRY, bake=False)

    def check() -> None:
        if navigator.work(0.002) and sim.tick % 10 == 0:
            steer_sentries(sim, navigator)
        idol = sim.entity("Idol")
        if idol and idol.state("idol").found and sim.tick > idol.state("idol").found_at + CELEBRATION * sim.tick_rate:
            for hero in sim.characters:
                hero.take("gem", hero.items.get("gem", 0))
            game.change_level(sim.level)

    game.on_tick = check
