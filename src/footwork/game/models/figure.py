"""A character's figure, animated in code. It is modelled 1.8 high, facing -Z, and scaled to the body."""

from math import atan2, degrees, exp, tau

from footwork.game.models.archery import BowHold
from footwork.game.models.hook import hook_head
from footwork.game.models.pieces import DARK, FORESTOCK, HANDLE, LIGHT, Finish, Model, Pieces, gun_model
from footwork.game.models.place import Place, X, Z, moved, within
from footwork.game.models.stances import STANCES, Stance, blended, climbing, on_foot, sprinting, swimming
from footwork.geometry.rotation import about, arc, rotate
from footwork.geometry.vector import Vec, add, add_scaled, clamp, cross, dot, flatten, length, lerp, scale, sub, unit
from footwork.view.camera import BARREL
from footwork.view.pose import Pose, is_planar
from footwork.weapons.bow import PLAIN, ROPE

RADIUS, STANDING, CROUCHED = 0.35, 1.8, 0.9
LEG_BONE, ARM_BONE = 0.4, 0.27
SUITS = [(1.0, 0.47, 0.2), (0.25, 0.6, 1.0), (0.35, 0.78, 0.4), (0.9, 0.4, 0.75), (0.98, 0.8, 0.2), (0.6, 0.45, 0.95)]
EASE_RATE = 14.0  # per second
GUN_GIRTH, BOW_GIRTH = 1.4, 1.6
WALL_LEAN = 28.0  # degrees
HEAD = 0.2
MAX_STOUTNESS = 2.0
CLIMB_CYCLE = 1.6  # metres for a reach with each hand
SHOWING = 0.4  # how far it turns toward a side view's camera, to show both arms and legs
SPENT = (0.55, 0.62, 0.75)  # what a suit fades toward while its dash has no charge
HOLDING = ("climb", "ledge", "wall_slide")
ROPE_LEAN = 0.75  # the share of a rope's slant that one who hangs from it takes


def suit_of(pose: Pose) -> Vec:
    """Its team's, or else its own."""
    team: int = pose.shown.get("team.number", 0)
    return SUITS[(team - 1 if team else pose.id) % len(SUITS)]


