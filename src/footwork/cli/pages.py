"""What `web`, `serve` and `relay` share: the options for a page, and its port."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from footwork import arguments
from footwork.cli import options
from footwork.errors import FootworkError, printable

if TYPE_CHECKING:
    from footwork.game.sessions.rotation import Entry
    from footwork.net.server.server import Server
    from footwork.net.transport.web.port import WebPort

Site = dict[str, bytes]

Title = Annotated[str | None, typer.Option(help="The page's title.", show_default="the level's name")]
Bundle = Annotated[
    Path | None,
    typer.Option(metavar="FOLDER", help="Copy Pyodide and three.js from this npm install, in place of their CDN."),
]
Port = Annotated[
    int | None, typer.Option(metavar="PORT", help="Let browsers play, at this TCP and UDP port. 0 is any that is free.")
]
Url = Annotated[str | None, typer.Option(metavar="URL", help="Where browsers find --web: its name, or your proxy's.")]
Certificate = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Serve --web by HTTPS, with this PEM chain and key.", readable=False)
]


def check_options(web: int | None, url: str | None, certificate: Path | None) -> None:
    if web is not None:
        arguments.whole(web, "--web", 0, 65535)
    elif url is not None or certificate is not None:
        raise FootworkError(f"{'--certificate' if url is None else '--web-url'} needs --web PORT")


class ServerPage:
    """Made before anything else imports the user's modules, so that it sees which files they bring."""

    def __init__(self, title: str | None, level: str, bundle: Path | None, moves: list[str] | None) -> None:
        from footwork.game.page.export import libraries
        from footwork.game.page.export.scripts import users_sources
        from footwork.game.page.export.site import checked_title

        self._title, self._bundled = checked_title(title, level), {} if bundle is None else libraries.bundle(bundle)
        self._modules, before = [options.module_name(each) for each in moves or ()], set(sys.modules)
        options.own_classes(moves)
        self._sources = users_sources(self._modules, before)
        self._site: Site = {}

    def site(self, entries: Sequence["Entry"]) -> Site:
        from footwork.game.page.export.site import Game, make_site

        first, levels = entries[0], [each.level for each in entries]
        game = Game(self._title, first.level, first.profile, 0, self._modules, self._sources, levels)
        self._site = self._site or make_site(game, self._bundled, warn)
        return self._site


def port_for(
    site: Site, host: str, port: int, url: str | None = None, certificate: Path | None = None, plays: bool = True
) -> "WebPort":
    from footwork.net.transport.web import site as served
    from footwork.net.transport.web.port import WebPort

    files = {name: served.tagged(content) for name, content in site.items()}
    return WebPort(served.Site(lambda room: files, False, url), host, port, certificate, plays)


def open_port(server: "Server", site: Site, host: str, port: int, url: str | None, certificate: Path | None) -> str:
    """Returns the link."""
    from footwork.net.server.server import add_listener

    add_listener(server, opened := port_for(_marked(site, server), host, port, url, certificate))
    return opened.url


def publish(server: "Server", make_site: Callable[[], Site]) -> list[str]:
    """Returns the link at the server's relay, if that takes browsers and the page can be made."""
    from footwork.net.server.server import relay_of

    relay = relay_of(server)
    if relay is None or not relay.url:
        return []
    try:
        relay.publish(_marked(make_site(), server))
    except FootworkError as error:
        warn(f"browsers can't join, since {printable(str(error))}")
        return []
    return [relay.url]


def _marked(site: Site, server: "Server") -> Site:
    from footwork.net.server.server import has_password
    from footwork.net.transport.web.site import LOCKED

    return site | ({LOCKED: b""} if has_password(server) else {})


def warn(problem: str) -> None:
    print(f"footwork: {problem}", file=sys.stderr, flush=True)
