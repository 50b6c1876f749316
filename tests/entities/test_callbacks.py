"""When a behaviour's methods are called, and what they can do to a character."""

from dataclasses import dataclass

import numpy as np
import pytest
from archery import Range, marksman
from duel import FIRE, armed
from pytest import approx, mark
from stage import CROUCH, FRAMES, FRAMES_3D, JUMP, parkour, profile
from yard import USE, Witness, Yard, behavior

import footwork as fw
from footwork.entities import Breakable, Launch, Pickup, Water, sequence, shown
from footwork.moves import Move
from footwork.profile import PRESETS

HOOKS = ["update", "enter", "stay", "leave", "use", "hurt"]


def logger(log, name="own", then=lambda hook, entity: None):
    def method(hook):
        return lambda entity, state, *_: (log.append(f"{entity.name} {name} {hook}"), then(hook, entity))

    return behavior(name, **{hook: method(hook) for hook in HOOKS})


def shapes(yard, x):
    """Each is 2 cm thick."""
    sheet = yard.world([(x, -1, -3), (x, -1, 3), (x, 9, 0)]), [(0, 1, 2)]
    flat = {"polygon": yard.world([(x, 0, 0), (x + 0.02, 0, 0), (x, 3, 0)])[:, :2]}
    ball = {"ball": (yard.world((x, 1, 0)), 0.01)}
    return [yard.shape((x, 0), (x + 0.02, 3)), ball, {"mesh": sheet}] + [flat] * yard.planar


@mark.parametrize("speed", [3, 100, 3000])
def test_no_speed_skips_a_trigger_of_any_shape(yard, speed):
    for index, shape in enumerate(shapes(yard, 1)):
        yard.level.add_entity(Witness(), **shape, name=str(index))
    yard.level.add_entity(Witness(), ball=(yard.world((1, 2.6, 0)), 0.5), name="overhead")
    yard.spawn(using=profile(walk={"braking": 0})).hero.velocity = yard.world((speed, 0, 0))
    yard.hold(2 / speed + 2 / yard.rate)
    for kind in ("enter", "leave"):
        assert sorted(each.name for each in yard.events if each.kind == kind) == list("0123"[: 3 + yard.planar])


@mark.parametrize("speed", [30, 5000])
def test_no_trigger_is_too_fast_for_a_character(yard, speed):
    for shape in shapes(yard, -7):
        yard.level.add_entity(Witness(), **shape, motion=yard.motion((900, 0, 0), speed=speed))
    yard.spawn().hold(9 / speed + 2 / yard.rate)
    assert yard.kinds.count("enter") == yard.kinds.count("leave") == 3 + yard.planar


def test_a_teleport_sets_off_nothing_on_the_way(place):
    place.put((5, 0), (6, 3), Witness(), name="gate")
    place.spawn().goto(9)
    place.tick()
    place.sim.entity("gate").teleport(place.world((20, 1, 0)))
    place.hold(0.1)
    assert place.kinds == []


def test_a_character_deep_inside_a_trigger_is_in_it(place):
    place.put((-9, -9, -9), (9, 9, 9), Witness())
    place.level.add_entity(Witness(), ball=((0, 0, 0), 9))
    place.spawn().hold(3 / 60)
    assert place.kinds == ["enter", "stay"] * 2 + ["stay"] * 4


def test_a_solid_is_touched_from_above_and_from_the_side(place):
    place.put((-1, 0), (1, 1), Witness(), solid=True, name="step")
    place.put((3, 0), (4, 3), Witness(), solid=True, name="wall")
    place.spawn((0, 1, 0)).hold(1.5, toward=0)
    place.hold(0.3)
    seen = [(each.name, each.kind) for each in place.events if each.kind in ("enter", "leave")]
    assert seen == [("step", "enter"), ("step", "leave"), ("wall", "enter")]


def test_the_order_within_a_tick():
    log, yard = [], Yard()
    yard.put((-1, 0), (1, 2), logger(log, "x"), logger(log, "y"), name="a")
    yard.put((-0.9, 0), (1, 1), logger(log, "x"), name="b")
    yard.put((8, 0), (9, 2), logger(log, "x"), name="c")
    yard.spawn((8, 0, 0), armed(pistol={})).tick()
    yard.goto(-1.2)
    log.clear()
    yard.play(0, yard.look(buttons=USE | FIRE))
    assert ", ".join(log) == (
        "a x update, a y update, b x update, c x update, c x leave, a x enter, a y enter, a x stay, a y stay, "
        "b x enter, b x stay, a x use, a y use, a x hurt, a y hurt"
    )


