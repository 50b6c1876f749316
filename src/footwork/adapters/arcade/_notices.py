"""Hears which sprites are moved, turned or resized. Arcade tells the spatial hash of each list that has them."""

from collections.abc import Iterable
from typing import Any
from weakref import finalize

import arcade


class _Inbox(arcade.SpatialHash):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(1)
        self.sprites: dict[arcade.BasicSprite, None] = {}

    def add(self, sprite: arcade.BasicSprite) -> None:
        """`move` calls this too."""
        self.sprites[sprite] = None

    remove = add


class Notices:
    def __init__(self) -> None:
        self._heard: arcade.SpriteList[Any] = arcade.SpriteList(lazy=True)
        self._inbox = self._heard.spatial_hash = _Inbox()
        finalize(self, self._heard.clear).atexit = False  # the sprites may outlive their engine

    def hear(self, sprites: Iterable[arcade.BasicSprite]) -> None:
        for sprite in sprites:
            if sprite not in self._heard:
                self._heard.append(sprite)
                del self._inbox.sprites[sprite]

    def forget(self, sprites: Iterable[arcade.BasicSprite]) -> None:
        for sprite in sprites:
            if sprite in self._heard:
                self._heard.remove(sprite)
                del self._inbox.sprites[sprite]

    def take(self) -> list[arcade.BasicSprite]:
        """Those that have been changed since the last call."""
        sprites, self._inbox.sprites = self._inbox.sprites, {}
        return list(sprites)
