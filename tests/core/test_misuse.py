"""An array where one number belongs, and an assignment that would change nothing: each gets an error with advice."""

import inspect
from functools import cache

import numpy as np
import pytest
from pytest import mark

import footwork as fw

BASIC = fw.load_profile("basic")
LOW, HIGH, UP = (0, 0, 0), (1, 1, 1), (0, 1, 0)
FACE = [(0, 0, 0), (1, 0, 0), (0, 0, 1)]


def level():
    made = fw.Level()
    made.add_box(LOW, HIGH, name="door", movable=True)
    made.add_prop((5, 0, 0))
    return made


def sim():
    return fw.Simulation(level())


def hero():
    return sim().spawn(fw.load_profile("shooter"))


def local():
    return fw.Local(level(), BASIC)


def server(**options):
    return fw.Server(level(), BASIC, **options)


def client():
    return server().connect_local()


def keywords(label, call, *names):
    return {f"{label} {name}": lambda x, name=name: call(**{name: x}) for name in names}


@cache
def settings():
    """Every number of every preset, as a table and a name."""
    presets = [fw.load_profile(name) for name in ("parkour", "archer", "climber", "astronaut")]
    tables = {name: move.settings for preset in presets for name, move in preset.moves.items()}
    tables |= {"body": BASIC.body, "health": BASIC.health}
    fields = [(table, name) for table, values in tables.items() for name in getattr(values, "__dataclass_fields__", ())]
    return [(table, name) for table, name in fields if type(getattr(tables[table], name)) in (int, float)]


TAKES_A_NUMBER = {
    **keywords("Input", fw.Input, "yaw", "pitch", "buttons", "lift", "aim", "slot"),
    **keywords("Motion", lambda **given: fw.Motion([HIGH], **given), "speed", "pause", "phase", "spin"),
    **keywords("Conditions", fw.Conditions, "latency", "jitter", "loss", "reorder", "duplicate", "seed"),
    **keywords("Server", server, "tick_rate", "snapshot_rate", "max_players", "timeout", "rewind"),
    **keywords("add_prop", lambda **given: fw.Level().add_prop(LOW, **given), "radius", "bounce", "gravity"),
    **keywords("add_gravity", lambda **given: fw.Level().add_gravity(toward=LOW, **{"reach": 1} | given), "reach"),
    **keywords(
        "add_gravity", lambda **given: fw.Level().add_gravity(toward=LOW, reach=1, **given), "scale", "priority"
    ),
    **keywords("check_profile", lambda **given: fw.check_profile(BASIC, **{"seconds": 0.1} | given), "seconds", "seed"),
    "Level pixels_per_meter": lambda x: fw.Level(planar=True, pixels_per_meter=x),
    "add_ball radius": lambda x: fw.Level().add_ball(LOW, x),
    "add_spawn yaw": lambda x: fw.Level().add_spawn(LOW, yaw=x),
    "add_tiles size": lambda x: fw.Level(planar=True).add_tiles([(0, 0)], size=(x, 1)),
    "add_tiles cell": lambda x: fw.Level(planar=True).add_tiles([(x, 0)]),
    "add_mesh vertex": lambda x: fw.Level().add_mesh([(x, 3, 0), *FACE[1:]], [(0, 1, 2)]),
    "add_mesh index": lambda x: fw.Level().add_mesh(FACE, [(0, x, 2)]),
    "add_polygon point": lambda x: fw.Level(planar=True).add_polygon([(x, 3), (0, 0), (1, 0)]),
    "add_box corner": lambda x: fw.Level().add_box(LOW, (x, 1, 1)),
    "add_box color": lambda x: fw.Level().add_box(LOW, HIGH, color=(x, 1, 1)),
    "Level.raycast reach": lambda x: level().raycast(LOW, UP, x),
    "Input move": lambda x: fw.Input((x, 0)),
    "Simulation tick_rate": lambda x: fw.Simulation(level(), x),
    "Simulation.raycast reach": lambda x: sim().raycast(LOW, UP, x),
    "Simulation.character": lambda x: sim().character(x),
    "move_to angle": lambda x: sim().collider("door").move_to(angle=x),
    "teleport angle": lambda x: sim().collider("door").teleport(angle=x),
    "Prop.velocity": lambda x: setattr(sim().props[0], "velocity", (x, 0, 0)),
    "hurt amount": lambda x: hero().hurt(x),
    "Character.health": lambda x: setattr(hero(), "health", x),
    "Character.score": lambda x: setattr(hero(), "score", x),
    "set_state int": lambda x: hero().set_state("jump", air_jumps_used=x),
    "set_state float": lambda x: sim().spawn(fw.load_profile("archer")).set_state("bow", charge=x),
    "Local tick_rate": lambda x: fw.Local(level(), BASIC, tick_rate=x),
    "Local.update dt": lambda x: local().update(x, fw.Input()),
    "Server.update dt": lambda x: server().update(x),
    "Server.listen port": lambda x: server().listen("127.0.0.1", x),
    "Server.kick player": lambda x: server().kick(x),
    "Server.send to": lambda x: server().send("hello", x),
    "Client.update dt": lambda x: client().update(x, fw.Input()),
    "load_level scale": lambda x: fw.load_level("gym", scale=x),
}
ARRAYS = [np.array([1, 2]), np.array([0.5, 0.5]), np.ones((2, 2)), np.array([]), np.array([1]), np.array([[0.5]])]


