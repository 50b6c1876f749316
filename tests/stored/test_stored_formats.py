"""A sample of each thing that users store, as its version was first written. Never edit or remake one."""

import shutil
import tomllib
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path

import numpy as np
from pytest import approx, mark

import footwork as fw
from footwork.entities import Door, Pickup
from footwork.game.menu.stored import read_bindings, save_bindings
from footwork.game.page.export.folder import write_site
from footwork.recording.ghost import Ghost
from footwork.recording.playback import Playback
from footwork.recording.reader import Recording
from footwork.recording.verifying import first_difference
from footwork.simulation.simulation import state_of
from footwork.world.level import layout_of

HERE = Path(__file__).parent


def tables_of(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


def holds_all_of(now, stored):
    return all(
        holds_all_of(now[key], value) if isinstance(value, dict) else now[key] == value for key, value in stored.items()
    )


def test_a_profile():
    profile = fw.load_profile(HERE / "profile-v1.toml")
    now = {name: asdict(each.settings) for name, each in profile.moves.items()}
    now |= {"body": asdict(profile.body), "health": asdict(profile.health)}
    now["guns"] = {name: asdict(each) for name, each in profile.weapons.items()}
    assert holds_all_of(now, tables_of(HERE / "profile-v1.toml"))


def test_key_bindings(tmp_path):
    save_bindings(read_bindings(HERE / "controls-v1.toml"), tmp_path / "again.toml")
    assert holds_all_of(tables_of(tmp_path / "again.toml"), tables_of(HERE / "controls-v1.toml"))


def test_a_servers_identity():
    with fw.Server(fw.Level(), fw.load_profile("basic")) as server:
        assert server.listen(port=0, identity=HERE / "identity-v1.pem").endswith(
            "/607df9286f5df86f6dfad6f46485777d03746eb200f0263db4d5cf1a0eae257a"
        )


def reading(level):
    """What the marks came to, with the moving parts as they are after a second."""
    layout, sim = layout_of(level), fw.Simulation(level)
    for _ in range(60):
        sim.step()
    found = [("spawn", *at) for at in level.spawns] + [("bounds", *level.bounds[0], *level.bounds[1])]
    found += [(each.kind, *each.low, *each.high) for each in layout.volumes + layout.climbables]
    found += [("one way", *each.high) for each in layout.parts if each.one_way]
    found += [
        ("movable" if each.part.movable else "platform", *each.position, each.rotation[3])
        for each in state_of(sim).world.movers
    ]
    found += [
        ("field", *each.start, *each.direction, each.reach, each.priority, each.scale) for each in layout.gravity.fields
    ]
    found += [("prop", *each.at, each.radius, each.bounce) for each in layout.props]
    lines = [" ".join([kind, *(f"{round(number, 2) + 0:g}" for number in numbers)]) for kind, *numbers in found]
    return sorted(lines + ["space"] * (not layout.gravity.has_default))


@mark.filterwarnings("ignore:.*ignored")
@mark.parametrize("name", ["marks-v1.glb", "marks-v1.tmx", "marks-v1.ldtk"])
def test_the_marks_of_a_level(name):
    assert reading(fw.load_level(HERE / name)) == (HERE / f"{name}.txt").read_text(encoding="utf-8").splitlines()


def test_a_recording_plays():
    playback = Playback(Recording(HERE / "recording-v1.fwr"))
    kinds = {event.kind for _ in range(200) for event in playback.update(1 / 60, fw.Input())}
    assert kinds >= {"jump", "shot", "death", "hook_start"}
    assert np.array([playback.player.position, playback.others[1].position]) == approx(
        np.array([(0.523, -0.259, -8.009), (-1.593, -0.257, 5.173)]), abs=1e-3
    )
    assert (len(playback.others), len(playback.platforms), len(playback.props)) == (7, 3, 1)
    assert Ghost(playback.recording).seconds > 2


def test_a_recording_with_entities_edits_and_a_second_level_plays():
    playback = Playback(Recording(HERE / "recording-v2.fwr"))
    playback.seek(44 / 60)
    assert (playback.player.position, playback.player.items) == (approx((4.9, 1.987, 0), abs=1e-3), {"coin": 1})
    assert [(each.name, each.position[1]) for each in playback.entities] == [("gate", approx(2.25)), ("crate", 0.5)]
    assert has_the_quarrys_edits(playback.level)
    playback.seek(playback.duration)
    assert (playback.player.position, len(playback.level.objects)) == (approx((-1.65, -3.174, 0), abs=1e-3), 13)


def test_a_recording_with_packed_motion_plays():
    playback = Playback(Recording(HERE / "recording-v3.fwr"))
    kinds = {event.kind for _ in range(100) for event in playback.update(1 / 60, fw.Input())}
    assert kinds >= {"jump", "shot", "pickup"}
    assert (playback.player.position, playback.player.items) == (approx((0.0, 0.0, -14.25), abs=1e-3), {"coin": 1})
    assert (playback.others[-1].position, playback.others[-1].look) == (
        approx((10.449, 0.864, -0.217), abs=1e-3),
        approx((-0.367, 0.342, 0.865), abs=1e-3),
    )
    assert len(playback.others) == 6


def has_the_quarrys_edits(level):
    found = level.piece("block"), (8, -1) in level.tiles[0], (7, -1) in level.tiles[0], level.piece("added").surface
    return found == (None, False, True, fw.Surface("ice", grip=0.1))


def test_a_saved_game():
    level = fw.Level(planar=True)
    level.add_tiles([(x, y) for x in range(-9, 20) for y in (-1, -2)], surface=fw.Surface("stone"))
    level.add_box((-5, 0), (-4, 1), name="block")
    level.add_entity(Pickup(item="coin"), ball=((2, 1), 0.3), name="coin")
    level.add_entity(Door(offset=(0, 4, 0), speed=1), box=((15, 0), (16, 3)), solid=True, name="gate")
    sim = fw.Simulation(level)
    assert fw.load_game(sim, HERE / "game-v1.sav") == {"level": "quarry"}
    assert has_the_quarrys_edits(level)
    assert [(each.name, each.health, each.items) for each in sim.characters] == [
        ("Zoë", 100, {"coin": 1}),
        ("Bo", 70, {}),
    ]
    assert (sim.tick, [each.name for each in sim.entities]) == (45, ["gate", "crate"])
    for _ in range(15):
        sim.step()
    assert (sim.characters[0].position, sim.entity("gate").position) == (
        approx((6.65, 3.299231, 0)),
        approx((15.5, 2.5, 0)),
    )


@mark.parametrize("name", ["recording-v1.fwr", "recording-v2.fwr", "recording-v3.fwr"])
def test_a_recording_from_the_compiled_core_verifies_on_any_build_of_its_release(name):
    recording = Recording(HERE / name)
    assert first_difference(recording) is None or recording.release != version("footwork")


def test_an_exports_list_of_files(tmp_path):
    site = shutil.copytree(HERE / "site-v1", tmp_path / "site")
    write_site({"index.html": b"newer"}, site, None)
    assert sorted(each.name for each in site.iterdir()) == ["footwork-files.json", "index.html"]
    assert (site / "index.html").read_bytes() == b"newer"


@mark.filterwarnings("error")
def test_a_roles_file():
    level = fw.load_level(HERE / "roles-v1.tmx")
    assert sorted((each.kind, each.bounds[0][0]) for each in level.pieces) == [
        ("entity", 6),
        ("hazard", 4),
        ("platform", 8),
        ("solid", 2),
        ("solid", 10),
        ("spawn", 1),
        ("tiles", 0),
    ]
    assert [each.surface for each in level.pieces if each.surface] == [fw.Surface("ice", grip=0.1)]
    assert [each.one_way for each in layout_of(level).parts if each.name == "Ledge é"] == [True]


@mark.filterwarnings("error")
def test_the_marks_of_entities_and_surfaces():
    level = fw.load_level(HERE / "entity-marks-v1.tmx")
    found = {each.name: asdict(each.settings) for spec in layout_of(level).entities for each in spec.behaviors}
    assert holds_all_of(
        found,
        {
            "launch": {"velocity": (0, 10, 0), "keep_speed": True},
            "push": {"velocity": (1, 0, 0), "acceleration": (0, 2, 0)},
            "teleport": {"to": (2, -1, 0)},
            "hurt": {"damage": 5, "interval": 1},
            "pickup": {"item": "key", "count": 2, "heal": 3, "respawn": 4},
            "switch": {"mode": "lever", "hold": 2},
            "door": {"offset": (0, 2, 0), "speed": 1, "opened_by": "Lever", "key": "key", "close_after": 3},
            "breakable": {"health": 3, "bump": True, "item": "gem"},
            "crumble": {"delay": 1, "respawn": 0},
            "pushable": {"speed": 2, "gravity": 10},
            "water": {},
        },
    )
    assert level.piece("Belt").surface == fw.Surface("rubber", grip=2, pace=0.5, bounce=0.25, flow=(-1, 0, 0))
