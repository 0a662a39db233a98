"""What can go wrong. A bad argument is a plain `ValueError` or `TypeError`."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Diagnostic:
    """A fault or a likely mistake in a quest file. It prints as the command shows it."""

    severity: str
    """`error` or `warning`."""
    message: str
    position: tuple[int, int] | None
    """The line and the column, from 1, unless it is about a setting or the whole file."""
    help: list[str]
    text: str
    """The message, with the lines of the file that it is about."""

    def __str__(self) -> str:
        return self.text


class QuestError(ValueError):
    """A quest cannot be found or loaded. It prints as a compiler's errors do."""

    def __init__(self, message: str, diagnostics: Iterable[tuple[Any, ...]] = ()) -> None:
        super().__init__(message)
        self.diagnostics = [Diagnostic(*fields) for fields in diagnostics]


class FaultError(RuntimeError):
    """A rule failed as it ran, as in a division by zero.

    `seed`, `run` and `turn` name the game that shows it, and `command` plays that in a terminal.
    They are `None` if the solver met the fault, and `command` is `None` in a game that you steer.
    """

    def __init__(
        self,
        message: str,
        seed: int | None = None,
        run: int | None = None,
        turn: int | None = None,
        command: str | None = None,
    ) -> None:
        super().__init__(f"{message}\nTo see it happen: {command}" if command else message)
        self.seed, self.run, self.turn, self.command = seed, run, turn, command


class Interrupted(KeyboardInterrupt):
    """The `KeyboardInterrupt` of long work. `partial` is its result so far, or else `None`."""

    partial: Any = None


class QuestWarning(UserWarning):
    """A likely mistake in a quest, or an argument that has no effect on it."""


# A traceback names each as it is imported.
for _public in QuestError, FaultError, Interrupted, QuestWarning:
    _public.__module__ = "gridquest"


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """Tells how to install whatever an import within it lacks."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f"{error}: install it with pip install 'gridquest[{extra}]'"
        raise ModuleNotFoundError(advice, name=error.name) from None
