"""What a map's names, properties and marks make of its parts."""

import pytest
from level_files import check, guessed, write
from map_files import Play, load, objects, properties, solid_area, thing, tile, tiles, tileset, tmx, top_at
from pytest import approx, mark

import footwork as fw

pytestmark = mark.filterwarnings("error")
FLOOR = tiles("Ground", *["." * 9] * 4, "1" * 9)
CLIMB, JUMP = fw.Button.CLIMB, fw.Button.JUMP


def role_of_block(level):
    """Of whatever is in column 1, row 2, two metres over the floor."""
    jumper = Play(level, (1.5, -4))
    landed = jumper.hold(1.5, buttons=JUMP)[1]
    touched = {"hazard", "goal", "checkpoint"}.intersection(jumper.kinds)
    if touched:
        return touched.pop()
    if top_at(level, 1.5) == -4:
        return "nothing"
    climber = Play(level, (1.5, -2))
    climber.hold(0.1, (0, -1), CLIMB)
    return "climbable" if climber.hero.mode == "climb" else "oneway" if landed == approx(-2) else "solid"


NAMES = {
    "solid": ["WALLS", "collision", "Platforms", "Foreground walls", "level1_terrain", "Item blocks", "fw_solid"],
    "oneway": ["OneWayPlatforms", "one-way", "Jump through", "Background fw_oneway"],
    "climbable": ["Ladders", "vines", "FW_Climbable"],
    "hazard": ["Spikes", "Don't Touch", "Player Death Zones", "killZone", "Death trigger"],
    "goal": ["Exit", "fw_goal"],
    "checkpoint": ["Checkpoints"],
    "nothing": ["Background", "Wall_shadows", "No collision", "Wallpaper", "Enemy spawns", "Walls fw_decor"],
}
# Beside tiles called Ground, a `collision` makes those doubtful.
DOUBTFUL = {"collision", "Platforms", "Item blocks", "Enemy spawns"}


@mark.parametrize(("name", "role"), [(name, role) for role, names in NAMES.items() for name in names])
def test_the_usual_names_on_layers_classes_tiles_and_objects(tmp_path, name, role):
    warned = False
    for parts in [
        [tiles(name, "..", "..", ".1")],
        [tiles("a", "..", "..", ".1", attributes=f'class="{name}"')],
        [tileset(tile(2, attributes=f'type="{name}"')), tiles("a", "..", "..", ".2")],
        [objects("a", thing(32, 64, 32, 32, attributes=f'name="{name}"'))],
        [objects("a", thing(32, 64, 32, 32, attributes=f'class="{name}"'))],
    ]:
        level, guesses = guessed(load, tmp_path, *parts, FLOOR)
        assert role_of_block(level) == role
        warned |= bool(guesses)
    assert warned == (name in DOUBTFUL)


@mark.parametrize(
    ("layer", "written", "role"),
    [
        ("World", tile(2, collides=True), "solid"),
        ("Walls", tile(2, collides=False), "nothing"),
        ("Walls", tile(2, fw_solid=False), "nothing"),
        ("Walls", tile(2, isOneWay=True), "oneway"),
        ("World", tile(2, bodyType="static", floating=True), "oneway"),
        ("World", tile(2, thing(0, 0, 32, 16)), "solid"),
        ("Walls", tile(2, thing(0, 0, 32, 16, attributes='type="one way"')), "oneway"),
        ("Walls", '<tile id="1"><image source="waterTop.png"/></tile>', "nothing"),
        ("Walls", '<tile id="1"><image source="lava_top.png"/></tile>', "hazard"),
        ("Walls", '<tile id="1"><image source="lava_rock.png"/></tile>', "solid"),
        ("Coins", tile(2, thing(0, 0, 32, 16)), "nothing"),
        ("Background", tile(2, collides=True), "nothing"),
        ("Background", tile(2, fw_solid=True), "solid"),
    ],
)
def test_properties_collision_shapes_and_names_of_images(tmp_path, layer, written, role):
    collection = f'<tileset firstgid="1" tilewidth="32" tileheight="32">{written}</tileset>'
    level, guesses = guessed(load, tmp_path, collection, tiles(layer, "..", "..", ".2"), FLOOR)
    assert (role_of_block(level), bool(guesses)) == (role, layer == "Coins" or "water" in written)


