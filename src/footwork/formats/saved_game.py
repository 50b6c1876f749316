"""`save_game` and `load_game`. A file is a signature, a version and a checksum, and then the state and the edits."""

import json
import os
import secrets
import struct
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from footwork import arguments
from footwork.character.event import notice
from footwork.character.move import Move
from footwork.character.profile import Profile
from footwork.codec.container import MAX_BYTES, Unpacker
from footwork.codec.entities import BehaviorClasses, classes_of
from footwork.codec.json_fields import get
from footwork.codec.level import encode_edits, take_edits
from footwork.codec.profile import decode_profile, encode_profile
from footwork.codec.saved import decode_saved, encode_saved, profiles_in
from footwork.errors import FootworkError, Malformed, printable
from footwork.simulation.game_state import GameState
from footwork.simulation.simulation import Simulation, state_of
from footwork.world.behavior import Behavior
from footwork.world.layout.fingerprint import base_digest
from footwork.world.layout.patch import apply, patch_since

if TYPE_CHECKING:
    from footwork.local import Local
    from footwork.net.server.server import Server

Json = Mapping[str, Any] | Sequence[Any] | str | float | None

SIGNATURE = b"footwork saved game\n"
VERSION = 1
HEAD = struct.Struct(f"<{len(SIGNATURE)}sHI")  # with the version, and the CRC-32 of the rest


def save_game(game: "Local | Server | Simulation", path: str | os.PathLike[str], *, data: Json = None) -> None:
    """Write the whole game to a file, with the level's edits. A file that is there stays whole until that is done.

    `data` is your own, such as the level's name: anything that JSON can hold.
    """
    simulation, file = _simulation_of(game), Path(arguments.path(path, "path"))
    state = state_of(simulation)
    state.check_between_ticks("save_game")
    try:
        json.dumps(data)
    except (TypeError, ValueError, RecursionError) as error:
        raise FootworkError(f"data must be something that JSON can hold: {error}") from None
    saved, layout = simulation.save(), state.world.layout
    content = encode_edits(
        patch_since(layout, -1),
        layout,
        level=base_digest(layout),
        profiles=[encode_profile(profile) for profile in profiles_in(saved)],
        players=sorted(state.players & state.characters.by_id.keys()),
        game=encode_saved(saved),
        data=data,
    )
    try:
        _replace(Path(os.path.realpath(file)), HEAD.pack(SIGNATURE, VERSION, zlib.crc32(content)) + content)
    except OSError as error:
        raise FootworkError(f"can't save to {printable(str(file))}: {error.strerror}") from None


def load_game(
    game: "Local | Server | Simulation",
    path: str | os.PathLike[str],
    *,
    moves: Sequence[type[Move[Any, Any]]] = (),
    behaviors: Sequence[type[Behavior[Any, Any]]] = (),
) -> Any:
    """Go back to what `save_game` wrote, and return its `data`. The game must be in the level that it was saved in.

    `moves` and `behaviors` are classes of your own that the game has no use of just now. A file that can't be used
    raises `FootworkError`, and changes nothing.
    """
    simulation = _simulation_of(game)
    state = state_of(simulation)
    state.check_between_ticks("load_game")
    arguments.subclasses(moves, Move, "moves", "Dash")
    arguments.subclasses(behaviors, Behavior, "behaviors", "Spring")
    layout, live = state.world.layout, [node.spec for node in state.entities.nodes.values()]
    classes = BehaviorClasses([*classes_of([*layout.entities, *live]), *behaviors], stored=True)
    with _opened(path) as source:
        fields = source.fields
        _check_fits(fields, state)
        profiles = _profiles(get(fields, "profiles", list), state, moves)
        players = set(get(fields, "players", list))
        before, edits, revision = None if state.failed else simulation.save(), patch_since(layout, -1), layout.revision
        try:
            take_edits(source, layout, classes)
            saved = decode_saved(fields["game"], state.level, profiles, classes)
        except BaseException:
            if layout.revision != revision:
                apply(edits, layout)
                if before is not None:
                    before.restore_into(state, False)
            raise
    saved.restore_into(state)
    state.players = players & state.characters.by_id.keys()
    state.entities.events = [each for each in state.entities.events if each.kind != "level"]
    state.entities.events.append(notice(simulation.tick + 1, -1, "level", "load"))
    state.restarted(True)
    return fields.get("data")


def saved_data(path: str | os.PathLike[str]) -> Any:
    """The `data` that `save_game` was given, to choose the level to load it into, or to show in a menu."""
    with _opened(path) as source:
        return source.fields.get("data")


def _simulation_of(game: Any) -> Simulation:
    simulation = game if isinstance(game, Simulation) else getattr(game, "simulation", None)
    arguments.require(isinstance(simulation, Simulation), game, "game", "a Local, a Server or a Simulation")
    return arguments.instance(simulation, Simulation, "game")


def _replace(path: Path, content: bytes) -> None:
    draft = path.with_name(f".footwork-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _opened(path: str | os.PathLike[str]) -> Iterator[Unpacker]:
    """Whatever goes wrong inside becomes one line about this file."""
    file = Path(arguments.path(path, "path"))
    try:
        yield Unpacker(_content(file))
    except OSError as error:
        why = str(error.strerror)
    except Malformed as error:
        why = f"it is damaged ({error})"
    except FootworkError as error:
        why = str(error)
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError):
        why = "it is damaged (something in it has the wrong shape)"
    else:
        return
    raise FootworkError(printable(f"can't load {file}: {why}"))


def _content(path: Path) -> bytes:
    if path.exists() and not path.is_file():
        raise FootworkError("it isn't a file")
    with path.open("rb") as file:
        head = file.read(HEAD.size)
        if len(head) < HEAD.size or not head.startswith(SIGNATURE):
            raise FootworkError("it isn't a footwork saved game")
        _, version, checksum = HEAD.unpack(head)
        if not 1 <= version <= VERSION:
            raise FootworkError(f"it has format {version}, and this footwork reads up to {VERSION}; upgrade footwork")
        if path.stat().st_size > MAX_BYTES:
            raise FootworkError(f"it is over {MAX_BYTES >> 20} MiB, which is the limit")
        content = file.read()
    if zlib.crc32(content) != checksum:
        raise Malformed("it fails its check")
    return content


def _check_fits(fields: Any, state: GameState) -> None:
    if get(fields, "level", int) != base_digest(state.world.layout):
        raise FootworkError("it was saved in another level, or this level has changed since; go to that level first")
    rate = get(fields["game"], "tick_rate", int)
    if rate != state.tick_rate:
        raise FootworkError(f"it was saved at {rate} ticks a second, and this game runs at {state.tick_rate}")


def _profiles(stored: list[Any], state: GameState, moves: Sequence[type[Move[Any, Any]]]) -> list[Profile]:
    """Any that the game has already is used again."""
    used = dict.fromkeys([*(actor.profile for actor in state.characters.actors), *state.newcomers])
    known = {json.dumps(encode_profile(profile)): profile for profile in used}
    classes = [*moves, *[type(move) for profile in used for move in profile.moves.values()]]
    return [known.get(json.dumps(each)) or decode_profile(each, classes, stored=True) for each in stored]
