"""How an entity starts: what a level holds, and what is sent when one is made in play. Simulations never change it."""

import struct
import zlib
from dataclasses import astuple
from functools import lru_cache
from typing import Any, Final, final

from footwork.arguments import require
from footwork.errors import LevelError, brief
from footwork.geometry.triangle import Triangle
from footwork.geometry.vector import Vec, add, sub, zero
from footwork.state.schema import Schema
from footwork.world.behavior import Behavior
from footwork.world.layout.part import Addition, Part, PropStart
from footwork.world.motion import Trajectory

# Ids: platforms and colliders count from 0, and each of these follows.
FIRST_PROP: Final = 4096
FIRST_ENTITY: Final = 10_000
FIRST_ADDED: Final = 100_000  # by `Simulation.add_entity`
FIRST_MADE: Final = 1 << 48  # by a move or a behaviour
MAX_ID: Final = 1 << 49

MAX_ENTITIES: Final = 65_536
MAX_BEHAVIORS: Final = 8
MAX_NAME: Final = 200
# With the entity's own, these always fit a datagram.
MAX_STATE_NUMBERS: Final = 64
HOOKS: Final = ("update", "enter", "stay", "leave", "use", "hurt")
NO_PART: Final = Part([Triangle(zero(), zero(), zero())], "", False)


@final
class EntitySpec(Addition):
    """`shape` is "box", "ball", "mesh", "polygon", or "" for none. The part's pivot stands at `position`."""

    def __init__(self, shape: str, part: Part, position: Vec, name: str) -> None:
        shift = sub(position, part.pivot)
        super().__init__("entity", name, add(part.low, shift), add(part.high, shift))
        self.id = 0
        self.shape = shape
        self.part = part
        self.position = position
        self.solid = False
        self.color: Vec | None = None
        self.motion: Trajectory | None = None
        self.prop: PropStart | None = None
        self.behaviors: list[Behavior[Any, Any]] = []
        self.schemas: list[Schema] = []
        self.hooks: dict[str, list[int]] = {}  # which behaviours have each method
        self.watched: list[str] = []
        self._fingerprint = ""

    def place(self, shape: str, part: Part, position: Vec) -> None:
        self.shape, self.part, self.position = shape, part, position
        self.low, self.high = add(part.low, position), add(part.high, position)

    def set_behaviors(self, behaviors: list[Behavior[Any, Any]]) -> None:
        if len(behaviors) > MAX_BEHAVIORS:
            raise LevelError(f"an entity can have at most {MAX_BEHAVIORS} behaviours, not {len(behaviors)}")
        self.behaviors, numbers = behaviors, 0
        for index, behavior in enumerate(behaviors):
            kind: Any = type(behavior)
            schema, hooks = _read_class(kind)
            if any(each.owner == schema.owner for each in self.schemas):
                raise LevelError(f"an entity can have only one behaviour named {brief(schema.owner)}")
            self.schemas.append(schema)
            self.watched += _watched(behavior)
            for field in schema.fields:
                numbers += field.most_words()
            for hook in hooks:
                self.hooks.setdefault(hook, []).append(index)
        if numbers > MAX_STATE_NUMBERS:
            names = " and ".join([brief(each.owner) for each in self.schemas])
            raise LevelError(f"the state of {names} has up to {numbers} numbers, and the limit is {MAX_STATE_NUMBERS}")

    def fingerprint(self) -> str:
        """Equal for two that were made alike."""
        if not self._fingerprint:
            behaviors = [(each.name, type(each).__name__, astuple(each.settings)) for each in self.behaviors]
            faces, motion = 0, self.motion
            for each in self.part.triangles if self.shape in ("mesh", "polygon") else []:
                faces = zlib.crc32(struct.pack("<9d", *each.a, *each.b, *each.c), faces)
            shape = (self.shape, self.part.low, self.part.high, faces)
            path = motion and (motion.stops, motion.speed, motion.pause, motion.spin, motion.axis, motion.phase)
            self._fingerprint = repr((self.name, self.position, self.solid, self.color, shape, path, behaviors)) + repr(
                self.surface
            )
        return self._fingerprint


def _watched(behavior: Any) -> list[str]:
    if not hasattr(behavior, "settings"):
        raise LevelError(f"{type(behavior).__name__}.__init__ must call super().__init__, which makes its settings")
    names: object = behavior.watches()
    listed = list(names) if isinstance(names, (list, tuple)) else [None]
    what = f"what {type(behavior).__name__}.watches returns"
    require(all(isinstance(name, str) for name in listed), names, what, "a list of names", LevelError)
    return [str(name) for name in listed]


def schema_of(kind: Any) -> Schema:
    return _read_class(kind)[0]


@lru_cache(maxsize=1024)
def _read_class(kind: Any) -> tuple[Schema, list[str]]:
    if not (isinstance(kind.name, str) and kind.name.isidentifier()):
        raise LevelError(f"{kind.__name__}.name must be one word, not {brief(kind.name)}")
    if kind.name == "entity":
        raise LevelError(f"{kind.__name__}.name can't be 'entity', which is the name of every entity's own state")
    schema = Schema(kind.name, kind.State)
    if schema.fields and kind.State.__dataclass_params__.frozen:
        raise LevelError(f"{kind.__name__}.State can't be frozen; what never changes belongs in Settings")
    return schema, [hook for hook in HOOKS if getattr(kind, hook) is not getattr(Behavior, hook)]
