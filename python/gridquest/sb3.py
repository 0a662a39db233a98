"""A `VecEnv` for Stable-Baselines3, and for `MaskablePPO` of sb3-contrib."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._episodes import EnvOptions
from ._errors import needing
from ._quest import QuestLike
from .gym import QuestVectorEnv

with needing("sb3"):
    from stable_baselines3.common.vec_env import VecEnv

if TYPE_CHECKING:
    from gymnasium import Wrapper
    from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn
    from typing_extensions import Unpack

__all__ = ["QuestVecEnv"]


class QuestVecEnv(VecEnv):
    """A `QuestVectorEnv`, which is its `envs`, under the conventions of Stable-Baselines3.

    Wrap it in `VecMonitor` to log the rewards of episodes.
    """

    def __init__(
        self,
        quest: QuestLike,
        num_envs: int = 1,
        render_mode: str | None = None,
        **options: Unpack[EnvOptions],
    ) -> None:
        self.envs = QuestVectorEnv(quest, num_envs, "SameStep", render_mode, **options)
        spaces = self.envs.single_observation_space, self.envs.single_action_space
        super().__init__(self.envs.num_envs, *spaces)
        self.metadata["render_fps"] = self.envs.metadata["render_fps"]

    def reset(self) -> NDArray[Any]:
        if any(options != self._options[0] for options in self._options):
            raise ValueError("the games of a batch share their options")
        observations, info = self.envs.reset(seed=self._seeds, options=self._options[0])
        self.reset_infos = [{"action_mask": mask} for mask in info["action_mask"]]
        self._reset_seeds()
        self._reset_options()
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        observations, rewards, terminated, truncated, info = self.envs.step(self._actions)
        columns = info["action_mask"], info["replaced"].tolist(), truncated.tolist()
        infos = [
            {"action_mask": mask, "replaced": replaced, "TimeLimit.truncated": is_cut_short}
            for mask, replaced, is_cut_short in zip(*columns, strict=True)
        ]
        ended = terminated | truncated
        for game in np.flatnonzero(ended):
            self.reset_infos[game] = {"action_mask": info["action_mask"][game]}
            infos[game]["action_mask"] = info["final_info"]["action_mask"][game]
            infos[game]["terminal_observation"] = info["final_obs"][game]
        return observations, rewards.astype(np.float32), ended, infos

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is on offer, with a row for each game."""
        return self.envs.action_masks()

    def get_images(self) -> Sequence[NDArray[Any] | None]:
        return self.envs.render() or [None] * self.num_envs

    def close(self) -> None:
        self.envs.close()

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        """The games share their attributes."""
        is_space = attr_name in ("observation_space", "action_space")
        value = getattr(self.envs, f"single_{attr_name}" if is_space else attr_name)
        return [value for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        if set(self._get_indices(indices)) != set(range(self.num_envs)):
            raise ValueError("the games of a batch share their attributes")
        setattr(self.envs, attr_name, value)

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        """Calls `action_masks`, `render` or `game` for each of these games."""
        games = self._get_indices(indices)
        if method_name == "game":
            return [self.envs.game(game) for game in games]
        if method_name not in ("action_masks", "render"):
            raise AttributeError(f"one game of a batch has no method `{method_name}`")
        answers = self.action_masks() if method_name == "action_masks" else self.get_images()
        return [answers[game] for game in games]

    def env_is_wrapped(
        self, wrapper_class: type[Wrapper[Any, Any, Any, Any]], indices: VecEnvIndices = None
    ) -> list[bool]:
        return [False for _ in self._get_indices(indices)]
