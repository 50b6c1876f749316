"""Prints everything that users may rely on, a line each. It reads the source, so run it interpreted."""

import ast
import dataclasses
import inspect
from pathlib import Path

import typer

import footwork as fw
import footwork.entities
import footwork.moves
import footwork.weapons
from footwork.cli import app
from footwork.levels import BUILT_IN
from footwork.profile import BUILT_IN_BEHAVIORS, PRESETS

MADE_BY_USERS = {"Bow", "Conditions", "Guns", "Input", "Level", "Local", "Motion", "Preview", "Server", "Simulation"}
MADE_BY_USERS |= {"Batch", "Surface"}


def arguments_of(label, arguments):
    """A line each, so that adding one with a default takes no line away."""
    positional = [each for each in arguments.args if each.arg != "self"]
    defaults = [None] * (len(positional) - len(arguments.defaults)) + arguments.defaults
    for place, (each, default) in enumerate(zip(positional, defaults, strict=True)):
        yield f"{label}({place}: {each.arg}{'' if default is None else '='})"
    for each in arguments.kwonlyargs:
        yield f"{label}({each.arg}=)"


def members_of(label, node, constructor):
    """From the source, so that an adapter needs no engine."""
    yield label
    if isinstance(node, ast.FunctionDef):
        yield from arguments_of(label, node.args)
        return
    for each in node.body:
        if isinstance(each, ast.FunctionDef) and each.name == "__init__":
            yield from arguments_of(label, each.args) if constructor else ()
            for target in ast.walk(each):
                stored = isinstance(target, ast.Attribute) and isinstance(target.ctx, ast.Store)
                if stored and ast.unparse(target.value) == "self" and not target.attr.startswith("_"):
                    yield f"{label}.{target.attr}"
        elif isinstance(each, ast.FunctionDef) and not each.name.startswith("_"):
            if each.decorator_list:
                yield f"{label}.{each.name}{' =' * ast.unparse(each.decorator_list[0]).endswith('setter')}"
            else:
                yield from members_of(f"{label}.{each.name}", each, False)
        elif isinstance(each, (ast.AnnAssign, ast.Assign)):
            name = ast.unparse(each.target if isinstance(each, ast.AnnAssign) else each.targets[0])
            yield from [f"{label}.{name}"] * (not name.startswith("_"))


def library():
    for module in (fw, footwork.entities, footwork.moves, footwork.weapons):
        for name in module.__all__:
            thing, label = getattr(module, name), f"{module.__name__}.{name}"
            if isinstance(thing, type) and thing in BUILT_IN_BEHAVIORS:
                yield label
                yield from (f"{label}({field.name}=)" for field in dataclasses.fields(thing.Settings))
                shown = [field.name for field in dataclasses.fields(thing.State) if field.metadata.get("precision")]
                yield from (f"shown {thing.name}.{field}" for field in shown)
            elif module is footwork.entities and (name in fw.__all__ or name in footwork.moves.__all__):
                yield label
            elif name in ("COMPILED", "Vec") or (module is not fw and name != "Move" and hasattr(thing, "priority")):
                yield label + (f" priority {thing.priority}" if hasattr(thing, "priority") else "")
            else:
                yield from members_of(label, ast.parse(inspect.getsource(thing)).body[0], name in MADE_BY_USERS)
    yield from (f"footwork.Button.{each.name} is {each.value}" for each in fw.Button)


def adapters():
    folder = Path(fw.__file__).parent / "adapters"
    trees = {file: ast.parse(file.read_text(encoding="utf-8")).body for file in folder.rglob("*.py")}
    for engine in ("arcade", "gymnasium", "panda3d", "pygame", "ursina"):
        own = [node for file, tree in trees.items() if engine in str(file.relative_to(folder)) for node in tree]
        (names,) = [node.value for node in own if ast.unparse(node).startswith("__all__ =")]
        for name in ast.literal_eval(names):
            (node,) = [node for node in own if getattr(node, "name", "") == name]
            yield from members_of(f"footwork.adapters.{engine}.{name}", node, True)


def commands():
    for name, command in typer.main.get_command(app).commands.items():
        yield from (f"footwork {name} {option}" for parameter in command.params for option in parameter.opts)
    yield from (f"level {name}" for name in BUILT_IN)


def profiles():
    for name in PRESETS:
        yield f"preset {name}"
        profile = fw.load_profile(name)
        tables = {key: move.settings for key, move in profile.moves.items()}
        tables |= {"body": profile.body, "health": profile.health, "guns.*": footwork.weapons.Gun()}
        for table, settings in tables.items():
            yield from (f"[{table}] {field.name}" for field in dataclasses.fields(settings))
        yield from (f"shown {label}" for label in fw.Local(fw.Level(), profile).player.shown)


if __name__ == "__main__":
    print(*sorted({*library(), *adapters(), *commands(), *profiles()}), sep="\n")
