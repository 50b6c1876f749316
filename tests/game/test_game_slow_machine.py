"""Bots on a machine where their thinking outlasts a tick. Its clock counts their work, so nothing is timed."""

import pytest

import footwork as fw
from footwork.character.character import actor_of
from footwork.game.bots import course, crew, throttle
from footwork.game.sessions.online import Host
from footwork.navigation.navigator import planner_of

BASIC = fw.load_profile("basic")
TICK = 1 / 60


class Machine:
    """A server with one bot. A tick's allowance of searching, or of exploring, takes `cost` ticks."""

    def __init__(self, monkeypatch, server, live, cost=3):
        self.cost, self.waited, self.searched, self.scout = cost, 0.0, 0, None
        advance, allow = course.Course._advance, crew.Knowledge.allow_baking

        def counted(own, stop):
            self.searched += (spent := advance(own, stop))
            return spent

        def noted(own, allowed):
            self.scout = planner_of(own.navigator).baker.scout
            allow(own, allowed)

        monkeypatch.setattr(course.Course, "_advance", counted)
        monkeypatch.setattr(crew.Knowledge, "allow_baking", noted)
        monkeypatch.setattr(throttle, "perf_counter", self.now)
        self.host = Host(server, BASIC, 1, live)
        self.bot = server.simulation.characters[0]

    def now(self):
        explored = self.scout.ticks if self.scout else 0
        return self.waited + self.cost * TICK * (self.searched / course.WORK + explored / crew.BAKING)

    def frames(self, count, period=TICK):
        """Returns their mean length, in ticks."""
        began, dt = self.now(), period
        for _ in range(count):
            start = self.now()
            self.host.update(dt)
            self.waited += max(start + period - self.now(), 0.0)
            dt = self.now() - start
        return (self.now() - began) / count / TICK


@pytest.mark.parametrize("name", ["gym", "arena"])
def test_a_live_game_keeps_its_pace_and_its_bots_still_think(monkeypatch, name):
    with fw.Server(fw.load_level(name), BASIC) as server:
        machine = Machine(monkeypatch, server, live=True)
        assert machine.frames(120) < 1.4
        assert 0.2 < 1 - machine.waited / machine.now() < 0.4


@pytest.mark.parametrize("name", ["gym", "arena"])
def test_a_game_with_no_clock_thinks_on_every_tick(monkeypatch, name):
    with fw.Server(fw.load_level(name), BASIC) as server:
        assert Machine(monkeypatch, server, live=False).frames(6) > 10


def test_a_quick_machine_loses_no_thinking_at_30_frames_a_second(monkeypatch):
    with fw.Server(fw.load_level("gym"), BASIC) as server:
        machine = Machine(monkeypatch, server, live=True, cost=0.2)
        machine.frames(20, 2 * TICK)
        assert machine.searched > 35 * course.WORK


def test_the_bot_still_reaches_the_goal(monkeypatch):
    level = fw.Level(planar=True)
    for start, end in [(-3, 3), (5, 11)]:
        level.add_box((start, -1), (end, 0))
    level.add_goal((9, 0), (10, 9))
    with fw.Server(level, BASIC) as server:
        machine = Machine(monkeypatch, server, live=True)
        assert any(machine.frames(1) and actor_of(machine.bot).state.at_goal for _ in range(1200))
