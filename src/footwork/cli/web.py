"""`footwork web`."""

import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Annotated

import typer

from footwork import arguments
from footwork.cli import options
from footwork.cli.progress import load_with_progress
from footwork.errors import FootworkError, printable

MAX_BOTS = 8
PORT = 8000


def web(
    level: options.LevelName = options.DEFAULT_LEVEL,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Write the site here.", readable=False)] = None,
    profile: options.ProfileName = None,
    moves: options.Moves = None,
    title: Annotated[str | None, typer.Option(help="The page's title.", show_default="the level's name")] = None,
    bots: Annotated[
        int | None,
        typer.Option(metavar="N", help=f"Bots to play with: {options.DEFAULT_BOTS} in the arena, else none."),
    ] = None,
    zip_: Annotated[bool, typer.Option("--zip", help="Write DIR.zip too, for itch.io.")] = False,
    bundle: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Copy Pyodide and three.js from this npm install, in place of their CDN."),
    ] = None,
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
    from footwork.game.page.export.folder import archive_for, write_site
    from footwork.game.page.export.preview import preview_server
    from footwork.game.page.export.scripts import users_sources
    from footwork.game.page.export.site import Game, make_site

    _check_outputs(out, zip_, serve, port)
    count = arguments.whole(options.DEFAULT_BOTS * (level == "arena") if bots is None else bots, "--bots", 0, MAX_BOTS)
    port = arguments.whole(PORT if port is None else port, "--port", 0, 65535)
    bundled = {} if bundle is None else libraries.bundle(bundle)
    modules, before = [options.module_name(each) for each in moves or ()], set(sys.modules)
    behaviors, sources = options.own_classes(moves)[1], users_sources(modules, before)
    settings = options.profile_with(options.profile_name(profile, level), moves)
    loaded, name = load_with_progress(level, scale, solid, area, behaviors), printable(title or Path(level).stem)
    site = make_site(Game(name, loaded, settings, count, modules, sources), bundled, _warn)
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        server = stack.enter_context(preview_server(site, port)) if serve else None
        if out is not None:
            write_site(site, out, archive := archive_for(out) if zip_ else None)
            fetched = "" if bundled else " Its page also takes Pyodide and three.js from their CDN."
            print(f"Wrote {printable(str(out))}: {sum(map(len, site.values())) / 1e6:.1f} MB.{fetched}", flush=True)
            if archive is not None:
                print(f"Wrote {printable(str(archive))}: {archive.stat().st_size / 1e6:.1f} MB.", flush=True)
        if server is not None:
            print(f"Play it at http://127.0.0.1:{server.server_port}/ (Ctrl-C stops).", flush=True)
            server.serve_forever()


def _check_outputs(out: Path | None, zip_: bool, serve: bool, port: int | None) -> None:
    if out is None and (zip_ or not serve):
        advice = "--zip needs --out DIR" if zip_ else "give --out DIR to write the site, or --serve to try it"
        raise FootworkError(advice)
    if out is not None and out.suffix.lower() == ".zip":
        raise FootworkError(f"--out is a folder; for {out.name}, give --out {out.with_suffix('')} --zip")
    if port is not None and not serve:
        raise FootworkError("--port needs --serve")


def _warn(problem: str) -> None:
    print(f"footwork: {problem}", file=sys.stderr, flush=True)
