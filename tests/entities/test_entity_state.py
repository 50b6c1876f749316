"""Saving, restoring, hashing and copying a simulation that has entities, and what an error leaves of it."""

import copy
import multiprocessing
import pickle
from dataclasses import dataclass
from random import Random

import pytest
from duel import FIRE, armed
from pytest import mark
from stage import profile
from workshop import SHOOTER, advance, workshop
from yard import PLACES, USE, Yard, behavior

import footwork as fw
from footwork.entities import Behavior, Crumble, Door, Pickup
from footwork.moves import Move

BOX = ((2, 0, -1), (4, 1, 1))
COPIERS = [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))]


def play(yard, sim, seed, ticks):
    return [(advance(yard, sim, seed), sim.checksum()) for _ in range(ticks)]


@mark.parametrize("place", PLACES)
def test_any_save_replays_alike_after_any_other_here_or_in_another_simulation(place):
    yard, random, runs = workshop(place), Random(place), []
    sim, other = yard.sim, fw.Simulation(yard.level)
    for seed in range(24):
        if runs and random.random() < 0.3:
            sim.restore(random.choice(runs)[0])
        runs.append((sim.save(), sim.checksum(), seed, play(yard, sim, seed, random.randrange(1, 25))))
    random.shuffle(runs)
    for saved, checksum, seed, ticks in runs:
        again = random.choice([sim, other])
        again.restore(saved)
        assert again.checksum() == checksum
        assert play(yard, again, seed, len(ticks)) == ticks
    assert len({event.kind for *_, ticks in runs for events, _ in ticks for event in events}) > 10


def test_looking_changes_nothing():
    watched, left = workshop(), workshop()
    for _ in range(200):
        for entity in watched.sim.entities:
            entity.overlapping(), entity.others(9), watched.sim.save(), watched.sim.checksum()
        assert advance(watched, watched.sim, 0) == advance(left, left.sim, 0)
    assert watched.sim.checksum() == left.sim.checksum()


@mark.parametrize(
    "change",
    [
        lambda door: door.remove(),
        lambda door: door.set_state("door", close_at=1),
        lambda door: door.teleport((9, 9, 9)),
        lambda door: door.teleport(angle=5),
        lambda door: door.move_to((9, 9, 9)),
        lambda door: setattr(door, "solid", True),
        lambda door: setattr(door, "visible", False),
        lambda door: door.add_entity(box=BOX),
    ],
)
@mark.parametrize("in_level", [True, False])
def test_every_change_shows_in_the_checksum_and_is_undone_with_its_handle_still_good(change, in_level):
    yard = Yard() if in_level else Yard().spawn()
    yard.put(*BOX, Door())
    sim = yard.spawn().sim if in_level else yard.sim
    (door,), saved, checksum = sim.entities, sim.save(), sim.checksum()
    change(door)
    assert sim.checksum() != checksum
    sim.restore(saved)
    assert (sim.checksum(), sim.entities, door.removed) == (checksum, (door,), False)
    sim.step()
    assert (door.position, door.solid, door.visible) == ((3, 0.5, 0), False, True)


@mark.parametrize(
    ("first", "second"),
    [
        ({"box": BOX, "motion": fw.Motion([(0, 9, 0)])}, {"box": BOX, "motion": fw.Motion([(0, -9, 0)])}),
        ({"polygon": [(2, 0), (4, 0), (4, 2)]}, {"polygon": [(2, 0), (4, 0), (2, 2)]}),
    ],
)
def test_a_restore_tells_apart_two_that_had_one_id_on_different_timelines(first, second):
    sim = fw.Simulation(fw.Level(planar=True))
    start, timelines = sim.save(), []
    for options in (first, second):
        sim.restore(start)
        sim.add_entity(**options, solid=True)
        sim.step()
        timelines.append((sim.save(), sim.raycast((2.5, 9), (0, -1), 99).point))
    sim.restore(timelines[0][0])
    assert sim.raycast((2.5, 9), (0, -1), 99).point == timelines[0][1] != timelines[1][1]


def test_the_sign_of_a_zero_does_not_part_a_replay():
    class Flip(Behavior):
        name = "flip"

        @dataclass
        class State:
            speed: float = 0.0
            laps: int = 0

        def update(self, entity, state):
            state.speed, state.laps = -state.speed, entity.tick // 2

    level = fw.Level()
    level.add_entity(Flip())
    sim, other = fw.Simulation(level), fw.Simulation(level)
    for _ in range(4):
        other.restore(sim.save())
        assert (sim.step(), sim.checksum()) == (other.step(), other.checksum())


