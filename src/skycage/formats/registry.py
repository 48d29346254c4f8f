"""The one list of notations."""

from typing import Final, Literal

from skycage.errors import PuzzleError
from skycage.formats import json_format
from skycage.formats.fixed import contest_calcudoku, contest_towers
from skycage.formats.fixed import detected as fixed
from skycage.formats.games import detected as games
from skycage.formats.lines import Line, Window
from skycage.formats.notation import Notation
from skycage.formats.typed import detected as typed
from skycage.text.safe import short_repr

JSON: Final = json_format.NAME
NotationName = Literal[
    "atsvh",
    "bordered-grid",
    "cage-list",
    "codewars",
    "column-row",
    "contest-calcudoku",
    "contest-towers",
    "drawing",
    "flat-list",
    "json",
    "letter-grid",
    "neknek",
    "penpa",
    "puzzlekit",
    "puzzlink",
    "pzprv3",
    "rush01",
    "spreadsheet",
    "tatham",
    "tatham-save",
]


# Detection tries these in turn, so the exact notations come before the tolerant ones.
DETECTED = [contest_calcudoku.NOTATION, *games.NOTATIONS, *fixed.NOTATIONS, *typed.NOTATIONS]
# The Towers contest is detected by its header, in `records`.
_ALL = (*DETECTED, contest_towers.NOTATION, *typed.NAMED_ONLY)

READABLE = sorted({notation.name for notation in _ALL})
WRITERS = {JSON: json_format.write} | {each.name: each.write for each in _ALL if each.write}


def named(name: str) -> list[Notation]:
    """The readers that `--from` chooses with this name. `records` reads JSON outside a link."""
    if name not in READABLE:
        raise PuzzleError(f"{short_repr(name)} is not a notation; use one of {', '.join(READABLE)}")
    return [notation for notation in _ALL if notation.name == name]


def is_id_or_link(text: str) -> bool:
    """Whether a text of one line has the shape of a game id, a link or a saved game."""
    window = Window([Line(1, text)])
    return any(notation.span(window) for notation in games.NOTATIONS)
