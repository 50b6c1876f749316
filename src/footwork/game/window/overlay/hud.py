"""Draws the HUD: the crosshair, and all that is written over the view."""

from math import dist

from footwork.game.hud.match import Round
from footwork.game.hud.state import Fight, Hud, Score
from footwork.game.meshes.lettering import ACCENT, PANEL
from footwork.game.window.canvas import DARK, MUTED, WHITE, Canvas, Color, Pair, faded
from footwork.view.pose import Pose, is_planar

# Seconds.
MESSAGE_TIME = 3.0
HINT_TIME = 12.0
FADE_TIME = 0.5
MAX_PROBLEM_LINES = 6
GAP = "     "  # between hints
RED = (255, 72, 60, 255)
GREEN = (110, 220, 130, 255)
OUTLINE = (12, 16, 26, 255)  # of a crosshair
LOW_HEALTH = 0.35  # of the most
MAX_SLOTS, MAX_STANDINGS = 9, 10  # that are listed
DIAGONALS = [(-1, -1), (1, -1), (1, 1), (-1, 1)]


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
        canvas.text(hud.mode, 206, bottom - 42, 16, ACCENT, 1.0)
        if hud.clock is not None:
            canvas.box((canvas.width - 140, bottom - 72, 120, 52), PANEL)
            canvas.text(f"{hud.clock:.1f}", canvas.width - 52, bottom - 46, 30, WHITE, 1.0)
            canvas.text("s", canvas.width - 46, bottom - 42, 16, MUTED)
        if hud.best is not None:
            canvas.label(f"Best {hud.best:.2f} s", canvas.width - 80, bottom - 94, 17, ACCENT)
        draw_items(canvas, hud.items)
        for line, (name, share) in enumerate(hud.meters):
            top = 112 + 36 * line
            canvas.box((middle - 110, top, 220, 30), PANEL)
            canvas.text(name, middle - 100, top + 15, 16)
            canvas.box((middle - 30, top + 9, 130, 12), DARK, 4.0)
            canvas.box((middle - 30, top + 9, max(130 * share, 3.0), 12), RED if share < LOW_HEALTH else ACCENT, 4.0)
        for line, (message, ends) in enumerate(self._messages):
            canvas.label(message, middle, bottom - 80 - 46 * line, 22, WHITE, self._opacity(ends))

    def draw_hints(self, opening: list[str], hud: Hud) -> None:
        canvas = self._canvas
        if self._seconds < HINT_TIME:
            line = GAP.join(opening)
            size = min(17.0, 17.0 * (canvas.width - 80) / canvas.measure(line, 17))
            canvas.label(line, canvas.width / 2, 34, size, WHITE, self._opacity(HINT_TIME))
        if hud.prompts:
            y = canvas.height / 2 + 70 if hud.prompts_near else 84
            canvas.label(GAP.join(hud.prompts), canvas.width / 2, y, 22, ACCENT)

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


def draw_aim(canvas: Canvas, hud: Hud, player: Pose) -> None:
    """The crosshair, with a ring round it that fills as a bow is drawn."""
    if hud.crosshair is None:
        return
    (x, y), in_reach = canvas.from_scene(hud.crosshair.at), hud.crosshair.in_reach
    if player.weapon and hud.fight:
        _draw_sights(canvas, x, y, in_reach, hud.fight)
    else:
        canvas.ring(x, y, (0.0, 5.0), OUTLINE)
        canvas.ring(x, y, (0.0, 2.6), WHITE)
        # In a side view, a bare dot would be lost among stars.
        for color in [WHITE] * is_planar(player) + [ACCENT] * in_reach:
            canvas.ring(x, y, (9.0, 15.0), OUTLINE)
            canvas.ring(x, y, (11.0, 13.0), color)
    if hud.charge is not None:
        canvas.ring(x, y, (20.0, 28.0), PANEL)
        canvas.ring(x, y, (21.5, 26.5), GREEN if hud.charge >= 1.0 else ACCENT, (-90.0, 360.0 * hud.charge - 90.0))


def draw_items(canvas: Canvas, items: list[str]) -> None:
    for line, item in enumerate(reversed(items)):
        canvas.label(item, canvas.width - 32 - canvas.measure(item, 20) / 2, canvas.height - 140 - 40 * line, 20)


def draw_fight(canvas: Canvas, fight: Fight | None) -> None:
    if fight is None:
        return
    if fight.wound:
        canvas.vignette(130, faded(RED, 0.45 * fight.wound))
    for bearing, strength in fight.threats if fight.health[0] > 0.0 else ():
        middle = bearing - 90.0
        canvas.ring(canvas.width / 2, canvas.height / 2, (110, 120), faded(RED, strength), (middle - 20, middle + 20))
    _draw_health(canvas, *fight.health)
    _draw_slots(canvas, fight.slots)
    if fight.ammo:
        canvas.label(fight.ammo, 240 + canvas.measure(fight.ammo, 28) / 2, canvas.height - 106, 28, ACCENT)
    for line, (text, is_own, seconds_left) in enumerate(fight.feed):
        x = canvas.width - 32 - canvas.measure(text, 17) / 2
        canvas.label(text, x, 84 + 35 * line, 17, ACCENT if is_own else WHITE, seconds_left / FADE_TIME)
    if fight.fate:
        canvas.label(fight.fate, canvas.width / 2, 150, 30)


