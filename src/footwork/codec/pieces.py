"""One piece of a level as data. The copy must give the same bits in play, so no direction is normalised again."""

from itertools import pairwise
from typing import Any

from footwork import arguments
from footwork.codec.allowance import ENTITY, PIECE, TRIANGLE
from footwork.codec.container import Unpacker
from footwork.codec.entities import BehaviorClasses, decode_spec, encode_spec
from footwork.codec.json_fields import get, get_whole
from footwork.codec.motion import decode_motion, decode_surface, encode_motion, encode_surface, exact_unit
from footwork.errors import Malformed
from footwork.geometry.shapes.mesh import MAX_TRIANGLES
from footwork.geometry.shapes.tiles import MAX_CELL, Runs
from footwork.geometry.triangle import STATIC
from footwork.world.gravity import GravityField
from footwork.world.layout.grid import TileGrid
from footwork.world.layout.layout import FIRST_IDS, SLOTS, ZONES, Layout
from footwork.world.layout.part import Addition, Part, Spawn, Volume
from footwork.world.layout.shapes import Options, make_grid, make_prop, make_solid
from footwork.world.layout.spec import EntitySpec
from footwork.world.layout.volumes import make_field

MAX_PIECE = 1 << 35  # a snapshot names the one that a character stands on
PROP_KEYS = ("at", "radius", "name", "bounce", "gravity")


def encode_piece(thing: Addition, layout: Layout, parts: list[Part]) -> dict[str, Any]:
    """The part whose triangles must follow, if it has one, is appended to `parts`."""
    fields: dict[str, Any] = {"id": thing.piece, "kind": thing.kind}
    if isinstance(thing, EntitySpec):
        fields["slot"] = thing.id - FIRST_IDS[thing.kind]
        if thing.prop is not None:
            return fields | {key: getattr(thing.prop, key) for key in PROP_KEYS}
        if thing.kind == "entity":
            return fields | encode_spec(thing)
        thing = thing.part
    if isinstance(thing, Part):
        parts.append(thing)
        return fields | _part_fields(thing)
    if isinstance(thing, TileGrid):
        runs = thing.runs if layout.sealed else thing.current_runs()
        fields |= {"origin": thing.origin, "size": (thing.width, thing.height)}
        return fields | _solid_fields(thing) | {"rows": [[y, *runs[y]] for y in sorted(runs)]}
    if isinstance(thing, Spawn):
        return fields | {"at": thing.low, "yaw": thing.yaw}
    return fields | (_gravity_fields(thing) if isinstance(thing, GravityField) else _volume_fields(thing))


def decode_piece(fields: Any, layout: Layout, source: Unpacker, classes: BehaviorClasses) -> Addition:
    """It has no ids yet."""
    allowance, before = source.allowance, source.allowance.spent
    thing = _piece(fields, layout, source, classes)
    allowance.spend(size_of(thing))
    allowance.hold(fields.get("id", 0) if type(fields.get("id")) is int else 0, allowance.spent - before)
    return thing


def size_of(thing: Addition) -> int:
    """In bytes, but for the triangles of a solid or of tiles, which are counted before they are made."""
    if isinstance(thing, EntitySpec):
        return ENTITY + TRIANGLE * len(thing.part.triangles) * (thing.kind != "platform")
    return PIECE + 12 * TRIANGLE * isinstance(thing, (Volume, GravityField))


def _piece(fields: Any, layout: Layout, source: Unpacker, classes: BehaviorClasses) -> Addition:
    kind, planar = get(fields, "kind", str), layout.planar
    if kind in ("solid", "platform"):
        return _part(fields, layout, source)
    if kind == "tiles":
        source.allowance.spend_on_tiles(runs := _runs(fields, planar))
        return make_grid(runs, fields.get("size"), fields.get("origin"), _options(fields, layout))
    if kind == "spawn":
        return Spawn(arguments.point(fields.get("at"), "at", planar), arguments.number(fields.get("yaw"), "yaw"))
    if kind == "gravity":
        return _gravity(fields, planar)
    if kind == "prop":
        return make_prop(planar, *[fields.get(key) for key in PROP_KEYS])
    if kind == "entity":
        return decode_spec(fields, layout, classes)
    if kind not in (*ZONES, "climbable"):
        raise Malformed("its level has an unknown kind of piece")
    return _volume(fields, SLOTS["platform"] if kind == "climbable" else 0)


