"""Recordings hold entities: to verify, and to watch from any moment."""

from random import Random

import numpy as np
import pytest
from pytest import approx, mark
from stage import profile
from workshop import Mine, advance, workshop
from yard import Yard

import footwork as fw
from footwork.entities import Door, Pickup
from footwork.recording.playback import Playback
from footwork.recording.reader import Recording
from footwork.recording.verifying import first_difference


@pytest.fixture(scope="module", params=["plain", "planar", "tilted", "planet"])
def recorded(request, tmp_path_factory):
    """It starts late, goes back to saves, and has its level added to. With it comes how things were after each tick."""
    path, yard, ticks = tmp_path_factory.mktemp("entities") / "run.fwr", workshop(request.param), []
    sim = yard.sim
    for _ in range(20):
        advance(yard, sim, 0)
    with fw.record(sim, path):
        for frame in range(240):
            if frame % 80 == 10:
                saved = sim.save()
            elif frame % 80 in (40, 50):
                sim.restore(saved)
            elif frame == 100:
                yard.level.add_entity(Mine(), **yard.shape((-4, 0), (-3, 1)))
            events = [(each.kind, each.entity) for each in advance(yard, sim, frame) if each.kind != "contact"]
            looks = [(each.id, each.name, each.solid, each.visible) for each in sim.entities]
            places = [(*each.position, *each.rotation, *each.size) for each in sim.entities]
            mines = [each.state("mine").updates for each in sim.entities if "mine" in each.behaviors]
            ticks.append((events, looks, np.array(places), mines, yard.hero.items))
    return path, ticks


def test_it_verifies_with_all_that_was_done_from_outside(recorded):
    assert first_difference(Recording(recorded[0], behaviors=[Mine])) is None


@mark.parametrize("behaviors", [[], [Mine]])
def test_it_is_watched_from_any_moment_with_the_users_behaviours_or_without(recorded, behaviors):
    path, ticks = recorded
    playback = Playback(Recording(path, behaviors=behaviors))
    for frame in [*range(0, 240, 2), *Random(0).sample(range(240), 12)]:
        playback.seek(frame / 60)
        events, looks, places, mines, items = ticks[frame]
        poses = playback.entities
        assert [(each.kind, each.entity) for each in playback.recording.frame(frame).events] == events
        assert [(each.id, each.name, each.solid, each.visible) for each in poses] == looks
        assert np.abs([(*each.position, *each.rotation, *each.size) for each in poses] - places).max() < 2e-4
        assert [each.shown["mine.updates"] for each in poses if "mine.updates" in each.shown] == mines
        assert playback.player.items == items


def test_verifying_names_a_behaviour_that_is_missing_and_finds_one_that_has_changed(recorded):
    with pytest.raises(fw.FootworkError, match="uses the behaviour 'mine'"):
        first_difference(Recording(recorded[0]))
    changed = type("Mine", (Mine,), {"update": lambda self, entity, state: None})
    assert first_difference(Recording(recorded[0], behaviors=[changed])).frame < 200


def test_a_playback_glides_from_the_first_move_but_not_along_a_teleport(tmp_path):
    yard = Yard()
    yard.put((2, 0), (3, 2), Door(offset=(0, 30, 0), speed=6), solid=True)
    yard.put((5, 0), (6, 2))
    door, other = yard.spawn().sim.entities
    with fw.record(yard.sim, tmp_path / "run.fwr"):
        yard.tick()
        door.set_state("door", open=True)
        other.move_to((5.5, 1.1, 0))
        yard.tick()
        other.teleport((40, 1, 0))
        yard.tick()
    playback, seen = Playback(Recording(tmp_path / "run.fwr")), []
    for _ in range(4):
        playback.update(1 / 120, fw.Input())
        seen.append([playback.entities[0].position[1], *playback.entities[1].position[:2]])
    assert seen == approx(np.array([(1.05, 5.5, 1.05), (1.1, 5.5, 1.1), (1.15, 40, 1), (1.2, 40, 1)]))


def test_idle_entities_add_nothing_to_a_tick_of_a_recording(tmp_path):
    sizes = []
    for count in (0, 300):
        level = Yard().level
        for index in range(count):
            level.add_entity(Pickup(item="coin"), ball=((index, 9, 0), 0.3))
        game = fw.Local(level, profile())
        with fw.record(game, tmp_path / f"{count}.fwr"):
            for _ in range(120):
                game.update(1 / 60, fw.Input())
        recording = Recording(tmp_path / f"{count}.fwr")
        sizes.append([recording.lines(block) for block in recording.blocks])
    assert sizes[0] == sizes[1]
