"""`footwork web`."""

import sys
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from footwork import arguments
from footwork.cli import options, pages
from footwork.cli.progress import load_with_progress
from footwork.errors import FootworkError, NetworkError, printable

if TYPE_CHECKING:
    from footwork.net.transport.web.port import WebPort

MAX_BOTS = 8
PORT = 8000


def web(
    level: options.LevelName = options.DEFAULT_LEVEL,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Write the site here.", readable=False)] = None,
    profile: options.ProfileName = None,
    moves: options.Moves = None,
    title: pages.Title = None,
    bots: Annotated[
        int | None,
        typer.Option(metavar="N", help=f"Bots to play with: {options.DEFAULT_BOTS} in the arena, else none."),
    ] = None,
    zip_: Annotated[bool, typer.Option("--zip", help="Write DIR.zip too, for itch.io.")] = False,
    bundle: pages.Bundle = None,
    interpreted: Annotated[
        bool, typer.Option("--interpreted", help="Leave out the compiled core, which is larger and faster.")
    ] = False,
    serve: Annotated[bool, typer.Option("--serve", help="Preview it on this machine, until Ctrl-C.")] = False,
    port: Annotated[
        int | None, typer.Option(help="For --serve. 0 is any that is free.", show_default=str(PORT))
    ] = None,
    scale: options.Scale = None,
    solid: options.Solid = None,
    area: options.Area = None,
) -> None:
    """Export a level as a static site that plays it in a browser."""
    from footwork.game.page.export import libraries
    from footwork.game.page.export.core import web_core
    from footwork.game.page.export.folder import archive_for, write_site
    from footwork.game.page.export.scripts import users_sources
    from footwork.game.page.export.site import Game, checked_title, make_site

    _check_outputs(out, zip_, serve, port)
    name = checked_title(title, level)
    count = arguments.whole(options.DEFAULT_BOTS * (level == "arena") if bots is None else bots, "--bots", 0, MAX_BOTS)
    port = arguments.whole(PORT if port is None else port, "--port", 0, 65535)
    bundled = {} if bundle is None else libraries.bundle(bundle)
    modules, before = [options.module_name(each) for each in moves or ()], set(sys.modules)
    behaviors, sources = options.own_classes(moves)[1], users_sources(modules, before)
    settings = options.profile_with(options.profile_name(profile, level), moves)
    loaded = load_with_progress(level, scale, solid, area, behaviors)
    core = web_core(not interpreted)
    site = make_site(Game(name, loaded, settings, count, modules, sources), bundled, pages.warn, core)
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        server = stack.enter_context(closing(_preview(site, port))) if serve else None
        if out is not None:
            write_site(site, out, archive := archive_for(out) if zip_ else None)
            fetched = "" if bundled else " Its page also takes Pyodide and three.js from their CDN."
            print(f"Wrote {printable(str(out))}: {sum(map(len, site.values())) / 1e6:.1f} MB.{fetched}", flush=True)
            if archive is not None:
                print(f"Wrote {printable(str(archive))}: {archive.stat().st_size / 1e6:.1f} MB.", flush=True)
        if server is not None:
            print(f"Play it at {server.url} (Ctrl-C stops).", flush=True)
        print(core.news, flush=True)
        while server is not None:
            server.wait(0.2)
            server.poll(time.perf_counter(), lambda host: False)
            server.flush(time.perf_counter())


def _preview(site: pages.Site, port: int) -> "WebPort":
    try:
        return pages.port_for(site, "127.0.0.1", port, plays=False)
    except NetworkError as error:
        raise FootworkError(f"{error}; choose another with --port") from None


def _check_outputs(out: Path | None, zip_: bool, serve: bool, port: int | None) -> None:
    if out is None and (zip_ or not serve):
        advice = "--zip needs --out DIR" if zip_ else "give --out DIR to write the site, or --serve to try it"
        raise FootworkError(advice)
    if out is not None and out.suffix.lower() == ".zip":
        raise FootworkError(f"--out is a folder; for {out.name}, give --out {out.with_suffix('')} --zip")
    if port is not None and not serve:
        raise FootworkError("--port needs --serve")
