"""Meshes and shaders, on raylib's thin layer over OpenGL. What is left is freed with the window."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import raylib as rl

from footwork.game.errors import NoDisplayError
from footwork.game.meshes.rows import Floats
from footwork.game.shaders import sources

GL_FLOAT, GL_DEPTH_BUFFER_BIT, GL_MAX_TEXTURE_SIZE = 0x1406, 0x0100, 0x0D33
VECTOR_TYPES = {
    1: rl.SHADER_UNIFORM_FLOAT,
    2: rl.SHADER_UNIFORM_VEC2,
    3: rl.SHADER_UNIFORM_VEC3,
    4: rl.SHADER_UNIFORM_VEC4,
}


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

    def use(self) -> None:
        rl.rlEnableShader(self._id)

    def set(self, name: str, *values: float) -> None:
        rl.rlSetUniform(self._location(name), rl.ffi.new("float[]", values), VECTOR_TYPES[len(values)], 1)

    def set_whole(self, name: str, value: int) -> None:
        rl.rlSetUniform(self._location(name), rl.ffi.new("int *", value), rl.SHADER_UNIFORM_INT, 1)

    def set_matrix(self, name: str, matrix: Floats) -> None:
        rl.rlSetUniformMatrix(self._location(name), matrix.ravel().tolist())

    def _location(self, name: str) -> int:
        if name not in self._locations:
            self._locations[name] = rl.rlGetLocationUniform(self._id, name.encode())
        return self._locations[name]
