"""`serve`, `join` and `play --online`, as separate processes on loopback."""

import re
import shutil
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import footwork as fw

FOOTWORK = [sys.executable, "-m", "footwork"]
WALKER = """
import math, sys, time
import footwork as fw

address, name, other = sys.argv[1:]
with fw.connect(address, name=name, wait=True, conditions=fw.Conditions(0.03, loss=0.05)) as game:
    first, saw, last = None, False, time.monotonic()
    for frame in range(1800):
        time.sleep(1 / 60)
        before, last = last, time.monotonic()
        game.update(last - before, fw.Input(move=(0, 1), yaw=2 * frame))
        for pose in game.others:
            first = first or pose.position
            if pose.name == other and not saw and math.dist(first, pose.position) > 2:
                saw = print("saw", other, "move", flush=True) or True
        if game.state != "playing":
            break
    print(game.state)
"""


@pytest.fixture
def serve(environment, tmp_path):
    servers = []

    def start(*arguments):
        command = [*FOOTWORK, "serve", "--port", "0", *arguments]
        servers.append(subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True, cwd=tmp_path))
        server = servers[-1]
        server.address = next(line.split()[-1] for line in server.stdout if "footwork join" in line)
        return server

    yield start
    for server in servers:
        server.kill()
        server.communicate()


def stop(server):
    if sys.platform == "win32":
        pytest.skip("Windows has no SIGTERM")
    server.send_signal(signal.SIGTERM)
    output = server.stdout.read()
    assert server.wait(20) == 0
    return output


def test_two_client_processes_see_each_other_move(serve):
    server = serve()
    assert server.address.startswith("127.0.0.1:")
    commands = [[sys.executable, "-c", WALKER, server.address, *names] for names in (("Ana", "Bo"), ("Bo", "Ana"))]
    clients = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for command in commands]
    try:
        assert [client.stdout.readline() for client in clients] == ["saw Bo move\n", "saw Ana move\n"]
        output = stop(server)
        assert [client.communicate(timeout=20)[0] for client in clients] == ["closed: the server stopped\n"] * 2
    finally:
        for client in clients:
            client.kill()
    assert sorted(output.split("\n"))[-3:] == ["Ana joined", "Bo joined", "Stopped"]


def test_the_address_keeps_its_fingerprint_across_restarts(serve):
    assert serve().address[-64:] == serve().address[-64:]


def run(environment, folder, *arguments):
    return subprocess.run(
        [*FOOTWORK, *arguments], env=environment, cwd=folder, capture_output=True, text=True, timeout=60
    )


def test_join_with_no_display_lets_a_bot_play(serve, environment, tmp_path):
    server = serve("--bots", "2", "--password", "open")
    refused = run(environment, tmp_path, "join", server.address)
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert refused.stderr.endswith("the server needs a password\n")
    options = ["--name", "Zoë", "--password", "open", "--lag", "80", "--loss", "5", "--reorder", "2", "--frames", "300"]
    joined = run(environment, tmp_path, "join", server.address, *options)
    assert (joined.returncode, "Bot 2 joined" in joined.stdout) == (0, True)
    assert float(re.search(r"s: ([\d.]+) m", joined.stdout)[1]) > 5
    assert "Zoë joined\nZoë left" in stop(server)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["join", "localhost"], "is not a server's address"),
        (["join", "127.0.0.1:1/" + "0" * 64, "--loss", "150"], "--loss must be a number from 0 to 100"),
        (["serve", "--bots", "-1"], "--bots must be a whole number"),
        (["serve", "--port", "0", "--identity", "."], "is not a server's identity"),
        (["play", "--lag", "100"], "need --online"),
    ],
)
def test_a_mistake_gets_one_line(environment, tmp_path, arguments, message):
    result = run(environment, tmp_path, *arguments)
    assert (result.returncode, result.stderr.count("\n"), message in result.stderr) == (1, 1, True)


