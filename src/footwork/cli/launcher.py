"""Shows a game in a window or, with no display, lets a bot play it and draws the route."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from footwork import arguments
from footwork.errors import FootworkError, brief, printable
from footwork.game.errors import NoDisplayError
from footwork.game.sessions.session import Session

if TYPE_CHECKING:
    from footwork.game.sessions.replay import Replay
    from footwork.recording.ghost import Ghost

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg")


class Launcher:
    """Made before the level is loaded, so that a mistake in these options costs no wait."""

    def __init__(self, bot: bool, frames: str | None, screenshot: Path | None) -> None:
        self._bot, self._screenshot = bot, screenshot
        self._frames = None if frames is None else _frame_count(frames)
        if screenshot is not None:
            _check_writable(screenshot)

    def show(self, session: Session, title: str, ghost: "Ghost | None" = None) -> None:
        try:
            from footwork.game.window.app import App

            self._in_window(partial(App, session, printable(title), self._bot, ghost))
        except NoDisplayError as error:
            print(f"No window: {error}. A bot plays instead.", flush=True)
            self._unseen(session)

    def watch(self, replay: "Replay", title: str) -> None:
        try:
            from footwork.game.window.viewer import Viewer

            self._in_window(partial(Viewer, replay, printable(title)))
        except NoDisplayError as error:
            raise FootworkError(f"watching needs a window, and {error}; --verify needs none") from None

    def _in_window(self, start: Callable[..., Any]) -> None:
        from footwork.game.window.display import run_window

        picture = run_window(start, self._frames)
        if self._screenshot is not None:
            try:
                picture.save(self._screenshot)
            except OSError as error:
                raise _unwritable(self._screenshot, error) from None
            print(f"Saved the last frame to {printable(str(self._screenshot))}")

    def _unseen(self, session: Session) -> None:
        from footwork.game.headless import run_bot
        from footwork.picture import save_picture

        route, file = run_bot(session, self._frames), self._screenshot
        if file is None:
            names = (Path("footwork-route.png" if each == 1 else f"footwork-route-{each}.png") for each in count(1))
            file = next(name for name in names if not os.path.lexists(name))
        save_picture(session.game.level, file, route=route)
        print(f"Saved a picture of its route to {printable(str(file.absolute()))}")


def _frame_count(text: str) -> int:
    """Parsed here, so that a bad one gets one line like any other mistake."""
    frames = 0
    with suppress(ValueError):
        frames = int(text)
    arguments.require(frames >= 1, text, "--frames", "a whole number, 1 or more")
    return frames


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