def draw_round(canvas: Canvas, this_round: Round | None) -> None:
    if this_round is None:
        return
    widths = [canvas.measure(text, 22) + 40 for text, _ in this_round.banner]
    for index, (text, (red, green, blue)) in enumerate(this_round.banner):
        x = (canvas.width - sum(widths) + widths[index]) / 2 + sum(widths[:index])
        canvas.box((x - widths[index] / 2 + 3, canvas.height - 48, widths[index] - 6, 38), DARK)
        canvas.text(
            text, x, canvas.height - 29, 22, (round(255 * red), round(255 * green), round(255 * blue), 255), 0.5
        )
    for text, y, size in zip(this_round.result, (100, 168), (48, 22), strict=False):
        canvas.label(text, canvas.width / 2, y, size)


def draw_scoreboard(canvas: Canvas, scores: list[Score]) -> None:
    """The leaders, and the player's own row wherever it comes."""
    rows = [(rank, score) for rank, score in enumerate(scores, 1) if rank <= MAX_STANDINGS or score[3]]
    left, top = canvas.width / 2 - 250, 200
    canvas.box((left, top, 500, 54 + 32 * len(rows)), faded(DARK, 0.88), 12.0)
    for heading, x in [("Kills", 390), ("Deaths", 476)]:
        canvas.text(heading, left + x, top + 24, 16, MUTED, 1.0)
    for line, (rank, (name, kills, deaths, is_own)) in enumerate(rows):
        y, color = top + 58 + 32 * line, ACCENT if is_own else WHITE
        canvas.text(str(rank), left + 42, y, 18, MUTED, 1.0)
        canvas.text(canvas.shortened(name, 21, 280), left + 58, y, 21, color)
        canvas.text(str(kills), left + 390, y, 21, color, 1.0)
        canvas.text(str(deaths), left + 476, y, 21, color, 1.0)


def _draw_sights(canvas: Canvas, x: float, y: float, in_reach: bool, fight: Fight) -> None:
    """A gun's crosshair, with a cross for a hit, which is red and larger for a kill."""
    canvas.ring(x, y, (0.0, 4.6), OUTLINE)
    canvas.ring(x, y, (0.0, 2.6), ACCENT if in_reach else WHITE)
    for across, down in [(1, 0), (-1, 0), (0, 1), (0, -1)]:
        _stroke(canvas, (x + 9 * across, y + 9 * down), (x + 17 * across, y + 17 * down), 2.0, WHITE)
    if fight.hit or fight.kill:
        color, reach = (faded(RED, 2.0 * fight.kill), 28) if fight.kill else (faded(WHITE, 2.0 * fight.hit), 21)
        for across, down in DIAGONALS:
            _stroke(canvas, (x + 12 * across, y + 12 * down), (x + reach * across, y + reach * down), 4.0, color)


def _stroke(canvas: Canvas, start: Pair, end: Pair, width: float, color: Color) -> None:
    """With a dark edge, to show against anything."""
    x, y = (2.0 * (end[axis] - start[axis]) / dist(start, end) for axis in (0, 1))
    canvas.line((start[0] - x, start[1] - y), (end[0] + x, end[1] + y), width + 4.0, faded(OUTLINE, color[3] / 255))
    canvas.line(start, end, width, color)


def _draw_health(canvas: Canvas, health: float, most: float) -> None:
    top, color = canvas.height - 132, RED if health < LOW_HEALTH * most else GREEN
    canvas.box((20, top, 196, 52), PANEL)
    canvas.text(f"{max(health, 1.0) if health > 0.0 else 0.0:.0f}", 84, top + 26, 30, WHITE, 1.0)
    canvas.box((94, top + 19, 108, 14), DARK, 4.0)
    if health > 0.0:
        canvas.box((94, top + 19, max(108 * min(health / most, 1.0), 3.0), 14), color, 4.0)


def _draw_slots(canvas: Canvas, slots: list[tuple[str, bool]]) -> None:
    """Above the speed and the health, since the weapon itself fills the other corner."""
    first = max([0, *[number - MAX_SLOTS for number, (_, is_held) in enumerate(slots, 1) if is_held]])
    listed = [(number, *slot) for number, slot in enumerate(slots, 1) if slot[0]][first : first + MAX_SLOTS]
    for line, (number, name, is_held) in enumerate(listed):
        top = canvas.height - 136 - 30 * (len(listed) - line)
        canvas.box((20, top, 196, 26), ACCENT if is_held else PANEL, 6.0)
        canvas.text(str(number), 38, top + 13, 16, DARK if is_held else MUTED, 0.5)
        canvas.text(canvas.shortened(name, 17, 152), 56, top + 13, 17, DARK if is_held else WHITE)
