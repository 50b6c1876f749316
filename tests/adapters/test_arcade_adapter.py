import gc

import pytest
from engines import need

import footwork as fw
from footwork import entities

need("arcade")
import pyglet  # noqa: E402

pyglet.options.shadow_window = False  # nothing here is drawn
import arcade  # noqa: E402

from footwork.adapters import _live, _watch  # noqa: E402
from footwork.adapters.arcade import PhysicsEnginePlatformer, _scenery, level_from_sprites, level_from_tilemap  # noqa: E402

pytestmark = pytest.mark.filterwarnings("error:footwork")


def blocks(*boxes):
    sprites = arcade.SpriteList(lazy=True)
    sprites.extend([arcade.SpriteSolidColor(w, h, x + w / 2, y + h / 2) for x, y, w, h in boxes])
    return sprites


def tiles():
    return blocks(*[(x, -64, 64, 64) for x in range(-640, 1280, 64)])


def start(kind=PhysicsEnginePlatformer, at=(0, 0), **options):
    player = arcade.SpriteSolidColor(40, 64, at[0], at[1] + 32)
    engine = kind(player, **{"walls": tiles(), "gravity_constant": 1} | options)
    engine.update()
    return engine, player


def run(engine, frames):
    path = []
    for _ in range(frames):
        engine.update()
        path.append((engine.player_sprite.center_x, engine.player_sprite.bottom))
    return path


def ferry():
    platforms = blocks((-50, 80, 100, 20))
    platforms[0].change_x, platforms[0].boundary_left, platforms[0].boundary_right = 2, -100, 150
    return platforms


@pytest.fixture(params=["small", "large"])
def any_size(request, monkeypatch):
    """A large scene is built and watched in other ways."""
    if request.param == "large":
        monkeypatch.setattr(_live, "MOVABLE", 2)
        monkeypatch.setattr(_watch, "POLLED", 0)


@pytest.mark.usefixtures("any_size")
@pytest.mark.parametrize("cut", [None, 0, 3])
def test_a_running_jump_takes_the_path_that_arcade_gives(cut):
    paths = []
    for kind in (arcade.PhysicsEnginePlatformer, PhysicsEnginePlatformer):
        engine, player = start(kind)
        player.change_x = 7
        path = run(engine, 20)
        assert engine.can_jump()
        player.change_y = 20
        path += run(engine, 8)
        assert (engine.can_jump(), player.change_y) == (False, pytest.approx(12, abs=0.01))
        if cut is not None:
            player.change_y = cut
        paths.append(path + run(engine, 50))
    for theirs, ours in zip(*paths, strict=True):
        assert ours == pytest.approx(theirs, abs=0.6)


def test_friction_works_in_the_air():
    engine, player = start(at=(0, 900))
    player.change_x = 10
    for _ in range(30):
        engine.update()
        player.change_x *= 0.8
    assert player.center_x == pytest.approx(50, abs=1)


def test_multi_jump():
    engine, _ = start()
    engine.enable_multi_jump(3)
    for jumps in range(3):
        assert (engine.can_jump(), engine.jumps_since_ground) == (True, jumps)
        engine.jump(10)
        height = run(engine, 9)[-1][1]
    assert height == pytest.approx(135, abs=0.1)
    assert not engine.can_jump()
    run(engine, 40)
    assert (engine.can_jump(), engine.jumps_since_ground) == (True, 0)


def test_a_jump_works_just_after_an_edge():
    engine, player = start(walls=blocks((-100, -64, 100, 64)), at=(-10, 0))
    player.change_x = 5
    while engine.game.player.grounded:
        engine.update()
    run(engine, 2)
    assert engine.can_jump()
    engine.jump(15)
    assert run(engine, 14)[-1][1] > 70
    assert not engine.can_jump()


def test_a_ladder_holds_lifts_and_leads_onto_a_ledge():
    engine, player = start(ladders=blocks((-20, 0, 40, 300)), platforms=blocks((20, 0, 200, 300)))
    assert engine.is_on_ladder()
    player.change_y = 6
    assert run(engine, 20)[-1][1] == pytest.approx(120, abs=0.1)
    player.change_y = 0
    assert run(engine, 20)[-1][1] == pytest.approx(120, abs=0.1)
    player.change_y = 6
    run(engine, 60)
    player.change_x = 5
    assert run(engine, 30)[-1] == pytest.approx((145, 300), abs=10)
    assert not engine.is_on_ladder()


def test_jumping_off_a_ladder():
    engine, player = start(ladders=blocks((-20, 0, 40, 300)), at=(0, 100))
    run(engine, 5)
    engine.jump(15)
    player.change_x = 5
    assert run(engine, 14)[-1][1] > 195


