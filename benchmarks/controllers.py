"""footwork, Jolt and Rapier behind one interface: the same capsule, instant speed and a plain jump."""

import importlib
import math
from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

import footwork as fw
from footwork.moves import Vec

BODY = fw.load_profile("basic").body
SPEED, JUMP_HEIGHT, RATE = 6.0, 1.2, 60
LAUNCH = math.sqrt(2 * BODY.gravity * JUMP_HEIGHT)
MIDDLE = BODY.height / 2


def plain_profile() -> fw.Profile:
    """Only what the others do."""
    walk = {"speed": SPEED, "acceleration": 1e6, "braking": 1e6, "air_control": 1}
    jump = {"height": JUMP_HEIGHT, "coyote_time": 0, "buffer_time": 0, "release_keep": 1}
    return fw.load_profile({"walk": walk, "jump": jump})


class Order(NamedTuple):
    yaw: float
    x: float
    z: float
    jump: bool


class Controller(ABC):
    """Characters that ignore each other, on fixed triangles."""

    module: str

    @abstractmethod
    def __init__(self, vertices: np.ndarray, faces: np.ndarray, starts: list[Vec]) -> None: ...

    @abstractmethod
    def step(self, orders: list[Order]) -> list[Vec]:
        """One tick. Returns where the feet are."""

    @abstractmethod
    def put(self, index: int, feet: Vec) -> None: ...


class Footwork(Controller):
    module = "footwork"

    def __init__(self, vertices: np.ndarray, faces: np.ndarray, starts: list[Vec]) -> None:
        level = fw.Level()
        level.add_mesh(vertices, faces)
        profile = self.profile()
        self.sim = fw.Simulation(level, RATE)
        self.heroes = [self.sim.spawn(profile, at=start) for start in starts]
        self.orders: list[Order | None] = [None] * len(starts)

    def profile(self) -> fw.Profile:
        return plain_profile()

    def step(self, orders: list[Order]) -> list[Vec]:
        for hero, order, before in zip(self.heroes, orders, self.orders, strict=True):
            if order is not before:
                hero.input = fw.Input((0, 1), yaw=order.yaw, buttons=fw.Button.JUMP if order.jump else 0)
        self.orders = list(orders)
        self.sim.step()
        return [hero.position for hero in self.heroes]

    def put(self, index: int, feet: Vec) -> None:
        self.heroes[index].teleport(feet)


class Basic(Footwork):
    def profile(self) -> fw.Profile:
        return fw.load_profile("basic")


class Parkour(Footwork):
    def profile(self) -> fw.Profile:
        return fw.load_profile("parkour")


def next_rise(rise: float, grounded: bool, jump: bool) -> float:
    """The others leave gravity and jumping to their user."""
    if grounded and rise <= 0:
        return LAUNCH if jump else 0.0
    return rise - BODY.gravity / RATE


class Jolt(Controller):
    module = "culverin"
    # Its cost per character grows with a world's population, so it gets many small worlds.
    PER_WORLD = 16

    def __init__(self, vertices: np.ndarray, faces: np.ndarray, starts: list[Vec]) -> None:
        culverin = importlib.import_module(self.module)
        self.worlds, self.heroes, self.rises = [], [], [0.0] * len(starts)
        for first in range(0, len(starts), self.PER_WORLD):
            world = culverin.PhysicsWorld({"gravity": (0, -BODY.gravity, 0), "num_threads": 1})
            world.create_mesh_body(
                (0, 0, 0), (0, 0, 0, 1), vertices.astype("f4").tobytes(), faces.astype("u4").tobytes()
            )
            world.step(1 / RATE)
            self.worlds.append(world)
            for x, y, z in starts[first : first + self.PER_WORLD]:
                shape = BODY.height, BODY.radius, BODY.step_height, BODY.max_slope
                self.heroes.append(world.create_character((x, y + MIDDLE, z), *shape))
                world.set_collision_filter(self.heroes[-1].handle, 2, 1)

    def step(self, orders: list[Order]) -> list[Vec]:
        feet = []
        for index, (hero, order) in enumerate(zip(self.heroes, orders, strict=True)):
            rise = self.rises[index] = next_rise(self.rises[index], hero.is_grounded(), order.jump)
            hero.move((order.x, rise, order.z), 1 / RATE)
            x, y, z = hero.get_position()
            feet.append((x, y - MIDDLE, z))
        return feet

    def put(self, index: int, feet: Vec) -> None:
        self.heroes[index].set_position((feet[0], feet[1] + MIDDLE, feet[2]))
        self.rises[index] = 0.0


class Rapier(Controller):
    module = "rapier3d"

    def __init__(self, vertices: np.ndarray, faces: np.ndarray, starts: list[Vec]) -> None:
        rapier = importlib.import_module(self.module)
        self.world = rapier.PhysicsWorld()
        self.world.add_collider(rapier.Collider.trimesh(vertices.astype("f4"), faces.astype("u4")))
        self.world.update_query_pipeline()
        length, slope = rapier.CharacterLength.absolute, math.radians(BODY.max_slope)
        self.controller = rapier.KinematicCharacterController(
            offset=length(0.01),
            autostep=rapier.CharacterAutostep(length(BODY.step_height), length(0.1)),
            snap_to_ground=length(BODY.step_height),
            max_slope_climb_angle=slope,
            min_slope_slide_angle=slope,
        )
        self.capsule = rapier.SharedShape.capsule_y(MIDDLE - BODY.radius, BODY.radius)
        self.place = rapier.Isometry3.from_translation
        self.heroes = [(start, 0.0, False) for start in starts]

    def step(self, orders: list[Order]) -> list[Vec]:
        move, queries, dt = self.controller.move_shape, self.world.query_pipeline, 1 / RATE
        for index, order in enumerate(orders):
            (x, y, z), rise, grounded = self.heroes[index]
            rise = next_rise(rise, grounded, order.jump)
            wanted = order.x * dt, rise * dt, order.z * dt
            result = move(dt, None, None, queries, self.capsule, self.place(x, y + MIDDLE, z), wanted)
            moved = result.translation
            self.heroes[index] = (x + moved.x, y + moved.y, z + moved.z), rise, result.grounded
        return [feet for feet, _, _ in self.heroes]

    def put(self, index: int, feet: Vec) -> None:
        self.heroes[index] = feet, 0.0, False
