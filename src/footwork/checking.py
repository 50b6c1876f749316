"""`check_profile`: finds what would keep a profile from replaying exactly, and so from being predicted online."""

from collections.abc import Iterator
from difflib import get_close_matches
from random import Random
from typing import Any

from footwork import arguments
from footwork.character.character import Character, actor_of
from footwork.character.input import Button, Input
from footwork.character.move import Move
from footwork.character.profile import Profile, moveset_of
from footwork.errors import ProfileError, brief
from footwork.simulation.simulation import Simulation
from footwork.world.level import Level
from footwork.world.motion import Motion

HOOKS = ("update", "claims", "enter", "steer", "leave", "finish", "priority", "Settings", "State")
REPLAYED_TICKS = 12
ADVICE = "All that a move changes belongs in its State, and it may use no clock or unseeded randomness."


def check_profile(profile: Profile, level: Level | None = None, *, seconds: float = 60, seed: int = 0) -> set[str]:
    """Play at random, replaying every tick from saved state. Raises `ProfileError`, naming the move or field at fault.

    Returns the kinds of event that happened, so that a test can assert that its move was used.
    """
    arguments.instance(profile, Profile, "profile")
    _check_spelling(profile)
    stage = _playground() if level is None else arguments.instance(level, Level, "level")
    rounds = round(arguments.number(seconds, "seconds", 1.0, 3600.0) * 60 / REPLAYED_TICKS)
    kinds: set[str] = set()
    difference = _first_difference(profile, stage, rounds, arguments.whole(seed, "seed", 0, 1 << 64), kinds)
    if difference:
        # A move's hidden state often shows first in another's field, or in the motor's.
        culprits = [
            name for name in profile.moves if not _first_difference(_without(profile, name), stage, rounds, seed, set())
        ]
        own = [name for name in culprits if not type(profile.moves[name]).__module__.startswith("footwork.")]
        blame = f" It doesn't without the move {' or '.join(map(repr, own or culprits))}." if culprits else ""
        raise ProfileError(f"{difference}.{blame} {ADVICE}")
    return kinds


def _check_spelling(profile: Profile) -> None:
    """A method that is nearly a hook would silently never run."""
    for move in profile.moves.values():
        own = {
            name for kind in type(move).__mro__ if issubclass(kind, Move) and kind is not Move for name in vars(kind)
        }
        unused = {hook.lower(): hook for hook in HOOKS if hook not in own}
        for name in sorted(own.difference(HOOKS)) if not type(move).__module__.startswith("footwork.") else ():
            for near in get_close_matches(name.lower(), unused, 1, 0.8) if name[0] != "_" else ():
                raise ProfileError(f"{type(move).__name__}.{name} is never used; did you mean {unused[near]!r}?")


def _first_difference(profile: Profile, level: Level, rounds: int, seed: int, kinds: set[str]) -> str:
    simulation, inputs = Simulation(level), _random_inputs(Random(seed))
    hero = simulation.spawn(profile)
    for _ in range(rounds):
        saved, hidden, script = simulation.save(), _undeclared(hero), [next(inputs) for _ in range(REPLAYED_TICKS)]
        played = _record(simulation, hero, script)
        for label, value in _undeclared(hero).items():
            if hidden.get(label) != value:
                return f"{label} changes in play, but isn't a field of the move's State"
        simulation.restore(saved)
        for first, second in zip(played, _record(simulation, hero, script), strict=True):
            kinds.update(first["the events"])
            for label, value in first.items():
                if repr(value) != repr(second[label]):
                    change = f"{label} was {brief(value)}, then {brief(second[label])}"
                    return f"A replay diverges at tick {first['tick']}: {change}"
    return ""


def _record(simulation: Simulation, hero: Character, script: list[Input]) -> list[dict[str, Any]]:
    """Every declared field after each tick: the moves' first, since the motor's only follow from them."""
    ticks = []
    for hero.input in script:
        kinds, record = [event.kind for event in simulation.step()], actor_of(hero).record()
        record.pack()  # names a value of the wrong shape
        fields = dict(
            sorted(record.by_label(False).items(), key=lambda field: field[0].startswith(("motor.", "body.")))
        )
        ticks.append({"tick": simulation.tick, **fields, "the events": kinds})
    return ticks


def _undeclared(hero: Character) -> dict[str, str]:
    """What a move keeps on itself, on its class, or on its state beside the fields."""
    found = {}
    for (name, move), schema, state in zip(
        hero.profile.moves.items(), moveset_of(hero.profile).move_schemas, actor_of(hero).states, strict=True
    ):
        declared = {field.name for field in schema.fields}
        extra = {key: value for key, value in getattr(state, "__dict__", {}).items() if key not in declared}
        for key, value in {**vars(type(move)), **getattr(move, "__dict__", {}), **extra}.items():
            if not key.startswith("__"):
                found[f"{name}.{key}"] = repr(value)
    return found


def _without(profile: Profile, name: str) -> Profile:
    return Profile(profile.body, profile.health, [move for move in moveset_of(profile).given if move.name != name])


def _random_inputs(random: Random) -> Iterator[Input]:
    """Mostly running, while each button is pressed and held in turn."""
    move, yaw, pitch, buttons, lift, slot = (0, 1), 0.0, 0.0, 0, 0, 0
    while True:
        if random.random() < 0.03:
            move = random.choice([(0, 1), (0, 1), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0), (0, -1), (0, 0)])
            yaw, pitch = random.uniform(-180.0, 180.0), random.uniform(-75.0, 60.0)
            lift, slot = random.choice([0, 0, 1, -1]), random.randrange(3)
        for button in Button:
            if random.random() < (0.06 if buttons & button else 0.015):
                buttons ^= button
        yield Input(move, yaw=yaw, pitch=pitch, aim=yaw, buttons=buttons, lift=lift, slot=slot)


def _playground() -> Level:
    """A walled yard with ledges, a low roof, a ramp and a moving platform."""
    level = Level()
    level.add_box((-13, -1, -13), (13, 0, 13))
    for side in (-12, 12):
        level.add_box((side, 0, -13), (side * 13 / 12, 30, 13))
        level.add_box((-13, 0, side), (13, 30, side * 13 / 12))
    for x, z, height in [(-8, -8, 1.0), (4, -9, 1.5), (-9, 3, 0.3), (3, -2, 6.0)]:
        level.add_box((x, 0, z), (x + 4, height, z + 4))
    level.add_box((-4, 1.2, 6), (0, 1.6, 12))
    level.add_mesh([(4, 0, 5), (4, 0, 12), (12, 4, 12), (12, 4, 5)], [(0, 1, 2), (0, 2, 3)])
    level.add_box((-5, 0.1, -3), (-2, 0.6, 0), motion=Motion([(0, 0, 4)], spin=30))
    return level
