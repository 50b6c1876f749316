import copy
import random
import re

import pytest
from level_files import FLOOR, HERE, REAL, gltf, is_refused, needs_real_levels, slots, write

import footwork as fw

GLB = (HERE / "blender" / "marks.glb").read_bytes()


def instanced(count):
    document = gltf({"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 2}}}})
    document["accessors"].append({"componentType": 5126, "count": count, "type": "VEC3"})
    return document


def with_buffer(uri):
    return gltf(buffers=[{"byteLength": 60, "uri": uri}])


BAD = [
    ("a.glb", b"", "is empty"),
    ("a.glb", GLB[:-9], "cut short"),
    ("a.glb", "version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
    ("a.blend", "BLENDER", "export it as .glb"),
    ("a.txt", FLOOR, "must end in"),
    ("a.obj", "v 0 0 0\n", "no solid faces"),
    ("a.obj", FLOOR + "v 0 nan 0\n", "line 6: a vertex must be 3 finite numbers"),
    ("a.obj", FLOOR + "f 1 2 9\n", "line 6: a face uses vertex 9"),
    ("a.obj", FLOOR + "f 0 1 2\n", "numbered from 1"),
    ("a.obj", FLOOR + "f 1 2 3 4\n" * 1_000_001, "the limit is 2,000,000"),
    ("a.gltf", "[" * 100_000, "nested too deeply"),
    ("a.gltf", gltf({"mesh": -1}), "nodes[1].mesh must be an index below 1"),
    ("a.gltf", gltf({"children": [1]}, scenes=[{"nodes": [1]}]), "its own ancestor"),
    ("a.gltf", gltf({"mesh": 0, "scale": [1e300] * 3}), "must be finite and within"),
    ("a.gltf", gltf(extensionsRequired=["EXT_new_geometry"]), "needs the extension 'EXT_new_geometry'"),
    ("a.gltf", instanced(10**12), "the limit is 2,000,000"),
    ("a.gltf", with_buffer("gone.bin"), "'gone.bin': there is no such file"),
    ("a.gltf", with_buffer("."), "it is a folder"),
    ("a.gltf", with_buffer("file:a.bin"), "only refer to local files"),
    ("a.gltf", with_buffer("%2Fa.bin"), "only refer to local files"),
]


@pytest.mark.parametrize(("name", "content", "cause"), BAD, ids=[cause for _, _, cause in BAD])
def test_a_bad_file_gets_a_line_with_its_name_and_the_cause(tmp_path, name, content, cause):
    with pytest.raises(fw.LevelError, match=f"{name}: .*{re.escape(cause)}"):
        fw.load_level(write(tmp_path, content, name))


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        (FLOOR + "l 1 2\n", "lines and points"),
        (FLOOR + "v 1 2 3\n", "may be cut short"),
        (FLOOR + "surf 0 1 0 1 1 2 3 4\n", "free-form"),
        (gltf({"name": "Annex", "mesh": 0}, scenes=[{"nodes": [0]}, {"nodes": [1]}]), "other scenes.*Annex"),
        (gltf(animations=[{"name": "Bob"}]), "animations.*Bob"),
    ],
)
def test_lost_geometry_warns(tmp_path, content, warning):
    with pytest.warns(UserWarning, match=warning):
        fw.load_level(write(tmp_path, content))


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_json_with_wrong_values_never_gives_a_traceback(tmp_path):
    chance = random.Random(1)
    sound = instanced(2)
    sound["nodes"][0] |= {"rotation": [0, 0, 0, 1], "extras": {"fw_move": [0, 0, 1], "fw_speed": 1}}
    sound["nodes"][1] |= {"name": "fw_spawn fw_goal", "scale": [1, 1, 1]}
    wrong = [None, True, -1, 0, 1, 3, 0.5, 10**30, 10**400, float("nan"), "", "x\n\0", [], [[]], {}, {"a": 1}]
    refused = 0
    for _ in range(600):
        document = copy.deepcopy(sound)
        holder, key = chance.choice(list(slots(document)))
        holder[key] = chance.choice(wrong)
        refused += is_refused(write(tmp_path, document))
    assert 300 < refused < 600


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "path",
    [
        HERE / "blender" / "marks.glb",
        HERE / "blender" / "marks.obj",
        pytest.param(REAL / "khronos/Box/BoxMeshopt.glb", marks=needs_real_levels),
    ],
    ids=lambda path: path.name,
)
def test_damaged_bytes_never_give_a_traceback(tmp_path, path):
    chance = random.Random(2)
    refused = 0
    for _ in range(25):
        data = bytearray(path.read_bytes())
        for _ in range(3):
            data[chance.randrange(len(data))] = chance.choice([chance.randrange(256), *b"0123456789-"])
        refused += is_refused(write(tmp_path, bytes(data), path.name))
    assert refused
