"""`help` and `inspect.signature` say of the compiled core what they say of its source."""

import inspect
import os
import pickle
import subprocess
import sys

import pytest

import footwork as fw
import footwork.moves
import footwork.weapons


def public():
    """Each public module, class, function and property, and those of a class's members that footwork defines."""
    for module in (fw, footwork.moves, footwork.weapons):
        for name in module.__all__:
            thing, label = getattr(module, name), f"{module.__name__}.{name}"
            if inspect.isclass(thing) or inspect.isroutine(thing):
                yield from {label: thing, thing.__module__: sys.modules[thing.__module__]}.items()
            for base in thing.__mro__ if inspect.isclass(thing) else ():
                for key, member in vars(base).items() if base.__module__.startswith("footwork") else ():
                    if not key.startswith("_") and (inspect.isroutine(member) or inspect.isdatadescriptor(member)):
                        yield f"{label}.{key}", getattr(thing, key)
                    elif not key.startswith("_") and inspect.isclass(member) and "footwork" in member.__module__:
                        yield f"{label}.{key}", member


def parameters(thing):
    """Only the `self` of a compiled method differs: it can't be passed by name."""
    try:
        found = inspect.signature(thing).parameters.values()
    except ValueError as error:
        return "an exception's" if inspect.isclass(thing) and issubclass(thing, Exception) else f"none: {error}"
    return [(each.name, each.name == "self" or each.kind, comparable(each.default)) for each in found]


def comparable(default):
    if isinstance(default, tuple):
        return tuple(map(comparable, default))
    return repr(int(default) if isinstance(default, fw.Button) else default).partition(" at 0x")[0]


def described():
    return {label: (thing.__doc__, parameters(thing) if callable(thing) else None) for label, thing in public()}


@pytest.mark.skipif(not fw.COMPILED, reason="this install is interpreted")
def test_every_public_name_has_the_docstring_and_the_signature_of_its_source():
    environment = os.environ | {"FOOTWORK_INTERPRETED": "1"}
    source = pickle.loads(subprocess.run([sys.executable, __file__], env=environment, stdout=subprocess.PIPE).stdout)
    compiled = described()
    assert {"footwork.Input", "footwork.Simulation.step", "footwork.Character.position"} < source.keys()
    assert {label: compiled.get(label) for label in source} == source


if __name__ == "__main__":
    assert not fw.COMPILED
    sys.stdout.buffer.write(pickle.dumps(described()))
