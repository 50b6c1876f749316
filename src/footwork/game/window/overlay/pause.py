"""Draws the pause and help screen, and says what the pointer is on."""

from collections.abc import Iterator

from footwork.game.controls.bindings import ACTIONS
from footwork.game.controls.hints import spoken
from footwork.game.menu.menu import DEVICES, PAGES, ROWS, SWITCHES, TABS, Cell, Menu
from footwork.game.menu.stored import RANGES
from footwork.game.meshes.lettering import ACCENT
from footwork.game.window.canvas import DARK, MUTED, WHITE, Canvas, Pair, Rectangle

WIDTH, HEIGHT = 680, 660
MARGIN = 30
COLUMNS = (250, 455)
CELL_WIDTH = 195
TAB_WIDTH = 130
ROWS_HEIGHT, ROW_PITCH = 448, 28  # a page with too many rows packs them closer
LABELS = {"mouse_sensitivity": "Mouse sensitivity", "stick_sensitivity": "Stick sensitivity", "invert": "Invert look"}
LABELS |= {"volume": "Volume", "camera_roll": "Camera roll", "weapon_bob": "Weapon bob", "camera_kick": "Camera kick"}
LABELS |= {"camera_turn": "2D view turns with gravity"}
LABELS |= {name: action.label for name, action in ACTIONS.items()}
BUTTON = (46, 57, 80, 255)


def pointed_cell(canvas: Canvas, page: str, pointer: Pair) -> Cell | None:
    x, y = pointer[0] / canvas.scale, pointer[1] / canvas.scale
    for cell, (left, top, width, height) in _cells(canvas, page):
        if left <= x < left + width and top <= y < top + height:
            return cell
    return None


def draw_pause(canvas: Canvas, menu: Menu) -> None:
    left, top = _corner(canvas)
    canvas.box((0, 0, canvas.width, canvas.height), (10, 14, 24, 110), 0.0)
    canvas.box((left, top, WIDTH, HEIGHT), DARK, 14.0)
    canvas.text("Paused", left + MARGIN, top + 48, 34)
    for column, heading in zip(COLUMNS, ("Keyboard and mouse", "Gamepad"), strict=True):
        if PAGES[menu.page][0] in ACTIONS:
            canvas.text(heading, left + column + CELL_WIDTH / 2, top + 127, 16, ACCENT, 0.5)
    for (row, column), area in _cells(canvas, menu.page):
        x, y, width, height = area
        if row == TABS:
            _draw_tab(canvas, list(PAGES)[column], area, menu.page)
            continue
        name = ROWS[row]
        chosen = menu.cell[0] == row and (menu.cell[1] == column or not (name in ACTIONS or name in RANGES))
        canvas.box(area, ACCENT if chosen else BUTTON, 6.0)
        text = "Press it now" if chosen and menu.listening else _cell_text(menu, name, column)
        canvas.text(text, x + width / 2, y + height / 2, 17, DARK if chosen else WHITE, 0.5)
        if column == 0 and name in LABELS:
            canvas.text(LABELS[name], left + MARGIN, y + height / 2, 18)
        if column == 0 and name in RANGES:
            value = format(getattr(menu.bindings, name), ".0%" if name == "volume" else ".2f")
            canvas.text(value, x + CELL_WIDTH / 2, y + height / 2, 17, WHITE, 0.5)
    advice = "Click a control to change it, or use the arrows and Enter. Tab or a bumper turns the page."
    canvas.text("Esc or Start cancels." if menu.listening else advice, canvas.width / 2, top + 608, 16, MUTED, 0.5)
    legend = "Amber stripes move. Glass is one-way. Red is a hazard, green a checkpoint, gold the goal."
    canvas.text(legend, canvas.width / 2, top + 634, 15, MUTED, 0.5)


def _draw_tab(canvas: Canvas, page: str, area: Rectangle, open_page: str) -> None:
    x, y, width, height = area
    canvas.text(page, x + width / 2, y + height / 2 - 2, 20, WHITE if page == open_page else MUTED, 0.5)
    canvas.box((x, y + height - 3, width, 3), ACCENT if page == open_page else BUTTON, 1.0)


def _corner(canvas: Canvas) -> Pair:
    return (canvas.width - WIDTH) / 2, (canvas.height - HEIGHT) / 2


def _cells(canvas: Canvas, page: str) -> Iterator[tuple[Cell, Rectangle]]:
    left, top = _corner(canvas)
    for index in range(len(PAGES)):
        yield (TABS, index), (left + MARGIN + index * (TAB_WIDTH + 6), top + 78, TAB_WIDTH, 32)
    pitch = min(ROWS_HEIGHT / len(PAGES[page]), ROW_PITCH)
    for line, name in enumerate(["resume", *PAGES[page], "quit"]):
        row, y, height = ROWS.index(name), top + 142 + (line - 1) * pitch, pitch - 4
        first, second = left + COLUMNS[0], left + COLUMNS[1]
        if name in ("resume", "quit"):
            yield (row, 0), (first if name == "resume" else second, top + 30, CELL_WIDTH, 38)
        elif name in RANGES:
            yield (row, 0), (first, y, 56, height)
            yield (row, 1), (first + CELL_WIDTH - 56, y, 56, height)
        else:
            yield (row, 0), (first, y, CELL_WIDTH, height)
            if name in ACTIONS:
                yield (row, 1), (second, y, CELL_WIDTH, height)


def _cell_text(menu: Menu, name: str, column: int) -> str:
    if name in ACTIONS:
        by_stick = DEVICES[column] == "gamepad" and name in ("forward", "back", "left", "right")
        return spoken(["left stick"] * by_stick + menu.bindings.bound[DEVICES[column]][name]) or "None"
    if name in RANGES:
        return "+" if column else "-"
    if name in SWITCHES:
        return "On" if getattr(menu.bindings, name) else "Off"
    return name.title()
