"""Checks and conversions for the numbers and lists that a puzzle is made of."""

from collections.abc import Iterable, Mapping
from operator import index
from typing import Any, NoReturn

from skycage.errors import PuzzleError
from skycage.text.safe import short_repr

MAX_TARGET_DIGITS = 1000
TARGET_BOUND = 10**MAX_TARGET_DIGITS


def whole_number(value: Any, what: str) -> int:
    """Any kind of integer, NumPy's included, as an `int`. `what` names it in an error message."""
    number = value if type(value) is int else _as_int(value)
    if number is None:
        raise PuzzleError(f"{what} must be a whole number, not {short_repr(value)}")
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


def as_tuple(value: Any, what: str, length: int | None = None) -> tuple[Any, ...]:
    """Any kind of list as a tuple. `what` names it in an error message."""
    if type(value) not in (list, tuple) and (
        isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable)
    ):
        raise PuzzleError(f"{what} must be a list, not {short_repr(value)}")
    found = tuple(value)
    if length is not None and len(found) != length:
        raise PuzzleError(f"{what} must have {length} items, not {len(found)}")
    return found


def as_cells(cells: Any) -> tuple[tuple[int, int], ...]:
    """Any kind of list of [row, column] pairs, as a tuple of tuples."""
    given = as_tuple(cells, "a clue's cells")
    try:  # the common case, without a call per number
        plain = [(r, c) for r, c in given if type(r) is int and type(c) is int]
    except (TypeError, ValueError):
        plain = []
    if len(plain) == len(given):
        return tuple(plain)
    pairs = [as_tuple(cell, "a cell, [row, column],", 2) for cell in given]
    return tuple([(whole_number(r, "a row"), whole_number(c, "a column")) for r, c in pairs])


class FrozenDict(dict[str, Any]):
    """A dict that refuses changes. Unlike a mapping proxy it pickles, and `json` writes it."""

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("a puzzle is immutable; use puzzle.replace(meta=...)")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[type["FrozenDict"], tuple[dict[str, Any]]]:
        return FrozenDict, (dict(self),)
