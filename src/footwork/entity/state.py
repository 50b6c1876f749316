"""What every entity remembers, beside its behaviours' state."""

from dataclasses import dataclass
from typing import Any, Final, final

from footwork.entity.prop import BALL_SCHEMAS
from footwork.entity.table import NOBODY, Version
from footwork.geometry.rotation import Rotation
from footwork.geometry.vector import Vec, add_scaled
from footwork.state.fields import sequence
from footwork.state.record import Record, Values
from footwork.state.schema import Schema
from footwork.world.layout.spec import EntitySpec

AWAKE: Final = 0
ASLEEP: Final = -1
AIRBORNE: Final = -2  # in place of a part
CRUSHED: Final = -3
UNTRAVELLED: Final = -4
KEPT_FIELDS: Final = 4


@final
@dataclass
class Placement:
    """A `Mover` has these fields itself, where the motor reads them."""

    position: Vec = (0.0, 0.0, 0.0)
    rotation: Rotation = (0.0, 0.0, 0.0, 1.0)
    solid: bool = False
    teleported_at: int = 0


@final
@dataclass
class Solidity:
    """In place of that, for one whose place follows from something else."""

    solid: bool = False


@final
@dataclass
class EntityState:
    fall_speed: float = 0.0
    ground: int = UNTRAVELLED
    fields: tuple[int, ...] = sequence(0, KEPT_FIELDS)  # of gravity
    visible: bool = True
    made: int = 0  # entities, whose ids follow from this
    bound_for: tuple[Any, ...] = sequence((0.0,) * 7, 1)  # a position and a rotation to travel to in the next tick


@final
@dataclass
class Schedule:
    """A change of these alone wakes nothing."""

    wake_at: int = AWAKE  # or a tick
    owner: int = NOBODY


PLACEMENT: Final = Schema("entity", Placement)
SOLIDITY: Final = Schema("entity", Solidity)
LAST_SCHEMAS: Final = [Schema("entity", EntityState), Schema("entity", Schedule)]
FIRST_BEHAVIOR: Final = 1


def schemas_of(spec: EntitySpec) -> list[Schema]:
    """What changes most comes first, since a snapshot's record is cut after its last change."""
    if spec.prop is not None:
        return [SOLIDITY, *BALL_SCHEMAS, *LAST_SCHEMAS]
    return [PLACEMENT if spec.shape and spec.motion is None else SOLIDITY, *spec.schemas, *LAST_SCHEMAS]


def version_of(spec: EntitySpec, record: Record, values: Values) -> Version:
    version = Version(spec, record.schemas, values, record.states[-1].owner)
    if record.schemas[0] is PLACEMENT:
        version.position, version.rotation, _, version.teleports = values[0]
    elif spec.prop is not None:
        moving = record.states[1]
        version.position, version.teleports = (
            add_scaled(moving.position, moving.lean, 0.5 * moving.height),
            moving.teleports,
        )
    return version
