"""The actions, observations and rewards of reaching a goal, for a batch of characters."""

import os
from typing import Any

import numpy as np
from gymnasium.spaces import Box, MultiDiscrete
from numpy.typing import NDArray

from footwork import arguments
from footwork.argument_types import VectorLike
from footwork.arrays.batch import MAX_COUNT, Batch, face, frames_of
from footwork.arrays.rays import Floats, array_of
from footwork.character.input import ALL_BUTTONS
from footwork.character.profile import Profile
from footwork.errors import FootworkError, LevelError, brief
from footwork.loading import load_level, load_profile
from footwork.world.level import Level, layout_of

Flags = NDArray[np.bool_]
LevelLike = Level | str | os.PathLike[str]
ProfileLike = Profile | str | os.PathLike[str]

TICK_RATE = 60
TURN_SPEED, PITCH = 180.0, 45.0  # degrees a second, and degrees
NEAR_GOAL = 1.0  # metres from the character's center, for a goal that is given as a point
TOP_SPEED = 20.0  # metres a second, which is observed as 1
PER_METRE, SUCCESS, FAILURE = 0.1, 10.0, -1.0
FAILURES = ("hazard", "lost", "crushed", "death")


class Task:
    def __init__(
        self,
        count: int,
        level: LevelLike,
        profile: ProfileLike,
        goal: VectorLike | None,
        buttons: int,
        rays: int,
        reach: float,
        ticks: int,
        seconds: float,
    ) -> None:
        arguments.whole(count, "num_envs", 1, MAX_COUNT)
        level = self._level = level if isinstance(level, Level) else load_level(level)
        self.batch = Batch(level, profile if isinstance(profile, Profile) else load_profile(profile), count, TICK_RATE)
        self._planar, self._has_point, self._goals = level.planar, goal is not None, _goals(level, goal)
        self._revision, self._spawns = level.revision, level.spawns
        held = arguments.whole(buttons, "buttons", 0, ALL_BUTTONS)
        self._buttons = np.array([1 << bit for bit in range(16) if held >> bit & 1], np.int64)
        self._rays = _fan(arguments.whole(rays, "rays", 0, 1024), level.planar)
        self._reach, self._ticks = arguments.number(reach, "reach", 0.01), arguments.whole(ticks, "ticks", 1, 600)
        self.most_steps = max(round(arguments.number(seconds, "seconds", 0.0) * TICK_RATE / self._ticks), 1)
        self._choices = np.array([3] * (2 if level.planar else 4) + [2] * len(self._buttons))
        self.action_space = MultiDiscrete(self._choices)
        self.observation_space = Box(-1.0, 1.0, (8 + len(self._rays),), np.float32)
        self._yaws, self._aims, self._steps = np.zeros(count), np.zeros(count), np.zeros(count, np.int64)
        self._distances = np.zeros(count)

    def reset(self, which: Flags, random: np.random.Generator) -> None:
        """Each starts at any spawn, facing any way."""
        rows, level = np.flatnonzero(which), self._level
        if level.revision != self._revision:
            self._goals = self._goals if self._has_point else _goals(level, None)
            self._revision, self._spawns = level.revision, level.spawns
        self._yaws[rows], self._aims[rows], self._steps[rows] = random.uniform(-180, 180, len(rows)), 0.0, 0
        self.batch.reset(rows)
        if len(self._spawns) > 1:
            characters = self.batch.characters
            for row, spawn in zip(rows, random.integers(len(self._spawns), size=len(rows)), strict=True):
                characters[row].teleport(self._spawns[spawn])
        face(self.batch, rows, self._yaws[rows])

    def checked(self, actions: object, *rows: int) -> NDArray[Any]:
        """With a row for each character."""
        chosen, shape = array_of(actions, "actions", "iu"), (*rows, len(self._choices))
        if chosen.shape != shape:
            raise FootworkError(f"actions must have the shape {shape}, not {chosen.shape}")
        if ((chosen < 0) | (chosen >= self._choices)).any():
            raise FootworkError(f"an action must be in {self.action_space}, not {brief(actions)}")
        return chosen.reshape(-1, len(self._choices))

    def act(self, chosen: NDArray[Any]) -> tuple[Flags, Flags]:
        """Returns which have met a goal of the level, and which have failed."""
        axes, pitch = chosen.astype(np.int64) - 1, None
        held = (axes[:, len(self._choices) - len(self._buttons) :] + 1) @ self._buttons
        if self._planar:
            self._aims = np.where(axes[:, :2].any(axis=1), np.degrees(np.arctan2(axes[:, 1], axes[:, 0])), self._aims)
        else:
            self._yaws, pitch = self._yaws - axes[:, 2] * TURN_SPEED * self._ticks / TICK_RATE, axes[:, 3] * PITCH
        events = self.batch.step(
            axes[:, :2], yaw=self._yaws, pitch=pitch, aim=self._aims, buttons=held, ticks=self._ticks
        )
        won, failed = np.zeros(len(chosen), np.bool_), np.zeros(len(chosen), np.bool_)
        for event in events:
            if not (won[event.character] or failed[event.character]):
                won[event.character] = event.kind == "goal" and not self._has_point
                failed[event.character] = event.kind in FAILURES
        self._steps += 1
        return won, failed

    def observe(self) -> NDArray[np.float32]:
        frames = frames_of(self.batch)
        ways = self._goals - frames[:, :1]
        lengths = np.linalg.norm(ways, axis=2)
        self._distances, way = lengths.min(axis=1), ways[np.arange(len(ways)), lengths.argmin(axis=1)]
        columns = [
            np.einsum("nij,nj->ni", frames[:, 1:], way) / np.maximum(self._distances, 1e-9)[:, None],
            self._distances / (self._distances + self._reach),
            np.einsum("nij,nj->ni", frames[:, 1:], self.batch.velocities) / TOP_SPEED,
            self.batch.grounded,
            self.batch.sense(self._rays, self._reach) / self._reach,
        ]
        return np.column_stack(columns).clip(-1.0, 1.0).astype(np.float32)

    def step(
        self, actions: NDArray[Any], restarting: Flags, random: np.random.Generator
    ) -> tuple[NDArray[np.float32], Floats, Flags, Flags, Flags]:
        """Observations, rewards, and which are terminated, truncated and successful. Some start again instead."""
        before, (won, failed) = self._distances, self.act(actions)
        if restarting.any():
            self.reset(restarting, random)
        observations, going = self.observe(), ~restarting
        won = (won | (self._has_point & ~failed & (self._distances < NEAR_GOAL))) & going
        failed &= going
        rewards = np.where(failed, FAILURE, PER_METRE * (before - self._distances) * going + SUCCESS * won)
        return observations, rewards, won | failed, (self._steps >= self.most_steps) & ~(won | failed), won


def _goals(level: Level, goal: VectorLike | None) -> Floats:
    if goal is not None:
        return np.array([arguments.point(goal, "goal", level.planar)])
    centers = [each.center for each in layout_of(level).volumes if each.kind == "goal"]
    if not centers:
        raise LevelError("this level has no goal; add one, or give a point as `goal`")
    return np.array(centers)


def _fan(count: int, planar: bool) -> Floats:
    """A ring from the right in 2D. In 3D it is from ahead, and every second ray slants down to find the floor."""
    angles = np.arange(count) * 2.0 * np.pi / max(count, 1)
    if planar:
        return np.column_stack([np.cos(angles), np.sin(angles), np.zeros(count)])
    turns = angles - np.arange(count) % 2 * 2.0 * np.pi / max(count, 1)
    return np.column_stack([np.sin(turns), -0.6 * (np.arange(count) % 2), np.cos(turns)])
