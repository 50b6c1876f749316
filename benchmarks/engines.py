"""What a frame costs in the drop-in controllers, among thousands of blocks that are dug and placed."""

import argparse
import gc
import time
from collections import defaultdict
from collections.abc import Callable
from importlib.util import find_spec
from statistics import mean

import footwork as fw

FRAMES = 1200
PERIOD = 20  # frames from one dig to the next; a block is placed half way between

Times = dict[str, list[float]]


def play(update: Callable[[], object], dig: Callable[[], object], place: Callable[[], object]) -> Times:
    """Only `update` is timed. The engine's own work to make or destroy a block is the same with any controller."""
    times: Times = defaultdict(list)
    for frame in range(-PERIOD, FRAMES):
        kind = {0: "dig", PERIOD // 2: "place"}.get(frame % PERIOD, "walk")
        {"dig": dig, "place": place}.get(kind, lambda: None)()
        began = time.thread_time()
        update()
        times[kind if frame >= 0 else "warm-up"].append(time.thread_time() - began)
    return times


def voxels(width: int, depth: int) -> tuple[float, Times]:
    """Blocks as in Ursina's minecraft_clone sample. The player walks in a circle, and digs and builds within reach."""
    import ursina

    from footwork.adapters.ursina import FirstPersonController

    def voxel(at: tuple[int, int, int]) -> None:
        blocks[at] = ursina.Button(parent=ursina.scene, position=at, model="cube", origin_y=0.5, texture="white_cube")

    ursina.scene.clear()
    blocks: dict[tuple[int, int, int], ursina.Entity] = {}
    for index in range(width * width * depth):
        voxel((index % width, -(index // width**2), index // width % width))
    player = FirstPersonController(position=(width / 2 - 2, 0, width / 2))
    ursina.time.dt, ursina.held_keys["w"], holes = 1 / 60, 1, []

    def update() -> None:
        player.rotation_y += 2.4
        player.update()

    def dig() -> None:
        x, _, z = player.position + player.left * 1.6
        holes.append((round(x), 0, round(z)))
        ursina.destroy(blocks.pop(holes[-1]))

    start = started(lambda: player.game)
    times = play(update, dig, lambda: voxel(holes.pop()))
    assert player.grounded
    return start, times


def tiles(count: int, role: str) -> tuple[float, Times]:
    """Ground that is ten tiles deep. The player runs to and fro, and digs and builds just under the surface."""
    import arcade

    from footwork.adapters.arcade import PhysicsEnginePlatformer

    def tile(at: tuple[int, int]) -> None:
        blocks[at] = arcade.SpriteSolidColor(32, 32, 32 * at[0], -16 - 32 * at[1])
        ground.append(blocks[at])

    ground, blocks, holes = arcade.SpriteList(lazy=True), {}, []
    for index in range(count):
        tile(divmod(index, 10))
    player = arcade.SpriteSolidColor(24, 48, 1.6 * count, 24)
    engine, player.change_x = PhysicsEnginePlatformer(player, **{role: ground}), 3

    def dig() -> None:
        player.change_x *= -1
        holes.append((round(player.center_x / 32), 1))
        blocks.pop(holes[-1]).remove_from_sprite_lists()

    start = started(lambda: engine.game)
    times = play(engine.update, dig, lambda: tile(holes.pop()))
    assert engine.can_jump()
    return start, times


def started(begin: Callable[[], object]) -> float:
    began = time.thread_time()
    begin()
    seconds = time.thread_time() - began
    gc.collect()
    return seconds


def report(scene: str, start: float, times: Times) -> None:
    cells = [f"{1e3 * mean(times[kind]):.2f}, {1e3 * max(times[kind]):.2f}" for kind in ("walk", "dig", "place")]
    print(f"| {scene} | {' | '.join(cells)} | {start:.2f} s |", flush=True)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    has_ursina = find_spec("ursina") is not None
    if has_ursina:
        import ursina

        ursina.Ursina(window_type="none")
    import pyglet

    pyglet.options.shadow_window = False
    print(f"Milliseconds a frame, mean and worst. The core is {'compiled' if fw.COMPILED else 'interpreted'}.\n")
    print("| Scene | Walking | With a dig | With a block placed | Start |\n|---|---|---|---|---|")
    for width, depth in [(8, 1), (64, 1), (16, 16)] if has_ursina else []:
        report(f"Ursina, {width * width * depth:,} blocks, {depth} deep", *voxels(width, depth))
    for count, role in [(100, "walls"), (10_000, "walls"), (10_000, "platforms")]:
        report(f"Arcade, {count:,} {role}", *tiles(count, role))
    if not has_ursina:
        print("\nUrsina needs Python 3.12 or later.")


if __name__ == "__main__":
    main()
