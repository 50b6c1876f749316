"""The adapters as an editor sees them: strict mypy on a user's program, and a docstring on every public name."""

import ast
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from engines import need
from test_manual_with_engines import blocks, write_tutorial

import footwork as fw

ADAPTERS = Path(fw.__file__).parent / "adapters"
ARCADE_SPRITES = """import arcade
player = arcade.SpriteSolidColor(32, 64)
platforms = ladders = walls = arcade.SpriteList[arcade.SpriteSolidColor]()
"""
# A line that ends in "# wrong" must be flagged, and no other.
PROGRAMS = {
    "arcade": f"""{ARCADE_SPRITES}
from footwork.adapters.arcade import PhysicsEnginePlatformer, View, level_from_sprites, level_from_tilemap
engine = PhysicsEnginePlatformer(player, [platforms], walls=walls)
engine.walls = walls
engine.walls[0].draw()
engine.make_server(max_players=2)
View(engine.game, maps=[engine.game.level]).draw(pixelated=True)
View(engine.game, maps=["cave.tmx"])  # wrong
PhysicsEnginePlatformer("player")  # wrong
PhysicsEnginePlatformer(player, walls=[player])  # wrong
engine.gravity_constant = "low"  # wrong
engine.walls = 3  # wrong
engine.make_server(max_players="two")  # wrong
level_from_sprites(player)  # wrong
level_from_tilemap("map.tmx")  # wrong
""",
    "panda3d": """import footwork as fw
from panda3d import core  # type: ignore[import-untyped, unused-ignore]
from footwork.adapters.panda3d import Crowd, add_node, apply_pose, level_from_node
node = core.NodePath("scene")
game = fw.Local(level_from_node(node, solid="geoms"), fw.load_profile("basic"))
add_node(game.level, node, pivot=(0, 0, 1), motion=fw.Motion(spin=30))
game.level.remove(add_node(game.level, node, surface=fw.Surface("ice")))
Crowd(node, node).update(game.others)
Crowd(node, node).update(game.platforms)  # wrong
level_from_node(node, solid="meshes")  # wrong
add_node(game.level, node, motion="spin")  # wrong
apply_pose(node, (0, 0, 0))  # wrong
""",
    "pygame": """import pygame
import footwork as fw
from footwork.adapters.pygame import Controls, View, level_from_rects
level = level_from_rects([pygame.Rect(0, 0, 9, 9), (0, 0, 9, 9), pygame.sprite.Sprite()], spawn=pygame.Vector2())
view = View(fw.Local(level, fw.load_profile("basic")))
Controls({"jump": [pygame.K_z, "pad0"]}).read(pygame.event.get(), aim=view.aim(pygame.mouse.get_pos()))
Controls(["jump"])  # wrong
view.draw(pygame.Surface((9, 9)), objects=False)
view.draw(level)  # wrong
View(level)  # wrong
view.to_screen(3)  # wrong
level_from_rects(pygame.Rect(0, 0, 9, 9))  # wrong
""",
    "ursina": """from footwork.adapters.ursina import FirstPersonController, flip
player = FirstPersonController(2, y=3)
player.speed = 8
flip((1, 2, 3))
FirstPersonController(profile="parkour")  # wrong
player.speed = "fast"  # wrong
player.make_server(timeout="long")  # wrong
flip(3)  # wrong
""",
}


def flagged_lines(folder):
    """As (file, line). mypy is silent about an installed package's own code, and so it is here about the source."""
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", "--config-file=", "."]
    environment = os.environ | {"PYTHONPATH": str(ADAPTERS.parents[1])}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=600)
    assert done.returncode in (0, 1), done.stdout + done.stderr
    return {(file, int(line)) for file, line in re.findall(r"^(\S+):(\d+): error", done.stdout, re.M)}, done.stdout


@pytest.mark.parametrize("engine", PROGRAMS)
def test_mypy_passes_the_manual_and_flags_wrong_arguments(engine, tmp_path):
    need(engine)
    for number, example in enumerate(each for each in blocks("engines.md") if f"adapters.{engine}" in each):
        (tmp_path / f"example{number}.py").write_text(ARCADE_SPRITES * (engine == "arcade") + example)
    if engine == "pygame":
        write_tutorial(tmp_path)
    (tmp_path / "program.py").write_text(PROGRAMS[engine])
    lines = enumerate(PROGRAMS[engine].splitlines(), 1)
    flagged, output = flagged_lines(tmp_path)
    assert flagged == {("program.py", number) for number, line in lines if line.endswith("# wrong")}, output


@pytest.mark.parametrize("engine", PROGRAMS)
def test_every_public_name_has_a_docstring_and_true_types(engine):
    """From the source, so that it needs no engine."""
    nodes = [node for file in (ADAPTERS / engine).glob("*.py") for node in ast.parse(file.read_bytes()).body]
    (names,) = [ast.literal_eval(node.value) for node in nodes if ast.unparse(node).startswith("__all__ =")]
    public = [node for node in nodes if getattr(node, "name", "") in names]
    members = [each for node in public if isinstance(node, ast.ClassDef) for each in node.body]
    public += [each for each in members if isinstance(each, ast.FunctionDef) and not re.match("_[a-z]", each.name)]
    for node in public:
        is_setter = any(ast.unparse(each).endswith(".setter") for each in node.decorator_list)
        assert ast.get_docstring(node) or is_setter or node.name == "__init__", node.name
        if isinstance(node, ast.FunctionDef):
            for each in [*node.args.args, *node.args.kwonlyargs]:
                assert each.arg == "self" or not re.search(r"\b(Any|object)\b", ast.unparse(each)), node.name
