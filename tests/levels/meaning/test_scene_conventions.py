"""What other tools write in 3D files: colliders, hidden meshes, suffixes and unnamed children."""

import pytest
from level_files import FLOOR, cube, events_at, guessed, height_at, obj_box, scene, write
from pytest import approx, mark

import footwork as fw

pytestmark = mark.filterwarnings("error")
KHRONOS, OMI = ("KHR_physics_rigid_bodies", "KHR_implicit_shapes"), ("OMI_physics_body", "OMI_physics_shape")
HIDDEN = {"KHR_node_visibility": {"visible": False}}


def load(folder, *nodes, roles=None, **changes):
    return guessed(fw.load_level, write(folder, scene(*nodes, **changes)), roles=roles)


def with_shape(folder, family, shape, *nodes):
    extensions = {family[1]: {"shapes": [shape]}}
    return load(folder, *nodes, roles={"Floor": "solid"}, extensions=extensions, extensionsRequired=list(family))


def body(family, kind="collider", **geometry):
    geometry = geometry or {"shape": 0}
    return {family[0]: {kind: {"geometry": geometry} if family is KHRONOS else geometry}}


@mark.parametrize("family", [KHRONOS, OMI])
@mark.parametrize(
    ("kind", "sizes", "middle", "side"),
    [
        ("box", {"size": [2, 1, 2]}, 3.5, 3.5),
        ("sphere", {"radius": 1}, 4, 3.8),
        ("capsule", {"height": 2, "radiusTop": 1, "radiusBottom": 0.5}, 5, 4.8),
        ("cylinder", {"height": 2, "radiusTop": 0.2, "radiusBottom": 1}, 4, 3),
    ],
)
def test_an_unseen_collider_is_solid(tmp_path, family, kind, sizes, middle, side):
    node = {"name": "Barrier", "translation": [0, 3, 0], "extensions": body(family)}
    level, guesses = with_shape(tmp_path, family, {"type": kind, kind: sizes}, node)
    assert ([height_at(level, x, 0.001) for x in (0, 0.6, 1.1)], guesses) == (approx([middle, side, 0], abs=0.02), {})


def test_a_collider_may_be_a_mesh_that_no_object_shows(tmp_path):
    wall = {"name": "Wall", "translation": [0, 3, 0]}
    level, _ = with_shape(tmp_path, OMI, {"type": "trimesh", "trimesh": {"mesh": 1}}, wall | {"extensions": body(OMI)})
    assert height_at(level, 0) == 3.5
    nodes = wall | {"extensions": body(KHRONOS, node=2)}, {"mesh": 1}
    level, _ = load(tmp_path, *nodes, roles={"Floor": "solid"}, scenes=[{"nodes": [0, 1, 3]}])
    assert height_at(level, 0) == 3.5


def test_a_visible_mesh_stands_in_for_a_collider_of_its_shape(tmp_path):
    level, guesses = with_shape(tmp_path, KHRONOS, {"type": "box"}, cube("Crate", extensions=body(KHRONOS)))
    assert (len(level.triangles), height_at(level, 0), guesses) == (2 + 12, 2, {})


def test_a_hidden_mesh_with_a_collider_is_an_unseen_wall(tmp_path):
    level, guesses = with_shape(tmp_path, KHRONOS, {"type": "box"}, cube("Wall", extensions=body(KHRONOS) | HIDDEN))
    assert (height_at(level, 0), guesses) == (2, {})


@mark.parametrize("family", [KHRONOS, OMI])
def test_a_trigger_is_left_out_until_it_has_a_role(tmp_path, family):
    shape, node = {"type": "box", "box": {"size": [8, 1, 1]}}, {"extensions": body(family, "trigger")}
    level, guesses = with_shape(tmp_path, family, shape, node | {"name": "Zone"})
    assert (height_at(level, 3.5), guesses) == (0, {"Zone": "decor"})
    level, guesses = with_shape(tmp_path, family, shape, node | {"name": "Zone fw_goal"})
    assert (height_at(level, 3.5), "goal" in events_at(level, (3.5, 0, 0)), guesses) == (0, True, {})


