"""Where a figure's joints are in each move. It is 1.8 high and faces -Z."""

from math import cos, sin
from typing import NamedTuple

from footwork.geometry.vector import Vec, add, add_scaled, lerp, scale


class Stance(NamedTuple):
    hips: Vec
    chest: Vec
    head: Vec
    left_foot: Vec
    right_foot: Vec
    left_hand: Vec
    right_hand: Vec


# By mode.
STANCES = {
    # Feet first and lying back, with one hand trailing on the ground.
    "slide": Stance(
        hips=(0.0, 0.2, -0.05),
        chest=(0.0, 0.43, 0.24),
        head=(0.0, 0.72, 0.38),
        left_foot=(-0.2, 0.09, -0.45),
        right_foot=(0.14, 0.12, -0.83),
        left_hand=(-0.48, 0.09, 0.46),
        right_hand=(0.52, 0.66, -0.1),
    ),
    # One hand down on the ledge, and the legs swung up to the other side.
    "vault": Stance(
        hips=(0.14, 0.8, 0.12),
        chest=(-0.08, 1.0, -0.14),
        head=(-0.16, 1.3, -0.32),
        left_foot=(0.5, 0.42, -0.1),
        right_foot=(0.78, 0.62, -0.14),
        left_hand=(-0.36, 0.55, -0.36),
        right_hand=(0.55, 1.3, -0.3),
    ),
    # Stretched out behind the hook hand.
    "hook": Stance(
        hips=(0.0, 0.92, 0.16),
        chest=(0.0, 1.2, -0.08),
        head=(-0.03, 1.52, -0.22),
        left_foot=(-0.18, 0.62, 0.66),
        right_foot=(0.14, 0.34, 0.66),
        left_hand=(-0.62, 1.02, 0.16),
        right_hand=(0.23, 1.5, -0.55),
    ),
    # Hanging by both hands, with the knees a little bent.
    "rope": Stance(
        hips=(0.0, 0.88, 0.06),
        chest=(0.0, 1.24, 0.1),
        head=(0.0, 1.58, 0.2),
        left_foot=(-0.12, 0.2, -0.22),
        right_foot=(0.12, 0.1, 0.12),
        left_hand=(-0.03, 1.5, -0.16),
        right_hand=(0.03, 1.7, -0.12),
    ),
    # Head down, with the arms and a leg streaming behind.
    "dash": Stance(
        hips=(0.0, 0.82, 0.14),
        chest=(0.0, 1.06, -0.16),
        head=(0.0, 1.3, -0.42),
        left_foot=(-0.12, 0.36, -0.22),
        right_foot=(0.12, 0.36, 0.78),
        left_hand=(-0.36, 0.95, 0.32),
        right_hand=(0.36, 0.95, 0.32),
    ),
    # Facing the wall, with a hand high on it and the feet braced.
    "wall_slide": Stance(
        hips=(0.0, 0.8, 0.1),
        chest=(0.0, 1.17, 0.08),
        head=(0.0, 1.52, 0.16),
        left_foot=(-0.14, 0.42, -0.24),
        right_foot=(0.14, 0.12, -0.24),
        left_hand=(-0.5, 0.95, 0.3),
        right_hand=(0.28, 1.66, -0.3),
    ),
    # Hanging by the fingers, with the toes against the wall.
    "ledge": Stance(
        hips=(0.0, 0.92, 0.0),
        chest=(0.0, 1.29, -0.1),
        head=(0.0, 1.62, -0.06),
        left_foot=(-0.14, 0.16, -0.2),
        right_foot=(0.14, 0.34, -0.22),
        left_hand=(-0.3, 1.82, -0.38),
        right_hand=(0.3, 1.82, -0.38),
    ),
    # Hanging under its wing, with the legs trailing.
    "glide": Stance(
        hips=(0.0, 0.92, 0.1),
        chest=(0.0, 1.27, 0.0),
        head=(0.0, 1.6, -0.06),
        left_foot=(-0.1, 0.24, 0.46),
        right_foot=(0.1, 0.18, 0.34),
        left_hand=(-0.42, 1.78, -0.06),
        right_hand=(0.42, 1.78, -0.06),
    ),
    # Floating, with the arms out and the toes down.
    "fly": Stance(
        hips=(0.0, 0.9, 0.06),
        chest=(0.0, 1.25, -0.04),
        head=(0.0, 1.6, -0.1),
        left_foot=(-0.08, 0.1, 0.2),
        right_foot=(0.1, 0.3, 0.34),
        left_hand=(-0.66, 1.05, 0.08),
        right_hand=(0.66, 1.05, 0.08),
    ),
    # Flat on its back.
    "dead": Stance(
        hips=(0.0, 0.2, 0.0),
        chest=(0.0, 0.22, 0.36),
        head=(0.06, 0.2, 0.72),
        left_foot=(-0.3, 0.09, -0.72),
        right_foot=(0.26, 0.09, -0.6),
        left_hand=(-0.72, 0.08, 0.55),
        right_hand=(0.7, 0.08, 0.2),
    ),
}


