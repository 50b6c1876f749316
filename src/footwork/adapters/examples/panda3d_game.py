"""A third-person playground in Panda3D. Up and Down move, Left and Right turn, and Space jumps."""

from direct.showbase.ShowBase import ShowBase
from panda3d import core

import footwork as fw
from footwork.adapters.panda3d import Crowd, apply_pose, level_from_node

PROFILE = fw.load_profile("basic")


def block(parent: core.NodePath, at: object, size: object, color: tuple[float, ...], pitch: float = 0) -> None:
    box = parent.attach_new_node(core.Loader.get_global_ptr().load_sync("models/box"))  # from 0 to 1 on each axis
    box.set_pos_hpr_scale(at, (0, pitch, 0), size)
    box.set_texture_off(1)
    box.set_color((*color, 1), 1)


def make_scene() -> core.NodePath:
    scene = core.NodePath("scene")
    block(scene, (-20, -20, -1), (40, 40, 1), (0.5, 0.72, 0.45))
    block(scene, (-6, 10, 0), (12, 4, 1.8), (0.85, 0.5, 0.4))
    block(scene, (3, 4.27, -0.3), (3, 6.1, 0.3), (0.5, 0.65, 0.9), pitch=17.3)
    for step in range(6):
        block(scene, (-6, 4 + step, 0.3 * step), (3, 6 - step, 0.3), (0.92, 0.8, 0.55))
    return scene


class Game(ShowBase):  # type: ignore[misc]
    def __init__(self) -> None:
        core.load_prc_file_data("", "win-size 854 480\nwindow-title footwork in Panda3D\nbackground-color .73 .86 .96")
        super().__init__()
        (scene := make_scene()).reparent_to(self.render)
        self.game = fw.Local(level_from_node(scene), PROFILE)  # online: self.game = fw.connect("ADDRESS")
        self.hero, self.yaw = self.render.attach_new_node("hero"), 0.0
        block(self.hero, (-0.3, -0.2, 0), (0.6, 0.4, 1.35), (1, 0.55, 0.25))
        block(self.hero, (-0.2, -0.15, 1.4), (0.4, 0.4, 0.4), (1, 0.85, 0.7))
        self.crowd = Crowd(self.hero.copy_to(core.NodePath("other")), self.render)
        for light, strength in [(core.AmbientLight("sky"), 0.5), (core.DirectionalLight("sun"), 0.6)]:
            light.color = (strength, strength, strength, 1)
            self.render.set_light(lamp := self.render.attach_new_node(light))
            lamp.set_hpr(-40, -55, 0)
        self.camLens.set_near(0.1)
        self.task_mgr.add(self.update)

    def update(self, task: core.AsyncTask) -> object:
        dt, held = core.ClockObject.get_global_clock().dt, self.mouseWatcherNode.is_button_down
        self.yaw += 150 * dt * (held("arrow_left") - held("arrow_right"))
        move, buttons = (0, held("arrow_up") - held("arrow_down")), fw.Button.JUMP if held("space") else 0
        self.game.update(dt, fw.Input(move, yaw=self.yaw, pitch=-14, buttons=buttons))
        if self.game.state == "playing":
            apply_pose(self.hero, self.game.player)
            apply_pose(self.cam, self.game.camera.follow(12, height=0.5))
        self.crowd.update(self.game.others)
        return task.cont


if __name__ == "__main__":
    Game().run()