class Figure:
    def __init__(self, pose: Pose) -> None:
        self._pose = pose
        self._facing = pose.forward
        self._height = self._standing = pose.height
        self._up = pose.up  # of its body, which a rope pulls aside
        self._bow = BowHold()
        self._reach = 0.0  # radians of the climb's cycle
        self._speed = 0.0
        self._airborne = 0.0
        self._stride = 0.0  # radians of the walk's cycle
        self._lean = 0.0  # 1 with its feet on a wall to its right
        self._aiming = 0.0
        self._stroke = 0.0  # radians of the swim's cycle
        self._target = pose.position  # where its hook's head is, or last was
        self._shares = dict.fromkeys([*STANCES, "climb", "swim", "sprint"], 0.0)

    def follow(self, pose: Pose, carry: Vec, dt: float) -> None:
        """`carry` is the velocity of the ground, which is no reason to move its legs."""
        self._pose = pose
        self._standing = pose.height if pose.mode in ("walk", "air") else max(self._standing, pose.height)
        self._bow.follow(pose, dt)
        if dt <= 0.0:
            return
        ease = 1.0 - exp(-EASE_RATE * dt)
        motion = sub(pose.velocity, carry)
        travel, hangs = flatten(motion, pose.up), bool(pose.rope) and pose.mode == "rope" and not pose.grounded
        overhead = _is_overhead(pose)
        speed = length(motion if overhead else travel) * RADIUS / pose.radius
        self._speed += (speed - self._speed) * ease
        self._airborne += ((not (pose.grounded or overhead) and pose.mode != "wall_run") - self._airborne) * ease
        self._height += (pose.height - self._height) * ease
        self._lean += (pose.shown.get("wall_run.side", 0) - self._lean) * ease
        self._aiming += (bool(hook_head(pose)) - self._aiming) * ease
        self._target = hook_head(pose) or self._target
        now = "" if (pose.mode == "rope" and not hangs) or (pose.mode == "fly" and overhead) else pose.mode
        if pose.shown.get("ledge.progress", 0.0) > 0.3:
            now = "vault"
        elif pose.shown.get("wall_slide.clinging"):
            now = "climb"
        self._stroke = (self._stroke + tau * (0.5 + 0.15 * self._speed) * dt) % tau
        for mode, share in self._shares.items():
            # Twice as fast, or a vault would be over before it showed.
            self._shares[mode] += ((now == mode) - share) * ease * (2.0 - ease)
        self._stride = (self._stride + tau * min(1.2 + 0.2 * self._speed, 3.5) * dt) % tau
        self._reach = (self._reach + tau * length(motion) * dt / CLIMB_CYCLE) % tau
        slant = unit(lerp(pose.up, unit(sub(pose.rope[-2], pose.center)), ROPE_LEAN)) if hangs else pose.up
        slant = slant if dot(slant, pose.up) > 0.3 else pose.up
        self._up = unit(lerp(self._up, slant, ease)) if self._shares["rope"] + hangs > 0.01 else pose.up
        wanted = self._heading(travel if min(speed, self._speed) > 0.7 else pose.forward)
        angle = degrees(atan2(dot(cross(self._facing, wanted), pose.up), dot(self._facing, wanted)))
        turned = unit(flatten(rotate(about(pose.up, angle * ease), self._facing), pose.up))
        self._facing = turned if any(turned) else pose.forward

    def build(self, gun: str | None) -> tuple[list[Model], Vec]:
        """What to draw, and where the hand with its hook or its rope is."""
        # A body that is short for its width gets a large head and thick limbs.
        width = self._pose.radius / RADIUS
        stoutness = clamp(width * STANDING / self._standing, 1.0, MAX_STOUTNESS)
        overhead = 1.0 + 1.8 * HEAD * (stoutness - 1.0) / STANDING
        width = min(width, self._standing / (STANDING * overhead))
        upright = clamp((self._height / (width * overhead) - CROUCHED) / (STANDING - CROUCHED), 0.0, 1.0)
        body = self._place(width, self._height / (overhead * (CROUCHED + (STANDING - CROUCHED) * upright)))
        stance = on_foot(upright, min(self._speed / 4.0, 1.0), self._airborne, self._stride)
        for mode, share in self._shares.items():
            if share > 0.001:
                stance = blended(stance, self._stance_for(mode, stance), share)
        pieces = Pieces()
        if self._shares["glide"] > 0.05:
            _add_wing(pieces, stance, self._shares["glide"], suit_of(self._pose))
        held, hook_hand, side = [], stance.right_hand, 1.0
        if self._pose.weapon in (PLAIN, ROPE) and self._pose.alive:
            stance = self._with_bow(pieces, stance, body)
        if gun is not None and self._pose.alive:
            held = [gun_model(gun, self._gun_place(self._pose.radius / RADIUS))]
            right, left = (within(body, moved(held[0].place, hold)) for hold in (HANDLE, FORESTOCK))
            stance, hook_hand, side = stance._replace(right_hand=right, left_hand=left), left, -1.0
        if self._aiming > 0.01:
            shoulder = _shoulder(stance, side)
            reaching = add_scaled(shoulder, unit(sub(within(body, self._target), shoulder)), 2.0 * ARM_BONE)
            hook_hand = lerp(hook_hand, reaching, self._aiming)
            stance = stance._replace(right_hand=hook_hand) if side > 0.0 else stance._replace(left_hand=hook_hand)
        leg_bone = LEG_BONE * (0.7 + 0.3 * max(upright, self._shares["slide"], self._shares["dead"]))
        self._dress(pieces, stance, leg_bone, stoutness)
        return [pieces.model(body), *held], moved(body, hook_hand)

    def _stance_for(self, mode: str, running: Stance) -> Stance:
        if mode == "swim":
            return swimming(self._stroke, min(self._speed / 3.0, 1.0))
        return climbing(self._reach) if mode == "climb" else sprinting(running) if mode == "sprint" else STANCES[mode]

    def _heading(self, travel: Vec) -> Vec:
        """One who is armed faces the aim, whichever way the legs go, and a climber faces the ladder."""
        pose = self._pose
        heading = travel if pose.alive and not pose.weapon and pose.mode not in HOLDING else pose.forward
        if _is_overhead(pose):  # it is drawn upright, and turns its back to go up the map
            x, y, _ = pose.shown["fly.heading"]
            return unit((x, 0.0, -y + SHOWING * abs(x))) if x or y else Z
        if pose.mode == "wall_slide" and any(wall := pose.shown.get("wall_slide.normal", ())):
            heading = scale(wall, -1.0)
        if not is_planar(pose):
            return heading
        return scale(Z, -1.0) if pose.mode == "climb" else add_scaled(unit(heading), Z, SHOWING)

    def _with_bow(self, pieces: Pieces, stance: Stance, body: Place) -> Stance:
        """The left hand carries it low, and raises it along the aim for the right to draw."""
        pose, raised = self._pose, self._bow.raised
        look = unit(sub(within(body, add(pose.eye, pose.look)), within(body, pose.eye)))
        carried = lerp(stance.left_hand, add(stance.chest, (-0.3, -0.3, -0.45)), max(self._shares["rope"], 0.7))
        grip = lerp(carried, add_scaled(add(stance.chest, (0.0, 0.14, 0.0)), look, 2.1 * ARM_BONE), raised)
        ahead = unit(lerp((0.0, -0.45, -0.9), look, raised))
        # In a side view it must lie in the plane, or it would be seen edge on.
        across = unit(sub(within(body, add(pose.eye, Z)), within(body, pose.eye))) if is_planar(pose) else X
        if is_planar(pose):  # and on the near side of the body
            grip = add_scaled(flatten(grip, across), across, 0.3)
        string_hand = self._bow.add_bow(pieces, grip, ahead, unit(cross(across, ahead)), BOW_GIRTH)
        return stance._replace(left_hand=grip, right_hand=lerp(stance.right_hand, string_hand, raised))

    def _gun_place(self, size: float) -> Place:
        """Along the look, with its muzzle where the tracers start. It is stout, to be told apart from afar."""
        pose = self._pose
        right = scale(cross(pose.forward, pose.up), GUN_GIRTH * size)
        grip = add_scaled(pose.muzzle, pose.look, -BARREL * size)
        return (right, cross(right, pose.look), scale(pose.look, -size), grip)

    def _place(self, width: float, stretch: float) -> Place:
        """In a wall run its feet go to the wall, and it leans away."""
        pose = self._pose
        feet = add_scaled(pose.position, cross(self._facing, pose.up), 0.6 * pose.radius * self._lean)
        tilt = arc(pose.up, self._up, self._facing)
        feet = add_scaled(feet, sub(pose.up, self._up), 0.5 * pose.height)
        ahead = rotate(tilt, self._facing)
        up = rotate(about(ahead, -WALL_LEAN * self._lean), self._up)
        return (scale(cross(ahead, up), width), scale(up, stretch), scale(ahead, -width), feet)

    def _dress(self, pieces: Pieces, stance: Stance, leg_bone: float, stoutness: float) -> None:
        suit, hips, chest, girth = suit_of(self._pose), stance.hips, stance.chest, 0.5 + 0.5 * stoutness
        suit = suit if self._pose.shown.get("dash.ready", True) else lerp(suit, SPENT, 0.8)
        head = add_scaled(stance.head, unit(sub(stance.head, chest)), 0.8 * HEAD * (stoutness - 1.0))
        pieces.limb(hips, chest, 0.185 * girth, suit)
        pieces.ball(head, scale((HEAD, 0.195, HEAD), stoutness), LIGHT)
        visor = add_scaled(head, (0.0, 0.01, -0.09), stoutness)
        pieces.ball(visor, scale((0.165, 0.1, 0.135), stoutness), DARK)
        behind = scale(unit(cross(X, sub(chest, hips))), 0.17 * girth)
        pieces.limb(add(lerp(hips, chest, 0.45), behind), add(lerp(hips, chest, 0.95), behind), 0.115 * girth, LIGHT)
        sides = [(-1.0, stance.left_foot, stance.left_hand), (1.0, stance.right_foot, stance.right_hand)]
        for side, foot, hand in sides:
            spread = (side * 0.23 * (girth - 1.0), 0.0, 0.0)
            pieces.bent(add(hips, (side * 0.1, 0.0, 0.0)), foot, leg_bone, 1.0, 0.085 * girth, DARK)
            pieces.ball(add(foot, (0.0, -0.015, -0.05)), (0.095 * girth, 0.075, 0.16 * girth), LIGHT)
            pieces.bent(add(_shoulder(stance, side), spread), add(hand, spread), ARM_BONE, -1.0, 0.065 * girth, suit)
            pieces.ball(add(hand, spread), scale((0.08, 0.08, 0.08), girth), LIGHT)


