"""Finds what would keep a move or a behaviour from replaying exactly, and so from being predicted online."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from random import Random
from typing import Any

from footwork import arguments
from footwork.character.character import Character, actor_of
from footwork.character.input import Button, Input
from footwork.character.move import Move
from footwork.character.profile import Profile, moveset_of
from footwork.errors import BehaviorError, FootworkError, ProfileError, brief
from footwork.profile import PRESETS, from_tables
from footwork.simulation.simulation import Simulation, state_of
from footwork.state.record import Record
from footwork.world.behavior import Behavior
from footwork.world.layout import spec
from footwork.world.level import Level, layout_of
from footwork.world.motion import Motion

HOOKS = ("update", "claims", "enter", "steer", "leave", "finish", "damage_taken", "priority", "Settings", "State")
BEHAVIOR_HOOKS = (*spec.HOOKS, "watches", "starts_asleep", "Settings", "State")
REPLAYED_TICKS = 12
ADVICE = "All that a {} changes belongs in its State, and it may use no clock or unseeded randomness."


def check_profile(profile: Profile, level: Level | None = None, *, seconds: float = 60, seed: int = 0) -> set[str]:
    """Play at random, replaying every tick from saved state. Raises `ProfileError`, naming the move or field at fault.

    Returns the kinds of event that happened, so that a test can assert that its move was used.
    """
    arguments.instance(profile, Profile, "profile")
    for move in profile.moves.values():
        _check_spelling(move, Move, HOOKS, ProfileError)
    stage = _playground() if level is None else arguments.instance(level, Level, "level")
    rounds = _rounds(seconds)
    kinds: set[str] = set()
    difference = _first_difference(profile, stage, rounds, arguments.whole(seed, "seed", 0, 1 << 64), kinds)
    if difference:
        # A move's hidden state often shows first in another's field, or in the motor's.
        culprits = [
            name for name in profile.moves if not _first_difference(_without(profile, name), stage, rounds, seed, set())
        ]
        own = [name for name in culprits if not type(profile.moves[name]).__module__.startswith("footwork.")]
        blame = f" It doesn't without the move {' or '.join(map(repr, own or culprits))}." if culprits else ""
        raise ProfileError(f"{difference}.{blame} {ADVICE.format('move')}")
    return kinds


def check_behavior(
    behavior: Behavior[Any, Any],
    level: Level | None = None,
    *,
    profile: Profile | None = None,
    seconds: float = 60,
    seed: int = 0,
) -> set[str]:
    """As `check_profile`, for a behaviour. Raises `BehaviorError`, naming the attribute or field at fault.

    It plays in a yard of triggers and solids that have the behaviour, or else in your `level`, as that is.
    """
    arguments.require(
        isinstance(behavior, Behavior), behavior, "behavior", "an instance of a Behavior subclass, like Spring()"
    )
    _check_spelling(behavior, Behavior, BEHAVIOR_HOOKS, BehaviorError)
    stage = _playground_with(behavior) if level is None else arguments.instance(level, Level, "level")
    if not any(type(each) is type(behavior) for entity in layout_of(stage).entities for each in entity.behaviors):
        raise BehaviorError(f"no entity of that level has the behaviour {brief(behavior.name)}")
    player = from_tables(PRESETS["shooter"]) if profile is None else arguments.instance(profile, Profile, "profile")
    kinds: set[str] = set()
    try:
        difference = _first_difference(
            player, stage, _rounds(seconds), arguments.whole(seed, "seed", 0, 1 << 64), kinds
        )
    except FootworkError as error:
        raise BehaviorError(str(error)) from error
    if difference:
        raise BehaviorError(f"With the behaviour {brief(behavior.name)}: {difference}. {ADVICE.format('behaviour')}")
    return kinds


def _rounds(seconds: float) -> int:
    return round(arguments.number(seconds, "seconds", 1.0, 3600.0) * 60 / REPLAYED_TICKS)


def _check_spelling(thing: object, base: type, hooks: tuple[str, ...], error: type[Exception]) -> None:
    """A method that is nearly a hook would silently never run."""
    mine = [kind for kind in type(thing).__mro__ if issubclass(kind, base) and kind is not base]
    unused = {hook.lower(): hook for hook in hooks if not any(hook in vars(kind) for kind in mine)}
    own = {name for kind in mine if not kind.__module__.startswith("footwork.") for name in vars(kind)}
    for name in sorted(own.difference(hooks)):
        for near in get_close_matches(name.lower(), unused, 1, 0.8) if name[0] != "_" else ():
            raise error(f"{type(thing).__name__}.{name} is never used; did you mean {unused[near]!r}?")


def _first_difference(profile: Profile, level: Level, rounds: int, seed: int, kinds: set[str]) -> str:
    simulation, inputs = Simulation(level), _random_inputs(Random(seed))
    hero = simulation.spawn(profile)
    classes: set[Any] = set()  # of the behaviours that have been seen, whose entities may since have gone
    for _ in range(rounds):
        saved, hidden = simulation.save(), _undeclared(simulation, hero, classes)
        script = [next(inputs) for _ in range(REPLAYED_TICKS)]
        played = _record(simulation, hero, script, classes)
        for holder, attributes in _undeclared(simulation, hero, classes).items():
            for label, value in attributes.items():
                if hidden.get(holder, attributes).get(label) != value:
                    return f"{label} changes in play, but isn't a field of its State"
        simulation.restore(saved)
        for first, second in zip(played, _record(simulation, hero, script, classes), strict=True):
            kinds.update(first["the events"])
            for label, value in first.items():
                if repr(value) != repr(second.get(label)):
                    change = f"{label} was {brief(value)}, then {brief(second.get(label))}"
                    return f"A replay diverges at tick {first['tick']}: {change}"
    return ""


def _record(simulation: Simulation, hero: Character, script: list[Input], classes: set[Any]) -> list[dict[str, Any]]:
    """Every declared field after each tick: the moves' first, since the motor's only follow from them."""
    entities = state_of(simulation).entities
    ticks, table = [], entities.table()
    for hero.input in script:
        events = simulation.step()
        seen: dict[str, Any] = {"tick": simulation.tick}
        before, table = table, entities.table()
        for node in [entities.nodes[key] for key in before.differences(table) if key in entities.nodes]:
            classes.update(map(type, node.spec.behaviors))
            seen |= {f"{label} of {node.entity!r}": value for label, value in _fields(node.record).items()}
            seen[f"how {node.entity!r} was made"] = node.spec.fingerprint()
        seen |= {"the count of entities": len(entities.nodes), **_fields(actor_of(hero).record())}
        seen |= {"health": hero.health, "score": hero.score, "the events": [event.kind for event in events]}
        ticks.append(seen | {"the events' values": [(each.name, each.point, each.normal) for each in events]})
    return ticks


def _fields(record: Record) -> dict[str, Any]:
    record.pack()  # names a value of the wrong shape
    built_in = ("motor.", "body.", "entity.")
    return dict(sorted(record.by_label(False).items(), key=lambda field: field[0].startswith(built_in)))


def _undeclared(simulation: Simulation, hero: Character, classes: set[Any]) -> dict[object, dict[str, str]]:
    """What each move or behaviour keeps on itself, on its classes, or on its state beside the fields."""
    moves = hero.profile.moves.values()
    owners: list[Any] = [(None, *each) for each in zip(moves, actor_of(hero).states, strict=True)]
    for node in state_of(simulation).entities.nodes.values():
        owners += [(node.id, *each) for each in zip(node.spec.behaviors, node.states, strict=True)]
    found: dict[object, dict[str, str]] = {}
    for identity, owner, state in owners:
        declared = state.__dataclass_fields__
        extra = {key: value for key, value in getattr(state, "__dict__", {}).items() if key not in declared}
        found[identity, owner.name] = _labelled(owner.name, getattr(owner, "__dict__", {}) | extra)
        classes.add(type(owner))
    for kind in sorted(classes, key=lambda each: each.name):
        found[kind] = _labelled(
            kind.name, {key: value for each in kind.__mro__[::-1] for key, value in vars(each).items()}
        )
    return found


def _labelled(owner: str, attributes: Mapping[str, object]) -> dict[str, str]:
    return {f"{owner}.{key}": repr(value) for key, value in attributes.items() if not key.startswith("__")}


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


def _playground_with(behavior: Behavior[Any, Any]) -> Level:
    level = _playground()
    for number in range(16):
        x, z = 5.5 * (number % 4) - 9.0, 5.5 * (number // 4) - 9.0
        level.add_entity(behavior, box=((x, 0, z), (x + 1.5, 1.2, z + 1.5)), solid=number % 3 == 0, name=behavior.name)
    return level
