import os
from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from ._quest import Source
from ._request import Request

__all__ = [
    "DEFAULT_STEP",
    "LEAST_GAP",
    "MOST_ORDERS",
    "MOST_RUNS",
    "MOST_SEARCH_EFFORT",
    "MOST_STATES",
    "MOST_TURNS",
    "MOST_VARIANT_RUNS",
    "PLAN_EFFORTS",
    "TIGHTEST_MARGIN",
    "VERSION",
    "Advisor",
    "Batch",
    "Game",
    "Progress",
    "Work",
    "bundled",
    "cautions",
    "comparison",
    "describe",
    "find",
    "plan",
    "sensitivity",
    "simulation",
    "solve",
    "sweep",
    "tune",
]

_Pairs: TypeAlias = Sequence[tuple[str, str]]
_Rendered: TypeAlias = tuple[str, str, str]
_Rgb: TypeAlias = tuple[int, int, int]
_Cell: TypeAlias = tuple[str, _Rgb, _Rgb | None, bool, bool, bool, bool]
_History: TypeAlias = tuple[int, int, list[int]]
_Unseen: TypeAlias = tuple[int, list[tuple[str, list[str]]]]
_Flags: TypeAlias = NDArray[np.bool_]

VERSION: str
DEFAULT_STEP: float
LEAST_GAP: float
MOST_ORDERS: int
MOST_RUNS: int
MOST_SEARCH_EFFORT: int
MOST_STATES: int
MOST_TURNS: int
MOST_VARIANT_RUNS: int
PLAN_EFFORTS: tuple[int, int]
TIGHTEST_MARGIN: float

def bundled() -> list[str]: ...
def find(quest: str | os.PathLike[str], is_path: bool) -> tuple[str, str]: ...
def describe(name: str, text: str, given: _Pairs) -> dict[str, Any]: ...
def cautions(asked: Request) -> list[str]: ...

@final
class Progress:
    def __new__(cls, threads: int | None) -> Progress: ...
    def counts(self) -> tuple[str, int, int]: ...
    def stop(self) -> None: ...

@final
class Work:
    def run(self) -> _Rendered: ...
    def shard(self, start: int, end: int) -> str: ...
    def merge(self, shards: Sequence[str]) -> _Rendered: ...

def simulation(
    asked: Request,
    seed: int,
    runs: int | None,
    precision: float | None,
    survey: bool,
    progress: Progress,
) -> Work: ...
def sweep(
    asked: Request, seed: int, runs: int | None, vary: Sequence[str], progress: Progress
) -> Work: ...
def comparison(
    asked: Request,
    seed: int,
    runs: int | None,
    others: Sequence[Source],
    versus: Sequence[_Pairs],
    progress: Progress,
) -> Work: ...
def sensitivity(
    asked: Request,
    seed: int,
    runs: int | None,
    names: Sequence[str],
    step: float,
    progress: Progress,
) -> Work: ...
def tune(
    asked: Request, seed: int, runs: int | None, vary: str, target: float, progress: Progress
) -> _Rendered: ...
def plan(
    asked: Request, seed: int, count: int, effort: int | None, survey: bool, progress: Progress
) -> _Rendered: ...
def solve(
    asked: Request, gap: float, seconds: float, bytes: int | None, progress: Progress
) -> _Rendered: ...

@final
class Advisor:
    def __new__(cls, asked: Request) -> Advisor: ...
    def advise(self, game: Game) -> tuple[list[tuple[str, float, float]], bool]: ...

@final
class Game:
    @staticmethod
    def start(
        asked: Request, seed: int, run: int, steered: tuple[bool, bool], progress: Progress
    ) -> Game: ...
    @staticmethod
    def resume(record: bytes, progress: Progress) -> Game: ...
    def copy(self) -> Game: ...
    def has_opponent(self) -> bool: ...
    def record(self) -> str: ...
    def choose(self, action: str) -> None: ...
    def advance(self) -> None: ...
    def settle(self) -> None: ...
    def take_line(self) -> tuple[str, list[str]]: ...
    def unseen(self) -> _Unseen: ...
    def restore_unseen(self, unseen: _Unseen) -> None: ...
    def text(self) -> str: ...

@final
class Batch:
    def __new__(cls, model: Game, games: int, form: str, size: int, members: int) -> Batch: ...
    def action_names(self) -> list[str]: ...
    def layout(self) -> tuple[list[int], str, list[tuple[str, int, int]]]: ...
    def reset(self, game: int, seed: int | None, run: int | None) -> None: ...
    def masks(self) -> NDArray[np.int8]: ...
    def step(self, action: SupportsIndex) -> tuple[float, bool, bool, bool]: ...
    def observe(self, side: int | None) -> tuple[Any, NDArray[np.int8]]: ...
    def step_all(
        self, actions: NDArray[np.int64] | None, autoreset: str
    ) -> tuple[
        NDArray[Any], NDArray[np.int8], NDArray[np.float64], _Flags, _Flags, _Flags, NDArray[Any]
    ]: ...
    def side(self) -> int | None: ...
    def histories(self) -> list[_History]: ...
    def restore(self, histories: Sequence[_History]) -> None: ...
    def replay(self, game: int) -> Game: ...
    def text(self, game: int) -> str: ...
    def cells(self, game: int) -> list[list[_Cell]]: ...
