"""The sun's shadows: a picture of depths, taken from the sun, of the part of the level round the camera."""

import raylib as rl

from footwork.game.meshes.rows import Floats
from footwork.game.scene.sun import PIXELS
from footwork.game.window.drawing.gpu import Shader, gl_function
from footwork.game.window.drawing.item import Item

GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE = 0x0DE1, 0x884C, 0x884E
GL_TEXTURE_MAG_FILTER, GL_TEXTURE_MIN_FILTER, GL_LINEAR = 0x2800, 0x2801, 0x2601


class Sun:
    def __init__(self) -> None:
        self._shader = Shader("depth")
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

    def cast(self, items: list[Item], view: Floats) -> None:
        rl.rlEnableFramebuffer(self._target)
        rl.rlViewport(0, 0, PIXELS, PIXELS)
        rl.rlClearScreenBuffers()
        self._shader.set(projection=view)
        for item in items:
            self._shader.draw(item.mesh, place=item.place)
        rl.rlDisableFramebuffer()
        rl.rlViewport(0, 0, rl.GetRenderWidth(), rl.GetRenderHeight())
