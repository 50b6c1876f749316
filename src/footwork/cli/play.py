"""`footwork play`."""

import os
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from footwork.cli.progress import load_with_progress
from footwork.errors import FootworkError, brief, printable
from footwork.game.errors import NoDisplayError
from footwork.game.solo import Solo
from footwork.loading import load_profile
from footwork.local import Local
from footwork.profile import PRESETS

if TYPE_CHECKING:
    from PIL.Image import Image

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg")


def play(
    level: Annotated[str, typer.Argument(help="A glTF, GLB or OBJ file, or a built-in level.")] = "gym",
    profile: Annotated[
        str, typer.Option(metavar="P", help="A preset, or a TOML file, which is reloaded when it is saved.")
    ] = "basic",
    bot: Annotated[bool, typer.Option("--bot", help="Watch a bot play.")] = False,
    frames: Annotated[str | None, typer.Option(metavar="N", help="Stop after this many frames.")] = None,
    screenshot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the last frame, as PNG or JPEG.", readable=False)
    ] = None,
    scale: Annotated[float | None, typer.Option(help="Multiply the file's lengths by this.")] = None,
    solid: Annotated[
        list[str] | None, typer.Option(metavar="PATTERN", help="Only objects with such names are solid. Repeatable.")
    ] = None,
) -> None:
    """Walk round a level. With no display, a bot does, and its route is saved as a picture."""
    frame_count = None if frames is None else _frame_count(frames)
    if screenshot is not None:
        _check_writable(screenshot)
    load_profile(profile)  # a mistake in it is reported before a long load, and an edit during one still counts
    with Local(load_with_progress(level, scale, solid), load_profile(profile)) as game:
        solo = Solo(game, None if profile in PRESETS else Path(profile))
        try:
            picture = _play_in_window(game, printable(Path(level).name), solo, bot, frame_count)
        except NoDisplayError as error:
            print(f"No window: {error}. A bot plays instead.", flush=True)
            _play_unseen(game, frame_count, screenshot)
            return
    if screenshot is not None:
        try:
            picture.save(screenshot)
        except OSError as error:
            raise _unwritable(screenshot, error) from None
        print(f"Saved the last frame to {printable(str(screenshot))}")


def _play_in_window(game: Local, title: str, solo: Solo, bot: bool, frames: int | None) -> "Image":
    try:
        import raylib  # noqa: F401  (it links to the system's window libraries, which a server may lack)
    except ImportError as error:
        raise NoDisplayError(f"raylib can't be loaded ({error})") from None
    from footwork.game.app import run_window

    return run_window(game, title, solo=solo, bot=bot, frames=frames)


def _play_unseen(game: Local, frames: int | None, file: Path | None) -> None:
    from footwork.game.headless import run_bot
    from footwork.picture import save_picture

    route = run_bot(game, frames, print)
    if file is None:
        names = (Path("footwork-route.png" if number == 1 else f"footwork-route-{number}.png") for number in count(1))
        file = next(name for name in names if not os.path.lexists(name))
    save_picture(game.level, file, route=route)
    print(f"Saved a picture of its route to {printable(str(file.absolute()))}")


def _frame_count(text: str) -> int:
    """Parsed here, so that a bad one gets one line like any other mistake."""
    try:
        if int(text) >= 1:
            return int(text)
    except ValueError:
        pass
    raise FootworkError(f"--frames must be a whole number, 1 or more, not {brief(text)}")


def _check_writable(file: Path) -> None:
    """Before playing, and not when the picture would be lost."""
    if file.suffix.lower() not in PICTURE_SUFFIXES:
        raise FootworkError(f"--screenshot must end in .png or .jpg, and {brief(str(file))} doesn't")
    existed = os.path.lexists(file)
    try:
        file.open("ab").close()
        if not existed:
            file.unlink()
    except OSError as error:
        raise _unwritable(file, error) from None


def _unwritable(file: Path, error: OSError) -> FootworkError:
    return FootworkError(f"can't write the screenshot {file}: {error.strerror or error}")
