"""The sun, and the part of a level round the camera in which it casts shadows."""

from footwork.game.models.place import Place, Y, measuring
from footwork.geometry.vector import add_scaled, cross, dot, scale, unit
from footwork.view.camera import Camera

TOWARD_SUN = unit((0.62, 0.66, 0.42))
PIXELS = 2048  # across the picture of depths
# In metres: half the width of the picture, and half its depth.
REACH = 38.0
DEPTH = 200.0
TEXEL = 2.0 * REACH / PIXELS


def sun_view(camera: Camera) -> Place:
    """From places relative to the eye into the picture."""
    center, across = add_scaled(camera.eye, camera.forward, 0.55 * REACH), unit(cross(Y, TOWARD_SUN))
    axes = [(across, REACH), (cross(TOWARD_SUN, across), REACH), (TOWARD_SUN, -DEPTH)]
    # It moves by whole texels, so the edges of shadows don't crawl.
    x, y, z = ((dot(axis, camera.eye) - round(dot(axis, center) / TEXEL) * TEXEL) / size for axis, size in axes)
    right, up, deep = (scale(axis, 1.0 / size) for axis, size in axes)
    return measuring(right, up, deep, (x, y, z))