def on_foot(upright: float, pace: float, airborne: float, stride: float) -> Stance:
    """Standing, running, crouching and leaping. `stride` is in radians, and the rest go from 0 to 1."""
    effort = pace * (1.0 - airborne)
    bob = effort * (0.03 * cos(2.0 * stride) + 0.06) * upright
    hips = lerp((0.0, 0.27, 0.2), (0.0, 0.88 - bob, 0.0), upright)
    chest = lerp((0.0, 0.46, -0.06), (0.0, 1.24 - bob, -0.09 * effort), upright)
    head = lerp((0.0, 0.69, -0.2), (0.0, 1.6 - bob, -0.14 * effort), upright)
    feet, hands = [], []
    for side in (-1.0, 1.0):
        swing, rise = side * sin(stride), max(side * cos(stride), 0.0)
        step = (0.0, rise * (0.08 + 0.18 * upright), -swing * (0.25 + 0.17 * upright))
        tuck = scale((0.0, (0.27 - 0.02 * side) * upright, (0.1 - 0.42 * side) * upright), airborne)
        feet.append(add(add_scaled((side * (0.19 - 0.07 * upright), 0.09, 0.02), step, effort), tuck))
        rest = lerp((side * 0.23, -0.2, -0.24), (side * 0.29, -0.48, -0.03), upright)
        hand = add_scaled(add(chest, rest), (0.0, 0.18 * upright, 0.27 * swing - 0.06), effort)
        hands.append(add_scaled(hand, (side * 0.15, 0.34 * upright, 0.34 * side * upright), airborne))
    return Stance(hips, chest, head, *feet, *hands)


def climbing(reach: float) -> Stance:
    """Hand over hand, each with the opposite foot. `reach` is in radians."""
    rise = sin(reach)
    hands = [(side * 0.36, 1.55 + 0.2 * side * rise, -0.26) for side in (-1.0, 1.0)]
    feet = [(side * 0.2, 0.28 - 0.18 * side * rise, -0.18) for side in (-1.0, 1.0)]
    return Stance((0.03 * rise, 0.86, 0.08), (0.0, 1.22, 0.0), (0.0, 1.58, 0.0), *feet, *hands)


def swimming(stroke: float, pace: float) -> Stance:
    """From treading water to a crawl. `stroke` is in radians, and `pace` from 0 to 1."""
    hips, chest = lerp((0.0, 0.88, 0.04), (0.0, 1.2, 0.3), pace), lerp((0.0, 1.24, 0.0), (0.0, 1.36, -0.04), pace)
    feet, hands = [], []
    for side in (-1.0, 1.0):
        kick, reach, rise = 0.14 * side * sin(2.0 * stroke), side * cos(stroke), side * sin(stroke)
        feet.append(lerp((side * 0.16, 0.22 + kick, 0.1), (side * 0.12, 1.05 + kick, 1.04), pace))
        scull = (side * (0.58 + 0.08 * sin(stroke)), 1.25, -0.15 + 0.15 * cos(stroke))
        hands.append(lerp(scull, (side * 0.32, 1.38 + 0.3 * rise, -0.08 - 0.46 * reach), pace))
    return Stance(hips, chest, lerp((0.0, 1.6, 0.0), (0.0, 1.58, -0.3), pace), *feet, *hands)


def sprinting(running: Stance) -> Stance:
    """Leaning into it, with a longer stride."""
    hips, chest, head, *limbs = running
    left_foot, right_foot, left_hand, right_hand = ((x, y, 1.3 * z) for x, y, z in limbs)
    lean = (0.0, -0.05, -0.14)
    return Stance(hips, add(chest, lean), add_scaled(head, lean, 2.0), left_foot, right_foot, left_hand, right_hand)


def blended(start: Stance, end: Stance, share: float) -> Stance:
    return Stance(*[lerp(a, b, share) for a, b in zip(start, end, strict=True)])
