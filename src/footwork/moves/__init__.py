"""The built-in moves, and all that a move of your own needs."""

from footwork.character.body import Body
from footwork.character.move import Move
from footwork.character.queries.other import Other
from footwork.character.queries.steering import free_way
from footwork.character.queries.walls import height_regained, wall_toward
from footwork.geometry.trig import arctangent, cosine, sine
from footwork.geometry.vector import (
    Vec,
    add,
    add_scaled,
    clamp,
    cross,
    dot,
    flatten,
    is_zero,
    length,
    lerp,
    move_toward,
    scale,
    sub,
    unit,
    zero,
)
from footwork.moves.blast import Blast
from footwork.moves.climb import Climb
from footwork.moves.crouch import Crouch
from footwork.moves.dash import Dash
from footwork.moves.fall import Fall
from footwork.moves.fly import Fly
from footwork.moves.glide import Glide
from footwork.moves.hook import Hook
from footwork.moves.jump import Jump
from footwork.moves.ledge import Ledge
from footwork.moves.rope.move import Rope
from footwork.moves.slide import Slide
from footwork.moves.sprint import Sprint
from footwork.moves.swim import Swim
from footwork.moves.team import Team
from footwork.moves.vault import Vault
from footwork.moves.walk import Walk
from footwork.moves.wall_run import WallRun
from footwork.moves.wall_slide import WallSlide
from footwork.state.fields import kept, sequence, shown
from footwork.state.schema import Nothing
from footwork.state.settings import choice, make_settings, setting
from footwork.world.rope.path import RopePath
from footwork.world.world import Hit

__all__ = [
    "Blast",
    "Body",
    "Climb",
    "Crouch",
    "Dash",
    "Fall",
    "Fly",
    "Glide",
    "Hit",
    "Hook",
    "Jump",
    "Ledge",
    "Move",
    "Nothing",
    "Other",
    "Rope",
    "RopePath",
    "Slide",
    "Sprint",
    "Swim",
    "Team",
    "Vault",
    "Vec",
    "Walk",
    "WallRun",
    "WallSlide",
    "add",
    "add_scaled",
    "arctangent",
    "choice",
    "clamp",
    "cosine",
    "cross",
    "dot",
    "flatten",
    "free_way",
    "height_regained",
    "is_zero",
    "kept",
    "length",
    "lerp",
    "make_settings",
    "move_toward",
    "scale",
    "sequence",
    "setting",
    "shown",
    "sine",
    "sub",
    "unit",
    "wall_toward",
    "zero",
]
