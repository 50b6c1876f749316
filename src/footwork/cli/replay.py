"""`footwork replay`."""

from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from footwork import COMPILED, FootworkError, arguments
from footwork.cli import options
from footwork.cli.launcher import Launcher

if TYPE_CHECKING:
    from footwork.recording.reader import Recording


def replay(
    file: Annotated[Path, typer.Argument(help="What --record wrote.", readable=False)],
    verify: Annotated[
        bool, typer.Option("--verify", help="Simulate it again, with no window, and name the first tick that differs.")
    ] = False,
    moves: Annotated[
        list[str] | None,
        typer.Option(metavar="MODULE", help="Import your moves and behaviours, to verify. Repeatable."),
    ] = None,
    start: Annotated[float, typer.Option(metavar="SECONDS", help="Begin this far in.")] = 0.0,
    frames: options.Frames = None,
    screenshot: options.Screenshot = None,
) -> None:
    """Watch a recording."""
    from footwork.game.sessions.replay import Replay
    from footwork.recording.playback import Playback
    from footwork.recording.reader import Recording

    if verify and (start or frames or screenshot):
        raise FootworkError("--verify shows nothing, so it takes no --start, --frames or --screenshot")
    launcher = Launcher(False, frames, screenshot)
    recording = Recording(file, *options.own_classes(moves))
    if recording.is_cut:
        print(f"It was cut short, and goes up to {recording.length / recording.tick_rate:.1f} s.", flush=True)
    if verify:
        _verify(recording)
        return
    playback = Playback(recording)
    playback.seek(arguments.number(start, "--start", 0.0, playback.duration))
    launcher.watch(Replay(playback), file.name)


def _verify(recording: "Recording") -> None:
    from footwork.recording.verifying import first_difference

    difference, release = first_difference(recording), version("footwork")
    if difference is not None:
        when = f"tick {difference.tick} ({difference.frame / recording.tick_rate:.2f} s in)"
        problem = f"{when} is the first that differs: {difference.what}"
        if recording.release != release:
            problem += f". It was recorded by footwork {recording.release}, and this is {release}"
        raise FootworkError(problem)
    print(f"All {recording.length:,} ticks come out the same, on the {'compiled' if COMPILED else 'interpreted'} core.")
