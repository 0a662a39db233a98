"""Finding, loading and checking quests."""

import html
import os
from dataclasses import dataclass, field
from typing import NamedTuple

from . import _native
from ._errors import Diagnostic
from ._values import Settings, pairs


@dataclass(frozen=True, kw_only=True)
class Quest:
    """A quest that has loaded without a fault. It holds its text, and needs no file."""

    name: str
    """Its bundled name, or its path."""
    title: str
    text: str = field(repr=False)
    about: str = field(repr=False)
    story: str = field(repr=False)
    settings: dict[str, str] = field(hash=False)
    """All that `settings=` can change, each with its value as it is written."""
    objectives: list[str] = field(repr=False, hash=False)
    """The names that `objective=` takes."""
    kinds: list[str] = field(repr=False, hash=False)
    """The kinds of creature."""
    has_player: bool = field(repr=False)
    has_opponent: bool = field(repr=False)
    warnings: list[Diagnostic] = field(repr=False, hash=False)
    """Its likely mistakes."""
    _given: tuple[tuple[str, str], ...] = field(repr=False, compare=False)

    def _repr_html_(self) -> str:
        settings = ", ".join(f"{name} = {value}" for name, value in self.settings.items())
        title, about, settings = map(html.escape, (self.title, self.about, settings))
        return f"<p><b>{title}</b><br>{about}</p><p><code>{settings}</code></p>"


QuestLike = Quest | str | os.PathLike[str]


class Source(NamedTuple):
    """All that another machine needs to load a quest."""

    name: str
    text: str
    settings: tuple[tuple[str, str], ...]


def source(quest: QuestLike, settings: Settings | None) -> Source:
    if isinstance(quest, Quest):
        return Source(quest.name, quest.text, quest._given + pairs(settings))
    if not isinstance(quest, str | os.PathLike):
        raise TypeError(f"a quest is a bundled name, a path or a Quest, not {quest!r}")
    if isinstance(quest, str) and "\n" in quest:
        raise ValueError("this is no name or path: for the text of a quest, use gridquest.loads")
    return Source(*_native.find(quest, not isinstance(quest, str)), pairs(settings))


def bundled() -> list[str]:
    """The names of the quests that come with the package."""
    return _native.bundled()


def load(quest: QuestLike, settings: Settings | None = None) -> Quest:
    """Loads a bundled quest or a file, or raises `QuestError`.

    A string is a bundled name if there is one, and a `Path` is always a file. `settings` take the
    place of the quest's own values wherever the result is used.
    """
    return _describe(source(quest, settings))


def loads(text: str, settings: Settings | None = None, *, name: str = "quest.toml") -> Quest:
    """Loads the text of a quest, or raises `QuestError`. Messages call it `name`."""
    return _describe(Source(name, text, pairs(settings)))


def check(quest: QuestLike, settings: Settings | None = None) -> list[Diagnostic]:
    """Returns a quest's likely mistakes, or raises `QuestError` with every fault that it has."""
    return load(quest, settings).warnings


def _describe(found: Source) -> Quest:
    fields = _native.describe(*found)
    fields["settings"] = dict(fields["settings"])
    fields["warnings"] = [Diagnostic(*warning) for warning in fields["warnings"]]
    return Quest(**fields, _given=found.settings)
