"""Decides what each piece of a map is: by the user's roles and its marks, or else by `solid`, or else by its names."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from footwork.errors import LevelError, brief
from footwork.formats.maps import cells
from footwork.formats.maps.meaning.reading import STATED, Reading
from footwork.formats.maps.plan import LAYERS, Label, Piece, Plan
from footwork.formats.marks.parsing import ROLES, MarkReader, Written, flags_of, is_role, without_marks
from footwork.formats.report import naming, some_of
from footwork.formats.roles.table import Choices, Names, given_marks, overlaid, property_selectors
from footwork.formats.roles.words import (
    MATERIALS,
    SPECIAL,
    Meaning,
    meaning_by_property,
    meaning_of,
    phrases_in,
    role_by_picture,
    unknown_words,
)

MOVING = {"move", "spin", "movable"}
MOST_SPAWN_CELLS = 16  # more are a `Start area`, not a spawn
OPTION = "name the solid ones with solid= (--solid)"


class Interpreter:
    def __init__(self, plan: Plan, reader: MarkReader, choices: Choices) -> None:
        self.plan, self.reader, self.report = plan, reader, reader.report
        labels = [label for label in plan.labels if label.kind != "map"]
        self.names = Names({each: [*each.names, *map(without_marks, each.names)] for each in labels}, selectors, "name")
        given = given_marks(self.names, choices, reader)
        self.settled = {label for label, marks in given.items() if any(map(is_role, marks))}
        self.written: dict[Label, Written] = {}
        self.flags: dict[Label, set[str]] = {}
        for label in plan.labels:
            values = overlaid(reader.written(label.names, label.properties, label.title), given.get(label, {}))
            with naming(label.kind, label.title):
                self.written[label], self.flags[label] = values, flags_of(values)
            if label.kind == "map" and values.keys() - {"space"}:
                self.report.lose("marks on a whole map", "only fw_space belongs there", label.title)
        self.chosen = None if choices.solid is None else self.names.chosen(choices.solid)
        self.by_name = {label: meaning_by_name(label) for label in labels}
        self.by_property = {label: meaning_by_property(label.properties, label.kind == "object") for label in labels}
        # If all of a map scrolls at another speed, none of it is a backdrop.
        self.has_backdrops = not all(piece.label.nearest("layer").parallax for piece in plan.pieces if piece.has_size)

    def readings(self) -> list[Reading]:
        readings = [self._read(piece) for piece in self.plan.pieces]
        layers: dict[Label, list[Reading]] = defaultdict(list)
        for reading in readings:
            layers[reading.layer].append(reading)
        for layer, members in layers.items():
            self._spare_plain_members(layer, members)
        _keep_surest_spawns(readings)
        if self.chosen is None and not any(map(_is_ground, readings)):
            self._guess_solid(layers)
        return readings

    def _read(self, piece: Piece) -> Reading:
        chain = [label for label in piece.label.chain() if label.kind != "map"]
        marked = next((label for label in chain if self.flags[label] & ROLES), None)
        found = self._find(piece, chain, marked) if marked is None or marked in self.settled else None
        marked = None if found else marked
        values: Written = {}
        properties: dict[str, object] = {}
        for label in reversed(chain):
            if piece.grid and label.kind not in LAYERS and self.written[label].keys() & MOVING:
                where = f"{label.kind} {brief(label.title)}"
                raise LevelError(f"{where}: cells can't move alone; mark their layer, or use an object")
            values |= {word: each for word, each in self.written[label].items() if label is marked or not is_role(word)}
            properties |= label.properties
        with naming(piece.label.kind, piece.label.title):
            reading = Reading(piece, self.reader.understand(piece.label.title, values, properties))
        if marked is not None:
            reading.ground = "role" if marked in self.settled else "mark"
            reading.source, reading.word = marked, marked.title
            if "entity" in reading.roles and marked in (self.chosen or ()):
                reading.marks.flags.add("solid")
            if reading.ground == "role":
                _heed_picture(reading)
        else:
            self._read_unmarked(reading, found)
        # `fw_solid` set to false is a way to say "not this one".
        refused = next((label for label in chain if "solid" in self.written[label]), None)
        if refused is not None and "solid" not in self.flags[refused] and reading.roles <= {"solid"}:
            reading.take("decor", "mark", refused, refused.title)
        return reading

    def _read_unmarked(self, reading: Reading, found: tuple[Label, Meaning] | None) -> None:
        piece, layer = reading.piece, reading.layer
        if found is not None:
            label, meaning = found
            ground = meaning.family if meaning.family in ("option", "property") else "name"
            reading.take(meaning.role, ground, label, meaning.word, meaning)
        elif piece.outlined and self.chosen is None:
            reading.take("solid", "outline", layer, layer.title)
        _heed_picture(reading)
        if reading.ground != "option" and not reading.marks.moves:
            if (route := piece.label.nearest("object")) in self.plan.routes:
                reading.take("decor", "route", route, route.title)
            elif layer.parallax and self.has_backdrops and reading.roles != {"decor"}:
                reading.take("decor", "parallax", layer, layer.title, reading.meaning)
        if (reading.marks.moves and not reading.roles - {"decor"}) or (reading.marks.surface and not reading.roles):
            reading.take("solid", "mark", piece.label, piece.label.title)

    def _find(self, piece: Piece, chain: list[Label], settled: Label | None) -> tuple[Label, Meaning] | None:
        """The most particular name or property that tells. Within what the user has `settled`, only some count."""
        # The tile that makes walls is also used to paint the background.
        outer = [(each, self.by_name[each]) for each in chain if each.kind in LAYERS]
        scenery = any(meaning and meaning.role == "decor" for _, meaning in outer)
        for label in chain:
            if label is settled:
                break
            if self.chosen is not None and label in self.chosen:
                return label, Meaning("solid", label.title, "option")
            for meaning in self._meanings(label):
                if meaning.role == "solid" and label.kind in ("tile", "shape") and scenery:
                    continue
                if meaning.role == "spawn" and (label.kind == "group" or len(piece.cells) > MOST_SPAWN_CELLS):
                    continue
                if settled is not None and not _stands_within(meaning, self.flags[settled]):
                    continue
                if settled is None and _only_collides(meaning):
                    # Lava that collides is still lava.
                    for each in chain[chain.index(label) :]:
                        if each in (self.chosen or ()):
                            break
                        if (named := self.by_name[each]) and named.role in SPECIAL:
                            return each, named
                if meaning.role != "solid" or self.chosen is None:
                    return label, meaning
        return None

    def _meanings(self, label: Label) -> Iterator[Meaning]:
        return filter(None, (self.by_property[label], self.by_name[label]))

    def _spare_plain_members(self, layer: Label, members: list[Reading]) -> None:
        """An author who singles out even the plain blocks as solid doesn't mean the signs and flowers beside them."""
        named = [each for each in members if each.roles == {"solid"} and each.ground in ("name", "option")]
        by_layer = [each for each in named if each.source and each.source.kind in LAYERS]
        flagged = {each for each in members if "hazard" not in each.roles and self._says_it_is_solid(each.piece)}
        plain = [each for each in by_layer if not each.piece.outlined and each not in flagged]
        squares = [each for each in members if each.piece.outlined and each.piece.fills_cell()]
        if flagged or cell_count(squares) > cell_count(plain):
            for reading in plain:
                reading.take("decor", "plain", layer, layer.title)

    def _says_it_is_solid(self, piece: Piece) -> bool:
        own = [self.by_property[label] for label in piece.label.chain() if label.kind in ("tile", "object")]
        return any(found and found.role == "solid" for found in own)

    def _guess_solid(self, layers: dict[Label, list[Reading]]) -> None:
        """Of the layers whose names say nothing, the one with the most floor. A backdrop has little."""
        options: dict[str, list[Reading]] = defaultdict(list)
        for layer, members in layers.items():
            for each in members:
                in_front = each.ground == "name" and phrases_in(each.word) & {"foreground", "fg"}
                if (not each.roles or in_front) and each.piece.has_size:
                    options[layer.title].append(each)
        if not options:
            return
        best = max(options, key=lambda name: _floor_of(options[name]))
        for reading in options[best]:
            reading.take("solid", "guess", reading.layer, best)
        others = f", and not {some_of(name for name in options if name != best)}" if len(options) > 1 else ""
        self.report.doubt(f"no name says what is solid, so took layer {brief(best)}{others}; {OPTION}")


