# Written by tools/stubs.py.
from footwork.argument_types import VectorLike
from footwork.character.body import Body as Body
from footwork.character.move import Move as Move
from footwork.character.queries.other import Other as Other
from footwork.character.queries.steering import free_way as free_way
from footwork.character.queries.walls import height_regained as height_regained
from footwork.character.queries.walls import wall_toward as wall_toward
from footwork.geometry.trig import arctangent as arctangent
from footwork.geometry.trig import cosine as cosine
from footwork.geometry.trig import sine as sine
from footwork.geometry.vector import Vec as Vec
from footwork.geometry.vector import add as add
from footwork.geometry.vector import add_scaled as add_scaled
from footwork.geometry.vector import clamp as clamp
from footwork.geometry.vector import cross as cross
from footwork.geometry.vector import dot as dot
from footwork.geometry.vector import flatten as flatten
from footwork.geometry.vector import is_zero as is_zero
from footwork.geometry.vector import length as length
from footwork.geometry.vector import lerp as lerp
from footwork.geometry.vector import move_toward as move_toward
from footwork.geometry.vector import scale as scale
from footwork.geometry.vector import sub as sub
from footwork.geometry.vector import unit as unit
from footwork.geometry.vector import zero as zero
from footwork.moves.blast import Blast as _Blast
from footwork.moves.climb import Climb as _Climb
from footwork.moves.crouch import Crouch as _Crouch
from footwork.moves.dash import Dash as _Dash
from footwork.moves.fall import Fall as _Fall
from footwork.moves.fly import Fly as _Fly
from footwork.moves.glide import Glide as _Glide
from footwork.moves.hook import Hook as _Hook
from footwork.moves.jump import Jump as _Jump
from footwork.moves.ledge import Ledge as _Ledge
from footwork.moves.rope.move import Rope as _Rope
from footwork.moves.slide import Slide as _Slide
from footwork.moves.sprint import Sprint as _Sprint
from footwork.moves.swim import Swim as _Swim
from footwork.moves.team import Team as _Team
from footwork.moves.vault import Vault as _Vault
from footwork.moves.walk import Walk as _Walk
from footwork.moves.wall_run import WallRun as _WallRun
from footwork.moves.wall_slide import WallSlide as _WallSlide
from footwork.state.fields import kept as kept
from footwork.state.fields import sequence as sequence
from footwork.state.fields import shown as shown
from footwork.state.schema import Nothing as Nothing
from footwork.state.settings import choice as choice
from footwork.state.settings import make_settings as make_settings
from footwork.state.settings import setting as setting
from footwork.world.rope.path import RopePath as RopePath
from footwork.world.world import Hit as Hit

class Blast(_Blast):
    """`BLAST` at a surface nearby throws the character the other way."""

    def __init__(
        self,
        *,
        range: float = 5.0,
        speed: float = 40.0,
        cooldown: float = 1.0,
        falloff: float = 0.0,
    ) -> None: ...

class Climb(_Climb):
    """Free movement inside a climbable volume, while `CLIMB` is held."""

    def __init__(
        self,
        *,
        speed: float = 2.5,
        cooldown: float = 0.2,
    ) -> None: ...

class Crouch(_Crouch):
    """A shorter capsule and a slower walk, while `CROUCH` is held or there is no room to stand."""

    def __init__(
        self,
        *,
        height: float = 0.9,
        pace: float = 0.4,
    ) -> None: ...

class Dash(_Dash):
    """`DASH` gives a short, straight burst with no gravity. Its charges refill on the ground."""

    def __init__(
        self,
        *,
        speed: float = 20.0,
        duration: float = 0.15,
        keep: float = 0.6666666666666666,
        charges: int = 1,
        cooldown: float = 0.2,
    ) -> None: ...

class Fall(_Fall):
    """A top speed of falling, a heavier descent, and a hang at the top of a held jump."""

    def __init__(
        self,
        *,
        max_speed: float = 0.0,
        fast_speed: float = 0.0,
        gravity_scale: float = 1.0,
        apex_scale: float = 1.0,
        apex_speed: float = 2.0,
    ) -> None: ...

class Fly(_Fly):
    """Free movement along the look, with no gravity. In a planar level it follows the stick, as seen from above."""

    def __init__(
        self,
        *,
        speed: float = 10.0,
        acceleration: float = 60.0,
        corner: float = 0.0,
        through: bool = False,
    ) -> None: ...

class Glide(_Glide):
    """Holding `JUMP` in a fall sinks slowly, with full steering."""

    def __init__(
        self,
        *,
        sink_speed: float = 2.0,
        pace: float = 1.0,
    ) -> None: ...

class Hook(_Hook):
    """`HOOK` shoots a head that pulls the character to where it lands."""

    def __init__(
        self,
        *,
        head_speed: float = 50.0,
        range: float = 50.0,
        speed: float = 17.0,
        stop_distance: float = 1.0,
        steer_angle: float = 10.0,
        steer_time: float = 0.4,
    ) -> None: ...

