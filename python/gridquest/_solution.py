"""What `solve` returns."""

from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _native
from ._figures import Order, table
from ._game import Game
from ._request import Request
from ._results import Result

if TYPE_CHECKING:
    from pandas import DataFrame


class Bounds(NamedTuple):
    """A value is proved to be at least `lower`, and at most `upper`."""

    lower: float
    upper: float


@dataclass(frozen=True)
class SquareValue:
    """The best action on one square, and the bounds on its value."""

    row: int
    col: int
    action: str | None
    lower: float | None
    upper: float | None


@dataclass(frozen=True, repr=False)
class Solution(Result):
    """Proved bounds on what the best play gives. A side on which there is no bound is `None`."""

    title: str
    settings: dict[str, Any]
    orders: list[Order]
    within: int | None
    objective: str
    minimise: bool
    discount: float
    opponent: str | None
    sees_secrets: bool
    """Whether this play looks at things that the quest keeps from the player."""
    lower: float | None
    upper: float | None
    states: int
    unexplored: int
    stop: str | None
    """Why it stopped, such as `gap`, `time` or `memory`."""
    unbounded: str | None
    moves: list[str] | None
    """The actions of the best play, if it leaves nothing to chance."""
    fewest_moves: bool | None
    squares: list[SquareValue] | None
    """The best play on each square, if the square is all that matters."""
    _request: Request = field(kw_only=True)

    def action_values(self, game: Game) -> dict[str, Bounds]:
        """The value of each action on offer in `game`, with the best play after it, the best first.

        It is the objective's value for the first side. A reward counts from this choice on. The
        bounds close to within 0.0001, unless the position leads to over 1,500,000 states, or 30
        million branches. What has been explored is kept for the next call.
        """
        if self.within is not None:
            raise ValueError("action values have no turn limit: solve without `within`")
        while True:
            values, is_final = self._advisor.advise(game._native)
            if is_final:
                return {action: Bounds(lower, upper) for action, lower, upper in values}

    def to_pandas(self) -> "DataFrame":
        """A row for each of the `squares`, or if there are none, one row with the bounds."""
        bounds = {name: getattr(self, name) for name in ("lower", "upper", "states", "stop")}
        return table(map(asdict, self.squares) if self.squares else [bounds])

    @cached_property
    def _advisor(self) -> _native.Advisor:
        return _native.Advisor(self._request)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_advisor"}
