"""footwork inside another engine: import `arcade`, `panda3d`, `pygame` or `ursina` from here."""

__all__: list[str] = []
