"""`footwork play` where there is no window, and with bad arguments."""

import os
import subprocess
import sys

import pytest
from PIL import Image

import footwork as fw

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the environment can't take the display away")


@pytest.fixture
def run(environment, tmp_path):
    def run(*arguments, **variables):
        command = [sys.executable, "-m", "footwork", "play", *arguments]
        return subprocess.run(command, env=environment | variables, cwd=tmp_path, capture_output=True, text=True)

    return run


@on_linux
def test_with_no_display_the_bot_runs_the_course_and_its_picture_overwrites_nothing(run, environment, tmp_path):
    del environment["XDG_RUNTIME_DIR"]
    (tmp_path / "footwork-route.png").write_text("mine")
    done = run()
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("No window")
    assert "Goal in" in done.stdout
    assert str(tmp_path / "footwork-route-2.png") in done.stdout
    assert Image.open(tmp_path / "footwork-route-2.png").format == "PNG"
    assert (tmp_path / "footwork-route.png").read_text() == "mine"


@on_linux
def test_a_dead_display_is_no_display(run, tmp_path):
    with_nothing_there = str(tmp_path / ":0")
    done = run("--frames", "30", "--screenshot", "route.jpg", DISPLAY=with_nothing_there)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Played 0.5 s" in done.stdout
    assert Image.open(tmp_path / "route.jpg").format == "JPEG"


def test_an_opengl_that_is_too_old_is_no_display(run, display):
    done = run("--frames", "1", DISPLAY=display, MESA_GL_VERSION_OVERRIDE="2.1")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("No window")


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["--frames", "0"], "--frames"),
        (["--frames", "many"], "'many'"),
        (["--screenshot", "nowhere/last.png"], "nowhere"),
        (["--screenshot", "last.txt"], "last.txt"),
        (["--screenshot", "last.png", "--profile", "basik"], "'basic'"),
    ],
)
def test_a_bad_argument_gets_one_line_and_leaves_no_file(run, tmp_path, arguments, named):
    done = run(*arguments)
    assert (done.returncode, done.stdout) == (1, "")
    assert len(done.stderr.splitlines()) == 1
    assert named in done.stderr
    assert not list(tmp_path.iterdir())


def test_a_name_outside_the_code_page_of_redirected_output_is_spelt_out(tmp_path):
    (tmp_path / "城.obj").write_text("v 0 0 0\nv 9 0 0\nv 0 0 -9\nf 1 2 3\n")
    command, narrow = [sys.executable, "-m", "footwork"], os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert rb"\u57ce" in subprocess.check_output([*command, "check", "城.obj"], cwd=tmp_path, env=narrow)
    serve = [*command, "serve", "城.obj", "--port", "0", "--identity", "id.pem"]
    with subprocess.Popen(serve, cwd=tmp_path, env=narrow, stdout=subprocess.PIPE, encoding="cp1252") as server:
        try:
            with fw.connect([server.stdout.readline() for _ in range(4)][2].split()[-1], name="Zoë 李", wait=True):
                assert server.stdout.readline().endswith("\\u674e joined\n")
        finally:
            server.kill()
