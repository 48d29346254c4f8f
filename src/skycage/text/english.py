"""The small pieces of English that messages and explanations share."""

from collections.abc import Iterable, Sequence

STATUS_SENTENCES = {
    "unique": "There is exactly one solution.",
    "multiple": "There is more than one solution.",
    "none": "There is no solution.",
    "unknown": "Time or memory ran out.",
}


def listing(words: Iterable[object], conjunction: str = "and") -> str:
    """`1, 2 and 3`. There has to be at least one word."""
    *others, last = map(str, words)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def either(words: Iterable[object]) -> str:
    """`1, 2 or 3`."""
    return listing(words, "or")


def cell_name(cell: tuple[int, int]) -> str:
    """`r1c2` for (0, 1): people count rows and columns from 1."""
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def cell_names(cells: Iterable[tuple[int, int]], conjunction: str = "and") -> str:
    """`r1c1, r1c2 and r2c1`."""
    return listing(map(cell_name, cells), conjunction)


def describe_digits(digits: Sequence[int]) -> str:
    """`1 to 6` for a run of rising digits, and otherwise a list of them."""
    unbroken = len(digits) > 2 and digits[-1] - digits[0] == len(digits) - 1
    return f"{digits[0]} to {digits[-1]}" if unbroken else ", ".join(map(str, digits))
