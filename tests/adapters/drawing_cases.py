"""What pygame's and Arcade's views must both draw. test_drawing.py runs this file, with a display."""

from functools import cache

import pytest
from PIL import Image

import footwork as fw
from footwork.entities import Pickup

pytestmark = pytest.mark.filterwarnings("error:footwork")
SIZE = (320, 192)
SKY, BLACK, KEY = (0, 0, 64), (0, 0, 0), (255, 0, 255)
RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
EARTH, WALL, GOLD = (128, 64, 0), (64, 64, 64), (255, 200, 0)
QUARTERED, GROUND, BACK, COIN = 1, 2, 3, 4
FLIP_X, FLIP_Y, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
PROFILE = fw.load_profile("platformer")


def layer(name, cells, more=""):
    data = ",".join(str(cells.get((x, y), 0)) for y in range(12) for x in range(20))
    return f'<layer name="{name}" width="20" height="12" {more}><data encoding="csv">{data}</data></layer>'


def tile_object(name, x, y, gid=QUARTERED, more=""):
    """Over the cell at that column and row, unless it is turned."""
    place = f'x="{16 * x}" y="{16 * y + 16}" width="16" height="16"'
    return f'<objectgroup name="things"><object id="{x + 1}" name="{name}" gid="{gid}" {place} {more}/></objectgroup>'


