"""`footwork relay`."""

import time
from contextlib import closing
from typing import Annotated

import typer

from footwork import arguments
from footwork.cli import options, pages
from footwork.game.interruption import interruption
from footwork.log import Log
from footwork.net.transport.address import RELAY_PORT

STATUS_INTERVAL = 1.0  # seconds


def relay(
    host: options.Host = "127.0.0.1",
    port: Annotated[int, typer.Option(help="A UDP port; 0 takes any that is free.")] = RELAY_PORT,
    identity: options.Identity = None,
    web: pages.Port = None,
    web_url: pages.Url = None,
    certificate: pages.Certificate = None,
    max_rooms: Annotated[int, typer.Option(metavar="N", help="Hosts at once.")] = 64,
    idle: Annotated[float, typer.Option(metavar="MINUTES", help="Close a room that has had no guest so long.")] = 60.0,
) -> None:
    """Pass players on to hosts that have no open port, until Ctrl-C or SIGTERM."""
    from footwork.net.relay.relay import Relay
    from footwork.net.transport.identity import default_file, load_identity

    pages.check_options(web, web_url, certificate)
    limits = arguments.whole(max_rooms, "--max-rooms", 1, 1000), 60.0 * arguments.number(idle, "--idle", 0.01, 1e6)
    port, own = arguments.whole(port, "--port", 0, 65535), load_identity(identity or default_file("relay.pem"))
    with interruption() as stop, closing(Log()) as log, Relay(host, port, own, *limits) as running:
        url = None if web is None else running.serve_pages(web, web_url, certificate)
        log.write(f"Relaying. Host a game with:\n\n  footwork serve --via {running.address}\n\n")
        log.write(f"Browsers' links will start with {url}\n" if url else "")
        said, said_at = (0, 0), 0.0
        while not stop.is_set():
            running.wait()
            running.update(now := time.perf_counter())
            if now > said_at + STATUS_INTERVAL:
                counts, said_at = (len(running.rooms), sum(room.guests for room in running.rooms.values())), now
                log.write("Rooms {}, guests {}\n".format(*counts) if counts != said else "")
                said = counts
        log.write("Stopped\n")
