"""What the environments share: a batch of games, with its spaces, seeds and pictures."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypedDict

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import needing
from ._game import Game, start
from ._picture import Cell, paint
from ._request import OrderLike, Player, Request
from ._values import MOST_SEED, Settings, whole, whole_or_none

with needing("gym"):
    from gymnasium import spaces
    from gymnasium.error import ResetNeeded

RENDER_MODES = ["ansi", "rgb_array"]
RENDER_FPS = 4
Frame = str | NDArray[np.uint8]


class WorldOptions(TypedDict, total=False):
    """The keywords of every environment."""

    observation: Literal["vector", "number", "planes", "window", "ahead"]
    """The form of an observation. Default: `vector`."""
    size: int
    """The side of a `window` or of the view `ahead`, which is odd. Default: 7."""
    members: int
    """How many of a kind can be aimed at, and are in a vector: the nearest. Default: 16."""
    settings: Settings | None
    orders: Iterable[OrderLike]
    max_turns: int | None
    """The turn after which an episode is truncated. Default: 1000."""


class EnvOptions(WorldOptions, total=False):
    """Those, and who plays the other side in a quest for two. See `gridquest.Options`."""

    side: Literal["player", "opponent"]
    """The side that the learner steers. Default: `player`."""
    player: Player | None
    opponent: Player | None
    objective: str | None
    minimise: bool
    within: int | None
    states: int | None
    search_effort: int | None


def steered_sides(asked: Request, side: str) -> tuple[bool, bool]:
    if side not in ("player", "opponent"):
        raise ValueError(f"`side` must be 'player' or 'opponent', not {side!r}")
    if getattr(asked, side) is not None:
        raise ValueError(f"the learner steers the {side}, so `{side}=` cannot name who does")
    return side == "player", side == "opponent"


class Episodes:
    """A pickle holds each episode's seed, run and actions, and plays them again."""

    def __init__(
        self, asked: Request, steered: tuple[bool, bool], games: int, options: Mapping[str, Any]
    ) -> None:
        form = options.get("observation", "vector")
        size = whole("size", options.get("size", 7), 1, 8191)
        members = whole("members", options.get("members", 16), 1, 2**32)
        if size % 2 == 0:
            raise ValueError(f"`size` must be odd, so that a window has a middle, not {size}")
        if "size" in options and form not in ("window", "ahead"):
            raise ValueError("`size` goes with observation='window' or observation='ahead'")
        self._recipe = (asked, steered, games, form, size, members)
        self.has_begun = False
        self._generator: np.random.Generator | None = None
        self._make_batch()

    def _make_batch(self) -> None:
        asked, steered, games, form, size, members = self._recipe
        model = start(asked, 0, 0, steered, progress=None)
        if steered[1] and not model.has_opponent():
            raise ValueError("this quest has no opponent")
        self.batch = _native.Batch(model, games, form, size, members)

    def action_space(self) -> spaces.Discrete[np.int64]:
        return spaces.Discrete(len(self.batch.action_names()))

    def observation_space(self) -> spaces.Space[Any]:
        shape, dtype, features = self.batch.layout()
        if not shape:
            return spaces.Discrete(features[0][2] + 1)
        # A plane has one pair of bounds for all of its cells.
        column = (len(features), *[1] * (len(shape) - 1))
        low, high = (
            np.broadcast_to(np.array([it[end] for it in features], dtype).reshape(column), shape)
            for end in (1, 2)
        )
        return spaces.Box(low, high, dtype=np.dtype(dtype).type)

    def feature_names(self) -> list[str]:
        return [name for name, _, _ in self.batch.layout()[2]]

    def reset(
        self, seeds: Mapping[int, int | None], run: object, generator: np.random.Generator
    ) -> None:
        """Starts an episode in each of these games.

        One with no seed plays the next run of its last. But if `generator` has not been seen
        before, as at first or when a user has set `np_random`, its seed is drawn from that.
        """
        run = whole_or_none("run", run, 0, MOST_SEED)
        checked = {game: whole_or_none("seed", seed, 0, MOST_SEED) for game, seed in seeds.items()}
        is_new, self._generator = generator is not self._generator, generator
        self.has_begun = True
        for game, seed in checked.items():
            if seed is None and is_new:
                seed = int(generator.integers(2**53))
            self.batch.reset(game, seed, run)

    def game(self, index: int) -> Game:
        self.check_begun()
        return Game(self.batch.replay(whole("index", index, 0, self._recipe[2] - 1)))

    def frame(self, index: int, mode: str) -> Frame:
        self.check_begun()
        if mode == "ansi":
            return self.batch.text(index) + "\n"
        return paint([[Cell(*cell) for cell in row] for row in self.batch.cells(index)])

    def check_begun(self) -> None:
        if not self.has_begun:
            raise ResetNeeded("call reset() first")

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"batch": self.batch.histories()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._make_batch()
        self.batch.restore(state["batch"])


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise ValueError(f"`render_mode` must be 'ansi', 'rgb_array' or None, not {mode!r}")
    return mode
