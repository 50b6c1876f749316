"""What a level file says of a thing's look stays with it in the game, and goes when it does."""

import subprocess
import sys

import numpy as np
import pytest
from coin_map import COIN, FLOOR, ICE, write_coin_map
from PIL import Image

import footwork as fw
from footwork.game.controls.bindings import Bindings
from footwork.game.loop import FrameLoop
from footwork.game.meshes.side.tile_art import TileArt
from footwork.game.models.own_mesh import OwnMesh
from footwork.game.models.pieces import Finish
from footwork.game.sessions.solo import Solo
from footwork.world.level import layout_of

BASIC = fw.load_profile("basic")


def share(picture, color):
    return (np.abs(np.asarray(picture.convert("RGB"), int) - color).max(axis=2) < 24).mean()


def art_of(level):
    return TileArt(layout_of(level).art, lambda picture: 1, 100)


def test_an_entitys_tile_moves_and_turns_with_it_until_it_is_hidden(tmp_path):
    path = write_coin_map(tmp_path)
    game = fw.Local(level := fw.load_level(path, roles={"Coins": "pickup(coin) spin(90) move(0,-8)"}), BASIC)
    loop, art, (coin,) = FrameLoop(Solo(game), Bindings()), art_of(level), game.entities
    loop.scene.pictured = art.entities
    ((_, rows),) = art.entity(coin.id)
    assert (np.abs(rows[:, :2]).max(), rows[0, 4:8].tolist()) == (0.5, [4, 0, 8, 4])
    for _ in range(30):
        loop.update(1 / 30)
    drawn = loop.scene.draw_list()
    ((identity, (across, _, _, middle)),) = drawn.pictures
    assert (identity, middle, drawn.groups[0]) == (coin.id, game.entities[0].position, [])
    assert (abs(across[1]), middle[1] > coin.position[1] + 1) == (pytest.approx(1, abs=0.01), True)
    loop.scene.switch()  # to plain shapes
    assert (loop.scene.draw_list().pictures, bool(loop.scene.draw_list().groups[0])) == ([], True)
    loop.scene.switch()
    game.simulation.entity(coin.name).visible = False
    loop.update(1 / 30)
    assert loop.scene.draw_list().pictures == []


def test_a_cleared_tile_loses_its_art_and_the_wall_behind_it_stays(tmp_path):
    level = fw.Local(fw.load_level(write_coin_map(tmp_path)), BASIC).level
    art, tiles = art_of(level), level.tiles[0]

    def tiles_at(x):
        return sum(len(rows) // 6 for _, rows in art.within((x - 0.1, -2.6, x + 0.1, -2.4), layout_of(level)))

    tiles.clear(cell := tiles.cell_at((3.5, -2.5)))
    assert [tiles_at(x) for x in (2.5, 3.5, 4.5)] == [2, 1, 2]
    tiles.set(cell)
    assert tiles_at(3.5) == 2
    level.remove(tiles)
    assert [tiles_at(x) for x in (2.5, 3.5, 19.5)] == [1, 1, 2]


def test_the_window_draws_a_coin_with_its_tile_until_it_is_taken_and_shows_ice(play, tmp_path):
    window = play(write_coin_map(tmp_path))
    window.wait_until(lambda: all(share(window.picture(), color) for color in (COIN, FLOOR, ICE)))
    window.hold_until("d", "Checkpoint")
    window.wait_until(lambda: share(window.picture(), COIN) == 0.0)


def test_a_3d_files_entities_keep_their_meshes_and_colours(tmp_path):
    cube = "f -8 -7 -5 -6\nf -4 -2 -1 -3\nf -8 -4 -3 -7\nf -6 -5 -1 -2\nf -8 -6 -2 -4\nf -7 -3 -1 -5\n"
    corners = "".join(f"v {x} {y} {z}\n" for x in (1, 2) for y in (1, 2) for z in (-4, -3))
    (tmp_path / "a.mtl").write_text("newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\n")
    (tmp_path / "a.obj").write_text(
        "mtllib a.mtl\no floor\nv -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n"
        f"o gem\nusemtl red\n{corners}{cube}"
        "o spike\nusemtl blue\nv -3 0 -4\nv -2 0 -4\nv -2.5 1 -3\nf -3 -2 -1\n"
    )
    level = fw.load_level(tmp_path / "a.obj", roles={"gem": "pickup(gem)", "spike": "hurt"})
    models = FrameLoop(Solo(fw.Local(level, BASIC)), Bindings()).scene.draw_list().models
    looks = {tuple(map(round, color)): (shape, each.finish) for each in models[-4:] for shape, _, color in each.pieces}
    assert looks.pop((1, 0, 0)) == ("box", Finish.GRID)
    assert [(color, type(shape), finish) for color, (shape, finish) in looks.items()] == [
        ((0, 0, 1), OwnMesh, Finish.GRID)
    ]


@pytest.mark.parametrize("command", ["play", "serve", "web"])
def test_a_command_reads_the_roles_file_and_warns_of_other_guesses_in_one_line(environment, tmp_path, command):
    write_coin_map(tmp_path)
    (tmp_path / "map.roles.toml").write_text('version = 1\n[roles]\nFloor = "solid"\nWall = "decor"\nRink = "solid"\n')
    # The server stops at its identity, which it reads after the level.
    options = {"play": ["--frames", "1"], "serve": ["--port", "0", "--identity", "."], "web": ["--out", "site"]}
    arguments = [sys.executable, "-m", "footwork", command, "map.tmj", *options[command]]
    said = subprocess.run(arguments, env=environment, cwd=tmp_path, capture_output=True, text=True, timeout=60).stderr
    (warning,) = [line for line in said.splitlines() if "identity" not in line and not line.endswith("...")]
    assert warning.startswith("footwork: map.tmj: guessed roles={'Coins': 'decor'}")
    assert ".py" not in said


def test_check_names_surfaces_in_its_report_and_its_picture(environment, tmp_path):
    write_coin_map(tmp_path)
    arguments = [sys.executable, "-m", "footwork", "check", "map.tmj", "--picture", "map.png"]
    done = subprocess.run(arguments, env=environment, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert ("'ice' on 1 piece: grip=0.1" in done.stdout, ".py" in done.stderr) == (True, False)
    assert share(Image.open(tmp_path / "map.png"), (158, 222, 255)) > 0
