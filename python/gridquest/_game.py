"""One game, played a choice at a time."""

from __future__ import annotations

import html
import json
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import FaultError
from ._json import read
from ._quest import QuestLike
from ._request import Options, Request, request
from ._running import control, run
from ._values import MOST_SEED, seed_or_draw, whole

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Creature:
    """One that is on the board, or that is remembered."""

    id: str
    kind: str
    row: int
    col: int
    stats: dict[str, int]
    facing: str | None
    last_seen: int | None


@dataclass(frozen=True)
class Position:
    """A line of `play --json`. With limited sight, it has only what the side sees or remembers.

    A field is `None` in a quest that has no use for it.
    """

    turn: int
    creatures: list[Creature]
    counters: dict[str, int]
    board: list[str]
    origin: dict[str, int]
    events: list[dict[str, Any]]
    """What has happened since the last position."""
    chooser: str | None
    actions: list[str]
    outcome: str | None
    """The name of the ending, once there is one."""
    result: str | None
    """At the end: `win`, `loss` or `draw`."""
    message: str | None
    seed: int
    run: int
    reward: float | None
    """The first side's total so far."""
    side: str | None
    winner: str | None
    actions_taken: int | None
    walls: list[dict[str, Any]] | None
    sight: list[str] | None
    remembered: list[Creature] | None


class Game:
    """A game that awaits a choice or is over. `play` starts one, and `resume` opens one.

    It prints as its board. A copy, or a pickle, goes on just as the game itself would. After a
    `FaultError` it keeps its last position, and each further step raises that again.
    """

    def __init__(self, native: _native.Game) -> None:
        self._native = native
        self._fault: FaultError | None = None
        self._look()

    @property
    def position(self) -> Position:
        """How the game stands."""
        return read(Position, self._line)

    @property
    def actions(self) -> list[str]:
        """The names of the actions that are on offer."""
        return list(self._line["actions"])

    @property
    def is_over(self) -> bool:
        return self._line["outcome"] is not None

    @property
    def narration(self) -> list[str]:
        """What has happened since the last position, in sentences."""
        return list(self._narration)

    def choose(self, action: str) -> Position:
        """Takes an action, and plays on to the next choice. One not on offer is a `ValueError`."""
        self._play(self._native.choose, action)
        return self.position

    def advance(self) -> Position:
        """Lets the built-in player make one choice, or in a quest with no player, plays a turn."""
        if not self.is_over:
            self._play(self._native.advance)
        return self.position

    def finish(self) -> Position:
        """Advances to the end."""
        while not self.is_over:
            self.advance()
        return self.position

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Writes a record for `resume`, `gridquest replay` and `gridquest play --resume`."""
        record = self._native.record().encode()
        with Path(path).open("wb" if overwrite else "xb") as file:
            file.write(record)

    def to_dict(self) -> dict[str, Any]:
        """The line that `gridquest play --json` writes here."""
        line: dict[str, Any] = json.loads(json.dumps(self._line))
        return line

    def copy(self) -> Game:
        """A game that goes on by itself. It meets the same random draws."""
        twin = object.__new__(Game)
        vars(twin).update(vars(self), _native=self._native.copy())
        return twin

    def _play(self, step: Callable[..., None], *arguments: str) -> None:
        if self._fault:
            raise self._fault
        try:
            step(*arguments)
        except FaultError as fault:
            self._fault = fault
            raise
        self._look()

    def _look(self) -> None:
        line, self._narration = self._native.take_line()
        self._line: dict[str, Any] = json.loads(line)

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Game:
        return self.copy()

    def __getstate__(self) -> tuple[Any, ...]:
        native = self._native
        return native.record(), native.unseen(), self._line, self._narration, self._fault

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        record, unseen, self._line, self._narration, self._fault = state
        self._native = _open(record.encode(), progress=False)
        self._native.restore_unseen(unseen)

    def __repr__(self) -> str:
        menu = [f"Actions: {', '.join(self.actions)}"] if self.actions else []
        return "\n".join([self._native.text(), *self._narration, *menu])

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(repr(self))}</pre>"


def play(
    quest: QuestLike,
    *,
    seed: int | None = None,
    run: int = 0,
    both_sides: bool = False,
    progress: bool | None = None,
    **options: Unpack[Options],
) -> Game:
    """Starts a game, and plays it up to its first choice.

    You choose the actions, unless you name a `player`: `advance` then shows the game that
    `simulate` counts as this `run` of this `seed`. With `both_sides` you also choose for the
    opponent. The options are those of `gridquest.Options`.
    """
    asked = request(quest, options)
    if both_sides and asked.opponent:
        raise ValueError("with `both_sides` you steer the opponent, so name none")
    steered = (asked.player is None, bool(both_sides))
    game = start(asked, seed_or_draw(seed), whole("run", run, 0, MOST_SEED), steered, progress)
    game.settle()
    return Game(game)


def resume(path: str | os.PathLike[str], *, progress: bool | None = None) -> Game:
    """Opens a game that `Game.save` or the command has recorded, where it left off."""
    game = _open(Path(path).read_bytes(), progress)
    game.settle()
    return Game(game)


def start(
    asked: Request, seed: int, number: int, steered: tuple[bool, bool], progress: bool | None
) -> _native.Game:
    """A game that is still to be set up. Solving for a best player can take long."""
    counts = control(None)
    return run(lambda: _native.Game.start(asked, seed, number, steered, counts), counts, progress)


def _open(record: bytes, progress: bool | None) -> _native.Game:
    counts = control(None)
    return run(lambda: _native.Game.resume(record, counts), counts, progress)
