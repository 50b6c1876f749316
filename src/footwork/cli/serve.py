"""`footwork serve`."""

import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from footwork.character.event import Event
from footwork.cli import options
from footwork.cli.progress import load_with_progress
from footwork.cli.recordings import Overwrite, Record, check_free, recording
from footwork.errors import printable
from footwork.game.hud.combat import Kill
from footwork.game.hud.run_stats import roster_news
from footwork.game.interruption import interruption
from footwork.loading import load_profile
from footwork.net.transport.address import DEFAULT_PORT

if TYPE_CHECKING:
    from footwork.game.sessions.hosting import Host

# Seconds between status lines: on a terminal, where each replaces the last, and in a log.
STATUS_INTERVAL = {True: 1.0, False: 30.0}


def serve(
    level: options.LevelName = options.DEFAULT_LEVEL,
    profile: Annotated[
        str | None, typer.Option(metavar="P", help=f"A preset, or a TOML file. {options.PROFILE_DEFAULT}")
    ] = None,
    host: Annotated[str, typer.Option(help="Listen here; 0.0.0.0 lets other machines join.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(help="A UDP port; 0 takes any that is free.")] = DEFAULT_PORT,
    bots: Annotated[int, typer.Option(metavar="N", help="Bots to play alongside.")] = 0,
    password: options.Password = None,
    max_players: Annotated[int, typer.Option(metavar="N", help="Bots don't count.")] = 32,
    identity: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the key and certificate here.", readable=False)
    ] = None,
    agones: Annotated[bool, typer.Option("--agones", help="Run as one match of an Agones fleet.")] = False,
    metrics: Annotated[
        str | None, typer.Option(metavar="[HOST:]PORT", help="Serve Prometheus metrics, by default on loopback.")
    ] = None,
    scale: options.Scale = None,
    solid: options.Solid = None,
    area: options.Area = None,
    record: Record = None,
    overwrite: Overwrite = False,
) -> None:
    """Run a server, until Ctrl-C or SIGTERM."""
    from footwork.fleet.monitors import Monitors
    from footwork.game.sessions.hosting import Host
    from footwork.net.server.server import Server

    check_free(record, overwrite)
    count, settings = options.bot_count(bots), load_profile(options.profile_name(profile, level))
    loaded = load_with_progress(level, scale, solid, area)
    with (
        interruption() as stop,
        Monitors(agones, metrics) as monitors,
        Server(loaded, settings, password=password, max_players=max_players) as server,
    ):
        running = Host(server, settings, count)
        address = server.listen(host, port, identity=identity)
        print(f"Serving {printable(Path(level).name)}. Join with:\n\n  footwork join {address}\n", flush=True)
        monitors.start(address)
        console = Console(running)
        began = last = time.perf_counter()
        with recording(server, record, overwrite):
            while not stop.is_set() and not monitors.match_is_over:
                # Waking on the tick, and not a tick after the last wake, keeps the pace even.
                period = 1.0 / server.simulation.tick_rate
                time.sleep(period - (time.perf_counter() - began) % period)
                before, last = last, time.perf_counter()
                events = console.run(last - before)
                monitors.update(server, events, last - before, time.perf_counter() - last)
        console.say("Stopped")


class Console:
    """Runs the host, and says who comes, goes and kills, and how busy it is."""

    def __init__(self, host: "Host") -> None:
        self._host = host
        self._on_terminal = sys.stdout.isatty()
        self._seconds = self._busy = 0.0
        self._width = 0  # of the status line that is showing

    def run(self, dt: float) -> list[Event]:
        began = time.perf_counter()
        events = self._host.update(dt)
        self._busy += time.perf_counter() - began
        self._seconds += dt
        for event in events:
            if event.kind == "death":
                names = {character.id: character.name for character in self._host.server.simulation.characters}
                self.say(str(Kill.of(event, names)))
            elif news := roster_news(event):
                self.say(news)
        if self._seconds >= STATUS_INTERVAL[self._on_terminal]:
            server = self._host.server
            players, simulation = len(server.players), server.simulation
            counts = f"players {players}, bots {len(simulation.characters) - players}"
            self.say(f"Tick {simulation.tick}: {counts}, {self._busy / self._seconds:.1%} busy", self._on_terminal)
            self._seconds = self._busy = 0.0
        return events

    def say(self, line: str, replaceable: bool = False) -> None:
        print(line.ljust(self._width), end="\r" if replaceable else "\n", flush=True)
        self._width = len(line) if replaceable else 0
