"""`footwork serve`."""

import sys
import time
from contextlib import ExitStack, closing
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from footwork import Event, arguments
from footwork.cli import options, pages
from footwork.cli.progress import load_with_progress
from footwork.errors import printable
from footwork.game.hud.combat import Kill
from footwork.game.hud.run_stats import roster_news
from footwork.game.interruption import interruption
from footwork.log import Log
from footwork.net.transport.address import DEFAULT_PORT, parse_address

if TYPE_CHECKING:
    from footwork.game.sessions.online import Host

# Seconds between status lines: on a terminal, where each replaces the last, and in a log.
STATUS_INTERVAL = {True: 1.0, False: 30.0}
RELAY_NEWS = {"joining": "The relay doesn't answer, and is being called again", "open": "The relay is back"}


def serve(
    level: Annotated[
        list[str] | None,
        typer.Argument(help=f"{options.LEVEL_HELP} Several are played in turn.", show_default=options.DEFAULT_LEVEL),
    ] = None,
    profile: options.ProfileName = None,
    host: options.Host = "127.0.0.1",
    port: Annotated[
        int | None, typer.Option(help="A UDP port; 0 takes any that is free.", show_default=str(DEFAULT_PORT))
    ] = None,
    via: Annotated[
        str | None, typer.Option(metavar="RELAY", help="Take players through this relay, with no port to open.")
    ] = None,
    web: pages.Port = None,
    web_url: pages.Url = None,
    certificate: pages.Certificate = None,
    title: pages.Title = None,
    bundle: pages.Bundle = None,
    bots: Annotated[int, typer.Option(metavar="N", help="Bots to play alongside.")] = 0,
    minutes: Annotated[
        float | None, typer.Option(metavar="M", help="Go on to the next level after this long, if no goal is reached.")
    ] = None,
    password: options.Password = None,
    max_players: Annotated[int, typer.Option(metavar="N", help="Bots don't count.")] = 32,
    identity: options.Identity = None,
    agones: Annotated[bool, typer.Option("--agones", help="Run as one match of an Agones fleet.")] = False,
    metrics: Annotated[
        str | None, typer.Option(metavar="[HOST:]PORT", help="Serve Prometheus metrics, by default on loopback.")
    ] = None,
    scale: options.Scale = None,
    solid: options.Solid = None,
    area: options.Area = None,
    record: options.Record = None,
    overwrite: options.Overwrite = False,
    moves: options.Moves = None,
) -> None:
    """Run a server, until Ctrl-C or SIGTERM."""
    from footwork.fleet.agones import Agones, Sidecar
    from footwork.fleet.metrics import Metrics
    from footwork.game.sessions.online import Host
    from footwork.game.sessions.rotation import Entry, Rotation
    from footwork.net.server.server import Server

    options.check_free(record, overwrite)
    pages.check_options(web, web_url, certificate)
    count, sources = options.bot_count(bots), level or [options.DEFAULT_LEVEL]
    page = pages.ServerPage(title, sources[0], bundle, moves) if via or web is not None else None
    limit = None if minutes is None else arguments.number(minutes, "--minutes", 0.01, 1e6)
    profiles, behaviors = cache(lambda source: options.profile_with(source, moves)), options.own_classes(moves)[1]
    load = cache(lambda source: load_with_progress(source, scale, solid, area, behaviors))
    settings = [profiles(options.profile_name(profile, each)) for each in sources]
    entries = [Entry(printable(Path(each).name), load(each), settings[at]) for at, each in enumerate(sources)]
    first = entries[0]
    # The monitors close after the server, so that its players are told before the pod is taken away.
    with interruption() as stop, closing(Log()) as log, ExitStack() as monitors:
        sidecar = Sidecar() if agones else None
        meters = None if metrics is None else monitors.enter_context(closing(Metrics(metrics)))
        with Server(first.level, first.profile, password=password, max_players=max_players) as server:
            match_host = Host(server, first.profile, count, live=True)
            console, rotation = Console(match_host, log), Rotation(match_host, entries, limit)
            addresses, links = [], []
            if not via or port is not None or host != "127.0.0.1" or agones:  # with a relay, only if it is asked to
                addresses.append(server.listen(host, DEFAULT_PORT if port is None else port, identity=identity))
            if page and web is not None:
                links.append(pages.open_port(server, page.site(entries), host, web, web_url, certificate))
            if page and via:
                addresses.append(server.listen_via(via, identity=identity))
                links += pages.publish(server, partial(page.site, entries))
            ways = [*[f"footwork join {each}" for each in addresses], *links]
            log.write(f"Serving {first.name}. Join with:\n\n" + "".join(f"  {each}\n" for each in ways) + "\n")
            if meters:
                console.say(f"Metrics are at {meters.url}")
            match = monitors.enter_context(Agones(sidecar, parse_address(addresses[0]))) if sidecar else None
            began = last = time.perf_counter()
            with options.recording(server, record, overwrite):
                while not stop.is_set() and not (match and match.match_is_over):
                    # Waking on the tick, and not a tick after the last wake, keeps the pace even.
                    period = 1.0 / server.simulation.tick_rate
                    time.sleep(period - (time.perf_counter() - began) % period)
                    before, last = last, time.perf_counter()
                    events = console.run(last - before)
                    if entry := rotation.update(last - before, events):
                        console.say(f"Now serving {entry.name}")
                    if meters:
                        meters.update(server, events, time.perf_counter() - last)
                    if match:
                        match.update(last - before, server.simulation.tick, len(server.players))
            console.say("Stopped")


class Console:
    """Runs the host, and says who comes, goes and kills, and how busy it is."""

    def __init__(self, host: "Host", log: Log) -> None:
        self._host, self._log = host, log
        self._relay_state = "open"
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
        if (state := self._host.server.relay_state) not in (None, self._relay_state):
            self._relay_state = str(state)
            self.say(RELAY_NEWS.get(self._relay_state, self._relay_state.removeprefix("closed: ").capitalize()))
        if self._seconds >= STATUS_INTERVAL[self._on_terminal]:
            server = self._host.server
            players, simulation = len(server.players), server.simulation
            counts = f"players {players}, bots {len(simulation.characters) - players}"
            self.say(f"Tick {simulation.tick}: {counts}, {self._busy / self._seconds:.1%} busy", self._on_terminal)
            self._seconds = self._busy = 0.0
        return events

    def say(self, line: str, replaceable: bool = False) -> None:
        self._log.write(line.ljust(self._width) + ("\r" if replaceable else "\n"))
        self._width = len(line) if replaceable else 0
