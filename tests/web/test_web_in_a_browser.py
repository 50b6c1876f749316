"""Exported sites in headless Chromium, played with real key presses."""

import json
import re
import shutil
from io import BytesIO
from math import dist
from urllib.parse import urlsplit

import numpy as np
import pytest
from browser import (
    FAKE_PAD,
    PLAYER,
    ROOT,
    TICK,
    begin,
    resting_place,
    run_python,
    until,
    until_moved,
    vector,
    wait_until_loaded,
)
from coin_map import COIN, ICE, write_coin_map
from PIL import Image
from whole_run import CHECKSUM

from footwork.game.page.export.core import web_core

SUIT, HEMP = (255, 120, 51), (245, 204, 128)
MARKUP = '<img src=x onerror="window.broken=1">&amp;</title>$three'
# The door has a mesh of its own, which the page is sent only once it is drawn.
DOOR_AND_COIN = """
import js
from footwork.entities import Door, Pickup
game = js.footwork.page.game
x, y, z = game.player.position
if game.level.planar:
    shape = {"polygon": [(x + 0.8, y), (x + 3, y), (x + 0.8, y + 3)]}
else:
    shape = {"mesh": ([(x - 2, y, z - 1), (x + 2, y, z - 1), (x, y + 3, z - 1)], [(0, 1, 2)])}
game.simulation.add_entity(Door(offset=(0, -90, 0), speed=900), **shape, solid=True, color=(1, 0, 1))
game.simulation.add_entity(Pickup(item="coin"), ball=(game.player.center, 0.3))
"""


def pixels_of(tab, color):
    picture = np.asarray(Image.open(BytesIO(tab.screenshot())).convert("RGB"), int)
    return (np.abs(picture - color).max(axis=2) < 24).sum()


@pytest.mark.parametrize(("level", "key", "way"), [("planets", "d", (1, 0, 0)), ("parkour", "w", (0, 0, -1))])
def test_keys_make_the_character_jump_and_move(visit, level, key, way):
    tab = begin(visit(level))
    start, up = resting_place(tab), vector(tab, "up")
    tab.keyboard.down("Space")
    until(
        tab,
        f"{PLAYER}.position.toJs().reduce((sum, at, axis) => sum + at * {up.tolist()}[axis], 0) > {start @ up + 0.5}",
    )
    tab.keyboard.up("Space")
    assert dist(resting_place(tab), start) < 0.05
    before = tab.screenshot()
    tab.keyboard.down(key)
    until_moved(tab, start, 1.0)
    tab.keyboard.up(key)
    assert (vector(tab, "position") - start) @ way > 0.5
    assert tab.screenshot() != before
    assert "Space: jump" in tab.inner_text("#hints")
    tab.keyboard.press("r")
    tab.wait_for_selector("text=Restarted")
    assert dist(resting_place(tab), start) < 0.05


@pytest.mark.parametrize("level", ["gym", "caves"])
def test_entities_are_drawn_used_and_listed(visit, level):
    tab = begin(visit(level))
    resting_place(tab)
    assert ("U: use" in tab.inner_text("#hints")) == (level == "gym")
    run_python(tab, DOOR_AND_COIN)
    tab.wait_for_selector("#items >> text=coin")
    tab.wait_for_selector("#prompts >> text=U: open")
    assert pink_pixels(tab) > 100
    tab.keyboard.press("u")
    until(tab, f"{TICK} > {tab.evaluate(TICK) + 30}")
    assert pink_pixels(tab) == 0


def pink_pixels(tab):
    red, green, blue = np.asarray(Image.open(BytesIO(tab.screenshot())).convert("RGB"), int).transpose(2, 0, 1)
    return ((red > 2 * green + 60) & (blue > 2 * green + 60)).sum()


def test_escape_pauses_and_resumes_and_the_settings_apply(visit):
    tab = begin(visit("planets"))
    tab.keyboard.press("Escape")
    tab.uncheck("text=Camera motion")
    assert tab.evaluate("[document.body.dataset.state, footwork.page.settings.camera_turn]") == ["paused", False]
    tab.keyboard.press("Escape")
    assert tab.get_attribute("body", "data-state") == "playing"


@pytest.mark.parametrize("options", [[], ["--interpreted"]])
def test_the_checksum_is_the_same_in_pyodide(visit, options):
    """It is compiled after `run.py build-web`."""
    is_compiled = bool(web_core(not options).files)
    if not (options or is_compiled):
        pytest.skip(web_core().news)
    tab = visit("gym", *options)
    assert wait_until_loaded(tab) == "paused"
    source = (ROOT / "tests" / "whole_run.py").read_text(encoding="utf-8")
    script = f"exec({source!r}, run := {{'__name__': 'run'}})\nrepr((run['fw'].COMPILED, run['run']()[0]))"
    assert run_python(tab, script) == repr((is_compiled, CHECKSUM))


