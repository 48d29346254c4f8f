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
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)  # as data frames write a column with gaps
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise PuzzleError(f"{what} must be a whole number, not {shown(value)}")
    number = index(value)
    if not -TARGET_BOUND < number < TARGET_BOUND:
        raise PuzzleError(f"{what} has more than {MAX_TARGET_DIGITS:,} digits")
    return number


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
