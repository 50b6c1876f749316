"""The raylib front. It reads the devices and draws, and is the only part that imports raylib."""

import logging

from footwork.game.errors import NoDisplayError

# raylib logs a greeting when it is imported.
logging.getLogger("raylib").setLevel(logging.ERROR)
try:
    import raylib  # noqa: F401  (it links to the system's window libraries, which a server may lack)
except ImportError as error:
    raise NoDisplayError(f"raylib can't be loaded ({error})") from None
