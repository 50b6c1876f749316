"""A platformer in Arcade. The arrows move and climb, and Space jumps."""

import arcade
from arcade import key

import footwork as fw  # noqa: F401  (for going online)
from footwork.adapters.arcade import PhysicsEnginePlatformer


def blocks(color: tuple[int, int, int], *boxes: tuple[int, int, int, int]) -> arcade.SpriteList:
    sprites = arcade.SpriteList()
    sprites.extend([arcade.SpriteSolidColor(w, h, x + w / 2, y + h / 2, color) for x, y, w, h in boxes])
    return sprites


def make_engine() -> PhysicsEnginePlatformer:
    player = arcade.SpriteSolidColor(28, 48, 300, 84, (250, 130, 60))
    edges, steps = [(0, 0, 854, 60), (0, 0, 30, 480), (824, 0, 30, 480)], [(30, 60, 170, 70), (30, 130, 80, 70)]
    walls = blocks((80, 135, 100), *edges, *steps, (180, 250, 110, 30), (660, 60, 164, 220))
    rungs = [(630, y, 30, 4) for y in range(80, 290, 20)]
    ladders = blocks((170, 120, 70), (630, 60, 4, 232), (656, 60, 4, 232), *rungs)
    ferries = blocks((235, 180, 60), (400, 262, 100, 18))
    ferries[0].change_x, ferries[0].boundary_left, ferries[0].boundary_right = 2, 310, 610
    game = None  # online: game = fw.connect("ADDRESS")
    return PhysicsEnginePlatformer(player, ferries, 0.6, ladders, walls, move_speed=4, jump_speed=12, game=game)


class Game(arcade.Window):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(854, 480, "footwork in Arcade")
        self.engine, self.held = make_engine(), set[int]()
        self.status = arcade.Text("", 44, 450, (30, 45, 70), 14)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.held.add(symbol)
        if symbol == key.SPACE and self.engine.can_jump():
            self.engine.jump(12)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.held.discard(symbol)

    def on_update(self, delta_time: float) -> None:
        player, state = self.engine.player_sprite, self.engine.game.state
        player.change_x = 4 * ((key.RIGHT in self.held) - (key.LEFT in self.held))
        if self.engine.is_on_ladder():
            player.change_y = 4 * ((key.UP in self.held) - (key.DOWN in self.held))
        self.engine.update(delta_time)
        self.status.text = "Arrows move and climb, Space jumps" if state == "playing" else state

    def on_draw(self) -> None:
        self.clear((185, 220, 245))
        for each in (*self.engine.walls, *self.engine.ladders, *self.engine.platforms, self.engine.others, self.status):
            each.draw()
        arcade.draw_sprite(self.engine.player_sprite)


if __name__ == "__main__":
    Game().run()
