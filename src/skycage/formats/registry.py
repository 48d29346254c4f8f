"""The one list of notations."""

from skycage.errors import PuzzleError
from skycage.formats import (
    atsvh,
    bordered_grid,
    cage_list,
    contest_calcudoku,
    contest_towers,
    flat_list,
    json_format,
    letter_grid,
    puzzlekit,
    puzzlink,
    tatham,
)
from skycage.formats.notation import Notation
from skycage.safe_text import short_repr

JSON = "json"

# Detection tries these in turn, so the most distinctive shapes come first.
DETECTED = [
    contest_calcudoku.NOTATION,
    tatham.NOTATION,
    puzzlink.NOTATION,
    atsvh.NOTATION,
    puzzlekit.NOTATION,
    cage_list.NOTATION,
    letter_grid.NOTATION,
    bordered_grid.NOTATION,
    flat_list.NOTATION,
]
# These are not tried in turn. The Towers contest is detected by its header, in `records`.
_NAMED_ONLY = [
    contest_towers.NOTATION,
    cage_list.LETTERS_AS_ROWS,
    cage_list.LETTERS_AS_COLUMNS,
    flat_list.CLOCKWISE,
    flat_list.SIDE_BY_SIDE,
]
_BY_NAME = {notation.name: notation for notation in (*DETECTED, *_NAMED_ONLY)}

READABLE = sorted([JSON, *_BY_NAME])
WRITERS = {JSON: json_format.write} | {n.name: n.write for n in _BY_NAME.values() if n.write}


def named(name: str) -> Notation:
    if name not in _BY_NAME:
        raise PuzzleError(f"{short_repr(name)} is not a notation; use one of {', '.join(READABLE)}")
    return _BY_NAME[name]
