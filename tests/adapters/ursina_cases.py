"""The Ursina adapter with no window. test_ursina_adapter.py runs this file."""

import pytest
import ursina
from panda3d import core
from ursina import Entity, Vec3, application, camera, destroy, held_keys, scene

import footwork as fw
from footwork import entities
from footwork.adapters import _live, _watch
from footwork.adapters.ursina import FirstPersonController, _scenery, flip, level_from_entities

pytestmark = pytest.mark.filterwarnings("error:footwork")
APP = ursina.Ursina(window_type="none")
application.calculate_dt = False
ursina.time.dt = ursina.time.dt_unscaled = 1 / 60


@pytest.fixture(autouse=True)
def ground():
    yield box(scale=(60, 1, 60), y=-0.5)
    held_keys.clear()
    application.paused = False
    scene.clear()


@pytest.fixture(params=["small", "large"])
def any_size(request, monkeypatch):
    """A large scene is built and watched in other ways."""
    if request.param == "large":
        monkeypatch.setattr(_live, "MOVABLE", 0)
        monkeypatch.setattr(_watch, "POLLED", 0)


def box(**place):
    return Entity(model="cube", collider="box", **place)


def run(frames, *keys, each=lambda: None):
    for key in keys:
        APP.input(key, True)
    seen = []
    for _ in range(frames):
        seen.append(each())
        APP.step()
    for key in keys:
        APP.input_up(key, True)
    return seen


def near(*expected, within=0.02):
    return pytest.approx(expected, abs=within)


@pytest.mark.parametrize("collider", ["box", "sphere", "capsule", "mesh"])
def test_a_level_is_where_ursinas_own_rays_find_it(collider):
    parent = Entity(position=(3, 4, 5), rotation=(10, 40, 20), scale=2)
    shape = Entity(parent=parent, model="cube", collider=collider, z=1, rotation_x=30, origin_y=-0.25)
    level, inside = level_from_entities(parent), scene.get_relative_point(shape, Vec3(0.05, 0.3, 0.02))
    for way in (Vec3(0, -1, 0), Vec3(1, 0, 0), Vec3(0, 0, 1)):
        theirs = ursina.raycast(inside - way * 9, way, traverse_target=parent)
        ours = level.raycast(flip(inside - way * 9), flip(way), 20)
        assert tuple(flip(ours.point)) == near(*theirs.world_point, within=0.03)


def test_only_what_collides_in_ursina_is_solid():
    box(y=1, enabled=False)
    box(y=2, parent=Entity(enabled=False))
    box(y=3).collision = False
    Entity(model="cube", y=4)
    ignored = box(y=5)
    box(y=1, parent=ignored)
    assert level_from_entities(ignore=[ignored]).bounds[1][1] == 0


@pytest.mark.parametrize(("heading", "key", "way"), [(0, "w", (0, 1)), (0, "d", (1, 0)), (90, "w", (1, 0))])
def test_it_walks_the_way_that_it_faces(heading, key, way):
    player = FirstPersonController(speed=8, rotation_y=heading, collider="box")
    box(parent=camera, z=1)
    run(60, key)
    assert tuple(player.position) == near(7.4 * way[0], 0, 7.4 * way[1], within=0.1)
    assert tuple(player.direction) == near(way[0], 0, way[1])
    assert (player.rotation_y, player.grounded) == (pytest.approx(heading, abs=0.01), True)


def test_the_view_is_the_one_that_footwork_aims_by():
    player = FirstPersonController(height=1.5)
    player.rotation_y, player.camera_pivot.rotation_x = 30, 20
    run(3)
    assert tuple(camera.forward) == near(*flip(player.game.camera.forward))
    assert tuple(camera.world_position) == near(*flip(player.game.camera.eye))
    assert 1.3 < camera.world_y < 1.5


def test_a_wall_run_rolls_the_view_away_from_the_wall():
    box(scale=(1, 20, 60), x=0.85)
    player = FirstPersonController(profile=fw.load_profile("parkour"), rotation_y=10)
    run(60, "w", "space")
    assert player.game.player.mode == "wall_run"
    assert camera.up.x < -0.1
    assert tuple(camera.up) == near(*flip(player.game.camera.up))


def test_a_tap_jumps_its_height_and_lands():
    landings = []
    player = FirstPersonController(jump_height=3, gravity=0.5, land=lambda: landings.append(player.air_time))
    run(2)
    run(0, "space")
    assert max(run(100, each=lambda: player.y)) == pytest.approx(3, abs=0.01)
    assert landings == [pytest.approx(1.39, abs=0.03)]


@pytest.mark.usefixtures("any_size")
def test_it_fits_a_gap_of_its_own_height():
    box(scale=(4, 1, 4), position=(0, 2.5, 3))
    player = FirstPersonController()
    run(80, "w")
    assert player.z > 6