@pytest.mark.usefixtures("any_size")
def test_a_platform_carries_the_player_between_its_boundaries():
    platforms = ferry()
    engine, player = start(platforms=platforms, at=(0, 100))
    path = run(engine, 150)
    assert (min(path)[0], max(path)[0]) == pytest.approx((-50, 100), abs=2.1)
    assert player.center_x == pytest.approx(platforms[0].center_x, abs=2.1)
    assert engine.update() == [platforms[0]]


@pytest.mark.usefixtures("any_size")
def test_walls_come_and_go():
    engine, player = start()
    engine.walls = wall = blocks((100, 0, 64, 64))
    player.change_x = 5
    assert run(engine, 40)[-1][0] == pytest.approx(80, abs=0.1)
    assert wall[0] in engine.update()
    player.change_x = 0
    engine.walls[0].clear()
    assert run(engine, 20)[-1][1] < -100


def belt(change_x=2):
    walls = blocks((-2000, -64, 4000, 64))
    walls[0].change_x = change_x
    return walls


@pytest.mark.usefixtures("any_size")
@pytest.mark.parametrize("moves", [False, True])
def test_a_wall_with_change_x_carries_a_standing_player_as_in_arcade(moves):
    distances = []
    for kind in (arcade.PhysicsEnginePlatformer, PhysicsEnginePlatformer):
        engine, player = start(kind, walls=(walls := belt()))
        for change_x in (2, -3, 0):
            walls[0].change_x, before = change_x, player.center_x
            for _ in range(60):
                if moves:
                    walls.update()
                engine.update()
            distances.append(player.center_x - before)
    assert distances[:3] == [120, -180, 0]
    assert distances[3:] == pytest.approx(distances[:3], abs=3.1)


def test_a_conveyor_is_predicted_online():
    with start(walls=belt())[0].make_server() as server:
        player = arcade.SpriteSolidColor(40, 64)
        engine, places = PhysicsEnginePlatformer(player, walls=belt(), game=server.connect_local()), []
        for _ in range(180):
            server.update(1 / 60)
            engine.update(1 / 60)
            places.append(player.center_x)
        assert (places[-1] - places[-61], engine.game.stats.corrections) == (pytest.approx(120, abs=4), 0)


@pytest.mark.usefixtures("any_size")
def test_moving_things_can_come_and_go_for_ever():
    engine, player = start(platforms=(platforms := ferry()), at=(0, 100))
    game = engine.game
    flag = game.simulation.add_entity(ball=((0, 9), 0.5))
    engine.walls.append(bullets := blocks())
    for frame in range(330):  # more than a level could ever have
        for bullet in bullets[:-15]:
            bullets.remove(bullet)
        bullets.extend(blocks(*[(50 * index, 900, 9 + frame % 7, 9) for index in range(15)]))
        bullets.move(5, 0)
        engine.update()
    assert player.center_x == pytest.approx(platforms[0].center_x, abs=2.1)
    assert (engine.game, [pose.id for pose in game.entities]) == (game, [flag.id])
    assert len(game.platforms) < 200
    assert len(game.level.pieces) == 30 + 1 + 30 + 1


def test_with_too_many_colliders_one_that_rests_gives_way(monkeypatch):
    monkeypatch.setattr(_live, "MOST_COLLIDERS", 5)
    engine, player = start(walls=[tiles(), lift := blocks((-50, 80, 100, 20))], at=(0, 100))
    run(engine, 5)
    for _ in range(30):
        lift.move(2, 0)
        engine.update()
    assert player.center_x == pytest.approx(60, abs=2.1)
    assert sum(pose.solid for pose in engine.game.platforms) == 5
    assert engine.game.raycast((-9.5, 1), (0, -1), 2)


@pytest.mark.usefixtures("any_size")
def test_a_ladder_can_move_and_go():
    engine, player = start(ladders=(ladders := blocks((-20, 0, 40, 300))), at=(0, 100))
    game = engine.game
    for _ in range(20):
        ladders.move(0, 1)
        engine.update()
    assert (engine.is_on_ladder(), player.bottom) == (True, pytest.approx(100, abs=2))
    ladders.clear()
    assert (run(engine, 30)[-1][1], engine.game) == (pytest.approx(0, abs=0.1), game)


def row(count):
    return blocks(*[(64 * x, -64, 64, 64) for x in range(-5, count - 5)])


