"""A character from the inside: its state, and its share of a tick. `Character` and `Body` are its public faces."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from footwork.character.body import Body
from footwork.character.body_state import ADRIFT, AS_LOOK, DEAD, MAX_ITEMS, MAX_SCORE, NEVER, NO_MODE, BodyState, Vitals
from footwork.character.character import Character
from footwork.character.command import Command, Lags
from footwork.character.event import Event
from footwork.character.input import AIM, BLAST, FIRE, HOOK, Input, buttons_of, from_steps, steering_of, steps_of
from footwork.character.profile import Profile, moveset_of
from footwork.character.queries.shot import Strike
from footwork.errors import FootworkError
from footwork.geometry.trig import arctangent, cosine, sine
from footwork.geometry.vector import Vec, add_scaled, clamp, cross, dot, is_zero, scale, zero
from footwork.motor.bouncing import bounce, note_landing
from footwork.motor.motor import Motor
from footwork.motor.placing import place, teleport
from footwork.motor.probe import Probe
from footwork.motor.riding import ride
from footwork.motor.state import MotorState
from footwork.motor.travel import travel
from footwork.motor.turning import obey_gravity, seen
from footwork.motor.volumes import touched
from footwork.state.record import Record
from footwork.state.settings import check_item
from footwork.world.gravity import NO_FIELD, winner
from footwork.world.mover import Nearby
from footwork.world.world import Hit

if TYPE_CHECKING:
    from footwork.character.characters import Characters

# How far a stick must be pulled down to drop through a one-way platform or a hole. A diagonal does.
DROP_LIFT: Final = -0.7
# A body that faces the way that it moves turns at this many degrees a second, and faces its look while it aims.
TURN_SPEED: Final = 900.0
AIMING: Final = FIRE | AIM | HOOK | BLAST

# Damage from `hurt`, for the next tick: its amount, its attacker and its cause.
Wound = tuple[float, Character | None, str]


@final
class Actor:
    def __init__(self, identity: int, name: str, profile: Profile, characters: Characters) -> None:
        self.id = identity
        self.name = name
        self.characters = characters
        self.world = characters.world
        self.moving = MotorState()
        self.state = BodyState()
        self.vitals = Vitals(profile.health.max)
        self.edits = 0  # counts changes made from outside a tick, which a server must tell the owner of
        # For the next tick.
        self.input = Input()
        self.taps = 0
        self.lags: Lags = (0, 0)
        self.wounds: tuple[Wound, ...] = ()
        self.lost_mode = ""  # that a change of profile took away, and whose end is still to be reported
        # The rest describes the tick in progress, and is not saved.
        self.tick = 0
        self.events: list[Event] = []
        self.start = zero()  # where it began
        self.was_grounded = False  # as the moves left it, so a jump is no fall
        self.pressed = 0
        self.stick = zero()
        self.pace = 1.0
        self.pace_scale = self.gravity_scale = 1.0
        self.walked = False  # the mode has left its velocity to the walk
        self.turning_to = zero()
        self.calling = NO_MODE  # the move that is running, to name if it raises
        self.triggers: Nearby | None = None
        self.signals: dict[str, int] | None = None
        self.posts: dict[str, list[Hit]] | None = None
        self.volley = 0  # shots
        self.volley_look = zero()
        self.strikes: tuple[Strike, ...] = ()
        self.faces_move = False
        self.profile = profile
        self.moveset = moveset_of(profile)
        self.states: tuple[Any, ...] = ()  # of its moves
        self.motor = self._new_motor()
        self.body = Body(self)
        self.character = Character(self)
        self._new_moves()

    def _new_motor(self) -> Motor:
        body = self.profile.body
        probe = Probe(self.world, self.moving, body.radius, body.step_height, body.max_slope, body.shape == "flat")
        self.faces_move = body.facing == "move"
        return Motor(probe, self.characters.dt)

    def refit(self, profile: Profile) -> None:
        """Take another profile, with its moves' state afresh."""
        self.vitals.health = self.vitals.health / self.profile.health.max * profile.health.max
        self.profile, self.moveset = profile, moveset_of(profile)
        self.motor = self._new_motor()
        self.body = Body(self)
        self.characters.note_change()
        self._new_moves()

    def transfer(self, characters: Characters) -> None:
        """Go to another level's world, where `teleport` must come next. It keeps its items, score and kept state."""
        old = self.state
        self.characters, self.world, self.triggers = characters, characters.world, None
        self.state = BodyState(slot=old.slot, shots=old.shots, shot_slot=old.shot_slot, made=old.made)
        self.state.item_names, self.state.item_counts = old.item_names, old.item_counts
        self.state.held = old.held  # or a button that is still down would be pressed again
        if old.announced_mode != NO_MODE:
            self.lost_mode = self.moveset.names[old.announced_mode]
        self.vitals.health, self.wounds = self.profile.health.max, ()
        self.moving.grounded = False
        self.motor = self._new_motor()
        self.body = Body(self)

    def _new_moves(self) -> None:
        self.states = tuple([schema.new() for schema in self.moveset.move_schemas])
        self.state.mode, self.moving.height = NO_MODE, self.profile.body.height

    def reset_moves(self) -> None:
        self.states = tuple([each.renewed(self.states[index]) for index, each in enumerate(self.moveset.move_schemas)])
        self.state.launched_at = NEVER
        self.state.mode = NO_MODE
        self.moving.height = self.profile.body.height

    def record(self) -> Record:
        """The state that its owner predicts."""
        return Record(self.moveset.schemas, (self.moving, self.state, *self.states))

    @property
    def command(self) -> Command:
        return Command(steps_of(self.input), self.taps, self.lags)

    @command.setter
    def command(self, command: Command) -> None:
        if command.steps != steps_of(self.input):
            self.input = from_steps(command.steps)
        self.taps, self.lags = command.pressed, command.lags

    def lend(self) -> Body:
        """Its body, for a behaviour that acts on it outside its own turn."""
        entities = self.characters.entities
        self.tick, self.events = self.world.tick + (0 if entities.in_tick else 1), entities.events
        if entities.before_moves():
            self.pressed, self.stick, self.pace, self.signals, self.posts = 0, zero(), 1.0, None, None
            self.start, self.motor.probe.drops = self.moving.position, False
            self.pace_scale = self.gravity_scale = 1.0
            self.motor.begin_tick()
        if not entities.in_tick:
            self.edits += 1
        return self.body

    def items(self) -> dict[str, int]:
        return dict(zip(self.state.item_names, self.state.item_counts, strict=False))

    def add_items(self, name: object, count: int) -> bool:
        """Returns false, and changes nothing, if that would leave fewer than none."""
        items, item = self.items(), check_item(name, "item")
        items[item] = items.get(item, 0) + count
        if items[item] < 0:
            return False
        names = sorted([each for each in items if items[each] > 0])
        if len(names) > MAX_ITEMS:
            raise FootworkError(f"a character can have at most {MAX_ITEMS} kinds of item")
        self.state.item_names, self.state.item_counts = (
            tuple(names),
            tuple([min(items[each], MAX_SCORE) for each in names]),
        )
        return True

    def possible_height(self, height: float) -> float:
        return clamp(height, 2.0 * self.profile.body.radius, self.profile.body.height)

    def is_tangible(self) -> bool:
        return self.state.dead_ticks == 0 and not self.moving.passing

    def has_heading(self) -> bool:
        return self.faces_move and self.state.heading != AS_LOOK

    def heading(self) -> Vec:
        """The body's `facing`."""
        if not self.has_heading():
            return self.body.forward
        north, yaw = self.moving.north, self.state.heading
        if self.motor.probe.planar:
            return scale(cross(north, self.moving.up), -1.0 if yaw > 0.0 else 1.0)
        return add_scaled(scale(north, cosine(yaw)), cross(self.moving.up, north), sine(yaw))

    def facing(self) -> Vec:
        """The same, as it is drawn."""
        if not self.motor.probe.planar:
            return seen(self.moving, self.heading())
        right = cross(self.moving.north, self.moving.lean)
        is_right = self.state.heading <= 0.0 if self.has_heading() else dot(self.body.look, right) >= 0.0
        return right if is_right else scale(right, -1.0)

    def _turn(self) -> None:
        state, north, planar = self.state, self.moving.north, self.motor.probe.planar
        way = self.stick if is_zero(self.turning_to) else self.turning_to
        aims = state.held & AIMING != 0 or (planar and is_zero(way) and self.input.aim != 0.0)
        if aims or (state.heading == AS_LOOK and is_zero(way)):
            way = self.body.forward
        if not is_zero(way):
            yaw = arctangent(dot(way, cross(self.moving.up, north)), dot(way, north))
            if not (aims or planar or state.heading == AS_LOOK):
                most = TURN_SPEED * self.motor.dt
                yaw = _wrapped(state.heading + clamp(_wrapped(yaw - state.heading), -most, most))
            state.heading = yaw

    def note_launch(self, frees: bool) -> None:
        state, tick = self.state, self.world.tick - (1 if self.characters.entities.updating else 0)
        state.launched_at, state.launch_frees = tick, frees or (state.launch_frees and state.launched_at == tick)

    def signal_launch(self) -> None:
        self.body.signal("boosted")
        if self.state.launch_frees:
            self.body.signal("launched")
            self.body.signal("thrown")

    def carrier(self) -> int:
        """The part that others draw it with."""
        return self.moving.ground if self.moving.grounded else self.state.held_part

    def shown_mode(self) -> int:
        return DEAD if self.state.dead_ticks > 0 else self.state.mode

    def report(self, kind: str, point: Vec, normal: Vec, speed: float, name: str) -> None:
        event = Event(self.tick, self.id, kind, point, normal, speed, name)
        event.entity = self.characters.entities.running_id()
        self.events.append(event)

    def die(self, events: list[Event]) -> None:
        self.events = events
        height = self.moving.height  # there may be no room to stand
        self._announce(NO_MODE)
        self.reset_moves()
        self.moving.height = height
        self.vitals.deaths += 1
        self.state.dead_ticks = self.body.ticks(self.profile.health.respawn_time)
        if self.state.dead_ticks == 0:
            self.respawn()

    def teleport(self, at: Vec) -> None:
        self.reset_moves()
        teleport(self.motor, at, 0.0)
        self.state.teleported_at = self.world.tick
        self.start, self.was_grounded = self.moving.position, self.moving.grounded

    def act(self, tick: int, events: list[Event]) -> None:
        """Ride, turn, update the moves, pick a mode, steer and travel."""
        self._begin(tick, events)
        if not (self.moving.passing or ride(self.motor)):
            self.perish("crushed", "")
        if self.world.layout.gravity.fields and obey_gravity(self.motor):
            field, fields = winner(self.moving.fields), self.world.layout.gravity.fields
            self.body.emit("gravity", None, self.moving.up, "" if field == NO_FIELD else fields[field].name)
        if self.state.dead_ticks > 0:
            self.stick = zero()
            self.body.walk(1.0)
        else:
            self._aim_stick()
            self._run_moves()
            if self.faces_move:
                self._turn()
        self.calling = NO_MODE
        if self.motor.passing != self.moving.passing:
            self._change_phase()
        if self.moving.rebound > 0.0:
            self._bounce()
        self.motor.lift_off()
        self.was_grounded = self.moving.grounded
        travel(self.motor)

    def _change_phase(self) -> None:
        """It starts to pass through solids, or stops."""
        moving = self.moving
        moving.passing, before = self.motor.passing, moving.position
        if not moving.passing:
            place(self.motor, before)
            moving.teleports += moving.position != before
            self.start = moving.position

    def _bounce(self) -> None:
        moving, name = self.moving, self.motor.surface().name
        if not moving.grounded and self.state.mode != NO_MODE:  # a move has taken it off the ground
            moving.rebound = 0.0
            return
        speed = moving.rebound
        if bounce(self.motor, self.body.gravity):
            self.report("bounce", moving.position, moving.up, speed, name)

    def _begin(self, tick: int, events: list[Event]) -> None:
        state, buttons = self.state, buttons_of(self.input)
        self.tick, self.events, self.start = tick, events, self.moving.position
        self.pressed, self.taps, self.volley = (buttons & ~state.held) | self.taps, 0, 0
        state.held, state.held_part = buttons, ADRIFT
        self.pace_scale = self.gravity_scale = 1.0
        self.turning_to = zero()
        if self.moveset.slots:
            self._choose_weapon()
        if self.signals is not None or self.posts is not None or self.strikes:
            self.signals, self.posts, self.strikes = None, None, ()
        self.motor.probe.drops = self.body.lift <= DROP_LIFT
        self.motor.begin_tick()
        if state.launched_at != NEVER and state.launched_at == tick - 1:
            self.signal_launch()
        if self.lost_mode:
            self.body.emit(self.lost_mode + "_end")
            self.lost_mode = ""

    def _choose_weapon(self) -> None:
        """One that it lacks changes nothing. If it has lost the one in hand, it takes its first."""
        if self._has_slot(self.input.slot):
            self.state.slot = self.input.slot
        elif not self._has_slot(self.state.slot):
            held = [slot for slot in range(len(self.moveset.slots)) if self._has_slot(slot)]
            self.state.slot = held[0] if held else -1

    def _has_slot(self, slot: int) -> bool:
        name = self.moveset.weapon_name(slot)
        if not name:
            return False
        wielder = self.moveset.wielders[name]
        return wielder.move.has_weapon(self.body, self.states[wielder.index], name)

    def _aim_stick(self) -> None:
        """Once a tick, after a platform has turned the frame."""
        if self.motor.probe.planar:
            self.stick = scale(self.body.right, self.input.axes[0])
            return
        across, ahead = steering_of(self.input)
        forward = self.body.forward
        self.stick = add_scaled(scale(forward, ahead), cross(forward, self.moving.up), across)

    def _run_moves(self) -> None:
        body = self.body
        for each in self.moveset.updaters:
            self.calling = each.index
            each.move.update(body, self.states[each.index])
        self.calling = mode = self._choose_mode()
        if mode == NO_MODE:
            if self.moving.height != self.profile.body.height:  # a mode has ended with no room to stand
                body.resize(self.profile.body.height)
            body.walk(1.0)
        else:
            self.pace, self.walked = 1.0, False
            self.moveset.ranked[mode].move.steer(body, self.states[mode])
            if not self.walked and self.state.launched_at < self.tick:  # the move has caught it
                self.state.launched_at = NEVER

    def finish(self, events: list[Event]) -> None:
        """Report what the motion led to: landings, contacts, volumes and respawns."""
        body, moving, self.events = self.body, self.moving, events
        if self.state.dead_ticks == 0:
            for each in self.moveset.finishers:
                self.calling = each.index
                each.move.finish(body, self.states[each.index])
        self.calling = NO_MODE
        if self.state.touching and self.characters.entities.count == 0 and not self.characters.entities.props:
            self.state.touching = self.state.touching_since = ()
        if moving.grounded and self.state.launched_at < self.tick:
            self.state.launched_at = NEVER
        if moving.grounded and not self.was_grounded:
            name = self.motor.surface().name
            self.report("land", moving.position, moving.ground_normal, self.motor.landing_speed, name)
            if moving.surface != 0:
                note_landing(self.motor, self.start)
        elif self.was_grounded and not moving.grounded:
            body.emit("fall")
        for touch in self.motor.touches:
            mover = self.world.mover(touch.mover)
            if mover is not None and mover.part.movable:
                self.report("contact", touch.point, touch.normal, touch.speed, mover.part.name)
        if self.state.dead_ticks > 0:
            self.state.dead_ticks -= 1
            if self.state.dead_ticks == 0:
                self.respawn()
            return
        if moving.passing:
            return
        if self.world.layout.zones.tree.root is not None:
            self._meet_volumes()
        if self.world.is_lost(moving.position):
            self.perish("lost", "")

    def _choose_mode(self) -> int:
        body, state, mode = self.body, self.state, NO_MODE
        for each in self.moveset.claimers:
            self.calling = each.index
            if each.move.claims(body, self.states[each.index]):
                mode = each.index
                break
        if mode != state.mode or mode != state.announced_mode:
            if state.mode != NO_MODE:
                self.calling = state.mode
                self.moveset.ranked[state.mode].move.leave(body, self.states[state.mode])
            self._announce(NO_MODE)
            self.calling = state.mode = mode
            self._announce(mode)
            if mode != NO_MODE:
                self.moveset.ranked[mode].move.enter(body, self.states[mode])
        return mode

    def _announce(self, mode: int) -> None:
        names, before = self.moveset.names, self.state.announced_mode
        if before != NO_MODE:
            self.body.emit(names[before] + "_end")
        if mode != NO_MODE:
            self.body.emit(names[mode] + "_start")
        self.state.announced_mode = mode

    def _meet_volumes(self) -> None:
        body, state = self.body, self.state
        at_goal, checkpoint = False, None
        for volume in touched(self.motor.probe, self.start):
            if volume.kind == "hazard":
                self.perish("hazard", volume.name)
                return
            if volume.kind == "checkpoint":
                checkpoint = volume
            else:
                if not (state.at_goal or at_goal):
                    self.report("goal", body.position, zero(), 0.0, volume.name)
                at_goal = True
        state.at_goal = at_goal
        if checkpoint is not None and checkpoint.respawn != state.home:
            state.home = checkpoint.respawn
            self.report("checkpoint", state.home, zero(), 0.0, checkpoint.name)

    def perish(self, cause: str, name: str) -> None:
        self.report(cause, self.moving.position, zero(), 0.0, name)
        self.respawn()

    def respawn(self) -> None:
        self.state.dead_ticks, self.vitals.health = 0, self.profile.health.max
        self._announce(NO_MODE)
        self.teleport(self.state.home)
        self.motor.begin_tick()
        self.body.emit("respawn")


def _wrapped(degrees: float) -> float:
    return degrees - 360.0 if degrees > 180.0 else degrees + 360.0 if degrees < -180.0 else degrees
