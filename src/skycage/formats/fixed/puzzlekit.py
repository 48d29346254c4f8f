"""The text files of puzzlekit: `n n` for Calcudoku, `n n tallest [D]` for Towers."""

import re
from collections.abc import Sequence

from skycage.formats import cages
from skycage.formats.draft import EMPTY_MARKS, EMPTY_MARKS_OR_ZERO, Draft, by_cell
from skycage.formats.lines import Line, Window
from skycage.formats.notation import run_length, token_rows
from skycage.text.safe import short_repr

HEADER = r"([0-9]{1,2}) +\1(?: +([0-9]{1,2})(?: +([A-Za-z]+))?)?"


def span(window: Window) -> int:
    header = window.text(0)[:1].isdigit() and re.fullmatch(HEADER, window.text(0))
    if not header:
        return 0
    size = int(header[1])
    height = size + 4 if header[2] else 2 * size
    count = run_length(window, 1, height, lambda text: not text[0].isalpha())
    return count and count + 1


def read(draft: Draft, lines: Sequence[Line]) -> None:
    header = lines[0].tokens()
    size = draft.set_size(header[0].number(), header[0])
    if len(header) == 2:
        clues = by_cell(token_rows(lines, 1, size, size, "clues"))
        labels = by_cell(token_rows(lines, 1 + size, size, size, "cage numbers"))
        draft.places |= labels
        filled = [(cell, clue) for cell, clue in clues.items() if clue.text not in EMPTY_MARKS]
        cages.set_cages(draft, cages.regions_by_label(labels).values(), filled)
        return
    if header[2].number() > size:
        raise header[2].error(f"the tallest tower cannot be over the size, {size}")
    if header[2].number() < size:
        draft.set("parks", size - header[2].number(), header[2])
    for flag in header[3:]:
        if flag.text.upper() != "D":
            raise flag.error(
                f"the variant {short_repr(flag.text)} is not supported; D is diagonals"
            )
        draft.set("diagonals", True, flag)
    rim = token_rows(lines, 1, 4, size, "rim clues")
    draft.set_rims([clue for side in rim for clue in side], EMPTY_MARKS_OR_ZERO)
    draft.set_givens(by_cell(token_rows(lines, 5, size, size, "givens")), EMPTY_MARKS)
