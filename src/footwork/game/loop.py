"""The frame loop, under every front: a reading of the devices goes in, and a scene, a HUD and sounds come out."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from footwork.character.event import Event
from footwork.character.input import Input
from footwork.game.bots.bot import Bot
from footwork.game.bots.course import HEAD_START
from footwork.game.controls.bindings import Bindings
from footwork.game.controls.hints import Hints
from footwork.game.controls.mapping import Pair, Reading
from footwork.game.controls.player_controller import PlayerController
from footwork.game.hud.combat import CombatFeedback, Kill
from footwork.game.hud.run_stats import RunStats
from footwork.game.hud.state import Hud, hud_of
from footwork.game.scene.scene_2d import Scene2D
from footwork.game.scene.scene_3d import Scene3D
from footwork.game.sessions.session import Session, is_restart
from footwork.game.sessions.solo import Solo
from footwork.game.sound.cues import Cues
from footwork.levels import guide_for
from footwork.local import MAX_FRAME
from footwork.view.pose import Pose


class Output(NamedTuple):
    """What one frame has to say and to play."""

    messages: list[str]
    kills: list[Kill]  # for a log, since the HUD has its own feed
    sounds: list[tuple[str, float]]  # each with its loudness


class FrameLoop:
    """A front calls `update` once a frame, and then draws `scene.draw_list()` and `hud()`.

    `aspect` gives the screen's width over its height. With `bot`, one plays in the player's place.
    """

    def __init__(
        self, session: Session, bindings: Bindings, aspect: Callable[[], float] = lambda: 16 / 9, bot: bool = False
    ) -> None:
        self.session, self.bindings, self._aspect = session, bindings, aspect
        self.game, self.has_bot = session.game, bot
        if bot and isinstance(session, Solo):
            session.crew.grace += HEAD_START
        self.scene = self._new_scene()
        self.stats = RunStats(self.game.player)
        self._begin()
        self.rival: Callable[[float], Pose | None] = lambda clock: None  # a recording's ghost
        self.wants_scores, self.shows_network = False, True
        self.is_shown = True  # if not, the scene is spared the work of following
        self._device = "keys"

    def update(self, seconds: float, reading: Reading | None = None, pointer: Pair | None = None) -> Output:
        """There is no reading behind a menu. `pointer` is the reading's as a scene counts places, if that differs."""
        game, messages = self.game, [] if reading is None else self._obey(reading)
        # The game is told the true time, which a server keeps whatever happens here; all else skips a stall.
        events = self.session.update(seconds, self._input(min(seconds, MAX_FRAME), reading, pointer))
        dt, player, others = self.session.elapsed(seconds), game.player, game.others
        if game.level is not self.scene.level or any(map(is_restart, events)):
            messages.append("The level starts again" if game.level is self.scene.level else "Next level")
            self._enter_level()
            events = _since_restart(events)
        messages += self.stats.update(dt, player, events)
        kills = self.combat.update(dt, player, others, events)
        if self.is_shown:
            self._follow(dt, events)
        sounds = self._cues.update(dt, player, others, events, game.profile.weapons, self.scene.carries)
        return Output(messages, kills, sounds)

    def hud(self) -> Hud:
        return hud_of(self.game, self.scene, self.stats, self.combat, self.hints(self._device), self.wants_scores)

    def hints(self, device: str) -> Hints:
        return Hints(self.bindings, device, self.game.profile, self.scene.level.planar)

    def note_device(self, reading: Reading) -> None:
        """Hints name the keys of the one that was used last."""
        self._device = reading.pressed[-1][0] if reading.pressed else self._device

    def cut(self) -> None:
        """Forget the effects and the fight, when the game has jumped to another moment, perhaps in another level."""
        if self.game.level is not self.scene.level:
            self._enter_level()
        self.combat = CombatFeedback()
        self.scene.restart()

    def _enter_level(self) -> None:
        """Another, or the same one afresh."""
        is_another = self.game.level is not self.scene.level
        if is_another:
            self.scene = self._new_scene()
        self.scene.restart()
        self.stats.enter_level(self.game.player, is_another)
        self._begin()

    def _begin(self) -> None:
        game = self.game
        self._bot: Bot | None = None
        self._controller = PlayerController(game, self.bindings, self.scene)
        self.combat, self._cues = CombatFeedback(), Cues()

    def _follow(self, dt: float, events: Sequence[Event]) -> None:
        self._controller.notice(events)
        self.scene.rival = self.rival(self.stats.clock)
        self.scene.follow(dt, events, self.session.server_position() if self.shows_network else None)

    def _new_scene(self) -> Scene2D | Scene3D:
        if self.game.level.planar:
            return Scene2D(self.game, self.bindings, self._aspect)
        return Scene3D(self.game, self.bindings, self._aspect, guide_for(self.game.level).first_person)

    def _obey(self, reading: Reading) -> list[str]:
        """The keys that aren't for the character. Returns what to say of them."""
        controls = self._controller.controls
        self.note_device(reading)
        self.wants_scores = controls.held("scores", reading)
        self.shows_network ^= controls.pressed("network", reading)
        if controls.pressed("view", reading):
            self.scene.switch()
        if not (isinstance(self.session, Solo) and controls.pressed("restart", reading)):
            return []
        self.session.restart()
        self._controller.face_as_spawned()
        self.stats.restart(self.game.player)
        self.cut()
        return ["Restarted"]

    def _input(self, dt: float, reading: Reading | None, pointer: Pair | None) -> Input:
        if self.has_bot:
            return self._hand_to_bot()
        if reading is None:
            return self._controller.idle()
        return self._controller.wish(reading, dt, pointer or reading.pointer)

    def _hand_to_bot(self) -> Input:
        """It chooses before each tick, so the frame's input only repeats its last."""
        controls = self.session.controls()
        if controls is None:
            return Input()
        latch, character, crew = controls
        if self._bot is None or self._bot.character is not character:
            self._bot = Bot(character, crew, 0, lambda: self.game.others)
        latch.pilot = self._bot.input
        return latch.held


def _since_restart(events: Sequence[Event]) -> Sequence[Event]:
    """Those before it happened in the last level."""
    return events[max([index for index, event in enumerate(events) if is_restart(event)], default=0) :]
