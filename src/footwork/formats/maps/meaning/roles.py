"""Decides what each piece of a map is: by its marks, or else by `solid`, or else by the usual names."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from footwork.errors import LevelError, brief
from footwork.formats.maps import cells
from footwork.formats.maps.meaning.words import COLLISION, phrases_in, role_by_name, role_by_picture, role_by_property
from footwork.formats.maps.plan import Label, Piece, Plan
from footwork.formats.marks import FIELDS, VOLUMES, Axes, Marks, flags_of, matching, understand, written_marks
from footwork.formats.report import Report, naming, some_of

SOLIDS = {"solid", "oneway", "planet"}
ROLES = {*SOLIDS, *VOLUMES, *FIELDS, "spawn", "prop", "decor"}
MOVING = {"move", "spin", "movable"}
MOST_SPAWN_CELLS = 16  # more are a `Start area`, not a spawn
OPTION = "name the solid ones with solid= (--solid)"


@dataclass(eq=False)
class Reading:
    """A piece and what it is. Its roles are among the flags of `marks`, whether or not a mark gave them."""

    piece: Piece
    marks: Marks
    ground: str = ""  # why: "mark", "option", "name", "property", "outline", "guess" and so on
    source: Label | None = None
    word: str = ""  # the name or property that decided

    @property
    def roles(self) -> set[str]:
        return self.marks.flags & ROLES

    @property
    def layer(self) -> Label:
        return self.piece.label.nearest("layer")

    def take(self, role: str | None, ground: str, source: Label, word: str) -> None:
        self.marks.flags = (self.marks.flags - ROLES) | ({role} if role else set())
        self.ground, self.source, self.word = ground, source, word


class Interpreter:
    def __init__(self, plan: Plan, axes: Axes, solid: list[str] | None, report: Report) -> None:
        self.plan, self.axes, self.report = plan, axes, report
        self.written = {each: written_marks(each.names, each.properties, each.title, report) for each in plan.labels}
        self.flags: dict[Label, set[str]] = {}
        for label, values in self.written.items():
            with naming(label.kind, label.title):
                self.flags[label] = flags_of(values)
            if label.kind == "map" and values.keys() - {"space"}:
                report.lose("marks on a whole map", "only fw_space belongs there", label.title)
        self.chosen = None if solid is None else _choose(plan.labels, solid)
        self.by_name = {label: role_by_name(label) for label in plan.labels if label.kind != "map"}
        self.by_property = {label: role_by_property(label) for label in plan.labels if label.kind != "map"}

    def readings(self) -> list[Reading]:
        readings = [self._read(piece) for piece in self.plan.pieces]
        layers: dict[Label, list[Reading]] = defaultdict(list)
        for reading in readings:
            layers[reading.layer].append(reading)
        for layer, members in layers.items():
            self._spare_plain_members(layer, members)
        _keep_surest_spawns(readings)
        if self.chosen is None:
            self._mention_rivals(readings)
            if not any(map(_is_ground, readings)):
                self._guess_solid(layers)
        return readings

    def _read(self, piece: Piece) -> Reading:
        chain = [label for label in piece.label.chain() if label.kind != "map"]
        marked = next((label for label in chain if self.flags[label] & ROLES), None)
        values: dict[str, object] = {}
        for label in reversed(chain):
            if piece.grid and label.kind not in ("layer", "group") and self.written[label].keys() & MOVING:
                where = f"{label.kind} {brief(label.title)}"
                raise LevelError(f"{where}: cells can't move alone; mark their layer, or use an object")
            written = self.written[label].items()
            values |= {word: value for word, value in written if label is marked or word not in ROLES}
        with naming(piece.label.kind, piece.label.title):
            reading = Reading(piece, understand(piece.label.title, values, self.axes, self.report))
        # `fw_solid` set to false is a way to say "not this one".
        refused = next((label for label in chain if "solid" in self.written[label]), None)
        if marked is not None:
            reading.ground, reading.source, reading.word = "mark", marked, marked.title
        else:
            self._read_unmarked(reading, chain)
            _heed_picture(reading)
            if not reading.roles - {"decor"} and reading.marks.moves:
                reading.take("solid", "moves", piece.label, piece.label.title)
        if refused is not None and "solid" not in self.flags[refused] and reading.roles <= {"solid"}:
            reading.take("decor", "mark", refused, refused.title)
        return reading

    def _read_unmarked(self, reading: Reading, chain: list[Label]) -> None:
        # The tile that makes walls is also used to paint the background.
        scenery = any((self.by_name[each] or "?")[0] == "decor" for each in chain if each.kind in ("layer", "group"))
        for label in chain:
            if self.chosen is not None and label in self.chosen:
                reading.take("solid", "option", label, self.chosen[label])
                return
            for ground, found in [("property", self.by_property[label]), ("name", self.by_name[label])]:
                overruled = {
                    "solid": self.chosen is not None or (scenery and label.kind in ("tile", "shape")),
                    "spawn": label.kind == "group" or len(reading.piece.cells) > MOST_SPAWN_CELLS,
                }
                if found and not overruled.get(found[0]):
                    reading.take(found[0], ground, label, found[1])
                    return
        if reading.piece.outlined and self.chosen is None:
            reading.take("solid", "outline", reading.layer, reading.layer.title)

    def _spare_plain_members(self, layer: Label, members: list[Reading]) -> None:
        """An author who singles out even the plain blocks as solid doesn't mean the signs and flowers beside them."""
        named = [each for each in members if each.roles == {"solid"} and each.ground in ("name", "option")]
        by_layer = [each for each in named if each.source and each.source.kind in ("layer", "group")]
        flagged = {each for each in members if self._says_it_is_solid(each.piece)}
        plain = [each for each in by_layer if not each.piece.outlined and each not in flagged]
        squares = [each for each in members if each.piece.outlined and each.piece.fills_cell()]
        if flagged or _cell_count(squares) > _cell_count(plain):
            for reading in plain:
                reading.take("decor", "plain", layer, layer.title)

    def _says_it_is_solid(self, piece: Piece) -> bool:
        own = [self.by_property[label] for label in piece.label.chain() if label.kind in ("tile", "object")]
        return any(found and found[0] == "solid" for found in own)

    def _mention_rivals(self, readings: list[Reading]) -> None:
        named = [each for each in readings if each.roles == {"solid"} and each.ground == "name" and each.source]
        layers = {each.word: phrases_in(each.word) for each in named if each.source is each.layer}
        exact = [name for name, words in layers.items() if words & set(COLLISION.split())]
        ledges = [name for name, words in layers.items() if words == {"platform"}]
        if exact and len(exact) < len(layers):
            others = some_of(name for name in layers if name not in exact)
            self.report.hints.append(f"Beside {some_of(exact)}, {others} is solid too. If it is only art, {OPTION}.")
        if ledges and any(words & {"ground", "wall", "terrain", "floor"} for words in layers.values()):
            self.report.hints.append(f"{some_of(ledges)} is solid from every side. To jump through, mark it fw_oneway.")

    def _guess_solid(self, layers: dict[Label, list[Reading]]) -> None:
        """Of the layers whose names say nothing, the one with the most floor. A backdrop has little."""
        options: dict[str, list[Reading]] = defaultdict(list)
        for layer, members in layers.items():
            for each in members:
                in_front = each.ground == "name" and phrases_in(each.word) & {"foreground", "fg"}
                if (not each.roles or in_front) and any(shape.kind != "point" for shape in each.piece.shapes):
                    options[layer.title].append(each)
        if not options:
            return
        best = max(options, key=lambda name: _floor_of(options[name]))
        for reading in options[best]:
            reading.take("solid", "guess", reading.layer, best)
        others = f", and not {some_of(name for name in options if name != best)}" if len(options) > 1 else ""
        self.report.doubts.append(f"no name says what is solid, so took layer {brief(best)}{others}; {OPTION}")


