"""Chooses the reader for a level file."""

from pathlib import Path

import numpy as np

from footwork.errors import LevelError, brief
from footwork.formats.assemble import assemble
from footwork.formats.files import read_file
from footwork.formats.gltf.nodes import read_gltf
from footwork.formats.obj import read_obj
from footwork.formats.report import Progress, Report
from footwork.world.level import Level

SCENE_READERS = {".glb": read_gltf, ".gltf": read_gltf, ".obj": read_obj}
NEED_EXPORT = {".blend", ".blend1", ".fbx", ".dae", ".stl", ".ply", ".3ds", ".max", ".usd", ".usdz", ".usdc", ".usda"}


def read_level_file(
    path: Path, scale: float | None, solid: list[str] | None, report: Report, progress: Progress
) -> Level:
    suffix = path.suffix.lower()
    if suffix in NEED_EXPORT:
        raise LevelError(f"{suffix} files can't be read; export it as .glb (in Blender: File > Export > glTF 2.0)")
    progress("Reading", 0.0)
    data = read_file(path)
    if suffix not in SCENE_READERS:
        raise LevelError(f"a level file's name must end in one of {', '.join(SCENE_READERS)}, not {brief(suffix)}")
    # Overflow and NaN are found in the results, where the object can be named.
    with np.errstate(all="ignore"):
        objects = SCENE_READERS[suffix](data, path, report, progress)
        return assemble(objects, scale or 1.0, solid, report, progress)