def test_play_online_answers_to_real_keys(play, tmp_path):
    (tmp_path / "ledge.obj").write_text("v -2 0 -2\nv -2 0 2\nv 2 0 2\nv 2 0 -2\nf 1 2 3 4\n")
    window = play("ledge.obj", "--online", "--lag", "100", "--bots", "1")
    window.wait_for("Bot 1 joined")

    def overlay_shows():
        return sum(window.picture().getpixel((10, 45))) < 400

    window.wait_until(overlay_shows)
    window.tap("F3")
    window.wait_until(lambda: not overlay_shows())
    window.hold_until("w", "Fell out of the level")
    assert "Played" in window.interrupt()


def test_serve_takes_its_levels_in_turn_and_a_joined_bot_goes_along(serve, environment, tmp_path):
    server = serve("gym", "caves", "--bots", "1", "--minutes", "0.01")
    joined = run(environment, tmp_path, "join", server.address, "--frames", "120")
    assert (joined.returncode, joined.stdout.count("Next level") >= 2, joined.stderr) == (0, True, "")
    output = stop(server)
    assert (re.findall("Now serving (.*)", output)[:2], output.count("joined")) == (["caves", "gym"], 2)


def test_the_window_follows_a_servers_edits_and_its_next_level(play):
    def floor(color, planar=False):
        level = fw.Level(planar=planar)
        level.add_box((-30, -30, -30)[: 3 - planar], (30, 0, 30)[: 3 - planar], color=color)
        level.add_spawn((0, 0, 0))
        return level

    def until_the_floor_is(channel):
        def shows():
            pixel = window.picture().getpixel((330, 225))
            return pixel[channel] > 2 * (sum(pixel[:3]) - pixel[channel])

        window.wait_until(shows)

    def run_server():
        last = time.monotonic()
        while not stopped.wait(0.01):
            while orders:
                orders.pop()()
            before, last = last, time.monotonic()
            server.update(last - before)

    def repave():
        level = server.simulation.level
        level.remove(level.pieces[0])
        level.add_box((-30, -30, -30)[: 3 - level.planar], (30, -0.1, 30)[: 3 - level.planar], color=(0, 1, 0))

    orders, stopped = [], threading.Event()
    with fw.Server(floor((1, 0, 0)), fw.load_profile("basic")) as server, ThreadPoolExecutor() as pool:
        address, running = server.listen(port=0), pool.submit(run_server)
        try:
            window = play(address, command="join")
            until_the_floor_is(0)
            for order, channel in [(repave, 1), (lambda: server.change_level(floor((0, 0, 1), True)), 2), (repave, 1)]:
                orders.append(order)
                until_the_floor_is(channel)
        finally:
            stopped.set()
            running.result()


def test_serve_logs_kills(serve):
    server = serve("arena", "--bots", "16")
    # The status line comes after 30 s, so this ends even if nobody dies.
    news = next(line for line in server.stdout if line.strip() and "joined" not in line)
    assert re.fullmatch(r"Bot \d+ killed Bot \d+ \([a-z ]+\)\n", news)


def test_play_and_serve_take_a_users_behaviour_that_a_roles_file_names(serve, environment, tmp_path):
    shutil.copy(Path(__file__).parents[1] / "stored" / "roles-v1.tmx", tmp_path / "cave.tmx")
    (tmp_path / "cave.roles.toml").write_text('[roles]\n"Ledge*" = "goomba"\n', encoding="utf-8")
    code = "from footwork.entities import Behavior\nclass Goomba(Behavior):\n    name = 'goomba'\n"
    (tmp_path / "enemies.py").write_text(code, encoding="utf-8")

    def run(*arguments):
        command = [*FOOTWORK, *arguments, "--frames", "5"]
        return subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True, timeout=60)

    assert "needs behaviors= (--moves)" in run("play", "cave.tmx").stderr
    assert run("play", "cave.tmx", "--online", "--bots", "0", "--moves", "enemies").returncode == 0
    assert "goomba" in run("join", serve("cave.tmx", "--moves", "enemies.py").address).stderr
