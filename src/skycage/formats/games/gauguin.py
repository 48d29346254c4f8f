"""A saved game of the Android app Gauguin. Its files end in `.yml`, but they are JSON."""

from typing import Any

from skycage.errors import PuzzleError
from skycage.model.puzzle import as_rows
from skycage.model.validation import size as checked_size
from skycage.text.safe import short_repr

_OPERATORS = {
    "ACTION_NONE": "=",
    "ACTION_ADD": "+",
    "ACTION_SUBTRACT": "-",
    "ACTION_MULTIPLY": "*",
    "ACTION_DIVIDE": "/",
}
# A grid uses as many of these as its size.
_DIGITS = {
    "FIRST_DIGIT_ONE": range(1, 26),
    "FIRST_DIGIT_ZERO": range(25),
    "FIRST_DIGIT_MINUS_TWO": range(-2, 23),
    "FIRST_DIGIT_MINUS_FIVE": range(-5, 20),
    "PRIME_NUMBERS": (1, 2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31),
    "FIBONACCI_SEQUENCE": (1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233),
    "PADOVAN_SEQUENCE": (1, 2, 3, 4, 5, 7, 9, 12, 16, 21, 28, 37),
}
_NO_ENTRY = (None, 2**31 - 1)


def translated(game: dict[str, Any]) -> dict[str, Any]:
    """The game as skycage's JSON. Its answer is left unread: that is the solver's job."""
    try:
        return _translated(game)
    except KeyError as error:
        raise PuzzleError(f"this Gauguin game lacks {short_repr(error.args[0])}") from None
    except (TypeError, AttributeError):
        raise PuzzleError("this Gauguin game is damaged: a value has the wrong type") from None


def _translated(game: dict[str, Any]) -> dict[str, Any]:
    shape, options = game["variant"]["gridSize"], game["variant"]["options"]
    size = checked_size(shape["width"])
    if shape["height"] != size:
        raise PuzzleError(
            f"a grid of {size}x{short_repr(shape['height'])} is not supported: it is not square"
        )
    is_shown = options.get("showOperators", True)
    cages = [
        {
            "op": _known(_OPERATORS, cage["action"], "operator") if is_shown else "?",
            "target": cage["result"],
            "cells": [divmod(number, size) for number in cage["cellNumbers"]],
        }
        for cage in game["cages"]
    ]
    cells = {divmod(cell["cellNumber"], size): cell for cell in game.get("cells", ())}
    entries = {
        at: cell["userValue"]
        for at, cell in cells.items()
        if cell.get("userValue") not in _NO_ENTRY
    }
    marks = {at: cell.get("possibles") for at, cell in cells.items() if at not in entries}
    return {
        "size": size,
        "digits": list(_known(_DIGITS, options["digitSetting"], "set of digits")[:size]),
        "cages": cages,
        "entries": as_rows(size, entries),
        "marks": [[marks.get((r, c)) for c in range(size)] for r in range(size)],
    }


def _known(table: dict[str, Any], name: str, what: str) -> Any:
    if name not in table:
        raise PuzzleError(f"Gauguin's {what} {short_repr(name)} is not supported")
    return table[name]