@mark.parametrize(("row", "marks", "area"), [("2221", {}, 3), ("2111", {}, 4), ("2221", {"fw_solid": True}, 4)])
def test_a_tile_with_no_shape_is_scenery_only_where_most_blocks_have_one(tmp_path, row, marks, area):
    assert solid_area(load(tmp_path, tileset(tile(2, thing(0, 0, 32, 32))), tiles("Ground", row, **marks))) == area


def test_with_no_telling_name_it_guesses_and_names_the_option(tmp_path):
    layers = tiles("Ciel", "111", "111"), tiles("Sol", "...", "11.")
    with pytest.warns(UserWarning, match="took layer 'Sol', and not 'Ciel'; name the solid ones with solid="):
        assert solid_area(load(tmp_path, *layers)) == 2
    assert solid_area(load(tmp_path, *layers, solid="c*")) == 6
    with pytest.raises(fw.LevelError, match="'sool' matches no name; did you mean 'sol'"):
        load(tmp_path, *layers, solid="sool")


def test_solid_overrules_names_and_leaves_the_ladders(tmp_path):
    layers = tiles("Lava", *["..."] * 4, "111"), tiles("Walls", ".1"), tiles("Ladders", "..", "..", ".1")
    assert role_of_block(load(tmp_path, *layers, solid="lava")) == "climbable"


def test_the_surest_spawn_is_taken_and_set_on_the_ground(tmp_path):
    others = objects("Spawns", thing(32, 0, attributes='name="Goblin"'), thing(64, 0, attributes='name="Start"'))
    player = objects("a", thing(96, 32, 32, 32, attributes='type="PLAYER"'))
    marked = objects("a", thing(224, 32, fw_spawn=True), thing(256, 32, fw_spawn=True))
    assert load(tmp_path, FLOOR, others).spawns == [(2, -4, 0)]
    assert load(tmp_path, FLOOR, others, player).spawns == [(3.5, -4, 0)]
    level, guesses = guessed(load, tmp_path, FLOOR, others, player, marked)
    assert (level.spawns, guesses) == ([(7, -1, 0), (8, -1, 0)], {"PLAYER": "decor"})


def test_a_guessed_spawn_needs_no_ledge_over_it(tmp_path):
    yard = tiles("Walls", "1........1", "1........1", "1..111111" + "1", "1........1", "1........1", "1" * 10)
    assert load(tmp_path, yard).spawns == [(1.5, -5, 0)]


def test_a_guessed_spawn_is_indoors_and_clear_of_hazards_and_solids(tmp_path):
    room = tiles("Walls", "111111", "1....1", "1....1", "1....1", "111111")
    level = load(tmp_path, room, tiles("Spikes", "..", "..", "..", ".1"), objects("Blocks", thing(64, 32, 32, 96)))
    assert level.spawns == [(3.5, -4, 0)]


@mark.parametrize("ladder", [tiles("Ladders", "..", ".1", ".1", ".1"), objects("Ladders", thing(32, 32, 32, 96))])
def test_a_ladder_is_climbed_stood_on_and_climbed_down(tmp_path, ladder):
    play = Play(load(tmp_path, FLOOR, ladder), (1.5, -4))
    play.hold(1.5, (0, 1), CLIMB)
    assert play.hold(0.5) == approx((1.5, -1))
    assert play.hold(1.5, (0, -1), CLIMB) == approx((1.5, -4))


def test_check_shows_the_reading_and_few_boxes(tmp_path):
    layers = FLOOR, tiles("Lava", "111.", "111."), tiles("Ladders", "...1", "...1"), tiles("Trees\x9b2J", "1")
    said = check(write(tmp_path, tmx(*layers), "map.tmx")).stdout
    for line in [
        "hazards      'Lava' at (1.5, -1), 3 x 2 m\n  climbables   'Ladders' at (3.5, -1), 1 x 2 m\n",
        "solid        layer 'Ground'\n  hazard       layer 'Lava'\n  climbable    layer 'Ladders'\n",
        "tiles ('Trees\\x9b2J'): no name or mark says what they are; if solid, name the solid ones with solid=",
    ]:
        assert line in said


MOVES = {"fw_move": "64,-32", "fw_speed": 32 * 5**0.5, "fw_pause": 0.5}


