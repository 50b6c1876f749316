"""Meshes and shaders, on raylib's thin layer over OpenGL. What is left is freed with the window."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import raylib as rl
from PIL import Image

from footwork.game.errors import NoDisplayError
from footwork.game.meshes.rows import Floats
from footwork.game.shaders import sources
from footwork.game.window.canvas import upload

GL_FLOAT, GL_DEPTH_BUFFER_BIT, GL_MAX_TEXTURE_SIZE = 0x1406, 0x0100, 0x0D33

# A matrix, a vector, or a number. An int is for an int or a sampler, and never for a float.
Uniform = Floats | tuple[float, ...] | float


def gl_function(name: str, signature: str) -> Any:
    """An OpenGL call that raylib doesn't wrap."""
    return rl.ffi.cast(f"void (*)({signature})", rl.rlGetProcAddress(name.encode()))


def clear_depth() -> None:
    gl_function("glClear", "unsigned")(GL_DEPTH_BUFFER_BIT)


def longest_texture() -> int:
    """In pixels."""
    answer = rl.ffi.new("int *")
    gl_function("glGetIntegerv", "unsigned, int *")(GL_MAX_TEXTURE_SIZE, answer)
    return int(answer[0])


def load_texture(picture: Image.Image, mipmaps: bool = False) -> int:
    texture = rl.ffi.new("Texture *", upload(picture))
    if mipmaps:
        rl.GenTextureMipmaps(texture)
    rl.SetTextureFilter(texture[0], rl.TEXTURE_FILTER_TRILINEAR if mipmaps else rl.TEXTURE_FILTER_BILINEAR)
    return int(texture.id)


@contextmanager
def own_drawing() -> Iterator[None]:
    """Takes OpenGL from raylib, with the depth test on, and hands it back."""
    rl.rlDrawRenderBatchActive()
    rl.rlDisableBackfaceCulling()
    rl.rlEnableDepthTest()
    yield
    rl.rlDisableVertexArray()
    rl.rlDisableShader()
    rl.rlDisableDepthTest()


class Mesh:
    def __init__(self, rows: Floats, *, changes: bool = False) -> None:
        self._count = len(rows)
        self._array = rl.rlLoadVertexArray()
        self._buffers = []
        rl.rlEnableVertexArray(self._array)
        for location, columns in enumerate(np.hsplit(rows, 3)):
            packed = np.ascontiguousarray(columns, np.float32)
            self._buffers.append(rl.rlLoadVertexBuffer(rl.ffi.from_buffer(packed), packed.nbytes, changes))
            rl.rlSetVertexAttribute(location, packed.shape[1], GL_FLOAT, False, 0, 0)
            rl.rlEnableVertexAttribute(location)
        rl.rlDisableVertexArray()

    def refill(self, rows: Floats) -> None:
        """With no more corners than it was made with."""
        self._count = len(rows)
        for buffer, columns in zip(self._buffers, np.hsplit(rows, 3), strict=True):
            packed = np.ascontiguousarray(columns, np.float32)
            rl.rlUpdateVertexBuffer(buffer, rl.ffi.from_buffer(packed), packed.nbytes, 0)

    def draw(self) -> None:
        rl.rlEnableVertexArray(self._array)
        rl.rlDrawVertexArray(0, self._count)

    def release(self) -> None:
        rl.rlUnloadVertexArray(self._array)
        for buffer in self._buffers:
            rl.rlUnloadVertexBuffer(buffer)


def screen_cover() -> Mesh:
    corners = np.array([(-1.0, -1.0, 0.0), (3.0, -1.0, 0.0), (-1.0, 3.0, 0.0)])
    return Mesh(np.tile(corners, 3))


class Shader:
    def __init__(self, program: str) -> None:
        self._id = rl.rlLoadShaderProgram(*[f"#version 330\n{source}".encode() for source in sources(program)])
        if self._id in (0, rl.rlGetShaderIdDefault()):
            raise NoDisplayError(f"the graphics driver can't compile the shader {program}")
        self._locations: dict[str, int] = {}

    def set(self, **uniforms: Uniform) -> None:
        """Makes it the shader in use, and sets some of its uniforms."""
        rl.rlEnableShader(self._id)
        for name, value in uniforms.items():
            if name not in self._locations:
                self._locations[name] = rl.rlGetLocationUniform(self._id, name.encode())
            at = self._locations[name]
            if isinstance(value, np.ndarray):
                rl.rlSetUniformMatrix(at, value.ravel().tolist())
            elif isinstance(value, int):
                rl.rlSetUniform(at, rl.ffi.new("int *", value), rl.SHADER_UNIFORM_INT, 1)
            else:
                parts = value if isinstance(value, tuple) else (value,)
                rl.rlSetUniform(at, rl.ffi.new("float[]", parts), rl.SHADER_UNIFORM_FLOAT + len(parts) - 1, 1)

    def draw(self, mesh: Mesh, texture: int = 0, **uniforms: Uniform) -> None:
        self.set(**uniforms)
        if texture:
            rl.rlEnableTexture(texture)
        mesh.draw()
