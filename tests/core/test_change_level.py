"""Going to the next level, offline, and a recording that goes along."""

from dataclasses import dataclass

import pytest
from playground import eastward, flat, slab, spot
from pytest import approx, mark
from yard import behavior

import footwork as fw
from footwork.entities import Pickup
from footwork.moves import Move, shown
from footwork.recording.playback import Playback
from footwork.recording.reader import Recording
from footwork.recording.verifying import first_difference


class Team(Move):
    name = "team"

    @dataclass
    class State:
        team: int = shown(0, keep=True)
        mood: int = 0


PROFILE = fw.load_profile({"body": {}, "walk": {}, "jump": {}, "team": {}}, moves=[Team])


def first(planar=False):
    level = flat(planar)
    level.add_entity(Pickup(item="coin"), ball=(spot(level, 2, 1), 0.3), name="coin")
    level.add_entity(Pickup(item="gem"), ball=(spot(level, -9, 1), 0.3), name="gem")
    level.add_checkpoint(*slab(level, 3, 4, 0, 2))
    level.add_goal(*slab(level, 5, 6, 0, 2))
    return level


def second(**options):
    level = fw.Level(**options)
    low, high = ((90, 90, 39), (110, 110, 40)) if "up" in options else ((90, 39, -9), (110, 40, 9))
    level.add_box(low, high)
    for x in (95, 105):
        level.add_spawn((x, 100, 40) if "up" in options else (x, 40, 0))
    return level


def frames(game, count, keys=fw.Input()):  # noqa: B008
    return [event for _ in range(count) for event in game.update(1 / 60, keys)]


@mark.parametrize("planar", [False, True])
@mark.parametrize("options", [{}, {"planar": True}, {"up": (0, 0, 1)}], ids=str)
def test_characters_go_along_with_their_items_and_kept_state_and_entities_stay(planar, options):
    game, after = fw.Local(first(planar), PROFILE, name="Ana"), second(**options)
    sim, hero = game.simulation, game.character
    friend, gem = sim.spawn(PROFILE, name="Bo"), sim.entity("gem")
    assert "goal" in [each.kind for each in frames(game, 70, eastward(game.level))]
    hero.set_state("team", team=2, mood=5)
    hero.hurt(30)
    frames(game, 1)
    tick = sim.tick
    game.change_level(after)
    assert game.level is sim.level is after
    assert game.player.position == approx(after.spawns[0])
    events = frames(game, 30)
    assert [(each.kind, each.name) for each in events] == [("level", "")]
    assert (game.simulation, game.character, sim.characters, sim.tick) == (sim, hero, (hero, friend), tick + 30)
    assert [each.position for each in (hero, friend, *game.others)] == [approx(after.spawns[at]) for at in (0, 1, 1)]
    assert (hero.name, hero.items, hero.health, hero.grounded, hero.up) == ("Ana", {"coin": 1}, 100, True, after.up)
    assert (hero.state("team").team, hero.state("team").mood) == (2, 0)
    assert (game.entities, sim.entities, gem.removed) == ([], (), True)
    hero.teleport([-500 * each for each in after.up])
    frames(game, 2)
    assert hero.position == approx(after.spawns[0])


def test_the_same_level_starts_again_with_its_edits_and_ids_are_not_used_twice():
    game = fw.Local(first(), PROFILE)
    added = game.simulation.add_entity(ball=((9, 9, 9), 1))
    for coins in (1, 2):
        frames(game, 40, eastward(game.level))
        assert game.character.items == {"coin": coins}
        game.level.remove(game.level.piece("gem") or game.level.add_spawn((0, 0, 0)))
        game.change_level(game.level)
        assert [each.name for each in game.entities] == ["coin"]
    assert game.simulation.add_entity(ball=((9, 9, 9), 1)).id > added.id


def test_a_button_that_is_held_meanwhile_is_not_pressed_again():
    game, jumping = fw.Local(first(), PROFILE), fw.Input(buttons=fw.Button.JUMP)
    frames(game, 9, jumping)
    game.change_level(second())
    assert [each.kind for each in frames(game, 30, jumping)] == ["level"]


def test_it_can_be_called_from_on_tick_but_not_from_a_behaviour():
    game, after = fw.Local(first(), PROFILE), second()
    game.on_tick = lambda: game.simulation.tick == 2 and game.change_level(after)
    assert [each.kind for each in game.update(0.1, fw.Input())] == ["level"]
    assert game.player.position == approx(after.spawns[0])
    changer = behavior(update=lambda entity, state: game.change_level(first()))
    game.simulation.add_entity(changer)
    with pytest.raises(fw.FootworkError, match="change_level can't be called during a tick"):
        frames(game, 1)
    assert game.level is after


def test_what_is_no_level_and_a_state_of_the_old_level_are_refused():
    game = fw.Local(first(), PROFILE)
    saved, level = game.simulation.save(), game.level
    with pytest.raises(fw.FootworkError, match="level must be"):
        game.change_level("gym")
    assert game.level is level
    game.change_level(second())
    with pytest.raises(fw.FootworkError, match="another tick rate or level"):
        game.simulation.restore(saved)


def test_a_recording_has_the_edits_the_change_of_level_and_the_load(tmp_path):
    game, seen = fw.Local(first(planar=True), PROFILE), []
    tiles = game.level.add_tiles([(1, 5)], surface=fw.Surface("ice", grip=0.1))
    acts = {
        5: lambda: tiles.set((4, 0)),
        20: lambda: fw.save_game(game, tmp_path / "slot.sav"),
        50: lambda: tiles.clear((4, 0)),
        60: lambda: game.level.remove(game.level.piece("gem")),
        70: lambda: fw.load_game(game, tmp_path / "slot.sav"),
        90: lambda: game.change_level(second()),
        100: lambda: game.level.add_box((97, 40, -1), (98, 42, 1)),
    }

    with fw.record(game, tmp_path / "run.fwr"):
        for frame in range(140):
            acts.get(frame, lambda: None)()
            frames(game, 1, eastward(game.level))
            seen.append((len(game.level.pieces), [each.cells for each in game.level.tiles], game.character.position))
    recording = Recording(tmp_path / "run.fwr", moves=[Team])
    assert first_difference(recording) is None
    playback = Playback(recording)
    for frame in [*range(140), 99, 75, 55, 2, 139, 65]:
        playback.seek(frame / 60)
        level, (count, cells, position) = playback.level, seen[frame]
        assert (len(level.pieces), [each.cells for each in level.tiles]) == (count, cells), frame
        assert playback.player.position == approx(position, abs=0.01), frame
