"""The Python that a page runs: footwork's own sources, and those of the user's moves and behaviours."""

import inspect
import subprocess
import sys
import tempfile
import zipfile
from collections import Counter
from collections.abc import Sequence
from importlib.metadata import version
from io import BytesIO
from pathlib import Path

import mypy_extensions

from footwork.character.profile import Profile
from footwork.errors import FootworkError
from footwork.game.controls.bindings import SPARE
from footwork.game.controls.mapping import BUTTONS
from footwork.profile import BUILT_IN_MOVES

PACKAGE = Path(__file__).parents[3]
FOLDERS = ["geometry", "world", "motor", "state", "character", "entity", "combat", "moves", "weapons", "entities"]
FOLDERS += ["simulation", "view", "codec", "levels", "navigation"]
FOLDERS += ["game/bots", "game/controls", "game/hud", "game/models", "game/scene"]
PATTERNS = ["*.py", *[f"{folder}/**/*.py" for folder in FOLDERS], "levels/maps/*.tmx"]
MODULES = {
    "game": ["loop", "playable"],
    "game/page": ["runtime", "choices"],
    "game/sessions": ["session", "solo"],
    "game/sound": ["cues"],
}
ONLINE_MODULES = {
    "game/sessions": ["online"],
    "net": [],
    "net/client": ["*"],
    "net/protocol": ["*"],
    "net/transport": ["address", "conditions", "link", "page", "stream"],
}
TRIAL_TIME = 120  # seconds
TRIAL = """import sys
sys.path.insert(0, sys.argv[1])
from footwork.game.page.runtime import Page
Page(sys.argv[2], sys.stdin.buffer.read())
"""


def own_sources(is_online: bool) -> dict[str, bytes]:
    files = [file for pattern in PATTERNS for file in PACKAGE.glob(pattern) if file.name != "_built.py"]
    for folder, names in [*MODULES.items(), *(ONLINE_MODULES.items() if is_online else ())]:
        files += [file for name in ["__init__", *names] for file in (PACKAGE / folder).glob(f"{name}.py")]
    release = version("footwork")
    return {file.relative_to(PACKAGE.parent).as_posix(): file.read_bytes() for file in files} | {
        "mypy_extensions.py": Path(mypy_extensions.__file__).read_bytes(),
        f"footwork-{release}.dist-info/METADATA": f"Name: footwork\nVersion: {release}\n".encode(),
    }


def users_sources(named: Sequence[str], before: set[str]) -> dict[str, bytes]:
    """The modules that were named, and any that importing them took from the current folder.

    `before` is the modules that there were until then. A library that is installed in that folder isn't taken.
    """
    sources, packages = {}, {name.partition(".")[0] for name in named}
    for name in sorted(set(sys.modules) - before):
        file = Path(getattr(sys.modules[name], "__file__", None) or "")
        path = name.replace(".", "/") + ("/__init__.py" if file.name == "__init__.py" else ".py")
        if file.suffix == ".py" and (name.partition(".")[0] in packages or file == Path.cwd() / path):
            sources[path] = file.read_bytes()
    return sources


def try_alone(archive: bytes, setup: str, level: bytes) -> None:
    """Start the page's game as a browser would, with the standard library and nothing else."""
    with tempfile.TemporaryDirectory() as folder:
        zipfile.ZipFile(BytesIO(archive)).extractall(folder)
        command = [sys.executable, "-I", "-S", "-B", "-c", TRIAL, folder, setup]
        try:
            trial = subprocess.run(command, input=level, capture_output=True, cwd=folder, timeout=TRIAL_TIME)
        except subprocess.TimeoutExpired:
            raise FootworkError(f"importing your moves alone took over {TRIAL_TIME} s") from None
    if trial.returncode:
        why = trial.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise FootworkError(
            f"your moves can't run in a page, which has only their .py files, footwork and the standard library: {why}"
        )


def spare_buttons(profile: Profile) -> dict[str, str]:
    """What each does, as the names of the user's moves that mention it. All are there, since a mention can hide."""
    own = {name: _source_of(type(move)) for name, move in profile.moves.items() if type(move) not in BUILT_IN_MOVES}
    if not own:
        return {}
    users = {action: ", ".join(name for name in own if str(BUTTONS[action].name) in own[name]) for action in SPARE}
    if not any(users.values()):
        return {action: SPARE[action].label.lower() for action in users}
    repeated = [names for names, count in Counter(users.values()).items() if names and count > 1]
    return {action: names.replace("_", " ") + f" {action[-1]}" * (names in repeated) for action, names in users.items()}


def _source_of(kind: type) -> str:
    try:
        return inspect.getsource(kind)
    except (OSError, TypeError):  # it was made by code
        return ""
