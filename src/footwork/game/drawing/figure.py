"""A character's figure, animated in code. It is modelled 1.8 high, facing -Z, and scaled to the body."""

from math import atan2, degrees, exp, tau

import numpy as np

from footwork.game.drawing.gpu import Floats, Mesh
from footwork.game.drawing.guns import FORESTOCK, HANDLE
from footwork.game.drawing.hook import hook_head
from footwork.game.drawing.item import Finish, Item
from footwork.game.drawing.matrices import frame, moved
from footwork.game.drawing.pieces import DARK, LIGHT, Pieces, Shapes, X
from footwork.game.drawing.stances import STANCES, Stance, blended, on_foot
from footwork.geometry.rotation import about, rotate
from footwork.geometry.vector import Vec, add, add_scaled, clamp, cross, dot, flatten, length, lerp, scale, sub, unit
from footwork.view.camera import BARREL
from footwork.view.pose import Pose

RADIUS, STANDING, CROUCHED = 0.35, 1.8, 0.9
LEG_BONE, ARM_BONE = 0.4, 0.27
SUITS = [(1.0, 0.47, 0.2), (0.25, 0.6, 1.0), (0.35, 0.78, 0.4), (0.9, 0.4, 0.75), (0.98, 0.8, 0.2), (0.6, 0.45, 0.95)]
EASE_RATE = 14.0  # per second
GUN_GIRTH = 1.4
WALL_LEAN = 28.0  # degrees


def suit_of(pose: Pose) -> Vec:
    return SUITS[pose.id % len(SUITS)]


