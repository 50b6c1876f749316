"""Decides what each object of a 3D file is: by its role and its marks, or else by other engines' conventions."""

import re

from footwork.errors import brief
from footwork.formats.marks.parsing import KNOWN, VOLUMES, MarkReader, Marks, Written, is_role, without_marks
from footwork.formats.marks.values import flattened, word_of
from footwork.formats.report import naming
from footwork.formats.roles.table import Choices, Names, base_name, given_marks, guess_for, overlaid, property_selectors
from footwork.formats.roles.words import SPECIAL, meaning_by_property, meaning_of
from footwork.formats.scenes.scene import SceneObject

GODOT_SKIPS = re.compile(r"[-_$](noimp|navmesh|occonly)$", re.IGNORECASE)
# Godot's suffixes, and Unreal's prefixes.
COLLIDER = re.compile(r"(?i:[-$](conv)?col(only)?|_(conv)?colonly)$|^U(CX|BX|CP|SP)_")


class Meanings:
    def __init__(self, objects: list[SceneObject], reader: MarkReader, choices: Choices) -> None:
        self.report = reader.report
        self.parents = {item.parent for item in objects}
        exact = {item: [item.name, without_marks(item.name)] for item in objects}
        names = Names({item: [*own, *map(base_name, own)] for item, own in exact.items()}, _selectors, "object")
        given = given_marks(names, choices, reader)
        self.chosen = None if choices.solid is None else Names(exact, _selectors, "object").chosen(choices.solid)
        self._guessed: dict[SceneObject, tuple[str, str]] = {}  # the role, and why
        self.marks: dict[SceneObject, Marks] = {}
        # Solid whatever their parents are. A mark isn't enough for that.
        self.restored = {item for item, values in given.items() if "solid" in values}
        written = {item: reader.written([item.name], item.properties, item.name) for item in objects}
        self._left_alone: set[SceneObject] = set()  # that Godot leaves out, but not their children
        self._is_marked = any(written.values())
        self._has_colliders = any(COLLIDER.search(base_name(item.name)) for item in objects)
        settled: dict[SceneObject | None, bool] = {None: False}
        for item in objects:
            values = {} if item.is_twin else overlaid(written[item], given.get(item, {}))
            settled[item] = settled[item.parent] or any(map(is_role, values)) or item in (self.chosen or ())
            self._note_lookalikes(item, values)
            if not item.is_twin and not any(map(is_role, values)) and item not in (self.chosen or ()):
                values |= self._presumed(item, values, settled[item.parent])
                settled[item] |= "decor" in values
            with naming("object", item.name):
                self.marks[item] = reader.understand(item.name, values, item.properties)
        self._note_guesses(names)

    def _note_guesses(self, names: Names[SceneObject]) -> None:
        """A name picks Blender's copies too, so it won't do where one of them was read otherwise."""
        copies = {name: names.find(name) for name in {item.name for item in self._guessed}}
        roles = {
            name: {self._guessed.get(each, ("",))[0] for each in found if each.name != name}
            for name, found in copies.items()
        }
        for item, (role, why) in self._guessed.items():
            self.report.guess(guess_for(item.name if roles[item.name] <= {role} else f"name={item.name}", role, why))

    def _note_lookalikes(self, item: SceneObject, values: Written) -> None:
        for key in item.properties:
            if word_of(key) in KNOWN and not any(map(is_role, values)):
                why = f"a mark would be called 'fw_{word_of(key)}'"
                self.report.ignore(f"the property {brief(key)}", why, item.name)

    def _presumed(self, item: SceneObject, values: Written, inherits: bool) -> Written:
        """The marks that an object with no role is taken to have. Loading warns of each doubtful one."""
        name, is_leaf = base_name(item.name), item not in self.parents
        if name.lower() in ("spawn", *VOLUMES):
            # A plain `Goal` in someone else's level may be a wall. Only a lone Empty called `Spawn` is beyond doubt.
            if name.lower() == "spawn" and item.matrix is not None and not item.submeshes and is_leaf:
                return {"spawn": True}
            self.report.ignore("names that look like marks", f"a mark would be 'fw_{name.lower()}'", item.name)
        found = item.presumed
        if suffix := GODOT_SKIPS.search(name):
            found = ("decor", f"left out, as Godot does for {suffix[0]}")
            if suffix[1].lower() != "noimp":
                self._left_alone.add(item)
        elif found is None and item.parent in self._left_alone:
            self._guessed[item] = ("solid", "solid, though its parent is left out")
            self.restored.add(item)
            return {}
        if found is None or found[0] == "solid":
            is_open = item.submeshes and not (inherits or values or self.chosen is not None)
            found = (self._doubt(item, name) or found) if is_open else None
        if found is None or (is_leaf and not item.submeshes):
            return {}
        self._guessed[item] = found
        return {"decor": True} if found[0] == "decor" else {}

    def _doubt(self, item: SceneObject, name: str) -> tuple[str, str] | None:
        """Why a mesh that is read as solid may be something else."""
        if not self._is_marked:
            title = item.parent.name if item.anonymous and item.parent else name
            for meaning in (meaning_of((title,)), meaning_by_property(flattened(item.properties), True)):
                if meaning and meaning.sure and meaning.role in SPECIAL[:3]:
                    return "solid", f"solid, though {brief(meaning.word)} suggests {meaning.role}"
        if self._has_colliders and not COLLIDER.search(name):
            return "solid", "solid, though it may be only the art for the colliders"
        return None


def _selectors(item: SceneObject) -> list[str]:
    within = [] if item.parent is None else [f"{without_marks(item.parent.name)}/{without_marks(item.name)}"]
    return [*within, f"name={item.name}", *property_selectors(item.properties)]
