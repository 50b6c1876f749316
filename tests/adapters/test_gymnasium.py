"""The environments pass Gymnasium's checker, agree with each other, and can be learnt."""

import copy

import numpy as np
import pytest
from pytest import approx, mark

import footwork as fw

gymnasium = pytest.importorskip("gymnasium")

import learn  # noqa: E402
from gymnasium.utils.env_checker import check_env  # noqa: E402

from footwork.adapters.gymnasium import ReachGoal, ReachGoalVector  # noqa: E402

NAME = "footwork/ReachGoal-v0"
RIGHT, LEFT, STAY = [2, 1, 0], [0, 1, 0], [1, 1, 0]


def ledge():
    level = fw.Level(planar=True)
    level.add_box((-2, -1), (9, 0))
    level.add_hazard((-30, -4), (30, -3))
    level.add_goal((6, 0), (7, 2))
    level.add_spawn((0, 0))
    return level


def episode(env, action):
    env.reset(seed=1)
    steps = [env.step(np.array(action))]
    while not any(steps[-1][2:4]):
        steps.append(env.step(np.array(action)))
    return sum(step[1] for step in steps), *steps[-1][2:], len(steps)


@mark.filterwarnings("error")
@mark.parametrize(
    "options",
    [
        {"render_mode": None},
        {"level": "summit", "profile": "precision", "buttons": fw.Button.JUMP | fw.Button.DASH},
        {"level": "planets", "profile": "shooter", "goal": (0, 0, 0), "rays": 0, "buttons": 0},
        {"level": ledge(), "profile": fw.load_profile("topdown"), "rays": 5},
    ],
)
def test_it_passes_the_checker(options):
    check_env(gymnasium.make(NAME, **options).unwrapped)


def test_an_episode_ends_at_the_goal_in_a_hazard_or_when_time_is_up():
    env = ReachGoal(ledge(), seconds=4)
    assert episode(env, RIGHT)[:4] == (approx(10.6, abs=0.05), True, False, {"is_success": True})
    total, *ending, _ = episode(env, LEFT)
    assert (total < -1, ending) == (True, [True, False, {"is_success": False}])
    assert episode(env, STAY) == (0, False, True, {"is_success": False}, 60)
    assert episode(ReachGoal(ledge(), goal=(3, 1)), RIGHT)[:2] == (approx(10.2, abs=0.05), True)


def test_an_observation_has_the_goal_the_speed_the_ground_and_the_rays():
    observation, _ = ReachGoal(ledge(), rays=4, reach=6.5).reset()
    assert observation == approx([1, 0, 0, 0.5, 0, 0, 0, 1, 1, 1, 1, 0.9 / 6.5], abs=0.02)


@mark.parametrize("limit", [{"seconds": 3}, {"max_episode_steps": 30}, {"seconds": 3, "max_episode_steps": -1}])
def test_the_vector_is_as_many_single_ones_and_starts_each_again(limit):
    ours = gymnasium.make_vec(NAME, 3, level=ledge(), **limit)
    theirs = gymnasium.make_vec(NAME, 3, "sync", level=ledge(), **limit)
    assert isinstance(ours, ReachGoalVector)
    assert ours.reset(seed=1)[0] == approx(theirs.reset(seed=1)[0])
    ended = np.zeros(3)
    for _ in range(100):
        results = [env.step(np.array([RIGHT, LEFT, STAY]))[:4] for env in (ours, theirs)]
        assert all(np.allclose(*pair) for pair in zip(*results, strict=True))
        assert results[0][0] in ours.observation_space
        ended += results[0][2] | results[0][3]
    assert ended.min() >= 2


def test_an_episode_starts_at_any_spawn_and_aims_at_the_goal_as_it_now_is():
    level = ledge()
    env = ReachGoalVector(16, level)
    level.add_spawn((3, 0))
    level.remove(next(piece for piece in level.pieces if piece.kind == "goal"))
    level.add_goal((-2, 0), (-1, 2))
    assert (env.reset(seed=1)[0][:, 0] < -0.9).all()
    assert set(env.batch.positions[:, 0]) == {0, 3}


def test_a_mask_starts_only_some_again_and_a_copy_goes_on_alike():
    env = ReachGoalVector(2, ledge())
    env.reset()
    env.step(np.array([RIGHT, RIGHT]))
    env.reset(options={"reset_mask": np.array([True, False])})
    assert (env.batch.positions[:, 0] > 0).tolist() == [False, True]
    assert np.array_equal(*[each.step(np.array([RIGHT, LEFT]))[0] for each in (copy.deepcopy(env), env)])


def test_a_level_with_no_goal_and_a_wrong_action_are_refused():
    with pytest.raises(fw.LevelError, match="no goal"):
        ReachGoal(fw.Level())
    for action in ([3, 1, 0], [1, 1], [0.5, 1, 0]):
        with pytest.raises(fw.FootworkError, match="action"):
            ReachGoal(ledge()).step(action)
    with pytest.raises(fw.FootworkError, match=r"shape \(3, 3\), not \(2, 3\)"):
        ReachGoalVector(3, ledge()).step([STAY, STAY])
    with pytest.raises(fw.FootworkError, match="draws nothing"):
        ReachGoal(ledge(), render_mode="human")


@mark.skipif(not fw.COMPILED, reason="it takes minutes interpreted")
def test_the_example_learns(monkeypatch):
    """With a goal before the wall too, and short episodes."""
    level = learn.course()
    level.add_goal((3, 0, -3), (5, 2, -1))
    monkeypatch.setattr(learn, "course", lambda: level)
    monkeypatch.setattr(learn, "SECONDS", 2)
    by_chance, learnt = learn.train(25, 1)
    assert learnt > by_chance + 0.3
