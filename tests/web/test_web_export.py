"""What `footwork web` writes, and what it leaves alone."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import zipfile
import zlib
from http.client import HTTPConnection
from pathlib import Path

import pytest
from browser import ROOT, export

import footwork as fw
from footwork.codec.level import encode_level
from footwork.game.page.export import assets, core, libraries, site
from footwork.levels import BUILT_IN

# As a browser runs it: with only what was exported. It holds a key for a second, and prints how far it went.
PLAY_ALONE = """import json, math, pathlib, sys, zipfile
folder = pathlib.Path("site/footwork-web")
zipfile.ZipFile(folder / "python.zip").extractall("unpacked")
sys.path.insert(0, "unpacked")
from footwork.game.page.runtime import Page
page = Page((folder / "setup.json").read_text(), (folder / "level.bin").read_bytes())
start, keys = page.game.player.position, [["keys", key] for key in sys.argv[1:]]
for _ in range(30):
    text, _ = page.frame(1 / 30, json.dumps({"held": keys, "pressed": []}), 1.5)
    json.loads(text, parse_constant=sys.exit)
print(math.dist(start, page.game.player.position), len(page.game.others), *page.game.profile.moves)
"""
SPRINGS = """from footwork.entities import Behavior
class Spring(Behavior):
    name = "spring"
    def enter(self, entity, state, body):
        body.launch((0, 25, 0))
"""
BUILDER = """import footwork as fw
from footwork.moves import Move
from springs import Spring
class Build(Move):
    name = "build"
    def update(self, body, state):
        if body.pressed(fw.Button.USER1):
            body.add_entity(Spring(), ball=(body.position, 0.5))
