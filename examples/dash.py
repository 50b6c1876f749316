"""A move of your own. Add it with `profile.with_moves(Dash())`, on the server and its clients alike."""

from dataclasses import dataclass

import footwork as fw
from footwork.moves import Body, Move, Vec, is_zero, scale, shown, unit


class Dash(Move):
    name = "dash"

    @dataclass(frozen=True)
    class Settings:
        speed: float = 25.0
        duration: float = 0.15
        cooldown: float = 1.0

    @dataclass
    class State:
        ticks_left: int = 0
        cooldown_ticks: int = shown(0)
        direction: Vec = (0.0, 0.0, 0.0)

    def update(self, body: Body, state: State) -> None:
        state.ticks_left = max(state.ticks_left - 1, 0)
        state.cooldown_ticks = max(state.cooldown_ticks - 1, 0)
        if body.pressed(fw.Button.USER1) and state.cooldown_ticks == 0:
            state.ticks_left = body.ticks(self.settings.duration)
            state.cooldown_ticks = body.ticks(self.settings.cooldown)
            state.direction = body.forward if is_zero(body.stick) else unit(body.stick)

    def claims(self, body: Body, state: State) -> bool:
        return state.ticks_left > 0

    def steer(self, body: Body, state: State) -> None:
        body.velocity = scale(state.direction, self.settings.speed)
