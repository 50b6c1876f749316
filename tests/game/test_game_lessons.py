"""The summit, the dungeon and the lagoon: each can be finished as its signs say, and shows its moves."""

from dataclasses import replace
from functools import cache
from math import copysign

from pytest import mark

import footwork as fw
from footwork.game.controls.bindings import Bindings
from footwork.game.controls.mapping import Reading
from footwork.game.hud.run_stats import RunStats
from footwork.game.loop import FrameLoop
from footwork.game.models.figure import Figure
from footwork.game.sessions.solo import Solo
from footwork.levels import PRESET_FOR

DT = 1 / 60


class Keys:
    """Plays a level through the game's own controls."""

    def __init__(self, name):
        self.game = fw.Local(fw.load_level(name), fw.load_profile(PRESET_FOR[name]))
        self.loop, self.held = FrameLoop(Solo(self.game, bots=0), Bindings()), frozenset()
        self.messages, self.poses, self.meters = [], {}, set()

    def hold(self, keys, until, seconds=8):
        """`until` is some seconds, or a function of the character's x, y and z."""
        held = frozenset(("keys", key) for key in keys.replace("shift", "left_shift").split())
        for _ in range(round((seconds if callable(until) else until) / DT)):
            if callable(until) and until(*self.game.character.position):
                return
            reading, self.held = Reading(held, tuple(held - self.held)), held
            self.messages += self.loop.update(DT, reading).messages
            self.poses[self.game.player.mode] = self.game.player
        self.meters |= {name for name, _ in self.loop.hud().meters}
        assert not callable(until), (keys, self.game.character, self.messages)

    def landed(self, *position):
        return self.game.character.grounded

    def go(self, *places):
        """From above."""
        for place in places:
            for axis, keys in enumerate(["ad", "sw"]):
                way = copysign(1, place[axis] - self.game.character.position[axis])
                self.hold(keys[way > 0], lambda *at, axis=axis, way=way, to=place: way * (to[axis] - at[axis]) < 0.3)
                self.hold("", 0.1)


def summit(keys):
    for edge in 9.5, 15.5:
        keys.hold("d", lambda x, y, z, edge=edge: x > edge)
        keys.hold("d space", 0.3)
        keys.hold("d space", keys.landed)
    keys.hold("d", lambda x, y, z: x > 32.75)
    keys.hold("", 0.2)
    keys.hold("space", 0.3)
    keys.hold("d space", keys.landed)
    keys.hold("d", lambda x, y, z: x > 45.6)
    keys.hold("d space", 0.3)
    for toward in "adad":
        keys.hold("", DT)
        keys.hold(f"{toward} space", 0.3)
    keys.hold("d", lambda x, y, z: x > 53.7)
    keys.hold("d space", 0.4)
    keys.hold("d space shift", keys.landed)
    keys.hold("d", lambda x, y, z: x > 71.6)
    keys.hold("f w", 1)
    keys.hold("f w", lambda x, y, z: x > 72)
    keys.hold("d", lambda x, y, z: x > 95)
    keys.hold("d s", lambda x, y, z: y < 11.5)
    keys.hold("d", lambda x, y, z: x > 100.5)
    keys.hold("d w", 1.5)
    keys.hold("d space", lambda x, y, z: x > 106)
    keys.hold("d", lambda x, y, z: x > 109.6)
    keys.hold("w", 1.5)
    keys.hold("d", 1)


def dungeon(keys):
    keys.go((12, 6.3), (17, 6.3), (26.5, 6), (29.2, 6))
    keys.hold("d", 1)
    assert keys.game.character.position[0] < 30.5
    keys.hold("d shift", 0.25)
    keys.hold("d", DT)
    keys.hold("d shift", 0.25)
    keys.go((35.5, 6), (35.5, 9), (40, 3), (44, 18.6), (42.5, 18.6))
    for _ in range(5):
        keys.hold("a shift", 0.25)
        keys.hold("a", DT)
    keys.go((17, 21.6), (15.6, 18.6))
    keys.hold("a u", 0.8)
    keys.hold("a", lambda x, y, z: x < 5)


def lagoon(keys):
    keys.hold("w shift", lambda x, y, z: z < -13.7)
    keys.hold("w shift space", 0.4)
    keys.hold("w", lambda x, y, z: z < -27)
    keys.hold("w space", 0.1)
    keys.hold("w", lambda x, y, z: z < -40.4)
    keys.hold("w space", 0.8)
    keys.hold("d", lambda x, y, z: x > 2.7)
    keys.hold("space", 0.1)
    keys.hold("", 0.6)
    keys.hold("w", lambda x, y, z: z < -58)
    keys.hold("w c", lambda x, y, z: z < -66)
    keys.hold("a", lambda x, y, z: x < 0.5)
    keys.hold("w space", 3)
    keys.hold("w", 0.5)
    keys.hold("w space", 0.1)
    keys.hold("w", lambda x, y, z: z < -83.5)
    keys.hold("w f", lambda x, y, z: z < -91.7)
    keys.hold("w space", 0.3)
    keys.hold("w space", lambda x, y, z: z < -133, 12)
    keys.hold("", keys.landed)
    keys.hold("w", lambda x, y, z: z < -142.5)


@cache
def played(script):
    keys = Keys(script.__name__)
    script(keys)
    return keys


@mark.parametrize(
    ("script", "checkpoints", "modes"),
    [
        (summit, 6, {"wall_slide", "dash", "swim", "climb"}),
        (dungeon, 4, {"fly", "dash"}),
        (lagoon, 5, {"sprint", "vault", "ledge", "swim", "climb", "glide"}),
    ],
)
def test_it_is_finished_with_the_keys_that_the_game_offers(script, checkpoints, modes):
    keys = played(script)
    assert [each.split()[0] for each in keys.messages] == ["Checkpoint:"] * checkpoints + ["Goal"]
    assert set(keys.poses) >= modes


def test_grip_is_shown_as_it_runs_out():
    assert played(summit).meters == {"Grip"}


@mark.parametrize(
    ("script", "mode"),
    [(summit, "dash"), (summit, "wall_slide"), *[(lagoon, each) for each in ("sprint", "ledge", "swim", "glide")]],
)
def test_each_new_mode_has_a_pose_of_its_own(script, mode):
    def hand(pose):
        figure = Figure(pose)
        for _ in range(30):
            figure.follow(pose, (0, 0, 0), DT)
        return figure.build(None)[1]

    pose = played(script).poses[mode]
    assert hand(pose) != hand(replace(pose, mode="walk", shown={}))


@mark.parametrize(("name", "at"), [("lagoon", (30, -2, 0)), ("parkour", (60, -2, 0)), ("arena", (120, -2, 0))])
def test_a_fall_into_the_sea_is_called_that(name, at):
    game = fw.Local(fw.load_level(name), fw.load_profile("basic"))
    stats = RunStats(game.player)
    game.character.teleport(at)
    assert stats.update(DT, game.player, game.update(DT, fw.Input())) == ["Fell into the sea: respawned"]