def test_a_frame_looks_at_no_more_sprites_in_a_larger_scene(monkeypatch):
    looked, place, counts = [], _scenery.Sprites.place, []
    monkeypatch.setattr(_scenery.Sprites, "place", lambda *given: looked.append(1) or place(*given))
    for count in (200, 2000):
        engine, _ = start(walls=(walls := row(count)))
        looked.clear()
        walls.pop(100)
        run(engine, 5)
        counts.append(len(looked))
    assert counts[0] == counts[1] < 200


@pytest.mark.parametrize(
    "change",
    [
        lambda walls: walls[150].remove_from_sprite_lists(),
        lambda walls: walls.pop(150),
        lambda walls: walls.__setitem__(150, arcade.SpriteSolidColor(9, 9, 0, 900)),
        lambda walls: setattr(walls[150], "center_y", 900),
        lambda walls: setattr(walls[150], "scale", 0.1),
        lambda walls: setattr(walls[150], "width", 2),
        lambda walls: setattr(walls[150], "angle", 45),
    ],
)
def test_a_far_change_in_a_large_scene_counts_on_the_next_frame(change):
    engine, _ = start(walls=(walls := row(600)))
    corner = ((walls[150].left + 8) / 64, 0.05), (0, -1), 0.06
    assert engine.game.raycast(*corner)
    change(walls)
    engine.update()
    assert not engine.game.raycast(*corner)


def test_a_far_wall_that_is_put_on_the_player_pushes_it_out_and_is_touched():
    engine, player = start(walls=(walls := row(600)))
    walls[150].position, player.change_x = (42, 32), 1
    engine.update()
    assert (walls[150] in engine.update(), player.right) == (True, pytest.approx(10, abs=0.1))


def test_a_sprite_that_leaves_every_list_and_comes_back_is_still_followed():
    engine, _ = start(walls=(walls := row(600)))
    (sprite := walls[150]).remove_from_sprite_lists()
    walls.insert(150, sprite)
    engine.update()
    sprite.position = (0, 640)
    engine.update()
    assert engine.game.raycast((0, 11), (0, -1), 1)


def test_the_sprites_forget_an_engine_that_has_gone():
    start(walls=(walls := row(200)))
    gc.collect()
    assert walls[0].sprite_lists == [walls]


def test_a_loaded_game_keeps_the_sprites_as_they_now_are(tmp_path):
    engine, player = start(walls=[tiles(), wall := blocks((100, 0, 64, 64))])
    fw.save_game(engine.game, tmp_path / "slot")
    wall[0].left, player.change_x = 200, 5
    run(engine, 20)
    fw.load_game(engine.game, tmp_path / "slot")
    assert run(engine, 1)[0][0] == pytest.approx(5, abs=0.1)
    assert run(engine, 60)[-1][0] == pytest.approx(180, abs=0.1)


def test_a_given_games_next_level_has_its_own_entities_and_scale():
    levels = [level_from_sprites(tiles(), pixels_per_meter=scale) for scale in (64, 32)]
    for level in levels:
        level.add_entity(ball=((5, 1), 0.5))
    levels[1].add_spawn((2, 0))
    engine, player = start(game=fw.Local(levels[0], fw.load_profile("platformer")), gravity_constant=None)
    engine.game.change_level(levels[1])
    run(engine, 2)
    assert [(each.position, each.width) for each in engine.entities] == [((160, 32), 32)]
    assert player.center_x == pytest.approx(64)


def test_a_turned_sprite_is_a_slope():
    ramp = blocks((-300, 90, 600, 20))
    engine, player = start(platforms=ramp, at=(0, 120))
    ramp[0].angle = -20
    run(engine, 30)
    player.change_x = 5
    assert run(engine, 30)[-1][1] > 150


def test_the_game_may_move_and_throw_the_player():
    engine, player = start()
    player.position = (500, 332)
    assert run(engine, 1)[-1] == pytest.approx((500, 299), abs=0.6)
    run(engine, 10)
    player.change_y, height = 10, player.bottom
    assert run(engine, 9)[-1][1] == pytest.approx(height + 45, abs=0.1)


@pytest.fixture
def online():
    host, _ = start(platforms=ferry(), move_speed=6, jump_speed=15, at=(-300, 0))
    with host.make_server() as server:
        player = arcade.SpriteSolidColor(40, 64, 9, 9)
        engine = PhysicsEnginePlatformer(player, ferry(), 1, walls=tiles(), game=server.connect_local())

        def frames(count):
            for _ in range(count):
                server.update(1 / 60)
                engine.update(1 / 60)
                yield player.bottom

        assert not engine.can_jump()
        list(frames(60))
        yield server, engine, frames


