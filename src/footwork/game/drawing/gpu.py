"""Meshes and shaders, on raylib's thin layer over OpenGL. What is left is freed with the window."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from typing import Any

import numpy as np
import raylib as rl
from numpy.typing import NDArray

from footwork.game.errors import NoDisplayError

Floats = NDArray[np.floating[Any]]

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
    """Triangles, from arrays with a row for each corner."""

    def __init__(self, positions: Floats, normals: Floats, colors: Floats, *, changes: bool = False) -> None:
        self._count = len(positions)
        self._array = rl.rlLoadVertexArray()
        self._buffers = []
        rl.rlEnableVertexArray(self._array)
        for location, rows in enumerate([positions, normals, colors]):
            packed = np.ascontiguousarray(rows, np.float32)
            self._buffers.append(rl.rlLoadVertexBuffer(rl.ffi.from_buffer(packed), packed.nbytes, changes))
            rl.rlSetVertexAttribute(location, packed.shape[1], GL_FLOAT, False, 0, 0)
            rl.rlEnableVertexAttribute(location)
        rl.rlDisableVertexArray()

    def refill(self, positions: Floats, normals: Floats, colors: Floats) -> None:
        """With no more corners than it was made with."""
        self._count = len(positions)
        for buffer, rows in zip(self._buffers, [positions, normals, colors], strict=True):
            packed = np.ascontiguousarray(rows, np.float32)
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
    return Mesh(corners, corners, corners)


class Shader:
    def __init__(self, vertex: str, fragment: str) -> None:
        self._id = rl.rlLoadShaderProgram(_source(vertex), _source(fragment))
        if self._id in (0, rl.rlGetShaderIdDefault()):
            raise NoDisplayError(f"the graphics driver can't compile the shader {fragment}")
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


def _source(name: str) -> bytes:
    folder = files("footwork.game.drawing")
    return (folder / "common.glsl").read_bytes() + (folder / f"{name}.glsl").read_bytes()
