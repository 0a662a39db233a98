"""The small parts that results share. `low` and `high` are the ends of a 95% interval."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from ._errors import needing

if TYPE_CHECKING:
    from pandas import DataFrame


class Order(NamedTuple):
    """One reinforcement to send. Its kind is needed only where a quest has several."""

    turn: int
    row: int
    col: int
    kind: str | None = None


@dataclass(frozen=True)
class Estimate:
    """How often something happened: in `count` runs, which is `share` of them."""

    count: int
    share: float
    low: float
    high: float


@dataclass(frozen=True)
class Outcome(Estimate):
    """How often a game came to one ending."""

    result: str
    """`win`, `loss` or `draw`."""
    example_run: int | None


@dataclass(frozen=True)
class Reading:
    """The mean of an objective. After a single run it has no interval."""

    mean: float
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Bin:
    """The runs that gave a value from `from_` to `to`, both included."""

    from_: float
    to: float
    count: int
    at_least: float
    """The share of all runs that gave `from_` or more."""


@dataclass(frozen=True)
class Mean(Reading):
    """The mean of a number, and its distribution."""

    min: float
    max: float
    min_run: int | None
    max_run: int | None
    doubt: str | None
    """`no-spread` or `few-runs` if the interval cannot be trusted."""
    quantiles: dict[str, float | None]
    """By `"0.05"`, `"0.25"`, `"0.5"`, `"0.75"` and `"0.95"`."""
    histogram: list[Bin] = field(repr=False)

    def to_pandas(self) -> "DataFrame":
        """The histogram, with a row for each bin."""
        return table(map(asdict, self.histogram)).rename(columns={"from_": "from"})


@dataclass(frozen=True)
class Change:
    """How much an objective changed, run for run."""

    mean: float
    low: float | None
    high: float | None
    gained: int
    """The runs in which it rose."""
    lost: int
    """The runs in which it fell."""
    tie: bool
    """Whether chance alone could explain it."""


@dataclass(frozen=True)
class Difference:
    """A change of `share` in a chance, with the runs that were `gained` and `lost`."""

    share: float
    low: float | None
    high: float | None
    gained: int
    lost: int


def table(rows: Iterable[dict[str, Any]], columns: Iterable[str] | None = None) -> "DataFrame":
    with needing("pandas"):
        from pandas import DataFrame
    return DataFrame(list(rows), columns=None if columns is None else list(columns))
