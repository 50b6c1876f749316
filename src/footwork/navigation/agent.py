"""`Agent`: makes the inputs that take a character somewhere."""

from typing import Final, final

from footwork import arguments
from footwork.argument_types import Checked, VectorLike
from footwork.character.actor import Actor
from footwork.character.character import Character, actor_of
from footwork.character.input import CLIMB, JUMP, Input
from footwork.errors import FootworkError
from footwork.geometry.trig import cosine, sine
from footwork.geometry.vector import (
    Vec,
    add,
    add_scaled,
    cross,
    dot,
    flatten,
    is_zero,
    length,
    move_toward,
    scale,
    sub,
    unit,
    zero,
)
from footwork.navigation.graph import Link, Node
from footwork.navigation.manoeuvre import FAILED, RUNNING, Attempt, rests
from footwork.navigation.planner import Planner
from footwork.navigation.search import Leg
from footwork.navigation.steering import ARRIVED, is_at, mode_of, steer

TURN_RATE: Final = 10.0  # per second
BRINK_PACE: Final = 0.7
ELBOW_ROOM: Final = 2.2  # radii
SHARP: Final = 0.6  # the cosine of a turn that it brakes for, by a brink
MISHAP: Final = 3.0  # cells, within which a node gets the blame
MAX_NEIGHBOURS: Final = 8
# In seconds.
PATIENCE: Final = 0.5  # with no progress
RETRY: Final = 1.0  # when there is no way
REHEARSAL: Final = 0.1
LOST_IN_AIR: Final = 0.25


