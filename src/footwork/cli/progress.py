"""Loads a level for a command, with a progress bar when that takes long."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from footwork.errors import printable
from footwork.loading import read_level
from footwork.world.level import Level

DELAY = 1.0  # seconds before the bar shows


def load_with_progress(
    source: str, scale: float | None, solid: list[str] | None, area: str | None, behaviors: Sequence[type] = ()
) -> Level:
    """`load_level`, with what it would warn of as a plain line on stderr."""
    with progress_bar() as progress:
        level, report = read_level(source, progress, scale=scale, solid=solid or None, area=area, behaviors=behaviors)
    if warning := report.warning():
        print(printable(f"footwork: {source}: {warning}"), file=sys.stderr)
    return level


@contextmanager
def progress_bar() -> Iterator[Callable[[str, float], None]]:
    """Where stderr is no terminal, each stage gets a line in place of the bar."""
    console = Console(stderr=True)
    columns = [TextColumn("{task.description}"), BarColumn(), TaskProgressColumn(), TimeElapsedColumn()]
    bar = Progress(*columns, console=console, transient=True)
    task = bar.add_task("", total=1.0)
    show_at = time.monotonic() + DELAY
    shown = ""

    def update(stage: str, share: float) -> None:
        nonlocal shown
        if time.monotonic() < show_at or (not shown and share == 1.0):
            return
        if console.is_terminal:
            bar.update(task, description=stage, completed=min(share, 0.99))
            bar.start()
        elif stage != shown:
            print(f"{stage}...", file=sys.stderr)
        shown = stage

    try:
        yield update
    finally:
        if bar.live.is_started:
            bar.stop()
