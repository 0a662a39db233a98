"""A PettingZoo environment, in which the two sides of a quest take turns."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np

from ._episodes import RENDER_FPS, RENDER_MODES, Episodes, WorldOptions, checked_render_mode
from ._errors import needing
from ._game import Game
from ._quest import QuestLike
from ._request import request

with needing("pettingzoo"):
    from gymnasium import spaces
    from pettingzoo import AECEnv

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["QuestAECEnv", "WorldOptions"]

_AGENTS = ("player_0", "player_1")


class QuestAECEnv(AECEnv):  # type: ignore[misc]  # PettingZoo has no types.
    """`player_0` is the quest's player, and `player_1` its opponent, who is paid the opposite.

    An observation is a dict of the `observation` and the `action_mask`. An agent may have several
    steps in a row. Seeds, masked actions and attributes are as in `gridquest.gym.QuestEnv`.
    """

    metadata = {  # noqa: RUF012
        "name": "gridquest_v0",
        "render_modes": RENDER_MODES,
        "render_fps": RENDER_FPS,
        "is_parallelizable": False,
    }

    def __init__(
        self, quest: QuestLike, render_mode: str | None = None, **options: Unpack[WorldOptions]
    ) -> None:
        super().__init__()
        self.render_mode = checked_render_mode(render_mode)
        asked = request(quest, options, WorldOptions.__annotations__)
        self._episodes = Episodes(asked, (True, True), 1, options)
        self.np_random = np.random.default_rng()
        self.possible_agents = list(_AGENTS)
        self.action_names = self._episodes.batch.action_names()
        self.feature_names = self._episodes.feature_names()
        self.action_spaces = {agent: self._episodes.action_space() for agent in _AGENTS}
        self.observation_spaces = {agent: self._new_observation_space() for agent in _AGENTS}

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._episodes.reset({0: seed}, (options or {}).get("run"), self.np_random)
        self.agents = list(_AGENTS)
        self.rewards = dict.fromkeys(_AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0.0)
        self.terminations = dict.fromkeys(_AGENTS, False)
        self.truncations = dict.fromkeys(_AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in _AGENTS}
        self.agent_selection = _AGENTS[self._episodes.batch.side() or 0]

    def observe(self, agent: str) -> dict[str, Any]:
        """What this side sees. Its mask is empty unless the choice is its own."""
        self._episodes.check_begun()
        observation, mask = self._episodes.batch.observe(_AGENTS.index(agent))
        return {"observation": np.asarray(observation), "action_mask": mask}

    def step(self, action: SupportsIndex | None) -> None:
        self._episodes.check_begun()
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{agent} is still playing, and must give an action")
        reward, terminated, truncated, replaced = self._episodes.batch.step(action)
        self._cumulative_rewards[agent] = 0.0
        self.rewards = dict(zip(_AGENTS, (reward, 0.0 - reward), strict=True))
        self.terminations = dict.fromkeys(_AGENTS, terminated)
        self.truncations = dict.fromkeys(_AGENTS, truncated)
        self.infos[agent] = {"replaced": replaced}
        self.agent_selection = _AGENTS[self._episodes.batch.side() or 0]
        self._accumulate_rewards()

    def render(self) -> Any:
        """What the side that is to choose sees, as text or as pixels."""
        return self._episodes.frame(0, self.render_mode) if self.render_mode else None

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def game(self) -> Game:
        """The episode so far, to look at, to play on, or to `save` for `gridquest replay`."""
        return self._episodes.game(0)

    def _new_observation_space(self) -> spaces.Dict:
        mask = spaces.Box(0, 1, (len(self.action_names),), np.int8)
        return spaces.Dict(observation=self._episodes.observation_space(), action_mask=mask)