@final
class Agent:
    """Steers one character. It only makes inputs, and never changes the game."""

    def __init__(self, planner: Planner, actor: Actor) -> None:
        self._planner = planner
        self._actor = actor
        self._point: Vec | None = None
        self._quarry: Actor | None = None
        self._planned_for = zero()
        self._legs: list[Leg] = []  # the next is last
        self._from: Node | None = None
        self._needs_path = self._no_way = False
        self._attempt: Attempt | None = None
        self._changes = 0
        self._teleports = actor.moving.teleports
        self._nearest = 1e300  # to the next node, so far
        self._stalled = self._aloft = self._waited = self._retry = 0.0  # seconds
        self._stalls = 0
        self._stalled_at = zero()
        self._look = actor.heading()
        self._tick = -1
        self._input = Input()

    def go_to(self, target: VectorLike | Character | None) -> None:
        """Go to a point, or keep following a character. With None it stops. It is cheap to call on every tick."""
        before = self._goal()
        if isinstance(target, Character):
            self._point, self._quarry = None, actor_of(target)
        else:
            planar = self._planner.level.planar
            self._point, self._quarry = None if target is None else arguments.vector(target, "target", planar), None
        goal = self._goal()
        if goal is not None and (before is None or length(sub(goal, before)) > self._planner.graph.spacing):
            self._needs_path, self._no_way, self._retry = True, False, 0.0

    @property
    def arrived(self) -> bool:
        """Whether its feet, or any point up its middle, are within 0.5 m of the target."""
        goal = self._goal()
        return goal is not None and is_at(self._actor, goal)

    @property
    def no_way(self) -> bool:
        """Whether it knows of no way to the target just now. It then waits, and looks again each second."""
        return self._no_way and self._goal() is not None and not self.arrived

    def _goal(self) -> Vec | None:
        return self._point if self._quarry is None else self._quarry.moving.position

    def input(self, look: Checked[VectorLike | None] = None) -> Input:
        """The character's input for the next tick. It looks where it goes, or along `look` while it is on foot."""
        actor, planner = self._actor, self._planner
        if actor.characters.entities is not planner.followed:
            if actor.world.layout is not planner.world().layout:
                raise FootworkError("this agent's character has gone to another level, which needs its own Navigator")
            planner.followed = actor.characters.entities
        if actor.world.tick != self._tick:
            self._tick = actor.world.tick
            planner.begin_tick(self._tick)
            planner.join_crowd(actor)
            self._input = self._choose(zero() if look is None else arguments.vector(look, "look", planner.level.planar))
        return self._input

    def _choose(self, look: Vec) -> Input:
        actor, attempt = self._actor, self._attempt
        moved, self._teleports = actor.moving.teleports != self._teleports, actor.moving.teleports
        if attempt is not None:
            progress = attempt.progress()
            if progress == RUNNING:
                return attempt.input()
            self._end_link(progress == FAILED)
        elif moved:
            if self._legs and self._legs[-1].node.dangers != 0:
                self._planner.baker.walk_failed(self._legs[-1].node)
            self._legs, self._needs_path = [], True
        goal = self._goal()
        was_aloft, self._aloft = self._aloft, 0.0 if rests(actor) else self._aloft + actor.motor.dt
        if was_aloft <= LOST_IN_AIR < self._aloft and not actor.body.launched and self._stalls == 0:
            self._note_mishap()
        if goal is None or not actor.is_tangible():
            self._legs = []
            return self._steer(zero(), look, self._holding())
        self._plan(goal)
        self._pass_nodes()
        if self._legs:
            link = self._legs[-1].link
            return self._walk(self._legs[-1].node, look) if link is None else self._start_link(link, look)
        if self._needs_path or self._no_way:
            return self._steer(zero(), look, self._holding())
        return self._finish(goal, look)

    def _note_mishap(self) -> None:
        """It has fallen or stuck where the scout didn't."""
        leg = self._legs[-1] if self._legs else None
        node = self._from if leg is None or leg.link is not None else leg.node
        if (
            node is not None
            and length(sub(self._planner.place_of(node), self._actor.moving.position))
            < MISHAP * self._planner.graph.spacing
        ):
            self._planner.baker.walk_failed(node)

    def _holding(self) -> int:
        """The buttons that keep it where it is. In 2D, one that falls by mistake catches any ladder."""
        if self._aloft > 0.0 and self._actor.motor.probe.planar and "climb" in self._actor.profile.moves:
            return CLIMB
        if not self._legs and mode_of(self._actor) == "climb" and self._actor.motor.probe.planar:
            return CLIMB
        return 0 if self._from is None else self._from.buttons

    # The path

    def _plan(self, goal: Vec) -> None:
        actor, planner = self._actor, self._planner
        position, spacing = actor.moving.position, planner.graph.spacing
        self._retry -= actor.motor.dt
        has_strayed = length(sub(goal, self._planned_for)) > max(spacing, 0.25 * length(sub(goal, position)))
        is_stale = self._changes != planner.changes and self._retry <= 0.0
        if has_strayed or is_stale or self._aloft > LOST_IN_AIR or (self._no_way and self._retry <= 0.0):
            self._needs_path = True
        if not self._needs_path or self._aloft > 0.0 or planner.paths_left <= 0:
            return
        planner.paths_left -= 1
        legs = planner.path(position, goal)
        self._needs_path, self._no_way, self._planned_for, self._retry = False, legs is None, goal, RETRY
        self._changes = planner.changes if planner.is_settled else -1
        self._legs, self._nearest = [] if legs is None else legs[::-1], 1e300
        if legs is not None:
            self._from = legs[0].node
            if len(legs) == 1 or (legs[1].link is None and legs[0].node.open and self._stalls == 0):
                self._legs.pop()

    def _way_to(self, node: Node) -> Vec:
        moving, before = self._actor.moving, self._from
        way = sub(self._planner.place_of(node), moving.position)
        climbs = self._actor.motor.probe.planar and (node.floating or (before is not None and before.floating))
        return way if climbs else flatten(way, moving.up)

    def _pass_nodes(self) -> None:
        spacing, legs = self._planner.graph.spacing, self._legs
        while legs and legs[-1].link is None:
            node = legs[-1].node
            if length(self._way_to(node)) > spacing * (0.6 if node.open and not node.floating else 0.2):
                return
            if self._from is not None and self._from is not node:
                self._from.mishaps = 0 if self._stalls == 0 else self._from.mishaps
            self._from, self._nearest, self._stalled = node, 1e300, 0.0
            legs.pop()

    def _walk(self, node: Node, look: Vec) -> Input:
        way, before, legs = self._way_to(node), self._from, self._legs
        by_brink = node.brink or (before is not None and before.brink)
        stick = scale(unit(way), BRINK_PACE if by_brink else 1.0)
        if len(legs) > 1 and (legs[-2].link is not None or (node.brink and self._turns_at(node, way))):
            stick = self._planner.gait.stick_to_stop(self._actor, way)
        push = zero() if by_brink or node.floating else self._elbow_room()
        buttons = node.buttons | self._holding() | self._watch_progress(length(way), not is_zero(push))
        return self._steer(move_toward(zero(), add_scaled(stick, push, 0.6), 1.0), look, buttons)

    def _turns_at(self, node: Node, way: Vec) -> bool:
        return dot(unit(way), unit(sub(self._legs[-2].node.position, node.position))) < SHARP

    def _finish(self, goal: Vec, look: Vec) -> Input:
        actor, last = self._actor, self._from
        way = sub(goal, actor.moving.position)
        if not (actor.motor.probe.planar and last is not None and last.floating):
            way = flatten(way, actor.moving.up)
        push, arrived = zero() if last is not None and last.brink else self._elbow_room(), self.arrived
        stick = zero() if arrived and length(way) < 0.7 * ARRIVED else self._planner.gait.stick_to_stop(actor, way)
        buttons = self._holding() | (0 if arrived else self._watch_progress(length(way), not is_zero(push)))
        return self._steer(move_toward(zero(), add_scaled(stick, push, 1.5), 1.0), look, buttons)

    def _watch_progress(self, distance: float, crowded: bool) -> int:
        """With none, it looks for a path again. If that doesn't help, it jumps. Returns the buttons for that."""
        actor, spacing = self._actor, self._planner.graph.spacing
        if distance < self._nearest - 0.05 * spacing:
            self._nearest, self._stalled = distance, 0.0
        self._stalled += actor.motor.dt * (0.25 if crowded else 1.0)
        if length(sub(actor.moving.position, self._stalled_at)) > 2.0 * spacing:
            self._stalls = 0
        if self._stalled > PATIENCE or distance > self._nearest + 2.0 * spacing:
            self._needs_path, self._stalled, self._nearest = True, 0.0, 1e300
            self._stalls, self._stalled_at = self._stalls + (0 if crowded else 1), actor.moving.position
            if self._stalls > 2 and not crowded and not self._actor.characters.collide:
                self._note_mishap()
        return JUMP if self._stalls > 1 and self._stalls % 2 == 0 and self._stalled < 0.4 * PATIENCE else 0

    # Links

    def _start_link(self, link: Link, look: Vec) -> Input:
        """It stops at the link's start, since that is how the link was tried."""
        actor, planner = self._actor, self._planner
        way, radius = self._way_to(link.start), actor.profile.body.radius
        buttons = link.start.buttons
        ready = length(way) < 0.25 * radius and length(actor.moving.velocity) < 0.05 * planner.gait.speed
        if not ready or self._aloft > 0.0 or actor.state.held & ~buttons:
            buttons |= self._watch_progress(length(way), False) | (self._holding() if self._aloft > 0.0 else 0)
            return self._steer(planner.gait.stick_to_stop(actor, way), look, buttons)
        if link.timed:
            before, self._waited, self._stalled = self._waited, self._waited + actor.motor.dt, 0.0
            # A link's time has half of its platform's round in it.
            if self._waited > 2.5 * link.seconds + 1.0:
                self._end_link(True)
            if int(before / REHEARSAL) == int(self._waited / REHEARSAL) or not planner.works_now(actor, link):
                return self._steer(zero(), look, buttons)
        start = planner.place_of(link.start)
        self._attempt, self._look = (
            Attempt(actor, planner.gait, link.manoeuvre, start, link.way, link.platform),
            link.way,
        )
        return self._attempt.input()

    def _end_link(self, failed: bool) -> None:
        leg = self._legs.pop() if self._legs else None
        self._attempt, self._waited, self._stalled, self._nearest = None, 0.0, 0.0, 1e300
        if leg is None or leg.link is None:
            return
        miss, spacing = sub(self._planner.place_of(leg.node), self._actor.moving.position), self._planner.graph.spacing
        missed = length(miss) > 3.0 * spacing or abs(dot(miss, self._actor.moving.up)) > 0.7 * spacing
        if failed or missed:
            self._planner.baker.link_failed(leg.link)
            self._legs, self._needs_path = [], True
        else:
            leg.link.failures = 0
            self._legs.append(Leg(leg.node, None))
        self._from = leg.node

    # Steering

    def _elbow_room(self) -> Vec:
        """Away from the other agents that are too near."""
        actor, planner = self._actor, self._planner
        moving, room = actor.moving, ELBOW_ROOM * actor.profile.body.radius
        push, count = zero(), 0
        # Its own cell and, by turns, a neighbouring one.
        turn = 137.0 * (self._tick % 64) + 45.0 * (actor.id % 8)
        side = add_scaled(scale(moving.north, sine(turn)), cross(moving.north, moving.up), cosine(turn))
        own, other_key = planner.crowd_key(moving.position), planner.crowd_key(add_scaled(moving.position, side, room))
        for key in [own] if own == other_key else [own, other_key]:
            for other in planner.crowd.get(key) or []:
                away = sub(moving.position, other.moving.position)
                distance = length(away)
                if other is not actor and distance < room:
                    away = side if distance < 1e-6 else scale(away, 1.0 / distance)
                    push, count = add_scaled(push, away, 2.0 * (1.0 - distance / room)), count + 1
                    if count >= MAX_NEIGHBOURS:
                        break
        return flatten(push, moving.up)

    def _steer(self, stick: Vec, look: Vec, buttons: int) -> Input:
        """The look turns smoothly, and the stick makes up the difference."""
        actor = self._actor
        up = actor.moving.up
        if not is_zero(look):
            self._look = unit(look)
            return steer(actor, stick, look, buttons)
        ahead = flatten(stick, up)
        if length(ahead) > 0.3:
            share = 1.0 if actor.motor.probe.planar else min(TURN_RATE * actor.motor.dt, 1.0)
            aside = scale(cross(self._look, up), 0.3 if dot(ahead, self._look) < -0.8 * length(ahead) else 0.0)
            self._look = add_scaled(scale(self._look, 1.0 - share), add(unit(ahead), aside), share)
        self._look = unit(flatten(self._look, up))
        return steer(actor, stick, self._look, buttons)