def with_ids(thing: Addition, fields: Any) -> Addition:
    thing.piece = get_whole(fields, "id", 1, MAX_PIECE)
    if isinstance(thing, EntitySpec):
        thing.id = FIRST_IDS[thing.kind] + get_whole(fields, "slot", 0, SLOTS[thing.kind] - 1)
    elif isinstance(thing, GravityField):
        thing.index = get_whole(fields, "slot", 0, SLOTS["gravity"] - 1)
    return thing


def _solid_fields(solid: Part | TileGrid) -> dict[str, object]:
    optional = {"name": solid.name, "color": solid.color, "one_way": solid.one_way}
    return {key: value for key, value in optional.items() if value} | encode_surface(solid.surface)


def _options(fields: Any, layout: Layout) -> Options:
    common = fields.get("name", ""), fields.get("color"), fields.get("one_way", False), decode_surface(fields)
    return Options(layout, *common, decode_motion(fields), fields.get("movable", False), fields.get("pivot"))


def _part_fields(part: Part) -> dict[str, object]:
    optional = {"movable": part.movable, "filled": part.filled, "outlines": part.outlines}
    fields = {"triangles": len(part.triangles)} | _solid_fields(part) | encode_motion(part.motion)
    fields |= {key: value for key, value in optional.items() if value}
    return fields | ({"pivot": part.pivot} if part.moves() else {})


def _part(fields: Any, layout: Layout, source: Unpacker) -> Addition:
    count = get_whole(fields, "triangles", 1, MAX_TRIANGLES)
    outlines = [
        [arguments.vector(at, "a point") for at in arguments.rows(outline, "an outline", count)]
        for outline in arguments.rows(fields.get("outlines", ()), "outlines", count)
    ]
    return make_solid(source.triangles(count), outlines, bool(fields.get("filled")), _options(fields, layout))


def _runs(fields: Any, planar: bool) -> Runs:
    runs: Runs = {}
    for row in get(fields, "rows", list):
        fits = isinstance(row, list) and len(row) % 2 == 1 and len(row) > 1
        fits = fits and all(type(each) is int and -MAX_CELL <= each <= MAX_CELL + 1 for each in row)
        if not (planar and fits and all(start < end for start, end in pairwise(row[1:]))):
            raise Malformed("its level has a row of tiles that makes no sense")
        runs[row[0]] = row[1:]
    return runs


def _volume_fields(volume: Any) -> dict[str, object]:
    place = {"box": volume.unturned, "rotation": volume.rotation, "at": volume.respawn, "on": volume.mover}
    return {"kind": volume.kind, "name": volume.name, **place}


def _volume(fields: Any, movers: int) -> Volume:
    low, high = [arguments.vector(corner, "a corner") for corner in get(fields, "box", list)]
    rotation = exact_unit(get(fields, "rotation", list), 4)
    volume = Volume(get(fields, "kind", str), get(fields, "name", str), low, high, rotation)
    volume.respawn = arguments.vector(get(fields, "at", list), "at")
    volume.mover = get_whole(fields, "on", STATIC, movers - 1)
    return volume


def _gravity_fields(field: GravityField) -> dict[str, object]:
    fields: dict[str, object] = {"slot": field.index, "priority": field.priority, "scale": field.scale}
    fields |= {"direction": field.direction} if any(field.direction) else {"toward": (field.start, field.end)}
    fields |= {"reach": field.reach} if field.box is None else {"region": _volume_fields(field.box)}
    return fields | {"name": field.name}


def _gravity(fields: Any, planar: bool) -> GravityField:
    region, value = _volume(fields["region"], 0) if "region" in fields else None, fields.get
    pull = value("toward"), value("direction"), value("reach")
    field = make_field(planar, *pull, region, value("priority"), value("scale"), value("name"))
    if any(field.direction):
        field.direction = exact_unit(fields["direction"], 3)
    return field
