"""How long large level files take to load, each in a new process, and beside another installation if one is named."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from scaling import hills

# The ray makes sure that the tree is built. A child's ru_maxrss would start from its parent's.
LOAD = """
import json, pathlib, re, sys, time
import footwork as fw
began = time.process_time()
level = fw.load_level(sys.argv[1])
level.raycast((1, 9, 0), (0, -1, 0), 1)
seconds, status = time.process_time() - began, pathlib.Path("/proc/self/status")
peak = int(re.search(r"VmHWM:\\s*(\\d+)", status.read_text())[1]) * 1024 if status.exists() else 0
print(json.dumps({"seconds": seconds, "peak": peak, "compiled": fw.COMPILED, "triangles": len(level.triangles)}))
"""


def write_terrain(path: Path, triangles: int, with_normals: bool) -> Path:
    vertices, faces = hills(triangles)
    with path.open("w", encoding="utf-8") as file:
        np.savetxt(file, vertices, "v %.6f %.6f %.6f")
        if with_normals:
            np.savetxt(file, vertices[:, ::2] / vertices.max(), "vt %.6f %.6f")
            file.write("vn 0.0000 1.0000 0.0000\n" * len(vertices))
            np.savetxt(file, (faces + 1).repeat(3, axis=1), "f" + " %d/%d/%d" * 3)
        else:
            np.savetxt(file, faces + 1, "f %d %d %d")
    return path


def write_caves(path: Path, width: int, height: int) -> Path:
    """A full background, and ground of which a fifth is winding tunnels. Each has eight kinds of tile."""
    x, y = np.meshgrid(np.arange(width), np.arange(height))
    is_open = np.sin(0.2 * y + 2.0 * np.sin(0.05 * x) + np.sin(0.31 * x) / 2.0) > 0.81
    kinds = np.random.default_rng(1).integers(1, 9, (2, height, width))
    size, layers = f'width="{width}" height="{height}"', ""
    for name, cells in [("Background", kinds[0] + 8), ("Ground", kinds[1] * ~is_open)]:
        rows = ",\n".join(",".join(map(str, row)) for row in cells.tolist())
        layers += f'<layer name="{name}" {size}><data encoding="csv">\n{rows}\n</data></layer>'
    tile, image = 'tilewidth="16" tileheight="16"', '<image source="tiles.png" width="64" height="64"/>'
    tileset = f'<tileset firstgid="1" name="tiles" {tile} tilecount="16" columns="4">{image}</tileset>'
    path.write_text(f'<map orientation="orthogonal" {size} {tile}>{tileset}{layers}</map>\n', encoding="utf-8")
    return path


def measure(pythons: list[str], path: Path, runs: int) -> list[dict[str, float]]:
    """They take turns, so that a busy spell slows each alike."""
    results = [[json.loads(subprocess.check_output([each, "-c", LOAD, path])) for each in pythons] for _ in range(runs)]
    return [min(own, key=lambda result: result["seconds"]) for own in zip(*results, strict=True)]


def described(result: dict[str, float]) -> str:
    return f"{result['seconds']:.2f} s, {result['peak'] / 1e6:.0f} MB" + ", interpreted" * (not result["compiled"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", metavar="PYTHON", help="an interpreter that has another release of footwork")
    parser.add_argument("--size", type=float, default=1.0, help="the share of the full size")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    triangles, side = round(1e6 * options.size), options.size**0.5
    with tempfile.TemporaryDirectory() as folder:
        files = {
            "OBJ terrain": write_terrain(Path(folder, "plain.obj"), triangles, False),
            "With normals and UVs": write_terrain(Path(folder, "full.obj"), triangles, True),
            "Tiled map": write_caves(Path(folder, "caves.tmx"), round(2000 * side), round(500 * side)),
        }
        print("| File | Triangles | Load |" + " The other release | Share of its time |" * bool(options.beside))
        for name, path in files.items():
            own, *others = measure([sys.executable, *filter(None, [options.beside])], path, options.runs)
            if any(other["triangles"] != own["triangles"] for other in others):
                sys.exit(f"the two releases read {path.name} differently")
            compared = "".join(f" {described(each)} | {own['seconds'] / each['seconds']:.2f} |" for each in others)
            print(f"| {name} | {own['triangles']:,} | {described(own)} |{compared}", flush=True)


if __name__ == "__main__":
    main()
