"""The player's hands in first person. They are modelled in the camera's frame: X is right, Y up and -Z ahead."""

from math import cos, exp, sin, tau

from footwork.game.models.archery import BowHold
from footwork.game.models.figure import CLIMB_CYCLE, RADIUS, suit_of
from footwork.game.models.hook import add_claw, hook_head
from footwork.game.models.pieces import DARK, FORESTOCK, HANDLE, LIGHT, Model, Pieces, gun_model
from footwork.game.models.place import Place, Y, moved
from footwork.geometry.vector import Vec, add, add_scaled, clamp, cross, dot, flatten, length, lerp, scale, sub, unit
from footwork.view.camera import Camera
from footwork.view.pose import Pose
from footwork.weapons.bow import PLAIN, ROPE

# Places of the right wrist, which the left mirrors.
RESTING = (0.29, -0.27, -0.45)
ON_WALL = (0.44, -0.11, -0.5)
SLIDING = (0.43, -0.25, -0.48)
VAULTING = (0.2, -0.37, -0.58)
FIRING = (0.23, -0.2, -0.53)
CLIMBING = (0.26, 0.02, -0.5)
ELBOW = (0.4, -0.41, -0.14)
# With a gun, from its grip: the elbows, and the left wrist while the hook is out.
RIGHT_ELBOW, LEFT_ELBOW = (0.16, -0.42, 0.6), (-0.42, -0.5, 0.36)
HOOKING = (-0.56, 0.04, 0.16)
# With a bow: its grip when lowered and when raised, and where a rope is held.
LOWERED, RAISED, ROPE_HOLD = (-0.42, -0.42, -0.8), (0.1, -0.24, -1.0), (0.27, -0.14, -0.55)
DRAWING_ELBOW = (0.6, -0.55, -0.1)
GLOVE = (0.36, 0.41, 0.52)  # which shows against pale ground and a dark gun alike
EASE_RATE = 14.0  # per second
STRIDE = 6.5  # metres for two steps


class Hands:
    def __init__(self) -> None:
        self._stride = 0.0  # radians
        self._running = self._sliding = self._firing = 0.0
        self._bow, self._climbing, self._reach = BowHold(), 0.0, 0.0
        self._wall = 0.0  # 1 on the right, -1 on the left
        self._sag = 0.0  # they trail behind a rise or a fall

    def follow(self, pose: Pose, dt: float) -> None:
        ease = 1.0 - exp(-EASE_RATE * dt)
        speed = length(flatten(pose.velocity, pose.up)) * RADIUS / pose.radius
        steps = pose.mode in ("walk", "sprint", "crouch", "wall_run")
        self._stride = (self._stride + tau * speed * dt / STRIDE) % tau
        self._running += (steps * min(speed / 8.0, 1.0) - self._running) * ease
        self._sliding += ((pose.mode == "slide") - self._sliding) * ease
        self._firing += (bool(hook_head(pose)) - self._firing) * ease
        self._climbing += ((pose.mode in ("climb", "ledge", "wall_slide", "glide")) - self._climbing) * ease
        self._reach = (self._reach + tau * length(pose.velocity) * dt / CLIMB_CYCLE) % tau
        self._bow.follow(pose, dt)
        self._wall += (pose.shown.get("wall_run.side", 0) - self._wall) * ease
        self._sag += (clamp(0.004 * dot(pose.velocity, pose.up), -0.04, 0.03) - self._sag) * ease

    def build(self, camera: Camera, pose: Pose, gun: str | None) -> tuple[list[Model], Vec]:
        """What to draw, and where the cable starts."""
        if not pose.alive:
            return [], camera.eye
        if pose.weapon in (PLAIN, ROPE):
            return self._with_bow(camera, pose)
        return self._empty(camera, pose) if gun is None else self._holding(camera, pose, gun)

    def _holding(self, camera: Camera, pose: Pose, gun: str) -> tuple[list[Model], Vec]:
        """These are modelled from the grip. The left hand lets go to throw the hook."""
        pieces = Pieces()
        left = lerp(add(FORESTOCK, (-0.065, -0.05, 0.08)), HOOKING, self._firing)
        _add_arm(pieces, 1.0, RIGHT_ELBOW, add(HANDLE, (0.04, -0.03, 0.1)), suit_of(pose))
        fist = add_scaled(left, _add_arm(pieces, -1.0, LEFT_ELBOW, left, suit_of(pose))[0], 0.1)
        place = (camera.right, camera.up, scale(camera.forward, -1.0), camera.grip)
        return [gun_model(gun, place), pieces.model(place)], moved(place, fist)

    def _with_bow(self, camera: Camera, pose: Pose) -> tuple[list[Model], Vec]:
        """The right hand draws it, or else holds the rope."""
        pieces, raised = Pieces(), self._bow.raised
        grip = add(lerp(LOWERED, RAISED, raised), (0.0, -self._sag - 0.4 * camera.hand_dip, 0.0))
        ahead = unit(lerp((0.5, -0.1, -1.0), (-0.25, 0.12, -1.0), raised))
        string_hand = self._bow.add_bow(pieces, grip, ahead, unit(flatten((0.45, 1.0, 0.0), ahead)), 0.7)
        right = lerp(ROPE_HOLD if pose.rope else RESTING, add(string_hand, (0.07, -0.06, 0.08)), raised)
        _add_arm(pieces, -1.0, (-0.45, -0.65, -0.3), add(grip, (-0.05, -0.04, 0.1)), suit_of(pose))
        fist = add_scaled(right, _add_arm(pieces, 1.0, DRAWING_ELBOW, right, suit_of(pose))[0], 0.1)
        place = _before_eyes(camera, pose)
        return [pieces.model(place)], moved(place, fist)

    def _empty(self, camera: Camera, pose: Pose) -> tuple[list[Model], Vec]:
        pieces = Pieces()
        self._add_free_arm(pieces, -1.0, camera.hand_dip, suit_of(pose))
        wrist, ahead, back = self._add_free_arm(pieces, 1.0, camera.hand_dip, suit_of(pose))
        muzzle = add_scaled(add_scaled(wrist, back, 0.052), ahead, -0.01)
        if "hook.head" in pose.shown:
            pieces.limb(add_scaled(muzzle, ahead, -0.12), muzzle, 0.02, DARK)
            if hook_head(pose) is None:
                add_claw(pieces, add_scaled(muzzle, ahead, 0.065), ahead, 0.05)
        place = _before_eyes(camera, pose)
        return [pieces.model(place)], moved(place, muzzle)

    def _add_free_arm(self, pieces: Pieces, side: float, dip: float, suit: Vec) -> tuple[Vec, Vec, Vec]:
        """Returns its wrist, the way that it points, and the way that the back of its hand faces."""
        swing = side * sin(self._stride)
        sway = (0.008 * side * cos(self._stride), 0.022 * swing, -0.035 * swing)
        wrist = add(add_scaled(RESTING, sway, self._running), (0.0, -self._sag, 0.0))
        reaching, firing = max(side * self._wall, 0.0), self._firing * (side > 0.0)
        wrist = lerp(wrist, add(CLIMBING, (0.0, 0.14 * side * sin(self._reach), 0.0)), self._climbing)
        for place, share in [(SLIDING, self._sliding), (ON_WALL, reaching), (VAULTING, dip), (FIRING, firing)]:
            wrist = lerp(wrist, place, share)
        wrist, elbow = (side * wrist[0], wrist[1], wrist[2]), (side * ELBOW[0], ELBOW[1], ELBOW[2])
        back = lerp(Y, (-side, 0.2, 0.4), reaching * (1.0 - firing))
        spread = max(reaching, dip, self._sliding) * (1.0 - firing)
        return wrist, *_add_arm(pieces, side, elbow, wrist, suit, back, spread)


