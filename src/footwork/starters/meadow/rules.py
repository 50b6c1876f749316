"""The rules: how heroes move, what the things in the maps do, and the order of the levels.

Nothing here draws or talks to the network. The same rules run alone, on one couch and online.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from math import dist
from pathlib import Path
from typing import Any

import footwork as fw
from footwork.entities import Behavior, Body, Breakable, Door, Entity, Pickup, Pushable, Switch, shown

MAPS = sorted((Path(__file__).parent / "maps").glob("*.tmx"))  # played in this order, so "the-end" comes last

PROFILE = fw.load_profile(
    {
        "body": {"height": 0.9, "gravity": 40, "shape": "flat", "facing": "move", "step_height": 0.25},
        "walk": {"speed": 7, "acceleration": 70, "air_control": 0.9},
        "jump": {"height": 3.3, "corner": 0.25},
        "fall": {"max_speed": 20},
        "health": {"max": 3, "respawn_time": 0.8},
    }
)
# What a beetle can do, for finding its routes: it walks, and never jumps.
BEETLE = fw.load_profile({"body": {"height": 0.7, "radius": 0.3}, "walk": {"speed": 1.8}})
SCENT = 4.0  # metres of walking, within which a beetle turns on a hero


class Spring(Behavior["Spring.Settings", None]):
    """Throws a hero straight up."""

    name = "spring"

    @dataclass(frozen=True)
    class Settings:
        height: float = 7.5

    def enter(self, entity: Entity, state: None, body: Body) -> None:
        body.launch((body.velocity[0], body.launch_speed(self.settings.height), 0.0))
        entity.emit("spring")


class Beetle(Behavior["Beetle.Settings", "Beetle.State"]):
    """Walks to and fro. It bites from the side, and is squashed from above."""

    name = "beetle"

    @dataclass(frozen=True)
    class Settings:
        speed: float = 1.8

    @dataclass
    class State:
        way: float = shown(-1.0)

    def update(self, entity: Entity, state: State) -> None:
        x, y, _ = entity.position
        at_edge = entity.grounded and entity.raycast((x + 0.5 * state.way, y), (0, -1), 1.0) is None
        if at_edge or entity.travel((self.settings.speed * state.way, 0.0, 0.0)):
            state.way = -state.way

    def enter(self, entity: Entity, state: State, body: Body) -> None:
        if not body.grounded and body.center[1] > entity.position[1] + 0.25:
            body.launch((body.velocity[0], body.launch_speed(2.0), 0.0))
            entity.emit("stomp")
            entity.remove()
        else:
            away = 1.0 if body.center[0] > entity.position[0] else -1.0
            body.launch((6.0 * away, 8.0, 0.0))
            body.character.hurt(1)


class LockedDoor(Door):
    """Opens as soon as the hero with the key touches it."""

    def enter(self, entity: Entity, state: Any, body: Body) -> None:
        if not state.open:
            self.use(entity, state, body)


# A client is sent settings and state, but never code, so it needs the classes of our own behaviours.
BEHAVIORS: list[type[Behavior[Any, Any]]] = [Spring, Beetle, LockedDoor]

# By an object's name or class in Tiled. A behaviour that is given as a class takes its settings from the properties.
THINGS: dict[str, Any] = {
    "coin": Pickup(item="coin"),
    "key": Pickup(item="key"),
    "brick": Breakable(bump=True, item="coin"),
    "crate": Pushable(),
    "plate": Switch(),
    "gate": Door(opened_by="plate", offset=(0, 2, 0)),
    "door": LockedDoor(key="key", offset=(0, 2, 0)),
    "spring": Spring,
    "beetle": Beetle,
}


def load(number: int) -> fw.Level:
    """One of the `MAPS`, counted from 0."""
    return fw.load_level(MAPS[number], entities=THINGS, roles={"sign": "decor"}, allow_unmatched=True)


def is_ending(level: fw.Level) -> bool:
    """The ending is the level with no goal."""
    return bool(level.objects) and not any(each.kind == "goal" for each in level.objects)


class Story:
    """Leads a game from level to level, and saves it. Only the machine that runs the game has one."""

    def __init__(self, game: fw.Local | fw.Server, save: Path) -> None:
        self.game, self.save, self.number = game, save, 0
        self.brought: dict[str, int] = {}  # the coins with which each hero began this level
        self.routes: dict[fw.Level, fw.Navigator] = {}
        game.on_tick = self.steer_beetles

    def steer_beetles(self) -> None:
        """Twice a second, each turns to face a hero that it could walk to."""
        sim = self.game.simulation
        if sim.level not in self.routes:
            self.routes = {sim.level: fw.Navigator(sim, BEETLE, bake=False)}
        if not self.routes[sim.level].work(0.002) or sim.tick % 30:
            return
        for beetle, hero in product([each for each in sim.entities if each.name == "beetle"], sim.characters):
            x, y, _ = beetle.position
            if hero.grounded and dist(hero.position, beetle.position) < SCENT:
                route = self.routes[sim.level].route(beetle.position, hero.position)
                if route and all(abs(point[1] - y) < 0.5 for point in route.points):
                    beetle.set_state("beetle", way=1.0 if hero.position[0] > x else -1.0)

    def resume(self) -> None:
        """Go on from the saved game. One that a change to the maps has spoilt gives only its level."""
        try:
            self.go_to(fw.saved_data(self.save)["level"])
            self.brought = fw.load_game(self.game, self.save)["brought"]
        except fw.FootworkError as error:
            print(error, f"It is kept as {self.save.replace(self.save.with_suffix('.old'))}", sep="\n")

    def go_to(self, number: int) -> None:
        self.number = min(number, len(MAPS) - 1)
        self.brought = {str(hero.id): hero.items.get("coin", 0) for hero in self.game.simulation.characters}
        self.game.change_level(load(self.number))

    def restart(self) -> None:
        """Start this level again, or from the ending the whole game."""
        is_over = is_ending(self.game.simulation.level)
        for hero in self.game.simulation.characters:
            for item, count in hero.items.items():
                hero.take(item, count)
            hero.give("coin", 0 if is_over else self.brought.get(str(hero.id), 0))
        self.go_to(0 if is_over else self.number)

    def notice(self, events: Iterable[fw.Event]) -> None:
        """Give it each frame's events. When one hero reaches the goal, everybody goes on."""
        kinds = {event.kind for event in events}
        if "goal" in kinds:
            self.go_to(self.number + 1)
        if kinds & {"leave", "timeout"}:
            self.hand_on_key()
        if kinds & {"goal", "checkpoint"}:
            fw.save_game(self.game, self.save, data={"level": self.number, "brought": self.brought})

    def hand_on_key(self) -> None:
        """A friend who has gone may have had it."""
        sim = self.game.simulation
        door, held = sim.entity("door"), any("key" in hero.items for hero in sim.characters)
        if door and door.state("door").locked and not held and not sim.entity("key") and sim.characters:
            sim.characters[0].give("key")
