import signal
import sys
import time
from itertools import count

import pytest
from pytest import mark
from stand_in import line_with, until

import footwork as fw
from footwork.cli.serve import serve as serve_here
from footwork.fleet import agones
from footwork.fleet.agones import Sidecar
from footwork.net.transport.address import Address

ADDRESS = Address("pod", 47800, "ab" * 32)


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr(agones, "INTERVAL", 0.005)
    monkeypatch.setattr("footwork.fleet.agones.TIMEOUT", 60)


@pytest.fixture
def life(quick):
    life, ticks = agones.Agones(Sidecar(), ADDRESS), count(1)
    life.tick = lambda dt=0.0, players=0: life.update(dt, next(ticks), players)
    yield life
    life.close(clean=False)


def report(life, sidecar):
    """Ticks until a whole report has been made and taken in."""
    enough = sidecar.calls.count("/health") + 2
    until(lambda: sidecar.calls.count("/health") >= enough, life.tick)


@mark.skipif(sys.platform == "win32", reason="there is no SIGTERM to catch")
def test_a_server_gets_ready_is_joined_by_its_annotation_and_shuts_down_on_sigterm(serve, sidecar):
    server = serve("--agones")
    place = line_with("footwork join", server.stdout).split()[-1].split("/")[0]
    until(lambda: sidecar.state == "Ready")
    fingerprint, sidecar.state = sidecar.annotations["agones.dev/sdk-fingerprint"], "Allocated"
    assert line_with("allocated", server.stderr).split()[-1] == f"127.0.0.1:7777/{fingerprint}"
    with fw.connect(f"{place}/{fingerprint}", wait=True) as game:
        server.send_signal(signal.SIGTERM)
        until(lambda: game.state != "playing", lambda: game.update(0.005, fw.Input()))
        assert game.state == "closed: the server stopped"
    assert (server.wait(60), sidecar.state) == (0, "Shutdown")


def test_the_game_ticks_while_a_call_to_the_sidecar_hangs(life, sidecar):
    sidecar.awake.clear()
    until(lambda: sidecar.calls, life.tick)
    for _ in range(1000):
        life.tick()
    assert sidecar.calls == ["/health"]
    sidecar.awake.set()
    until(lambda: sidecar.state == "Ready", life.tick)


def test_an_allocated_match_that_stays_empty_ends_the_command(quick, sidecar, monkeypatch, tmp_path):
    monkeypatch.setattr(agones, "EMPTY_TIME", 0.05)
    sidecar.on_call = lambda path: setattr(sidecar, "state", "Allocated") if path == "/ready" else None
    serve_here(["gym"], port=0, bots=1, identity=tmp_path / "id.pem", agones=True)
    assert sidecar.calls[:4] == ["/health", "/gameserver", "/metadata/annotation", "/ready"]
    assert (sidecar.calls[-1], sidecar.calls.count("/ready")) == ("/shutdown", 1)


def test_health_is_reported_only_for_new_ticks(life, sidecar):
    for tick in range(3):
        life.update(1.0, tick, 0)
        until(lambda tick=tick: sidecar.calls.count("/health") >= tick)
        time.sleep(20 * agones.INTERVAL)
        assert sidecar.calls.count("/health") == tick


def test_a_match_ends_only_when_allocated_and_empty_for_a_minute(life, sidecar):
    report(life, sidecar)
    life.tick(1000)
    assert not life.match_is_over
    sidecar.state = "Allocated"
    report(life, sidecar)
    for dt, players in [(59, 0), (1000, 1), (59, 0)]:
        life.tick(dt, players)
        assert not life.match_is_over
    life.tick(1)
    assert life.match_is_over


@mark.parametrize("answer", [b"", b"rubbish\r\n", b"HTTP/1.0 503 \r\n\r\n", b"HTTP/1.0 200 \r\n\r\n[1]"])
def test_a_sidecar_that_starts_late_is_tried_again_with_one_complaint(life, sidecar, answer, capsys):
    sidecar.on_call = lambda path: answer if len(sidecar.calls) < 6 else None
    until(lambda: sidecar.state == "Ready", life.tick)
    assert capsys.readouterr().err.count("tried again") == 1


def test_a_lost_answer_to_ready_does_not_hand_back_an_allocated_match(life, sidecar):
    def allocate_and_hang_up(path):
        if path == "/ready":
            sidecar.state = "Allocated"
            return b""

    sidecar.on_call = allocate_and_hang_up
    report(life, sidecar)
    report(life, sidecar)
    assert sidecar.calls.count("/ready") == 1


def test_an_absent_sidecar_is_reported_and_the_server_still_stops(life, sidecar, capsys):
    sidecar.__exit__()
    until(lambda: "tried again" in capsys.readouterr().err, life.tick)
    life.close(clean=True)
    until(lambda: "wasn't told" in capsys.readouterr().err)


def test_a_crash_is_not_reported_as_a_shutdown(quick, sidecar, monkeypatch, tmp_path):
    monkeypatch.setattr(fw.Server, "update", lambda server, dt: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        serve_here(["gym"], port=0, identity=tmp_path / "id.pem", agones=True)
    assert sidecar.calls == []


@mark.parametrize("port", [None, "", "0", "65536", "http", "²"])
def test_the_sidecars_port_must_be_given(monkeypatch, port):
    monkeypatch.delenv("AGONES_SDK_HTTP_PORT")
    if port is not None:
        monkeypatch.setenv("AGONES_SDK_HTTP_PORT", port)
    with pytest.raises(fw.FootworkError, match="AGONES_SDK_HTTP_PORT"):
        Sidecar()
