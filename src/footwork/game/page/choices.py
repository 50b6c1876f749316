"""A page's keys as the player has changed them, which the browser stores."""

import json
from collections.abc import Collection
from contextlib import suppress

from footwork.game.controls.bindings import ACTIONS, DEVICES, SPARE, Bindings

VERSION = 1
TOUCH = "touch"  # a device whose buttons are named for their actions


class Choices:
    def __init__(self, bindings: Bindings, spare: Collection[str]) -> None:
        self._bindings, self._spare = bindings, spare
        self._foreign: dict[str, dict[str, list[str]]] = {}  # for actions that only other games of this site have
        self.reset()

    def reset(self) -> None:
        self._bindings.bound = self._defaults()

    def rebind(self, device: str, action: str, name: str) -> None:
        self._bindings.rebind(device, action, name)

    def stored(self) -> str:
        """As JSON, those that differ from the defaults."""
        tables = {device: dict(self._foreign.get(device, {})) for device in DEVICES}
        for device, table in tables.items():
            usual = self._defaults()[device]
            table |= {action: names for action, names in self._bindings.bound[device].items() if names != usual[action]}
        return json.dumps({"version": VERSION, **tables})

    def restore(self, text: str) -> None:
        """Any script of the site can write there, so what makes no sense is passed over."""
        with suppress(AttributeError, TypeError, KeyError):
            tables = json.loads(text)
            for device in DEVICES if tables["version"] == VERSION else ():
                bound = self._bindings.bound[device]
                for action, names in tables[device].items():
                    table = bound if action in bound else self._foreign.setdefault(device, {})
                    table[action] = [str(name) for name in names]

    def _defaults(self) -> dict[str, dict[str, list[str]]]:
        actions = ACTIONS | {name: SPARE[name] for name in self._spare}
        bound = {device: {name: list(getattr(it, device)) for name, it in actions.items()} for device in DEVICES}
        return bound | {TOUCH: {name: [name] for name in actions}}
