"""Tells which of a map's names became what."""

from footwork.errors import brief
from footwork.formats.maps.meaning.reading import STATED, Reading
from footwork.formats.maps.meaning.roles import OPTION
from footwork.formats.report import Report

UNEXPLAINED = f"no name or mark says what they are; if solid, {OPTION}"
LEFT_OUT = {
    "mark": ("decoration", "its marks say that it isn't solid"),
    "role": ("decoration", "its role says so"),
    "parallax": ("layers with parallax", "they are backdrops"),
    "route": ("lines that other objects follow", "they aren't solid"),
    "name": ("scenery and items", "their names say that they aren't solid"),
    "property": ("things that don't collide", "a property says so"),
    "plain": (
        "tiles and objects with no collision shape or property",
        "the blocks beside them have one; mark them or their layer fw_solid to keep them",
    ),
    "rival": ("other names for a spawn", "a surer one was found; mark them fw_spawn to keep them"),
}


def summarise(readings: list[Reading], solid_given: bool, report: Report) -> None:
    for reading in readings:
        for role in sorted(reading.roles - {"decor"}):
            report.readings.setdefault(role, {})[_reason(reading)] = None
        if reading.roles == {"decor"}:
            name = reading.piece.label.title if reading.ground == "property" else reading.word
            report.ignore(*LEFT_OUT[reading.ground], name)
        elif not reading.roles:
            why = "`solid` doesn't name them" if solid_given else UNEXPLAINED
            report.ignore("tiles" if reading.piece.grid else "objects", why, reading.piece.label.title)


def _reason(reading: Reading) -> str:
    layer, source = f"layer {brief(reading.layer.title)}", reading.source or reading.layer
    if reading.ground == "outline":
        return f"the collision shapes in {layer}"
    if reading.ground == "guess":
        return f"{layer}, guessed"
    if reading.ground == "property":
        return f"property {brief(reading.word)} in {layer}"
    if source.kind in ("layer", "group"):
        return f"{source.kind} {brief(reading.word)}"
    if source.names or reading.ground not in STATED:
        return f"{source.kind} {brief(reading.word)} in {layer}"
    return f"{reading.ground}s in {layer}"
