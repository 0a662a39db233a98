"""What the jobs return. Their attributes are the fields of the command's `--json`."""

import html
import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ._figures import Change, Difference, Estimate, Mean, Order, Outcome, Reading, table
from ._json import read

if TYPE_CHECKING:
    from pandas import DataFrame
    from typing_extensions import Self

Rendered = tuple[str, str, str]
"""A result as JSON, as text and as a page."""

_CHANGE = ("change", "change_low", "change_high")


@dataclass(frozen=True, repr=False)
class Result:
    """It prints as the command's text, and a notebook shows the page of its `--report`."""

    _rendered: Rendered = field(kw_only=True)

    @classmethod
    def _read(cls, rendered: Rendered, **given: Any) -> "Self":
        return read(cls, json.loads(rendered[0]), _rendered=rendered, **given)

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        data: dict[str, Any] = json.loads(self.to_json())
        return data

    def to_json(self) -> str:
        """The same, as text."""
        return self._rendered[0]

    def to_html(self) -> str:
        """The report: one page, with its charts, that needs no network."""
        return self._rendered[2]

    def __repr__(self) -> str:
        return self._rendered[1].rstrip()

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles and the notebook's apart.
        style = "width: 100%; height: 40em; border: 0; resize: vertical"
        page = html.escape(self.to_html())
        return f'<iframe title="Report" sandbox style="{style}" srcdoc="{page}"></iframe>'


@dataclass(frozen=True, repr=False)
class _Figures:
    runs: int
    partial: bool
    """Whether the work was interrupted."""
    settings: dict[str, Any]
    win: Estimate
    outcomes: dict[str, Outcome]
    turns: Mean
    reward: Mean
    measures: dict[str, Mean]

    def _readings(self) -> dict[str, tuple[float, float | None, float | None]]:
        """The mean and the interval of each objective."""
        shares = {"win": self.win} | {f"outcomes.{n}": it for n, it in self.outcomes.items()}
        means = {"turns": self.turns, "reward": self.reward}
        means |= {f"measures.{name}": it for name, it in self.measures.items()}
        return {name: (it.share, it.low, it.high) for name, it in shares.items()} | {
            name: (it.mean, it.low, it.high) for name, it in means.items()
        }

    def _columns(self) -> dict[str, float | None]:
        return {
            name + ending: value
            for name, reading in self._readings().items()
            for ending, value in zip(("", "_low", "_high"), reading, strict=True)
        }


@dataclass(frozen=True, repr=False)
class _Games:
    title: str
    seed: int
    player: str | None
    opponent: str | None
    discount: float
    max_turns: int | None
    orders: list[Order]


@dataclass(frozen=True, repr=False)
class _Aim:
    objective: str
    minimise: bool


@dataclass(frozen=True, repr=False)
class Odds(Result, _Games, _Figures):
    """What `simulate` found."""

    survey: dict[str, Any] | None
    """With `survey=True`: the visits and deaths of each kind, by square and by turn."""

    def to_pandas(self) -> "DataFrame":
        """A row for each objective, with its `mean`, `low` and `high`."""
        names = ("objective", "mean", "low", "high")
        rows = ((name, *reading) for name, reading in self._readings().items())
        return table(dict(zip(names, row, strict=True)) for row in rows).set_index("objective")


@dataclass(frozen=True)
class Point(_Figures):
    """The odds at one choice of settings. Those of the quest as written have no differences."""

    difference: Difference | None
    """The change in the chance of a win, from the quest as written."""
    differences: dict[str, Change] | None
    """The change in each objective."""


@dataclass(frozen=True, repr=False)
class Sweep(Result, _Games, _Aim):
    """What `sweep` found."""

    runs: int
    partial: bool
    fixed_settings: dict[str, Any]
    varied: list[dict[str, Any]]
    """Each setting's `name`, its `values`, and the value that is `written` in the quest."""
    baseline: Point
    points: list[Point]

    def to_pandas(self) -> "DataFrame":
        """A row for each point: its settings, each objective, and the `change` in the chosen one.

        A setting that has the name of another column is headed `settings.NAME`.
        """

        def row(point: Point) -> dict[str, Any]:
            figures = point._columns() | _change((point.differences or {}).get(self.objective))
            settings = point.settings.items()
            return {f"settings.{n}" if n in figures else n: it for n, it in settings} | figures

        return table(map(row, self.points))


