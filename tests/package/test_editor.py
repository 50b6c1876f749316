"""The public interface as an editor and a type checker see it."""

import ast
import inspect
import re
import runpy
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from pytest import mark

import footwork as fw

ROOT = Path(__file__).parents[2]
STUBS = runpy.run_path(str(ROOT / "tools" / "stubs.py"))
MODULES = [import_module(name) for name in ["footwork", *(f"footwork.{each}" for each in STUBS["MODULES"])]]
PUBLIC = {name: getattr(module, name) for module in MODULES for name in module.__all__}
CLASSES = {name: thing for name, thing in PUBLIC.items() if inspect.isclass(thing) and name != "Vec"}
# The rest of the manual needs an engine, and is checked beside the adapters.
PAGES = [page for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")] if page.stem not in ("engines", "tutorial")]

START = """import footwork as fw
from footwork.entities import *
from footwork.moves import *
from footwork.weapons import *
def mistakes(
    sim: fw.Simulation, hero: fw.Character, level: fw.Level, profile: fw.Profile, game: fw.Client, body: Body,
    shot: Shot, path: RopePath, entity: Entity, tiles: fw.Tiles,
) -> None:
"""
MISTAKES = {
    "Simulation": 'fw.Simulation("gym")',
    "Batch": 'fw.Batch(level, profile, "many")',
    "Input": 'fw.Input(yaw="left")',
    "Level": 'level.add_box((0, 0, 0), "high")',
    "Motion": 'fw.Motion([(0, 1, 0)], speed="fast")',
    "LevelObject": 'fw.LevelObject(1, "", "", (0, 0, 0), ((0, 0, 0), (0, 0, 0)), (), {}, None)',
    "Surface": 'fw.Surface(grip="icy")',
    "Tiles": "tiles.set(3)",
    "Local": 'fw.Local(level, "basic")',
    "Server": "fw.Server(level, profile, password=1234)",
    "Client": "game.update(0.1, (0, 1))",
    "Conditions": 'fw.Conditions(loss="5%")',
    "Character": "hero.input = (0, 1)",
    "Collider": 'sim.collider("door").move_to(angle="open")',
    "Prop": "sim.props[0].teleport(3)",
    "Profile": "profile.with_moves(Jump)",
    "Camera": 'game.camera.without(roll="no")',
    "Button": 'fw.Button("jump")',
    "Body": "body.velocity = [0.0, 1.0, 0.0]",
    "Move": "Move(speed=None)",
    "RopePath": "path.move_hand(1.0)",
    "Shot": 'shot.cast(shot.look, 10.0, "lots")',
    "Preview": "Preview([], None)",
    "Gun": 'Gun(rate="fast")',
    "Guns": "Guns(pistol=3)",
    "Walk": 'Walk(speed="fast")',
    "Jump": "Jump(air_jumps=1.5)",
    "Crouch": "Crouch(hieght=1)",
    "Slide": "Slide(speed=None)",
    "WallRun": 'WallRun(steer_into_wall="yes")',
    "Vault": 'Vault(reach="far")',
    "Hook": 'Hook(range="far")',
    "Climb": "Climb(2.5)",
    "Blast": "Blast(speed=(0, 1))",
    "Rope": 'Rope(damping="none")',
    "Bow": 'Bow(damage="lots")',
    "Entity": 'entity.sleep("noon")',
    "Behavior": "Behavior(speed=None)",
    "Breakable": 'Breakable(bump="yes")',
    "Crumble": 'Crumble(delay="soon")',
    "Door": "Door(opened_by=3)",
    "Hurt": 'Hurt(damage="lots")',
    "Launch": "Launch(velocity=15)",
    "Pickup": "Pickup(count=1.5)",
    "Push": "Push(speed=2)",
    "Pushable": 'Pushable(speed="slow")',
    "Switch": "Switch(mode=1)",
    "Teleport": "Teleport(target=(0, 1, 0))",
    "Water": "Water(depth=2)",
    "Camera2D": 'fw.Camera2D(game, height="tall")',
    "LocalPlayer": "fw.Local(level, profile).add_player().input = (0, 1)",
    "Fall": 'Fall(max_speed="fast")',
    "Sprint": 'Sprint(pace="fast")',
    "Dash": "Dash(charges=1.5)",
    "Glide": 'Glide(sink_speed="slow")',
    "Fly": 'Fly(speed="fast")',
    "WallSlide": 'WallSlide(climb_one_wall="no")',
    "Ledge": 'Ledge(reach="far")',
    "Swim": 'Swim(breath="long")',
    "Navigator": 'fw.Navigator(level, "basic")',
    "Agent": "fw.Navigator(level, profile).agent(hero).go_to(3)",
    "Team": "Team(number=1)",
    "Match": "Match(teams=2.5)",
    "Projectile": "Projectile(velocity=30)",
}
# These are only ever read, or take anything.
TAKE_NOTHING = {"Damage", "Event", "Hit", "Impact", "Nothing", "Other", "PlatformPose", "Pose", "PropPose", "Recorder"}
TAKE_NOTHING |= {"FootworkError", "LevelError", "NetworkError", "ProfileError", "BehaviorError"}
TAKE_NOTHING |= {"EntityDamage", "EntityPose", "Edit", "Piece", "Route", "Run"}


@pytest.fixture(scope="module")
def complaints(tmp_path_factory):
    """Strict mypy's, from a folder of the user's own, so that it finds footwork where it is installed."""
    folder = tmp_path_factory.mktemp("typed")
    for page in PAGES:
        blocks = re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)
        (folder / f"page_{page.stem.replace('-', '_')}.py").write_text("\n".join(blocks), encoding="utf-8")
    (folder / "page_dash.py").write_bytes((ROOT / "examples" / "dash.py").read_bytes())
    (folder / "mistakes.py").write_text(START + "".join(f"    {line}\n" for line in MISTAKES.values()))
    command = [sys.executable, "-m", "mypy", "--strict", "--no-error-summary", "."]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout.splitlines()


