"""Chooses the levels of an LDtk project, and lays them out."""

from pathlib import Path

import numpy as np

from footwork.errors import LevelError, brief, suggestion
from footwork.formats.arrays import Floats
from footwork.formats.entry import Entry, parse_json
from footwork.formats.files import beside
from footwork.formats.maps.ldtk.layers import LevelReader
from footwork.formats.maps.limits import Budget
from footwork.formats.maps.plan import Plan, color_of
from footwork.formats.report import Report, naming, some_of

OPTION = "area= (--area)"
LINEAR = {"LinearHorizontal": (1.0, 0.0), "LinearVertical": (0.0, 1.0)}


def read_ldtk(root: Entry, path: Path, area: str | None, budget: Budget, report: Report) -> Plan:
    if "defs" not in root:
        raise LevelError("it isn't an LDtk project")
    worlds = [_laid_out(world) for world in root.children("worlds") or [root]]
    everything = [placed for world in worlds for placed in world]
    if not everything:
        raise LevelError("the project has no levels")
    chosen = _main_levels(worlds, report) if area is None else [_named(everything, area)]
    layers = root.child("defs").children("layers")
    sizing = [layer for kind in ("IntGrid", "Tiles") for layer in layers if layer.text("__type", "") == kind]
    tile = sizing[0].number("gridSize", None, 1.0) if sizing else root.number("defaultGridSize", 16, 1.0)
    plan = Plan(tile, budget, background=color_of(chosen[0][0].text("__bgColor", "")))
    reader = LevelReader(root.child("defs"), path, plan)
    for level, corner in chosen:
        with naming("level", level.text("identifier")):
            reader.read(level if "layerInstances" in level else _own_file(level, path, budget), corner)
    return plan


def _laid_out(world: Entry) -> list[tuple[Entry, Floats]]:
    """Each level with its top left corner. A linear layout stores none."""
    # Before version 0.6, levels have no places.
    unplaced = not any("worldX" in level for level in world.children("levels"))
    way = LINEAR.get(world.text("worldLayout", "LinearHorizontal" if unplaced else ""))
    placed, corner = [], np.zeros(2)
    for level in world.children("levels"):
        if way is None:
            placed.append((level, np.array([level.number("worldX", 0), level.number("worldY", 0)])))
        else:
            placed.append((level, corner))
            corner = corner + np.multiply(way, (level.number("pxWid"), level.number("pxHei")))
    return placed


def _main_levels(worlds: list[list[tuple[Entry, Floats]]], report: Report) -> list[tuple[Entry, Floats]]:
    """Other worlds and other depths would lie on top of these."""
    first = next(world for world in worlds if world)
    depth = min((level.number("worldDepth", 0) for level, _ in first), key=abs)
    chosen = [(level, corner) for level, corner in first if level.number("worldDepth", 0) == depth]
    kept = {level for level, _ in chosen}
    for name in [level.text("identifier") for world in worlds for level, _ in world if level not in kept]:
        report.lose("levels in other worlds or at other depths", f"load one with {OPTION}", name)
    if len(chosen) > 1:
        names = some_of(level.text("identifier") for level, _ in chosen)
        report.hints.append(f"The {len(chosen):,} levels ({names}) are laid out as one. {OPTION} takes a single one.")
    return chosen


def _named(levels: list[tuple[Entry, Floats]], area: str) -> tuple[Entry, Floats]:
    names = [level.text("identifier").casefold() for level, _ in levels]
    ids = [level.text("iid", "").casefold() for level, _ in levels]
    wanted = area.casefold()
    found = [placed for placed, name, iid in zip(levels, names, ids, strict=True) if wanted in (name, iid or name)]
    if not found:
        raise LevelError(f"area={brief(area)} is none of its levels; {suggestion(area, names[:2000])[:200]}")
    if len(found) > 1:
        raise LevelError(f"area={brief(area)} names a level in {len(found)} worlds; give the level's iid")
    return found[0]


def _own_file(level: Entry, project: Path, budget: Budget) -> Entry:
    reference = level.text("externalRelPath")
    with naming("file", reference):
        found = parse_json(budget.read(beside(project, reference)), "an LDtk level", keep_nulls=False)
        if "layerInstances" not in found:
            raise LevelError("it isn't an LDtk level")
        return found
