"""Checks for the plain values that a puzzle is made of."""

import reprlib
from collections.abc import Iterable, Mapping
from operator import index
from typing import Any, NoReturn

from skycage.errors import PuzzleError

MAX_TARGET_DIGITS = 1000
TARGET_BOUND = 10**MAX_TARGET_DIGITS


def shown(value: object) -> str:
    """A user's value, short and with control characters escaped, for a message."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits
        return "a huge number"


def printable(text: str) -> str:
    """A user's text with the characters that would steer a terminal or break XML spelled out."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " if c.isspace() else ascii(c)[1:-1] for c in text)


def whole_number(value: Any, what: str) -> int:
    """Any kind of integer, NumPy's included, as an `int`. Callers go on with what this returns."""
    number = value if type(value) is int else _as_int(value)
    if number is None:
        raise PuzzleError(f"{what} must be a whole number, not {shown(value)}")
    if not -TARGET_BOUND < number < TARGET_BOUND:
        raise PuzzleError(f"{what} has more than {MAX_TARGET_DIGITS:,} digits")
    return number


def _as_int(value: Any) -> int | None:
    if is_truth_value(value):
        return None
    try:
        return index(value)
    except TypeError:
        number = as_float(value)
    # Data frames write a column with gaps as floats.
    is_whole = number is not None and number.is_integer() and abs(number) < 2**53
    return int(value) if is_whole else None


def as_float(value: Any) -> float | None:
    """Any kind of real number as a `float`, and None for anything else."""
    from numbers import Number

    try:
        return float(value) if isinstance(value, Number) else None  # type: ignore[arg-type]
    except OverflowError:
        return float("inf" if value > 0 else "-inf")
    except (TypeError, ValueError):
        return None


def is_truth_value(value: Any) -> bool:
    """Whether it is Python's `bool` or NumPy's, which is no subclass of it."""
    return isinstance(value, bool) or (
        getattr(value, "shape", None) == () and str(getattr(value, "dtype", "")) == "bool"
    )


def items(value: Any, what: str, length: int | None = None) -> tuple[Any, ...]:
    if type(value) not in (list, tuple) and (
        isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable)
    ):
        raise PuzzleError(f"{what} must be a list, not {shown(value)}")
    found = tuple(value)
    if length is not None and len(found) != length:
        raise PuzzleError(f"{what} must have {length} items, not {len(found)}")
    return found


class FrozenDict(dict[str, Any]):
    """A dict that refuses changes. Unlike a mapping proxy it pickles, and `json` writes it."""

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("a puzzle is immutable; use puzzle.replace(meta=...)")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[type["FrozenDict"], tuple[dict[str, Any]]]:
        return FrozenDict, (dict(self),)
