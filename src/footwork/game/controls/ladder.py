"""Makes ladders work as players expect: up or down takes hold, and the hold lasts while the keys rest."""

from footwork.character.input import Button, Input
from footwork.game.controls.mapping import changed
from footwork.view.pose import Pose

GRABBING = 0.5  # of a stick's tilt


class LadderAssist:
    def __init__(self) -> None:
        self._keeps_hold = False

    def applied(self, wish: Input, player: Pose, planar: bool) -> Input:
        """Under the climb button itself, the hold lasts only as long as the press."""
        rise = wish.lift or (wish.move[1] if planar else 0.0)
        if Button.CLIMB in wish.buttons:
            self._keeps_hold = False
        elif rise > GRABBING or (rise < -GRABBING and not player.grounded):
            self._keeps_hold = True
        elif player.mode != "climb" or (player.grounded and (planar or wish.move[1] <= 0.0)):
            self._keeps_hold = False
        return changed(wish, buttons=wish.buttons | Button.CLIMB) if self._keeps_hold else wish
