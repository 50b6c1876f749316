"""A level as data: a JSON header, then every triangle's corners as doubles, deflated.

The copy must give the same bits in play, so directions are restored as they were and not normalised again.
"""

import json
import struct
import zlib
from typing import Any

from footwork import arguments
from footwork.codec.entities import BehaviorClasses, decode_spec, encode_spec
from footwork.codec.json_fields import get, get_whole
from footwork.codec.motion import decode_motion, encode_motion, exact_unit
from footwork.errors import FootworkError, Malformed, NetworkError
from footwork.geometry.shapes.mesh import MAX_TRIANGLES
from footwork.geometry.triangle import STATIC, Triangle
from footwork.geometry.vector import Vec
from footwork.world.gravity import GravityField
from footwork.world.layout.part import Part, Volume
from footwork.world.layout.shapes import make_part
from footwork.world.layout.spec import MAX_ENTITIES
from footwork.world.level import Level, layout_of

CORNERS = struct.Struct("<9d")
LENGTH = struct.Struct("<I")
MAX_HEADER = 64 << 20
MAX_BYTES = MAX_HEADER + MAX_TRIANGLES * CORNERS.size + (1 << 20)
VOLUME_KINDS = ("hazard", "checkpoint", "goal", "climbable", "gravity")
GRAVITY_KEYS = ("toward", "direction", "reach", "priority", "scale", "name")
PROP_KEYS = ("radius", "name", "bounce", "gravity")


def encode_level(level: Level) -> bytes:
    layout = layout_of(level)
    fields = {
        "planar": level.planar,
        "up": level.up,
        "default_gravity": layout.gravity.has_default,
        "pixels_per_meter": level.pixels_per_meter,
        "spawns": [{"at": at, "yaw": yaw} for at, yaw in zip(level.spawns, level.spawn_yaws, strict=True)],
        "parts": [_part_fields(part) for part in layout.parts],
        "volumes": [_volume_fields(volume) for volume in layout.volumes + layout.climbables],
        "gravity": [_gravity_fields(field) for field in layout.gravity.fields],
        "props": [
            {"at": each.at, "radius": each.radius, "name": each.name, "bounce": each.bounce, "gravity": each.gravity}
            for each in layout.props
        ],
    }
    if layout.entities:
        fields["entities"] = [encode_spec(spec) for spec in layout.entities]
    header = json.dumps(fields, separators=(",", ":")).encode()
    if len(header) > MAX_HEADER:
        raise FootworkError(f"the level has too many parts to send: their list is over {MAX_HEADER >> 20} MiB")
    packer = zlib.compressobj(1)
    pieces = [packer.compress(LENGTH.pack(len(header)) + header)]
    for part in layout.parts:
        pieces.append(packer.compress(b"".join([CORNERS.pack(*each.a, *each.b, *each.c) for each in part.triangles])))
    return b"".join([*pieces, packer.flush()])


def decode_level(data: bytes, classes: BehaviorClasses | None = None) -> Level:
    try:
        stream = _Inflater(data)
        fields = json.loads(stream.take(LENGTH.unpack(stream.take(LENGTH.size, LENGTH.size))[0], MAX_HEADER).decode())
        level = Level(
            planar=get(fields, "planar", bool),
            up=get(fields, "up", list),
            default_gravity=get(fields, "default_gravity", bool),
            pixels_per_meter=get(fields, "pixels_per_meter", float),
        )
        layout_of(level).up = layout_of(level).gravity.default_up = exact_unit(fields["up"], 3)
        for spawn in get(fields, "spawns", list):
            level.add_spawn(get(spawn, "at", list), yaw=get(spawn, "yaw", float))
        for part in get(fields, "parts", list):
            _add_part(level, part, stream)
        for volume in get(fields, "volumes", list):
            _add_volume(level, _volume(volume, len(layout_of(level).moving_parts)))
        for field in get(fields, "gravity", list):
            _add_gravity(level, field)
        for prop in get(fields, "props", list):
            level.add_prop(get(prop, "at", list), **{key: prop.get(key) for key in PROP_KEYS})
        classes = classes or BehaviorClasses()
        for entity in arguments.rows(fields.get("entities", ()), "entities", MAX_ENTITIES):
            layout_of(level).add_entity(decode_spec(entity, layout_of(level), classes))
    except NetworkError:
        raise
    except (FootworkError, ValueError, RecursionError, zlib.error) as error:
        raise Malformed(f"its level can't be used: {error}") from None
    return level


