"""`level.objects` as JSON."""

from typing import Any

from footwork import arguments
from footwork.codec.json_fields import point
from footwork.errors import Malformed
from footwork.world.layout.objects import MAX_OBJECTS, LevelObject


def encode_objects(objects: list[LevelObject]) -> list[list[object]]:
    return [
        [it.name, it.kind, it.layer, it.position, *it.bounds, it.points, it.properties, it.entity] for it in objects
    ]


def decode_objects(rows: Any) -> list[LevelObject]:
    return [_decoded(*row) for row in arguments.rows(rows, "its objects", MAX_OBJECTS)]


def _decoded(
    name: Any, kind: Any, layer: Any, position: Any, low: Any, high: Any, points: Any, properties: Any, entity: Any
) -> LevelObject:
    if [type(each) for each in (name, kind, layer, points, properties)] != [str, str, str, list, dict]:
        raise Malformed("one of its objects has a field of the wrong type")
    identity = None if entity is None else arguments.whole(entity, "an object's entity", 0, 1 << 31)
    corners = tuple(point(each) for each in points)
    return LevelObject(name, kind, layer, point(position), (point(low), point(high)), corners, properties, identity)