@mark.parametrize("name", TAKES_A_NUMBER)
def test_an_array_for_a_number_is_refused(name):
    for array in ARRAYS:
        with pytest.raises(fw.FootworkError):
            TAKES_A_NUMBER[name](array)


def test_an_array_for_a_setting_is_refused():
    assert len(settings()) > 50
    for table, name in settings():
        for array in ARRAYS:
            with pytest.raises(fw.ProfileError, match=rf"\[{table}\] {name} must be .*; pass one element of the array"):
                fw.load_profile({table: {name: array}})


def test_a_numpy_number_is_a_number():
    for one in (np.int8(1), np.uint64(1), np.array(1), np.array([1])[0]):
        assert fw.Input(yaw=one, slot=one) == fw.Input(yaw=1, slot=1)
    assert fw.Input(yaw=np.array(0.5), lift=np.float32(0.5)) == fw.Input(yaw=0.5, lift=0.5)
    with pytest.raises(fw.FootworkError, match=r"slot must be a whole number from 0 to 255, not array\(0\.5\)$"):
        fw.Input(slot=np.array(0.5))


GAMES = [local, server, client]


@mark.parametrize("make", GAMES)
def test_a_read_only_property_is_refused(make):
    game = make()
    properties = inspect.getmembers(type(game), lambda member: isinstance(member, property) and not member.fset)
    names = [name for name, _ in properties if not name.startswith("_")]
    assert names
    for name in names:
        with pytest.raises(fw.FootworkError, match=rf"^{type(game).__name__}\.{name} can't be set; \w+") as caught:
            setattr(game, name, None)
        assert isinstance(caught.value, AttributeError)


LATER_OPTIONS = ["view_distance", "line_of_sight"]


@mark.parametrize("name", LATER_OPTIONS)
def test_an_option_that_a_released_program_may_have_as_its_own_attribute_only_warns(name):
    game = server()
    with pytest.warns(UserWarning, match=f"setting {name} changes nothing"):
        setattr(game, name, 5)
    assert getattr(game, name) == 5


@mark.parametrize("make", [local, server])
def test_an_option_cannot_be_changed_afterwards(make):
    game = make()
    for name in inspect.signature(type(game)).parameters.keys() - {"name", *LATER_OPTIONS}:
        with pytest.raises(fw.FootworkError, match=rf"\.{name} can't be set; .*{name}"):
            setattr(game, name, level())
        assert name not in vars(game)


@mark.parametrize("name", ["level", "tick_rate", "collide", "on_damage", "profile"])
def test_a_client_is_told_what_is_the_servers_to_set(name):
    with pytest.raises(fw.FootworkError, match=rf"Client\.{name} can't be set; .*[sS]erver"):
        setattr(client(), name, None)


@mark.parametrize("make", GAMES)
def test_any_other_name_is_the_users(make):
    game = make()
    for name in ("my_score", "name", "levels", "_mine", "update"):
        setattr(game, name, 3)
        assert getattr(game, name) == 3


def test_what_misleads_nobody_can_be_set():
    class Match(fw.Server):
        def __init__(self, level):
            self.level, self.timeout = level, 300
            super().__init__(level, BASIC)

    assert Match(level()).timeout == 300
    host, game = server(), local()
    host.level, host.on_damage, game.timeout = host.simulation.level, print, 300
    assert (host.level, host.simulation.on_damage, game.timeout) == (host.simulation.level, print, 300)