def test_in_a_frame_the_locked_pointer_looks_and_fires_and_losing_it_pauses(visit, tmp_path):
    frame = '<iframe src="site/" sandbox="allow-scripts allow-same-origin allow-pointer-lock" width=380 height=280>'
    (tmp_path / "host.html").write_text(f'<link rel="icon" href="data:,">{frame}</iframe>')
    tab = visit("arena", "--bots", 0, path="{host}/host.html")
    game = tab.frames[1]
    game.complaints = tab.complaints
    until(begin(game), "document.pointerLockElement")
    ahead = vector(game, "forward")
    for x in (200, 250, 300, 350):
        tab.mouse.move(x, 100)
    until(game, f"Math.abs({PLAYER}.forward.toJs()[0] - {ahead[0]}) > 0.1")
    assert np.cross(ahead, vector(game, "forward"))[1] < 0  # to the right
    tab.keyboard.press("2")
    game.wait_for_selector("#slots .own >> text=shotgun")
    tab.mouse.down()
    until(game, "footwork.page.loop.scene.effects.marks.length > 0")
    game.evaluate("document.exitPointerLock()")
    game.wait_for_selector("text=Resume")
    tick = game.evaluate(TICK)
    tab.wait_for_timeout(500)
    assert game.evaluate(TICK) == tick


def test_the_bow_shows_its_preview_and_then_its_rope(visit):
    tab = begin(visit("caves"))
    tab.set_viewport_size({"width": 960, "height": 720})
    tab.add_style_tag(content="#hud { visibility: hidden }")
    tab.keyboard.press("2")
    until(tab, f"{PLAYER}.weapon === 'rope_arrow'")
    assert pixels_of(tab, SUIT) > 50
    tab.mouse.move(
        *(np.array(tab.evaluate("footwork.page.loop.scene.frame.to_screen([15, -27, 0]).toJs()")) * 720 + (480, 360))
    )
    tab.wait_for_timeout(700)  # the view leans toward the pointer
    white, hemp = pixels_of(tab, (245, 245, 240)), pixels_of(tab, HEMP)
    tab.mouse.down()
    until(tab, f"{PLAYER}.shown.get('bow.charge') === 1")
    assert pixels_of(tab, (245, 245, 240)) > white + 30
    tab.mouse.up()
    until(tab, f"{PLAYER}.mode === 'rope'")
    assert pixels_of(tab, HEMP) > hemp + 100


def test_a_gamepad_starts_moves_and_pauses(visit):
    tab = visit("climb", prepare=lambda tab: tab.add_init_script(FAKE_PAD))
    assert wait_until_loaded(tab) == "paused"
    start = vector(tab, "position")
    tab.evaluate("pad.buttons[0].pressed = true")
    until(tab, "document.body.dataset.state === 'playing'")
    until(tab, f"{TICK} > 10")
    assert vector(tab, "position")[1] <= start[1]  # that press was no jump
    tab.evaluate("pad.buttons[0].pressed = false, pad.axes[0] = 1")
    until_moved(tab, start, 1.0)
    assert vector(tab, "position")[0] > start[0]
    tab.evaluate("pad.buttons[0].pressed = true")
    tab.wait_for_selector("text=A: jump")
    tab.evaluate("pad.buttons[9].pressed = true")
    tab.wait_for_selector("text=Resume")


def test_a_move_of_the_users_own_has_a_key_and_its_settings(visit, tmp_path):
    shutil.copy(ROOT / "examples" / "dash.py", tmp_path)
    (tmp_path / "hero.toml").write_text('preset = "basic"\n[dash]\nspeed = 3.5\nduration = 5\n')
    tab = begin(visit("gym", "--profile", "hero.toml", "--moves", "dash"))
    assert "T: dash" in tab.inner_text("#hints")
    tab.keyboard.press("t")
    until(tab, "document.getElementById('mode').textContent === 'dash'")
    until(tab, "document.getElementById('speed').textContent === '3.5'")


def test_an_error_in_the_users_move_is_shown(visit, tmp_path):
    source = "class Bad(Move):\n    name = 'bad'\n    def update(self, body, state):\n        raise ValueError('<b>oh')"
    (tmp_path / "bad.py").write_text(f"from footwork.moves import Move\n{source}")
    tab = begin(visit("planets", "--moves", "bad.py"))
    tab.wait_for_selector("#problem >> text=ValueError: <b>oh")
    assert "the move 'bad'" in tab.inner_text("#problem")


