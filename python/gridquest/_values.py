"""Checks the numbers that a user gives, and writes settings as a quest file would."""

import itertools
import math
import numbers
import secrets
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

import numpy as np

Value = bool | int | float | str | Fraction | np.bool_ | np.number[Any]
Settings = Mapping[str, Value]
Values = str | Iterable[Value]

MOST_SEED = 2**64 - 1
_NUMBERS = (int, float, Fraction, np.integer, np.floating)
# More than any sweep takes, so an endless list is refused as too long.
_MOST_VALUES = 1_000_000


def whole(name: str, value: object, least: int, most: int) -> int:
    """`1e6` is whole too."""
    if isinstance(value, bool) or not isinstance(value, _NUMBERS):
        raise TypeError(f"`{name}` must be a whole number, not {value!r}")
    if not least <= value <= most or value % 1:
        raise ValueError(f"`{name}` must be a whole number from {least} to {most}, not {value!r}")
    return int(value)


def whole_or_none(name: str, value: object, least: int, most: int) -> int | None:
    return None if value is None else whole(name, value, least, most)


def real(name: str, value: object, least: float = -1e18, most: float = 1e18) -> float:
    if isinstance(value, bool) or not isinstance(value, _NUMBERS):
        raise TypeError(f"`{name}` must be a number, not {value!r}")
    if not least <= value <= most:
        raise ValueError(f"`{name}` must be a number from {least:g} to {most:g}, not {value!r}")
    return float(value)


def seed_or_draw(seed: object) -> int:
    """One that is drawn is short enough to type again."""
    return secrets.randbelow(1_000_000) if seed is None else whole("seed", seed, 0, MOST_SEED)


def written(name: str, value: object) -> str:
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, str | numbers.Rational):
        return str(value)
    if isinstance(value, float | np.floating):
        if not math.isfinite(value):
            raise ValueError(f"`{name}` must be a finite number, not {value}")
        # A quest's numbers are exact, so the noise in the likes of 0.1 * 3 is left out.
        return np.format_float_positional(round(float(str(value)), 12) + 0, trim="-")
    raise TypeError(f"`{name}` must be a number, a bool or a string, not {value!r}")


def pairs(settings: Settings | None) -> tuple[tuple[str, str], ...]:
    if not isinstance(settings, Mapping | None):
        raise TypeError(f"settings are a dict, such as {{'hero.health': 5}}, not {settings!r}")
    return tuple((name, written(name, value)) for name, value in (settings or {}).items())


def variations(vary: Mapping[str, Values]) -> list[str]:
    """Each as the command's `--vary` takes it."""
    if not isinstance(vary, Mapping) or not vary:
        raise TypeError(f"`vary` is a dict, such as {{'goblins': range(6, 13)}}, not {vary!r}")
    return [_variation(name, values) for name, values in vary.items()]


def _variation(name: str, values: Values) -> str:
    if isinstance(values, str):
        return name + values if values.startswith(("+=", "-=")) else f"{name}={values}"
    if isinstance(values, range) and values.step > 0 and values[1:]:
        return f"{name}={values[0]}..{values[-1]}:{values.step}"
    if not isinstance(values, Iterable):
        raise TypeError(f"give `{name}` a list or a range of values to try, not {values!r}")
    texts = [written(name, value) for value in itertools.islice(values, _MOST_VALUES + 1)]
    if not 1 <= len(texts) <= _MOST_VALUES:
        raise ValueError(f"give `{name}` from 1 to {_MOST_VALUES:,} values to try")
    return f"{name}={','.join(texts)}"
