"""pygame and pygame-ce: inputs from events, levels from rects, pixels with Y down, and drawing."""

from footwork.adapters._extras import needs

with needs("pygame"):
    from footwork.adapters.pygame._controls import Controls
    from footwork.adapters.pygame._level import level_from_rects
    from footwork.adapters.pygame._view import View

__all__ = ["Controls", "View", "level_from_rects"]
