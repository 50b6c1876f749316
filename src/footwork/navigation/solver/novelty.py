"""Says whether a state is worth keeping: it is, if it has some fact about the world at a place where none had it."""

from typing import Final, final

from footwork.character.actor import Actor
from footwork.entity.entities import Entities
from footwork.entity.table import EMPTY, Table
from footwork.geometry.vector import Vec, dot, length, scale, sub
from footwork.navigation.graph import cell_of

NEAR: Final = 4.0  # metres, within which a change to a solid matters
MAX_LASTING: Final = 48  # facts that matter everywhere


@final
class Novelty:
    """A fact is an item held, or a change to a solid or to an entity that others watch.

    One that the character brings about by a solid, such as a broken brick, matters only near that solid.
    """

    def __init__(self, entities: Entities, size: float, speed: float) -> None:
        self._entities = entities
        self._size = size
        self._speed = speed
        self._watched = {name for spec in entities.world.layout.entities for name in spec.watched}
        self._numbers: dict[object, int] = {}
        self._lasting: set[int] = set()
        self._table: Table = EMPTY
        self._changes: list[tuple[int, Vec]] = []
        self.progress = 0  # how many facts that matter everywhere the last state had

    def place(self, actor: Actor) -> int:
        """In the air, places are larger, and tell speeds apart."""
        moving = actor.moving
        if moving.grounded:
            fast = length(moving.velocity) > 1.2 * self._speed
            return hash((cell_of(moving.position, self._size), fast, _charges(actor)))
        velocity = cell_of(scale(moving.velocity, 1.0 / self._speed), 1.2)
        rises = dot(moving.velocity, moving.up) > 0.0
        return hash((cell_of(moving.position, 1.5 * self._size), velocity, rises, actor.state.mode, _charges(actor)))

    def area(self, actor: Actor) -> int:
        """A larger place, whatever the character is doing there."""
        return 2 * cell_of(actor.moving.position, 2.0 * self._size) + (1 if actor.moving.grounded else 0)

    def facts(self, actor: Actor) -> list[int]:
        """The first says how many matter everywhere, so that to have more of them at once is new too."""
        position = actor.moving.position
        facts = [self._number(name, True) for name in actor.state.item_names]
        for number, at in self._changed(position):
            if number in self._lasting or length(sub(at, position)) < NEAR:
                facts.append(number)
        self.progress = len([each for each in facts if each in self._lasting])
        return [-1 - self.progress, *facts]

    def _number(self, fact: object, lasting: bool) -> int:
        if fact not in self._numbers:
            self._numbers[fact] = len(self._numbers)
            if lasting and len(self._lasting) < MAX_LASTING:
                self._lasting.add(self._numbers[fact])
        return self._numbers[fact]

    def _changed(self, position: Vec) -> list[tuple[int, Vec]]:
        entities = self._entities
        table = entities.table()
        if table is self._table:
            return self._changes
        self._table, self._changes = table, []
        for identity in EMPTY.differences(table):
            start, node = entities.starts.get(identity), entities.nodes.get(identity)
            if start is None or start.spec.motion is not None:
                continue
            is_watched = start.spec.name in self._watched
            if not (is_watched or start.spec.solid):
                continue
            at = start.position if node is None else node.mover.position
            state: object = None if node is None else (cell_of(sub(at, start.position), 1.0), node.mover.solid)
            if is_watched and node is not None:
                state = tuple([each for each in node.record.by_label(True).values() if isinstance(each, (bool, int))])
            if state != (0, True) and not (is_watched and isinstance(state, tuple) and not any(state)):
                is_far = length(sub(at, position)) > NEAR and (identity, "far") not in self._numbers
                number = self._number((identity, state), is_watched or (is_far and node is None))
                self._changes.append((number, at))
        return self._changes


def _charges(actor: Actor) -> int:
    """What its moves have in hand, as far as their flags tell."""
    total = 0
    for index, schema in enumerate(actor.moveset.move_schemas):
        for field in schema.shown:
            value = getattr(actor.states[index], field.name)
            if index == actor.state.mode:  # such as where a rope is tied
                total += _whereabouts(value)
            total = (3 * total + (2 if value == 1.0 else 1 if value else 0)) % 1000003
    return total


def _whereabouts(value: object) -> int:
    """Roughly, if it is a point or starts with one."""
    first = value[0] if isinstance(value, tuple) and value and isinstance(value[0], tuple) else value
    if not isinstance(first, tuple) or len(first) < 3:
        return 0
    return cell_of((float(first[0]), float(first[1]), float(first[2])), NEAR)
