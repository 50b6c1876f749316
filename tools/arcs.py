"""Draws the jump arc of each preset that has a jump, into docs/images."""

from pathlib import Path

from PIL import Image, ImageDraw

import footwork as fw
from footwork.game.meshes.lettering import font
from footwork.profile import PRESETS

FOLDER = Path(__file__).parents[1] / "docs/images"
METRE, WIDE, MARGIN = 80, 16, 50  # it is drawn twice as large, for smooth edges
ORANGE, BLUE, GREEN, GREY = "#f07830", "#3f7fc0", "#3a9a55", "#d5dae2"
JUMP, DASH = fw.Button.JUMP, fw.Button.DASH


def arc(profile: fw.Profile, held_ticks: int, then: int = 0) -> list[tuple[float, float]]:
    """A running jump, as the feet's place on each tick. `then` is pressed at its top."""
    level = fw.Level(planar=True)
    level.add_box((-99, -1), (99, 0))
    sim = fw.Simulation(level)
    hero = sim.spawn(profile)
    hero.input = fw.Input((1, 0))
    for _ in range(60):
        sim.step()
    start, points, extra = hero.position[0], [(0.0, 0.0)], 0
    while len(points) == 1 or not hero.grounded:
        at_top = len(points) > 1 and hero.velocity[1] <= 0
        holds = len(points) <= held_ticks and not (at_top and not extra and (then or "glide" in profile.moves))
        hero.input = fw.Input((1, 0), buttons=JUMP * holds | extra)
        extra = then if at_top else extra
        sim.step()
        points.append((hero.position[0] - start, hero.position[1]))
    return points


def draw(name: str, profile: fw.Profile) -> None:
    arcs = [("Held", ORANGE, arc(profile, 999)), ("Tapped", BLUE, arc(profile, 4))]
    moves = profile.moves
    if "dash" in moves:
        arcs.append(("With a dash", GREEN, arc(profile, 999, DASH)))
    elif "glide" in moves or moves["jump"].settings.air_jumps:
        arcs.append(("With a glide" if "glide" in moves else "With an air jump", GREEN, arc(profile, 999, JUMP)))
    high = max(4, *[int(y) + 1 for _, _, points in arcs for _, y in points])
    picture = Image.new("RGB", (WIDE * METRE + 2 * MARGIN, high * METRE + 2 * MARGIN), "white")
    pen, letters = ImageDraw.Draw(picture), font(28)

    def at(x: float, y: float) -> tuple[float, float]:
        return MARGIN + x * METRE, MARGIN + (high - y) * METRE

    for x in range(WIDE + 1):
        pen.line([at(x, 0), at(x, high)], GREY, 2)
        pen.text(at(x, -0.1), f"{x} m" if x == WIDE else str(x), "#555", letters, anchor="mt")
    for y in range(high + 1):
        pen.line([at(0, y), at(WIDE, y)], GREY if y else "#555", 2)
        pen.text(at(-0.15, y), str(y), "#555", letters, anchor="rm")
    for row, (label, color, points) in enumerate(arcs):
        figures = f"{max(y for _, y in points):.1f} m high, {points[-1][0]:.1f} m long"
        pen.text(at(WIDE - 0.1, high - 0.3 - 0.45 * row), f"{label}: {figures}", color, letters, anchor="rm")
    for _, color, points in reversed(arcs):
        pen.line([at(*point) for point in points], color, 6, "curve")
    pen.text((MARGIN, MARGIN / 2), name, "black", letters, anchor="lm")
    picture.reduce(2).quantize(64).save(FOLDER / f"arc-{name}.png", optimize=True)


if __name__ == "__main__":
    for preset in PRESETS:
        if "jump" in (loaded := fw.load_profile(preset)).moves and preset not in ("shooter", "arena"):  # as parkour
            draw(preset, loaded)
