"""The player's own pose and camera, offline or online."""

from collections.abc import Sequence
from dataclasses import replace
from math import exp

from footwork.character.character import Character, actor_of
from footwork.character.event import Event
from footwork.geometry.vector import add, scale, sub, zero
from footwork.view.camera import Eye
from footwork.view.pose import Sample, between, sample

# Per second: how fast the pose catches up with a correction.
CORRECTION_RATE = 12.0


class PlayerView:
    def __init__(self, character: Character) -> None:
        self._character = character
        self._eye = Eye()
        self.boom = self._eye.boom
        self._before = sample(character)
        self._error = zero()  # from where the character is to where it is drawn
        self._unshown = 0.0  # the height from steps that the pose has yet to show
        self._last_step = 0.0
        self.show(0.0, 0.0)

    def before_tick(self) -> None:
        self._before = sample(self._character)

    def after_tick(self) -> None:
        self._last_step = actor_of(self._character).motor.stepped
        self._unshown += self._last_step

    def corrected(self, was: Sample) -> None:
        """The character has been put elsewhere than `was`, at the same tick. The pose glides, unless it teleported."""
        now = sample(self._character)
        shift = sub(now.pose.position, was.pose.position)
        self._error = sub(self._error, shift)
        if now.teleports != was.teleports:
            self._before, self._error = now, zero()
        else:
            moved = replace(self._before.pose, position=add(self._before.pose.position, shift))
            self._before = replace(self._before, pose=moved)

    def show(self, share: float, dt: float, events: Sequence[Event] = ()) -> None:
        """Bring `pose` and `camera` to `share` of the way through the last tick. `events` are this frame's."""
        now = sample(self._character)
        self._error = scale(self._error, exp(-CORRECTION_RATE * dt) if now.teleports == self._before.teleports else 0.0)
        drawn = between(self._before, now, share)
        if any(self._error):
            drawn = replace(drawn, pose=replace(drawn.pose, position=add(drawn.pose.position, self._error)))
        left = self._last_step * (1.0 - share)
        self.pose, self.camera = self._eye.follow(drawn, self._character, self._unshown - left, events, dt)
        self._unshown = left