@pytest.mark.usefixtures("any_size")
def test_entities_come_and_go(ground):
    player = FirstPersonController()
    run(2)
    wall = box(scale=(9, 9, 1), z=3)
    run(60, "w")
    assert player.z == pytest.approx(2.15, abs=0.01)
    wall.scale_z = 0.5
    run(20, "w")
    assert player.z == pytest.approx(2.4, abs=0.01)
    player.ignore_list.append(wall)
    run(30, "w")
    assert player.z > 4
    destroy(ground)
    run(30)
    assert player.y < -2


@pytest.mark.usefixtures("any_size")
def test_an_entity_that_moves_and_turns_carries_the_player():
    table = box(scale=(6, 1, 6), y=0.5)
    player = FirstPersonController(position=(0, 1, 2))
    run(2)

    def move():
        table.rotation_y += 1
        table.y += 0.01

    run(90, each=move)
    run(2)
    assert tuple(player.position) == near(2, 1.9, 0, within=0.05)
    assert player.rotation_y == pytest.approx(90, abs=1.1)


@pytest.mark.usefixtures("any_size")
@pytest.mark.parametrize("frame_rate", [20, 60, 240])
@pytest.mark.parametrize("way", [(0, 0, 1), (1, 0, 1), (1, 0, 0.3)], ids=str)
@pytest.mark.parametrize("crushable", [False, True])
def test_an_enemy_that_walks_into_a_cornered_player_is_blocked(monkeypatch, frame_rate, way, crushable):
    monkeypatch.setattr(ursina.time, "dt", 1 / frame_rate)
    box(scale=(9, 9, 1), z=5)
    box(scale=(1, 9, 9), x=5)
    corner, step = Vec3(4.15, 0, 4.15), Vec3(*way).normalized() * 3 / frame_rate
    enemy = box(scale=(1, 2, 1), position=corner + Vec3(0, 1, 0) - step * frame_rate)
    player = FirstPersonController(**{"crushable": True} if crushable else {})
    run(2)
    player.position = corner

    def chase():
        enemy.position += step
        return [event.kind for event in player.events]

    kinds = {kind for each in run(2 * frame_rate, each=chase) for kind in each}
    assert ("crushed" in kinds) == crushable
    if not crushable:
        assert tuple(player.position) == near(*corner)
        assert 0.8 < (enemy.position - player.position).xz.length() < 1.3


def test_an_enemy_that_appears_on_a_cornered_player_is_solid_once_there_is_room():
    for side in (-1, 1):
        box(scale=(1, 9, 30), x=side)
    box(scale=(9, 9, 1), z=-1)
    box(scale=(9, 1, 30), y=2.6)
    player = FirstPersonController()
    run(2)
    box(scale=(1, 2, 5), y=1, z=2)
    assert not [event for events in run(10, each=lambda: player.events) for event in events if event.kind == "crushed"]
    run(90, "w")
    run(150, "s")
    assert player.z == pytest.approx(4.85, abs=0.02)


def field(width=20):
    """Too many blocks to look at on each frame."""
    return {(x, z): box(position=(x, 0.5, z)) for x in range(width) for z in range(width)}


def is_solid(player, x, z):
    hit = player.game.simulation.raycast(flip((x, 9, z)), (0, -1, 0), 8.5)
    return hit is not None


def test_blocks_are_dug_and_placed_in_the_same_game():
    blocks, player = field(24), FirstPersonController(position=(5, 1, 5))
    game = player.game
    flag = game.simulation.add_entity(ball=((0, 9, 0), 0.5))
    run(2)
    for at in [(x, z) for x in range(24) for z in range(24) if x != 6]:
        destroy(blocks[at])
    run(40)
    assert player.y == pytest.approx(0, abs=0.01)
    for z in range(520):
        box(position=(-3, 0.5, z))
    run(1)
    assert (is_solid(player, -3, 519), is_solid(player, 6, 20), is_solid(player, 7, 20)) == (True, True, False)
    assert (player.game, list(player.entities)) == (game, [flag.id])


def test_a_frame_looks_at_no_more_blocks_in_a_larger_scene(monkeypatch):
    looked, place, counts = [], _scenery.Colliders.place, []
    monkeypatch.setattr(_scenery.Colliders, "place", lambda *given: looked.append(1) or place(*given))
    for width in (12, 36):
        blocks, player = field(width), FirstPersonController(position=(5, 1, 5))
        run(5)
        looked.clear()
        destroy(blocks[9, 9])
        run(10)
        counts.append(len(looked))
        assert not is_solid(player, 9, 9)
        scene.clear()
    assert counts[1] < 1.2 * counts[0] < 1000


