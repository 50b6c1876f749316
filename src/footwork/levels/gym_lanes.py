"""The lanes to the right of the gym's spawn, one for each kind of surface. They lie off the course."""

from typing import NamedTuple

from footwork.levels.guide import Sign
from footwork.world.level import Level
from footwork.world.surface import Surface

START, END, HALF_WIDTH, HEIGHT = 9.0, 18.0, 1.4, 0.05
WALL = (0.9, 0.87, 0.81)


class Lane(NamedTuple):
    z: float
    title: str
    advice: str
    surface: Surface


LANES = (
    Lane(10.4, "Ice", "Run, then let go", Surface("ice", grip=0.1)),
    Lane(13.6, "Mud", "It halves your speed", Surface("mud", pace=0.5)),
    Lane(16.8, "Bouncy", "Jump on it", Surface("rubber", bounce=0.9)),
    Lane(20.0, "Conveyor", "Stand still on it", Surface("conveyor", flow=(-2.5, 0, 0))),
)
SIGNS = (
    Sign("Ice, mud and more: to your right", (3.2, 0.85, 8.0), height=0.5),
    *[Sign(lane.title, (END - 0.02, 3.0, lane.z), -90, 0.8) for lane in LANES],
    *[Sign(lane.advice, (END - 0.02, 2.3, lane.z), -90, 0.44) for lane in LANES],
)


def add_lanes(level: Level) -> None:
    for lane in LANES:
        low, high = (START, 0, lane.z - HALF_WIDTH), (END, HEIGHT, lane.z + HALF_WIDTH)
        level.add_box(low, high, name=f"{lane.title.lower()} lane", surface=lane.surface)
    level.add_box((END, 0, LANES[0].z - HALF_WIDTH - 0.2), (END + 0.3, 3.6, LANES[-1].z + HALF_WIDTH + 0.2), color=WALL)
