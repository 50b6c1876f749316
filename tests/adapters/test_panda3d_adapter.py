import pytest
from engines import need

import footwork as fw
from footwork import entities

need("panda3d")
from panda3d import core  # noqa: E402

from footwork.adapters.panda3d import Crowd, EntityNodes, add_node, apply_pose, level_from_node  # noqa: E402

BASIC = fw.load_profile("basic")
SQUARE = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]


@pytest.fixture
def root():
    return core.NodePath("root")


def square(parent, kind=core.GeomTrifans, order=(0, 1, 2, 3), z=0):
    data = core.GeomVertexData("square", core.GeomVertexFormat.get_v3(), core.Geom.UH_static)
    writer = core.GeomVertexWriter(data, "vertex")
    for x, y, _ in SQUARE:
        writer.add_data3(x, y, z)
    primitive, geom, node = kind(core.Geom.UH_static), core.Geom(data), core.GeomNode("square")
    for index in order:
        primitive.add_vertex(index)
    primitive.close_primitive()
    geom.add_primitive(primitive)
    node.add_geom(geom)
    return parent.attach_new_node(node)


def solid(parent, shape):
    node = core.CollisionNode("solid")
    node.add_solid(shape)
    return parent.attach_new_node(node)


def top(level, x, y):
    hit = level.raycast(core.LPoint3(x, y, 50), core.LVector3.down(), 100)
    return hit and round(hit.point[2], 2)


def floor(root):
    return level_from_node(solid(root, core.CollisionBox((-20, -20, -1), (20, 20, 0))))


@pytest.mark.parametrize(
    ("kind", "order"),
    [(core.GeomTrifans, (0, 1, 2, 3)), (core.GeomTristrips, (0, 1, 3, 2)), (core.GeomTriangles, (0, 1, 2, 0, 2, 3))],
)
def test_primitives(root, kind, order):
    level = level_from_node(square(root, kind, order))
    assert len(level.triangles) == 2
    assert [top(level, *at) for at in [(0.1, 0.5), (0.9, 0.5), (0.5, 0.1), (0.5, 0.9), (1.1, 0.5)]] == [0] * 4 + [None]


def test_instances_and_mirrors_under_their_parents(root):
    left, right = root.attach_new_node("left"), root.attach_new_node("right")
    square(right).instance_to(left)
    root.set_z(1)
    left.set_pos_hpr_scale((-5, 0, 2), (0, 0, 0), (-2, 1, 1))
    right.set_h(90)
    level = level_from_node(root)
    assert [top(level, x, 0.5) for x in (-6.5, -4.5, -0.5, 0.5)] == [3, None, 1, None]


def floor_mesh():
    mesh = core.CollisionFloorMesh()
    for corner in [(-3, -3, 1), (3, -3, 1), (0, 3, 1)]:
        mesh.add_vertex(corner)
    mesh.add_triangle(0, 1, 2)
    return mesh


@pytest.mark.parametrize(
    "shape",
    [
        core.CollisionBox((0, 0, 0), 1, 1, 1),
        core.CollisionSphere(0, 0, 0, 1),
        core.CollisionInvSphere(0, 0, 0, 1),
        core.CollisionCapsule(-2, 0, 0.5, 2, 0, 0.5, 0.5),
        core.CollisionPolygon((-1, -1, 1), (1, -1, 1), (1, 1, 1), (-1, 1, 1)),
        core.CollisionPlane(core.LPlane((0, 0, 1), (0, 0, 1))),
        floor_mesh(),
    ],
    ids=lambda shape: type(shape).__name__,
)
def test_collision_solids(root, shape):
    solid(root, shape).set_pos_hpr_scale((4, 5, 1), (30, 0, 0), (1, 1, 2))
    assert top(level_from_node(root), 4, 5) == pytest.approx(3, abs=0.011)


def test_what_is_left_out(root):
    square(root)
    square(root, z=1).stash()
    ignored = square(root, z=2)
    trigger = core.CollisionSphere(0, 0, 3, 1)
    trigger.set_tangible(False)
    solid(root, trigger)
    solid(root, core.CollisionSphere(0, 0, 4, 1)).node().set_into_collide_mask(0)
    detail = root.attach_new_node(core.LODNode("detail"))
    for far, near, z in [(500, 50, 6), (50, 0, -1)]:
        detail.node().add_switch(far, near)
        square(detail, z=z)
    assert top(level_from_node(root, ignore=[ignored]), 0.5, 0.4) == 0
    solid(root, core.CollisionBox((0, 0, 8), 1, 1, 1))
    assert [top(level_from_node(root, solid=kind), 0.5, 0.4) for kind in ("geoms", "collision")] == [2, 9]


def test_what_cannot_be_solid_is_named(root):
    square(root)
    square(root, core.GeomLinestrips)
    solid(root, core.CollisionSegment(0, 0, 0, 1, 1, 1)).node().set_into_collide_mask(1)
    root.attach_new_node(core.ShaderTerrainMesh())
    square(root).set_instance_count(5)
    with pytest.warns(UserWarning, match="can't be made solid") as caught:
        level_from_node(root)
    for warning, word in zip(caught, ["lines", "CollisionSegment", "ShaderTerrainMesh", "copies"], strict=True):
        assert word in str(warning.message)