FAR_CHANGES = {
    "destroyed": destroy,
    "disabled": lambda block: block.disable(),
    "parent disabled": lambda block: block.parent.disable(),
    "parent moved": lambda block: setattr(block.parent, "x", 5),
    "no collision": lambda block: setattr(block, "collision", False),
    "no collider": lambda block: setattr(block, "collider", None),
    "collider removed": lambda block: block.collider.remove(),
    "moved": lambda block: setattr(block, "world_position", (0, 0, 50)),
    "moved by Panda3D's name": lambda block: block.set_fluid_z(50),
    "shrunk": lambda block: setattr(block, "scale", 0.1),
    "turned": lambda block: setattr(block, "rotation_y", 90),
    "put under the camera": lambda block: setattr(block, "world_parent", camera),
}


@pytest.mark.parametrize("change", FAR_CHANGES)
def test_a_far_change_in_a_large_scene_counts_on_the_next_frame(change):
    far = box(parent=Entity(), position=(-20, 2, -20), scale=(4, 1, 1))
    field()
    player = FirstPersonController(position=(5, 1, 5))
    run(2)
    assert is_solid(player, -21.5, -20)
    FAR_CHANGES[change](far)
    run(1)
    assert not is_solid(player, -21.5, -20)


def test_a_far_block_that_is_put_on_the_player_in_a_large_scene_pushes_it_out_at_once():
    blocks, player = field(), FirstPersonController(position=(-5, 0, -5))
    run(2)
    blocks[0, 19].position = (-4.4, 0.5, -5)
    run(2)
    assert player.x == pytest.approx(-5.25, abs=0.02)


def test_what_panda3d_changes_behind_ursinas_back_is_found_in_time():
    blocks, player = field(), FirstPersonController(position=(5, 1, 5))
    run(2)
    core.NodePath(blocks[5, 5]).set_y(-9)
    run(1)
    assert not is_solid(player, 5, 5)
    core.NodePath(blocks[0, 19]).set_x(-10)
    (bare := scene.attach_new_node(core.CollisionNode("bare"))).node().add_solid(core.CollisionSphere(-20, 2, 0, 1))
    run(90)
    assert (is_solid(player, -10, 19), is_solid(player, 0, 19), is_solid(player, -20, 0)) == (True, False, True)
    bare.remove_node()
    run(30)
    assert not is_solid(player, -20, 0)


def test_a_saved_game_loads_into_the_scene_as_it_now_is(tmp_path):
    dug, player = box(position=(3, 0.5, 0)), FirstPersonController(rotation_y=40, z=-2)
    lift = box(position=(9, 0.5, 0))
    player.camera_pivot.rotation_x = 15
    run(2)
    lift.x = 10
    run(2)
    fw.save_game(player.game, tmp_path / "slot")
    destroy(player)
    destroy(dug)
    box(position=(6, 0.5, 0))
    player = FirstPersonController(x=-7)
    lift.x = 11
    run(2)
    fw.load_game(player.game, tmp_path / "slot")
    run(2)
    assert (*player.position, player.rotation_y, player.camera_pivot.rotation_x) == near(0, 0, -2, 40, 15)
    assert [x for x in range(1, 13) if is_solid(player, x, 0)] == [6, 11]


@pytest.mark.usefixtures("any_size")
@pytest.mark.parametrize("again", [False, True])
def test_the_scene_stays_solid_through_a_change_of_level(again):
    lift, player = box(position=(9, 0.5, 0)), FirstPersonController()
    run(2)
    lift.x = 10
    run(20, "w")
    player.game.change_level(player.game.level if again else fw.Level())
    run(20)
    assert tuple(player.position) == near(0, 0, 0)
    assert [x for x in range(1, 13) if is_solid(player, x, 0)] == [10]


def test_a_given_games_next_level_has_its_own_entities():
    levels = [level_from_entities() for _ in range(2)]
    for level in levels:
        level.add_entity(ball=((5, 1, 0), 0.5))
    levels[0].add_entity(ball=((7, 1, 0), 0.5))
    player = FirstPersonController(game=fw.Local(levels[0], fw.load_profile("basic")))
    run(2)
    old = list(player.entities.values())
    player.game.change_level(levels[1])
    box(x=20)  # with no warning
    run(2)
    assert [each.is_empty() for each in [*old, *player.entities.values()]] == [True, True, False]


