"""Chooses the reader for a level file."""

from pathlib import Path

import numpy as np

from footwork.errors import LevelError, brief
from footwork.formats.files import MAX_FILE_BYTES, read_file
from footwork.formats.maps.build import build
from footwork.formats.maps.ldtk.project import read_ldtk
from footwork.formats.maps.limits import MAX_MAP_BYTES, Budget
from footwork.formats.maps.plan import Plan
from footwork.formats.maps.tiled.documents import parse_document
from footwork.formats.maps.tiled.layers import read_tiled
from footwork.formats.report import Progress, Report
from footwork.formats.roles.file import with_roles_file
from footwork.formats.roles.table import Choices
from footwork.formats.scenes.assemble import assemble
from footwork.formats.scenes.gltf.nodes import read_gltf
from footwork.formats.scenes.obj.reader import read_obj
from footwork.world.level import Level

SCENE_READERS = {".glb": read_gltf, ".gltf": read_gltf, ".obj": read_obj}
MAPS = (".tmx", ".tmj", ".json", ".ldtk")
NEED_EXPORT = {".blend", ".blend1", ".fbx", ".dae", ".stl", ".ply", ".3ds", ".max", ".usd", ".usdz", ".usdc", ".usda"}
NOT_MAPS = dict.fromkeys([".tsx", ".tsj", ".tx", ".tj"], "it is a Tiled tileset or template; load a map that uses it")
NOT_MAPS[".world"] = "Tiled worlds can't be read; load one of its maps"
NOT_MAPS[".ldtkl"] = "it is part of an LDtk project; load the .ldtk file, and name this level with area= (--area)"
ONLY_LDTK = "area is for LDtk projects, which hold several levels"


def read_level_file(path: Path, choices: Choices, report: Report, progress: Progress) -> Level:
    suffix = path.suffix.lower()
    if suffix in NEED_EXPORT:
        raise LevelError(f"{suffix} files can't be read; export it as .glb (in Blender: File > Export > glTF 2.0)")
    if suffix in NOT_MAPS:
        raise LevelError(NOT_MAPS[suffix])
    progress("Reading", 0.0)
    data = read_file(path, MAX_MAP_BYTES if suffix in MAPS else MAX_FILE_BYTES)
    if suffix not in (*SCENE_READERS, *MAPS):
        known = ", ".join([*SCENE_READERS, *MAPS])
        raise LevelError(f"a level file's name must end in one of {known}, not {brief(suffix)}")
    choices = with_roles_file(choices, path, report)
    # Overflow and NaN are found in the results, where the object can be named.
    with np.errstate(all="ignore"):
        if suffix in MAPS:
            return build(_read_map(data, path, choices.area, report), choices, report, progress)
        if choices.area is not None:
            raise LevelError(ONLY_LDTK)
        objects = SCENE_READERS[suffix](data, path, report, progress)
        return assemble(objects, choices, report, progress)


def _read_map(data: bytes, path: Path, area: str | None, report: Report) -> Plan:
    budget = Budget()
    budget.spend("bytes", len(data))
    root = parse_document(data)
    # Both editors can save as .json.
    if "defs" in root or path.suffix.lower() == ".ldtk":
        return read_ldtk(root, path, area, budget, report)
    if area is not None:
        raise LevelError(ONLY_LDTK)
    return read_tiled(root, path, budget, report)