class Figure:
    def __init__(self, shapes: Shapes, pose: Pose) -> None:
        self._shapes = shapes
        self._pose = pose
        self._facing = pose.forward
        self._height = pose.height
        self._speed = 0.0
        self._airborne = 0.0
        self._stride = 0.0  # radians of the walk's cycle
        self._lean = 0.0  # 1 with its feet on a wall to its right
        self._aiming = 0.0
        self._target = pose.position  # where its hook's head is, or last was
        self._shares = dict.fromkeys(STANCES, 0.0)

    def follow(self, pose: Pose, carried: Vec, dt: float) -> None:
        """`carried` is how far a platform has moved it in this frame, which is no reason to move its legs."""
        self._pose = pose
        if dt <= 0.0:
            return
        ease = 1.0 - exp(-EASE_RATE * dt)
        travel = flatten(add_scaled(pose.velocity, carried, -1.0 / dt), pose.up)
        speed = length(travel) * RADIUS / pose.radius
        self._speed += (speed - self._speed) * ease
        self._airborne += ((not pose.grounded and pose.mode != "wall_run") - self._airborne) * ease
        self._height += (pose.height - self._height) * ease
        self._lean += (pose.shown.get("wall_run.side", 0) - self._lean) * ease
        self._aiming += (bool(hook_head(pose)) - self._aiming) * ease
        self._target = hook_head(pose) or self._target
        for mode, share in self._shares.items():
            # Twice as fast, or a vault would be over before it showed.
            self._shares[mode] += ((pose.mode == mode) - share) * ease * (2.0 - ease)
        self._stride = (self._stride + tau * min(1.2 + 0.2 * self._speed, 3.5) * dt) % tau
        # One who is armed faces the aim, whichever way the legs go.
        wanted = travel if min(speed, self._speed) > 0.7 and pose.alive and not pose.weapon else pose.forward
        angle = degrees(atan2(dot(cross(self._facing, wanted), pose.up), dot(self._facing, wanted)))
        turned = unit(flatten(rotate(about(pose.up, angle * ease), self._facing), pose.up))
        self._facing = turned if any(turned) else pose.forward

    def build(self, gun: Mesh | None) -> tuple[list[Item], Vec]:
        """What to draw, and where its hook hand is."""
        width = self._pose.radius / RADIUS
        upright = clamp((self._height / width - CROUCHED) / (STANDING - CROUCHED), 0.0, 1.0)
        body = self._place(width, self._height / (CROUCHED + (STANDING - CROUCHED) * upright))
        stance = on_foot(upright, min(self._speed / 4.0, 1.0), self._airborne, self._stride)
        for mode, share in self._shares.items():
            stance = blended(stance, STANCES[mode], share)
        held, hook_hand, side = [], stance.right_hand, 1.0
        if gun is not None and self._pose.alive:
            held = [Item(gun, self._gun_place(width), Finish.PLAIN)]
            right, left = (_within(body, moved(held[0].place, hold)) for hold in (HANDLE, FORESTOCK))
            stance, hook_hand, side = stance._replace(right_hand=right, left_hand=left), left, -1.0
        if self._aiming > 0.01:
            shoulder = _shoulder(stance, side)
            reaching = add_scaled(shoulder, unit(sub(_within(body, self._target), shoulder)), 2.0 * ARM_BONE)
            hook_hand = lerp(hook_hand, reaching, self._aiming)
            stance = stance._replace(right_hand=hook_hand) if side > 0.0 else stance._replace(left_hand=hook_hand)
        leg_bone = LEG_BONE * (0.7 + 0.3 * max(upright, self._shares["slide"], self._shares["dead"]))
        return self._dressed(stance, leg_bone).items(body) + held, moved(body, hook_hand)

    def _gun_place(self, size: float) -> Floats:
        """Along the look, with its muzzle where the tracers start. It is stout, to be told apart from afar."""
        pose = self._pose
        right = scale(cross(pose.forward, pose.up), GUN_GIRTH * size)
        grip = add_scaled(pose.muzzle, pose.look, -BARREL * size)
        return frame(right, cross(right, pose.look), scale(pose.look, -size), grip)

    def _place(self, width: float, stretch: float) -> Floats:
        """In a wall run its feet go to the wall, and it leans away."""
        pose = self._pose
        feet = add_scaled(pose.position, cross(self._facing, pose.up), 0.6 * pose.radius * self._lean)
        up = rotate(about(self._facing, -WALL_LEAN * self._lean), pose.up)
        return frame(scale(cross(self._facing, up), width), scale(up, stretch), scale(self._facing, -width), feet)

    def _dressed(self, stance: Stance, leg_bone: float) -> Pieces:
        pieces, suit, hips, chest = Pieces(self._shapes), suit_of(self._pose), stance.hips, stance.chest
        pieces.limb(hips, chest, 0.185, suit)
        pieces.ball(stance.head, (0.2, 0.195, 0.2), LIGHT)
        pieces.ball(add(stance.head, (0.0, 0.01, -0.09)), (0.165, 0.1, 0.135), DARK)  # the visor
        behind = scale(unit(cross(X, sub(chest, hips))), 0.17)
        pieces.limb(add(lerp(hips, chest, 0.45), behind), add(lerp(hips, chest, 0.95), behind), 0.115, LIGHT)
        sides = [(-1.0, stance.left_foot, stance.left_hand), (1.0, stance.right_foot, stance.right_hand)]
        for side, foot, hand in sides:
            pieces.bent(add(hips, (side * 0.1, 0.0, 0.0)), foot, leg_bone, 1.0, 0.085, DARK)
            pieces.ball(add(foot, (0.0, -0.015, -0.05)), (0.095, 0.075, 0.16), LIGHT)
            pieces.bent(_shoulder(stance, side), hand, ARM_BONE, -1.0, 0.065, suit)
            pieces.ball(hand, (0.08, 0.08, 0.08), LIGHT)
        return pieces


def _within(body: Floats, point: Vec) -> Vec:
    x, y, z, _ = np.linalg.solve(body, (*point, 1.0)).tolist()
    return (x, y, z)


def _shoulder(stance: Stance, side: float) -> Vec:
    return add(stance.chest, (side * 0.23, 0.04, 0.0))


def ghost_items(shapes: Shapes, pose: Pose) -> list[Item]:
    """The bare capsule, see-through."""
    right, back = scale(cross(pose.forward, pose.up), pose.radius), scale(pose.forward, -pose.radius)
    foot, axis = add_scaled(pose.position, pose.up, pose.radius), scale(pose.up, pose.height - 2.0 * pose.radius)
    places = [
        (shapes.dome, frame(scale(right, -1.0), scale(pose.up, -pose.radius), back, foot)),
        (shapes.rod, frame(right, axis, back, foot)),
        (shapes.dome, frame(right, scale(pose.up, pose.radius), back, add(foot, axis))),
    ]
    return [Item(mesh, place, Finish.GHOST, LIGHT) for mesh, place in places]