def meaning_by_name(label: Label) -> Meaning | None:
    found = meaning_of(label.names)
    if label.kind == "tileset":
        # One called `Terrain` paints the background too.
        return found if found and found.role in SPECIAL else None
    if found is None and label.kind == "value":
        for name in label.names:
            if phrases_in(name) & MATERIALS:
                return Meaning("solid", name, "material", not unknown_words(name, "material"))
    return found


def selectors(label: Label) -> list[str]:
    """The ways to name a thing that has no name of its own, or shares one. The most general come first."""
    within = [] if label.kind in LAYERS else [*label.names] or [""] * (not any(each.names for each in label.own()))
    layer = label.nearest("layer")
    found = [f"{name}/{own}" for name in layer.names[:1] for own in within]
    return [*found, *property_selectors(label.properties), *label.selectors]


def cell_count(readings: list[Reading]) -> int:
    return sum(len(each.piece.cells) for each in readings)


def _only_collides(meaning: Meaning) -> bool:
    """A sensor does too, without blocking."""
    return meaning.family == "property" and (meaning.role == "solid" or (meaning.role == "decor" and not meaning.sure))


def _stands_within(meaning: Meaning, outer: set[str]) -> bool:
    """Spikes in a layer that the user calls solid are still spikes."""
    if meaning.role == "spawn":
        return meaning.sure or "spawn" not in outer
    if meaning.role == "solid" or "entity" in outer:
        return False
    return meaning.role != "decor" or bool(outer & {"solid", "oneway"})


