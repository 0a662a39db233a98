"""Reads the command's JSON into classes, by their annotations."""

import dataclasses
import functools
import typing
from collections.abc import Callable
from types import UnionType
from typing import Any, TypeVar

T = TypeVar("T")


def read(cls: type[T], data: dict[str, Any], **given: Any) -> T:
    """A field that `data` lacks is `None`. One whose name is a keyword ends in `_`."""
    readers = _field_readers(typing.cast(type, cls))
    fields = {name: reader(data.get(name.rstrip("_"))) for name, reader in readers.items()}
    return cls(**fields, **given)


@functools.cache
def _field_readers(cls: type) -> dict[str, Callable[[Any], Any]]:
    hints = typing.get_type_hints(cls).items()
    return {name: _reader(hint) for name, hint in hints if not name.startswith("_")}


def _reader(hint: Any) -> Callable[[Any], Any]:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is list:
        item = _reader(arguments[0])
        return lambda data: list(map(item, data))
    if origin is dict:
        item = _reader(arguments[1])
        return lambda data: {key: item(value) for key, value in data.items()}
    if origin is UnionType:
        first = _reader(arguments[0])
        return lambda data: None if data is None else first(data)
    if dataclasses.is_dataclass(hint) or hasattr(hint, "_fields"):
        return functools.partial(read, typing.cast(type, hint))
    return lambda data: data
