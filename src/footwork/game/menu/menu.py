"""What the pause screen does. `window.overlay.pause` draws it."""

from dataclasses import replace
from pathlib import Path

from footwork.errors import FootworkError
from footwork.game.controls.bindings import ACTIONS, FIGHTING, MOVING, Bindings
from footwork.game.controls.mapping import Reading
from footwork.game.menu.names import BINDABLE, PAUSE_BUTTON, PAUSE_KEY
from footwork.game.menu.stored import MOTIONS, RANGES, SENSITIVITIES, save_bindings
from footwork.geometry.vector import clamp

SWITCHES = (*MOTIONS, "invert")
VOLUME_STEP = 0.1
PAGES = {"Moving": [*MOVING], "Weapons": [*FIGHTING], "Settings": ["volume", *MOTIONS, *SENSITIVITIES, "invert"]}
# The arrows go through every row, and the page follows.
ROWS = ["resume", *[row for rows in PAGES.values() for row in rows], "quit"]
TABS = len(ROWS)  # the row of the pages' names, which only the pointer is ever on
DEVICES = list(BINDABLE)
PAUSES = {("keys", PAUSE_KEY), ("gamepad", PAUSE_BUTTON)}
CLICK = ("keys", "mouse_left")
CONFIRMS = {("keys", "enter"), ("keys", "kp_enter"), ("gamepad", "a")}
PAGE_TURNS = {("keys", "tab"): 1, ("gamepad", "right_bumper"): 1, ("gamepad", "left_bumper"): -1}
# The click that gives the window the focus may come this many frames after the focus does.
FOCUS_FRAMES = 2
ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}

Cell = tuple[int, int]  # a row, and a column: the keys or the gamepad, less or more


class Menu:
    def __init__(self, bindings: Bindings, file: Path) -> None:
        self.bindings = bindings
        self._file = file
        self.is_open = False
        self.quits = False
        self.cell: Cell = (0, 0)
        self.page = next(iter(PAGES))
        self.listening = False  # for the selected action's new key
        self.problem = ""  # with saving
        self._spent: frozenset[tuple[str, str]] = frozenset()
        self._focused_frames = FOCUS_FRAMES + 1

    def open(self) -> None:
        self.is_open, self.listening, self.cell = True, False, (0, 0)
        self.page = next(iter(PAGES))

    def update(self, reading: Reading, pointed: Cell | None, focused: bool = True) -> None:
        self._spent = reading.held & ({*CONFIRMS, CLICK} if self.is_open else self._spent)
        self._focused_frames = self._focused_frames + 1 if focused else 0
        if self._focused_frames <= FOCUS_FRAMES:
            self._spent |= {CLICK}
        hovers = self.is_open and not self.listening and any(reading.mouse_motion)
        if hovers and pointed is not None and pointed[0] != TABS:
            self.cell = pointed
        for press in reading.pressed:
            if not self.is_open:
                if press in PAUSES:
                    self.open()
            elif self.listening:
                self._listen(*press)
            elif press in PAUSES:
                self.is_open = False
            elif press in CONFIRMS:
                self._choose()
            elif press in PAGE_TURNS:
                self._turn_to(list(PAGES).index(self.page) + PAGE_TURNS[press])
            elif press == CLICK and pointed is not None and pointed[0] == TABS:
                self._turn_to(pointed[1])
            elif press == CLICK and pointed is not None:
                self.cell = pointed
                self._choose()
            elif step := ARROWS.get(press[1].removeprefix("dpad_")):
                self._move(*step)

    def leftover(self, reading: Reading) -> Reading:
        """The reading without the button that chose Resume or focused the window, which would jump or fire."""
        pressed = tuple(press for press in reading.pressed if press not in self._spent)
        return replace(reading, held=reading.held - self._spent, pressed=pressed)

    def _turn_to(self, page: int) -> None:
        self.page = list(PAGES)[page % len(PAGES)]
        self.cell = (ROWS.index(PAGES[self.page][0]), 0)

    def _move(self, down: int, right: int) -> None:
        row, column = self.cell
        self.cell = ((row + down) % len(ROWS), column if down else int(right > 0))
        self.page = next((page for page, rows in PAGES.items() if ROWS[self.cell[0]] in rows), self.page)
        if right and ROWS[row] in RANGES:
            self._choose()
        elif right and ROWS[row] in ("resume", "quit"):  # they are drawn side by side
            self.cell = (ROWS.index("quit" if right > 0 else "resume"), 0)

    def _choose(self) -> None:
        row, column = ROWS[self.cell[0]], self.cell[1]
        if row in ACTIONS:
            self.listening = True
        elif row in RANGES:
            now = getattr(self.bindings, row)
            step = VOLUME_STEP if row == "volume" else 0.05 if now < 1.0 or (now == 1.0 and not column) else 0.25
            setattr(self.bindings, row, clamp(round(now + (step if column else -step), 2), *RANGES[row]))
            self._save()
        elif row in SWITCHES:
            setattr(self.bindings, row, not getattr(self.bindings, row))
            self._save()
        else:
            self.is_open, self.quits = False, row == "quit"

    def _listen(self, device: str, name: str) -> None:
        if (device, name) in PAUSES:
            self.listening = False
        elif device == DEVICES[self.cell[1]]:
            self.bindings.rebind(device, ROWS[self.cell[0]], name)
            self.listening = False
            self._save()

    def _save(self) -> None:
        try:
            save_bindings(self.bindings, self._file)
            self.problem = ""
        except FootworkError as error:
            self.problem = f"Not saved. {error}"
