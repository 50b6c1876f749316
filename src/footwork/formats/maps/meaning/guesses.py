"""Lists the readings that a map leaves open, each as the entry of `roles=` that would settle it."""

from collections import defaultdict

from footwork.errors import brief
from footwork.formats.maps.meaning.reading import STATED, Reading
from footwork.formats.maps.meaning.roles import Interpreter, cell_count, meaning_by_name, selectors
from footwork.formats.maps.plan import LAYERS, Label
from footwork.formats.marks.parsing import SOLIDS
from footwork.formats.marks.values import flattened
from footwork.formats.roles.table import guess_for, property_selectors
from footwork.formats.roles.words import (
    COMPANIONS,
    SPECIAL,
    is_scenery,
    phrases_in,
    stray_property,
    unknown_words,
)

Doubt = tuple[Label, str, str]  # what it is about, the name or the selector that raised it, and why

UNKNOWN = "left out, since nothing says what it is"
GROUND = ("ground", "collision", "material")
PIXELS_LIKELY = 8.0  # metres to a tile


class Guesses:
    def __init__(self, interpreter: Interpreter, readings: list[Reading]) -> None:
        self.interpreter, self.readings, self.report = interpreter, readings, interpreter.report
        self.under: dict[Label, list[Reading]] = defaultdict(list)
        for reading in readings:
            for label in reading.piece.label.chain():
                self.under[label].append(reading)
        solids = [each for each in readings if each.roles & SOLIDS and "entity" not in each.roles]
        fixed = [each for each in solids if not each.marks.moves]
        # An author who marks all that is solid, or a user who names it, means the rest not to be.
        self.marked = bool(fixed) and all(each.ground == "mark" for each in fixed)
        self.solids_stated = self.marked or interpreter.chosen is not None
        self.colliders = {each.layer for each in solids if _is_collider(each)}
        self.has_other_ground = any(not _is_platform(each) for each in fixed if "solid" in each.roles)
        self._agreed: dict[tuple[str, str], bool] = {}
        self._mostly_solid: dict[Label, bool] = {}
        self._values: dict[Label, int] = {}

    def note(self) -> None:
        found = {}
        for reading in self.readings:
            if doubt := self._doubt(reading):
                role = _role_of(reading)
                pattern = self._pattern(reading, doubt, role)
                found[pattern.casefold()] = (reading.family == "item", guess_for(pattern, role, doubt[2]))
        # Coins and enemies are the least likely to be wrong.
        for _, guess in sorted(found.values(), key=lambda each: each[0]):
            self.report.guess(guess)

    def check_scale(self, scale: float | None) -> None:
        tile = self.interpreter.plan.tile
        if scale is not None and scale >= PIXELS_LIKELY:
            self.report.doubt(f"scale={scale:g} looks like pixels, but it is the metres to a tile, usually about 1")
        sizes = {each.piece.grid.height for each in self.readings if each.piece.grid and "solid" in each.roles}
        if scale is None and sizes and tile not in sizes and not self.marked:
            likely = self.report.likely_scale = tile / min(sizes)
            cause = f"a metre is a cell of the first layer, {tile:g} px, but the solid cells have {min(sizes):g} px"
            self.report.doubt(f"{cause}; pass scale={likely:g} to make those a metre, or scale=1 to keep it so")

    def _doubt(self, reading: Reading) -> Doubt | None:
        label, source = reading.piece.label, reading.source
        if reading.ground in (*STATED, "option", "route"):
            return None
        if not reading.roles - {"decor"}:
            return self._left_out(reading) if reading.piece.has_size else None
        assert source is not None
        if reading.guessed_motion:
            return label.nearest("object"), label.own_name, "it was taken to follow its line, at pixels a second"
        if any(self.interpreter.written[each] for each in (source, *label.own())):
            return None
        if reading.ground == "guess":
            return source, source.title, "no name says what is solid, and this has the most floor"
        if reading.meaning and not reading.meaning.sure and not _moves_as_named(reading):
            word = _selector(source, reading.word) if reading.ground == "property" else reading.word
            return source, word, f"{brief(reading.word)} could mean something else"
        if not reading.piece.has_size and reading.roles <= SOLIDS:
            return None
        return self._stray(reading) or self._unexplained(reading, source) or self._solid(reading, source)

    def _left_out(self, reading: Reading) -> Doubt | None:
        label, layer, source = reading.piece.label, reading.layer, reading.source or reading.layer
        if reading.ground == "parallax":
            told = reading.meaning is not None and reading.family != "ground"
            return (layer, layer.title, "left out, since it has parallax") if told else None
        if reading.ground == "property":
            named = next((each for each in map(meaning_by_name, label.chain()) if each and each.role in SPECIAL), None)
            if named or not (self.solids_stated or reading.meaning is None or reading.meaning.sure):
                return source, label.own_name, f"left out for its property {brief(reading.word)}"
            return None
        if reading.ground == "name" and reading.meaning and reading.meaning.sure:
            return None
        if not self.marked and (stray := self._stray(reading)):
            return stray
        if self.solids_stated:
            return None
        if reading.ground == "name":
            word = _selector(source, "image") if reading.family == "picture" else reading.word
            return source, word, "left out, since its name says that it isn't solid"
        if reading.ground == "rival":
            return label, label.own_name, "left out, since a likelier spawn was found"
        if named_label := next((each for each in label.own() if each.names and each.kind != "tileset"), None):
            return None if is_scenery(named_label.title) else (named_label, named_label.title, UNKNOWN)
        is_picture = any(each.kind == "tile" for each in label.own())
        if is_picture and (reading.ground == "plain" or self._is_art(layer)):
            return None
        return layer, layer.title, UNKNOWN

    def _is_art(self, layer: Label) -> bool:
        """Of its tiles that nothing is said about."""
        if layer not in self._mostly_solid:
            members = self.under[layer]
            solid = [each for each in members if each.roles & SOLIDS and each.ground in ("outline", "property")]
            self._mostly_solid[layer] = 2 * cell_count(solid) >= cell_count(members)
        names = [name for each in layer.chain() if each.kind in LAYERS for name in each.names]
        beside_colliders = bool(self.colliders) and not any(map(unknown_words, layer.names))
        return self._mostly_solid[layer] or beside_colliders or any(map(is_scenery, names))

    def _stray(self, reading: Reading) -> Doubt | None:
        for label in reading.piece.label.chain():
            if label.kind != "map" and (key := stray_property(label.properties, _role_of(reading))):
                return label, _selector(label, key), f"its property {brief(key)} may make it something else"
        return None

    def _unexplained(self, reading: Reading, source: Label) -> Doubt | None:
        """A thing with a name of its own that only its layer, its outline or a switch has given a role."""
        families = (reading.family, *COMPANIONS.get(reading.family, ()), *GROUND * bool(reading.roles & SOLIDS))
        for label in reading.piece.label.own():
            if label is source:
                break
            if label.kind != "tileset":
                for name in label.names:
                    if unknown_words(name, *families) or (name.isdigit() and self._has_many_values(reading.layer)):
                        return label, name, f"only its place in {brief(source.title)} says what it is"
        layer = reading.layer
        if reading.ground == "outline" and any(unknown_words(name, *GROUND) for name in layer.names):
            return layer, layer.title, "its tiles have collision shapes, but nothing says what they are"
        if reading.ground == "property" and reading.roles == {"solid"}:
            for label in reading.piece.label.chain():
                if (named := self.interpreter.by_name.get(label)) and named.family in ("item", "trigger", "spawn"):
                    return label, named.word, f"solid for its property {brief(reading.word)}, despite its name"
        return None

    def _has_many_values(self, layer: Label) -> bool:
        if layer not in self._values:
            self._values[layer] = sum(each.piece.label.kind == "value" for each in self.under[layer])
        return self._values[layer] > 1

    def _solid(self, reading: Reading, source: Label) -> Doubt | None:
        if reading.roles != {"solid"} or reading.ground != "name" or reading.marks.moves:
            return None
        if _is_platform(reading) and self.has_other_ground:
            return source, reading.word, "solid from every side, though a platform is often one-way"
        is_picture = any(each.kind == "tile" for each in reading.piece.label.own())
        if is_picture and source.kind in LAYERS and self.colliders and reading.layer not in self.colliders:
            return source, reading.word, "solid, though it may be only the art for the colliders"
        return None

    def _pattern(self, reading: Reading, doubt: Doubt, role: str) -> str:
        """The most general one that picks nothing which was read otherwise."""
        label, word, _ = doubt
        inner = [each for each in reading.piece.label.chain() if each is label or label in each.chain()]
        options = [word] * bool(word)
        for each in reversed(inner):
            options += [*each.names, *(found for found in selectors(each) if "/" in found or found in each.selectors)]
        return next((each for each in options if self._agree(each, role)), options[-1] if options else word)

    def _agree(self, pattern: str, role: str) -> bool:
        if (pattern, role) not in self._agreed:
            labels = self.interpreter.names.find(pattern)
            picked = (reading for label in labels for reading in self.under[label])
            self._agreed[pattern, role] = bool(labels) and all(_role_of(each) == role for each in picked)
        return self._agreed[pattern, role]


def _role_of(reading: Reading) -> str:
    return " ".join(sorted(reading.roles or ["decor"]) + [reading.guessed_motion] * bool(reading.guessed_motion))


def _selector(label: Label, key: str) -> str:
    written = [*property_selectors({key: flattened(label.properties).get(key)}), *label.selectors]
    return next((each for each in written if each.startswith(f"{key}=")), "")


def _is_collider(reading: Reading) -> bool:
    """Whether it is there to collide, and not to be seen."""
    named = meaning_by_name(reading.layer)
    return reading.piece.label.kind == "value" or (named is not None and named.family == "collision")


def _is_platform(reading: Reading) -> bool:
    return reading.family == "ground" and "platform" in phrases_in(reading.word)


def _moves_as_named(reading: Reading) -> bool:
    return reading.marks.moves and unknown_words(reading.word, *GROUND) == {"moving"}