def _is_overhead(pose: Pose) -> bool:
    return is_planar(pose) and bool(pose.shown.get("fly.on")) and "fly.heading" in pose.shown


def _add_wing(pieces: Pieces, stance: Stance, opened: float, suit: Vec) -> None:
    """An arc of cells over the head, with a line to each hand."""
    for cell in range(-3, 4):
        at = (0.36 * cell * opened, 1.9 + (0.75 - 0.035 * cell * cell) * opened, 0.0)
        pieces.ball(at, scale((0.26, 0.09, 0.55 - 0.02 * cell * cell), opened), LIGHT if cell % 2 else suit)
        if cell % 2:
            pieces.rod(stance.left_hand if cell < 0 else stance.right_hand, at, 0.012, DARK)


def _shoulder(stance: Stance, side: float) -> Vec:
    return add(stance.chest, (side * 0.23, 0.04, 0.0))


def ghost_model(pose: Pose) -> Model:
    """The bare capsule, see-through."""
    right, back = scale(cross(pose.forward, pose.up), pose.radius), scale(pose.forward, -pose.radius)
    foot, axis = add_scaled(pose.position, pose.up, pose.radius), scale(pose.up, pose.height - 2.0 * pose.radius)
    places = [
        ("dome", (scale(right, -1.0), scale(pose.up, -pose.radius), back, foot)),
        ("rod", (right, axis, back, foot)),
        ("dome", (right, scale(pose.up, pose.radius), back, add(foot, axis))),
    ]
    return Model([(shape, place, LIGHT) for shape, place in places], finish=Finish.GHOST)
