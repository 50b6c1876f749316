"""The shape of a Tiled object."""

import numpy as np
from pytiled_parser import tiled_object

from footwork.formats.entry import Entry
from footwork.formats.maps.shapes import Shape, rectangle, turned

CLOSING_GAP = 0.5  # pixels between the ends of a line that was drawn all the way round


def shape_of(item: tiled_object.TiledObject, entry: Entry) -> Shape:
    """It turns about its position, which is the top left of a rectangle."""
    if isinstance(item, (tiled_object.Polygon, tiled_object.Polyline)):
        points, closed = np.array(item.points), isinstance(item, tiled_object.Polygon)
        if len(points) > 3 and np.abs(points[0] - points[-1]).max() <= CLOSING_GAP:
            points, closed = points[:-1], True
        shape = Shape("point" if len(points) == 1 else "polygon" if closed and len(points) > 2 else "line", points)
    elif isinstance(item, tiled_object.Point) or not any(item.size):
        shape = Shape("point", np.zeros((1, 2)))
    elif not all(item.size):
        shape = Shape("line", np.array([(0.0, 0.0), item.size]))
    else:
        frame = rectangle(0.0, 0.0, *item.size)
        is_ellipse = isinstance(item, tiled_object.Ellipse)
        shape = Shape("ellipse" if is_ellipse else "capsule" if entry.flag("capsule", False) else "box", frame)
    return Shape(shape.kind, turned(shape.points, item.rotation) + item.coordinates)
