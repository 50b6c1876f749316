import pytest
from duel import FIRE, LASER, SHOTGUN, aimed, armed, of_kind
from match import yard
from pytest import approx, mark
from stage import RATES

import footwork as fw

SHOOTER = fw.load_profile("shooter")


def pair(profile=SHOOTER, rate=60, level=None, apart=2, **options):
    sim = fw.Simulation(level or yard(), rate, **options)
    return sim, sim.spawn(profile, at=(0, 0, 0)), sim.spawn(profile, at=(0, 0, -apart))


def run(sim, ticks):
    return [event for _ in range(ticks) for event in sim.step()]


def test_a_kill_is_reported_and_scored():
    sim, hero, foe = pair()
    hero.input = aimed(hero.eye, foe.center, buttons=FIRE)
    events = run(sim, 60)
    told = [(event.kind, event.character, event.other, event.name) for event in events if event.kind != "shot"]
    wound = [("hit", 0, 1, "machine_gun"), ("damage", 1, 0, "machine_gun")]
    assert told == wound * 23 + [("death", 1, 0, "machine_gun")]
    assert {event.amount for event in of_kind(events, "hit")} == {4.4}
    assert (foe.health, foe.mode, foe.deaths, foe.score, hero.score) == (0, "dead", 1, 0, 1)


def test_the_pellets_of_a_shot_are_one_damage():
    sim, hero, foe = pair(apart=6)
    hero.input = aimed(hero.eye, foe.center, buttons=FIRE, slot=SHOTGUN)
    shot, hit, *_ = sim.step()
    pellets = sum(impact.character == foe.id for impact in shot.impacts)
    assert (len(shot.impacts), hit.amount, 3 < pellets < 24) == (24, 9 * pellets, True)


def test_rounding_leaves_no_sliver_of_health():
    sim, hero, foe = pair(armed(peashooter={"damage": 0.1, "rate": 1000, "automatic": True}))
    hero.input = aimed(hero.eye, foe.center, buttons=FIRE)
    assert len(of_kind(run(sim, 70), "hit")) == 1000


@mark.parametrize("rate", RATES)
@mark.parametrize("seconds", [0, 1.5])
def test_the_dead_wait_and_respawn_whole(rate, seconds):
    sim, _, foe = pair(armed({"respawn_time": seconds, "max": 250}, colt={"automatic": True}), rate)
    foe.teleport((5, 1, 5))
    foe.hurt(300)
    events = sim.step()
    foe.input = fw.Input((0, 1), buttons=FIRE | fw.Button.JUMP)
    events += run(sim, round(seconds * rate))
    assert [event.kind for event in events if event.kind != "land"] == ["damage", "death", "respawn"]
    assert all(event.point[::2] == (5, 5) for event in of_kind(events, "land"))
    assert (foe.health, foe.mode, foe.position) == (250, "walk", (0, 0, -2))


def test_death_ends_a_move_and_a_teleport_revives_nobody():
    sim, _, foe = pair()
    foe.input = fw.Input(buttons=fw.Button.CROUCH)
    sim.step()
    foe.health = 0
    assert [event.kind for event in sim.step()] == ["death", "crouch_end"]
    foe.teleport((3, 0, 3))
    foe.health = 50
    foe.hurt(5)
    assert (sim.step(), foe.mode, foe.health) == ([], "dead", 0)


def test_the_dead_block_nobody():
    sim, hero, foe = pair(collide=True)
    foe.health, hero.input = 0, fw.Input((0, 1))
    run(sim, 40)
    assert hero.position[2] < -5


def test_two_who_fire_on_one_tick_both_die():
    sim, hero, foe = pair()
    hero.input, foe.input = fw.Input(buttons=FIRE, slot=LASER), fw.Input(yaw=180, buttons=FIRE, slot=LASER)
    sim.step()
    assert [(each.mode, each.score) for each in (hero, foe)] == [("dead", 1)] * 2


@mark.parametrize(("respawn", "x"), [("away", 40), ("home", 0)])
def test_where_the_dead_come_back(respawn, x):
    level = yard()
    for spawn in (3, 40, -20):
        level.add_spawn((spawn, 0, 0))
    sim, _, foe = pair(armed({"respawn": respawn}, colt={}), level=level)
    foe.hurt(100)
    run(sim, 91)
    assert foe.position[0] == x


def test_the_games_code_can_choose_the_respawn():
    sim, _, foe = pair()
    foe.hurt(100)
    sim.step()
    foe.home = (7, 0, 7)
    run(sim, 90)
    assert foe.position == (7, 0, 7)


def test_a_hazard_heals_and_is_no_death():
    level = yard()
    level.add_hazard((5, 0, 5), (6, 1, 6))
    sim, _, foe = pair(level=level)
    foe.health = 10
    foe.teleport((5.5, 0, 5.5))
    assert ([event.kind for event in sim.step()], foe.health, foe.deaths) == (["hazard", "respawn"], 100, 0)


@mark.parametrize(("ruling", "health", "kinds"), [(0, 100, 1), (False, 100, 1), (30, 70, 3), (None, 0, 4)])
def test_the_games_code_can_change_or_refuse_damage(ruling, health, kinds):
    sim, hero, foe = pair()
    seen = []
    sim.on_damage = lambda damage: seen.append(damage) or ruling
    hero.input = fw.Input(pitch=-10, buttons=FIRE, slot=LASER)
    assert (len(sim.step()), foe.health) == (kinds, health)
    (damage,) = seen
    assert (damage.attacker, damage.victim, damage.amount, damage.weapon) == (hero, foe, 1000, "laser")
    assert damage.point[2] == approx(-1.65)


@mark.parametrize("ruling", [-1, float("nan"), "none", True])
def test_a_bad_ruling_is_named(ruling):
    sim, _, foe = pair()
    sim.on_damage = lambda damage: ruling
    foe.hurt(1)
    with pytest.raises(fw.FootworkError, match="what on_damage returns"):
        sim.step()


def test_hurt_goes_through_the_rule_and_healing_stops_at_the_most():
    sim, hero, foe = pair()
    sim.on_damage = lambda damage: damage.amount / 2
    foe.hurt(50, by=hero, weapon="grenade")
    assert [(event.kind, event.name, event.amount) for event in sim.step()] == [
        ("hit", "grenade", 25),
        ("damage", "grenade", 25),
    ]
    foe.health += 60
    assert foe.health == 100
    foe.hurt(500, by=foe)
    sim.step()
    assert (foe.deaths, foe.score) == (1, 0)


def test_a_fight_is_saved_restored_and_hashed():
    sim, hero, foe = pair()
    hero.input = aimed(hero.eye, foe.center, buttons=FIRE)
    run(sim, 10)
    hero.hurt(30, by=foe)
    saved, twin = sim.save(), fw.Simulation(sim.level)
    events = run(sim, 200)
    twin.restore(saved)
    assert (run(twin, 200), twin.checksum()) == (events, sim.checksum())
    hero.health -= 1
    assert twin.checksum() != sim.checksum()


@mark.parametrize("kind", [fw.Local, fw.Server])
def test_a_game_and_a_server_take_the_rule_too(kind):
    game = kind(yard(), SHOOTER)
    game.on_damage = lambda damage: 7
    foe = game.simulation.spawn(SHOOTER)
    foe.hurt(100)
    game.simulation.step()
    assert (foe.health, foe.alive) == (93, True)