def _before_eyes(camera: Camera, pose: Pose) -> Place:
    size = pose.radius / RADIUS
    return (scale(camera.right, size), scale(camera.up, size), scale(camera.forward, -size), camera.eye)


def _add_arm(
    pieces: Pieces, side: float, elbow: Vec, wrist: Vec, suit: Vec, back: Vec | None = None, spread: float = 0.0
) -> tuple[Vec, Vec]:
    """By default it grips, with the back of its hand outward. Returns the ways that it points and that back faces."""
    ahead = unit(sub(wrist, elbow))
    back = unit(flatten(back or (side, 0.0, 0.0), ahead))
    pieces.limb(elbow, add_scaled(wrist, ahead, -0.06), 0.044, suit)
    pieces.rod(add_scaled(wrist, ahead, -0.055), add_scaled(wrist, ahead, -0.025), 0.047, LIGHT)
    pieces.limb(add_scaled(wrist, ahead, -0.03), add_scaled(wrist, ahead, 0.01), 0.031, GLOVE)
    _add_glove(pieces, wrist, (scale(cross(ahead, back), side), back, ahead), spread, suit)
    return ahead, back


def _add_glove(pieces: Pieces, wrist: Vec, axes: tuple[Vec, Vec, Vec], spread: float, suit: Vec) -> None:
    """`axes` point to the little finger, out of the back and along the hand. `spread` opens it from a loose fist."""

    def at(across: float, up: float, along: float) -> Vec:
        return add_scaled(add_scaled(add_scaled(wrist, axes[0], across), axes[1], up), axes[2], along)

    # One rounded mass for the palm, with a guard over the knuckles in the suit's colour.
    pieces.append(
        ("ball", (scale(axes[0], 0.05), scale(axes[1], 0.027), scale(axes[2], 0.062), at(0, -0.002, 0.05)), GLOVE)
    )
    pieces.limb(at(-0.027, 0.013, 0.078), at(0.027, 0.011, 0.074), 0.015, suit)
    for across, reach in [(-0.033, 0.95), (-0.011, 1.0), (0.011, 0.95), (0.032, 0.8)]:
        knuckle, fan = at(across, 0.0, 0.085), across * (1.0 + 0.6 * spread)
        joint = at(fan, 0.016 * spread - 0.014, 0.085 + 0.04 * reach)
        tip = lerp(at(across, -0.046, 0.108), at(1.2 * fan, 0.0, 0.085 + 0.072 * reach), spread)
        pieces.limb(knuckle, joint, 0.0145, GLOVE)
        pieces.limb(joint, tip, 0.0135, GLOVE)
    base = at(-0.05 - 0.015 * spread, -0.014, 0.065)
    pieces.limb(at(-0.025, -0.008, 0.025), base, 0.019, GLOVE)
    pieces.limb(base, lerp(at(-0.045, -0.032, 0.105), at(-0.088, -0.012, 0.095), spread), 0.015, GLOVE)
