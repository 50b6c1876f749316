"""Draws a level into an image file, with no display."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from footwork.errors import FootworkError, brief, printable
from footwork.picture.side import draw_side
from footwork.picture.views import draw_views
from footwork.world.level import Level, layout_of

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp")

Points = Sequence[Sequence[float]]


def check_picture_path(file: str | os.PathLike[str]) -> None:
    """For a command to call before long work."""
    path = Path(file)
    if path.suffix.lower() not in SUFFIXES:
        raise FootworkError(f"a picture's name must end in one of {', '.join(SUFFIXES)}, not be {brief(str(path))}")
    if not os.path.isdir(path.parent):
        raise FootworkError(printable(f"can't write {path}: there is no folder {path.parent}"))


def save_picture(level: Level, file: str | os.PathLike[str], *, route: Points = (), reachable: Points = ()) -> None:
    """`route` is the points that a character passed through, in order, and `reachable` those where it could stand."""
    check_picture_path(file)
    if not layout_of(level).parts:
        raise FootworkError("the level is empty, so there is nothing to draw")
    image = (draw_side if level.planar else draw_views)(
        level, *(np.array(each, np.float64).reshape(-1, 3) for each in (route, reachable))
    )
    try:
        image.save(file)
    except OSError as error:
        raise FootworkError(printable(f"can't write {os.fspath(file)}: {error.strerror or error}")) from None
