"""Checks and converts what users pass in. Compiled code refuses a list for a tuple, so this runs at every edge."""

from math import sqrt
from typing import Any, Final

from footwork.errors import FootworkError, brief

# At this distance a double still resolves a hundredth of the motor's tolerance.
MAX_COORDINATE: Final = 1e6


def number(value: Any, what: str, low: float = -MAX_COORDINATE, high: float = MAX_COORDINATE) -> float:
    result = _real(value)
    if not low <= result <= high:
        raise FootworkError(f"{what} must be a number from {low:g} to {high:g}, not {brief(value)}")
    return result


def whole(value: Any, what: str, low: int, high: int) -> int:
    if type(value) is int and low <= value <= high:
        return value
    if not isinstance(value, bool) and hasattr(value, "__index__"):
        result: int = value.__index__()
        if low <= result <= high:
            return result
    raise FootworkError(f"{what} must be a whole number from {low} to {high}, not {brief(value)}")


def instance(value: object, kind: type, what: str) -> Any:
    if not isinstance(value, kind):
        raise FootworkError(f"{what} must be of type {kind.__name__}, not {brief(value)}")
    return value


def numbers(value: Any, what: str, count: int, most: float = MAX_COORDINATE) -> list[float]:
    """Exactly `count` numbers, from any sequence."""
    if _size(value) == count:
        result = [_real(part) for part in value]
        if all(abs(part) <= most for part in result):
            return result
    raise FootworkError(f"{what} must be {count} finite numbers within ±{most:g}, not {brief(value)}")


def vector(value: Any, what: str, planar: bool = False) -> tuple[float, float, float]:
    """Three numbers, or two where the level is planar."""
    if planar and _size(value) != 3:
        flat = numbers(value, what, 2)
        return (flat[0], flat[1], 0.0)
    parts = numbers(value, what, 3)
    return (parts[0], parts[1], parts[2])


def direction(value: Any, what: str, planar: bool = False) -> tuple[float, float, float]:
    x, y, z = vector(value, what, planar)
    size = sqrt(x * x + y * y + z * z)
    if size < 1e-12:
        raise FootworkError(f"{what} must point somewhere, not be {brief(value)}")
    return (x / size, y / size, z / size)


def quaternion(value: Any, what: str) -> tuple[float, float, float, float]:
    x, y, z, w = numbers(value, f"{what} (a quaternion: x, y, z, w)", 4)
    size = sqrt(x * x + y * y + z * z + w * w)
    if size < 1e-12:
        raise FootworkError(f"{what} must be a quaternion (x, y, z, w) that isn't zero, not {brief(value)}")
    return (x / size, y / size, z / size, w / size)


def rows(value: Any, what: str, most: int) -> list[Any]:
    """A sequence or an array as a list, refused before any copy when it is too long."""
    row_count(value, what, most)
    return list(value.tolist() if hasattr(value, "tolist") else value)


def row_count(value: Any, what: str, most: int) -> int:
    count = _size(value)
    if count < 0:
        raise FootworkError(f"{what} must be a sequence or an array, not {brief(value)}")
    if count > most:
        raise FootworkError(f"{what} has {count:,} entries, and the limit is {most:,}")
    return count


def _size(value: Any) -> int:
    if isinstance(value, (tuple, list)):
        return len(value)
    if isinstance(value, (str, bytes, dict, set)):
        return -1
    try:
        return len(value)
    except TypeError:
        return -1


def _real(value: Any) -> float:
    """NaN for what is no number, so that it fails every range."""
    if type(value) is float:
        return value
    if isinstance(value, (str, bytes, bool)):
        return float("nan")
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return float("nan")


def require(ok: bool, value: object, what: str, expected: str) -> None:
    if not ok:
        raise FootworkError(f"{what} must be {expected}, not {brief(value)}")
