"""What a game's own code does once a frame, made to count on the ticks whatever the frame rate."""

from footwork.character.input import buttons_of
from footwork.entity.node import Node
from footwork.geometry.rotation import Rotation, blend
from footwork.geometry.vector import Vec, lerp
from footwork.simulation.game_state import GameState

Placement = tuple[Vec, Rotation]


class FrameChanges:
    """A tap of a character's input is kept for the next tick. What is moved in every frame moves evenly."""

    def __init__(self, game: GameState) -> None:
        self._game = game
        self._buttons: dict[int, int] = {}
        self._targets: dict[Node, Placement] = {}
        self._paths: dict[Node, tuple[Placement, Placement]] = {}
        self._ticks = 0.0  # in this frame

    def begin_frame(self, ticks: float) -> None:
        game, self._ticks, last = self._game, ticks, self._targets
        for identity, held in self._buttons.items():
            if (actor := game.characters.by_id.get(identity)) is not None and identity not in game.players:
                actor.taps |= buttons_of(actor.input) & ~held
        moved = [node for node in game.entities.bound.values() if node.state.bound_for and not node.is_catching_up()]
        self._targets = {node: (at[:3], at[3:]) for node in moved for at in node.state.bound_for}
        # One that was put elsewhere meanwhile has no path from its last target.
        steady = [node for node in moved if node in last and node.mover.teleported_at <= game.world.tick]
        self._paths = {node: (last[node], self._targets[node]) for node in steady}

    def before_tick(self, left: float) -> None:
        """`left` is how many ticks' time the frame has after this one."""
        in_step = abs(self._ticks - 1.0) < 1e-6  # a tick a frame is even already, and needs no delay
        share = 1.0 - left / self._ticks if left > 1e-6 and not in_step else 1.0
        for node, (start, end) in self._paths.items():
            if share == 1.0:
                node.move_to(*end, None)
            else:
                node.move_to(lerp(start[0], end[0], share), blend(start[1], end[1], share), None)

    def end_frame(self) -> None:
        for node, (_, end) in self._paths.items():
            if end != (node.mover.position, node.mover.rotation) and node.mover.teleported_at < self._game.world.tick:
                node.move_to(*end, None)
        for node in self._targets:
            node.frame_target = node.state.bound_for
        by_id = self._game.characters.by_id
        self._buttons = {key: buttons_of(by_id[key].input) for key in by_id.keys() - self._game.players}
