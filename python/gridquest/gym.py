"""Gymnasium environments for any quest with a player.

`gymnasium.make("gridquest/Quest-v0", quest=...)` gives a `QuestEnv`, and `gymnasium.make_vec`
gives a `QuestVectorEnv`.

A masked action is no error: the first action that is on offer is taken in its place, and
`info["replaced"]` tells so.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._episodes import (
    RENDER_FPS,
    RENDER_MODES,
    EnvOptions,
    Episodes,
    checked_render_mode,
    steered_sides,
)
from ._errors import needing
from ._game import Game
from ._quest import QuestLike
from ._request import request
from ._values import MOST_SEED, whole

with needing("gym"):
    from gymnasium import Env
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["EnvOptions", "QuestEnv", "QuestVectorEnv"]

_Info = dict[str, Any]
_Flags = NDArray[np.bool_]


class QuestEnv(Env[Any, SupportsIndex]):
    """One game at a time.

    `reset(seed=s)` plays run 0 of seed `s`, and each later `reset()` the next run, so that the
    episodes are those of `simulate` and the command. `options={"run": n}` names a run.

    Attributes:
        action_names: The name of each action, by number.
        feature_names: The name of each number of a vector, or of each plane.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": RENDER_FPS}  # noqa: RUF012

    def __init__(
        self, quest: QuestLike, render_mode: str | None = None, **options: Unpack[EnvOptions]
    ) -> None:
        self.render_mode = checked_render_mode(render_mode)
        asked = request(quest, options, EnvOptions.__annotations__)
        steered = steered_sides(asked, options.get("side", "player"))
        self._episodes = Episodes(asked, steered, 1, options)
        self.action_space = self._episodes.action_space()
        self.observation_space = self._episodes.observation_space()
        self.action_names = self._episodes.batch.action_names()
        self.feature_names = self._episodes.feature_names()

    def reset(self, *, seed: int | None = None, options: _Info | None = None) -> tuple[Any, _Info]:
        super().reset(seed=seed)
        self._episodes.reset({0: seed}, (options or {}).get("run"), self.np_random)
        observation, mask = self._episodes.batch.observe(None)
        return observation, {"action_mask": mask}

    def step(self, action: SupportsIndex) -> tuple[Any, float, bool, bool, _Info]:
        """Takes one action, and plays on to the next choice. The turn limit is `truncated`."""
        self._episodes.check_begun()
        batch = self._episodes.batch
        reward, terminated, truncated, replaced = batch.step(action)
        observation, mask = batch.observe(None)
        info = {"action_mask": mask, "replaced": replaced}
        return observation, reward, terminated, truncated, info

    def action_masks(self) -> _Flags:
        """Whether each action is on offer."""
        self._episodes.check_begun()
        return self._episodes.batch.observe(None)[1].view(np.bool_)

    def render(self) -> Any:
        """What the learner's side sees, as text or as pixels."""
        return self._episodes.frame(0, self.render_mode) if self.render_mode else None

    def game(self) -> Game:
        """The episode so far, to look at, to play on, or to `save` for `gridquest replay`."""
        return self._episodes.game(0)


class QuestVectorEnv(VectorEnv[NDArray[Any], ArrayLike, NDArray[Any]]):
    """Many games, which one call steps. They are the games of so many `QuestEnv`s.

    Each array that it returns is new. It has the attributes of a `QuestEnv`.
    """

    def __init__(
        self,
        quest: QuestLike,
        num_envs: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        **options: Unpack[EnvOptions],
    ) -> None:
        self.num_envs = whole("num_envs", num_envs, 1, 2**20)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self._mode_name: str = self.autoreset_mode.value
        self._everywhere = np.ones(self.num_envs, np.bool_)
        self.metadata = QuestEnv.metadata | {"autoreset_mode": self.autoreset_mode}
        self.render_mode = checked_render_mode(render_mode)
        asked = request(quest, options, EnvOptions.__annotations__)
        steered = steered_sides(asked, options.get("side", "player"))
        self._episodes = Episodes(asked, steered, self.num_envs, options)
        self.single_action_space = self._episodes.action_space()
        self.single_observation_space = self._episodes.observation_space()
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_names = self._episodes.batch.action_names()
        self.feature_names = self._episodes.feature_names()

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: _Info | None = None
    ) -> tuple[NDArray[Any], _Info]:
        """Game `i` gets `seed + i`, or `seed[i]`. `options["reset_mask"]` flags those to reset."""
        if isinstance(seed, Sequence | np.ndarray):
            seeds = list(seed)
        elif seed is None:
            seeds = [None] * self.num_envs
        else:
            seed = whole("seed", seed, 0, MOST_SEED - self.num_envs + 1)
            super().reset(seed=seed)
            seeds = [seed + game for game in range(self.num_envs)]
        if len(seeds) != self.num_envs:
            raise ValueError(f"give {self.num_envs} seeds, not {len(seeds)}")
        options = options or {}
        wanted = np.array(options.get("reset_mask", self._everywhere))
        if wanted.shape != (self.num_envs,) or wanted.dtype != np.bool_:
            raise ValueError(f"`reset_mask` must be an array of {self.num_envs} bools")
        if not wanted.all():
            self._episodes.check_begun()
        chosen = {game: seeds[game] for game in np.flatnonzero(wanted).tolist()}
        self._episodes.reset(chosen, options.get("run"), self.np_random)
        observations, masks, *_ = self._episodes.batch.step_all(None, self._mode_name)
        return observations, {"action_mask": masks, "_action_mask": wanted}

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[Any], NDArray[np.float64], _Flags, _Flags, _Info]:
        """Takes one action in each game, without the GIL."""
        self._episodes.check_begun()
        numbers = np.asarray(actions)
        if numbers.dtype.kind not in "iu" or numbers.shape != (self.num_envs,):
            found = f"{numbers.dtype} in the shape {numbers.shape}"
            raise ValueError(f"give {self.num_envs} whole numbers as actions, not {found}")
        observations, masks, rewards, terminated, truncated, replaced, finals = (
            self._episodes.batch.step_all(numbers.astype(np.int64, copy=False), self._mode_name)
        )
        info = self._info(masks, replaced, self._everywhere.copy())
        if len(finals):
            ended = terminated | truncated
            info["final_obs"] = np.full(self.num_envs, None, object)
            info["final_obs"][ended] = np.fromiter(finals, object, len(finals))
            info["final_info"] = self._info(np.zeros_like(masks), replaced & ended, ended)
            info["_final_obs"], info["_final_info"] = ended.copy(), ended.copy()
        return observations, rewards, terminated, truncated, info

    def action_masks(self) -> _Flags:
        """Whether each action is on offer, with a row for each game."""
        self._episodes.check_begun()
        return self._episodes.batch.masks().view(np.bool_)

    def render(self) -> tuple[Any, ...] | None:
        """A frame of each game."""
        if self.render_mode is None:
            return None
        return tuple(self._episodes.frame(game, self.render_mode) for game in range(self.num_envs))

    def game(self, index: int) -> Game:
        """One game's episode so far, to look at, to play on, or to `save`."""
        return self._episodes.game(index)

    @staticmethod
    def _info(masks: NDArray[np.int8], replaced: _Flags, has_them: _Flags) -> _Info:
        flags = {"_action_mask": has_them, "_replaced": has_them.copy()}
        return {"action_mask": masks, "replaced": replaced, **flags}