def _heed_picture(reading: Reading) -> None:
    tile = reading.piece.label.nearest("tile")
    if reading.roles == {"solid"} and reading.source is reading.layer and (role := role_by_picture(tile.picture)):
        reading.take(role, "name", tile, tile.picture, Meaning(role, tile.picture, "picture", sure=role != "decor"))


def _is_ground(reading: Reading) -> bool:
    return bool(reading.roles & {"solid", "planet"}) and not reading.marks.moves and "entity" not in reading.roles


def _floor_of(readings: list[Reading]) -> tuple[int, int]:
    tiled = [each.piece.cells for each in readings if each.piece.grid]
    if not tiled:
        return 0, len(readings)
    filled = np.concatenate(tiled)
    return 1 + int((cells.open_to(filled, -1)[:, 1] > 0).sum()), len(filled)


def _keep_surest_spawns(readings: list[Reading]) -> None:
    """A layer called `Spawns` may hold goblins, and a `Start` may be a button."""

    def sureness(reading: Reading) -> tuple[bool, ...]:
        own = reading.source is not None and reading.source.kind not in LAYERS
        for_player = bool(phrases_in(reading.word) & {"player", "playerstart", "hero"})
        plain = reading.meaning is not None and reading.meaning.sure and (own or not reading.piece.label.own_name)
        layer = meaning_by_name(reading.layer)
        return reading.ground in STATED, for_player and own, plain, for_player, own, not layer or layer.role != "decor"

    spawns = [each for each in readings if "spawn" in each.roles]
    surest = max(map(sureness, spawns), default=None)
    for reading in spawns:
        if reading.ground not in STATED and sureness(reading) != surest:
            reading.take("decor", "rival", reading.piece.label, reading.piece.label.title)
