"""How the weapon moves in the view: bob, recoil, aiming, and the kick in the field of view."""

from collections.abc import Sequence
from math import sin, tau

from footwork.character.character import Character, actor_of
from footwork.character.event import Event
from footwork.character.input import AIM, buttons_of
from footwork.character.profile import moveset_of
from footwork.geometry.vector import flatten, length, sub
from footwork.view.easing import eased
from footwork.view.pose import Pose
from footwork.weapons.gun import Gun

# Metres sideways and vertically at full speed, radians a second of the sideways swing, and the share left when aiming.
BOB_ACROSS, BOB_UP = 0.08, 0.06
BOB_SPEED = 10.0
AIMED_BOB = 0.25
# Per second: how fast each follows or recovers.
BOB_RATE = 10.0
AIM_RATE = 16.0
RECOVERY_RATE = 9.0
DIP_RATE = 22.0


class Hands:
    def __init__(self) -> None:
        self.dip = self.aim = self.recoil = self.kick = 0.0
        self.zoom = self.look_speed = 1.0
        self._weapon: str | None = None
        self._phase = self._sway = 0.0

    @property
    def bob(self) -> tuple[float, float]:
        size = self._sway * (1.0 + (AIMED_BOB - 1.0) * self.aim)
        return BOB_ACROSS * size * sin(self._phase), BOB_UP * size * sin(2.0 * self._phase)

    def follow(self, pose: Pose, character: Character, events: Sequence[Event], dt: float) -> None:
        weapons, actor = moveset_of(character.profile).weapons, actor_of(character)
        if self._weapon not in (None, pose.weapon):  # the next comes up from below, at rest
            self.dip, self.aim, self.recoil = 1.0, 0.0, 0.0
        self._weapon = pose.weapon
        lowered = pose.mode in ("vault", "dead")
        self.dip = eased(self.dip, float(lowered), DIP_RATE, dt)

        held = weapons.get(pose.weapon)
        aimed = held if isinstance(held, Gun) and buttons_of(character.input) & AIM and not lowered else None
        self.aim = eased(self.aim, float(aimed is not None), AIM_RATE, dt)
        self.zoom = eased(self.zoom, aimed.aim_fov if aimed else 1.0, AIM_RATE, dt)
        self.look_speed = eased(self.look_speed, aimed.aim_look if aimed else 1.0, AIM_RATE, dt)

        speed = length(flatten(sub(pose.velocity, actor.moving.carry), pose.up))
        running = pose.grounded and pose.mode != "slide" and actor.body.run_speed > 0.0
        self._sway = eased(self._sway, min(speed / actor.body.run_speed, 1.0) if running else 0.0, BOB_RATE, dt)
        self._phase = (self._phase + BOB_SPEED * dt) % tau

        self.recoil, self.kick = eased(self.recoil, 0.0, RECOVERY_RATE, dt), eased(self.kick, 0.0, RECOVERY_RATE, dt)
        for event in events:
            gun = weapons.get(event.name) if event.kind == "shot" and event.character == pose.id else None
            if isinstance(gun, Gun):
                self.recoil = min(self.recoil + gun.recoil, gun.max_recoil)
                self.kick = min(self.kick + gun.kick, gun.max_kick)
