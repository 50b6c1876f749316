"""`--record`, which `play` and `serve` share."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from footwork.errors import FootworkError, printable
from footwork.local import Local

if TYPE_CHECKING:
    from footwork.net.server.server import Server

Record = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Record the game, for footwork replay.", readable=False)
]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Let --record replace a file that exists.")]


def check_free(file: Path | None, overwrite: bool) -> None:
    """Before a long load."""
    if file is None and overwrite:
        raise FootworkError("--overwrite needs --record")
    if file is not None and os.path.lexists(file) and not overwrite:
        raise FootworkError(f"{printable(str(file))} exists; add --overwrite to replace it")


@contextmanager
def recording(game: "Local | Server", file: Path | None, overwrite: bool) -> Iterator[None]:
    if file is None:
        yield
        return
    from footwork.recording.recorder import record

    with record(game, file, overwrite=overwrite):
        yield
    print(f"Recorded to {printable(str(file))}")
