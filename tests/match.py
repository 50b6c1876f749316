"""A server and its clients in memory, played for a while on a pretend clock."""

import random

import footwork as fw

BAD_LINK = {"latency": 0.05, "jitter": 0.01, "loss": 0.1, "reorder": 0.05, "duplicate": 0.01}
IDLE = fw.Input()


def yard():
    level = fw.Level()
    level.add_box((-200, -1, -200), (200, 0, 200))
    return level


def room(width):
    """With 16 spawns, off any round number."""
    level, half = fw.Level(), width / 2
    level.add_box((-half, -1, -half), (half, 0, half))
    for side in (-half - 1, half):
        level.add_box((side, 0, -half), (side + 1, 9, half))
        level.add_box((-half, 0, side), (half, 9, side + 1))
    for index in range(16):
        level.add_spawn(((index % 4 - 1.5) * width / 4.3, 0, (index // 4 - 1.5) * width / 4.3))
    return level


class Masher:
    """Random play, with a mouse that never rests."""

    def __init__(self, seed, buttons=(0, 0, 0, 1, 1, 2)):
        self.random, self.choices = random.Random(seed), buttons
        self.yaw = self.pitch = self.turn = 0.0
        self.move, self.buttons = (0, 1), 0

    def __call__(self, dt):
        rng = self.random
        if rng.random() < 2 * dt:
            self.move = rng.choice([(0, 1), (0, 1), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0), (0, -1)])
        if rng.random() < 3 * dt:
            self.buttons, self.turn = rng.choice(self.choices), rng.uniform(-200, 200)
        self.yaw += (self.turn + rng.uniform(-60, 60)) * dt
        self.pitch = max(-60, min(60, self.pitch + rng.uniform(-90, 90) * dt))
        return fw.Input(self.move, yaw=self.yaw, pitch=self.pitch, buttons=self.buttons)


class Player:
    def __init__(self, game, server):
        self.game, self.server = game, server
        self.keys = IDLE  # an Input, or a function of dt that gives one
        self.frozen = False
        self.events = []

    def frame(self, dt):
        self.events += self.game.update(dt, self.keys(dt) if callable(self.keys) else self.keys)

    @property
    def character(self):
        """As the server has it."""
        return next(each for each in self.server.simulation.characters if each.id == self.game.player.id)

    def count(self, kind, of=None):
        identity = (of or self).game.player.id
        return sum((event.kind, event.character) == (kind, identity) for event in self.events)


class Match:
    def __init__(self, level=None, profile=None, fps=60, behaviors=(), **options):
        self.server = fw.Server(level or yard(), profile or fw.load_profile("basic"), **options)
        self.dt, self.players, self.events, self.behaviors = 1 / fps, [], [], behaviors

    def add(self, name="", **conditions):
        return self.seat(self.server.connect_local(fw.Conditions(**conditions), name=name, behaviors=self.behaviors))

    def seat(self, game):
        self.players.append(Player(game, self.server))
        return self.players[-1]

    def join(self, name="", **conditions):
        player = self.add(name, **conditions)
        self.until(lambda: player.game.state == "playing")
        self.run(1)
        return player

    def frame(self):
        self.events += self.server.update(self.dt)
        for player in self.players:
            if not player.frozen:
                player.frame(self.dt)

    def run(self, seconds, watch=None):
        """Returns what `watch` gave after each frame."""
        seen = []
        for _ in range(max(round(seconds / self.dt), 1)):
            self.frame()
            if watch:
                seen.append(watch())
        return seen

    def until(self, condition, seconds=10):
        """Returns how long it took."""
        for frames in range(round(seconds / self.dt)):
            if condition():
                return frames * self.dt
            self.frame()
        raise AssertionError(f"it didn't happen in {seconds} s")

    def count(self, kind):
        return sum(event.kind == kind for event in self.events)
