"""The one list of notations."""

import re
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType
from typing import Final, Literal

from skycage.errors import PuzzleError
from skycage.formats import (
    contest_calcudoku,
    contest_towers,
    flat_list,
    json_format,
    puzzlink,
    tatham,
)
from skycage.formats.lines import Line, Window
from skycage.formats.notation import Draft, Notation
from skycage.model import MAX_SIZE, Puzzle
from skycage.safe_text import short_repr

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
    sign: str = "",
    within: int = 1,
    looks_like: str = "",
    writer: str = "",
    **options: object,
) -> Notation:
    """A notation whose module is imported on first use, which keeps the command's start quick.

    Its `span` is asked only if the pattern `sign` is found `within` so many lines. `read` gets the
    `options`. `writer` is the module that has `write`, if any.
    """

    def loaded(module: str) -> ModuleType:
        return import_module(f"skycage.formats.{module}")

    def span(window: Window) -> int:
        has_sign = any(re.search(sign, window.text(index)[:300]) for index in range(within))
        return int(loaded(module).span(window)) if has_sign else 0

    def read(draft: Draft, lines: Sequence[Line]) -> None:
        loaded(module).read(draft, lines, **options)

    def write(puzzle: Puzzle) -> str:
        return str(loaded(writer).write(puzzle))

    return Notation(name, span, read, write if writer else None, looks_like)


_LETTERS, _RIM = "a Calcudoku letter grid", "a Towers grid with its rim"
_CAGES = "a list of Calcudoku cages"
_IDS_AND_LINKS = [
    tatham.NOTATION,
    _lazy(tatham.NAME, "games.tatham_link", r"(?:[Kk]een|[Tt]owers)[:.%]|sgtpuzzles:"),
    _lazy("tatham-save", "games.tatham_save", "^SAVEFILE"),
    _lazy("pzprv3", "games.pzprv3", "pzprv3"),
    _lazy("penpa", "games.penpa", "penpa|m=edit|m=solve", writer="games.penpa_writer"),
    puzzlink.NOTATION,
]
# Detection tries these in turn, so the most distinctive shapes come first.
DETECTED = [
    contest_calcudoku.NOTATION,
    *_IDS_AND_LINKS,
    _lazy("atsvh", "atsvh", "^[AT]$"),
    _lazy("puzzlekit", "puzzlekit", r"^([0-9]+) +\1\b", 1, "a puzzlekit file"),
    _lazy("drawing", "drawing", r"^[^A-Za-z]*(?:[|+]|│|┃|║|‖)", 4, "a drawing"),
    _lazy("letter-grid", "inline_grid", r"^\w+[.:=(][-+*/xX]?[0-9]", 2, _LETTERS),
    _lazy("cage-list", "cage_list", r"^(?=.*[0-9]).*[+*/?^(\[A-Za-z]", 5, _CAGES),
    _lazy("letter-grid", "letter_grid", r"[^\W\d_]|[=+*/]", MAX_SIZE + 5, _LETTERS, "letter_grid"),
    flat_list.FOUR_GROUPS,
    _lazy("bordered-grid", "bordered_grid", looks_like=_RIM, writer="bordered_grid"),
    _lazy("bordered-grid", "aligned_grid", looks_like=_RIM),
    flat_list.NOTATION,
]
# These are not tried in turn. The Towers contest is detected by its header, in `records`.
_NAMED_ONLY = [
    contest_towers.NOTATION,
    _lazy("neknek", "cage_list", letters="row"),
    _lazy("spreadsheet", "cage_list", letters="column"),
    _lazy("column-row", "cage_list", column_first=True),
    *flat_list.NAMED,
]
_ALL = (*DETECTED, *_NAMED_ONLY)

READABLE = sorted({JSON, *(notation.name for notation in _ALL)})
WRITERS = {JSON: json_format.write} | {each.name: each.write for each in _ALL if each.write}


def named(name: str) -> list[Notation]:
    """The readers that `--from` chooses with this name. JSON has none, since `records` reads it."""
    if name not in READABLE:
        raise PuzzleError(f"{short_repr(name)} is not a notation; use one of {', '.join(READABLE)}")
    return [notation for notation in _ALL if notation.name == name]


def is_id_or_link(text: str) -> bool:
    """Whether a text of one line has the shape of a game id, a link or a saved game."""
    window = Window(iter([Line(1, text)]))
    return any(notation.span(window) for notation in _IDS_AND_LINKS)
