"""The long jobs. Each is the command of the same name."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Literal

from . import _native
from ._quest import QuestLike, source
from ._request import Options, OrderLike, request
from ._results import Comparison, Odds, Plan, Sensitivity, Sweep, Tuning
from ._running import control, run
from ._shards import AnyExecutor, Recipe, measure
from ._solution import Solution
from ._values import Settings, Values, pairs, real, seed_or_draw, variations, whole, whole_or_none

if TYPE_CHECKING:
    from typing_extensions import Unpack


def simulate(
    quest: QuestLike,
    *,
    runs: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    survey: bool = False,
    executor: AnyExecutor | None = None,
    shards: int | None = None,
    threads: int | None = None,
    progress: bool | None = None,
    **options: Unpack[Options],
) -> Odds:
    """Plays many games, and measures the chance of each ending.

    Args:
        quest: A bundled name, a path, or a `Quest`.
        runs: How many games. Default: about a second's worth.
        precision: In place of `runs`, play until each ending's interval is within ± this.
        seed: It fixes every game. Default: one is drawn, and the result tells it.
        survey: Whether to add heat maps and causes of death to the result and its report.
        executor: A Dask client or any `concurrent.futures.Executor`, to share the runs out to.
            The result is the same as without it.
        shards: How many tasks the executor is given. Default: 64.
        threads: Default: one for each core, or with `executor`, one for each task.
        progress: Whether to show a bar. Default: on a terminal and in a notebook.
        **options: `settings`, `player` and the rest of `gridquest.Options`.

    Raises:
        QuestError: The quest does not load.
        FaultError: A rule failed in some game.
        Interrupted: Ctrl-C was pressed. It is a `KeyboardInterrupt`, and holds the result so far.
    """
    runs = whole_or_none("runs", runs, 1, _native.MOST_RUNS)
    if precision is not None:
        if runs is not None or executor is not None:
            raise ValueError("`precision` goes with neither `runs` nor `executor`")
        precision = real("precision", precision, _native.TIGHTEST_MARGIN, 0.5)
    arguments = (request(quest, options), seed_or_draw(seed), runs, precision, bool(survey))
    recipe = Recipe(_native.simulation, arguments)
    return measure(Odds, recipe, runs, executor, shards, threads, progress)


def sweep(
    quest: QuestLike,
    vary: Mapping[str, Values],
    *,
    runs: int | None = None,
    seed: int | None = None,
    executor: AnyExecutor | None = None,
    shards: int | None = None,
    threads: int | None = None,
    progress: bool | None = None,
    **options: Unpack[Options],
) -> Sweep:
    """Measures the odds at every combination of some settings' values.

    `vary` gives each setting a list, a range, an array, or a string such as `"0..1:0.1"` or
    `"+=1,2"`. `runs` is the games at each point. The rest is as for `simulate`.
    """
    runs = whole_or_none("runs", runs, 1, _native.MOST_VARIANT_RUNS)
    arguments = (request(quest, options), seed_or_draw(seed), runs, variations(vary))
    recipe = Recipe(_native.sweep, arguments)
    return measure(Sweep, recipe, runs, executor, shards, threads, progress)


def compare(
    quest: QuestLike,
    *others: QuestLike,
    versus: Settings | Iterable[Settings] = (),
    runs: int | None = None,
    seed: int | None = None,
    executor: AnyExecutor | None = None,
    shards: int | None = None,
    threads: int | None = None,
    progress: bool | None = None,
    **options: Unpack[Options],
) -> Comparison:
    """Compares `quest` with each of the `others`, and with itself under each dict of `versus`.

    Such a dict holds settings, or a `"player"` or an `"opponent"`. `runs` is the games of each
    variant, which are all played on the same random draws. The rest is as for `simulate`.
    """
    changes = [pairs(it) for it in ([versus] if isinstance(versus, Mapping | str) else versus)]
    if not others and not changes:
        raise ValueError("there is nothing to compare with: name another quest, or give `versus`")
    runs = whole_or_none("runs", runs, 1, _native.MOST_VARIANT_RUNS)
    sources = [source(other, options.get("settings")) for other in others]
    arguments = (request(quest, options), seed_or_draw(seed), runs, sources, changes)
    recipe = Recipe(_native.comparison, arguments)
    return measure(Comparison, recipe, runs, executor, shards, threads, progress)


def sensitivity(
    quest: QuestLike,
    names: str | Iterable[str] = (),
    *,
    step: float = _native.DEFAULT_STEP,
    runs: int | None = None,
    seed: int | None = None,
    executor: AnyExecutor | None = None,
    shards: int | None = None,
    threads: int | None = None,
    progress: bool | None = None,
    **options: Unpack[Options],
) -> Sensitivity:
    """Nudges each setting, or those in `names`, and ranks them by how much they matter.

    `step` is the size of a nudge, as a share of the value, and `runs` is the games with each. The
    rest is as for `simulate`.
    """
    runs = whole_or_none("runs", runs, 1, _native.MOST_VARIANT_RUNS)
    names = [names] if isinstance(names, str) else list(names)
    arguments = (request(quest, options), seed_or_draw(seed), runs, names, real("step", step))
    recipe = Recipe(_native.sensitivity, arguments)
    return measure(Sensitivity, recipe, runs, executor, shards, threads, progress)


def tune(
    quest: QuestLike,
    vary: Mapping[str, Values],
    target: float,
    *,
    runs: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: bool | None = None,
    **options: Unpack[Options],
) -> Tuning:
    """Finds the value of one setting that brings the objective nearest to `target`.

    `vary` is as for `sweep`, and a string with no step, such as `"0..1"`, is searched finely.
    `runs` is the games with each value that comes close. The rest is as for `simulate`.
    """
    varied = variations(vary)
    if len(varied) != 1:
        raise ValueError(f"`tune` varies one setting, not {len(varied)}")
    runs = whole_or_none("runs", runs, 1, _native.MOST_VARIANT_RUNS)
    asked, counts = request(quest, options), control(threads)
    arguments = (asked, seed_or_draw(seed), runs, varied[0], real("target", target), counts)
    return run(lambda: Tuning._read(_native.tune(*arguments)), counts, progress)


def plan(
    quest: QuestLike,
    count: int = 1,
    *,
    effort: int | None = None,
    seed: int | None = None,
    survey: bool = False,
    threads: int | None = None,
    progress: bool | None = None,
    **options: Unpack[Options],
) -> Plan:
    """Finds where and when to send `count` reinforcements, besides any that `orders` gives.

    `effort` is how many games to search with. `survey` adds heat maps, and the gain from one more
    reinforcement. The rest is as for `simulate`.
    """
    count = whole("count", count, 1, _native.MOST_ORDERS)
    effort = whole_or_none("effort", effort, *_native.PLAN_EFFORTS)
    asked, counts = request(quest, options), control(threads)
    arguments = (asked, seed_or_draw(seed), count, effort, bool(survey), counts)
    return run(lambda: Plan._read(_native.plan(*arguments)), counts, progress)


def solve(
    quest: QuestLike,
    *,
    settings: Settings | None = None,
    orders: Iterable[OrderLike] = (),
    objective: str = "win",
    minimise: bool = False,
    discount: float = 1.0,
    opponent: Literal["best", "script", "random"] | None = None,
    within: int | None = None,
    gap: float = 1e-6,
    time_limit: float = 60.0,
    memory_limit: float | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> Solution:
    """Proves bounds on what the best possible play gives.

    Args:
        opponent: How a second side plays. Default: its best.
        within: Count only what happens by the end of this turn. Default: no limit.
        gap: Stop when the bounds are this close.
        time_limit: Stop after so many seconds.
        memory_limit: Explore no further once so many GB are in use. Default: 1.8.

    The rest is as for `simulate`.
    """
    games = {"settings": settings, "orders": orders, "opponent": opponent, "within": within}
    aim = {"objective": objective, "minimise": minimise, "discount": discount}
    asked, counts = request(quest, games | aim), control(threads)
    gap = real("gap", gap, _native.LEAST_GAP, 1)
    seconds = real("time_limit", time_limit, 0, 1e7)
    gigabytes = None if memory_limit is None else real("memory_limit", memory_limit, 0.001, 1000)
    arguments = (asked, gap, seconds, None if gigabytes is None else int(gigabytes * 1e9), counts)
    return run(lambda: Solution._read(_native.solve(*arguments), _request=asked), counts, progress)