@dataclass(frozen=True)
class Trial:
    """One value that a tuning tried."""

    value: Any
    runs: int
    reading: Reading
    chance: Estimate


@dataclass(frozen=True, repr=False)
class Tuning(Result, _Games, _Figures):
    """What `tune` found: the nearest `value`, with the odds that it gives."""

    fixed_settings: dict[str, Any]
    target: float
    objective: str
    ending: str | None
    reading: Reading
    chance: Estimate
    reach: str | None
    """`met`, `between` two values, or `out-of-reach`."""
    trend: str | None
    """`rising`, `falling`, `flat` or `mixed`."""
    games: int
    trials: list[Trial]

    @property
    def value(self) -> Any:
        """The value that comes nearest to the target."""
        return next(iter(self.settings.values()))

    def to_pandas(self) -> "DataFrame":
        """A row for each value that was tried, with the objective's `mean`, `low` and `high`."""
        return table({"value": it.value, "runs": it.runs} | vars(it.reading) for it in self.trials)


@dataclass(frozen=True)
class Variant(_Games, _Figures):
    """One of the things compared. The first has no verdict, and no differences."""

    label: str
    quest: str
    verdict: str | None
    differences: dict[str, Change] | None
    """The change in each objective, from the first variant."""


@dataclass(frozen=True, repr=False)
class Comparison(Result, _Aim):
    """What `compare` found."""

    seed: int
    runs: int
    partial: bool
    variants: list[Variant]

    def to_pandas(self) -> "DataFrame":
        """A row for each variant: each objective, the `change` in the chosen one, and a verdict."""

        def row(variant: Variant) -> dict[str, Any]:
            change = _change((variant.differences or {}).get(self.objective))
            figures = variant._columns() | change
            return {"variant": variant.label, **figures, "verdict": variant.verdict}

        return table(map(row, self.variants)).set_index("variant")


@dataclass(frozen=True)
class Effect:
    """What came of nudging one setting from `from_` to `to`."""

    setting: str
    from_: Any
    to: Any
    nudge: str
    change: Change


@dataclass(frozen=True, repr=False)
class Sensitivity(Result, _Games, _Aim):
    """What `sensitivity` found."""

    runs: int
    partial: bool
    fixed_settings: dict[str, Any]
    effects: list[Effect]
    """The largest first."""
    skipped: list[dict[str, str]]
    """Each `setting` that could not be nudged, and the `reason`."""
    baseline: Point

    def to_pandas(self) -> "DataFrame":
        """A row for each nudge, the largest change first."""
        rows = (
            {"setting": it.setting, "from": it.from_, "to": it.to} | _change(it.change)
            for it in self.effects
        )
        return table(rows, ("setting", "from", "to", *_CHANGE))


@dataclass(frozen=True)
class Tie:
    """Other orders, which could not be told from the plan's."""

    orders: list[Order]
    difference: Difference


@dataclass(frozen=True, repr=False)
class Plan(Result, _Games, _Figures, _Aim):
    """What `plan` found: its `orders`, which any job takes, and the odds with them."""

    given_orders: int
    """How many of the orders were given, and not found."""
    win_without: Estimate
    gain: Difference
    objective_without: Reading
    differences: dict[str, Change]
    ties: list[Tie]
    plans_tried: int
    search_games: int
    rescue_run: int | None
    """A run that is won only with the orders."""
    command: str
    """The command that shows that run."""
    prospects: dict[str, Any] | None
    """With `survey=True`: the gain from one more reinforcement, by square and by turn."""
    survey: dict[str, Any] | None

    def to_pandas(self) -> "DataFrame":
        """A row for each order."""
        return table((order._asdict() for order in self.orders), Order._fields)


def _change(change: Change | None) -> dict[str, Any]:
    values = (change.mean, change.low, change.high) if change else (None, None, None)
    return dict(zip(_CHANGE, values, strict=True))