def test_the_manuals_examples_pass_strict_mypy(complaints):
    assert [line for line in complaints if not line.startswith("mistakes.py")] == []


def test_a_wrong_argument_to_each_public_class_is_flagged(complaints):
    assert set(MISTAKES) == set(CLASSES) - TAKE_NOTHING
    wrong = r"mistakes\.py:(\d+): error: .*\[(?:arg-type|assignment|call-arg|misc)\]"
    flagged = {int(found[1]) - START.count("\n") - 1 for line in complaints if (found := re.match(wrong, line))}
    assert flagged == set(range(len(MISTAKES)))


def definitions(thing):
    """A public class or function, and its public methods, from the source."""
    file = ROOT / "src" / (thing.__module__.replace(".", "/") + ".py")
    (node,) = [each for each in ast.parse(file.read_bytes()).body if getattr(each, "name", "") == thing.__name__]
    members = node.body if isinstance(node, ast.ClassDef) else []
    return [node, *(each for each in members if isinstance(each, ast.FunctionDef) and each.name[0] != "_")]


@mark.parametrize("name", sorted(set(PUBLIC) - {"COMPILED", "Vec"}))
def test_every_public_name_has_a_docstring_and_true_types(name):
    thing = PUBLIC[name]
    nodes = definitions(thing)
    assert ast.get_docstring(nodes[0])
    for member in [thing, *(getattr(thing, node.name) for node in nodes[1:])]:
        assert inspect.getdoc(member), member
    makers = [each for each in nodes[0].body if getattr(each, "name", "") == "__init__"]
    for node in [each for each in nodes + makers if isinstance(each, ast.FunctionDef)]:
        for argument in ast.walk(node.args):
            if isinstance(argument, ast.arg) and argument.arg != "self":
                assert ast.unparse(argument.annotation) not in ("object", "Any"), (node.name, argument.arg)


def test_help_shows_how_to_make_an_input():
    assert list(inspect.signature(fw.Input).parameters) == ["move", "yaw", "pitch", "buttons", "lift", "aim", "slot"]


@mark.parametrize("name", STUBS["MODULES"])
def test_the_stubs_are_up_to_date(name):
    assert (Path(fw.__file__).parent / name / "__init__.pyi").read_text(encoding="utf-8") == STUBS["stub"](name)
