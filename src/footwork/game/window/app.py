"""Playing in the window: the pause menu and the HUD, round the frame loop."""

from typing import TYPE_CHECKING

import raylib as rl

from footwork.game.controls.mapping import Reading
from footwork.game.menu.menu import Menu
from footwork.game.menu.stored import bindings_file
from footwork.game.sessions.session import Session
from footwork.game.sessions.solo import Solo
from footwork.game.window.overlay.hud import HudPainter, draw_aim, draw_fight, draw_round, draw_scoreboard
from footwork.game.window.overlay.pause import draw_pause, pointed_cell
from footwork.game.window.screen import Screen
from footwork.game.window.speaker import Speaker
from footwork.local import MAX_FRAME

if TYPE_CHECKING:
    from footwork.recording.ghost import Ghost


class App(Screen):
    def __init__(self, session: Session, title: str, bot: bool, ghost: "Ghost | None", speaker: Speaker) -> None:
        super().__init__(session, speaker, bot)
        self._solo, self._ghost = session if isinstance(session, Solo) else None, ghost
        if ghost is not None:
            self.loop.rival = ghost.pose
        self._title, self._shown_title = title, ""
        self._painter, self._menu = HudPainter(self.canvas), Menu(self.loop.bindings, bindings_file())
        self._focused = False

    @property
    def is_over(self) -> bool:
        return self._menu.quits or self.loop.game.state.startswith("closed")

    def update(self, dt: float) -> None:
        reading, menu, was_open = self._devices.read(), self._menu, self._menu.is_open
        self._update_menu(reading)
        self.loop.note_device(reading)
        if self._solo and (news := self._solo.reload(dt)):
            self._say(news, on_screen=not self._solo.problem)
        paused = was_open or menu.is_open
        if not (paused and self._solo):  # a game that runs elsewhere doesn't wait
            scene = self.loop.scene
            output = self.step(dt, None if paused else menu.leftover(reading))
            if self.loop.scene is not scene:  # the last level's messages go, and the keys are shown again
                self._painter = HudPainter(self.canvas)
            for line in [*output.messages, *output.kills]:
                self._say(str(line), on_screen=line in output.messages)
            self._painter.update(min(dt, MAX_FRAME))

    def draw(self) -> None:
        canvas, painter, loop, hud = self.canvas, self._painter, self.loop, self.draw_world()
        if self._menu.is_open:
            draw_pause(canvas, self._menu)
        else:
            painter.draw(hud)
            if self._ghost is not None and self._ghost.finished:
                canvas.label(f"Ghost {self._ghost.seconds:.2f} s", canvas.width - 80, canvas.height - 130, 17)
            draw_fight(canvas, hud.fight)
            draw_round(canvas, hud.round)
            if hud.scores:
                draw_scoreboard(canvas, hud.scores)
            else:
                draw_aim(canvas, hud, loop.game.player)
            if not loop.has_bot:
                painter.draw_hints(loop.hints(hud.device).opening(), hud)
        if loop.shows_network and (figures := loop.session.figures()):
            painter.draw_figures(figures)
        if loop.game.state == "joining":
            painter.draw_problem("Waiting for the server...")
        if problem := (self._menu.is_open and self._menu.problem) or (self._solo and self._solo.problem):
            painter.draw_problem(problem)

    def summary(self) -> str:
        return self.loop.stats.summary()

    def _update_menu(self, reading: Reading) -> None:
        menu, by_hand = self._menu, not self.loop.has_bot
        was_focused, self._focused = self._focused, rl.IsWindowFocused()
        # Online, nothing would wait, and the menu would hide the game from a second window.
        if was_focused and not self._focused and by_hand and self._solo and not menu.is_open:
            menu.open()
        pointed = pointed_cell(self.canvas, menu.page, reading.pointer) if menu.is_open else None
        menu.update(reading, pointed, self._focused)
        aims = by_hand and not menu.is_open
        self._devices.set_pointer("free" if not aims else "hidden" if self.loop.scene.level.planar else "captured")
        title = f"footwork: {self._title}{' (paused)' if menu.is_open else ''}"
        if title != self._shown_title:
            self._shown_title = title
            rl.SetWindowTitle(title.encode())

    def _say(self, message: str, on_screen: bool) -> None:
        print(message, flush=True)
        if on_screen:
            self._painter.say(message)