def _heed_picture(reading: Reading) -> None:
    tile = reading.piece.label.nearest("tile")
    if reading.roles == {"solid"} and reading.source is reading.layer and (role := role_by_picture(tile.picture)):
        reading.take(role, "name", tile, tile.picture)


def _cell_count(readings: list[Reading]) -> int:
    return sum(len(each.piece.cells) for each in readings)


def _is_ground(reading: Reading) -> bool:
    return bool(reading.roles & {"solid", "planet"}) and not reading.marks.moves


def _floor_of(readings: list[Reading]) -> tuple[int, int]:
    tiled = [each.piece.cells for each in readings if each.piece.grid]
    if not tiled:
        return 0, len(readings)
    filled = np.concatenate(tiled)
    return 1 + int((cells.open_to(filled, -1)[:, 1] > 0).sum()), len(filled)


def _keep_surest_spawns(readings: list[Reading]) -> None:
    """A layer called `Spawns` may hold goblins, and a `Start` may be a button."""

    def sureness(reading: Reading) -> tuple[bool, ...]:
        own = reading.source is not None and reading.source.kind not in ("layer", "group")
        for_player = bool(phrases_in(reading.word) & {"player", "playerstart", "hero"})
        return reading.ground == "mark", for_player, own, (role_by_name(reading.layer) or "?")[0] != "decor"

    spawns = [each for each in readings if "spawn" in each.roles]
    surest = max(map(sureness, spawns), default=None)
    for reading in spawns:
        if reading.ground != "mark" and sureness(reading) != surest:
            reading.take("decor", "rival", reading.piece.label, reading.piece.label.title)


def _choose(labels: list[Label], patterns: list[str]) -> dict[Label, str]:
    names = [name for label in labels if label.kind != "map" for name in label.names]
    wanted = {name for pattern in patterns for name in matching(pattern, names, map(str.casefold, names), "name")}
    return {label: name for label in labels for name in label.names if name in wanted}
