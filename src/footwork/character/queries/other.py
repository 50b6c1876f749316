"""Another character, as a move sees it."""

from typing import Any, final

from footwork.geometry.vector import Vec, add_scaled


@final
class Other:
    """A copy of another character's `id`, `name`, `position`, `center`, `up`, `radius`, `height` and `shown` state.

    On a client it is where the server last said, so what a move does with it may be corrected.
    """

    def __init__(
        self, identity: int, name: str, position: Vec, up: Vec, radius: float, height: float, shown: dict[str, Any]
    ) -> None:
        self.id = identity
        self.name = name
        self.position = position
        self.center = add_scaled(position, up, 0.5 * height)
        self.up = up
        self.radius = radius
        self.height = height
        self.shown = shown