class Jump(_Jump):
    """A jump, with coyote time, a buffer for early presses, a shorter jump on release, and air jumps."""

    def __init__(
        self,
        *,
        height: float = 1.2,
        air_jumps: int = 0,
        coyote_time: float = 0.1,
        buffer_time: float = 0.2,
        release_keep: float = 0.5,
        corner: float = 0.0,
    ) -> None: ...

class Ledge(_Ledge):
    """A fall catches a ledge. The character hangs from it, shimmies along it, and climbs up or drops."""

    def __init__(
        self,
        *,
        reach: float = 0.25,
        shimmy_speed: float = 1.5,
        climb_time: float = 0.4,
        cooldown: float = 0.3,
    ) -> None: ...

class Rope(_Rope):
    """A rope that trails from the bow's arrow, to swing on and to climb. It wraps round the level."""

    def __init__(
        self,
        *,
        cooldown: float = 2.0,
        min_distance: float = 1.2,
        min_length: float = 1.0,
        climb_speed: float = 3.0,
        push: float = 7.0,
        push_speed: float = 7.0,
        damping: float = 0.5,
        jump_share: float = 0.7,
    ) -> None: ...

class Slide(_Slide):
    """A burst of speed in the crouched capsule, from `CROUCH` at a run."""

    def __init__(
        self,
        *,
        speed: float = 15.0,
        max_speed: float = 20.0,
        min_speed: float = 6.0,
        braking: float = 7.5,
        cooldown: float = 1.0,
        height: float = 0.9,
    ) -> None: ...

class Sprint(_Sprint):
    """A faster walk while `SPRINT` is held, with optional stamina."""

    def __init__(
        self,
        *,
        pace: float = 1.6,
        stamina: float = 0.0,
        recovery_time: float = 3.0,
    ) -> None: ...

class Swim(_Swim):
    """Swimming in `Water` deeper than the chest, with optional breath. Shallow water slows the walk."""

    def __init__(
        self,
        *,
        speed: float = 4.0,
        drag: float = 6.0,
        float_speed: float = 1.5,
        bank_height: float = 0.5,
        wade_pace: float = 0.6,
        breath: float = 0.0,
        drown_damage: float = 20.0,
    ) -> None: ...

class Team(_Team):
    """A team's `number`, which others can see. Team-mates deal each other the share `friendly_fire` of their damage."""

    def __init__(
        self,
        *,
        friendly_fire: float = 0.0,
    ) -> None: ...

class Vault(_Vault):
    """A jump in front of a ledge goes up onto it, and keeps its speed."""

    def __init__(
        self,
        *,
        reach: float = 0.7,
        min_height: float = 0.5,
        max_height: float = 1.7,
        duration: float = 0.2,
    ) -> None: ...

class Walk(_Walk):
    """Walking, and steering in the air. It is the mode whenever no other move claims the character."""

    def __init__(
        self,
        *,
        speed: float = 6.0,
        acceleration: float = 60.0,
        braking: float = 60.0,
        air_control: float = 0.5,
        strafe: float = 0.0,
        friction: float = 0.0,
    ) -> None: ...

class WallRun(_WallRun):
    """Running along any wall, and jumping off it."""

    def __init__(
        self,
        *,
        min_speed: float = 3.0,
        max_angle: float = 45.0,
        min_height: float = 1.0,
        braking: float = 5.0,
        steer_into_wall: bool = False,
        jump_height: float = 1.2,
        jump_away: float = 7.0,
        jump_time: float = 0.2,
        air_jumps: int = 1,
        coyote_time: float = 0.1,
        cooldown: float = 0.5,
        climb_one_wall: bool = False,
    ) -> None: ...

class WallSlide(_WallSlide):
    """Sliding down a wall, jumping off it, and clinging to it with `CLIMB` while stamina lasts."""

    def __init__(
        self,
        *,
        speed: float = 3.0,
        jump_reach: float = 0.25,
        jump_away: float = 7.0,
        jump_time: float = 0.16,
        climb_speed: float = 2.5,
        stamina: float = 2.0,
        climb_one_wall: bool = False,
    ) -> None: ...

__all__ = ['Blast', 'Body', 'Climb', 'Crouch', 'Dash', 'Fall', 'Fly', 'Glide', 'Hit', 'Hook', 'Jump', 'Ledge', 'Move', 'Nothing', 'Other', 'Rope', 'RopePath', 'Slide', 'Sprint', 'Swim', 'Team', 'Vault', 'Vec', 'Walk', 'WallRun', 'WallSlide', 'add', 'add_scaled', 'arctangent', 'choice', 'clamp', 'cosine', 'cross', 'dot', 'flatten', 'free_way', 'height_regained', 'is_zero', 'kept', 'length', 'lerp', 'make_settings', 'move_toward', 'scale', 'sequence', 'setting', 'shown', 'sine', 'sub', 'unit', 'wall_toward', 'zero']