@mark.parametrize("platform", [objects("a", thing(0, 0, 64, 32, **MOVES)), tiles("a", "12", **MOVES)])
def test_an_object_or_a_layer_moves_by_pixels(tmp_path, platform):
    assert Play(load(tmp_path, FLOOR, platform), (1, 0)).hold(1.75) == approx((3, 1))


def test_spin_is_counter_clockwise_and_a_movable_is_found_by_name(tmp_path):
    door = thing(200, 0, 8, 64, attributes='name="Door fw_movable"')
    play = Play(load(tmp_path, FLOOR, objects("a", thing(0, -1, 128, 2, fw_spin=45), door)), (8.5, -4))
    play.hold(1)
    assert play.sim.raycast((3, 5), (0, -1), 20).point[1] == approx(1, abs=0.06)
    assert play.sim.collider("Door").position == (6.375, -1, 0)


@mark.parametrize(("zoom", "change"), [(1, 2), (0.5, -2)])
def test_arcades_boundaries_hold_a_platforms_edges(tmp_path, zoom, change):
    limits = {"change_x": change * zoom, "boundary_left": 192 * zoom, "boundary_right": 320 * zoom}
    play = Play(load(tmp_path, FLOOR, objects("Moving Platforms", thing(224, 0, 32, 32, **limits))), (7.5, 0))
    places = [play.hold(1 / 60)[0] for _ in range(120)]
    assert (places[0], min(places), max(places)) == approx((7.5 + change / 32, 6.5, 9.5))


@mark.parametrize(
    "planet",
    [
        thing(-96, -96, 192, 192, "<ellipse/>", fw_planet=True),
        thing(-96, -96, 400, 192, "<capsule/>", fw_planet=True),
        thing(-96, 96, 192, 192, attributes='gid="1"', fw_planet=True),
        thing(-64, 0, inside='<polyline points="0,0 128,0"/>', fw_planet=True, fw_radius=96),
    ],
)
def test_a_planet_is_ground_and_gravity_and_can_be_lapped(tmp_path, planet):
    play = Play(load(tmp_path, properties(fw_space=True), objects("a", planet)))
    assert play.hold(0.2)[1] == approx(3, abs=0.01)
    heights = [play.hold(1 / 60, (1, 0))[1] for _ in range(300)]
    assert (min(heights), play.hero.grounded) == (approx(-3, abs=0.02), True)


def test_fields_have_a_direction_a_reach_a_priority_and_a_scale(tmp_path):
    fields = [
        thing(0, -320, 640, 320, fw_gravity="1,0", fw_scale=0.5),
        thing(320, -160, fw_gravity=True, fw_reach=64, fw_priority=1),
        thing(480, -160, inside='<polyline points="0,0 96,0"/>', fw_gravity=True, fw_reach=64, fw_priority=1),
    ]
    level = load(tmp_path, FLOOR, objects("a", *fields))
    pulls = [Play(level, at).hero.gravity[:2] for at in [(2, 5), (10, 3.5), (10, 2), (17, 5.5), (-5, 5)]]
    assert pulls == [(20, 0), (0, 40), (20, 0), (0, -40), (0, -40)]


def test_props_take_their_size_from_their_shape(tmp_path):
    ball = thing(128, 0, 16, 16, "<ellipse/>", 'name="Ball"', fw_prop=True, fw_bounce=0)
    play = Play(load(tmp_path, FLOOR, objects("a", ball), tiles("Melons", "......11", fw_prop=True)))
    play.hold(1)
    assert [(prop.name, prop.radius) for prop in play.sim.props] == [("Ball", 0.25), ("Melons", 0.5), ("Melons", 0.5)]
    assert play.sim.props[0].position == approx((4.25, -3.75, 0), abs=0.01)


@mark.parametrize(
    ("part", "warning"),
    [
        (objects("a", thing(0, 0, 9, 9, fw_plannet=True)), "did you mean 'fw_planet'"),
        (objects("a", thing(0, 0, 9, 9, fw_reach=3)), "does nothing without fw_gravity or fw_planet"),
        (objects("a", thing(0, 0, 9, 9, fw_hazard=True, fw_spin=3)), "only solids move"),
        (objects("Platforms", thing(0, 0, 9, 9, change_x=1)), "they stay still"),
        (properties(fw_gravity="0,1"), "only fw_space belongs there"),
    ],
)
def test_a_lost_mark_warns(tmp_path, part, warning):
    with pytest.warns(UserWarning, match=warning):
        load(tmp_path, FLOOR, part)
