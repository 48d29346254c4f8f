"""The one list of notations."""

import re
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Final, Literal

from skycage.errors import PuzzleError
from skycage.formats import json_format
from skycage.formats.draft import Draft
from skycage.formats.fixed import contest_calcudoku, contest_towers
from skycage.formats.games import puzzlink, tatham
from skycage.formats.lines import Line, Window
from skycage.formats.notation import Notation
from skycage.formats.typed import flat_list
from skycage.model import MAX_SIZE, Puzzle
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


def _lazy(
    name: str,
    module: str,
    *,
    telltale: str = "",
    within_lines: int = 1,
    looks_like: str = "",
    writer: str = "",
    **options: object,
) -> Notation:
    """A notation whose module is imported on first use, which keeps the command's start quick.

    Its `span` is asked only if the pattern `telltale` is near the start of one of the next lines.
    Its `read` gets the `options`. `writer` is the module that has its `write`, if any.
    """

    def span(window: Window) -> int:
        for index in range(within_lines):
            if re.search(telltale, window.text(index)[:300]):
                return int(_loaded(module).span(window))
        return 0

    def read(draft: Draft, lines: Sequence[Line]) -> None:
        _loaded(module).read(draft, lines, **options)

    def write(puzzle: Puzzle) -> str:
        return str(_loaded(writer).write(puzzle))

    return Notation(name, span, read, write if writer else None, looks_like)


@cache
def _loaded(module: str) -> ModuleType:
    return import_module(f"skycage.formats.{module}")


_LETTER_GRID, _BORDERED_GRID = "a Calcudoku letter grid", "a Towers grid with its rim"
_IDS_AND_LINKS = [
    _lazy(JSON, "games.share_link", telltale="#v[0-9]"),
    tatham.NOTATION,
    _lazy(tatham.NAME, "games.tatham_link", telltale=r"(?:[Kk]een|[Tt]owers)[:.%]|sgtpuzzles:"),
    _lazy("tatham-save", "games.tatham_save", telltale="^SAVEFILE"),
    _lazy("pzprv3", "games.pzprv3", telltale="pzprv3"),
    _lazy("penpa", "games.penpa", telltale="penpa|m=edit|m=solve", writer="games.penpa_writer"),
    puzzlink.NOTATION,
]
# Detection tries these in turn, so the most distinctive shapes come first.
DETECTED = [
    contest_calcudoku.NOTATION,
    *_IDS_AND_LINKS,
    _lazy("atsvh", "fixed.atsvh", telltale="^[AT]$"),
    _lazy(
        "puzzlekit", "fixed.puzzlekit", telltale=r"^([0-9]+) +\1\b", looks_like="a puzzlekit file"
    ),
    _lazy(
        "drawing",
        "typed.drawing",
        telltale=r"^[^A-Za-z]*[|+│┃║‖]",
        within_lines=4,
        looks_like="a drawing",
    ),
    _lazy(
        "letter-grid",
        "typed.inline_grid",
        telltale=r"^\w+[.:=(][-+*/xX]?[0-9]",
        within_lines=2,
        looks_like=_LETTER_GRID,
    ),
    _lazy(
        "cage-list",
        "typed.cage_list",
        telltale=r"^(?=.*[0-9]).*[+*/?^(\[A-Za-z]",
        within_lines=5,
        looks_like="a list of Calcudoku cages",
    ),
    _lazy(
        "letter-grid",
        "typed.letter_grid",
        telltale=r"[^\W\d_]|[=+*/]",
        within_lines=MAX_SIZE + 5,
        looks_like=_LETTER_GRID,
        writer="typed.letter_grid",
    ),
    flat_list.FOUR_GROUPS,
    _lazy(
        "bordered-grid",
        "typed.bordered_grid",
        looks_like=_BORDERED_GRID,
        writer="typed.bordered_grid",
    ),
    _lazy("bordered-grid", "typed.aligned_grid", looks_like=_BORDERED_GRID),
    flat_list.NOTATION,
]
# These are not tried in turn. The Towers contest is detected by its header, in `records`.
_NAMED_ONLY = [
    contest_towers.NOTATION,
    _lazy("neknek", "typed.cage_list", letters="row"),
    _lazy("spreadsheet", "typed.cage_list", letters="column"),
    _lazy("column-row", "typed.cage_list", column_first=True),
    *flat_list.NAMED,
]
_ALL = (*DETECTED, *_NAMED_ONLY)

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
    return any(notation.span(window) for notation in _IDS_AND_LINKS)
