"""What kind of thing an entity or a surface is, and its colour. The game, the pictures and the adapters go by this."""

from itertools import pairwise
from typing import Any

from footwork.geometry.vector import Vec, lerp
from footwork.world.layout.part import Part
from footwork.world.layout.spec import EntitySpec
from footwork.world.surface import Surface

# By kind. An entity with several behaviours takes the first of these that it has.
COLORS: dict[str, Vec] = {
    "hurt": (1.0, 0.36, 0.1),
    "pickup": (1.0, 0.8, 0.15),
    "health": (0.96, 0.96, 0.94),
    "launch": (0.2, 0.85, 0.45),
    "teleport": (0.75, 0.35, 1.0),
    "door": (0.25, 0.5, 0.75),
    "switch": (0.92, 0.25, 0.25),
    "pushable": (0.8, 0.58, 0.3),
    "breakable": (0.82, 0.42, 0.3),
    "crumble": (0.85, 0.74, 0.52),
    "water": (0.1, 0.5, 0.95),
    "projectile": (0.25, 0.27, 0.32),
    "push": (0.7, 0.95, 1.0),
    "entity": (0.62, 0.6, 0.78),
}
VOLUMES = ("hurt", "teleport", "water", "push", "entity")
OPACITY = 0.45  # of what is see-through
# By what a surface does, and not by its name, so that the look can't mislead.
SURFACE_COLORS: dict[str, Vec] = {
    "ice": (0.62, 0.87, 1.0),
    "mud": (0.42, 0.29, 0.18),
    "bouncy": (1.0, 0.4, 0.68),
    "conveyor": (0.24, 0.26, 0.31),
}
SURFACE_SHARE = 0.65  # of a solid's colour, where it has one of its own


def surface_kind(surface: Surface | None) -> str:
    """One of `SURFACE_COLORS`, or "" for a surface that looks plain."""
    if surface is None:
        return ""
    does = {"conveyor": any(surface.flow), "bouncy": surface.bounce, "ice": surface.grip < 1, "mud": surface.pace < 1}
    return next((kind for kind, applies in does.items() if applies), "")


def surfaced(color: Vec | None, surface: Surface | None) -> Vec | None:
    """A solid's colour, as its surface changes it."""
    coat = SURFACE_COLORS.get(surface_kind(surface))
    return lerp(color, coat, SURFACE_SHARE) if color and coat else color or coat


def kind_of(spec: EntitySpec) -> str:
    """A built-in behaviour's name, "health" for a pick-up that only heals, or else "entity"."""
    names = [each.name for each in spec.behaviors]
    kind = next((kind for kind in COLORS if kind in names and kind != "health"), "entity")
    return (
        "health" if kind == "pickup" and setting_of(spec, kind, "heal") and not setting_of(spec, kind, "item") else kind
    )


def setting_of(spec: EntitySpec, behavior: str, name: str) -> Any:
    """None if it has none, since a user's behaviour may have a built-in one's name."""
    return next((getattr(each.settings, name, None) for each in spec.behaviors if each.name == behavior), None)


def color_of(spec: EntitySpec) -> Vec:
    kind = kind_of(spec)
    return (surfaced(spec.color, spec.surface) if kind == "entity" else spec.color) or COLORS[kind]


def is_see_through(spec: EntitySpec) -> bool:
    """A trigger that characters go into is, so that it hides nobody."""
    return not spec.solid and kind_of(spec) in VOLUMES


def faces_of(part: Part) -> list[tuple[Vec, Vec, Vec]]:
    """Its triangles. A planar shape has only walls, so it is filled instead, facing +Z, a strip at a time."""
    if not part.outlines:
        return [(each.a, each.b, each.c) for each in part.triangles]
    sides = [side for ring in part.outlines for side in pairwise([*ring, ring[0]])]
    faces = []
    for low, high in pairwise(sorted({a[1] for a, _ in sides})):
        crossing = [(a, b) for a, b in sides if min(a[1], b[1]) <= low and high <= max(a[1], b[1])]
        cuts = [[lerp(a, b, (y - a[1]) / (b[1] - a[1])) for y in (low, high)] for a, b in crossing]
        cuts.sort(key=lambda cut: cut[0][0] + cut[1][0])
        for left, right in zip(cuts[::2], cuts[1::2], strict=False):
            faces += [(left[0], right[0], right[1]), (left[0], right[1], left[1])]
    return faces