@mark.parametrize("copier", COPIERS)
@mark.parametrize("place", ["plain", "planar", "tilted", "planet"])
def test_a_copy_of_a_simulation_or_a_save_or_a_level_plays_alike(copier, place):
    yard = workshop(place)
    start = yard.sim.save()
    events = [event for events, _ in play(yard, yard.sim, 1, 60) for event in events]
    yard.sim.entities[0].emit("pending")
    sim, hero, entity = copier((yard.sim, yard.hero, yard.sim.entities[-1]))
    restored, fresh = fw.Simulation(yard.level), fw.Simulation(copier(yard.level))
    restored.restore(copier(yard.sim.save()))
    fresh.restore(start)
    play(yard, fresh, 1, 60)
    fresh.entities[0].emit("pending")
    assert (hero, entity, copier(events)) == (sim.characters[0], sim.entities[-1], events)
    ticks = play(yard, yard.sim, 2, 40)
    assert [play(yard, each, 2, 40) for each in (sim, restored, fresh)] == [ticks] * 3


def run(level, preset):
    sim = fw.Simulation(level)
    sim.spawn(preset).input = fw.Input((0, 1), buttons=FIRE)
    return [sim.step() for _ in range(30)], sim


def test_a_pool_of_processes_takes_levels_and_profiles_and_gives_back_simulations():
    job = workshop().level, SHOOTER
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        events, sim = pool.apply_async(pickle.loads, [pickle.dumps(run(*job))]).get(60)
        level, preset = pool.apply_async(tuple, [job]).get(60)
    again = run(level, preset)
    assert (events, sim.checksum()) == (again[0], again[1].checksum())


OTHER_LEVELS = {
    "a box elsewhere": lambda level: level.add_box((0, 0, 0), (9, 9, 9)),
    "another behaviour": lambda level: (level.add_box(*BOX), level.add_entity(Door(), box=BOX)),
    "other settings": lambda level: (level.add_box(*BOX), level.add_entity(Pickup(count=2), box=BOX)),
    "a motion": lambda level: (level.add_box(*BOX), level.add_entity(Pickup(), box=BOX, motion=fw.Motion(spin=9))),
    "no entity": lambda level: level.add_box(*BOX),
    "nothing": lambda level: None,
}


@mark.parametrize("name", OTHER_LEVELS)
def test_a_save_from_another_level_is_refused_and_changes_nothing(name):
    level, other = fw.Level(), fw.Level()
    level.add_box(*BOX)
    level.add_entity(Pickup(), box=BOX)
    OTHER_LEVELS[name](other)
    sim = fw.Simulation(other)
    hero = sim.spawn(profile())
    sim.step()
    checksum = sim.checksum()
    with pytest.raises(fw.FootworkError, match="another tick rate or level"):
        sim.restore(fw.Simulation(level).save())
    assert (sim.checksum(), sim.characters) == (checksum, (hero,))


def faulty(hook, armed_with):
    def method(*_):
        if armed_with:
            raise ZeroDivisionError("oops")
        return False if hook == "claims" else None

    return {hook: method}


@mark.parametrize(
    ("owner", "hook"),
    [("move", hook) for hook in ("update", "claims", "finish")]
    + [("behaviour", hook) for hook in ("update", "enter", "stay", "use", "hurt")],
)
def test_an_error_names_its_source_and_the_simulation_must_then_be_restored(owner, hook):
    fault, yard, preset = [], Yard(), armed(pistol={})
    yard.put((-9, 0), (-7, 1), Crumble(delay=0.1), solid=True)
    if owner == "move":
        preset = preset.with_moves(type("Faulty", (Move,), {"name": "faulty", **faulty(hook, fault)})())
    else:
        yard.put((5.2, 0), (6, 2), behavior("faulty", **faulty(hook, fault)), name="trap")
    yard.put((9, 0), (11, 1), Crumble(delay=0.1), solid=True)
    sim = yard.spawn(using=preset).sim
    for x in (-8, 10):
        sim.spawn(profile(), at=(x, 1, 0))

    def finish():
        for _ in range(4):
            sim.step()
        yard.goto(5)
        fault[:] = armed_now
        yard.play(0, yard.look(buttons=USE | FIRE))
        return sim.checksum(), yard.events[-9:]

    yard.hold(2 / 60)
    saved, armed_now, yard.events = sim.save(), [], []
    expected = finish()
    sim.restore(saved)
    armed_now = [True]
    with pytest.raises(ZeroDivisionError if owner == "move" else fw.BehaviorError, match=f"{owner} 'faulty'") as caught:
        finish()
    assert owner == "move" or f"'trap'> raised ZeroDivisionError in {hook}: oops" in str(caught.value)
    for act in (sim.step, sim.save):
        with pytest.raises(fw.FootworkError, match="must be restored"):
            act()
    sim.restore(saved)
    armed_now, fault[:], yard.events = [], [], []
    assert finish() == expected


@mark.parametrize("method", ["step", "restore"])
def test_a_tick_cannot_be_begun_or_undone_from_inside_one(method):
    sim = fw.Simulation(fw.Level())
    saved = sim.save()
    sim.add_entity(behavior(update=lambda *_: sim.step() if method == "step" else sim.restore(saved)))
    with pytest.raises(fw.BehaviorError, match=f"{method} can't be called during a tick"):
        sim.step()