"""


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def files_in(folder="."):
    return {
        file.relative_to(folder).as_posix(): file.read_bytes() for file in Path(folder).rglob("*") if file.is_file()
    }


def exported(*arguments):
    done = export(*arguments, "--interpreted")  # so that this Python can run what it wrote
    assert done.returncode == 0, done.stderr
    return done


def refusal(*arguments):
    before, done = files_in(), export(*arguments)
    assert done.returncode == 1
    assert {name: each for name, each in files_in().items() if not name.endswith(".pyc")} == before
    (line,) = done.stderr.splitlines()
    return line


def play_alone(*keys):
    return subprocess.check_output([sys.executable, "-I", "-S", "-c", PLAY_ALONE, *keys], text=True).split()


@pytest.fixture
def npm(tmp_path_factory):
    """It has the right names and versions, and nothing in them."""
    modules = tmp_path_factory.mktemp("npm") / "node_modules"
    for package, path in [*[each[:2] for each in libraries.FILES.values()], ("three", "LICENSE")]:
        (modules / package / path).parent.mkdir(parents=True, exist_ok=True)
        (modules / package / path).write_text(path)
        (modules / package / "package.json").write_text(json.dumps({"version": libraries.VERSIONS[package]}))
    return modules.parent


@pytest.mark.parametrize("level", BUILT_IN)
def test_every_built_in_level_plays_with_only_what_was_exported(level):
    exported(level, "--out", "site")
    metres, others, *_ = play_alone("d", "mouse_left")
    assert float(metres) > 2
    assert int(others) == (3 if level == "arena" else 0)
    assert Path("site/footwork-web/level.bin").read_bytes() == encode_level(fw.load_level(level))


def test_the_zip_has_the_page_at_its_top_and_none_of_the_users_files():
    Path("site").mkdir()
    Path("site/notes.txt").write_text("mine")
    exported("planets", "--out", "site/", "--zip")
    with zipfile.ZipFile("site.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} | {"notes.txt": b"mine"} == files_in("site")
        assert "index.html" in archive.namelist()
        assert "notes.txt" not in archive.namelist()


def test_exporting_again_gives_what_a_fresh_export_gives_and_keeps_the_users_files(npm):
    exported("gym", "--out", "site", "--zip", "--bundle", npm)
    Path("site/libraries/three/LICENSE").write_text("changed, so no longer ours to delete")
    Path("site/footwork-web/cover.png").write_text("mine")
    kept = {name: files_in("site")[name] for name in ("libraries/three/LICENSE", "footwork-web/cover.png")}
    for folder in ("site", "fresh"):
        exported("planets", "--out", folder, "--zip")
    assert files_in("site") == files_in("fresh") | kept
    assert not Path("site/libraries/pyodide").exists()
    assert Path("site.zip").read_bytes() == Path("fresh.zip").read_bytes()
    shutil.rmtree("site")
    exported("gym", "--out", "site", "--zip")


@pytest.mark.parametrize("name", ["site/index.html", "site/footwork-web", "site/footwork-files.json", "site.zip"])
def test_a_file_of_the_users_in_the_way_stops_the_whole_export(name):
    Path("site").mkdir()
    Path(name).write_text("mine")
    assert re.search(f"in the way.* {re.escape(str(Path(name)))}", refusal("planets", "--out", "site", "--zip"))


def test_a_file_that_was_edited_after_an_export_is_not_replaced():
    exported("planets", "--out", "site", "--zip")
    with zipfile.ZipFile("site.zip", "a") as archive:
        archive.writestr("credits.txt", "mine")
    assert refusal("planets", "--out", "site", "--zip").endswith("--out: site.zip")
    style = Path("site/footwork-web/style.css")
    style.write_text("body { color: pink }")
    assert refusal("planets", "--out", "site").endswith(f"--out: {style}")
    assert refusal("planets", "--out", "site", "--zip").endswith(f"--out: {style}, site.zip")


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
def test_no_link_is_followed_out_of_the_folder():
    exported("planets", "--out", "other")
    shutil.copytree("other", "site", ignore=lambda *_: ["footwork-web"])
    Path("site/footwork-web").symlink_to("../other/footwork-web")
    assert "in the way" in refusal("gym", "--out", "site")


def test_a_ledger_can_name_nothing_outside_its_folder():
    exported("planets", "--out", "site")
    shutil.copy("site/index.html", "copy.html")
    ledger = json.loads(Path("site/footwork-files.json").read_text())
    ledger["files"] |= dict.fromkeys(["../copy.html", os.path.abspath("copy.html")], ledger["files"]["index.html"])
    Path("site/footwork-files.json").write_text(json.dumps(ledger))
    exported("planets", "--out", "site")
    assert Path("copy.html").exists()


def test_a_preset_gets_every_move_of_a_module_with_what_that_imports():
    Path("game").mkdir()
    source = (ROOT / "examples" / "dash.py").read_text()
    Path("game/abilities.py").write_text(f"from tuning import SPEED\n{source.replace('25.0', 'SPEED')}")
    Path("tuning.py").write_text("SPEED = 40.0")
    Path("secrets_of_mine.py").write_text("KEY = 1")
    exported("gym", "--out", "site", "--moves", "game/abilities.py")
    metres, _, *moves = play_alone("t")
    assert float(metres) > 5
    assert "dash" in moves
    assert not Path("unpacked/secrets_of_mine.py").exists()


def test_a_page_has_the_users_behaviours():
    Path("springs.py").write_text(SPRINGS)
    Path("builder_move.py").write_text(BUILDER)
    exported("gym", "--out", "site", "--moves", "springs", "--moves", "builder_move")
    assert float(play_alone()[0]) < 0.1
    assert float(play_alone("t")[0]) > 5


def test_a_move_with_two_buttons_has_a_label_for_each():
    source = (ROOT / "examples" / "dash.py").read_text()
    Path("dash.py").write_text(source.replace("(fw.Button.USER1)", "(fw.Button.USER1 | fw.Button.USER3)"))
    exported("arena", "--out", "site", "--moves", "dash")
    labels = json.loads(Path("site/footwork-web/setup.json").read_text())["buttons"]
    assert list(labels.values()) == ["dash 1", "", "dash 3", ""]


@pytest.mark.parametrize(
    ("first_line", "options", "message"),
    [
        ("import numpy", [], "can't run in a page, .*No module named 'numpy'"),
        ("open('hero.toml').close()", [], "can't run in a page, .*hero.toml"),
        ("def (", [], "can't import 'dash': SyntaxError"),
        ("", ["--profile", "hero.toml"], r"hero.toml uses no move from 'dash'; .*\[dash\]"),
        ("", ["--moves", "json"], "'json' has no subclass of Move"),
        ("", ["--moves", "../dash.py"], "within the current folder"),
    ],
)
def test_moves_that_would_not_work_are_refused(first_line, options, message):
    Path("dash.py").write_text(f"{first_line}\n{(ROOT / 'examples' / 'dash.py').read_text()}")
    Path("hero.toml").write_text('preset = "basic"')
    assert re.search(message, refusal("gym", "--out", "site", "--moves", "dash", *options))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "give --out DIR"),
        (["--zip", "--serve"], "--zip needs --out"),
        (["nowhere", "--out", "site"], "no such file or built-in level"),
        (["--out", "site", "--profile", "parkuor"], "parkour"),
        (["--out", "site", "--bots", "9"], "--bots"),
        (["--out", "site", "--bundle", "."], "npm install --prefix . pyodide@"),
        (["--out", "site.zip"], "give --out site --zip"),
        (["--out", "site", "--port", "80"], "--port needs --serve"),
        (["planets", "--out", "file"], "can't write the site"),
    ],
)
def test_a_mistake_gets_one_line(arguments, message):
    Path("file").write_text("mine")
    assert message in refusal(*arguments)


def test_only_the_pinned_libraries_are_bundled(npm):
    assert json.loads((ROOT / "package.json").read_text())["devDependencies"].items() >= libraries.VERSIONS.items()
    (npm / "node_modules/three/package.json").write_text('{"version": "0.150.0"}')
    assert "needs three 0.188.0, and this is '0.150.0'" in refusal("--out", "site", "--bundle", npm)


def test_a_level_past_a_limit_is_refused_before_its_meshes_are_made(monkeypatch):
    long, profile = fw.Level(planar=True), fw.load_profile("basic")
    long.add_box((-9e5, -1), (9e5, 0))
    with pytest.raises(fw.FootworkError, match="outlines are over 1,000 km"):
        site.make_site(site.Game("", long, profile), {}, print)
    monkeypatch.setattr(assets, "MAX_BYTES", 1 << 20)
    with pytest.raises(fw.FootworkError, match="over 1 MiB"):
        site.make_site(site.Game("", fw.load_level("parkour"), profile), {}, print)
    monkeypatch.setattr(site, "MAX_TRIANGLES", 100)
    with pytest.raises(fw.FootworkError, match="the limit for a page is 100"):
        site.make_site(site.Game("", fw.load_level("parkour"), profile), {}, print)


def test_the_preview_serves_the_site_alone_on_loopback():
    Path("site").mkdir()
    Path("site/notes.txt").write_text("mine")
    command = [sys.executable, "-m", "footwork", "web", "planets", "--out", "site", "--serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            port = next(int(found[1]) for line in server.stdout if (found := re.search(r"//127.0.0.1:(\d+)/", line)))

            def get(path):
                connection = HTTPConnection("127.0.0.1", port, timeout=30)
                connection.request("GET", path)
                with connection.getresponse() as answer:
                    return answer.status, answer.getheader("Content-Type"), answer.read()

            assert get("/?again") == (200, "text/html", Path("site/index.html").read_bytes())
            assert get("/footwork-web/main.js")[:2] == (200, "text/javascript")
            assert [get(path)[0] for path in ("/notes.txt", "/../site/index.html", "/footwork-web/")] == [404] * 3
            if os.name != "nt":  # which can't send it
                server.send_signal(signal.SIGINT)
                assert (server.wait(30), server.stderr.read()) == (0, "")
        finally:
            server.kill()


def test_a_port_that_is_taken_is_said_before_anything_is_written():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in refusal("planets", "--out", "site", "--serve", "--port", taken.getsockname()[1])


@pytest.mark.parametrize("title", ["森\u3000の城", "Mon\u00a0jeu", "\U0001f469\u200d\U0001f680 run"])
def test_a_title_keeps_its_spaces_and_joiners(tmp_path, title):
    assert export("planets", "--out", "site", "--title", title, cwd=tmp_path).returncode == 0
    assert f"<title>{title}</title>" in (tmp_path / "site" / "index.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("title", ["", " \u3000", "\u200b"])
def test_a_blank_title_is_refused(tmp_path, title):
    assert export("planets", "--out", "site", "--title", title, cwd=tmp_path).stderr == "footwork: --title is blank\n"


def test_it_takes_the_compiled_core_only_while_that_fits_the_sources(monkeypatch, tmp_path):
    source, names = "geometry/vector.py", ["footwork/geometry/vector.so", "footwork/local.pyc"]
    sources = {f"footwork/{source}": b"", "footwork/local.py": b"", "footwork/log.py": b""}
    monkeypatch.setattr(core, "PACKED", tmp_path / "core.zip")
    assert "has none" in core.web_core().news
    for checksum, news in [(0, "has been edited"), (zlib.crc32((core.PACKAGE / source).read_bytes()), "is compiled")]:
        with zipfile.ZipFile(core.PACKED, "w") as archive:
            archive.writestr("footwork/_built.py", f"SOURCES = { {source: checksum}!r}")
            for name in [names[0], f"bytecode/0/{names[1]}", "bytecode/7/footwork/log.pyc", "python_stdlib.zip"]:
                archive.writestr(name, "code")
        assert news in core.web_core().news
    assert sorted(core.web_core().applied(sources)) == ["footwork/_built.py", names[1], "footwork/log.py"]
