"""Shots on a client. None is sent: each is made from a counter, the player's own as predicted and others' as drawn.

They are cast against what is on screen, only to place the effects.
"""

from collections.abc import Sequence
from functools import partial

from footwork.character.actor import Actor
from footwork.character.event import Event
from footwork.character.profile import Profile, moveset_of
from footwork.character.queries.hitbox import Hitbox
from footwork.character.queries.shot import Aim
from footwork.combat.entity_rewind import cast_rewound
from footwork.entity.entities import Entities
from footwork.view.pose import Pose, Sample, is_planar

# Shots shown for one change of a counter. More is a blackout, or a lie.
MAX_BURST = 256
# Seconds for which a shot that a correction took back may still turn up: in a correction, and in steady fire.
DELAYED, MOVED = 12.0, 0.5

# A shot that is still to be shown: its tick, its slot and its number.
Due = tuple[int, int, int]


class OwnShots:
    """A replay gains the counter nothing, so it shows nothing."""

    def __init__(self, tick_rate: int) -> None:
        self._tick_rate = tick_rate
        self._count: int | None = None
        self._slot = 0
        self._undone = self._undone_slot = self._undone_at = 0  # shots that were shown, but haven't happened yet

    def gained(self, actor: Actor, tick: int, corrected: bool) -> list[Due]:
        state = actor.state
        before, slot_before = state.shots if self._count is None else self._count, self._slot
        self._count, self._slot = state.shots, state.shot_slot
        if state.shots < before:
            self._undone = before - state.shots + (self._undone if self._undone_slot == slot_before else 0)
            self._undone_slot, self._undone_at = slot_before, tick
        if state.dead_ticks > 0 or tick - self._undone_at > DELAYED * self._tick_rate:
            self._undone = 0
        if state.shots > before and self._undone and self._undone_slot == state.shot_slot:
            automatic = getattr(_weapon(actor.profile, state.shot_slot), "automatic", False)
            if corrected or (automatic and tick - self._undone_at < MOVED * self._tick_rate):
                repeats = min(state.shots - before, self._undone)
                before, self._undone = before + repeats, self._undone - repeats
        return [(tick, state.shot_slot, number) for number in range(max(before, state.shots - MAX_BURST), state.shots)]


def gained_between(before: Sample, after: Sample, start: int, end: int, profile: Profile, tick_rate: int) -> list[Due]:
    """Another character's shots between two snapshots, spread over the ticks that they were fired in."""
    first, count = max(before.shots, after.shots - MAX_BURST), min(after.shots - before.shots, MAX_BURST)
    rate = getattr(_weapon(profile, after.shot_slot), "rate", None)
    # Any more than the last weapon could have fired came from the one before it.
    earlier = 0 if rate is None else count - int(rate * (end - start) / tick_rate + 1.0)
    slots = [before.shot_slot if index < earlier else after.shot_slot for index in range(count)]
    return [(start + (end - start) * (index + 1) // count, slots[index], first + index) for index in range(count)]


def hitbox_of(pose: Pose) -> Hitbox:
    return Hitbox(pose.id, pose.position, pose.up, pose.radius, pose.height)


def shown(
    due: Sequence[Due], shooter: Pose, profile: Profile, entities: Entities, targets: list[Hitbox]
) -> list[Event]:
    solids = partial(cast_rewound, entities, shooter=shooter.id, tick=entities.world.tick, own_tick=entities.world.tick)
    aim = Aim(shooter.id, shooter.eye, shooter.look, shooter.up, is_planar(shooter), solids, lambda *ray: targets)
    return [event for shot in due if (event := moveset_of(profile).cast(*shot, aim)) is not None]


def _weapon(profile: Profile, slot: int) -> object:
    """Its settings. Where they have a `rate` or `automatic`, those place its shots better."""
    return moveset_of(profile).weapons.get(moveset_of(profile).weapon_name(slot))
