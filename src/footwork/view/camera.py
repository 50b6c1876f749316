"""The 3D camera. It follows the simulation at the frame rate, and never feeds back into it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from math import exp

from footwork import arguments
from footwork.character.body import EYE_DEPTH
from footwork.character.character import Character, actor_of
from footwork.character.event import Event
from footwork.errors import FootworkError
from footwork.geometry.trig import cosine, sine
from footwork.geometry.vector import Vec, add_scaled, clamp, cross, dot, lerp, scale
from footwork.view.boom import Boom, Sight
from footwork.view.easing import eased
from footwork.view.hands import Hands
from footwork.view.pose import Pose, Sample
from footwork.world.world import World

FIELD_OF_VIEW = 75.0
# Per second: how fast the eye catches up with a crouch, and with a step.
CROUCH_RATE = 14.0
STEP_RATE = 16.0
# Degrees of roll, and per second how fast it follows.
WALL_ROLL = 15.0
SLIDE_ROLL = 4.0
ROLL_RATE = 9.0
# Metres right, up and ahead of the eye at which a weapon hangs; its length; and how far lowered hands drop.
HIP_GRIP, AIMED_GRIP = (0.3, -0.28, 0.75), (0.0, -0.17, 0.7)
BARREL = 0.6
DIP = 0.45
# The share of its height that the eye sinks to in death.
FALLEN = 0.25


@dataclass(frozen=True, slots=True)
class Camera:
    """A view from `eye`. `forward`, `up` and `right` are its own axes, and `fov` is vertical, in degrees."""

    eye: Vec
    forward: Vec
    up: Vec
    right: Vec
    fov: float
    roll: float  # degrees by which `up` and `right` already lean to the left
    hand_dip: float  # 0 to 1: how far the hands are lowered
    aim: float  # 0 to 1: how far the weapon is raised to the eye
    look_speed: float  # the share of its usual speed at which the mouse should turn the view
    bob: tuple[float, float]  # metres right and up
    recoil: float  # metres back
    kick: float  # degrees that shots have added to `fov`
    _boom: Boom | None = field(default=None, repr=False, compare=False)

    @property
    def grip(self) -> Vec:
        """Where to draw the weapon, pointing along `forward`."""
        right, up, ahead = lerp(HIP_GRIP, AIMED_GRIP, self.aim)
        point = add_scaled(self.eye, self.right, right + self.bob[0])
        point = add_scaled(point, self.up, up + self.bob[1] - DIP * self.hand_dip)
        return add_scaled(point, self.forward, ahead - self.recoil)

    @property
    def muzzle(self) -> Vec:
        """Where the player's tracers start."""
        return add_scaled(self.grip, self.forward, BARREL)

    def follow(
        self, distance: float, shoulder: float = 0.0, *, height: float = 0.0, near: float = 0.1, aims: bool = True
    ) -> "Camera":
        """The third-person view: `distance` metres behind the eye, `shoulder` to its right and `height` over it.

        Call it once a frame. A wall pulls it in at once, and it eases back out. A near plane at `near` metres stays out
        of every solid. With `aims`, the player's shots and hook go to what is in the middle of this view.
        """
        if self._boom is None:
            raise FootworkError("only a game's own camera can follow its player")
        arm = (
            arguments.number(shoulder, "shoulder", -1000.0, 1000.0),
            arguments.number(height, "height", -1000.0, 1000.0),
            arguments.number(distance, "distance", 0.0, 10_000.0),
        )
        view, self._boom.aims = _rolled(self, -self.roll), arguments.instance(aims, bool, "aims")
        eye = self._boom.end(view.forward, view.right, view.fov, arm, arguments.number(near, "near", 0.001, 10.0))
        return replace(view, eye=eye)

    def __reduce__(self) -> tuple[type["Camera"], tuple[object, ...]]:
        """A copy is only the view, without the game that it came from."""
        return Camera, tuple(getattr(self, each.name) for each in fields(self) if each.compare)

    def without(self, *, roll: bool = False, bob: bool = False, kick: bool = False) -> "Camera":
        """The same view with less motion, for players whom it makes sick."""
        camera = _rolled(self, -self.roll) if roll else self
        camera = replace(camera, bob=(0.0, 0.0)) if bob else camera
        return replace(camera, fov=camera.fov - camera.kick, kick=0.0) if kick else camera


