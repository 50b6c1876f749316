"""A snapshot's records, read back into what a client draws. `quantize` makes them."""

import struct
from dataclasses import dataclass, field

from footwork.character.body_state import DEAD, Vitals, mode_name
from footwork.character.profile import Profile, moveset_of
from footwork.errors import Malformed, ProfileError
from footwork.geometry.trig import cosine, sine
from footwork.geometry.vector import Vec, add_scaled, length, scale, sub, zero
from footwork.net.protocol.quantize import BODY_VALUES, EXACT_VALUES, PER_DEGREE, PER_HEALTH, PER_METRE, frame_of
from footwork.net.protocol.snapshots import MAX_VALUES
from footwork.state.fields import MAX_STEPS
from footwork.view.pose import Pose, Sample
from footwork.world.world import World

# With these, one record always fits a datagram.
MAX_SHOWN_VALUES = MAX_VALUES - BODY_VALUES - EXACT_VALUES


@dataclass(slots=True)
class Member:
    """A character as the roster has it. `version` counts its changes of profile."""

    id: int
    name: str
    profile: Profile
    version: int
    items: dict[str, int] = field(default_factory=dict)  # they change seldom, so they come on the stream


def check_showable(profile: Profile) -> None:
    count = sum(each.most_numbers() for each in moveset_of(profile).shown)
    if count > MAX_SHOWN_VALUES:
        raise ProfileError(
            f"this profile's moves show up to {count} numbers, and the limit online is {MAX_SHOWN_VALUES}"
        )


def read_vitals(values: list[int], profile: Profile) -> Vitals:
    lost, score, deaths = values
    return Vitals(max(profile.health.max - lost / PER_HEALTH, 0.0) if lost >= 0 else 0.0, score, deaths)


def read_character(values: list[int], member: Member, world: World) -> tuple[Sample, int]:
    """Its sample, with no velocity, and the index of the mover that it stands on or hangs from."""
    if len(values) < BODY_VALUES or max(map(abs, values)) > MAX_STEPS:
        raise Malformed("a character is out of range")
    x, y, z, yaw, pitch, shots, grounded, ground, mode, height, slot, shot_slot, teleports, version = values[:14]
    profile = member.profile
    if version != member.version or not DEAD <= mode < len(moveset_of(profile).names):
        raise Malformed("a character doesn't fit its profile")
    north, west, up = frame_of(values[14:17])
    vitals = read_vitals(values[17:BODY_VALUES], profile)
    forward = add_scaled(scale(north, cosine(yaw / PER_DEGREE)), west, sine(yaw / PER_DEGREE))
    rest = iter(values[BODY_VALUES:])
    shown = {each.label: each.dequantize(rest) for each in moveset_of(profile).shown}
    pose = Pose(
        member.id,
        member.name,
        _exact((x / PER_METRE, y / PER_METRE, z / PER_METRE), list(rest)),
        zero(),
        up,
        forward,
        add_scaled(scale(forward, cosine(pitch / PER_DEGREE)), up, sine(pitch / PER_DEGREE)),
        profile.body.radius,
        _height(height, profile),
        bool(grounded),
        mode_name(moveset_of(profile).names, mode, bool(grounded)),
        shown,
        moveset_of(profile).weapon_name(slot),
        vitals.health,
        vitals.score,
        vitals.deaths,
        world.layout.planar,
        surface="" if grounded in (0, 1) else world.surface(ground, grounded - 1).name,
    )
    return Sample(pose, north, teleports, shots, shot_slot), ground


def _exact(rounded: Vec, words: list[int]) -> Vec:
    if len(words) != EXACT_VALUES:
        return rounded
    x, y, z = struct.unpack("<3d", struct.pack("<6I", *[word & 0xFFFFFFFF for word in words]))
    if not length(sub((x, y, z), rounded)) < 1.0:
        raise Malformed("a character is in two places")
    return (x, y, z)


def _height(steps: int, profile: Profile) -> float:
    body = profile.body
    return body.height if steps >= round(body.height * PER_METRE) else max(steps / PER_METRE, 2.0 * body.radius)
