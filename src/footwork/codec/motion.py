"""A solid's motion and surface as data. The copy must give the same bits, so a direction isn't normalised again."""

from typing import Any

from footwork import arguments
from footwork.codec.json_fields import get
from footwork.errors import Malformed
from footwork.world.motion import MAX_STOPS, Motion, Trajectory, trajectory_of
from footwork.world.surface import Surface

SURFACE_KEYS = ("name", "grip", "pace", "bounce", "flow")


def encode_motion(motion: Trajectory | None) -> dict[str, object]:
    if motion is None:
        return {}
    timing = [motion.speed, motion.pause, motion.spin, motion.phase]
    return {"motion": {"stops": motion.stops, "axis": list(motion.axis)}, "timing": timing}


def decode_motion(owner: Any) -> Motion | None:
    if "motion" not in owner:
        return None
    fields, (speed, pause, spin, phase) = owner["motion"], get(owner, "timing", list)
    stops = [
        arguments.vector(at, "a stop") for at in arguments.rows(get(fields, "stops", list), "path", 2 * MAX_STOPS + 1)
    ]
    # A path that is retraced is also a loop; the limit on stops is for the way out alone.
    retraced = stops == stops[::-1] and len(stops) % 2 == 1
    path = stops[1 : len(stops) // 2 + 1] if retraced else stops[1:-1]
    axis = get(fields, "axis", list)
    motion = Motion(path, speed=speed, pause=pause, loop=not retraced, spin=spin, axis=axis, phase=phase)
    trajectory_of(motion).axis = exact_unit(axis, 3)
    return motion


def encode_surface(surface: Surface | None) -> dict[str, object]:
    return {} if surface is None else {"surface": {key: getattr(surface, key) for key in SURFACE_KEYS}}


def decode_surface(owner: Any) -> Surface | None:
    if "surface" not in owner:
        return None
    fields: Any = get(owner, "surface", dict)
    return Surface(**{key: fields.get(key) for key in SURFACE_KEYS})


def exact_unit(value: object, count: int) -> Any:
    """A unit vector or quaternion, as it was sent."""
    parts = arguments.numbers(value, "a direction", count)
    if abs(sum(part * part for part in parts) - 1.0) > 1e-9:
        raise Malformed("its level has a direction that isn't one")
    return tuple(parts)
