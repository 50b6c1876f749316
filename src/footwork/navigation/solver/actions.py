"""Random inputs, of the kinds that players give. It knows no move: it learns which buttons do something."""

from random import Random
from typing import Final, final

from footwork.character.actor import Actor
from footwork.character.body_state import NO_MODE
from footwork.character.character import actor_of
from footwork.character.input import AIM, CLIMB, FIRE, JUMP, RELOAD, USE, Button, Input
from footwork.character.profile import Profile
from footwork.geometry.trig import cosine, sine
from footwork.geometry.vector import Vec, add_scaled, cross, dot, flatten, is_zero, lerp, scale, sub, unit, zero
from footwork.navigation.steering import steer
from footwork.simulation.simulation import Simulation
from footwork.world.layout.layout import Layout
from footwork.world.level import Level

UNLIKELY: Final = 0.003  # the chance of a button that did nothing in the trial, and yet may somewhere
LIKELY: Final = 0.2
SIGHT: Final = 60.0  # metres


@final
class Actions:
    def __init__(self, layout: Layout, profile: Profile, random: Random) -> None:
        self._random = random
        self._planar = layout.planar
        self._slots = max(len(profile.weapons), 1)
        useful = useful_buttons(profile, layout.planar) & ~(AIM | RELOAD)
        useful |= CLIMB if layout.climbables or layout.carried_climbables or "wall_slide" in profile.moves else 0
        useful |= USE if any("use" in spec.hooks for spec in layout.entities) else 0
        self._chances = [(int(each), LIKELY if useful & int(each) else UNLIKELY) for each in Button]
        self._faces = [face for part in layout.parts for face in part.triangles[:20000]]
        self.landmarks: list[Vec] = []  # worth making for
        self._heading = zero()
        self._look = zero()
        self._buttons = self._slot = 0
        self._spice = self._jumpiness = self._restlessness = 1.0
        self._lift = 0.0
        self._shoots = useful & FIRE != 0
        self._shot = 0  # inputs that are left of an aimed shot
        self.calm = False  # whether this try changes its input seldom

    def begin(self, actor: Actor) -> None:
        """A new try. One that is on the move is apt to go on as it was."""
        moving, chance = actor.moving, self._random.random()
        self._buttons, self._slot, self._look = actor.state.held, max(actor.state.slot, 0), zero()
        if self._slots > 1 and self._random.random() < 0.2:
            self._slot = int(self._slots * self._random.random())
        self._spice = (0.0, 0.5, 1.0, 2.0)[int(4.0 * self._random.random())]
        self._restlessness = 1.0 if self._random.random() < 0.7 else 0.4
        self._lift = 1.0 if self._random.random() < 0.3 else 0.0
        self._jumpiness = (0.45, 0.45, 0.15, 0.02)[int(4.0 * self._random.random())]
        self._heading = unit(flatten(moving.velocity, moving.up))
        if not moving.grounded and chance < 0.5:
            self._look = actor.body.look
        elif chance < 0.85 or is_zero(self._heading):
            self._new_heading(actor)
        if is_zero(self._look) and self._spice > 0.0 and self._random.random() < 0.4:
            self._look = self._new_look(actor)
        is_held = actor.state.mode != NO_MODE
        self._shot = 2 if self._shoots and moving.grounded and not is_held and self._random.random() < 0.4 else 0
        self.calm = self._shot > 0 or (is_held and self._random.random() < 0.6)
        if self._shot > 0:
            self._slot, self._look = int(self._slots * self._random.random()), self._raised(moving.up, 10.0, 90.0)
        self._lift = 1.0 if self.calm and self._random.random() < 0.4 else self._lift

    def _new_heading(self, actor: Actor) -> None:
        random, moving = self._random, actor.moving
        chance, right = random.random(), cross(moving.north, moving.up)
        if self._planar:
            self._heading = scale(right, 1.0 if chance < 0.5 else -1.0)
        elif chance < 0.35 and self.landmarks:
            self._heading = unit(flatten(sub(self._nearer(actor), moving.position), moving.up))
        else:
            turn = 90.0 * int(4.0 * random.random()) if chance < 0.55 else 360.0 * random.random()
            self._heading = add_scaled(scale(moving.north, cosine(turn)), right, sine(turn))

    def _nearer(self, actor: Actor) -> Vec:
        """Of two landmarks."""
        first, second = self._random.choice(self.landmarks), self._random.choice(self.landmarks)
        one, other = sub(first, actor.moving.position), sub(second, actor.moving.position)
        return first if dot(one, one) < dot(other, other) else second

    def duration(self) -> float:
        """In seconds, of the next input."""
        chance = self._random.random()
        if self._shot > 0:
            return (0.6 + 0.6 * chance) if self._shot == 2 else 0.6
        return 0.04 + 0.5 * chance * chance + (1.2 * self._random.random() if self._random.random() < 0.12 else 0.0)

    def next(self, actor: Actor) -> Input:
        random, up = self._random, actor.moving.up
        if self._shot > 0:  # it stands, holds the trigger, lets go, and waits to see
            self._shot, self._buttons = self._shot - 1, 0
            return steer(actor, zero(), self._look, FIRE if self._shot > 0 else 0, 0.0, self._slot)
        if self.calm and actor.state.mode != NO_MODE and random.random() < 0.93:
            return self._carry_on(actor)
        chance = random.random()
        if chance < 0.12:
            self._new_heading(actor)
        elif chance < 0.3 and not self._planar:
            self._heading = unit(add_scaled(self._heading, cross(self._heading, up), random.random() - 0.5))
        self._heading = unit(flatten(self._heading, up))
        if random.random() < 0.25 * self._restlessness:
            self._look = self._new_look(actor) if self._spice > 0.0 else zero()
        for button, likelihood in self._chances:
            if self._buttons & button:
                self._buttons ^= (
                    button if random.random() < (0.15 if button == CLIMB else 0.35) * self._restlessness else 0
                )
            elif random.random() < (self._jumpiness if button == JUMP else likelihood * self._spice):
                self._buttons |= button
        stick, chance = self._heading if random.random() < 0.88 else zero(), random.random()
        if random.random() < 0.4 * self._restlessness:
            self._lift = 1.0 if chance < 0.3 else -1.0 if chance < 0.4 else 0.0
        lift = self._lift
        if self._planar and lift != 0.0 and random.random() < 0.4:
            stick = zero()
        return steer(
            actor, stick, self._heading if is_zero(self._look) else self._look, self._buttons, lift, self._slot
        )

    def _carry_on(self, actor: Actor) -> Input:
        """In the hold of a move, it climbs, or pushes the way that it is going, and keeps its buttons as they are."""
        way = flatten(actor.moving.velocity, actor.moving.up)
        self._heading = self._heading if dot(way, way) < 0.01 else unit(way)
        self._lift = 1.0 - abs(self._lift) if self._random.random() < 0.08 else self._lift
        stick = self._heading if self._lift == 0.0 else zero()
        return steer(actor, stick, self._look, self._buttons, self._lift, self._slot)

    def _raised(self, up: Vec, least: float, most: float) -> Vec:
        """Along its way, and that many degrees up."""
        rise = least + (most - least) * self._random.random()
        return add_scaled(scale(self._heading, cosine(rise)), up, sine(rise))

    def _new_look(self, actor: Actor) -> Vec:
        """Zero is along its way."""
        random, up = self._random, actor.moving.up
        chance = random.random()
        if chance < 0.3:
            return zero()
        if chance < 0.42:
            return add_scaled(scale(self._heading, -0.4 * random.random()), up, -1.0)
        if chance < 0.75 or not self._faces:
            return self._raised(up, -25.0, 85.0)
        for _ in range(8):
            face = random.choice(self._faces)
            way = sub(lerp(lerp(face.a, face.b, random.random()), face.c, 0.5 * random.random()), actor.body.eye)
            if dot(way, way) < SIGHT * SIGHT:
                return way
        return zero()


def useful_buttons(profile: Profile, planar: bool) -> int:
    """Those that change a character's state, running or jumping in a small room."""
    room = Level(planar=planar)
    room.add_box((-99.0, -9.0, -99.0), (99.0, 0.0, 99.0))
    simulation = Simulation(room)
    hero = simulation.spawn(profile)
    start, endings = simulation.save(), []
    for button in [0, *[int(each) for each in Button]]:
        simulation.restore(start)
        trace = []
        for tick in range(60):
            pressed = (button if tick % 30 > 15 else 0) | (JUMP if tick > 30 else 0)
            hero.input = Input((1.0, 0.0) if planar else (0.0, 1.0), pitch=-80.0, aim=-80.0, buttons=pressed)
            simulation.step()
            trace.append((hero.position, actor_of(hero).record().save()[2:]))
        endings.append(trace)
    return sum([int(each) for index, each in enumerate(Button) if endings[index + 1] != endings[0]])
