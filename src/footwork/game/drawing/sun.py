"""The sun's shadows: a picture of depths, taken from the sun, of the part of the level round the camera."""

import numpy as np
import raylib as rl

from footwork.game.drawing.gpu import Floats, Shader, gl_function
from footwork.game.drawing.item import Item
from footwork.geometry.vector import Vec, add_scaled, cross, unit
from footwork.view.camera import Camera

TOWARD_SUN = unit((0.62, 0.66, 0.42))
PIXELS = 2048
# In metres: half the width of the picture, and half its depth.
REACH = 38.0
DEPTH = 200.0
TEXEL = 2.0 * REACH / PIXELS
GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE = 0x0DE1, 0x884C, 0x884E
GL_TEXTURE_MAG_FILTER, GL_TEXTURE_MIN_FILTER, GL_LINEAR = 0x2800, 0x2801, 0x2601


class Sun:
    def __init__(self) -> None:
        self._shader = Shader("place", "depth")
        self.depths = rl.rlLoadTextureDepth(PIXELS, PIXELS, False)
        rl.rlEnableTexture(self.depths)
        set_parameter = gl_function("glTexParameteri", "unsigned, unsigned, int")
        set_parameter(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE)
        set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR)
        set_parameter(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR)
        rl.rlDisableTexture()
        self._target = rl.rlLoadFramebuffer()
        rl.rlFramebufferAttach(self._target, self.depths, rl.RL_ATTACHMENT_DEPTH, rl.RL_ATTACHMENT_TEXTURE2D, 0)
        rl.rlEnableFramebuffer(self._target)
        # OpenGL 3.3 takes a target without colour only if it is told that there is none.
        for name in ("glDrawBuffer", "glReadBuffer"):
            gl_function(name, "unsigned")(0)
        rl.rlDisableFramebuffer()

    def cast(self, items: list[Item], camera: Camera) -> Floats:
        """Take the picture of items placed relative to the eye. Returns the matrix from there into the picture."""
        view = _view(camera.eye, add_scaled(camera.eye, camera.forward, 0.55 * REACH))
        rl.rlEnableFramebuffer(self._target)
        rl.rlViewport(0, 0, PIXELS, PIXELS)
        rl.rlClearScreenBuffers()
        self._shader.use()
        self._shader.set_matrix("projection", view)
        for item in items:
            self._shader.set_matrix("place", item.place)
            item.mesh.draw()
        rl.rlDisableFramebuffer()
        rl.rlViewport(0, 0, rl.GetRenderWidth(), rl.GetRenderHeight())
        return view


def _view(eye: Vec, center: Vec) -> Floats:
    across = unit(cross((0.0, 1.0, 0.0), TOWARD_SUN))
    axes = np.array([across, cross(TOWARD_SUN, across), TOWARD_SUN])
    # It moves by whole texels, so the edges of shadows don't crawl.
    origin = np.round(axes @ center / TEXEL) * TEXEL
    view = np.eye(4)
    view[:3, :3], view[:3, 3] = axes, axes @ eye - origin
    return np.diag([1.0 / REACH, 1.0 / REACH, -1.0 / DEPTH, 1.0]) @ view
