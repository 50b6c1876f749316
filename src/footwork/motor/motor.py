"""A character's motor: its state, and the small acts that walking, flying and riding share."""

from typing import Final, final

from footwork.errors import FootworkError, brief
from footwork.geometry.triangle import STATIC
from footwork.geometry.vector import Vec, add, add_scaled, dot, flatten, is_zero, scale, sub, zero
from footwork.motor.footing import step_rise, support
from footwork.motor.probe import Contact, Probe
from footwork.motor.state import MAX_SPEED
from footwork.world.surface import PLAIN, Surface
from footwork.world.world import OF_MOVER

# Surfaces met in one stride or one flight. More than this is a crevice, where stopping is right.
MAX_HITS: Final = 8
LEAST_LIFT: Final = 1e-4
# Metres a second upward that count as leaving the ground.
LIFT_OFF: Final = 1e-6


@final
class Touch:
    """A meeting with a mover, for contact events."""

    def __init__(self, contact: Contact, speed: float) -> None:
        self.mover = contact.triangle.mover
        self.point = contact.point
        self.normal = contact.normal
        self.speed = speed


@final
class Motor:
    def __init__(self, probe: Probe, dt: float) -> None:
        self.probe = probe
        self.state = probe.state
        self.dt = dt
        self.walls = probe.world.workspace.walls  # limits on the motion
        self.brakes = probe.world.workspace.brakes  # the same on the velocity, eased where a wall is moving away
        # The rest describes the tick in progress, and is not saved.
        self.rode = False  # the ground has already carried the character
        self.pushed = zero()
        self.gained = zero()  # the part of the velocity that built up evenly over the tick
        self.slip = zero()  # to be walked as well, for a conveyor or to make up for turning
        self.touches: tuple[Touch, ...] = ()
        self.landing_speed = 0.0
        self.stepped = 0.0  # the height gained on steps and not on slopes, for the camera to ease
        # What the moves have asked for.
        self.corner = 0.0  # the metres by which a corner may be clipped
        self.catches_ledges = False  # in a fall, too
        self.hovering = False  # nothing is ground
        self.passing = False  # nor solid

    def begin_tick(self) -> None:
        self.rode = self.state.grounded
        self.pushed = self.slip = self.gained = zero()
        self.landing_speed = self.stepped = self.corner = 0.0
        self.catches_ledges = self.hovering = self.passing = False
        if self.touches:
            self.touches = ()

    def set_velocity(self, value: Vec) -> None:
        self.state.velocity = self.checked_velocity(value)

    def checked_velocity(self, value: Vec) -> Vec:
        if not dot(value, value) <= 3.0 * MAX_SPEED * MAX_SPEED:
            raise FootworkError(f"a velocity must be finite and under {MAX_SPEED:g} m/s, not {brief(value)}")
        return (value[0], value[1], 0.0) if self.probe.planar else value

    def launch(self, velocity: Vec) -> None:
        """Set the velocity relative to the world, and not to the ground."""
        self.set_velocity(sub(velocity, self.state.carry))
        self.lift_off()

    def accelerate(self, acceleration: Vec) -> None:
        before = self.state.velocity
        self.set_velocity(add_scaled(before, acceleration, self.dt))
        self.gained = add(self.gained, add_scaled(self.state.velocity, before, -1.0))

    def fall(self, gravity: float) -> None:
        self.lift_off()
        if not self.state.grounded:
            self.accelerate(scale(self.state.up, -gravity))

    def lift_off(self) -> None:
        if self.state.grounded and dot(self.state.velocity, self.state.up) > LIFT_OFF:
            self.leave_ground()

    def center(self) -> Vec:
        return add_scaled(self.state.position, self.state.lean, 0.5 * self.state.height)

    def advance(self, motion: Vec) -> Contact | None:
        """Go as far along `motion` as is free. What share that was is in `probe.hit.time`."""
        state = self.state
        contact = self.probe.sweep(state.position, motion)
        if contact is None:
            state.position = add(state.position, motion)
        else:
            state.position = add_scaled(state.position, motion, self.probe.hit.time)
            self.note_touch(contact)
        return contact

    def note_touch(self, contact: Contact) -> None:
        mover = contact.triangle.mover
        if mover == STATIC:
            return
        for touch in self.touches:
            if touch.mover == mover:
                return
        relative = sub(add(self.state.velocity, self.state.carry), self.probe.surface_velocity(contact, self.dt))
        self.touches += (Touch(contact, max(0.0, -dot(relative, contact.normal))),)

    def lift_over(self, contact: Contact) -> float:
        """If a contact is a step, raise the feet to its height. Returns the metres raised."""
        rise = step_rise(self.probe, self.state.position, contact)
        return 0.0 if rise == 0.0 else self._lift(rise)

    def lift_to(self, contact: Contact) -> float:
        return self._lift(dot(sub(contact.point, self.probe.sole(self.state.position)), self.state.up))

    def _lift(self, rise: float) -> float:
        state = self.state
        start = state.position
        self.advance(scale(state.up, rise))
        lifted = dot(sub(state.position, start), state.up)
        if lifted < LEAST_LIFT:
            state.position = start
            return 0.0
        return lifted

    def detour(self, shift: Vec, ahead: Vec) -> bool:
        """Move by `shift`, if that is free and there is then a radius of room `ahead`."""
        probe, start = self.probe, self.state.position
        end = add(start, shift)
        if probe.sweep(start, shift) is not None or probe.sweep(end, scale(ahead, probe.radius)) is not None:
            return False
        self.state.position = end
        return True

    def ground_within(self, reach: float) -> Contact | None:
        """Move down onto ground if there is any within `reach`, and return it."""
        state, probe = self.state, self.probe
        down = scale(state.up, -reach)
        contact = probe.sweep(state.position, down)
        if contact is None:
            return None
        landing = add_scaled(state.position, down, probe.hit.time)
        ground = support(probe, landing, contact)
        if ground is not None:
            state.position = landing
        return ground

    def stand_on(self, ground: Contact) -> None:
        state = self.state
        self.note_touch(ground)
        carry = self.probe.surface_velocity(ground, self.dt)
        state.ground, state.surface = ground.triangle.mover, surface_of(ground)
        if state.surface != 0:
            carry = add(carry, self.flow())
        if not state.grounded:
            relative = sub(add(state.velocity, state.carry), carry)
            self.landing_speed = max(0.0, -dot(relative, state.up))
            state.velocity = flatten(relative, state.up)
        state.grounded, state.ground_normal = True, ground.normal
        if not (is_zero(carry) and is_zero(state.carry)):
            state.carry = carry

    def leave_ground(self) -> None:
        state = self.state
        state.grounded, state.ground, state.surface, state.ground_normal = False, STATIC, 0, zero()

    def surface(self) -> Surface:
        return PLAIN if self.state.surface == 0 else self.probe.world.surface(self.state.ground, self.state.surface)

    def flow(self) -> Vec:
        return flatten(self.probe.world.flow(self.state.ground, self.state.surface), self.state.up)


def surface_of(ground: Contact) -> int:
    triangle = ground.triangle
    return 0 if not triangle.surfaced else triangle.piece if triangle.mover == STATIC else OF_MOVER
