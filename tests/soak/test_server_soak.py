import gc
import time
import weakref

import pytest
import server as soak
from visitors import HABITS, Clock, Steady

import footwork as fw
from footwork.net.client.client import wait_until_playing


def test_steady_players_play_on_through_every_kind_of_visitor(capsys):
    soak.run("arena", seconds=2, seed=1)
    report = capsys.readouterr().out
    assert all(habit.__name__.replace("_", " ") in report for habit in HABITS)


def test_a_connection_is_freed_without_waiting_for_the_garbage_collector(tmp_path, request):
    request.addfinalizer(gc.enable)
    gc.disable()
    with fw.Server(fw.load_level("gym"), fw.load_profile("basic")) as server:
        with fw.connect(server.listen(port=0, identity=tmp_path / "id.pem")) as game:
            wait_until_playing(game, server.update)
            connection = weakref.ref(server._slots[0].link.connection)
        while server.players:
            time.sleep(0.002)
            server.update(0.01)
        server.update(0.01)
        assert connection() is None


def test_a_leak_is_noticed():
    with pytest.raises(soak.Failure, match="memory grew"):
        soak.check_memory([70 * soak.MIB + 10_000 * visitors for visitors in range(1200)])


def test_a_server_that_stops_ticking_is_noticed(monkeypatch):
    server, clock = fw.Server(fw.load_level("gym"), fw.load_profile("basic")), Clock()
    monkeypatch.setattr(fw, "connect", lambda address, name: server.connect_local(name=name))
    player, clock.dt = Steady("", "Ana", clock, 1), 0.05
    for _ in player.join():
        server.update(clock.dt)
    soak.check_play(player)
    for _ in clock.frames(4):
        player.frame()
        player.watch(clock.dt, [])
    with pytest.raises(soak.Failure, match="for a packet"):
        soak.check_play(player)
