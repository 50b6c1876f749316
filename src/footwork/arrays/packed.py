"""Arrays as the bytes of their little-endian doubles. A list would make an object of each number, which is slow."""

from math import inf
from typing import Final, final

from librt.strings import BytesWriter, read_f64_le, write_f64_le
from mypy_extensions import i64

from footwork.errors import FootworkError
from footwork.geometry.trees.fan import Fan
from footwork.geometry.triangle import MISS
from footwork.geometry.vector import Vec, is_zero, scale, unit
from footwork.world.world import World

NUMBER_SIZE: Final = 8
VECTOR_SIZE: Final = 24


def vector_at(data: bytes, start: i64) -> Vec:
    return (read_f64_le(data, start), read_f64_le(data, start + 8), read_f64_le(data, start + 16))


def write_vector(out: BytesWriter, vector: Vec) -> None:
    write_f64_le(out, vector[0])
    write_f64_le(out, vector[1])
    write_f64_le(out, vector[2])


@final
class Caster:
    """Writes the distance that `raycast` gives each ray, or infinity. Those in a row from one point go as a fan."""

    def __init__(self, reach: float) -> None:
        self.out = BytesWriter()
        self._reach = reach
        self._fan = Fan()

    def cast(self, world: World, origin: Vec, direction: Vec) -> None:
        """It may wait until `flush`."""
        way = unit(direction)
        if is_zero(way):
            raise FootworkError(f"directions must point somewhere, not be {direction}")
        if not self._fan.takes(origin):
            self.flush(world)
        self._fan.add(origin, scale(way, self._reach))

    def flush(self, world: World) -> None:
        fan = self._fan
        world.static.trace_fan(fan)
        for index in range(fan.count):
            ray = fan.rays[index]
            world.trace_movers(ray)
            write_f64_le(self.out, inf if ray.time == MISS else ray.distance())
        fan.count = 0


def distances(world: World, origins: bytes, directions: bytes, reach: float) -> bytes:
    caster = Caster(reach)
    for start in range(0, i64(len(origins)), VECTOR_SIZE):
        caster.cast(world, vector_at(origins, start), vector_at(directions, start))
    caster.flush(world)
    return caster.out.getvalue()
