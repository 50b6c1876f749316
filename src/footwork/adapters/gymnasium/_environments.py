"""The task, behind Gymnasium's two interfaces."""

from typing import Any

import numpy as np
from gymnasium import Env
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from footwork import arguments
from footwork.adapters.gymnasium._task import LevelLike, ProfileLike, Task
from footwork.argument_types import VectorLike
from footwork.arrays.batch import Batch
from footwork.arrays.rays import array_of
from footwork.character.input import Button

Observation = NDArray[np.float32]
Action = NDArray[np.int64]


class ReachGoal(Env[Observation, Action]):
    """One character must reach a goal of the `level`, or the point `goal`, within `seconds`.

    It may press the `buttons`, and sees by `rays` that are `reach` metres long. Each step is that many `ticks`.
    """

    def __init__(
        self,
        level: LevelLike = "parkour",
        profile: ProfileLike = "basic",
        *,
        goal: VectorLike | None = None,
        buttons: int = Button.JUMP,
        rays: int = 16,
        reach: float = 10.0,
        ticks: int = 4,
        seconds: float = 30.0,
        render_mode: None = None,
    ) -> None:
        arguments.require(render_mode is None, render_mode, "render_mode", "None, since it draws nothing")
        self._task = Task(1, level, profile, goal, buttons, rays, reach, ticks, seconds)
        self.action_space, self.observation_space = self._task.action_space, self._task.observation_space

    @property
    def batch(self) -> Batch:
        """Of its one character."""
        return self._task.batch

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start again at any spawn, facing any way."""
        super().reset(seed=seed)
        self._task.reset(np.ones(1, np.bool_), self.np_random)
        return self._task.observe()[0], {}

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """The info has `is_success`."""
        chosen = self._task.checked(action)
        observations, rewards, ended, cut, won = self._task.step(chosen, np.zeros(1, np.bool_), self.np_random)
        return observations[0], float(rewards[0]), bool(ended[0]), bool(cut[0]), {"is_success": bool(won[0])}


class ReachGoalVector(VectorEnv[Observation, Action, NDArray[Any]]):
    """`num_envs` of `ReachGoal` in one `Batch`. One whose episode has ended starts again on the next step.

    `max_episode_steps` truncates an episode sooner than `seconds`, as Gymnasium's own limit does for a single one.
    """

    def __init__(
        self,
        num_envs: int,
        level: LevelLike = "parkour",
        profile: ProfileLike = "basic",
        *,
        goal: VectorLike | None = None,
        buttons: int = Button.JUMP,
        rays: int = 16,
        reach: float = 10.0,
        ticks: int = 4,
        seconds: float = 30.0,
        render_mode: None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        arguments.require(render_mode is None, render_mode, "render_mode", "None, since it draws nothing")
        task = self._task = Task(num_envs, level, profile, goal, buttons, rays, reach, ticks, seconds)
        if max_episode_steps is not None and max_episode_steps != -1:  # which Gymnasium takes for no limit
            task.most_steps = min(task.most_steps, arguments.whole(max_episode_steps, "max_episode_steps", 1, 1 << 62))
        self.num_envs, self.metadata = num_envs, {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.single_action_space, self.single_observation_space = task.action_space, task.observation_space
        self.action_space = batch_space(task.action_space, num_envs)
        self.observation_space = batch_space(task.observation_space, num_envs)
        self._ended = np.zeros(num_envs, np.bool_)

    @property
    def batch(self) -> Batch:
        """Of its characters."""
        return self._task.batch

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start them all again, or those of `options["reset_mask"]`."""
        mask = array_of((options or {}).get("reset_mask", np.ones(self.num_envs, np.bool_)), "reset_mask")
        arguments.require(mask.shape == (self.num_envs,), mask, "reset_mask", f"{self.num_envs} bools")
        super().reset(seed=seed)
        self._task.reset(mask != 0, self.np_random)
        self._ended = self._ended & (mask == 0)
        return self._task.observe(), {}

    def step(self, actions: Action) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """The info has `is_success`."""
        chosen = self._task.checked(actions, self.num_envs)
        observations, rewards, ended, cut, won = self._task.step(chosen, self._ended, self.np_random)
        self._ended = ended | cut
        return observations, rewards, ended, cut, {"is_success": won, "_is_success": np.ones(self.num_envs, np.bool_)}
