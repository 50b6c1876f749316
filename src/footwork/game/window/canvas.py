"""Flat drawing, in units of which the window is at least 960 wide and 720 high. Text is rendered to fit the pixels."""

from typing import Any

import raylib as rl
from PIL import Image, ImageDraw

from footwork.game.meshes.lettering import PANEL, font

Color = tuple[int, int, int, int]
Pair = tuple[float, float]
Rectangle = tuple[float, float, float, float]

WHITE = (255, 255, 255, 255)
MUTED = (190, 200, 216, 255)
DARK = (22, 29, 44, 255)
# Pillow puts each letter on a whole pixel, which spaces small text unevenly.
OVERSAMPLING = 3


def upload(picture: Image.Image) -> Any:
    """A texture from an RGBA picture."""
    pixels = rl.ffi.from_buffer(picture.tobytes())
    return rl.LoadTextureFromImage((pixels, *picture.size, 1, rl.PIXELFORMAT_UNCOMPRESSED_R8G8B8A8))


class Canvas:
    def __init__(self) -> None:
        self._textures: dict[tuple[str, int], Any] = {}
        self._unused: dict[tuple[str, int], Any] = {}
        self.begin()

    def begin(self) -> None:
        """Start a frame. Text that the last frame didn't draw is forgotten."""
        width, height = max(rl.GetScreenWidth(), 1), max(rl.GetScreenHeight(), 1)
        self.scale = min(width / 960, height / 720)
        self.width, self.height = width / self.scale, height / self.scale
        for texture in self._unused.values():
            rl.UnloadTexture(texture)
        self._unused, self._textures = self._textures, {}

    def from_pixels(self, pixels: Pair) -> Pair:
        """A place in the window, as a scene counts it."""
        return (pixels[0] / self.scale - self.width / 2) / self.height, pixels[1] / self.scale / self.height - 0.5

    def from_scene(self, place: Pair) -> Pair:
        return self.width / 2 + place[0] * self.height, (0.5 + place[1]) * self.height

    def box(self, area: Rectangle, color: Color, radius: float = 8.0) -> None:
        roundness = min(2.0 * radius / min(area[2:]), 1.0)
        rl.DrawRectangleRounded(tuple(round(each * self.scale) for each in area), roundness, 6, color)

    def ring(self, x: float, y: float, radii: Pair, color: Color, arc: Pair = (0.0, 360.0)) -> None:
        """`arc` is in degrees, clockwise from the right."""
        rl.DrawRing((x * self.scale, y * self.scale), radii[0] * self.scale, radii[1] * self.scale, *arc, 32, color)

    def line(self, start: Pair, end: Pair, width: float, color: Color) -> None:
        first, last = ((x * self.scale, y * self.scale) for x, y in (start, end))
        rl.DrawLineEx(first, last, max(width * self.scale, 1.0), color)

    def vignette(self, depth: float, color: Color) -> None:
        """A colour that fades inward from the window's edges."""
        width, height, band = (round(each * self.scale) for each in (self.width, self.height, depth))
        clear = faded(color, 0.0)
        rl.DrawRectangleGradientV(0, 0, width, band, color, clear)
        rl.DrawRectangleGradientV(0, height - band, width, band, clear, color)
        rl.DrawRectangleGradientH(0, 0, band, height, color, clear)
        rl.DrawRectangleGradientH(width - band, 0, band, height, clear, color)

    def shortened(self, text: str, size: float, width: float) -> str:
        kept = text
        while kept and self.measure(kept, size) > width:
            kept = kept[:-1]
        return text if kept == text else f"{kept[:-1]}…"

    def measure(self, text: str, size: float) -> float:
        return font(OVERSAMPLING * self._pixels(size)).getlength(text) / (OVERSAMPLING * self.scale)

    def text(self, text: str, x: float, y: float, size: float, color: Color = WHITE, align: float = 0.0) -> None:
        """`y` is the line's middle. `align` is the share of its width that lies left of `x`."""
        key = (text, self._pixels(size))
        if key not in self._textures:
            self._textures[key] = self._unused.pop(key) if key in self._unused else _render(*key)
        texture = self._textures[key]
        left, top = x * self.scale - align * texture.width, y * self.scale - texture.height / 2
        rl.DrawTexture(texture, round(left), round(top), color)

    def label(self, text: str, x: float, y: float, size: float, color: Color = WHITE, opacity: float = 1.0) -> None:
        """Centred text on a panel of its own."""
        width, height = self.measure(text, size) + 1.4 * size, 1.8 * size
        self.box((x - width / 2, y - height / 2, width, height), faded(PANEL, opacity))
        self.text(text, x, y, size, faded(color, opacity), 0.5)

    def wrap(self, text: str, size: float, width: float) -> list[str]:
        """Lines break at spaces, and inside a word only if it is too long, as a path may be."""
        lines = [""]
        for letter in text:
            lines[-1] += letter
            if self.measure(lines[-1], size) > width:
                head, space, tail = lines[-1].rpartition(" ")
                lines[-1:] = [head, tail] if space else [tail[:-1], letter]
        return lines

    def _pixels(self, size: float) -> int:
        return max(round(size * self.scale), 6)


def _render(text: str, pixels: int) -> Any:
    letters = font(OVERSAMPLING * pixels)
    size = (int(letters.getlength(text) / OVERSAMPLING) + 2, round(1.4 * pixels))
    cover = Image.new("L", (OVERSAMPLING * size[0], OVERSAMPLING * size[1]))
    ImageDraw.Draw(cover).text((OVERSAMPLING, cover.height / 2), text, 255, letters, anchor="lm")
    picture = Image.new("RGBA", size, WHITE)
    picture.putalpha(cover.reduce(OVERSAMPLING))
    return upload(picture)


def faded(color: Color, opacity: float) -> Color:
    return (color[0], color[1], color[2], round(color[3] * min(opacity, 1.0)))