def test_entities_are_shown_and_f_uses_them():
    player = FirstPersonController()
    sim = player.game.simulation
    door = sim.add_entity(entities.Door(), box=(flip((-1, 0, 1)), flip((3, 2, 1.5))), solid=True, color=(1, 0, 1))
    coin = sim.add_entity(entities.Pickup(item="coin"), ball=(flip((0, 1, 3)), 0.3))
    run(30, "w")
    low, high = player.entities[door.id].get_tight_bounds(scene)
    assert (*low, *high) == near(-1, 0, 1, 3, 2, 1.5)
    assert set(player.entities) == {door.id, coin.id}
    run(60, "f")
    run(60, "w")
    assert tuple(player.entities[door.id].position) == near(1, 4, 1.25)
    assert (set(player.entities), player.game.player.items) == ({door.id}, {"coin": 1})
    door.visible = False
    run(2)
    assert player.entities[door.id].is_hidden()


def test_an_entity_of_your_own_art_is_no_obstacle():
    player = FirstPersonController(make_entity=lambda pose: box() if pose.name else None)
    named = player.game.simulation.add_entity(ball=(flip((0, 1, 2)), 0.5), name="flag")
    player.game.simulation.add_entity(ball=((5, 1, 0), 0.5))
    run(60, "w")
    assert (list(player.entities), player.z > 4) == ([named.id], True)


def test_setting_the_position_teleports():
    player = FirstPersonController()
    run(2)
    player.position = (5, 0, -7)
    run(2)
    assert player.game.character.position == near(5, 0, 7)


def test_disabling_frees_the_camera_and_enabling_takes_it_back():
    player = FirstPersonController()
    player.enabled = False
    run(10, "w")
    assert (player.z, camera.parent, player.cursor.enabled) == (0, scene, False)
    player.enabled = True
    assert (camera.parent, tuple(camera.position)) == (player.camera_pivot, near(0, 0, 0))


@pytest.mark.parametrize("option", [{"fall_after": 1}, {"jump_up_duration": 1}, {"scale": 2}], ids=str)
def test_it_says_what_it_cannot_do(option):
    FirstPersonController(**option)
    with pytest.warns(UserWarning, match=next(iter(option))) as caught:
        run(3)
    assert len(caught) == 1


def test_online():
    host = FirstPersonController(speed=8, z=-3)
    with host.make_server(timeout=1) as server:
        friend = server.simulation.spawn(host.game.profile, at=flip((4, 0, 5)))
        destroy(host)
        player = FirstPersonController(speed=8, game=server.connect_local())
        friend.input = fw.Input(yaw=-90)

        def serve():
            server.update(1 / 60)

        run(60, each=serve)
        assert tuple(player.position) == near(0, 0, -3)
        assert tuple(player.others[friend.id].position) == near(4, 0, 5)
        assert player.others[friend.id].rotation_y == pytest.approx(90, abs=1)
        application.paused = True
        run(120, "w", each=serve)
        assert (len(server.players), player.z) == (1, pytest.approx(-3))
        application.paused = False
        with pytest.warns(UserWarning, match="speed differs from the server's"):
            player.speed = 20
        run(60, "w", each=serve)
        assert player.z == pytest.approx(4.4, abs=0.3)
        destroy(player)
        run(10, each=serve)
        assert not server.players


def test_a_block_dug_from_the_servers_level_is_gone_for_a_client():
    block, host = box(y=0.5), FirstPersonController(y=1)
    with host.make_server() as server:
        destroy(host)
        player, level = FirstPersonController(game=server.connect_local()), server.simulation.level
        run(60, each=lambda: server.update(1 / 60))
        drawn = player.game.level.revision
        level.remove(level.piece(server.simulation.raycast((0, 1.5, 0), (0, -1, 0), 1).piece))
        run(60, each=lambda: server.update(1 / 60))
        (edit,) = player.game.level.edits(drawn)
        assert tuple((flip(edit.bounds[0]) + flip(edit.bounds[1])) / 2) == near(*block.position)
        destroy(block)  # with no warning
        run(2, each=lambda: server.update(1 / 60))
        assert player.y == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: FirstPersonController(speed="fast"), "speed"),
        (lambda: FirstPersonController(profile="parkour"), "Profile"),
        (lambda: FirstPersonController(game="host:47800"), "fw.connect"),
        (lambda: level_from_entities(Entity(model="cube")), "collider='box'"),
    ],
)
def test_mistakes(mistake, words):
    with pytest.raises(fw.FootworkError, match=words):
        mistake()


def test_a_camera_distance_makes_it_third_person():
    player = FirstPersonController(profile=fw.load_profile("adventure"), camera_distance=4, camera_shoulder=0.5)
    run(40, "d", "left shift")
    assert player.game.player.mode == "sprint"
    assert tuple(camera.world_position - player.world_position) == near(0.5, 1.64, -4)
    assert (tuple(player.figure.forward), tuple(camera.forward.normalized())) == (near(1, 0, 0), near(0, 0, 1))
    run(20)
    box(scale=(40, 9, 1), z=-2)
    run(3)
    assert -1.5 < camera.world_z < -1
