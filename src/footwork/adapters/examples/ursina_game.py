"""A first-person playground in Ursina. WASD moves, the mouse looks, Space jumps and Escape quits."""

from ursina import Entity, Text, Ursina, application, color, window

import footwork as fw  # noqa: F401  (for going online)
from footwork.adapters.ursina import FirstPersonController


def block(tint: str, **place: object) -> Entity:
    return Entity(model="cube", collider="box", texture="white_cube", color=color.hex(tint), **place)


def make_player() -> FirstPersonController:
    block("#86b878", scale=(40, 1, 40), y=-0.5, texture_scale=(20, 20))
    for step in range(6):
        tint = "#c8a068" if step % 2 else "#f0d8a0"
        block(tint, scale=(3, 0.4, 6 - step), position=(-4, 0.2 + 0.4 * step, 9 + step / 2))
    block("#d88868", scale=(11, 2.4, 4), position=(0, 1.2, 14), texture_scale=(9, 2))
    block("#88a8d8", scale=(3, 0.3, 7), position=(4, 1.05, 8.8), rotation_x=-20, texture_scale=(3, 7))
    block("#c898c8", scale=1.5, position=(-8, 0.75, 7), rotation_y=30)
    dome = Entity(model="sphere", collider="sphere", scale=3, position=(9, 0.5, 9))
    dome.color, dome.texture, dome.texture_scale = color.hex("#f8d860"), "white_cube", (12, 6)
    return FirstPersonController(z=-3)  # online: return FirstPersonController(game=fw.connect("ADDRESS"))


def main() -> None:
    app = Ursina(title="footwork in Ursina", size=(854, 480), editor_ui_enabled=False)
    window.color = color.hex("#b9dcf5")
    player = make_player()
    status = Text(position=window.top_left + (0.03, -0.03), color=color.hex("#1e2d46"), scale=1.4)

    def update() -> None:
        text = "WASD moves, Space jumps, Escape quits" if player.game.state == "playing" else player.game.state
        if status.text != text:
            status.text = text

    Entity(update=update, input=lambda key: key == "escape" and application.quit())
    app.run()


if __name__ == "__main__":
    main()