def test_online_it_moves_as_it_did_offline(online):
    server, engine, frames = online
    engine.player_sprite.change_x = -3
    engine.jump(15)
    assert max(frames(60)) == pytest.approx(105, abs=1)
    assert engine.player_sprite.center_x == pytest.approx(-480, abs=8)
    assert server.players[0].position[0] * 64 == pytest.approx(-480, abs=25)
    assert engine.game.stats.corrections == 0
    seen = [engine.platforms[0][0].center_x for _ in frames(150)]
    assert (min(seen), max(seen)) == pytest.approx((-50, 100), abs=2.1)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda engine: setattr(engine.player_sprite, "change_x", 9), "speed differs from the server's"),
        (lambda engine: setattr(engine.player_sprite, "center_x", 9), "teleport the character on the server"),
        (lambda engine: engine.jump(30), "jump's speed differs"),
        (lambda engine: engine.walls[0].pop(), "doesn't follow"),
        (lambda engine: setattr(engine, "gravity_constant", 2), "gravity_constant differs"),
    ],
)
def test_online_it_says_what_it_cannot_do(online, change, words):
    _, engine, frames = online
    change(engine)
    with pytest.warns(UserWarning, match=words) as caught:
        list(frames(5))
    assert len(caught) == 1


def test_a_platform_that_no_motion_can_follow_is_named():
    platforms = ferry()
    platforms[0].change_y = 1
    with pytest.warns(UserWarning, match="will stay still"):
        level_from_sprites(platforms=platforms)


def test_a_tile_map():
    tile_map = arcade.TileMap(":resources:tiled_maps/map_with_ladders.json", scaling=0.5, lazy=True)
    level = level_from_tilemap(tile_map, "Platforms", platforms="Moving Platforms", ladders=["Ladders"])
    assert level.pixels_per_meter == 64
    highest = max(tile_map.sprite_lists["Platforms"], key=lambda sprite: sprite.top)
    hit = level.raycast(arcade.Vec2(highest.center_x, highest.top + 9) / 64, arcade.Vec2(0, -1), 1)
    assert hit.point[1] * 64 == pytest.approx(highest.top)
    assert fw.Local(level, fw.load_profile("platformer")).platforms
    with pytest.raises(fw.LevelError, match="Platforms"):
        level_from_tilemap(tile_map, "Plaforms")


@pytest.mark.parametrize(
    ("options", "words"),
    [({"gravity_constant": -1}, "gravity_constant"), ({"walls": [1]}, "SpriteList"), ({"game": "host"}, "fw.connect")],
)
def test_mistakes(options, words):
    with pytest.raises(fw.FootworkError, match=words):
        start(**options)


def test_entities_have_sprites_and_use_opens_a_door():
    engine, player = start()
    sim = engine.game.simulation
    door = sim.add_entity(entities.Door(), box=((-2, 0), (-1.5, 2)), solid=True, color=(1, 0, 1))
    sim.add_entity(entities.Pickup(item="coin"), ball=((-3, 0.5), 0.25))
    sim.add_entity(entities.Water())
    player.change_x = -4
    run(engine, 40)
    slab, coin = engine.entities
    assert (slab.position, slab.size, slab.color) == ((-112, 64), (32, 128), (255, 0, 255, 255))
    assert [coin.texture.image.getpixel(at)[3] for at in [(0, 0), (64, 64)]] == [0, 255]
    player.change_x = 0
    engine.use()
    run(engine, 60)
    player.change_x = -4
    run(engine, 60)
    assert (list(engine.entities), slab.center_y, engine.game.player.items) == ([slab], 256, {"coin": 1})
    door.visible = False
    door.teleport(angle=30)
    run(engine, 2)
    assert (slab.visible, slab.angle) == (False, pytest.approx(-30))


@pytest.mark.usefixtures("any_size")
@pytest.mark.parametrize("crushable", [False, True])
def test_a_platform_stops_at_a_cornered_player_unless_it_may_crush(crushable):
    ram = blocks((-200, 0, 64, 128))
    ram[0].change_x = 3
    engine, player = start(platforms=ram, walls=[tiles(), blocks((100, 0, 64, 256))])
    engine.crushable, kinds = crushable, set()
    for _ in range(120):
        engine.update()
        kinds |= {event.kind for event in engine.events}
    assert ("crushed" in kinds) == crushable
    assert crushable or (player.right, ram[0].right) == pytest.approx((100, 59), abs=2)


def test_more_buttons_reach_a_games_own_moves():
    game = fw.Local(level_from_sprites(tiles()), fw.load_profile("precision"))
    engine = PhysicsEnginePlatformer(arcade.SpriteSolidColor(40, 57), game=game)
    run(engine, 5)
    engine.buttons = fw.Button.DASH
    engine.buttons = 0
    assert run(engine, 9)[-1][0] == pytest.approx(3 * 64, abs=25)
