"""Arrays as the bytes of their little-endian doubles. A list would make an object of each number, which is slow."""

from typing import Final

from librt.strings import BytesWriter, read_f64_le, write_f64_le
from mypy_extensions import i64

from footwork.geometry.vector import Vec
from footwork.world.world import World

NUMBER_SIZE: Final = 8
VECTOR_SIZE: Final = 24


def vector_at(data: bytes, start: i64) -> Vec:
    return (read_f64_le(data, start), read_f64_le(data, start + 8), read_f64_le(data, start + 16))


def write_vector(out: BytesWriter, vector: Vec) -> None:
    write_f64_le(out, vector[0])
    write_f64_le(out, vector[1])
    write_f64_le(out, vector[2])


def distances(world: World, origins: bytes, directions: bytes, reach: float) -> bytes:
    out = BytesWriter()
    for start in range(0, i64(len(origins)), VECTOR_SIZE):
        write_f64_le(out, world.distance(vector_at(origins, start), vector_at(directions, start), reach))
    return out.getvalue()
