"""Teaches a character to get round a wall and over a pit, by evolving a small network. It needs only NumPy."""

import argparse
import time

import numpy as np

import footwork as fw
from footwork.adapters.gymnasium import ReachGoalVector

POPULATION, TRIES, HIDDEN, SECONDS = 64, 4, 16, 10


def course() -> fw.Level:
    level = fw.Level()
    level.add_box((-6, -1, -10), (6, 0, 3))
    level.add_box((-6, -1, -20), (6, 0, -12))
    level.add_hazard((-30, -6, -40), (30, -3, 30))
    level.add_box((-2, 0, -5), (2, 3, -4))
    level.add_goal((-1, 0, -18), (1, 2, -16))
    for x in (-1, 1):
        level.add_spawn((x, 0, 0))
    return level


def play(env: ReachGoalVector, policy, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The return of each character's first episode, and whether it reached the goal."""
    observations, _ = env.reset(seed=seed)
    returns, won, going = np.zeros(env.num_envs), np.zeros(env.num_envs, bool), np.ones(env.num_envs, bool)
    while going.any():
        observations, rewards, ended, cut, info = env.step(policy(observations))
        returns += rewards * going
        won |= info["is_success"] & going
        going &= ~(ended | cut)
    return returns, won


def network(env: ReachGoalVector, weights: np.ndarray):
    """A policy, from a row of weights for each character."""
    senses, choices = env.single_observation_space.shape[0] + 1, env.single_action_space.nvec
    first = weights[:, : senses * HIDDEN].reshape(-1, senses, HIDDEN)
    second = weights[:, senses * HIDDEN :].reshape(-1, HIDDEN, choices.sum())

    def policy(observations: np.ndarray) -> np.ndarray:
        inputs = np.column_stack([observations, np.ones(len(observations))])[:, None]
        scores = (np.tanh(inputs @ first) @ second)[:, 0]
        return np.column_stack([part.argmax(axis=1) for part in np.split(scores, choices.cumsum()[:-1], axis=1)])

    return policy


def train(generations: int, seed: int) -> tuple[float, float]:
    """The share of episodes that reach the goal: by random play, and then by what was learnt."""
    env, rng = ReachGoalVector(POPULATION * TRIES, course(), "basic", seconds=SECONDS), np.random.default_rng(seed)
    size = (env.single_observation_space.shape[0] + 1 + env.single_action_space.nvec.sum()) * HIDDEN
    mean, began = np.zeros(size), time.perf_counter()
    for generation in range(generations):
        weights = mean + 0.3 * rng.normal(size=(POPULATION, size))
        returns, won = play(env, network(env, weights.repeat(TRIES, axis=0)), generation)
        mean = weights[returns.reshape(POPULATION, TRIES).mean(axis=1).argsort()[-POPULATION // 8 :]].mean(axis=0)
        if generation % 10 == 0:
            print(f"{time.perf_counter() - began:4.0f} s: mean return {returns.mean():5.2f}, {won.mean():.0%} arrive")
    env.action_space.seed(seed)
    by_chance = play(env, lambda _: env.action_space.sample(), generations)[1]
    return by_chance.mean(), play(env, network(env, mean[None]), generations)[1].mean()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    print("Of new episodes, {:.0%} arrive by chance and {:.0%} by the network".format(*train(**vars(options))))