def test_yaw_is_heading_and_a_node_follows_whatever_its_parent(root):
    game, parent = fw.Local(floor(root), BASIC), root.attach_new_node("parent")
    parent.set_pos_hpr((3, 2, 1), (10, 20, 30))
    hero, camera = parent.attach_new_node("hero"), root.attach_new_node("camera")
    hero.set_scale(0.5)
    for _ in range(60):
        game.update(1 / 60, fw.Input(core.LVector2(0, 1), yaw=90, pitch=20))
    apply_pose(hero, game.player)
    apply_pose(camera, game.camera)
    assert tuple(hero.get_pos(root)) == pytest.approx((-5.65, 0, 0), abs=0.01)
    assert tuple(hero.get_hpr(root)) == pytest.approx((90, 0, 0), abs=0.01)
    assert tuple(hero.get_scale()) == pytest.approx((0.5, 0.5, 0.5))
    assert tuple(camera.get_hpr()) == pytest.approx((90, 20, 0), abs=0.01)
    assert camera.get_z() == pytest.approx(game.camera.eye[2])


def test_a_platform_is_drawn_where_it_is_solid(root):
    level, arm = floor(root), square(root)
    arm.set_pos_hpr_scale((5, 0, 1), (45, 0, 0), (4, 1, 1))
    add_node(level, arm, motion=fw.Motion([(0, 0, 9)], speed=1, spin=45, axis=core.LVector3.up()))
    game = fw.Local(level, BASIC)
    for _ in range(61):
        game.update(1 / 60, fw.Input())
        apply_pose(arm, game.platforms[0])
    tip = root.get_relative_point(arm, (0.95, 0.5, 0))
    assert tuple(tip) == pytest.approx((4.5, 3.8, 2), abs=0.01)
    assert game.simulation.raycast(tip + (0, 0, 1), (0, 0, -1), 2).name == "square"


def test_a_crowd_comes_and_goes(root):
    game, stage = fw.Local(floor(root), BASIC), root.attach_new_node("stage")
    crowd, friend = Crowd(square(core.NodePath("model")), stage), game.simulation.spawn(BASIC, core.LPoint3(3, 4, 0))
    crowd.update(game.others)
    assert [tuple(node.get_pos()) for node in stage.get_children()] == [(3, 4, 0)]
    game.simulation.remove(friend)
    crowd.update(game.others)
    assert (stage.get_num_children(), crowd.nodes) == (0, {})


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda root: level_from_node(root), "nothing solid"),
        (lambda root: level_from_node(core.NodePath()), "isn't empty"),
        (lambda root: level_from_node(root, solid="geom"), "did you mean 'geoms'"),
        (lambda root: level_from_node(root, ignore=root), "list of NodePaths"),
        (lambda root: apply_pose(root, (0, 0, 0)), "must be a Pose"),
    ],
)
def test_mistakes(root, mistake, words):
    with pytest.raises(fw.FootworkError, match=words):
        mistake(root)


def test_entity_nodes_come_move_hide_and_go(root):
    level = fw.Level(up=(0, 0, 1))
    level.add_box((-9, -9, -1), (9, 9, 0))
    level.add_entity(entities.Door(offset=(0, 0, 3)), box=((-1, 1, 0), (2, 1.5, 2)), solid=True, color=(1, 0, 1))
    level.add_entity(entities.Water())
    game, shown = fw.Local(level, BASIC), EntityNodes(root)
    door = game.simulation.entities[0]

    def frames(buttons=0):
        for _ in range(60):
            game.update(1 / 60, fw.Input(buttons=buttons))
            shown.update(game.entities)

    frames()
    (node,) = root.children
    assert (shown.nodes, tuple(node.get_color_scale())) == ({door.id: node}, (1, 0, 1, 1))
    frames(fw.Button.USE)
    assert [each for corner in node.get_tight_bounds() for each in corner] == pytest.approx([-1, 1, 3, 2, 1.5, 5])
    door.visible = False
    frames()
    assert node.is_hidden()
    door.remove()
    frames()
    assert (shown.nodes, list(root.children)) == ({}, [])


def test_entity_nodes_are_made_afresh_for_another_game(root):
    shown = EntityNodes(root)
    shown.make_entity = lambda pose: core.NodePath(pose.name) if pose.name else None
    for name in ("coin", "key", ""):
        level = fw.Level(up=(0, 0, 1))
        level.add_entity(ball=((5, 0, 0), 1), name=name)
        shown.update(fw.Local(level, BASIC).entities)
        assert [node.name for node in root.children] == [name] * bool(name)


def test_entity_nodes_are_made_afresh_in_the_next_level(root):
    levels, shown = [fw.Level(up=(0, 0, 1)) for _ in range(3)], EntityNodes(root)
    for level in levels[:2]:
        level.add_entity(ball=((5, 0, 0), 1))
    levels[2].add_entity(entities.Water())
    game = fw.Local(levels[0], BASIC)
    shown.make_entity = lambda pose: core.NodePath(f"art of level {levels.index(game.level)}")
    for level, names in zip(levels, [["art of level 0"], ["art of level 1"], []], strict=True):
        game.change_level(level)
        shown.update(game.entities)
        assert [node.name for node in root.children] == names


def test_a_node_added_in_play_can_be_removed(root):
    level = fw.Level(up=(0, 0, 1))
    level.add_spawn((0.5, 0.5, 0))
    game = fw.Local(level, BASIC)
    floor = add_node(level, square(root), surface=fw.Surface("ice"))
    game.update(0.25, fw.Input())
    assert (game.player.surface, floor.name) == ("ice", "square")
    level.remove(floor)
    game.update(0.25, fw.Input())
    assert game.player.position[2] < -0.3