@mark.parametrize("hook", HOOKS)
@mark.parametrize("victim", ["a", "b"])
@mark.parametrize("solid", [False, True])
def test_nothing_is_called_after_a_removal_in_any_callback(hook, victim, solid):
    log, yard = [], Yard()

    def remove(called, entity):
        if called == hook and entity.name == "a":
            handles[victim].remove()
            handles[victim].remove()
            log.append("removed")

    for name, y in [("a", 1), ("b", 0)]:
        yard.put((0.35, y), (1, y + 1), logger(log, "x", remove), logger(log, "y"), name=name, solid=solid)
    handles = {each.name: each for each in yard.spawn(using=armed(pistol={})).sim.entities}
    yard.play(0.05, yard.look(buttons=USE | FIRE))
    yard.hold(0.2, toward=180)
    yard.sim.remove(handles[victim])
    assert not [line for line in log[log.index("removed") :] if line.startswith(victim)]
    assert [each.name for each in yard.sim.entities] == [name for name in "ab" if name != victim]


@mark.parametrize(
    ("x", "toward", "walled", "used"),
    [(1.5, 0, False, True), (1.6, 0, False, False), (1, 180, False, False), (1, 0, True, False)],
)
def test_use_needs_reach_a_look_and_no_wall_between(place, x, toward, walled, used):
    place.put((x, 0), (x + 1, 2), Witness())
    if walled:
        place.box((0.6, 0, -3), (0.7, 3, 3))
    place.spawn().play(0.2, place.look(toward, buttons=USE))
    assert place.kinds == ["use"] * used


@mark.parametrize(("pitch", "name"), [(0, "high"), (-50, "low")])
def test_use_goes_to_the_one_that_is_looked_at(place, pitch, name):
    for label, y in [("low", 0.3), ("high", 1.5)]:
        place.put((1, y), (1.2, y + 0.3), Witness(), name=label)
    place.spawn().play(0, place.look(0, pitch, buttons=USE))
    assert [each.name for each in place.events] == [name]


def test_a_sleeper_is_woken_by_its_time_a_touch_a_change_and_what_it_watches():
    yard, ticks = Yard(), []
    nap = lambda entity, state: (ticks.append(entity.tick), entity.sleep(10 if entity.tick < 10 else None))  # noqa: E731
    yard.put((4, 0), (5, 1), behavior(update=nap, enter=lambda *_: None, watches=lambda: ["bell"]), name="cat")
    yard.put((9, 0), (10, 1), name="bell")
    cat, bell = yard.spawn().sim.entities
    acts = [lambda: setattr(cat, "visible", False), lambda: bell.teleport((20, 0, 0)), bell.remove]
    for act in [*acts, lambda: (yard.goto(4.5), yard.tick(), yard.goto(0))]:
        yard.hold(20 / 60)
        act()
    yard.hold(1)
    assert ticks == [1, 10, 21, 41, 61, 82, 83]


def test_what_a_behaviour_does_to_a_body_in_update_is_in_that_tick():
    def blast(entity, state):
        for body in entity.bodies(5) if entity.tick == 3 else ():
            body.launch((0, 9, 0))
            body.emit("thrown")

    yard = Yard()
    yard.level.add_entity(behavior(update=blast))
    yard.level.add_climbable((-1, 0, -1), (1, 9, 1))
    yard.spawn(using=fw.load_profile("climber"))
    ticks = [yard.play(0, fw.Input(buttons=fw.Button.CLIMB))[0, 1] for _ in range(3)]
    assert (yard.ticks_of("thrown"), ticks) == ([3], approx([0, 0, 9 / 60], abs=0.01))


def test_what_a_behaviour_reports_between_ticks_comes_with_the_next():
    yard = Yard()
    yard.put((-1, 0), (1, 1), Water(), behavior(hurt=lambda entity, state, damage: damage.attacker.emit("ouch")))
    yard.spawn().hold(0.1)
    yard.sim.entities[0].hurt(1, by=yard.hero)
    yard.sim.remove(yard.hero)
    assert [(each.kind, each.tick) for each in yard.sim.step()] == [("ouch", 7), ("splash", 7)]


