"""The shape of a Tiled object."""

import numpy as np
from pytiled_parser import tiled_object

from footwork.formats.entry import Entry
from footwork.formats.maps.shapes import Shape, rectangle, turned


def shape_of(item: tiled_object.TiledObject, entry: Entry) -> Shape:
    """It turns about its position, which is the top left of a rectangle."""
    if isinstance(item, (tiled_object.Polygon, tiled_object.Polyline)):
        closed = isinstance(item, tiled_object.Polygon) and len(item.points) > 2
        shape = Shape("polygon" if closed else "line" if len(item.points) > 1 else "point", np.array(item.points))
    elif isinstance(item, tiled_object.Point) or not any(item.size):
        shape = Shape("point", np.zeros((1, 2)))
    elif not all(item.size):
        shape = Shape("line", np.array([(0.0, 0.0), item.size]))
    else:
        frame = rectangle(0.0, 0.0, *item.size)
        is_ellipse = isinstance(item, tiled_object.Ellipse)
        shape = Shape("ellipse" if is_ellipse else "capsule" if entry.flag("capsule", False) else "box", frame)
    return Shape(shape.kind, turned(shape.points, item.rotation) + item.coordinates)
