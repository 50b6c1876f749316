"""Moving platforms with no marks: those that follow a line, and Arcade's, which go between two boundaries."""

from collections.abc import Iterator

from footwork.formats.maps.meaning.links import is_route_key
from footwork.formats.maps.meaning.reading import STATED, Reading
from footwork.formats.maps.plan import Piece, Plan
from footwork.formats.maps.shapes import bounds_of
from footwork.formats.marks.values import Axes, Link, numbers_in, word_of
from footwork.formats.report import Report
from footwork.geometry.vector import scale
from footwork.world.motion import Motion

FRAME_RATE = 60
KEYS = [("change_x", "boundary_left", "boundary_right"), ("change_y", "boundary_bottom", "boundary_top")]
# The numbers are pixels of the game's screen, and the map doesn't say how much the game enlarges it.
ZOOMS = (1.0, 0.5, 2.0, 0.25, 4.0, 3.0)


def follow_routes(readings: list[Reading], axes: Axes) -> None:
    """A solid with a property such as `path` that holds a line or some points. It is a guess, so loading warns."""
    for reading in readings:
        if reading.piece.grid or reading.ground in (*STATED, "option") or reading.marks.moves:
            continue
        properties = reading.piece.label.nearest("object").properties if reading.roles & {"solid", "oneway"} else {}
        for key, value in properties.items():
            linked = all(isinstance(each, Link) for each in (value if isinstance(value, list) else [value]))
            if linked and is_route_key(key) and any(offsets := numbers_in(value)):
                written = numbers_in([each for name, each in properties.items() if word_of(name) == "speed"])
                speeds = [each for each in written[:1] if each >= 1.0]
                path = [scale(stop, axes.metres) for stop in axes.vectors("move", offsets)]
                reading.marks.motion = Motion(path, speed=speeds[0] * axes.metres) if speeds else Motion(path)
                reading.guessed_motion = f"move({','.join(f'{each:.10g}' for each in offsets)})"
                reading.guessed_motion += "".join(f" speed({each:.10g})" for each in speeds)


def give_motions(readings: list[Reading], plan: Plan, metres: float, report: Report) -> None:
    """By `change_x` or `change_y` a frame."""
    movers = [each for each in readings if each.roles & {"solid", "oneway"} and not each.marks.motion]
    movers = [each for each in movers if any(_number(each.piece, keys[0]) for keys in KEYS)]
    if not movers:
        return
    spans = [span for piece in plan.pieces for span in _spans(piece, plan)]
    fitting = (zoom for zoom in ZOOMS if all(a <= low * zoom and high * zoom <= b for _, low, high, a, b in spans))
    zoom = next(fitting, 1.0)
    if zoom != 1.0:
        report.hints.append(
            f"The boundary_ properties fit their objects when the map is drawn at {zoom:g} times its size, so they were"
            " read that way. To set a path yourself, use fw_move."
        )
    for reading in movers:
        piece = reading.piece
        changes = [_number(piece, keys[0]) or 0.0 for keys in KEYS]
        found = [span for span in _spans(piece, plan) if changes[span[0]]]
        if all(changes) or not found or (found[0][4] - found[0][3]) / zoom <= found[0][2] - found[0][1]:
            why = "they stay still without one direction and room between two boundaries; use fw_move"
            report.lose("change_x and change_y", why, piece.label.title)
            continue
        axis, low, high, least, most = found[0]
        ends = [(most / zoom - high) * metres, (least / zoom - low) * metres][:: 1 if changes[axis] > 0.0 else -1]
        speed = abs(changes[axis]) * FRAME_RATE / zoom * metres
        reading.marks.motion = Motion([(0.0, end) if axis else (end, 0.0) for end in ends], speed=speed, loop=True)


def _spans(piece: Piece, plan: Plan) -> Iterator[tuple[int, float, float, float, float]]:
    """For each axis with boundaries: the object's two edges, then the boundaries. Y goes up from the map's bottom."""
    for axis, (_, first, second) in enumerate(KEYS):
        least, most = _number(piece, first), _number(piece, second)
        if least is not None and most is not None:
            low, high = (float(corner[axis]) for corner in bounds_of(piece.shapes))
            yield (1, plan.bottom - high, plan.bottom - low, least, most) if axis else (0, low, high, least, most)


def _number(piece: Piece, key: str) -> float | None:
    value = None if piece.grid else piece.label.nearest("object").properties.get(key)
    try:
        return float(value) if isinstance(value, (int, float, str)) else None
    except (ValueError, OverflowError):
        return None
