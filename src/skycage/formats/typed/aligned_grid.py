"""Towers laid out with spaces, where a missing rim clue is simply left blank.

The rows have different numbers of items, so an item's column is known only from its position.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from skycage.formats.draft import EMPTY_MARKS, Draft, is_inside, is_inside_or_on_rim
from skycage.formats.lines import Line, Token, Window
from skycage.formats.notation import run_length, size_header
from skycage.model import MAX_SIZE, Cell


def _is_row(text: str) -> bool:
    words = text.split(maxsplit=MAX_SIZE + 2)
    return all(word in EMPTY_MARKS or (word.isdigit() and len(word) < 4) for word in words)


def span(window: Window) -> int:
    """Only a grid that lines up counts, since `bordered_grid` reports the faults of any other."""
    if all(re.fullmatch("(?:[0-9] ){11}[0-9 ]*", window.text(index)) for index in range(2)):
        return 0  # two full rows of numbers, as in a batch of flat lists
    count = run_length(window, 0, MAX_SIZE + 3, _is_row)
    lines = window.lines(count)
    ends = [index for index, line in enumerate(lines) if index > 2 and line.after_gap]
    return next((end for end in (*ends[:1], count) if end > 2 and _layout(lines[:end])), 0)


def read(draft: Draft, lines: Sequence[Line]) -> None:
    layout = _layout(lines)
    assert layout
    size, tokens = layout
    draft.set_size(size, lines[0])
    draft.set_towers(tokens)


def _layout(lines: Sequence[Line]) -> tuple[int, dict[Cell, Token]] | None:
    """The size, and each item by its place in or around the grid. The size may stand first."""
    stated = size_header(lines[0].text)
    if stated and not lines[0].text.startswith(" ") and (found := _placed(lines[1:])):
        return found if found[0] == stated else None
    return _placed(lines)


def _placed(lines: Sequence[Line]) -> tuple[int, dict[Cell, Token]] | None:
    rows = [line.rewritten(line.cleaned.expandtabs()).tokens() for line in lines]
    # Numbers of two digits may be set to the left or to the right.
    for position in (_start, _end):
        offsets = sorted({position(token) for row in rows for token in row})
        step = min((after - before for before, after in pairwise(offsets)), default=0)
        if step < 2:
            continue
        items = {
            (r, offsets.index(position(token))): token
            for r, row in enumerate(rows)
            for token in row
        }
        if any(token.text in EMPTY_MARKS for token in items.values()):
            return _around_fillers(items)
        if all((offset - offsets[0]) % step == 0 for offset in offsets):
            # A row with no clues is a blank line, so the rows are told by their line numbers.
            hollow = {
                (token.line.number - lines[0].number, (offsets[c] - offsets[0]) // step): token
                for (_, c), token in items.items()
            }
            return _hollow(hollow)
    return None


def _start(token: Token) -> int:
    return token.column


def _end(token: Token) -> int:
    return token.column + len(token.text)


def _around_fillers(items: dict[Cell, Token]) -> tuple[int, dict[Cell, Token]] | None:
    """The fillers of the empty cells show where the grid is. Each cell has to hold something."""
    rows, columns = zip(*(cell for cell, t in items.items() if t.text in EMPTY_MARKS), strict=True)
    size = max(rows) - min(rows) + 1
    placed = {(r - min(rows), c - min(columns)): token for (r, c), token in items.items()}
    inside = sum(is_inside(size, cell) for cell in placed)
    is_square = max(columns) - min(columns) + 1 == size and inside == size**2
    return (size, placed) if is_square and inside < len(placed) and _fits(size, placed) else None


def _hollow(items: dict[Cell, Token]) -> tuple[int, dict[Cell, Token]] | None:
    """With no fillers, only clues on all four sides show where the grid is."""
    height, width = (max(axis) + 1 for axis in zip(*items, strict=True))
    placed = {(r - 1, c - 1): token for (r, c), token in items.items()}
    return (width - 2, placed) if height == width > 4 and _fits(width - 2, placed) else None


def _fits(size: int, placed: dict[Cell, Token]) -> bool:
    return all(is_inside_or_on_rim(size, cell) for cell in placed)