def _rolled(camera: Camera, degrees: float) -> Camera:
    if degrees == 0.0:
        return camera
    up = add_scaled(scale(camera.up, cosine(degrees)), camera.right, -sine(degrees))
    return replace(camera, up=up, right=cross(camera.forward, up), roll=camera.roll + degrees)


class Eye:
    """Eases the eye's height through crouches and over steps, and the roll through moves."""

    def __init__(self) -> None:
        self._height = 0.0
        self._lag = 0.0
        self._roll = 0.0
        self._hands = Hands()
        self._teleports: int | None = None
        self.boom = Boom()

    def follow(
        self, player: Sample, character: Character, stepped: float, events: Sequence[Event], dt: float
    ) -> tuple[Pose, Camera]:
        """The player's pose and view. `stepped` is the height that steps have added to the pose in this frame."""
        pose, world = player.pose, actor_of(character).world
        wanted = (pose.height - EYE_DEPTH * pose.radius) * (1.0 if pose.alive else FALLEN)
        cuts = player.teleports != self._teleports
        if cuts:
            self._teleports, self._height, self._lag, stepped = player.teleports, wanted, 0.0, 0.0
            self._roll, self._hands = 0.0, Hands()
        self._height = eased(self._height, wanted, CROUCH_RATE, dt)
        roll = WALL_ROLL * pose.shown.get("wall_run.side", 0) + SLIDE_ROLL * (pose.mode == "slide")
        self._roll = eased(self._roll, 0.0 if world.layout.planar else roll, ROLL_RATE, dt)
        self._lag = clamp((self._lag + stepped) * exp(-STEP_RATE * dt), -0.5 * pose.height, 0.5 * pose.height)
        eye = add_scaled(pose.position, pose.up, _under_roof(world, pose, self._height - self._lag))
        # The look comes from this frame's input, not the last tick's, so the mouse never lags.
        yaw, pitch = (0.0, 0.0) if world.layout.planar else (character.input.yaw, character.input.pitch)
        ahead = add_scaled(scale(player.north, cosine(yaw)), cross(pose.up, player.north), sine(yaw))
        forward = add_scaled(scale(ahead, cosine(pitch)), pose.up, sine(pitch))
        right = cross(ahead, pose.up)
        if world.layout.planar:
            look = actor_of(character).body.look
            facing = replace(pose, forward=right if dot(look, right) >= 0.0 else scale(right, -1.0), look=look)
        else:
            facing = replace(pose, forward=ahead, look=forward)
        if character.profile.body.facing == "move":
            facing = replace(facing, forward=pose.forward)
        self.boom.follow(Sight(facing, eye, player.north), dt, cuts)
        hands = self._hands
        hands.follow(pose, character, events, dt)
        level = Camera(
            eye,
            forward,
            cross(right, forward),
            right,
            fov=FIELD_OF_VIEW * hands.zoom + hands.kick,
            roll=0.0,
            hand_dip=hands.dip,
            aim=hands.aim,
            look_speed=hands.look_speed,
            bob=hands.bob,
            recoil=hands.recoil,
            kick=hands.kick,
            _boom=self.boom,
        )
        return facing, _rolled(level, self._roll)


def _under_roof(world: World, pose: Pose, height: float) -> float:
    """An eye that is still easing down must not show the inside of a low roof."""
    clearance = EYE_DEPTH * pose.radius
    above = height + clearance - pose.height
    if above <= 1e-6:
        return height
    start = pose.height - pose.radius
    roof = world.cast(add_scaled(pose.position, pose.up, start), scale(pose.up, pose.radius + above), False)
    return height if roof is None else start + max(roof.distance - clearance, 0.0)
