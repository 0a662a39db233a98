"""Which games a user asks for, in a form that the library reads and that can be sent anywhere."""

import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypedDict

from . import _native
from ._errors import QuestWarning
from ._figures import Order
from ._quest import QuestLike, source
from ._values import Settings, real, whole, whole_or_none

Player = Literal["random", "script", "search", "best"]
OrderLike = Order | tuple[int, int, int] | tuple[int, int, int, str | None]


class Options(TypedDict, total=False):
    """The keywords that say which games to play. Each means what the command's flag means."""

    settings: Settings | None
    """Values that take the place of the quest's own, such as `{"hero.health": 5}`."""
    orders: Iterable[OrderLike]
    """Reinforcements to send, each `(turn, row, col)` or `(turn, row, col, kind)`."""
    max_turns: int | None
    """A game that is unfinished after this turn is a draw. Default: 1000."""
    player: Player | None
    """Who chooses. Default: the quest's script, or `random` if it has none."""
    opponent: Player | None
    """Who chooses for a second side."""
    objective: str | None
    """`win` (the default), `reward`, `turns`, `outcomes.NAME` or `measures.NAME`."""
    minimise: bool
    """Whether less of the objective is better."""
    discount: float | None
    """A reward in turn t counts `discount ** (t - 1)` times."""
    within: int | None
    """The best player counts only what happens by the end of this turn."""
    states: int | None
    """How many states the best player explores."""
    search_effort: int | None
    """The steps of work that the searching player spends on each choice."""


@dataclass(frozen=True)
class Request:
    name: str
    text: str
    settings: tuple[tuple[str, str], ...]
    orders: tuple[tuple[int, int, int, str | None], ...]
    max_turns: int | None
    player: str | None
    opponent: str | None
    objective: str | None
    minimise: bool
    discount: float | None
    within: int | None
    states: int | None
    search_effort: int | None


def request(
    quest: QuestLike,
    options: Mapping[str, Any],
    known: Iterable[str] = tuple(Options.__annotations__),
) -> Request:
    """Checks `options`, and warns the caller's caller of what is doubtful."""
    for keyword in options.keys() - set(known):
        raise TypeError(f"there is no keyword `{keyword}`; the options are: {', '.join(known)}")

    def count(name: str, most: int) -> int | None:
        return whole_or_none(name, options.get(name), 1, most)

    def word(name: str) -> str | None:
        value = options.get(name)
        if not isinstance(value, str | None):
            raise TypeError(f"`{name}` must be a name, not {value!r}")
        return value

    discount = options.get("discount")
    asked = Request(
        *source(quest, options.get("settings")),
        orders=tuple(map(_order, options.get("orders", ()))),
        max_turns=count("max_turns", _native.MOST_TURNS),
        player=word("player"),
        opponent=word("opponent"),
        objective=word("objective"),
        minimise=bool(options.get("minimise")),
        discount=None if discount is None else real("discount", discount, 0, 1),
        within=count("within", _native.MOST_TURNS),
        states=count("states", _native.MOST_STATES),
        search_effort=count("search_effort", _native.MOST_SEARCH_EFFORT),
    )
    for caution in _native.cautions(asked):
        warnings.warn(caution, QuestWarning, stacklevel=3)
    return asked


def _order(order: object) -> tuple[int, int, int, str | None]:
    if not isinstance(order, tuple | list) or len(order) not in (3, 4):
        raise TypeError(f"`orders` is a list of (turn, row, col), but it holds {order!r}")
    names = ("turn", "row", "col")
    turn, row, col = (whole(*pair, 0, 2**32 - 1) for pair in zip(names, order, strict=False))
    return turn, row, col, order[3] if len(order) == 4 else None
