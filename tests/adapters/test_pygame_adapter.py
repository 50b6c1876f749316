from functools import partial

import pytest
from engines import need

import footwork as fw
from footwork import entities

need("pygame")
import pygame  # noqa: E402
from pygame._sdl2 import controller  # noqa: E402

from footwork.adapters.pygame import Controls, View, level_from_rects  # noqa: E402

FLOOR = pygame.Rect(0, 320, 640, 32)


def down(key):
    return pygame.event.Event(pygame.KEYDOWN, key=key)


def up(key):
    return pygame.event.Event(pygame.KEYUP, key=key)


def play(level, frames=60, input=None):
    game = fw.Local(level, fw.load_profile("platformer"))
    for _ in range(frames):
        game.update(1 / 60, input or fw.Input())
    return game


def test_keys_are_held_until_let_go_and_a_tap_counts_once():
    controls = Controls()
    first = controls.read([down(pygame.K_d), down(pygame.K_SPACE), up(pygame.K_SPACE), down(pygame.K_3)], aim=45)
    assert first == fw.Input((1, 0), buttons=fw.Button.JUMP, aim=45, slot=2)
    assert controls.read([]) == fw.Input((1, 0), slot=2)
    assert controls.read([up(pygame.K_d), down(pygame.K_UP)]).move == (0, 1)


def test_a_binding_takes_its_key_from_the_action_that_had_it():
    controls = Controls({"jump": pygame.K_UP, "user1": ["mouse2"]})
    click = pygame.event.Event(pygame.MOUSEBUTTONDOWN, button=2)
    assert controls.read([down(pygame.K_SPACE)]) == fw.Input()
    assert controls.read([down(pygame.K_UP), click]) == fw.Input(buttons=fw.Button.JUMP | fw.Button.USER1)


def test_a_pad_steers_until_it_is_unplugged():
    controls = Controls()
    tilts = [pygame.event.Event(pygame.JOYAXISMOTION, axis=axis, value=value) for axis, value in [(0, 0.1), (1, -0.5)]]
    press = pygame.event.Event(pygame.JOYBUTTONDOWN, button=0)
    assert controls.read([*tilts, press]) == fw.Input((0, 0.5), buttons=fw.Button.JUMP)
    assert controls.read([pygame.event.Event(pygame.JOYDEVICEREMOVED, instance_id=0)]) == fw.Input()


def test_a_character_falls_down_the_screen_onto_a_sprite():
    sprite = pygame.sprite.Sprite()
    sprite.rect = FLOOR
    game = play(level_from_rects(pygame.sprite.Group(sprite), spawn=pygame.Vector2(100, 50)))
    view = View(game, zoom=2)
    assert view.rect(game.player).midbottom == (200, 640)
    assert view.rect(game.player).size == (45, 58)
    view.follow(pygame.Surface((400, 300)))
    assert view.to_screen(game.player.center).distance_to((200, 150)) < 1
    assert view.from_screen(view.to_screen(pygame.Vector2(3, -2))) == pytest.approx((3, -2, 0))
    assert view.aim(view.to_screen(game.player.eye) + (10, -10)) == pytest.approx(45)


def test_shelves_and_ladders():
    level = level_from_rects([FLOOR], one_way=[(0, 256, 640, 8)], ladders=[(90, 0, 20, 320)], spawn=(100, 320))
    assert level.to_pixels(play(level, 60, fw.Input(buttons=fw.Button.JUMP)).player.position)[1] == pytest.approx(256)
    assert level.to_pixels(play(level, 90, fw.Input((0, 1), buttons=fw.Button.CLIMB)).player.position)[1] < 150


def test_debug_drawing_shows_things_where_they_are_now():
    level = level_from_rects([FLOOR], spawn=(100, 320))
    level.add_box((6, -3), (8, -2), motion=fw.Motion([(8, 0)], speed=4))
    level.add_tiles([(x, y) for x in range(3) for y in range(-3, 0) if (x, y) != (1, -2)])
    level.add_mesh([(15, -6, -1), (15, -6, 1), (19, -6, 0)], [(0, 1, 2)])
    game, surface = play(level), pygame.Surface((640, 360))
    view = View(game)
    view.draw_debug(surface)

    def drawn(*pixel):
        return surface.get_at(pixel)[:3] != (0, 0, 0)

    assert all(drawn(*pixel) for pixel in [(300, 336), (100, 310), (350, 80), (16, 48), (540, 192)])
    assert not any(drawn(*pixel) for pixel in [(224, 80), (48, 48), (300, 200)])
    level.add_box((9, -7), (10, -6))
    view.draw_debug(surface)
    assert drawn(300, 200)


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: Controls({"jmup": pygame.K_z}), "did you mean 'jump'"),
        (lambda: Controls({"jump": "space"}), "pygame.K_z"),
        (lambda: level_from_rects(FLOOR), "rect"),
        (lambda: View(fw.Level()), "fw.Local"),
        (lambda: View(play(fw.Level(), 0)).draw_debug(pygame.Surface((9, 9))), "planar"),
    ],
)
def test_mistakes(mistake, words):
    with pytest.raises(fw.FootworkError, match=words):
        mistake()