def test_names_stay_text_and_a_maps_art_is_drawn(visit, tmp_path):
    Image.new("RGB", (4, 4), (255, 0, 255)).save(tmp_path / "tiles.png")
    names, tiles = ["fw_spawn", "<i>here fw_checkpoint"], {"tilewidth": 4, "tileheight": 4}
    marks = [
        {"id": 1 + at, "name": name, "x": 16 + 8 * at, "y": 0, "width": 4, "height": 4} for at, name in enumerate(names)
    ]
    floor = {"type": "tilelayer", "name": "fw_solid", "width": 40, "height": 2, "data": [0] * 40 + [1] * 40}
    sheet = {
        "firstgid": 1,
        "name": "a",
        "image": "tiles.png",
        "imagewidth": 4,
        "imageheight": 4,
        "columns": 1,
        "tilecount": 1,
    }
    layers = [floor, {"type": "objectgroup", "name": "marks", "objects": marks}]
    document = {"type": "map", "orientation": "orthogonal", "width": 40, "height": 2, "layers": layers, **tiles}
    (tmp_path / "map.tmj").write_text(json.dumps(document | {"tilesets": [sheet | tiles]}))
    tab = begin(visit("map.tmj", "--title", MARKUP))
    assert (tab.title(), tab.text_content("h1")) == (MARKUP, MARKUP)
    assert pixels_of(tab, (255, 0, 255)) > 5000
    tab.keyboard.down("ArrowRight")
    tab.wait_for_selector("#messages >> text=Checkpoint: <i>here")
    assert tab.evaluate("[window.broken, document.querySelector('img')]") == [None, None]


def test_the_page_draws_a_coin_with_its_tile_until_it_is_taken_and_shows_ice(visit, tmp_path):
    tab = begin(visit(write_coin_map(tmp_path).name))
    assert min(pixels_of(tab, COIN), pixels_of(tab, ICE)) > 50
    tab.keyboard.down("ArrowRight")
    tab.wait_for_selector("#items >> text=coin")
    assert (pixels_of(tab, COIN), tab.complaints) == (0, [])


def test_by_default_the_libraries_come_from_their_cdn_and_a_bar_shows_progress(visit):
    asked, held = [], []

    def stand_in(route):
        address = urlsplit(route.request.url)
        asked.append(address.netloc + address.path.rpartition("/")[0])
        name = address.path.rpartition("/")[2]
        file = ROOT / "node_modules" / ("three/build" if "three" in name else "pyodide") / name
        kind = "text/javascript" if name.endswith("js") else "application/octet-stream"
        answer = {"path": file, "content_type": kind, "headers": {"Access-Control-Allow-Origin": "*"}}
        held.append((route, answer)) if name.endswith(".wasm") else route.fulfill(**answer)

    tab = visit("planets", bundled=False, prepare=lambda tab: tab.route(re.compile("^https:"), stand_in))
    tab.wait_for_function("document.getElementById('progress').value > 0.25")
    assert tab.is_visible("#progress")
    assert "MB" in tab.inner_text("#status")
    ((route, answer),) = held
    route.fulfill(**answer)
    assert wait_until_loaded(tab) == "paused"
    assert set(asked) == {"cdn.jsdelivr.net/pyodide/v314.0.8/full", "cdn.jsdelivr.net/npm/three@0.188.0/build"}


@pytest.mark.parametrize(
    ("file", "answer", "message"),
    [
        ("pyodide.asm.wasm", None, "pyodide.asm.wasm couldn't be downloaded from 127.0.0.1"),
        ("three.core.js", {"status": 404}, "three.module.js couldn't be downloaded"),
        ("python_stdlib.zip", {"status": 500}, "The server answered 500"),
        ("level.bin", {"body": "<html>Sign in to this network"}, "level.bin couldn't be downloaded"),
        ("hud.js", None, "Part of the game couldn't be downloaded"),
        ("world_2d.js", None, "couldn't be downloaded"),
    ],
)
def test_a_failed_download_is_named(visit, file, answer, message):
    def spoil(tab):
        tab.route(f"**/{file}", lambda route: route.fulfill(**answer) if answer else route.abort())

    tab = visit("planets", prepare=spoil)
    assert wait_until_loaded(tab) == "failed"
    assert message in tab.inner_text("#failure")


def test_no_webgl_is_said_before_the_long_download(visit):
    asked = []

    def without_webgl(tab):
        tab.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
        tab.on("request", lambda request: asked.append(request.url))

    tab = visit("planets", prepare=without_webgl)
    assert wait_until_loaded(tab) == "failed"
    assert "needs WebGL 2" in tab.inner_text("#failure")
    assert not any("libraries" in address for address in asked)


def test_opened_as_a_file_it_says_how_to_serve_it(visit, tmp_path):
    tab = visit("planets", path=(tmp_path / "site" / "index.html").as_uri())
    assert wait_until_loaded(tab) == "failed"
    assert "--serve" in tab.inner_text("#failure")
