"""The steps of a tick in which entities act for themselves: `update` before the characters move, and props after."""

from footwork.entity.entities import Entities
from footwork.entity.node import UNCAUSED, Node
from footwork.entity.state import ASLEEP, AWAKE, UNTRAVELLED
from footwork.entity.travel import up_at
from footwork.geometry.vector import add, dot, flatten, sub


def update(entities: Entities) -> None:
    """Move those that are bound somewhere, and run `update` on those that are awake."""
    world = entities.world
    entities.ring(world.tick)
    if not (entities.awake or entities.bound or (entities.sleepers and world.moving)):
        return
    entities.cause = UNCAUSED
    for mover in world.moving:
        if mover.solid:
            entities.wake_around(mover)
    bound, entities.bound = entities.bound, {}
    for node in _in_order(bound):
        for x, y, z, i, j, k, w in node.state.bound_for:
            _take_turn(node)
            node.travel_to((x, y, z), (i, j, k, w))
        node.state.bound_for = ()
    entities.queue, entities.passes, entities.updating = _in_order(entities.awake), entities.passes + 1, True
    while entities.queue:  # which grows as they wake each other
        travellers: list[Node] = []
        for node in entities.queue:
            if node.state.ground == UNTRAVELLED:
                _update(node)
            else:
                travellers.append(node)
        entities.queue = []
        for node in travellers:  # last, to be carried and pushed by the rest
            _update(node)
    entities.updating = False


def _update(node: Node) -> None:
    if node.updated_in == node.entities.passes or not node.present or not node.updaters:
        return
    node.updated_in = node.entities.passes
    if node.state.ground >= 0:
        _update_leaders(node)
    _take_turn(node)
    wake_at = ASLEEP
    for index in node.updaters:
        if node.present:
            node.sleeps_until = AWAKE
            node.call_one(index, "update", (node.entity, node.states[index]))
            until = node.sleeps_until
            wake_at = until if wake_at == ASLEEP else wake_at if until == ASLEEP else min(wake_at, until)
    node.schedule.wake_at = wake_at
    if wake_at != AWAKE and node.present:
        node.entities.schedule(node)


def _update_leaders(node: Node) -> None:
    """What it stands on goes first, and then what is carried along ahead of it, so that a load moves as one."""
    entities, mover, stack = node.entities, node.mover, [node]
    while (below := entities.nodes.get(stack[-1].state.ground)) is not None and below not in stack:
        stack.append(below)
        if below.updated_in == entities.passes:
            break
    for each in stack[:0:-1]:  # one that is asleep may be woken by the one under it
        if each.id in entities.awake:
            _update(each)
    if len(stack) > 1 and stack[1].mover.moved:
        way = flatten(stack[1].mover.shift(mover.position), up_at(node))
        for other in entities.world.solids_in(add(mover.low, way), add(mover.high, way)):
            leader = entities.awake.get(other.index)
            carried = leader is not None and leader.state.ground >= 0 and leader.state.ground != node.id
            if leader is not None and carried and dot(sub(other.position, mover.position), way) > 1e-9:
                _update(leader)


def roll_props(entities: Entities) -> None:
    if not (entities.props and entities.awake):
        return
    for node in _in_order(entities.awake):
        ball = node.ball
        if ball is not None:
            _take_turn(node)
            before = node.record.save()
            for actor in entities.characters.actors:
                ball.be_kicked(actor.motor)
            ball.roll()
            node.follow_ball()
            if node.record.save() == before:
                node.schedule.wake_at = ASLEEP
                entities.schedule(node)


def _take_turn(node: Node) -> None:
    """What it does is its owner's doing."""
    node.entities.cause = node.schedule.owner if node.cause == UNCAUSED else node.cause
    node.entities.mark(node)


def _in_order(nodes: dict[int, Node]) -> list[Node]:
    return [nodes[identity] for identity in sorted(nodes)]
