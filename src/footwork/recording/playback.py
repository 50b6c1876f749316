"""`Playback`: a recording with the members of a game, so that whatever draws a game can draw it."""

from dataclasses import replace
from math import ceil
from typing import TypeVar

from footwork.character.event import Event
from footwork.character.input import AIM, Input
from footwork.character.profile import Profile
from footwork.geometry.rotation import blend
from footwork.geometry.trig import arctangent
from footwork.geometry.vector import add, clamp, dot, lerp
from footwork.local import MAX_FRAME, Local
from footwork.profile import PRESETS, from_tables
from footwork.recording.reader import Frame, Recording
from footwork.view.camera import Eye
from footwork.view.entities import EntityPose, spec_of
from footwork.view.pose import PlatformPose, Pose, PropPose, between, prop_pose
from footwork.world.level import Level

Placed = TypeVar("Placed", PlatformPose, EntityPose)


class Playback:
    """It follows one character: a person, as soon as there is one, unless another has been chosen."""

    state = "playing"
    preview = None

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.paused = False
        self.speed = 1.0
        self._at = 0.0  # in frames
        self._chosen: int | None = None
        self._followed: int | None = None
        self._eye = Eye()
        # The camera asks a character for its level, its weapons and its look.
        self._stand_in = Local(recording.level(recording.frame(0)), from_tables(PRESETS["basic"]))
        self.player, self.camera = self._stand_in.player, self._stand_in.camera
        self._show([], 0.0)

    @property
    def seconds(self) -> float:
        return self._at / self.recording.tick_rate

    @property
    def duration(self) -> float:
        return (self.recording.length - 1) / self.recording.tick_rate

    @property
    def level(self) -> Level:
        return self._stand_in.level

    @property
    def profile(self) -> Profile:
        return self._stand_in.profile

    def update(self, dt: float, input: Input) -> list[Event]:
        """The input is ignored."""
        before, seconds = ceil(self._at), 0.0 if self.paused else min(dt, MAX_FRAME) * self.speed
        self._at = min(self._at + seconds * self.recording.tick_rate, self.recording.length - 1)
        passed = range(before + 1, ceil(self._at) + 1)
        events = [event for index in passed for event in self.recording.frame(index).events]
        self._show(events, seconds)
        return events

    def seek(self, seconds: float) -> None:
        """What is skipped gives no events."""
        self._at, self._eye = round(clamp(seconds, 0.0, self.duration) * self.recording.tick_rate), Eye()
        self._show([], 0.0)

    def follow_next(self) -> None:
        present = list(self.recording.frame(ceil(self._at)).samples)
        if self._followed in present:
            self._chosen = present[(present.index(self._followed) + 1) % len(present)]
            self._show([], 0.0)

    def close(self) -> None:
        self.state = "closed"

    def _show(self, events: list[Event], dt: float) -> None:
        after, share = self.recording.frame(ceil(self._at)), 1.0 - (ceil(self._at) - self._at)
        before = after if after.fresh or share == 1.0 else self.recording.frame(ceil(self._at) - 1)
        samples = {key: between(before.samples.get(key, now), now, share) for key, now in after.samples.items()}
        self.platforms = [_between(*pair, share) for pair in zip(before.platforms, after.platforms, strict=False)]
        self.props: list[PropPose] = [
            prop_pose(start, before.props.get(start, now), now, share) for start, now in after.props.items()
        ]
        self._follow(after)
        self.entities = self._entity_poses(before, after, share)
        self.others: list[Pose] = [each.pose for key, each in samples.items() if key != self._followed]
        if self._followed in samples:
            pose, character = samples[self._followed].pose, self._stand_in.character
            pitch = arctangent(dot(pose.look, pose.up), dot(pose.look, samples[pose.id].north))
            aim = arctangent(pose.look[1], pose.look[0])
            character.input = Input(pitch=pitch, aim=aim, buttons=AIM * (pose.id in after.aiming))
            self.player, self.camera = self._eye.follow(samples[pose.id], character, 0.0, events, dt)

    def _entity_poses(self, before: Frame, after: Frame, share: float) -> list[EntityPose]:
        """The stand-in never ticks, so it has them as the level starts them."""
        poses = {pose.id: pose for pose in self._stand_in.entities}
        for identity, sample in after.entities.items():
            was = before.entities.get(identity) or ((poses[identity], 0) if identity in poses else sample)
            if sample is None or was is None:
                poses.pop(identity, None)
            else:
                poses[identity] = (
                    sample[0] if was is sample or was[1] != sample[1] else _between(was[0], sample[0], share)
                )
        seconds = (after.tick - 1.0 + share) / self.recording.tick_rate
        for pose in list(poses.values()):
            if (motion := spec_of(pose).motion) is not None:
                position = add(spec_of(pose).position, motion.offset(seconds))
                poses[pose.id] = replace(pose, position=position, rotation=motion.rotation(seconds))
        return [poses[identity] for identity in sorted(poses)]

    def _follow(self, frame: Frame) -> None:
        ranked = sorted(frame.members, key=lambda each: (each.id != self._chosen, not each.human))
        profile = ranked[0].profile if ranked else self.profile
        level = self.recording.level(frame)
        if level is not self.level or profile is not self.profile:
            self._stand_in = Local(level, profile)
        if ranked and ranked[0].id != self._followed:
            self._followed, self._eye = ranked[0].id, Eye()


def _between(before: Placed, after: Placed, share: float) -> Placed:
    position, rotation = lerp(before.position, after.position, share), blend(before.rotation, after.rotation, share)
    return replace(after, position=position, rotation=rotation)
