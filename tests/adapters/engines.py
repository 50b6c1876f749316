"""What the adapters' tests share."""

import os
import subprocess
from importlib.util import find_spec

import pytest


def need(engine):
    """Skips the test or the file, unless the engines are meant to be there."""
    if find_spec(engine) is None:
        if os.environ.get("FOOTWORK_NEED_ENGINES") == "1":
            pytest.fail(f"needs {engine}")
        pytest.skip(f"needs {engine}", allow_module_level=True)


def xdotool(display, *arguments):
    command, environment = ["xdotool", *map(str, arguments)], os.environ | {"DISPLAY": display}
    return subprocess.run(command, env=environment, capture_output=True, text=True).stdout.strip()
