"""The playable game. Only `app`, `view`, `screen` and `drawing` need raylib."""

import logging

# raylib logs a greeting when it is imported.
logging.getLogger("raylib").setLevel(logging.ERROR)
