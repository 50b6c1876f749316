"""Soak a real server on loopback: visitors join, vanish, freeze and send rubbish, while steady players play on."""

import argparse
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

import psutil
from visitors import HABITS, Clock, Player, Steady, Visit

import footwork as fw
from footwork.net.transport.address import FORM

STEADY_PLAYERS = 3
FRAME = 1 / 30
MIB = 1 << 20
# Seconds: between visitors, between lines of progress, and for the server to start or to drop those who vanished.
ARRIVAL_INTERVAL, REPORT_INTERVAL, PATIENCE = 1.0, 60.0, 60.0
# The longest that a steady player may wait for a packet, and for a move: the dead lie still for a while.
MAX_SILENCE, MAX_STILLNESS = 3.0, 10.0
MAX_GROWTH = 2 * MIB


class Failure(Exception):
    pass


@contextmanager
def serving(level: str) -> Iterator[tuple[psutil.Popen, str]]:
    """A `footwork serve` process, and its address."""
    with tempfile.TemporaryDirectory() as folder:
        log, errors = Path(folder, "log"), Path(folder, "errors")
        command = [sys.executable, "-m", "footwork", "serve", level, "--host", "127.0.0.1", "--port", "0"]
        command += ["--max-players", "64", "--identity", str(Path(folder, "identity.pem"))]
        with log.open("w") as out, errors.open("w") as err:
            process = psutil.Popen(command, stdin=subprocess.DEVNULL, stdout=out, stderr=err)
        try:
            deadline = time.monotonic() + PATIENCE
            while not (address := FORM.search(log.read_text())):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise Failure("the server didn't start")
                time.sleep(0.05)
            yield process, address[0]
        finally:
            if process.poll() is None:
                process.kill()
            process.wait()
            if complaint := errors.read_text().strip():
                raise Failure(f"the server wrote: {complaint}")


class Soak:
    def __init__(self, server: psutil.Popen, address: str, seed: int) -> None:
        self._server, self._address, self._random = server, address, random.Random(seed)
        self._clock, self._last_frame = Clock(), time.monotonic()
        self._visits: dict[Player, Visit] = {}
        self.steady = [
            Steady(address, f"Steady {number}", self._clock, self._random.random()) for number in range(STEADY_PLAYERS)
        ]
        self.visitors: Counter[str] = Counter()
        self.memory: list[int] = []  # the server's resident bytes, as each visitor arrives

    def gather(self) -> None:
        for player in self.steady:
            for _ in player.join():
                self._wait_for_frame()

    def disturb(self, seconds: float, interval: float) -> None:
        habits, began, reports = cycle(HABITS), time.monotonic(), 1
        while (elapsed := time.monotonic() - began) < seconds or self.visitors.total() < len(HABITS):
            self._frame()
            if elapsed >= self.visitors.total() * interval:
                habit, player = next(habits), Player(self._address, "Visitor", self._clock, self._random.random())
                self._visits[player] = habit(player)
                self.visitors[habit.__name__.replace("_", " ")] += 1
                self.memory.append(self._server.memory_info().rss)
            if elapsed >= reports * REPORT_INTERVAL:
                reports += 1
                print(
                    f"{elapsed:5.0f} s: {self.visitors.total()} visitors, {self.memory[-1] / MIB:.1f} MiB", flush=True
                )

    def settle(self) -> None:
        """Every visitor vanishes, and the server must drop them all."""
        while self._visits:
            self._visits.popitem()[0].vanish()
        for _ in self._clock.frames(PATIENCE):
            self._frame()
            if all(len(player.game.others) == STEADY_PLAYERS - 1 for player in self.steady):
                return
        raise Failure(f"visitors were still in the game {PATIENCE:g} s after they vanished")

    def _wait_for_frame(self) -> None:
        time.sleep(max(self._last_frame + FRAME - time.monotonic(), 0.0))
        before, self._last_frame = self._last_frame, time.monotonic()
        self._clock.dt = self._last_frame - before

    def _frame(self) -> None:
        self._wait_for_frame()
        if self._server.poll() is not None:
            raise Failure(f"the server exited with status {self._server.returncode}")
        for steady in self.steady:
            steady.frame()
            # A slow frame here is not the server's fault.
            steady.watch(min(self._clock.dt, 3 * FRAME), self.steady)
            check_play(steady)
        for player, visit in list(self._visits.items()):
            try:
                next(visit)
            except StopIteration:
                player.vanish()
                del self._visits[player]


def check_play(player: Steady) -> None:
    name = player.game.player.name
    if player.game.state != "playing":
        raise Failure(f"{name} is {player.game.state}")
    for sign, seconds in player.longest_wait.items():
        if seconds > (MAX_SILENCE if sign == "a packet" else MAX_STILLNESS):
            raise Failure(f"{name} waited {seconds:.1f} s for {sign}")


def check_memory(samples: list[int]) -> str:
    """Compares the last quarter of the run with the second: the first is for warming up."""
    quarter = len(samples) // 4
    early, late = statistics.median(samples[quarter : 2 * quarter]), statistics.median(samples[-quarter:])
    summary = (
        f"{early / MIB:.1f} MiB in the second quarter, {late / MIB:.1f} in the last, peak {max(samples) / MIB:.1f}"
    )
    if late - early > MAX_GROWTH:
        raise Failure(f"the server's memory grew: {summary}")
    return summary


def run(level: str, seconds: float, seed: int) -> None:
    with serving(level) as (server, address):
        soak = Soak(server, address, seed)
        soak.gather()
        soak.disturb(seconds, min(ARRIVAL_INTERVAL, seconds / (2 * len(HABITS))))
        soak.settle()
        print(f"{soak.visitors.total()} visitors:", ", ".join(f"{n} {habit}" for habit, n in soak.visitors.items()))
        for player in soak.steady:
            waits = ", ".join(f"{wait:.2f} s for {sign}" for sign, wait in player.longest_wait.items())
            print(f"{player.game.player.name}: {player.game.stats.corrections} corrections; waited at most {waits}")
            player.game.close()
        print(f"Server: {sum(server.cpu_times()[:2]):.0f} s of processor time; {check_memory(soak.memory)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=1200.0)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--level", default="arena")
    options = parser.parse_args()
    if not options.seconds > 0:
        parser.error("--seconds must be more than 0")
    try:
        run(options.level, options.seconds, options.seed)
    except (Failure, fw.FootworkError) as error:
        sys.exit(f"Failed with seed {options.seed}: {error}")
    print("Passed")


if __name__ == "__main__":
    main()