def sliding(stage):
    stage.spawn(using=parkour()).hold(0.4, toward=0)
    stage.hold(0.1, toward=0, buttons=CROUCH)
    return "slide", fw.Input(buttons=CROUCH)


def wall_running(stage):
    stage.wall((-9, 1), (99, 1), height=40)
    stage.spawn((0, 5, 0), parkour()).hero.velocity = stage.world((10, 2, 5))
    stage.play(0.4, stage.keys(20))
    return "wall_run", stage.keys(0, (0, 0.2))


def vaulting(stage):
    stage.box((0.5, 0, -5), (4, 1.2, 5))
    stage.spawn(using=parkour()).hold(0.15, toward=0, buttons=JUMP)
    return "vault", fw.Input()


def hooked(stage):
    stage.box((15, 0, -5), (16, 30, 5))
    stage.spawn(using=parkour()).play(0.45, keys := stage.aim(20, buttons=fw.Button.HOOK))
    return "hook", keys


def roped(stage):
    stage.shelf(-4, 9).spawn((0, 4, 0), marksman()).attach(-4, 9)
    return "rope", stage.aim(0)


def climbing(stage):
    stage.level.add_climbable(stage.world((0, 1, 0)) - 1, stage.world((0, 1, 0)) + 1)
    stage.spawn((0, 1, 0), fw.load_profile("climber")).play(0.1, keys := fw.Input(buttons=fw.Button.CLIMB))
    return "climb", keys


def jumping(preset):
    def start(stage):
        stage.spawn(using=fw.load_profile(preset)).hold(0.1, buttons=JUMP)
        return "air", fw.Input()  # letting go cuts only a jump's own speed

    start.__name__ = preset
    return start


DOINGS = [sliding, vaulting, hooked, roped, climbing, *[jumping(name) for name in PRESETS if name != "topdown"]]


@mark.parametrize(
    ("frame", "doing"),
    [(frame, doing) for frame in FRAMES[2:] for doing in DOINGS] + [(frame, wall_running) for frame in FRAMES_3D],
)
def test_a_launch_is_a_free_arc_whatever_the_character_was_doing(frame, doing):
    stage = Range(frame)
    stage.floor()
    mode, keys = doing(stage)
    stage.sim.add_entity(Launch(velocity=stage.world((8, 20, 0))), ball=(stage.hero.center, 1))
    stage.play(0, keys)
    assert (stage.hero.mode, stage.kinds[-1]) == (mode, "launch")
    start, gravity = stage.position, stage.hero.profile.body.gravity
    assert stage.play(0.3, keys)[-1] - start == approx((8 * 0.3, 20 * 0.3 - gravity * 0.045, 0), abs=0.01)


def test_a_jump_pressed_just_after_a_launch_does_not_replace_it(yard):
    yard.put((-1, 0), (1, 0.1), Launch(velocity=yard.world((0, 20, 0))))
    yard.spawn().tick()
    assert yard.hold(1.2, buttons=JUMP)[:, 1].max() == approx(200 / profile().body.gravity, abs=0.02)


class Team(Move):
    name = "team"

    @dataclass
    class State:
        side: int = shown(0, keep=True)
        flags: tuple[int, ...] = sequence(0, 3, keep=True)
        streak: int = shown(0)


@mark.parametrize("how", ["death", "teleport", "hazard", "lost", "crushed"])
def test_items_and_kept_state_outlast_a_respawn_or_a_teleport(how):
    yard = Yard()
    yard.level.add_hazard((8, 0, -1), (9, 1, 1))
    hero = yard.spawn(using=profile().with_moves(Team())).hero
    hero.set_state("team", side=2, flags=(1, 2), streak=5)
    hero.give("coin", 3)
    if how == "death":
        hero.hurt(1000)
    elif how == "crushed":
        yard.put((-99, -0.5, -99), (99, 99, 99), solid=True)
    else:
        yard.goto(*{"teleport": (4, 0), "hazard": (8.5, 0), "lost": (0, -99)}[how])
    yard.hold(0.1)
    assert how in [*yard.kinds, "teleport"]
    assert (hero.state("team"), hero.items) == (Team.State(2, (1, 2), 0), {"coin": 3})


