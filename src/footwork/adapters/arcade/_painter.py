"""Draws quads with Arcade's current camera. A large map would be too many sprites, so they go straight to OpenGL."""

from itertools import groupby
from typing import Any
from weakref import WeakKeyDictionary

import arcade
import numpy as np
from arcade import gl
from PIL import Image

from footwork.adapters._drawing.quads import Floats, Quads, Sheet
from footwork.formats.maps.areas import Area

VERTEX = """#version 330
in vec4 upper, lower, source, color;
out Quad { vec4 upper, lower, source, color; } quad;
void main() { quad.upper = upper; quad.lower = lower; quad.source = source; quad.color = color; }
"""
GEOMETRY = """#version 330
layout (points) in;
layout (triangle_strip, max_vertices = 4) out;
uniform WindowBlock { mat4 projection; mat4 view; } window;
uniform float scale;
in Quad { vec4 upper, lower, source, color; } quad[];
out vec2 texel;
flat out vec4 limits, tint;
void corner(vec2 place, vec2 share) {
    gl_Position = window.projection * window.view * vec4(place * scale, 0.0, 1.0);
    texel = quad[0].source.xy + share * quad[0].source.zw;
    limits = vec4(quad[0].source.xy + 0.5, quad[0].source.xy + quad[0].source.zw - 0.5);
    tint = vec4(quad[0].color.rgb, 1.0) * quad[0].color.a;
    EmitVertex();
}
void main() {
    corner(quad[0].upper.xy, vec2(0, 0));
    corner(quad[0].upper.zw, vec2(1, 0));
    corner(quad[0].lower.zw, vec2(0, 1));
    corner(quad[0].lower.xy, vec2(1, 1));
}
"""
# A tile is read only within its own limits, so that its neighbours in the sheet don't bleed in.
FRAGMENT = """#version 330
uniform sampler2D sheet;
in vec2 texel;
flat in vec4 limits, tint;
out vec4 result;
void main() { result = tint * texture(sheet, clamp(texel, limits.xy, limits.zw) / vec2(textureSize(sheet, 0))); }
"""
WHITE = Sheet(Image.new("RGBA", (1, 1), "white"))


class Painter:
    def __init__(self, context: "arcade.ArcadeContext") -> None:
        self.context = context
        self._program = context.program(vertex_shader=VERTEX, geometry_shader=GEOMETRY, fragment_shader=FRAGMENT)
        self._buffer = context.buffer(reserve=64, usage="stream")
        layout = gl.BufferDescription(self._buffer, "4f 4f 4f 4f", ["upper", "lower", "source", "color"])
        self._geometry = context.geometry([layout], mode=context.POINTS)
        self._textures: WeakKeyDictionary[Sheet, Any] = WeakKeyDictionary()

    def seen(self, scale: float) -> Area:
        """By the current camera, in metres. `scale` is pixels a metre."""
        view, projection = (
            np.reshape(each, (4, 4)) for each in (self.context.view_matrix, self.context.projection_matrix)
        )
        to_screen = (view @ projection)[np.ix_([0, 1, 3], [0, 1, 3])]
        corners = np.array([(x, y, 1.0) for x in (-1, 1) for y in (-1, 1)]) @ np.linalg.inv(to_screen)
        points = corners[:, :2] / corners[:, 2:] / scale
        return Area(*points.min(axis=0).tolist(), *points.max(axis=0).tolist())

    def draw(self, batches: list[Quads], scale: float, pixelated: bool) -> None:
        if not batches:
            return
        context, rows = self.context, np.concatenate([_rows(quads) for quads in batches])
        self._buffer.orphan(size=rows.nbytes)
        self._buffer.write(rows.tobytes())
        self._program["scale"] = scale
        blend, context.blend_func, first = context.blend_func, (context.ONE, context.ONE_MINUS_SRC_ALPHA), 0
        with context.enabled(context.BLEND):
            for sheet, run in groupby(batches, lambda quads: quads.sheet or WHITE):
                texture, count = self._texture(sheet), sum(len(quads.corners) for quads in run)
                texture.filter = (context.NEAREST if pixelated else context.LINEAR,) * 2
                texture.use(0)
                self._geometry.render(self._program, first=first, vertices=count)
                first += count
        context.blend_func = blend

    def _texture(self, sheet: Sheet) -> Any:
        if sheet not in self._textures:
            # With the alpha multiplied in, the colour of clear pixels doesn't fringe their neighbours.
            self._textures[sheet] = self.context.texture(sheet.image.size, data=sheet.image.convert("RGBa").tobytes())
        return self._textures[sheet]


def _rows(quads: Quads) -> Floats:
    if quads.prepared is None:
        rows = quads.prepared = np.empty((len(quads.corners), 16), np.float32)
        rows[:, :8], rows[:, 12:] = quads.corners.reshape(-1, 8), quads.color
        rows[:, 8:12] = (0, 0, 1, 1) if quads.sources is None else quads.sources
    return np.asarray(quads.prepared)