def test_entities_are_drawn_as_shapes_or_images_and_f_uses_them():
    level, pink = level_from_rects([FLOOR], spawn=(320, 320)), (255, 0, 255, 255)
    level.add_entity(entities.Door(), box=((11, -10), (12, -8)), solid=True, name="gate", color=(1, 0, 1))
    level.add_entity(entities.Water())
    game, image = play(level), pygame.Surface((8, 8))
    view = View(game)
    image.fill("green")

    def seen(point, draw=view.draw_debug):
        draw(surface := pygame.Surface((640, 480)))
        return surface.get_at([round(each) for each in view.to_screen(point)])

    assert seen((11.5, -9)) == pink
    assert seen((11.5, -9), lambda surface: view.draw_entities(surface, lambda pose: image)) == image.get_at((0, 0))
    assert seen((11.5, -9), lambda surface: view.draw_entities(surface, lambda pose: None)) == pink
    for _ in range(60):
        game.update(1 / 60, Controls().read([down(pygame.K_f)]))
    assert seen((11.5, -6)) == pink != seen((11.5, -9))
    game.simulation.entity("gate").visible = False
    game.update(0.1, fw.Input())
    assert seen((11.5, -6)) != pink


def test_debug_drawing_follows_edits_scrolling_and_the_next_level():
    level = level_from_rects([], spawn=(600, 320))
    ground = level.add_tiles([(x, y) for x in range(200) for y in range(-14, -10)])
    lift = level.add_box((6, -3), (8, -2), motion=fw.Motion([(0.1, 0)]))
    view = View(game := play(level))

    def drawn(*points):
        view.draw_debug(surface := pygame.Surface((640, 480)))
        return [surface.get_at([round(each) for each in view.to_screen(at)])[:3] != (0, 0, 0) for at in points]

    assert drawn((3.5, -11.5), (7, -2.5)) == [True, True]
    ground.clear((3, -12))
    level.remove(lift)
    assert drawn((3.5, -11.5), (4.5, -11.5), (7, -2.5)) == [False, True, False]
    view.scroll.x = 3200
    assert drawn((110, -11.5)) == [True]
    game.change_level(level_from_rects([(3200, 0, 64, 64)]))
    assert drawn((110, -11.5), (101, -1)) == [False, True]


def test_with_a_frames_time_the_view_follows_as_its_camera_says():
    game, screen = play(level_from_rects([FLOOR], spawn=(20, 320))), pygame.Surface((400, 300))
    view = View(game)
    view.follow(screen, 1)
    assert (view.scroll.x, view.to_screen(view.camera.center).distance_to((200, 150)) < 1) == (0, True)
    view.camera.bounded = False
    view.follow(screen, 9)
    assert view.scroll.x == -180


def test_sprint_and_dash_have_keys_and_each_player_has_a_pad(monkeypatch):
    assert Controls().read([down(pygame.K_x), down(pygame.K_LALT)]).buttons == fw.Button.DASH | fw.Button.SPRINT

    class Pad:
        def __init__(self, index):
            self.get_instance_id = lambda: 7 + index

    monkeypatch.setattr(pygame.joystick, "Joystick", Pad)
    events = [pygame.event.Event(pygame.JOYDEVICEADDED, device_index=index) for index in (0, 1)]
    events += [pygame.event.Event(pygame.JOYAXISMOTION, instance_id=8, axis=axis, value=0.71) for axis in (0, 1)]
    assert [Controls(pad=pad).read(events).axes for pad in (0, 1, 2)] == [(0, 0), (1, -1), (0, 0)]


def test_a_pad_that_sdl_knows_has_the_same_buttons_whatever_its_make(monkeypatch):
    class Pad:
        def __init__(self, index):
            self.get_instance_id = lambda: 3

    for owner, name, stand_in in [
        (pygame.joystick, "Joystick", Pad),
        (controller, "Controller", Pad),
        (controller, "is_controller", lambda index: True),
    ]:
        monkeypatch.setattr(owner, name, stand_in)
    controls, event = Controls(), partial(pygame.event.Event, instance_id=3)
    controls.read([pygame.event.Event(pygame.JOYDEVICEADDED, device_index=0)])
    # A PlayStation pad's R1 is its raw button 10, and its Options is 6, which on an Xbox pad is Back.
    raw = [event(pygame.JOYBUTTONDOWN, button=number) for number in (10, 6)]
    mapped = [event(pygame.CONTROLLERBUTTONDOWN, button=pygame.CONTROLLER_BUTTON_RIGHTSHOULDER)]
    mapped += [event(pygame.CONTROLLERBUTTONDOWN, button=pygame.CONTROLLER_BUTTON_START)]
    tilt = event(pygame.CONTROLLERAXISMOTION, axis=pygame.CONTROLLER_AXIS_LEFTX, value=-32768)
    assert controls.read([*raw, *mapped, tilt]) == fw.Input((-1, 0), buttons=fw.Button.FIRE)
