"""`footwork solve`: shows that a level can be finished."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from footwork import Profile, Simulation, arguments
from footwork.cli import options
from footwork.errors import printable
from footwork.geometry.vector import Vec, lerp
from footwork.navigation.solver.explorer import RATE, Explorer
from footwork.navigation.solver.solve import polished, search
from footwork.world.level import Level, layout_of

NONE_FOUND = 3  # the exit status, since 1 is a bad level and 2 a bad option
MOST_LISTED = 12


def solve(
    level: Annotated[str, typer.Argument(help=options.LEVEL_HELP)],
    profile: options.ProfileName = None,
    seconds: Annotated[float, typer.Option(help="Give up after this long.")] = 60.0,
    seed: Annotated[int, typer.Option(help="Another gives another run.")] = 0,
    to: Annotated[str | None, typer.Option(metavar="NAME", help="The goal to reach. By default, any.")] = None,
    picture: Annotated[str | None, typer.Option(metavar="FILE", help="Draw the run into this image.")] = None,
    record: options.Record = None,
    overwrite: options.Overwrite = False,
    scale: options.Scale = None,
    solid: options.Solid = None,
    area: options.Area = None,
    moves: options.Moves = None,
) -> None:
    """Search for a run from the spawn to a goal. The exit status is 3 if it finds none."""
    from footwork.cli.progress import load_with_progress, progress_bar
    from footwork.picture import check_picture_path, save_picture

    limit = arguments.number(seconds, "--seconds", 0.001)
    options.check_free(record, overwrite)
    if picture is not None:
        check_picture_path(picture)
    hero = options.profile_with(options.profile_name(profile, level), moves)
    loaded = load_with_progress(level, scale, solid, area, options.own_classes(moves)[1])
    start = time.perf_counter()
    with progress_bar() as progress:
        explorer = search(
            loaded, hero, to, limit, seed, lambda _: progress("Searching", (time.perf_counter() - start) / limit)
        )
    spent, route = time.perf_counter() - start, []
    if explorer.found is None:
        print(f"Found no run in {spent:.0f} s, which doesn't prove that there is none.", end=" ")
        print(f"It came within {explorer.nearest:.1f} m of a goal's middle.")
    else:
        route = _replay(loaded, hero, explorer, record, overwrite)
        print(f"Found a run of {(len(route) - 1) / RATE:.1f} s, in {spent:.1f} s.")
    missed = list(_missed(loaded, explorer))
    if missed:
        print("Not reached before the search ended:", *missed[:MOST_LISTED], sep="\n  ")
        print(f"  and {len(missed) - MOST_LISTED} more\n" * (len(missed) > MOST_LISTED), end="")
    if picture is not None:
        save_picture(loaded, picture, route=route, reachable=[] if route else explorer.footholds())
        print(printable(f"Saved the picture {picture}"))
    if explorer.found is None:
        raise typer.Exit(NONE_FOUND)


def _replay(level: Level, profile: Profile, explorer: Explorer, file: Path | None, overwrite: bool) -> list[Vec]:
    simulation = Simulation(level)
    hero = simulation.spawn(profile, name="Solver")
    route = [hero.position]
    with options.recording(simulation, file, overwrite):
        for wish in polished(explorer):
            hero.input = wish
            simulation.step()
            route.append(hero.position)
    return route


def _missed(level: Level, explorer: Explorer) -> Iterator[str]:
    layout = layout_of(level)
    for volume in layout.volumes:
        if volume.kind != "hazard" and volume.piece not in explorer.runner.reached:
            yield _line(volume.kind, volume.name, lerp(volume.low, volume.high, 0.5), level.planar)
    for spec in layout.entities:
        if "pickup" in [each.name for each in spec.behaviors] and spec.id not in explorer.runner.touched:
            yield _line("pick-up", spec.name, spec.position, level.planar)


def _line(kind: str, name: str, at: Vec, planar: bool) -> str:
    place = ", ".join(f"{round(each, 1) + 0.0:g}" for each in at[: 2 if planar else 3])
    return printable(f"{kind} {name[:60]!r} at ({place})" if name else f"{kind} at ({place})")
