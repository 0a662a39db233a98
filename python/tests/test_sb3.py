"""The adapter for Stable-Baselines3, beside that library's own loop over single environments."""

import importlib.util
import sys
from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

from gridquest.gym import QuestEnv


@pytest.fixture(scope="module")
def sb3():
    """Its environments use nothing of PyTorch, which is too large to install for them."""
    with pytest.MonkeyPatch.context() as patch:
        if not importlib.util.find_spec("torch"):
            package = importlib.util.module_from_spec(importlib.util.find_spec("stable_baselines3"))
            patch.setitem(sys.modules, "stable_baselines3", package)
            for name in "torch", "torch.nn":
                patch.setitem(sys.modules, name, mock.MagicMock())
        from stable_baselines3.common import vec_env

        from gridquest.sb3 import QuestVecEnv

        yield SimpleNamespace(QuestVecEnv=QuestVecEnv, **vars(vec_env))


def as_lists(infos):
    return [{key: np.array(value).tolist() for key, value in info.items()} for info in infos]


@pytest.mark.parametrize(("quest", "form"), [("frozen-lake", "number"), ("dungeon", "window")])
def test_it_steps_as_a_dummy_vec_env_does(sb3, quest, form):
    options = {"observation": form, "max_turns": 6, "render_mode": "rgb_array"}
    ours = sb3.QuestVecEnv(quest, 4, **options)
    theirs = sb3.DummyVecEnv([lambda: QuestEnv(quest, **options)] * 4)
    for envs in ours, theirs:
        envs.seed(5)
        envs.set_options({"run": 3})
    assert data_equivalence(ours.reset(), theirs.reset())
    rng, endings = np.random.default_rng(1), 0
    for _ in range(40):
        actions = rng.integers(ours.action_space.n, size=4)
        step, expected = ours.step(actions), theirs.step(actions)
        assert data_equivalence(step[:3], expected[:3], exact=True)
        assert as_lists(step[3]) == as_lists(expected[3])
        assert as_lists(ours.reset_infos) == as_lists(theirs.reset_infos)
        assert data_equivalence(ours.env_method("action_masks"), theirs.env_method("action_masks"))
        endings += step[2].sum()
    assert endings > 20
    assert data_equivalence(ours.reset(), theirs.reset())
    assert data_equivalence(ours.render(), theirs.render())
    for name in "action_names", "action_space":
        assert ours.get_attr(name, [1, 2]) == theirs.get_attr(name, [1, 2])


def test_a_monitor_logs_its_episodes(sb3):
    envs = sb3.VecMonitor(sb3.QuestVecEnv("cliff-walking", 2, max_turns=2))
    envs.reset()
    envs.step(np.array([0, 1]))
    *_, infos = envs.step(np.array([0, 1]))
    assert [info["episode"]["r"] for info in infos] == [-2, -200]
    assert (envs.has_attr("action_masks"), envs.has_attr("colour")) == (True, False)
