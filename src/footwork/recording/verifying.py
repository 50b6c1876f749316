"""Simulates a recording again from its inputs, and finds the first tick that comes out differently."""

from dataclasses import dataclass
from typing import Any

from footwork import arguments
from footwork.character.character import actor_of
from footwork.character.profile import Profile
from footwork.codec.command import decode_command
from footwork.codec.json_fields import MAX_COUNT, get_whole
from footwork.errors import Malformed, brief, printable
from footwork.recording.external_changes import repeat
from footwork.recording.level import RecordedLevel
from footwork.recording.reader import Block, Recording, RecordingError
from footwork.recording.tracks import check, pose_fields
from footwork.simulation.simulation import Simulation, state_of


@dataclass(frozen=True)
class Difference:
    frame: int
    tick: int
    what: str


def first_difference(recording: Recording) -> Difference | None:
    with recording.reading():
        rerun = _Rerun(recording)
        for block in recording.blocks:
            for frame, line in enumerate(recording.lines(block), block.first):
                what = rerun.step(block, line)
                if what:
                    return Difference(frame, line["tick"], what)
    return None


class _Rerun:
    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self._simulation: Simulation | None = None
        self._level: RecordedLevel | None = None
        self._edits = 0
        self._inputs: dict[str, Any] = {}
        self._poses: dict[str, dict[str, Any]] = {}

    def step(self, block: Block, line: dict[str, Any]) -> str:
        """Returns what differs, if anything."""
        recording = self._recording
        simulation = self._edited(block, line)
        try:
            repeat(state_of(simulation), line.get("changes", {}), self._profile, recording.behaviors)
        except Malformed:
            self._need_behaviors()
            return "a saved state doesn't fit this release"
        self._need_behaviors()
        self._inputs |= line.get("inputs", {})
        for character in simulation.characters:
            row = [arguments.whole(each, "an input", -(1 << 16), 1 << 16) for each in self._inputs[str(character.id)]]
            actor_of(character).command = decode_command(row)
        rulings = iter(line.get("rulings", ()))
        simulation.on_damage = (lambda damage: next(rulings, None)) if "rulings" in line else None
        simulation.step()
        for identity, fields in line.get("poses", {}).items():
            self._poses.setdefault(identity, {}).update(fields)
        if "checksum" in line:  # before format 3
            is_same = f"{simulation.checksum():016x}" == line["checksum"]
        else:
            is_same = check(state_of(simulation)) == line["check"]
        return "" if is_same else self._described(simulation)

    def _edited(self, block: Block, line: dict[str, Any]) -> Simulation:
        recording, before = self._recording, self._edits
        if self._level is None or self._level.chunks is not block.level:
            self._level, self._simulation = RecordedLevel(recording.path, block.level, recording.behaviors), None
            self._edits = 0
        self._edits = line.get("edits", self._edits)
        if "fresh" in line or self._simulation is None:
            self._simulation = Simulation(
                self._level.after(self._edits), recording.tick_rate, collide=recording.collide
            )
            state_of(self._simulation).world.go_to(get_whole(line, "tick", 1, 1 << 40) - 1)
        elif self._edits != before:  # whatever they woke or disturbed is among the line's own changes
            saved = self._simulation.save()
            self._level.after(self._edits)
            saved.restore_into(state_of(self._simulation), False)
        return self._simulation

    def _described(self, simulation: Simulation) -> str:
        for character in simulation.characters:
            recorded = self._poses.get(str(character.id), {})
            for key, value in pose_fields(actor_of(character)).items():
                if recorded.get(key, value) != value:
                    return f"character {character.id}'s {key} was {brief(recorded[key])}, and is now {brief(value)}"
        return "the checksums differ, by something too small or too private to show in a pose"

    def _need_behaviors(self) -> None:
        for behavior in self._recording.behaviors.missing or ():
            name = printable(str(self._recording.path))
            raise RecordingError(
                f"{name} uses the behaviour {brief(behavior)}; to verify it, name its module with --moves"
            )

    def _profile(self, number: object) -> Profile:
        index = arguments.whole(number, "a profile's number", 0, MAX_COUNT)
        own = self._recording.missing_moves(index)
        if own:
            name = printable(str(self._recording.path))
            raise RecordingError(f"{name} uses the move {brief(own[0])}; to verify it, name its module with --moves")
        return self._recording.profile(index)
