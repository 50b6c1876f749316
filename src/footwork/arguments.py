"""Checks and converts what users pass in. Compiled code refuses a list for a tuple, so this runs at every edge."""

from math import inf, sqrt
from typing import Any, Final, TypeVar

from footwork.errors import FootworkError, brief

T = TypeVar("T")

# At this distance a double still resolves a hundredth of the motor's tolerance.
MAX_COORDINATE: Final = 1e6


def require(ok: object, value: object, what: str, expected: str, error: type[Exception] = FootworkError) -> None:
    if not ok:
        raise error(f"{what} must be {expected}, not {brief(value)}")


def number(value: Any, what: str, low: float = -MAX_COORDINATE, high: float = MAX_COORDINATE) -> float:
    result = _real(value)
    if not low <= result <= high:
        raise FootworkError(f"{what} must be a number from {low:g} to {high:g}, not {_shown(value)}")
    return result


def is_infinite(value: Any) -> bool:
    """Comparing an array would give an array."""
    return _real(value) == inf


def whole(value: Any, what: str, low: int, high: int) -> int:
    if type(value) is int and low <= value <= high:
        return value
    if not isinstance(value, bool) and hasattr(value, "__index__"):
        try:
            result: int = value.__index__()
        except TypeError:  # every array has the method, but only a single integer answers
            result = low - 1
        if low <= result <= high:
            return result
    raise FootworkError(f"{what} must be a whole number from {low} to {high}, not {_shown(value)}")


def instance(value: Any, kind: type[T], what: str) -> T:
    if not isinstance(value, kind):
        require(False, value, what, f"of type {kind.__name__}")
    checked: T = value
    return checked


def subclasses(value: Any, base: type, what: str, example: str, error: type[Exception] = FootworkError) -> None:
    ok = isinstance(value, (list, tuple)) and all(isinstance(each, type) and issubclass(each, base) for each in value)
    require(ok, value, what, f"a list of {base.__name__} subclasses, like [{example}]", error)


def function(value: T, what: str, of: str) -> T:
    """One that takes what `of` says, or None."""
    require(value is None or callable(value), value, what, f"a function of {of}, or None")
    return value


def path(value: Any, what: str, expected: str = "the path of a file", error: type[Exception] = FootworkError) -> str:
    text = value.__fspath__() if hasattr(value, "__fspath__") else value
    require(isinstance(text, str), value, what, expected, error)
    return str(text)


def point(value: Any, what: str, planar: bool) -> tuple[float, float, float]:
    """A vector that a planar level holds to its plane."""
    x, y, z = vector(value, what, planar)
    return (x, y, 0.0 if planar else z)


def numbers(value: Any, what: str, count: int, most: float = MAX_COORDINATE, keys: bool = False) -> list[float]:
    """Exactly `count` numbers, from any sequence. With `keys`, a bool is one too."""
    if _size(value) == count:
        result = [float(part) if keys and isinstance(part, bool) else _real(part) for part in value]
        if all(abs(part) <= most for part in result):
            return result
    raise FootworkError(f"{what} must be {count} finite numbers within ±{most:g}, not {brief(value)}")


def pair(value: Any, what: str) -> tuple[float, float]:
    """Two numbers, or bools."""
    if isinstance(value, tuple) and len(value) == 2:
        x, y = _real(value[0]), _real(value[1])
        if abs(x) <= MAX_COORDINATE and abs(y) <= MAX_COORDINATE:
            return (x, y)
    parts = numbers(value, what, 2, keys=True)
    return (parts[0], parts[1])


def vector(value: Any, what: str, planar: bool = False) -> tuple[float, float, float]:
    """Three numbers, or two where the level is planar."""
    if isinstance(value, tuple) and len(value) == 3:  # as most are, and this makes no list
        x, y, z = _real(value[0]), _real(value[1]), _real(value[2])
        if abs(x) <= MAX_COORDINATE and abs(y) <= MAX_COORDINATE and abs(z) <= MAX_COORDINATE:
            return (x, y, z)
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
    require(count >= 0, value, what, "a sequence or an array")
    if count > most:
        raise FootworkError(f"{what} has {count:,} entries, and the limit is {most:,}")
    return count


def _shown(value: Any) -> str:
    """What was given for one number. An array of one looks too like a number to go without a hint."""
    is_array = hasattr(value, "shape") and _size(value) >= 0
    return f"{brief(value)}; pass one element of the array" if is_array else brief(value)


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