def test_a_move_spends_items_and_sees_what_it_touches():
    class Drink(Move):
        name = "drink"

        def update(self, body, state):
            if body.touching("water") and body.take("cup", 2):
                body.give("drink")
                body.emit("drank", name=" ".join(each.name for each in body.touching()))

    yard = Yard()
    yard.put((1, 0), (2, 1), Pickup(item="cup", count=5))
    yard.put((4, 0), (9, 1), Water(), name="pond")
    yard.spawn(using=profile().with_moves(Drink())).hold(1, toward=0)
    assert [each.name for each in yard.events if each.kind == "drank"] == ["pond"] * 2
    assert (yard.hero.items, yard.hero.take("cup", 2), yard.hero.take("cup")) == ({"cup": 1, "drink": 2}, False, True)


@mark.parametrize("solid", [True, False])
@mark.parametrize("weapon", ["gun", "bow"])
@mark.parametrize("speed", [0, 9, -9])
def test_a_shot_stops_at_the_first_target_still_or_moving(place, solid, weapon, speed):
    motion = place.motion((speed, 0, 0), speed=9) if speed else None
    place.put((8, 0), (9, 3), Breakable(health=1e6), solid=solid, motion=motion, name="first")
    place.put((20, 0), (21, 3), Breakable(health=1e6), solid=solid, name="second")
    place.put((2, 0), (3, 3), Witness(), name="mist")
    place.spawn(using=armed(pistol={"damage": 40}) if weapon == "gun" else marksman())
    place.play(0.05, place.look(buttons=FIRE))
    place.play(0.3, place.look())
    assert [place.sim.entity(name).state("breakable").damage for name in ("first", "second")] == [40, 0]


def test_a_wall_shields_a_target_and_a_target_shields_a_character():
    yard = Yard()
    yard.put((2, 0), (3, 3), solid=True, name="wall")
    yard.put((5, 0), (6, 3), Breakable(), name="target")
    other = yard.spawn(using=armed(pistol={"damage": 9})).sim.spawn(profile(), at=(9, 0, 0))
    seen = []
    for shot in range(3):
        yard.play(0, yard.look(buttons=FIRE))
        yard.play(1, yard.look())
        seen.append((len(yard.sim.entities), other.health))
        if shot == 0:
            yard.sim.entity("wall").remove()
    assert seen == [(2, 100), (0, 100), (0, 91)]


def test_barrels_set_each_other_off_and_hurt_in_the_shooters_name():
    def explode(entity, state, damage):
        entity.remove()
        for body in entity.bodies(2.5):
            body.character.hurt(1000, by=damage.attacker.character, weapon="barrel")
        for other in entity.find_all("barrel"):
            if np.linalg.norm(np.subtract(other.position, entity.position)) < 2.5:
                other.hurt(1, by=damage.attacker.character)

    yard = Yard()
    for x in (4, 6, 8, 20):
        yard.put((x, 0), (x + 1, 2), behavior(hurt=explode), solid=True, name="barrel")
    other = yard.spawn(using=armed(pistol={})).sim.spawn(profile(), at=(10, 0, 0))
    yard.play(0, yard.look(buttons=FIRE))
    assert (len(yard.sim.entities), other.deaths, yard.hero.score) == (1, 1, 1)


@mark.parametrize("kind", [fw.Local, fw.Server])
def test_on_tick_runs_once_before_each_tick_at_any_frame_rate(kind):
    level, ticks = Yard().level, []
    with kind(level, profile()) as game:
        game.on_tick = lambda: ticks.append((game.simulation.tick, game.simulation.add_entity(Witness()).tick))
        for dt in [1 / 240] * 8 + [0.1, 0, 1 / 30]:
            game.update(dt, fw.Input()) if kind is fw.Local else game.update(dt)
        assert ticks == [(tick, tick) for tick in range(game.simulation.tick)]
        assert len(ticks) >= 9
        game.on_tick = None
        game.update(0.1, fw.Input()) if kind is fw.Local else game.update(0.1)
        assert len(game.simulation.entities) == len(ticks)
        with pytest.raises(fw.FootworkError, match="on_tick must be a function"):
            game.on_tick = 3
