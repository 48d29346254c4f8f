"""Finding every grid of a puzzle's size in free text, in time proportional to the text's length.

`markup` has reduced the text to numbers, words and breaks. The numbers between two breaks or words
are a row, if there are about as many as the grid is wide. Rows with no words between them are a
run, and a run of the right height is a grid.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from skycage.formats.answers.grid_text import has_short_digits
from skycage.formats.answers.markup import FIRST_LABEL, LABEL
from skycage.model import Puzzle

_TOKEN = re.compile(
    r"(?P<cell>(?:(?<![\w-])-(?=[0-9]))?[0-9._?]++(?!\w))"
    r"|(?P<word>\w++[.?]*+|(?<![-+=])[+=](?![-+=]))"
    rf"|(?P<label>{LABEL})"
    r"|(?P<end>[)\]}][.?]|[\n;:/()\[\]{}])"
)


class FoundGrid(NamedTuple):
    """The cells as they were written, and where the grid stands in the plain text."""

    rows: list[list[str]]
    start: int
    end: int


class _Row(NamedTuple):
    cells: list[str]
    start: int
    end: int
    label: int | None  # the number that the text gives this row


def grids_in(text: str, puzzle: Puzzle) -> Iterator[FoundGrid]:
    """The grids in a plain text, full or not, in order."""
    for run in _runs(text, puzzle):
        if found := _as_grids(text, run, puzzle):
            yield from found
        else:  # a stray row may stand beside a grid, set off by words or a blank line
            for part in _paragraphs(text, run):
                yield from _as_grids(text, part, puzzle)


def _groups(text: str) -> Iterator[_Row]:
    """The cells that stand together, however many they are."""
    cells: list[str] = []
    start, end, label = 0, 0, None
    for token in _TOKEN.finditer(text + "\n"):
        if token.lastgroup == "cell":
            start, end = start if cells else token.start(), token.end()
            cells.append(token[0])
        elif cells:
            yield _Row(cells, start, end, label)
            cells, label = [], None
        if token.lastgroup in ("label", "word"):
            label = ord(token[0]) - FIRST_LABEL if token.lastgroup == "label" else None


def _rows(group: _Row, puzzle: Puzzle) -> list[_Row]:
    """The rows in a group: itself, or those of a whole grid, or digits written with no spaces."""
    size, cells = puzzle.size, group.cells
    if size > 1 and has_short_digits(puzzle):
        words = [cell[:-1] if len(cell) % size == 1 and cell[-1] == "." else cell for cell in cells]
        if all(len(word) in (size, size**2) for word in words) and len(words) in (1, size):
            cells = list("".join(words))
    if len(cells) % size**2 == 0:
        starts = range(0, len(cells), size)
        return [group._replace(cells=cells[at : at + size], label=None) for at in starts]
    return [group._replace(cells=cells)] if size <= len(cells) <= size + 2 else []


def _runs(text: str, puzzle: Puzzle) -> Iterator[list[_Row]]:
    """A remark after a row, on the same line, does not end a run."""
    run: list[_Row] = []
    for group in _groups(text):
        if rows := _rows(group, puzzle):
            if run and _has_words(text[run[-1].end : group.start].split("\n", 1)[-1]):
                yield run
                run = []
            run += rows
    if run:
        yield run


def _has_words(text: str) -> bool:
    return bool(re.search(r"[^\W_]", text))


def _paragraphs(text: str, run: list[_Row]) -> Iterator[list[_Row]]:
    part = run[:1]
    for above, row in pairwise(run):
        gap = text[above.end : row.start]
        is_in_sentence = re.match(r"[ ,]{0,3}[^\W\d_]", text[row.end : row.end + 4])
        if _has_words(gap) or re.search(r"\n *+\n", gap) or is_in_sentence:
            yield part
            part = []
        part.append(row)
    yield part


def _as_grids(text: str, run: list[_Row], puzzle: Puzzle) -> list[FoundGrid]:
    size = puzzle.size
    if size < len(run) <= size + 2:
        run = _without_top_and_bottom(text, run, puzzle)
    if len(run) % size:
        return []
    grids = []
    for top in range(0, len(run), size):
        rows = run[top : top + size]
        inner = [_without_sides(row.cells, r, puzzle) for r, row in enumerate(_as_labelled(rows))]
        if not inner or any(len(cells) != size for cells in inner):
            return []
        grids.append(FoundGrid(inner, rows[0].start, rows[-1].end))
    return grids


def _as_labelled(rows: list[_Row]) -> list[_Row]:
    """The rows in the order of their labels, or none if the labels contradict each other."""
    labels = [row.label for row in rows if row.label is not None]
    if len(labels) < len(rows):  # then they may be remarks after the rows
        return rows if labels == sorted(set(labels)) else []
    is_whole = sorted(labels) in (list(range(first, first + len(rows))) for first in (0, 1))
    return sorted(rows, key=lambda row: row.label or 0) if is_whole else []


def _shows(cells: Sequence[str], numbers: Sequence[int | None]) -> bool:
    """Whether the cells are these numbers, whatever stands in the gaps."""
    written = [cell for cell in cells if cell.strip("._?0")]
    return written == [str(number) for number in numbers if number]


def _without_top_and_bottom(text: str, run: list[_Row], puzzle: Puzzle) -> list[_Row]:
    """Drop the rim clues, or a table's heading that numbers the columns."""
    first, second, size = run[0], run[1], puzzle.size
    is_set_off = len(second.cells) > size or re.search(
        r"--|─|\|[ :]*-[ :]*\|", text[first.end : second.start]
    )
    is_heading = is_set_off and _shows(first.cells, range(1, size + 1))
    if is_heading or (puzzle.rim_clues and _shows(first.cells, puzzle.top)):
        run = run[1:]
    has_bottom = len(run) > size and puzzle.rim_clues and _shows(run[-1].cells, puzzle.bottom)
    return run[:-1] if has_bottom else run


def _without_sides(cells: list[str], r: int, puzzle: Puzzle) -> list[str]:
    """Drop the rim clues beside row `r`, or its number."""
    size = puzzle.size
    left, right = puzzle.left[r : r + 1], puzzle.right[r : r + 1]
    if len(cells) > size and puzzle.rim_clues:
        for start in (1, 0):
            if _shows(cells[:start], left) and _shows(cells[start + size :], right):
                return cells[start : start + size]
    return cells[1:] if len(cells) == size + 1 and cells[0] == str(r + 1) else cells
