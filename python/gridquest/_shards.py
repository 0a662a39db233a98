"""Work that adds up runs, done here at once or in shards on an executor."""

import itertools
from collections.abc import Callable
from concurrent.futures import FIRST_EXCEPTION, Executor, Future, wait
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from . import _native
from ._results import Result
from ._running import POLL_SECONDS, control, progress_bar, run
from ._values import whole

R = TypeVar("R", bound=Result)

_USUAL_SHARDS = 64
_MOST_SHARDS = 100_000


class DaskClient(Protocol):
    def get_executor(self, **kwargs: Any) -> Any: ...


AnyExecutor = Executor | DaskClient


@dataclass(frozen=True)
class Recipe:
    """How to make the work on any machine. It holds each quest as text."""

    maker: Callable[..., _native.Work]
    arguments: tuple[Any, ...]

    def make(self, progress: _native.Progress) -> _native.Work:
        return self.maker(*self.arguments, progress)


def measure(
    result: type[R],
    recipe: Recipe,
    runs: int | None,
    executor: AnyExecutor | None,
    shards: int | None,
    threads: int | None,
    progress: bool | None,
) -> R:
    counts = control(threads)
    if executor is None:
        if shards is not None:
            raise ValueError("`shards` goes with `executor`")
        return run(lambda: result._read(recipe.make(counts).run()), counts, progress)
    if runs is None:
        raise ValueError("with `executor`, give `runs`, so that they can be shared out")
    count = min(runs, _USUAL_SHARDS if shards is None else whole("shards", shards, 1, _MOST_SHARDS))
    pool = _as_executor(executor)
    # Making it here first refuses bad work before any is sent.
    work = run(lambda: recipe.make(counts), counts, progress)
    played = _play_all(pool, recipe, runs, count, threads or 1, progress)
    return run(lambda: result._read(work.merge(played)), counts, progress)


def _as_executor(executor: AnyExecutor) -> Executor:
    if isinstance(executor, Executor):
        return executor
    if not hasattr(executor, "get_executor"):
        raise TypeError(f"`executor` must be a Dask client or an Executor, not {executor!r}")
    # If they were pure, two callers would share tasks, and one could cancel the other's.
    pool: Executor = executor.get_executor(pure=False)
    return pool


def _play_all(
    pool: Executor, recipe: Recipe, runs: int, count: int, threads: int, progress: bool | None
) -> list[str]:
    ends = [runs * place // count for place in range(count + 1)]
    futures: list[Future[str]] = []
    try:
        for start, end in itertools.pairwise(ends):
            futures.append(pool.submit(play_shard, recipe, start, end, threads))
        with progress_bar(progress) as bar:
            bar.unit, bar.total, bar.unit_scale = " shards", count, False
            waiting = set(futures)
            while waiting:
                done, waiting = wait(waiting, POLL_SECONDS, FIRST_EXCEPTION)
                bar.update(len([future.result() for future in done]))
        return [future.result() for future in futures]
    finally:
        for future in futures:
            future.cancel()


def play_shard(recipe: Recipe, start: int, end: int, threads: int) -> str:
    """A worker's task. A fault is part of its answer, so that the merge can raise the first."""
    return recipe.make(control(threads)).shard(start, end)
