"""The game's typeface, and the colours that both fronts letter with."""

from functools import lru_cache
from importlib.resources import files

from PIL import ImageFont

ACCENT = (255, 190, 80, 255)
PANEL = (20, 27, 42, 185)


@lru_cache(maxsize=32)
def font(pixels: int) -> ImageFont.FreeTypeFont:
    # Pillow's own font has little beyond ASCII, which won't do for players' names.
    return ImageFont.truetype(str(files("font_source_sans_pro") / "files" / "SourceSansPro-Regular.ttf"), pixels)
