"""The fighting half of a bot. Like a player it must notice an enemy first, and its hand is never quite steady."""

from collections.abc import Sequence
from math import cos, dist, exp, radians, sin, tan
from random import Random

from footwork.character.actor import Actor
from footwork.game.playable import lacking_slots
from footwork.geometry.vector import Vec, add_scaled, dot, length, lerp, sub, unit, zero
from footwork.view.pose import Pose
from footwork.weapons import Gun

AIM_RATE = 14.0  # per second, at which its look follows its wish
SIGHT = 60.0  # metres
IN_VIEW = cos(radians(65.0))
MAX_GLANCES = 4  # enemies that one look round tries, nearest first
# In seconds.
LOOK_INTERVAL = 0.1
REACTION = (0.4, 0.7)  # from seeing an enemy to turning on it
FIRST_SHOT = 0.35  # and from then to firing
STEADYING = 0.4  # more for a gun that can kill with one shot, and as much again if one pellet does
ALERT = 1.5  # after a wound, in which it looks all round
BURST, PAUSE = (0.25, 0.5), (0.35, 0.7)
FLIGHT = 0.7
WOBBLE_INTERVAL = 0.3
SWITCH_INTERVAL = 1.2
# Degrees by which the aim wanders at first and in the end, and per second how fast it settles.
FIRST_ERROR, LAST_ERROR, SETTLE_RATE = 7.0, 2.2, 1.2
TRACKING_RATE = 3.0  # per second: how fast it learns an enemy's velocity, so that a dodge fools it
ON_TARGET = cos(radians(6.0))
WIDEST_SCATTER = 1.5  # metres from the aim, beyond which a gun is the wrong one for the range


def slot_for(guns: dict[int, Gun], distance: float) -> int:
    """The gun that scatters most while still being of use at this distance, or else the one that scatters least.

    A launcher comes first, where its blast is clear of the shooter and it has no long way to fly.
    """
    if launchers := [slot for slot, gun in guns.items() if 1.5 * gun.splash < distance < FLIGHT * gun.speed]:
        return launchers[0]
    reaching = [slot for slot, gun in guns.items() if gun.range >= distance] or list(guns)
    useful = [slot for slot in reaching if distance * tan(radians(guns[slot].spread)) <= WIDEST_SCATTER]
    return (max if useful else min)(useful or reaching, key=lambda slot: guns[slot].spread)


class Gunner:
    def __init__(self, actor: Actor, seed: int) -> None:
        self._actor, profile = actor, actor.profile
        self._guns = {slot: gun for slot, gun in enumerate(profile.weapons.values()) if isinstance(gun, Gun)}
        self._full_health = self._health = profile.health.max
        self._random = Random(seed)
        self.slot = min(self._guns)
        self._enemy: int | None = None
        self._velocity = self._wobble = zero()
        # Moments, by its own clock.
        self._now = self._look_at = self._alert_until = self._reacts_at = self._wobble_at = self._switch_at = 0.0
        self._fire_from = self._fire_until = 0.0

    def watch(self, dt: float, pose: Pose, others: Sequence[Pose]) -> Vec | None:
        """The way to look, if it has an enemy in its sights."""
        self._now += dt
        if pose.health < self._health:
            self._alert_until = self._now + ALERT
        self._health = pose.health
        team = pose.shown.get("team.number") or None
        living = [other for other in others if other.alive and pose.alive and other.shown.get("team.number", 0) != team]
        if self._now >= self._look_at:
            self._look_at = self._now + LOOK_INTERVAL
            self._look_round(pose, living)
        enemy = next((other for other in living if other.id == self._enemy), None)
        if enemy is None or self._now < self._reacts_at:
            return None
        if self._now >= self._switch_at:
            self._switch_at = self._now + SWITCH_INTERVAL
            self.slot = slot_for(self._usable(pose), dist(pose.eye, enemy.center))
        return self._aim(dt, pose, enemy)

    def fires(self, pose: Pose, gaze: Vec | None) -> bool:
        """Whether the trigger is down, while it is trying to look along `gaze`."""
        gun = self._guns[self.slot]
        deadliness = sum(damage >= self._full_health for damage in (gun.damage * gun.pellets, gun.damage))
        ready_at = self._reacts_at + FIRST_SHOT + STEADYING * deadliness
        if gaze is None or self._now < ready_at or dot(pose.look, unit(gaze)) < ON_TARGET:
            return False
        if self._now >= self._fire_from:
            self._fire_until = self._now + (self._random.uniform(*BURST) if gun.automatic else LOOK_INTERVAL)
            self._fire_from = self._fire_until + self._random.uniform(*PAUSE) + 1.0 / gun.rate
        return self._now < self._fire_until

    def _usable(self, pose: Pose) -> dict[int, Gun]:
        """It counts only the rounds that it has to spare, since it can't see into a gun that it has put away."""
        lacking = lacking_slots(self._actor.profile, pose)
        owned = {slot: gun for slot, gun in self._guns.items() if slot not in lacking}
        return {slot: gun for slot, gun in owned.items() if not gun.ammo or gun.ammo in pose.items} or self._guns

    def _look_round(self, pose: Pose, living: list[Pose]) -> None:
        """It keeps to one enemy for as long as that one is in sight."""
        near = [other for other in living if self._could_notice(pose, other)]
        near.sort(key=lambda other: (other.id != self._enemy, dist(other.position, pose.position)))
        seen = next((other.id for other in near[:MAX_GLANCES] if self._sees(pose, other)), None)
        if seen != self._enemy:
            self._enemy, self._velocity = seen, zero()
            self._reacts_at = self._switch_at = self._now + self._random.uniform(*REACTION)

    def _could_notice(self, pose: Pose, other: Pose) -> bool:
        way = sub(other.center, pose.eye)
        heeded = other.id == self._enemy or self._now < self._alert_until or dot(unit(way), pose.forward) > IN_VIEW
        return heeded and length(way) < SIGHT

    def _sees(self, pose: Pose, other: Pose) -> bool:
        return self._actor.world.cast(pose.eye, sub(other.center, pose.eye), True) is None

    def _aim(self, dt: float, pose: Pose, enemy: Pose) -> Vec:
        if self._now >= self._wobble_at:
            self._wobble_at = self._now + WOBBLE_INTERVAL
            self._wobble = (self._random.gauss(), self._random.gauss(), self._random.gauss())
        self._velocity = lerp(enemy.velocity, self._velocity, exp(-TRACKING_RATE * dt))
        # The look trails what it follows, so it is led by as much.
        way = add_scaled(sub(enemy.center, pose.eye), sub(self._velocity, pose.velocity), 1.0 / AIM_RATE)
        gun = self._guns[self.slot]
        if gun.speed > 0.0:
            flight = length(way) / gun.speed
            way = add_scaled(add_scaled(way, self._velocity, flight), pose.up, 0.5 * gun.gravity * flight**2)
        error = LAST_ERROR + (FIRST_ERROR - LAST_ERROR) * exp(-SETTLE_RATE * (self._now - self._reacts_at))
        return add_scaled(way, self._wobble, length(way) * sin(radians(error)))