def test_colliders_that_cannot_be_read_warn(tmp_path):
    plane = {"name": "Sea", "extensions": body(KHRONOS)}
    with pytest.warns(UserWarning, match=r"colliders of type 'plane' \('Sea'\)"):
        fw.load_level(
            write(tmp_path, scene(cube("A"), plane, extensions={KHRONOS[1]: {"shapes": [{"type": "plane"}]}}))
        )
    with pytest.warns(UserWarning, match="colliders of extensions .'OMI_collider"):
        fw.load_level(write(tmp_path, scene(cube("A"), extensionsUsed=["OMI_collider"])))


def test_a_collider_that_is_its_own_child_is_refused(tmp_path):
    nodes = {"name": "Wall", "extensions": body(KHRONOS, node=2)}, {"children": [2, 2]}
    with pytest.raises(fw.LevelError, match="nested less than"):
        load(tmp_path, *nodes, scenes=[{"nodes": [0, 1]}])


@mark.parametrize(
    "name", ["KHR_interactivity", "GODOT_single_root", "EXT_structural_metadata", "KHR_node_hoverability"]
)
def test_a_required_extension_that_changes_no_shape_is_passed_over(tmp_path, name):
    assert height_at(load(tmp_path, cube("Wall"), extensionsRequired=[name], extensionsUsed=[name])[0], 0) == 2


def test_a_hidden_parent_hides_its_children_and_a_role_shows_one(tmp_path):
    nodes = {"name": "Draft", "extensions": HIDDEN, "children": [2, 3]}, cube("A"), cube("B", (3, 1, 0))
    level, guesses = load(tmp_path, *nodes, roles={"B": "solid"})
    assert ([height_at(level, x) for x in (0, 3)], guesses) == ([0, 2], {"Draft": "decor"})


@mark.parametrize("name", ["Box-noimp", "Box_NavMesh", "Box$occonly", "Box-noimp.001"])
def test_godots_suffixes_in_gltf_and_obj(tmp_path, name):
    for content in [scene(cube(name)), FLOOR + obj_box(name, (-1, 0, -1), (1, 2, 1))]:
        level, guesses = guessed(fw.load_level, write(tmp_path, content))
        assert (height_at(level, 0), guesses) == (0, {name: "decor"})


def test_only_noimp_takes_its_children_with_it(tmp_path):
    child = cube("Wall", (0, 2, 0), (1, 1, 1))
    for name, top in [("Old-noimp", 0), ("Way-navmesh", 6)]:
        level, guesses = load(tmp_path, cube(name, children=[2]), child)
        assert (height_at(level, 0), level.raycast((-3, 1, 0), (1, 0, 0), 9), guesses[name]) == (top, None, "decor")


@mark.parametrize("collider", ["Tree-colonly", "UCX_Tree_01"])
def test_meshes_beside_named_colliders_may_be_only_art(tmp_path, collider):
    assert load(tmp_path, cube("Tree"), cube(collider), roles={"Floor": "solid"})[1] == {"Tree": "solid"}


def test_a_mesh_that_sounds_deadly_warns_unless_the_file_uses_marks(tmp_path):
    nodes = cube("Lava.001"), cube("Pool", extras={"isLethal": True}), cube("Lava lamp")
    assert load(tmp_path, *nodes)[1] == {"Lava.001": "solid", "Pool": "solid"}
    assert load(tmp_path, *nodes, cube("fw_goal"))[1] == {}


@mark.parametrize(("mark_", "event"), [("fw_goal", "goal"), ("fw_hazard", "hazard"), ("fw_launch", "launch")])
def test_the_meshes_of_unnamed_children_are_their_parents_shape(tmp_path, mark_, event):
    level, _ = load(tmp_path, {"name": mark_, "children": [2, 3]}, cube("", (2, 1, 0)), cube("", (4, 1, 0)))
    assert [event in events_at(level, (x, 0, 0)) for x in (0, 2, 4)] == [False, True, True]
    assert len(level.triangles) == 2


def test_the_collider_of_a_hazard_is_not_solid(tmp_path):
    pool = cube("Pool fw_hazard", extensions=body(KHRONOS))
    assert height_at(with_shape(tmp_path, KHRONOS, {"type": "box", "box": {"size": [1, 3, 1]}}, pool)[0], 0) == 0