@pytest.fixture
def load(tmp_path):
    sheet = Image.new("RGB", (64, 16), KEY)
    for index, color in enumerate([RED, GREEN, BLUE, WHITE]):
        sheet.paste(color, (index % 2 * 8, index // 2 * 8, index % 2 * 8 + 8, index // 2 * 8 + 8))
    for color, box in [(EARTH, (16, 0, 32, 16)), (WALL, (32, 0, 48, 16)), (GOLD, (52, 4, 60, 12))]:
        sheet.paste(color, box)
    sheet.save(tmp_path / "tiles.png")

    def load(*parts, image="tiles.png", floor=10, **options):
        tile, source = (
            'tilewidth="16" tileheight="16"',
            f'<image source="{image}" trans="ff00ff" width="64" height="16"/>',
        )
        tileset = f'<tileset firstgid="1" name="tiles" {tile} tilecount="4" columns="4">{source}</tileset>'
        back = layer("back fw_decor", {(x, floor): BACK for x in range(20)})
        ground = layer("ground fw_solid", {(x, floor): GROUND for x in range(20)})
        head = f'<map orientation="orthogonal" width="20" height="12" {tile} backgroundcolor="#000040">'
        (tmp_path / "map.tmx").write_text(f"{head}{tileset}{back}{ground}{''.join(parts)}</map>")
        return fw.load_level(tmp_path / "map.tmx", **options)

    return load


def pygame_view(game, **options):
    import pygame

    from footwork.adapters.pygame import View

    view = View(game, **options)

    def picture(scroll, zoom, **choices):
        view.zoom, view.scroll = zoom, pygame.Vector2(scroll) * zoom
        view.draw(surface := pygame.Surface(SIZE), **choices)
        return Image.frombytes("RGB", SIZE, pygame.image.tobytes(surface, "RGB"))

    return picture


@cache
def arcade_window():
    import arcade

    return arcade.Window(*SIZE)


def arcade_view(game, **options):
    import arcade

    from footwork.adapters.arcade import View

    view, window = View(game, **options), arcade_window()

    def picture(scroll, zoom, **choices):
        window.clear(BLACK)
        middle = (scroll[0] + SIZE[0] / 2 / zoom, -scroll[1] - SIZE[1] / 2 / zoom)
        with arcade.Camera2D(position=middle, zoom=zoom).activate():
            view.draw(pixelated=True, **choices)
        return arcade.get_image().convert("RGB")

    return picture


@pytest.fixture(params=[pygame_view, arcade_view])
def watch(request):
    """Gives a function from places, in columns and rows of the map, to their colours as the game is now drawn."""

    def watch(game, **options):
        picture = request.param(game, **options)

        def colors(*places, scroll=(0, 0), zoom=1, **choices):
            image = picture(scroll, zoom, **choices)
            pixels = [
                [int((16 * at + 8 - start) * zoom) for at, start in zip(each, scroll, strict=True)] for each in places
            ]
            return [image.getpixel(tuple(pixel)) for pixel in pixels]

        return colors

    return watch


def play(game, frames):
    for _ in range(frames):
        game.update(1 / 60, fw.Input())
    return game


def start(level):
    return play(fw.Local(level, PROFILE), 1)


def quarters(x, y):
    return [(x + across, y + down) for down in (-0.25, 0.25) for across in (-0.25, 0.25)]


@pytest.mark.parametrize(
    ("flips", "expected"),
    [
        (0, [RED, GREEN, BLUE, WHITE]),
        (FLIP_X, [GREEN, RED, WHITE, BLUE]),
        (FLIP_Y, [BLUE, WHITE, RED, GREEN]),
        (FLIP_X | FLIP_Y, [WHITE, BLUE, GREEN, RED]),
        (DIAGONAL, [RED, BLUE, GREEN, WHITE]),
        (DIAGONAL | FLIP_X, [BLUE, RED, WHITE, GREEN]),
    ],
)
def test_a_tile_is_flipped_as_in_the_map(load, watch, flips, expected):
    colors = watch(start(load(layer("art fw_decor", {(2, 2): QUARTERED | flips}))))
    assert colors(*quarters(2, 2)) == expected


def test_the_background_the_layers_order_opacity_and_the_key_colour(load, watch):
    colors = watch(
        start(load(layer("art fw_decor", {(2, 2): COIN}), layer("mist fw_decor", {(4, 2): BACK}, 'opacity="0.5"')))
    )
    assert colors((0, 0), (3, 10), (2, 2), (2.4, 2.4)) == [SKY, EARTH, GOLD, SKY]
    assert colors((4, 2))[0] == pytest.approx((32, 32, 64), abs=2)


def test_an_objects_tile_is_turned_and_can_be_left_out(load, watch):
    things = (
        tile_object("bat fw_decor", 2, 2, more='rotation="90"'),
        tile_object("slab fw_solid", 8, 2, more='rotation="45"'),
    )
    colors, slab = watch(start(load(*things))), [(8.2, 2.15), (8.55, 2.5), (7.85, 2.5), (8.2, 2.85), (7.6, 1.9)]
    assert colors(*quarters(2, 3)) == [BLUE, RED, WHITE, GREEN]
    assert colors((2, 3), *slab, objects=False) == [SKY, RED, GREEN, BLUE, WHITE, SKY]


@pytest.mark.parametrize("zoom", [0.7, 1.37, 3, 200])
def test_it_scrolls_and_zooms_with_no_gaps(load, watch, zoom):
    colors = watch(start(load()))
    for left in (3, 140, 3):
        row = [((left + pixel / zoom - 8) / 16, 9.52 if zoom > 3 else 10) for pixel in range(1, 110)]
        assert set(colors(*row, scroll=(left, 160 - 10 / zoom), zoom=zoom)) == {EARTH}


def test_a_moving_platform_takes_its_tile_along_until_it_is_removed(load, watch):
    game = start(level := load(tile_object("lift fw_move(64,0) fw_solid", 2, 4, GROUND)))
    colors = watch(game)
    assert colors((2, 4), (4, 4)) == [EARTH, SKY]
    while game.platforms[0].position[0] < 4.5:
        play(game, 1)
    assert colors((2, 4), (4, 4)) == [SKY, EARTH]
    level.remove(next(piece for piece in level.pieces if piece.kind == "platform"))
    assert colors((4, 4)) == [SKY]


def test_an_entity_keeps_its_tile_and_takes_it_when_it_goes(load, watch):
    level = load(
        tile_object("gem", 2, 4),
        layer("coins", {(6, 4): COIN}),
        entities={"gem": Pickup(item="gem"), "coins": Pickup(item="coin")},
    )
    colors, places = watch(game := start(level)), [(1.75, 3.75), (6, 4), (9.75, 4.25)]
    assert colors(*places) == [RED, GOLD, SKY]
    assert colors(*places, entities=False) == [SKY] * 3
    game.simulation.entity("gem").teleport((10.5, -4.5), angle=90)
    game.character.teleport((6.5, -5))
    play(game, 3)
    assert (colors(*places), game.player.items) == ([SKY, SKY, RED], {"coin": 1})


@pytest.mark.parametrize("in_play", [False, True])
def test_edits_are_drawn(load, watch, in_play):
    level = load(tile_object("slab fw_solid", 8, 4, GROUND))
    if in_play:
        colors = watch(start(level))
        assert colors((3, 10), (8, 4)) == [EARTH, EARTH]
    (ground,) = [tiles for tiles in level.tiles if (3, -11) in tiles]
    ground.clear((3, -11))
    ground.set((5, -3))
    level.remove(level.piece("slab"))
    level.add_box((12, -3), (13, -2), color=(0, 1, 0))
    level.add_entity(box=((14, -3), (15, -2)), solid=True, color=(1, 0, 0))
    colors = colors if in_play else watch(start(level))
    assert colors((2, 10), (3, 10), (5, 2), (8, 4), (12, 2), (14, 2)) == [EARTH, WALL, EARTH, SKY, GREEN, RED]
    level.remove(ground)
    assert colors((2, 10), (5, 2)) == [WALL, SKY]


def test_a_loaded_game_and_the_next_level_are_drawn(load, watch, tmp_path):
    def with_gem(tile, floor):
        return load(tile_object("gem", 2, 4, tile), floor=floor, entities={"gem": Pickup(item="gem")})

    colors = watch(game := start(level := with_gem(COIN, 10)))
    fw.save_game(game, tmp_path / "slot")
    level.tiles[0].clear((3, -11))
    assert colors((3, 10)) == [WALL]
    fw.load_game(game, tmp_path / "slot")
    assert colors((3, 10), (2, 4)) == [EARTH, GOLD]
    game.change_level(with_gem(BACK, 8))
    assert colors((3, 10), (3, 8), (2, 4)) == [SKY, EARTH, WALL]


@pytest.mark.parametrize("damaged", [False, True])
def test_without_its_image_a_map_is_plain_shapes(load, watch, tmp_path, damaged):
    if damaged:
        (tmp_path / "lost.png").write_bytes(b"no image")
    colors = watch(start(load(tile_object("gem", 2, 4), image="lost.png", entities={"gem": Pickup(item="gem")})))
    with pytest.warns(UserWarning, match=f"lost.png is {'damaged' if damaged else 'missing'}") as caught:
        assert SKY not in colors((3, 10)) + colors((2, 4))
    assert (len(caught), colors((3, 2))) == (1, [SKY])


def test_a_level_with_no_map_is_plain_shapes(watch):
    level = fw.Level(planar=True, pixels_per_meter=16)
    level.add_tiles([(x, y) for x in range(3) for y in range(-3, 0) if (x, y) != (1, -2)], color=(1, 0, 0))
    level.add_polygon([(5, -5), (9, -5), (5, -1)], color=(0, 1, 0))
    level.add_box((12, -5), (13, -4), motion=fw.Motion(spin=10, axis=(0, 0, 1)), color=(0, 0, 1))
    level.add_prop((16.5, -2.5))
    *solids, prop = watch(start(level))((0, 0), (1, 1), (5, 4), (8, 1), (12, 4), (16, 2))
    assert (solids, prop != BLACK) == ([RED, BLACK, GREEN, BLACK, BLUE], True)


def test_a_client_draws_its_own_copy_of_the_servers_map(load, watch):
    def maps():
        return [
            load(tile_object("gem", 2, 4, COIN), floor=floor, entities={"gem": Pickup(item="gem")})
            for floor in (10, 8, 6)
        ]

    first, second, third = maps()
    first.add_box((0, 5), (1, 6))
    with fw.Server(first, PROFILE) as server, server.connect_local() as client:
        colors = watch(client, maps=maps()[1::-1])

        def serve():
            for _ in range(60):
                server.update(1 / 60)
                play(client, 1)

        assert colors((3, 10)) == [BLACK]
        first.tiles[0].clear((3, -11))
        serve()
        assert colors((2, 10), (3, 10), (2, 4)) == [EARTH, WALL, GOLD]
        server.change_level(second)
        serve()
        assert colors((2, 10), (3, 8)) == [SKY, EARTH]
        server.change_level(third)
        serve()
        with pytest.warns(UserWarning, match="none of maps="):
            assert colors((3, 6))[0] not in (EARTH, BLACK)


def test_mistakes(load, watch):
    with pytest.raises(fw.FootworkError, match="load_level"):
        watch(start(load()), maps=["map.tmx"])
    with pytest.raises(fw.FootworkError, match="planar"):
        watch(start(fw.Level()))()


def test_arcades_camera_follows_the_player_within_the_map():
    import arcade

    from footwork.adapters.arcade import View

    arcade_window()
    game, camera = fw.Local(fw.load_level("summit"), fw.load_profile("precision")), arcade.Camera2D(zoom=0.5)
    View(game).follow(camera, 1)
    assert camera.position.x + camera.left == pytest.approx(-3 * game.level.pixels_per_meter)
