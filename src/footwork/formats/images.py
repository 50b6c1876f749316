"""Opens the images that a map names. One that is missing, damaged or huge is simply not drawn."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image

FORMATS = ("PNG", "JPEG", "BMP", "GIF", "WEBP", "TGA")
MAX_PIXELS = 8192 * 8192
UNREADABLE = (OSError, ValueError, SyntaxError, Image.DecompressionBombError)


def image_size(path: Path) -> tuple[int, int]:
    try:
        with _opened(path) as image:
            return image.size
    except UNREADABLE:
        return 0, 0


def read_image(path: Path, key_color: tuple[int, int, int] | None = None) -> Image.Image | None:
    """As RGBA, with the key colour made transparent."""
    try:
        with _opened(path) as image:
            if key_color is None:
                return image.convert("RGBA")
            pixels = np.array(image.convert("RGBA"))
    except UNREADABLE:
        return None
    pixels[(pixels[:, :, :3] == key_color).all(axis=2)] = 0
    return Image.fromarray(pixels)


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    # Opening a pipe could wait for ever.
    if not path.is_file():
        raise FileNotFoundError(path)
    with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as image:
        if image.width * image.height > MAX_PIXELS:
            raise Image.DecompressionBombError(path)
        yield image
