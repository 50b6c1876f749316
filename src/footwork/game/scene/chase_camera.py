"""The third-person camera: on a boom behind the eye, which walls shorten."""

from dataclasses import replace
from math import exp

from footwork.game.scene.queries import WorldQueries
from footwork.geometry.rotation import about, rotate
from footwork.geometry.vector import Vec, add, add_scaled, dot, length, scale, unit
from footwork.view.camera import Camera
from footwork.view.pose import Pose

# In radii of the character, so that the view suits a body of any size.
BOOM = 13.0
RAISE = 2.0
SHOULDER = 2.4  # to the right, when armed, so that the head doesn't hide the target
CLEARANCE = 0.6
NARROWING = 0.85  # of the first-person field of view
# Per second. The boom shortens at once, since easing in would pass through the wall.
EXTEND_RATE = 5.0
# A small planet falls away below the look, so there the camera stands back and looks down by some degrees more.
PLANET_BOOM, PLANET_TILT = 19.0, 20.0


class ChaseCamera:
    def __init__(self, queries: WorldQueries, on_planets: bool = False) -> None:
        self._boom, self._tilt = (PLANET_BOOM, PLANET_TILT) if on_planets else (BOOM, 0.0)
        self._queries = queries
        self._share = 1.0  # of the whole boom

    def follow(self, eyes: Camera, player: Pose, dt: float) -> Camera:
        clearance = CLEARANCE * player.radius
        if self._tilt:
            tilt = about(eyes.right, -self._tilt * dot(eyes.up, player.up) ** 2)
            eyes = replace(eyes, forward=rotate(tilt, eyes.forward), up=rotate(tilt, eyes.up))
        # Under a low roof the boom lies level, or the roof would push the camera into the character's head.
        headroom = self._queries.ray_distance(eyes.eye, player.up, 2.0 * RAISE * player.radius)
        lift = max(headroom - RAISE * player.radius, 0.0)
        boom = add_scaled(scale(eyes.forward, -self._boom * player.radius), player.up, lift)
        boom = add_scaled(boom, eyes.right, SHOULDER * player.radius if player.weapon else 0.0)
        # Rays to the middle and the edges of the lens keep a grazing wall out of the picture too.
        edges = [scale(axis, side * clearance) for axis in (eyes.right, eyes.up) for side in (-1.0, 1.0)]
        free = min(self._free_share(eyes.eye, span, clearance) for span in [boom, *[add(boom, at) for at in edges]])
        self._share = min(free, free + (self._share - free) * exp(-EXTEND_RATE * dt))
        return replace(eyes, eye=add_scaled(eyes.eye, boom, self._share), fov=NARROWING * eyes.fov)

    def _free_share(self, origin: Vec, span: Vec, clearance: float) -> float:
        reach = length(span)
        return max(self._queries.ray_distance(origin, unit(span), reach + clearance) - clearance, 0.0) / reach
