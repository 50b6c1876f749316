"""In a side view the sticks and the pointer mean places on the screen, however it and the character are turned."""

from math import atan2, degrees, hypot

from footwork.character.input import Input
from footwork.game.controls.bindings import Bindings
from footwork.game.controls.mapping import Pair, Reading, changed, past_dead_zone
from footwork.geometry.vector import Vec, sub
from footwork.view.pose import Pose
from footwork.view.side_camera import Frame, angle_of, shortest
from footwork.world.level import Level, layout_of

NEW_WAY = 30.0  # degrees by which the stick or gravity must jump for the stick to be read afresh
AIMING = 0.3  # of the look stick's tilt: springing back from less, it points anywhere


class SideViewControls:
    def __init__(self, level: Level, bindings: Bindings) -> None:
        self._bindings = bindings
        self._gravity = layout_of(level).gravity
        self._fields: tuple[int, ...] = ()
        self._up_angle = 0.0
        self._stick_angle: float | None = None  # when it was last read
        self._quarters = 0  # turns from the screen to the character, then
        self._last_pointer: Pair | None = None
        self._aim = 0.0
        self.pointer: Pair | None = None  # while it is what aims

    def applied(self, wish: Input, reading: Reading, pointer: Pair | None, player: Pose, frame: Frame) -> Input:
        """`pointer` is the reading's as `Frame` counts places, or None if there is nothing to aim."""
        move = self._move(wish.axes, player, frame)
        clicked = any(name.startswith("mouse_") for _, name in reading.pressed)
        if self.pointer is not None or clicked or self._last_pointer not in (None, reading.pointer):
            self.pointer = pointer
        self._last_pointer = reading.pointer
        if hypot(*(stick := past_dead_zone(reading.look_stick))) > AIMING:
            self.pointer, self._aim = None, _aim_along(frame.direction(stick))
        elif self.pointer is not None:
            self._aim = _aim_along(sub(frame.to_world(self.pointer), player.eye))
        elif move[0] and not player.shown.get("bow.drawing"):
            self._aim = self._up_angle + (0.0 if move[0] > 0.0 else 180.0)
        return changed(wish, move=move, aim=self._aim)

    def idle(self, wish: Input) -> Input:
        return changed(wish, aim=self._aim)

    def _move(self, stick: Pair, player: Pose, frame: Frame) -> Pair:
        """A held stick keeps its meaning, so that it goes on round a planet under a camera that doesn't turn."""
        self._fields = self._gravity.enter(player.center, self._fields)
        before, self._up_angle = self._up_angle, angle_of(self._gravity.up(self._fields, player.center))
        if self._bindings.camera_turn or not any(stick):
            self._stick_angle = None
            return stick
        angle, last = degrees(atan2(stick[1], stick[0])), self._stick_angle
        if last is None or max(abs(shortest(angle - last)), abs(shortest(self._up_angle - before))) > NEW_WAY:
            self._stick_angle, self._quarters = angle, round((self._up_angle - frame.angle) / 90.0) % 4
        for _ in range(self._quarters):
            stick = (stick[1], -stick[0])
        return stick


def _aim_along(way: Vec) -> float:
    return degrees(atan2(way[1], way[0]))
