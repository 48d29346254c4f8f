"""A saved game of Simon Tatham's Keen or Towers: the id, and the moves that are played again.

Each line is a record, `KEY:LENGTH:VALUE`.
"""

import re
from collections.abc import Sequence
from itertools import count

from skycage.formats.draft import Draft, all_cells
from skycage.formats.games.tatham_link import read_id
from skycage.formats.lines import Line, Token, Window
from skycage.model import Cell
from skycage.model.puzzle import filled_cells
from skycage.text.safe import short_repr

_RECORD = r' *"?([A-Z]+) *:([0-9]{1,6}):(.*?)[ \t]*'
_MOVES = ("MOVE", "SOLVE", "RESTART")


def span(window: Window) -> int:
    def goes_on(text: str) -> bool:
        return bool(re.match("[A-Z]+ *:[0-9]", text)) and not text.startswith("SAVEFILE")

    return next(index for index in count(1) if not goes_on(window.text(index)))


def read(draft: Draft, lines: Sequence[Line]) -> None:
    records = [_record(line) for line in lines]
    values = dict(records)
    for key in ("GAME", "CPARAMS", "DESC", "STATEPOS"):
        if key not in values:
            raise lines[-1].error(f"the saved game is cut short: it has no {key} record")
    description, options = values["DESC"], values["CPARAMS"].text
    column = max(1, description.column - len(options) - 1)  # so that errors point into DESC
    read_id(draft, values["GAME"], Token(f"{options}:{description.text}", description.line, column))
    moves = [(key, value) for key, value in records if key in _MOVES]
    # The states count from 1, and the moves after the current state were undone.
    played = values["STATEPOS"].number() - 1
    if not 0 <= played <= len(moves):
        raise lines[-1].error(f"the saved game is cut short: it has {len(moves)} of {played} moves")
    _play(draft, moves[:played])


def _record(line: Line) -> tuple[str, Token]:
    match = re.fullmatch(_RECORD, line.cleaned)
    if not match or (len(match[3]) != int(match[2]) and match[1] in ("DESC", *_MOVES)):
        raise line.error("this record does not have the length that it states; is it cut short?")
    return match[1], Token(match[3], line, match.start(3) + 1)


def _play(draft: Draft, moves: Sequence[tuple[str, Token]]) -> None:
    """`R` writes a digit and `P` toggles a mark, each at a column and a row. A digit of 0 erases.

    `M` pencils every digit into each empty cell, and `S` fills in the solution.
    """
    size = draft.fields["size"]
    givens = filled_cells(draft.fields.get("givens", ()))
    cells, every_digit, no_digit = all_cells(size), frozenset(range(1, size + 1)), frozenset[int]()
    entries: dict[Cell, int] = {}
    marks: dict[Cell, frozenset[int]] = {}
    for key, move in moves:
        step = re.fullmatch("([RP])([0-9]{1,2}),([0-9]{1,2}),([0-9]{1,2})", move.text)
        if key == "RESTART":
            entries, marks = {}, {}
        elif step and max(int(step[2]), int(step[3]), int(step[4]) - 1) < size:
            cell, digit = (int(step[3]), int(step[2])), int(step[4])
            if step[1] == "P" and digit:
                marks[cell] = marks.get(cell, no_digit) ^ {digit}
            else:
                entries[cell], marks[cell] = digit, no_digit
        elif move.text == "M":
            marks |= {cell: every_digit for cell in cells if not entries.get(cell)}
        elif re.fullmatch(f"S[1-9]{{{size**2}}}", move.text):
            entries, marks = dict(zip(cells, map(int, move.text[1:]), strict=True)), {}
        elif not re.fullmatch("D-?[0-9]+,-?[0-9]+", move.text):  # which only greys a clue
            raise move.error(f"{short_repr(move.text)} is not a move in this game")
    draft.set_progress(
        {cell: digit for cell, digit in entries.items() if digit and cell not in givens},
        {cell: digits for cell, digits in marks.items() if cell not in givens},
    )
