"""The game's own exception, apart from raylib so that it can be caught where raylib can't be loaded."""

from footwork.errors import FootworkError


class NoDisplayError(FootworkError):
    """No window can be opened."""
