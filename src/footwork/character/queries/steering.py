"""Where a player steers when no ground holds it."""

from footwork.character.body import Body
from footwork.character.input import CROUCH, JUMP
from footwork.geometry.vector import Vec, add_scaled, length, scale


def free_way(body: Body, buttons: bool) -> Vec:
    """Along the look, or a planar level's stick; at most 1 long. With `buttons`, jump is up and crouch down."""
    across, ahead = body.input.move
    rise = body.input.lift
    if buttons:
        rise += (1.0 if body.held(JUMP) else 0.0) - (1.0 if body.held(CROUCH) else 0.0)
    way = add_scaled(add_scaled(scale(body.right, across), body.up if body.planar else body.look, ahead), body.up, rise)
    size = length(way)
    return scale(way, 1.0 / size) if size > 0.999 else way  # rounding leaves a full diagonal a little short
