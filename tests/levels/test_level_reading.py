import base64
import csv

import numpy as np
import pytest
from level_files import FLOOR, REAL, gltf, needs_real_levels, obj_box, upward_areas, write

import footwork as fw

pytestmark = pytest.mark.filterwarnings("error")
READINGS = list(csv.DictReader((REAL / "meshes.tsv").read_text().splitlines(), delimiter="\t")) if REAL.is_dir() else []


def settle(level):
    sim = fw.Simulation(level)
    hero = sim.spawn(fw.load_profile("basic"))
    for _ in range(30):
        sim.step()
    return hero


@needs_real_levels
@pytest.mark.parametrize("reading", READINGS, ids=lambda reading: reading["file"])
def test_a_real_level_reads_rightly_and_has_a_spawn_to_stand_at(reading):
    level = fw.load_level(REAL / reading["file"])
    a, b, c = np.array(level.triangles).swapaxes(0, 1)
    assert len(a) == int(reading["triangles"])
    assert (np.linalg.norm(np.cross(b - a, c - a), axis=1) < 1e-12).sum() == int(reading["zero_area"])
    for found, expected in zip(level.bounds, [reading["low"], reading["high"]], strict=True):
        assert found == pytest.approx([float(word) for word in expected.split()], abs=0.006)
    if len(a) > 50:
        hero = settle(level)
        assert hero.grounded
        assert hero.position == pytest.approx(level.spawns[0], abs=0.05)
        assert abs(hero.position[0]) + abs(hero.position[2]) < 150


@needs_real_levels
@pytest.mark.parametrize("mode", ["04", "05", "11", "12"])
def test_strips_and_fans_cover_their_square_and_face_one_way(mode):
    level = fw.load_level(REAL / f"khronos/Mesh_PrimitiveMode/Mesh_PrimitiveMode_{mode}.gltf")
    a, b, c = np.array(level.triangles).swapaxes(0, 1)
    assert np.cross(b - a, c - a)[:, 2].tolist() == [1, 1]


@pytest.mark.parametrize("outer", [1, -1])
def test_a_mesh_under_one_or_two_mirrors_is_right_side_out_and_can_be_stood_on(tmp_path, outer):
    nodes = [{"scale": [1, 1, outer], "children": [2]}, {"mesh": 0, "scale": [-1, 1, 1], "translation": [0, 3, 0]}]
    level = fw.load_level(write(tmp_path, gltf(*nodes, {"name": "fw_spawn", "translation": [0, 3, 0]})))
    assert upward_areas(level) == [50] * 4
    hero = settle(level)
    assert hero.grounded
    assert hero.position[1] == pytest.approx(3, abs=0.05)


@pytest.mark.parametrize("start", range(6))
@pytest.mark.parametrize("way", [1, -1])
def test_a_concave_face_keeps_its_notch(tmp_path, start, way):
    outline = [(0, 0), (0, 4), (1, 4), (1, 1), (4, 1), (4, 0)][::way]
    text = "".join(f"v {x} 0 {z}\n" for x, z in outline[start:] + outline[:start]) + "f 1 2 3 \\\n 4 5 6\n"
    level = fw.load_level(write(tmp_path, text))
    assert sum(upward_areas(level)) == 7 * way
    assert level.raycast((2, 1, 1.5), (0, -1, 0), 2) is None


def test_files_as_windows_saves_them_read_the_same(tmp_path):
    plain = fw.load_level(write(tmp_path, FLOOR)).triangles
    text = "\ufeff" + (FLOOR + "# C:\\maps\\\nmtllib gone.mtl\n").replace("\n", "\r\n")
    assert fw.load_level(write(tmp_path, text, "Château.OBJ")).triangles == plain
    document = gltf(images=[{"uri": "gone.png"}])
    write(tmp_path, base64.b64decode(document["buffers"][0]["uri"].partition(",")[2]), "é 1.bin")
    document["buffers"][0]["uri"] = "%C3%A9%201.bin"
    assert fw.load_level(write(tmp_path, document, "É.GLTF")).triangles == plain


def test_scale_and_solid(tmp_path):
    path = write(tmp_path, obj_box("Wall.001", (0, 0, 0), (100, 200, 300)) + obj_box("Sky", (-900,) * 3, (900,) * 3))
    assert fw.load_level(path, scale=0.01, solid="wall*").bounds == ((0, 0, 0), (1, 2, 3))
    with pytest.raises(fw.LevelError, match="'skye' matches no object; did you mean 'sky'"):
        fw.load_level(path, solid=["Wall.001", "skye"])


def test_progress_goes_through_the_stages(tmp_path):
    calls = []
    fw.load_level(write(tmp_path, FLOOR), progress=lambda *call: calls.append(call))
    assert list(dict(calls)) == ["Reading", "Building", "Indexing"]
    assert calls[-1] == ("Indexing", 1.0)


def test_the_guessed_spawn_is_neither_on_the_roof_nor_in_a_solid_nor_in_lava(tmp_path):
    text = obj_box("floor", (-10, -1, -10), (10, 0, 10)) + obj_box("roof", (-11, 4, -11), (11, 5, 11))
    text += obj_box("block", (-7, 0, -7), (7, 3.5, 7)) + obj_box("fw_hazard", (-10, 0, -10), (7, 1, 10))
    ((x, y, _),) = fw.load_level(write(tmp_path, text)).spawns
    assert y == 0
    assert 7.35 <= x < 10


def long_obj(face):
    """A strip of 60 quads, each of which follows its vertices."""
    rows = ["v 0 0 0", "v 0 0 1"]
    for x in range(1, 61):
        rows += [
            f"v {x} {x / 8}e0 0 1",
            "vt 0 0",
            f"v  {x}.0\t{x / 8} +1",
            "",
            face(2 * x - 1, 2 * x, 2 * x + 2, 2 * x + 1),
        ]
    return rows


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "face",
    [
        lambda *corners: "f " + " ".join(map(str, corners)),
        lambda *corners: "f  " + "  ".join(f"{each}/1/1" for each in corners) + " ",
        lambda *corners: "f " + "\t".join(f"+{each}" for each in corners),
        lambda *_: "f -4//1 -3//1 -1//1 -2//1",
        lambda *_: "f -4 -3 \\\n-1 -2",
    ],
)
def test_a_long_obj_reads_as_it_does_line_by_line(tmp_path, face, ending):
    rows = long_obj(face)
    whole = fw.load_level(write(tmp_path, ending.join([*rows, ""])))
    assert sum(upward_areas(whole)) == pytest.approx(60)
    assert whole.triangles == fw.load_level(write(tmp_path, "\n# a comment\n".join([*rows, ""]))).triangles


@pytest.mark.parametrize(
    "fault",
    ["f 1 2", "f 1 2 0", "f 1 2 -999", "f 1 2 999", "f 1 2 3x", "f 1 2 -", "f 1 2 4294967297", "v 1 2", "v 1 nan 2"],
)
def test_a_fault_in_a_long_obj_is_refused_with_its_line(tmp_path, fault):
    rows = long_obj(lambda *_: "f -4 -3 -1 -2")
    rows.insert(199, fault)
    with pytest.raises(fw.LevelError, match=r"line 200: a (face|vertex)"):
        fw.load_level(write(tmp_path, "\n".join([*rows, ""])))
