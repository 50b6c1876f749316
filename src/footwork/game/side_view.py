"""The picture of a planar game, from the side: its camera, its world, its signs and names, and the crosshair."""

from dataclasses import replace

from footwork.game.base_view import BaseView
from footwork.game.boards import boards_of
from footwork.game.controls.bindings import Bindings
from footwork.game.drawing.side.renderer import SideRenderer
from footwork.game.match import Match
from footwork.game.playable import Playable
from footwork.game.screen.canvas import ACCENT, PANEL, WHITE, Canvas, Pair
from footwork.game.screen.window import aspect
from footwork.geometry.vector import Vec, add_scaled
from footwork.levels import guide_for
from footwork.view.side import SideCamera, view_height

STICK_SIGHT = 0.2  # of the view's height: how far off the crosshair is when no pointer places it
TITLE_SIZE, SIGN_SIZE, LINE_PITCH = 20.0, 17.0, 23.0


class SideView(BaseView):
    def __init__(self, game: Playable, bindings: Bindings | None = None) -> None:
        super().__init__(game, bindings)
        self.pointer: Pair | None = None  # as `Frame` counts places, while it is what aims
        self._camera = SideCamera(game.level)
        self._renderer = SideRenderer(game.level)
        self._boards = boards_of(guide_for(game.level).signs)
        self._shows_art = True
        self._seconds = 0.0
        self.follow(0.0)

    @property
    def has_aim(self) -> bool:
        return bool(self._game.profile.weapons or self._reach)

    def switch(self) -> None:
        self._shows_art = not self._shows_art

    def draw(self, canvas: Canvas) -> None:
        frame = self.frame
        self._renderer.draw_level(frame, self._platforms, self._shows_art, self._seconds)
        for at, lines in self._boards:
            if self._is_near(at):
                _draw_board(canvas, lines, *_on_canvas(canvas, frame.to_screen(at)))
        # Sprites are made to face a 3D camera, so they get one that looks at the plane from afar.
        eye = add_scaled(frame.center, (0.0, 0.0, 1.0), frame.height)
        camera = replace(self._game.camera, eye=eye, forward=(0.0, 0.0, -1.0), up=frame.up, right=frame.right)
        self._renderer.draw_cast(frame, camera, self._cast, self._ghost, self.effects)
        for pose in self._others:
            if self._is_near(pose.center):
                x, y = _on_canvas(canvas, frame.to_screen(pose.center))
                self._draw_name(canvas, pose, x, y - (0.5 * pose.height + pose.radius) * canvas.height / frame.height)

    def draw_crosshair(self, canvas: Canvas, match: Match | None = None) -> None:
        player, reach = self._game.player, self._reach
        if self.has_aim:
            ahead = add_scaled(player.eye, player.look, STICK_SIGHT * self.frame.height)
            in_reach = reach > 0.0 and self.surroundings.room(player.eye, player.look, reach) < reach
            x, y = _on_canvas(canvas, self.pointer or self.frame.to_screen(ahead))
            if not player.weapon:  # a bare dot would be lost among stars
                canvas.ring(x, y, (9.5, 14.5), PANEL)
                canvas.ring(x, y, (11.0, 13.0), WHITE)
            self._draw_sights(canvas, x, y, in_reach, match)

    def _follow_player(self, dt: float) -> Vec:
        game = self._game
        self._seconds += dt
        self.frame = self._camera.follow(
            game.player, view_height(game.profile), aspect(), self.settings.camera_turn, dt
        )
        return game.player.muzzle

    def _is_near(self, point: Vec) -> bool:
        right, down = self.frame.to_screen(point)
        return abs(right) < self.frame.aspect and abs(down) < 1.0


def from_pixels(canvas: Canvas, pixels: Pair) -> Pair:
    """A place in the window, as `Frame` counts it."""
    x, y = (each / canvas.scale for each in pixels)
    return (x - canvas.width / 2) / canvas.height, y / canvas.height - 0.5


def _draw_board(canvas: Canvas, lines: list[str], x: float, y: float) -> None:
    styles = [(TITLE_SIZE, ACCENT), *[(SIGN_SIZE, WHITE)] * (len(lines) - 1)]
    width = 24.0 + max(canvas.measure(line, size) for line, (size, _) in zip(lines, styles, strict=True))
    top = y - LINE_PITCH * len(lines) / 2
    canvas.box((x - width / 2, top - 7.0, width, LINE_PITCH * len(lines) + 14.0), PANEL)
    for row, (line, (size, color)) in enumerate(zip(lines, styles, strict=True)):
        canvas.text(line, x, top + LINE_PITCH * (row + 0.5), size, color, 0.5)


def _on_canvas(canvas: Canvas, place: Pair) -> Pair:
    return canvas.width / 2 + place[0] * canvas.height, (0.5 + place[1]) * canvas.height
