"""Draws what is written over the view while playing."""

from footwork.game.hud.state import Hud
from footwork.game.meshes.lettering import ACCENT, PANEL
from footwork.game.window.canvas import MUTED, WHITE, Canvas
from footwork.view.pose import Pose, is_planar

# Seconds.
MESSAGE_TIME = 3.0
HINT_TIME = 12.0
FADE_TIME = 0.5
MAX_PROBLEM_LINES = 6
GAP = "     "  # between hints


class HudPainter:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._seconds = 0.0
        self._messages: list[tuple[str, float]] = []  # each with when it ends
        self._wrapped: tuple[str, float, list[str]] = ("", 0.0, [])

    def say(self, message: str) -> None:
        self._messages = self._messages[-2:] + [(message[:80], self._seconds + MESSAGE_TIME)]

    def update(self, dt: float) -> None:
        self._seconds += dt
        self._messages = [each for each in self._messages if each[1] > self._seconds]

    def draw(self, hud: Hud) -> None:
        canvas = self._canvas
        middle, bottom = canvas.width / 2, canvas.height
        canvas.box((20, bottom - 72, 196, 52), PANEL)
        canvas.text(f"{hud.speed:.1f}", 96, bottom - 46, 30, WHITE, 1.0)
        canvas.text("m/s", 101, bottom - 42, 16, MUTED)
        canvas.text(hud.mode, 202, bottom - 42, 16, ACCENT, 1.0)
        if hud.clock is not None:
            canvas.box((canvas.width - 140, bottom - 72, 120, 52), PANEL)
            canvas.text(f"{hud.clock:.1f}", canvas.width - 52, bottom - 46, 30, WHITE, 1.0)
            canvas.text("s", canvas.width - 46, bottom - 42, 16, MUTED)
        if hud.best is not None:
            canvas.label(f"Best {hud.best:.2f} s", canvas.width - 80, bottom - 94, 17, ACCENT)
        for line, (message, ends) in enumerate(self._messages):
            canvas.label(message, middle, bottom - 60 - 46 * line, 22, WHITE, self._opacity(ends))

    def draw_hints(self, opening: list[str], prompts: list[str], player: Pose) -> None:
        canvas = self._canvas
        if self._seconds < HINT_TIME:
            line = GAP.join(opening)
            size = min(17.0, 17.0 * (canvas.width - 80) / canvas.measure(line, 17))
            canvas.label(line, canvas.width / 2, 34, size, WHITE, self._opacity(HINT_TIME))
        if prompts:
            # A vault is over at once, so its prompt is by the crosshair. The rest last, and keep out of the way.
            y = canvas.height / 2 + 70 if player.shown.get("vault.possible") and not is_planar(player) else 84
            canvas.label(GAP.join(prompts), canvas.width / 2, y, 22, ACCENT)

    def draw_figures(self, figures: list[tuple[str, str]]) -> None:
        canvas = self._canvas
        canvas.box((20, 70, 196, 16 + 22 * len(figures)), PANEL)
        for row, (label, value) in enumerate(figures):
            canvas.text(label, 32, 89 + 22 * row, 16, MUTED)
            canvas.text(value, 204, 89 + 22 * row, 16, WHITE, 1.0)

    def draw_problem(self, problem: str) -> None:
        canvas = self._canvas
        if self._wrapped[:2] != (problem, canvas.width):
            self._wrapped = (problem, canvas.width, canvas.wrap(problem, 18, canvas.width - 72)[:MAX_PROBLEM_LINES])
        lines = self._wrapped[2]
        canvas.box((20, 12, canvas.width - 40, 20 + 24 * len(lines)), (165, 35, 40, 255))
        for index, line in enumerate(lines):
            canvas.text(line, 36, 34 + 24 * index, 18)

    def _opacity(self, ends: float) -> float:
        return min((ends - self._seconds) / FADE_TIME, 1.0)
