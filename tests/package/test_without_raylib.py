"""A server runs where raylib can't be loaded, as in a container with no graphics libraries."""

import os
import subprocess
import sys

import pytest

import footwork as fw

SERVER = """
import footwork as fw

with fw.Server(fw.load_level("gym"), fw.load_profile("basic")) as server:
    server.listen("127.0.0.1", 0, identity="identity.pem")
    server.update(1 / 30)
    assert server.simulation.tick > 0
"""


@pytest.fixture
def without_raylib(tmp_path):
    """Options for a Python process. Its working folder comes first on the path."""
    for name in ("raylib", "pyray"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('raylib was imported')")
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONSAFEPATH": ""}, "text": True}
    assert subprocess.run([sys.executable, "-c", "import raylib"], capture_output=True, **options).returncode == 1
    return options


def test_a_server_of_ones_own_needs_no_raylib(without_raylib):
    subprocess.run([sys.executable, "-c", SERVER], check=True, timeout=60, **without_raylib)


def test_serve_needs_no_raylib(without_raylib):
    command = [sys.executable, "-m", "footwork", "serve", "gym", "--port", "0", "--bots", "1", "--identity", "id.pem"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, **without_raylib) as server:
        try:
            address = next(line.split()[-1] for line in server.stdout if "footwork join" in line)
            with fw.connect(address, wait=True) as game:
                assert game.state == "playing"
        finally:
            server.kill()
