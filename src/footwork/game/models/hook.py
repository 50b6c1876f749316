"""The hook's head and its cable."""

from footwork.game.models.pieces import DARK, Model, Pieces, square_to
from footwork.geometry.rotation import about, rotate
from footwork.geometry.vector import Vec, add_scaled, clamp, length, sub, unit
from footwork.view.pose import Pose

BRASS = (1.0, 0.8, 0.25)
# In radii of the character.
CABLE = 0.03
SMALLEST, LARGEST = 0.2, 1.6
GROWTH = 0.06  # of the head, for each metre of cable: far off, its true size would be less than a pixel


def hook_head(pose: Pose) -> Vec | None:
    heads: tuple[Vec, ...] = pose.shown.get("hook.head", ())
    return heads[0] if heads else None


def hook_models(pose: Pose, hand: Vec, boldness: float) -> list[Model]:
    head = hook_head(pose)
    if head is None or head == hand:
        return []
    pieces, span = Pieces(), sub(head, hand)
    pieces.limb(hand, head, boldness * CABLE * pose.radius, DARK)
    add_claw(pieces, head, unit(span), clamp(GROWTH * length(span), SMALLEST * pose.radius, LARGEST * pose.radius))
    return [pieces.model()]


def add_claw(pieces: Pieces, tip: Vec, direction: Vec, size: float) -> None:
    """A shank with three barbs."""
    pieces.limb(add_scaled(tip, direction, -size), tip, 0.12 * size, BRASS)
    for angle in (0.0, 120.0, 240.0):
        out = rotate(about(direction, angle), square_to(direction))
        pieces.limb(tip, add_scaled(add_scaled(tip, direction, -0.55 * size), out, 0.5 * size), 0.08 * size, BRASS)
