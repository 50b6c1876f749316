"""Limits, bad arguments, and `check_behavior`."""

import inspect
import itertools
import random
import time
from dataclasses import dataclass, make_dataclass

import numpy as np
import pytest
from pytest import mark
from stage import profile
from workshop import Mine
from yard import Witness, Yard, behavior

import footwork as fw
from footwork.entities import Behavior, Breakable, Door, Pickup, Water, choice, sequence, setting, shown
from footwork.profile import BUILT_IN_BEHAVIORS

BOX = ((2, 0, -1), (4, 1, 1))


def with_numbers(count, name="big"):
    return behavior(name, State=make_dataclass("State", [(f"n{index}", float, 0.0) for index in range(count)]))


def strip(faces):
    return {"mesh": ([(index // 2, index % 2, 0) for index in range(9)], [(0, 1, 2)] * faces)}


LIMITS = {
    "at most 8 behaviours": (8, lambda add, count: add(*[behavior(f"b{index}") for index in range(count)])),
    "the limit is 64": (64, lambda add, count: add(with_numbers(40), with_numbers(count - 40, "more"))),
    "at most 200 characters": (200, lambda add, count: add(Water(), name="é" * count)),
    "the limit is 65,536": (65_536, lambda add, count: add(**strip(count))),
}


@mark.parametrize("words", LIMITS)
def test_a_limit_on_one_entity_is_reached_and_then_refused(words):
    (most, make), level = LIMITS[words], fw.Level()
    sim = fw.Simulation(level)
    make(sim.add_entity, most)
    for add in (sim.add_entity, level.add_entity, sim.entities[0].add_entity):
        with pytest.raises(fw.FootworkError, match=words):
            make(add, most + 1)
    assert len(sim.entities) == 1


def test_a_level_or_a_simulation_has_at_most_65536_entities():
    level, water = fw.Level(), Water()
    for _ in range(65_536):
        level.add_entity(water)
    sim = fw.Simulation(level)
    for add in (level.add_entity, sim.add_entity, sim.entities[0].add_entity):
        with pytest.raises(fw.FootworkError, match="at most 65,536 entities"):
            add(water)
    sim.entities[0].remove()
    assert not sim.add_entity(water).removed


def test_a_character_touches_64_at_once_and_the_rest_wait_their_turn():
    yard = Yard()
    for _ in range(70):
        yard.put((-1, 0), (1, 1), Witness())
    yard.spawn().hold(0.1)
    assert yard.kinds.count("enter") == 64
    for entity in yard.sim.entities[:6]:
        entity.remove()
    yard.tick()
    assert (yard.kinds.count("enter"), yard.kinds.count("leave")) == (70, 0)


def test_a_heap_of_coins_is_taken_at_once():
    yard = Yard()
    for _ in range(200):
        yard.put((-1, 0), (1, 1), Pickup(item="coin"))
    yard.spawn().tick()
    assert yard.hero.items == {"coin": 200}


def test_a_character_has_at_most_64_kinds_of_item():
    hero = Yard().spawn().hero
    for index in range(64):
        hero.give(str(index))
    with pytest.raises(fw.FootworkError, match="at most 64 kinds of item"):
        hero.give("straw")
    hero.take("0")
    hero.give("straw")
    assert len(hero.items) == 64


@pytest.mark.parametrize(("kind", "key"), [(Pickup, "item"), (Breakable, "item"), (Door, "key")])
def test_a_name_that_no_item_can_have_is_refused_before_anyone_touches_it(kind, key):
    assert getattr(kind(**{key: "x" * 32}).settings, key) == "x" * 32
    for name in ["x" * 33, "two\nlines"]:
        with pytest.raises(fw.FootworkError, match=f"{key} must be a name of 1 to 32 printable bytes"):
            kind(**{key: name})


def test_text_has_at_most_32_bytes():
    yard = Yard().spawn()
    sign = yard.sim.add_entity(behavior("sign", State=make_dataclass("State", [("text", str, "")])))
    for write in (yard.hero.give, lambda text: sign.set_state("sign", text=text)):
        write("é" * 16)
        for text in ("é" * 16 + "!", "a\nb"):
            with pytest.raises(fw.FootworkError, match=r"32 (printable )?bytes"):
                write(text)
    assert (yard.hero.items, sign.state("sign").text) == ({"é" * 16: 1}, "é" * 16)


class Forgetful(Behavior):
    name = "forgetful"

    def __init__(self):
        self.ready = True


@mark.parametrize(
    ("make", "words"),
    [
        (lambda: [Pickup], "an instance of a Behavior subclass"),
        (lambda: [Pickup(), Pickup()], "only one behaviour named 'pickup'"),
        (lambda: [Pickup(itme="coin")], "did you mean 'item'"),
        (lambda: [behavior("two words")], "must be one word"),
        (lambda: [behavior(State=dict)], "must be a dataclass"),
        (lambda: [behavior(State=make_dataclass("State", [("n", int, 0)], frozen=True))], "can't be frozen"),
        (lambda: [behavior(State=make_dataclass("State", [("n", int)]))], "own.n must default to"),
        (lambda: [behavior(watches=lambda: "plate")], "a list of names"),
        (lambda: [Forgetful()], "must call super"),
        (lambda: [], "needs a shape"),
    ],
)
def test_a_mistaken_behaviour_is_refused_as_it_is_added(make, words):
    with pytest.raises(fw.FootworkError, match=words):
        fw.Level().add_entity(*make())


@mark.parametrize("act", [lambda entity: entity.sleep(), lambda entity: entity.travel((0, 0, 0))])
def test_what_belongs_in_update_is_refused_elsewhere(act):
    with pytest.raises(fw.FootworkError, match="only be called in the entity's own update"):
        act(fw.Simulation(fw.Level()).add_entity(box=BOX))


ODD = [None, True, -1, 2**70, float("nan"), "x", b"x", [], [None], [[1, 2], [3]], {1: 2}, object(), np.ones((2, 2))]
ODD += [np.ones(2), np.ones(3), ([1, 2, 3], "x"), ([(0, 0, 0)], [(0, 1, 2)]), [(0, 0)] * 3, ((0, 0, 0), (0, 0, 0)), len]
RAY = {"origin": (0.0, 0.0, 0.0), "direction": (1.0, 0.0, 0.0), "reach": 1.0}


def calls(sim, entity, body):
    """Each function, with good values for what it needs."""
    hero, level = body.character, fw.Level(planar=sim.level.planar)
    yield from [(each.add_entity, {"box": BOX}) for each in (level, sim, entity, body)]
    yield from [(each.raycast, RAY) for each in (sim, entity)]
    yield from [(each, {"item": "coin"}) for each in (hero.give, hero.take, body.give, body.take)]
    yield from [(each, {"key": 1}) for each in (sim.entity, entity.find, body.entity)]
    yield from [(each, {"reach": 1}) for each in (entity.others, entity.bodies)]
    yield from [(each, {"body": body}) for each in (entity.contact, entity.ticks_touching)]
    yield from [(each, {"velocity": (0, 0, 0)}) for each in (entity.travel, body.launch)]
    yield from [(each, {}) for each in (entity.move_to, entity.teleport, entity.sleep, body.touching)]
    yield from [(entity.emit, {"kind": "x"}), (entity.hurt, {"amount": 1}), (entity.ticks, {"seconds": 1})]
    yield from [(entity.state, {"behavior": "door"}), (entity.find_all, {"name": ""}), (sim.remove, {"character": 0})]
    yield from [(shown, {"default": 0}), (sequence, {"element": 0, "most": 2}), (choice, {"default": "a"})]
    yield (setting, {"default": 1, "low": 0, "high": 2})
    yield (
        lambda radius=0.1, characters=True, ignore=(): body.raycast(
            *RAY.values(), **locals_of(radius, characters, ignore)
        ),
        {},
    )
    yield lambda name="door", value=True: entity.set_state(name, open=value), {}
    yield lambda solid=True, visible=True: (setattr(entity, "solid", solid), setattr(entity, "visible", visible)), {}


def locals_of(radius, characters, ignore):
    return {"radius": radius, "characters": characters, "ignore": ignore}


@mark.parametrize("frame", ["plain", "planar"])
def test_no_argument_gives_any_error_but_a_footwork_error(frame):
    faults, refused = set(), []

    def try_all(entity, state):
        for function, good in calls(yard.sim, entity, entity.bodies(99)[0]):
            names = [
                key for key, each in inspect.signature(function).parameters.items() if each.kind != each.VAR_POSITIONAL
            ]
            for name, value in itertools.product(names, ODD):
                try:
                    function(**({} if name in ("ball", "mesh", "polygon") else good) | {name: value})
                except fw.FootworkError as error:
                    refused.append("\n" not in str(error))
                except Exception as error:
                    faults.add(f"{function.__name__} {name}: {error}")
        entity.remove()

    yard = Yard(frame)
    yard.put((9, 0), (10, 1), behavior(update=try_all), Door())
    yard.spawn().hold(0.1)
    assert (sorted(faults), all(refused), len(refused) > 1000) == ([], True, True)


@mark.parametrize("kind", BUILT_IN_BEHAVIORS)
def test_a_setting_is_taken_or_refused_by_name(kind):
    for name in vars(kind.Settings).get("__dataclass_fields__", {}):
        with pytest.raises(fw.FootworkError, match=rf"\[{kind.name}\] {name} must be"):
            kind(**{name: object()})
    assert kind().settings == kind.Settings()


@mark.parametrize("kind", [*BUILT_IN_BEHAVIORS, Mine])
def test_a_sound_behaviour_passes_its_check(kind):
    assert "jump" in fw.check_behavior(kind(), seconds=4)


def test_the_check_calls_every_method():
    everything = type("Everything", (Witness,), {"hurt": lambda self, entity, *_: entity.emit("hurt")})
    assert fw.check_behavior(everything(), seconds=30) >= {"enter", "stay", "leave", "use", "hurt"}


COUNTER = itertools.count()


class Flawed(Behavior):
    name = "flawed"
    seen = []  # noqa: RUF012

    @dataclass
    class State:
        count: int = 0
        where: tuple[float, float, float] = (0.0, 0.0, 0.0)


FLAWS = {
    r"flawed\.uses changes in play": lambda self, entity, state, body: setattr(self, "uses", entity.tick),
    r"flawed\.seen changes in play": lambda self, entity, state, body: self.seen.append(1),
    r"flawed\.extra changes in play": lambda self, entity, state, body: setattr(state, "extra", entity.tick),
    r"flawed\.count of .* was": lambda self, entity, state, body: setattr(state, "count", next(COUNTER)),
    r"flawed\.where of .* was": lambda self, entity, state, body: setattr(state, "where", (time.perf_counter(), 0, 0)),
    r"flawed\.where must hold": lambda self, entity, state, body: setattr(state, "where", [1.0, 2.0, 3.0]),
    r"'flawed'.* diverges": lambda self, entity, state, body: body.launch((0, 9 + random.random(), 0)),
    r"diverges.*the events": lambda self, entity, state, body: entity.emit("spark", (random.random(), 0, 0)),
    r"diverges.*health": lambda self, entity, state, body: setattr(body.character, "health", 9 + random.random()),
    r"diverges.*was made was": lambda self, entity, state, body: entity.add_entity(Pickup(heal=random.random())),
    r"'flawed'.*KeyError in enter": lambda self, entity, state, body: {}["key"],
}


@mark.parametrize("words", FLAWS)
def test_the_check_names_what_would_not_replay(words):
    with pytest.raises(fw.BehaviorError, match=words):
        fw.check_behavior(type("Own", (Flawed,), {"enter": FLAWS[words], "seen": []})(), seconds=20)


def test_the_check_sees_state_on_a_base_class_or_in_an_entity_that_is_made_in_play():
    shard = behavior("shard", seen=[], update=lambda entity, state: (shard.seen.append(1), entity.remove()))
    inherits = type("Own", (Flawed,), {"enter": lambda self, *_: self.seen.append(1)})()
    for flawed in (inherits, behavior(enter=lambda entity, *_: entity.add_entity(shard, Water()))):
        with pytest.raises(fw.BehaviorError, match=r"\.seen changes in play"):
            fw.check_behavior(flawed, seconds=20)


def test_the_check_names_a_misspelt_method_and_takes_a_level_of_your_own():
    with pytest.raises(fw.BehaviorError, match="did you mean 'enter'"):
        fw.check_behavior(behavior(entr=lambda *_: None))
    yard = Yard("planar")
    with pytest.raises(fw.BehaviorError, match="no entity of that level has the behaviour 'pickup'"):
        fw.check_behavior(Pickup(), yard.level)
    yard.put((-1, 0), (1, 1), Pickup(item="coin"))
    assert "pickup" in fw.check_behavior(Pickup(), yard.level, profile=profile(), seconds=1)
