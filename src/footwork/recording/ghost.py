"""A ghost to race: one character's quickest run in a recording."""

from dataclasses import dataclass, replace

from footwork.recording.reader import Recording, RecordingError
from footwork.view.laps import has_set_off, is_back_at
from footwork.view.pose import Pose, between


@dataclass
class _Run:
    character: int
    human: bool
    first: int  # frame: of its first move
    last: int
    finished: bool = False


class Ghost:
    """A person's run comes before a bot's, one that reached a goal before one that didn't, and then the quickest."""

    def __init__(self, recording: Recording) -> None:
        self._recording, runs = recording, _runs(recording)
        if not runs:
            raise RecordingError("nobody moves in that recording, so there is no ghost to race")
        self._run = max(
            runs, key=lambda run: (run.human, run.finished, (run.last - run.first) * (1 - 2 * run.finished))
        )
        start = recording.frame(self._run.first)
        self.level, self.finished = recording.level(start), self._run.finished
        self.profile = next(each.profile for each in start.members if each.id == self._run.character)
        self.seconds = (self._run.last - self._run.first) / recording.tick_rate

    def pose(self, seconds: float) -> Pose:
        """That long after its first move. It waits at its end."""
        run, recording = self._run, self._recording
        frame, share = divmod(min(run.first + seconds * recording.tick_rate, run.last), 1.0)
        before, after = (recording.frame(min(int(frame) + step, run.last)).samples[run.character] for step in (0, 1))
        pose = between(before, after, share).pose
        return pose if 0.0 < seconds < self.seconds else replace(pose, velocity=(0.0, 0.0, 0.0))


def _runs(recording: Recording) -> list[_Run]:
    runs: list[_Run] = []
    going: dict[int, _Run] = {}
    starts: dict[int, Pose] = {}
    for index in range(recording.length):
        frame = recording.frame(index)
        going = {identity: run for identity, run in going.items() if identity in frame.samples and not frame.fresh}
        for member in frame.members:
            pose, run = frame.samples[member.id].pose, going.get(member.id)
            kinds = [event.kind for event in frame.events if event.character == member.id]
            start = starts.setdefault(member.id, pose)
            if run is None and has_set_off(pose):
                runs.append(run := _Run(member.id, member.human, index, index))
                going[member.id] = run
            if run is not None and not run.finished:
                run.last, run.finished = index, "goal" in kinds
            elif run is not None and is_back_at(start.position, pose, kinds):
                del going[member.id]
    return runs