class _Inflater:
    """Inflates only as much as is asked for, so a small message can't claim a great deal of memory."""

    def __init__(self, data: bytes) -> None:
        self._rest, self._tail, self._stream = memoryview(data), b"", zlib.decompressobj()

    def take(self, size: int, most: int) -> bytes:
        if size > most:
            raise Malformed("its level is too large")
        taken = bytearray()
        while len(taken) < size:
            if not self._tail:
                self._tail, self._rest = bytes(self._rest[:16384]), self._rest[16384:]
            fed, piece = self._tail, self._stream.decompress(self._tail, size - len(taken))
            if not piece and (not fed or self._stream.eof):
                raise Malformed("its level is cut short")
            self._tail = self._stream.unconsumed_tail
            taken += piece
        return bytes(taken)


def _part_fields(part: Part) -> dict[str, object]:
    fields: dict[str, object] = {"triangles": len(part.triangles)}
    optional: dict[str, object] = {
        "name": part.name,
        "color": part.color,
        "one_way": part.one_way,
        "movable": part.movable,
    }
    optional |= {"filled": part.filled, "outlines": part.outlines, "pivot": part.pivot if part.moves() else None}
    fields |= encode_motion(part.motion)
    return fields | {key: value for key, value in optional.items() if value}


def _add_part(level: Level, fields: Any, stream: _Inflater) -> None:
    count = get_whole(fields, "triangles", 1, MAX_TRIANGLES - layout_of(level).triangle_count)
    triangles = []
    for corners in CORNERS.iter_unpack(stream.take(count * CORNERS.size, MAX_BYTES)):
        # A NaN makes the sum one too.
        if not sum(map(abs, corners)) <= 9 * arguments.MAX_COORDINATE:
            raise Malformed("its level has a corner out of range")
        triangles.append(Triangle(corners[:3], corners[3:6], corners[6:]))
    motion = decode_motion(fields)
    one_way, movable = fields.get("one_way", False), fields.get("movable", False)
    part = make_part(
        layout_of(level),
        triangles,
        fields.get("name", ""),
        fields.get("color"),
        one_way,
        motion,
        movable,
        fields.get("pivot"),
    )
    part.filled = bool(fields.get("filled"))
    part.outlines = [
        [arguments.vector(at, "a point") for at in arguments.rows(outline, "an outline", count)]
        for outline in arguments.rows(fields.get("outlines", ()), "outlines", count)
    ]
    layout_of(level).add_part(part)


def _volume_fields(volume: Volume) -> dict[str, object]:
    place = {"box": volume.unturned, "rotation": volume.rotation, "at": volume.respawn, "on": volume.mover}
    return {"kind": volume.kind, "name": volume.name, **place}


def _gravity_fields(field: GravityField) -> dict[str, object]:
    fields: dict[str, object] = {"priority": field.priority, "scale": field.scale, "name": field.name}
    fields |= {"direction": field.direction} if any(field.direction) else {"toward": (field.start, field.end)}
    return fields | ({"reach": field.reach} if field.box is None else {"region": _volume_fields(field.box)})


def _add_gravity(level: Level, fields: Any) -> None:
    get(fields, "name", str)
    region = _volume(fields["region"], 0) if "region" in fields else None
    level.add_gravity(box=region and region.unturned, **{key: fields.get(key) for key in GRAVITY_KEYS})
    added = layout_of(level).gravity.fields[-1]
    if region is not None:
        added.box, added.low, added.high = region, region.low, region.high
    if any(added.direction):
        added.direction = exact_unit(fields["direction"], 3)


def _add_volume(level: Level, volume: Volume) -> None:
    if volume.kind == "gravity":
        raise Malformed("its level has a volume out of place")
    (layout_of(level).add_climbable if volume.kind == "climbable" else layout_of(level).add_volume)(volume)


def _volume(fields: Any, movers: int) -> Volume:
    kind, (low, high) = get(fields, "kind", str), get(fields, "box", list)
    if kind not in VOLUME_KINDS:
        raise Malformed("its level has an unknown kind of volume")
    rotation = exact_unit(get(fields, "rotation", list), 4)
    volume = Volume(
        kind, get(fields, "name", str), arguments.vector(low, "low"), arguments.vector(high, "high"), rotation
    )
    respawn: Vec = arguments.vector(get(fields, "at", list), "at")
    volume.respawn, volume.mover = respawn, get_whole(fields, "on", STATIC, movers - 1)
    return volume
