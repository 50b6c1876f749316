"""What the adapters share: a game that follows the scene or one that they are given, and its other players."""

import atexit
import warnings
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict

import footwork as fw
from footwork import Pose, arguments
from footwork.adapters._live import LiveLevel, box_round
from footwork.adapters._tuning import Changes, retuned, satisfies
from footwork.adapters._watch import Scenery, Watch
from footwork.errors import printable
from footwork.geometry.vector import Vec, length
from footwork.simulation.simulation import state_of

if TYPE_CHECKING:
    from footwork.net.client.client import Client

Game: TypeAlias = "fw.Local | Client"

# Seconds ahead within which the player counts as near a thing.
LOOK_AHEAD = 0.05


class ServerOptions(TypedDict, total=False):
    """The keywords of `fw.Server`."""

    tick_rate: int
    snapshot_rate: float
    max_players: int
    password: str | None
    timeout: float
    collide: bool
    rewind: float


def checked_game(game: Game) -> Game:
    is_game = isinstance(game, fw.Local) or isinstance(game, fw.Client)  # noqa: SIM101  (Client loads the network code)
    arguments.require(is_game, game, "game", "what fw.Local or fw.connect returns")
    return game


class Driver:
    def __init__(
        self, game: "Game | None", profile: fw.Profile, scenery: Scenery, start: Callable[[], Vec], lead: float = 0.0
    ) -> None:
        """A game of its own is begun on first use, at `start()`, and run for `lead` seconds."""
        self._game = None if game is None else checked_game(game)
        self._profile, self._start, self._lead = profile, start, lead
        self.watch = Watch(scenery)
        self.posed: set[Any] = set()  # things that a given game moves, and so are no news to it
        self._live = LiveLevel(scenery, self.watch) if game is None else None
        self._first_level: tuple[fw.Level, int] | None = None  # of a given game, with its revision
        self._waiting: dict[str, Changes] = {}  # to compare with the server's profile, once that is known
        self._events: list[fw.Event] = []
        self._said: set[str] = set()
        self.owns_game = game is None
        self.online = game is not None and not isinstance(game, fw.Local)
        if self.online:
            atexit.register(self.close)  # or the others would see this player stand there until the timeout

    @property
    def game(self) -> Game:
        return self._game or self._begin()

    @property
    def profile(self) -> fw.Profile:
        return self._profile if self._game is None or self._game.state == "joining" else self._game.profile

    def _begin(self) -> fw.Local:
        assert self._live is not None
        self._live.fill()
        self._live.level.add_spawn(self._start())
        self._game = game = fw.Local(self._live.level, self.profile)
        game.update(self._lead, fw.Input())
        return game

    def follow_scenery(self, crushable: bool) -> None:
        game = self.game
        player = game.player
        changes = self.watch.look(box_round(player.center, 0.6 * player.height + LOOK_AHEAD * length(player.velocity)))
        if self._live is not None and isinstance(game, fw.Local):
            self._live.follow(game.simulation, changes, None if crushable else game.character)
        elif game.state == "playing":
            # Once its level has been edited or changed, the game's own code is taken to keep the scene in step.
            level = game.level, game.level.revision
            if self._first_level == level and not self.posed.issuperset(changes):
                self.say("scenery", "something solid came, went or moved, but the level of a given game doesn't follow")
            self._first_level = self._first_level or level

    def restart(self) -> str | None:
        """The name of the `level` event that the next tick of a local game will have, if it will."""
        events = state_of(self.game.simulation).entities.events if isinstance(self.game, fw.Local) else []
        return next((event.name for event in reversed(events) if event.kind == "level"), None)

    def note(self, input: fw.Input) -> None:
        """An input that lasts no time."""
        self._events += self.game.update(0.0, input)

    def update(self, dt: float, input: fw.Input) -> list[fw.Event]:
        events, self._events = self._events + self.game.update(dt, input), []
        if self.game.state == "playing":
            while self._waiting:
                self.tune(*self._waiting.popitem())
        elif self.game.state != "joining":
            self.say("closed", f"the game is {printable(self.game.state)}")
        return events

    def tune(self, what: str, changes: Changes) -> None:
        """`what` is the user's word for the changes."""
        if self._game is None or self._game.state == "joining":
            self._profile = retuned(self._profile, changes)
            if self.online:
                self._waiting[what] = changes
        elif satisfies(self.profile, changes):
            return
        elif isinstance(self._game, fw.Local):
            self._game.character.profile = retuned(self.profile, changes)
        else:
            self.say(what, f"{what} differs from the server's profile, which is the one that counts online")

    def teleport(self, at: Vec) -> bool:
        """It keeps its velocity, as in the engines' own controllers."""
        game = self.game
        if not isinstance(game, fw.Local):
            self.say("position", "setting the position does nothing online: teleport the character on the server")
            return False
        velocity = game.character.velocity
        game.character.teleport(at)
        game.character.velocity = velocity
        return True

    def make_server(self, level: fw.Level, options: ServerOptions) -> "fw.Server":
        if not self.owns_game:
            raise fw.FootworkError("make_server is for a controller with no game=; use fw.Server(level, profile)")
        level.add_spawn(self._start())
        return fw.Server(level, self.profile, **options)

    def say(self, topic: str, text: str) -> None:
        """Once for each topic, since most would otherwise come on every frame."""
        if topic not in self._said:
            self._said.add(topic)
            warnings.warn(f"footwork: {text}", stacklevel=3)

    def close(self) -> None:
        atexit.unregister(self.close)
        if self._game is not None:
            self._game.close()


def sync_objects(
    objects: dict[int, Any], poses: Iterable[Pose], make: Callable[[Pose], Any], remove: Callable[[Any], object]
) -> list[tuple[Any, Pose]]:
    """Makes an object for each newcomer and removes those of the departed. Returns each with its pose."""
    present = {pose.id: pose for pose in poses}
    for gone in objects.keys() - present.keys():
        remove(objects.pop(gone))
    for identity, pose in present.items():
        if identity not in objects:
            objects[identity] = make(pose)
    return [(objects[identity], pose) for identity, pose in present.items()]
