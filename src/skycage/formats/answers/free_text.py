"""Which of the grids in a free text, such as a language model's reply, is its answer.

At most one grid is ever chosen, and the choice never depends on whether that grid is right. So
writing more grids cannot raise the chance of a right answer.
"""

import re
from collections.abc import Sequence

from skycage.errors import ParseError
from skycage.formats.answers.grid_search import EMPTY, FoundGrid, grids_in, plain
from skycage.formats.lines import MAX_TEXT
from skycage.model import Puzzle

_END_OF_THOUGHT = r"(?i)</think(?:ing)?>"
_TAG = r"(?i)<(/?)(?:(?:final[_ -]?)?answer|solution)>"
# Words that offer one more grid, and the stems of words that take back the one before.
_OFFER = r"\b(?:or|alternativ\w+|another|also|option|candidate|maybe)\b|^(?:and|next)$"
_RETRACTION = r"\b(?:final|(?:in)?correct|actual|rather|wrong|fail|fix|invalid|violat|wait|not?\b)"
_LONGEST_OFFER = 8  # words
# In characters. The search is slow enough that a text of nothing but grids needs this bound.
_SEARCHED_LENGTH = 50_000
_LONGEST_EMPTY_GRID = 5_000


def final_grid(puzzle: Puzzle, text: str) -> list[list[str]] | None:
    """The cells of the answer, with `.` for an empty one, or None if there is no grid.

    Raises ParseError if the text ends with a list of different grids.
    """
    text = re.split(_END_OF_THOUGHT, text[-MAX_TEXT:])[-1]
    tagged = _tagged(text)
    grids = _grids(_tagged_answer(text, tagged), puzzle)
    rivals: Sequence[FoundGrid] = grids[:-1]
    if not grids:  # any tags withhold an answer, or only quote the instructions
        text = _searched_part(text[tagged[-1][1] if tagged else 0 :])
        grids = _grids(text, puzzle)
        rivals = _listed_before_last(text, grids)
    if any(grid.rows != grids[-1].rows and _is_full(grid) for grid in rivals):
        raise ParseError("this lists several different grids; give only one")
    return grids[-1].rows if grids else None


def _tagged(text: str) -> list[tuple[int, int]]:
    """Where the contents of each pair of answer tags start and end.

    The last may be left open, since a closing tag is often what stops a model.
    """
    spans, start = [], None
    for tag in re.finditer(_TAG, text):
        if not tag[1]:
            start = tag.end()
        elif start is not None:
            spans.append((start, tag.start()))
            start = None
    return spans if start is None else [*spans, (start, len(text))]


def _tagged_answer(text: str, tagged: Sequence[tuple[int, int]]) -> str:
    """The plain text in the last tags that hold a digit, with any that are listed before them."""
    filled = [(start, end) for start, end in tagged if re.search(r"\d", text[start:end])]
    if not filled:
        return ""
    start, end = filled.pop()
    while filled and end - start < _SEARCHED_LENGTH and _continues_list(text, *filled[-1], start):
        start, _ = filled.pop()
    return _searched_part(text[start:end])


def _searched_part(text: str) -> str:
    """The end of the text as plain text, not counting a long tail with no digit in it."""
    last_digit = re.search("[0-9]", text[::-1])
    end = len(text) - (last_digit.start() if last_digit else 0) + _LONGEST_EMPTY_GRID
    return plain(text[:end][-_SEARCHED_LENGTH:])


def _grids(text: str, puzzle: Puzzle) -> list[FoundGrid]:
    """The grids, apart from any that only lists the columns of the one before, to check them."""
    grids: list[FoundGrid] = []
    for found in grids_in(text, puzzle):
        rows = [[_tidied(cell) for cell in row] for row in found.rows]
        is_transpose = grids and grids[-1].rows == list(map(list, zip(*rows, strict=True)))
        if not (is_transpose and {"column", "columns"}.intersection(_heading(text, found.start))):
            grids.append(found._replace(rows=rows))
    return grids


def _tidied(cell: str) -> str:
    """Without a full stop or a float's zero after the number."""
    return re.sub(r"\.0?$", "", cell) if cell.strip("._?") else EMPTY


def _is_full(grid: FoundGrid) -> bool:
    return all(EMPTY not in row for row in grid.rows)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]{2,}", re.sub(_TAG, " ", text).lower())


def _heading(text: str, place: int) -> list[str]:
    """The words of the nearest line before this place that has any."""
    lines = text[max(0, place - 200) : place].split("\n")
    return next(filter(None, map(_words, reversed(lines))), [])


def _continues_list(text: str, start: int, end: int, next_start: int) -> bool:
    """Whether what follows the answer from `start` to `end` is offered beside it, not in its place.

    It is if no words come between them, or a few such as "or else", or the same heading again.
    """
    words = _words(text[end:next_start])
    if not words or words == _heading(text, start):
        return True
    phrase = " ".join(words)
    is_offer = len(words) <= _LONGEST_OFFER and re.search(_OFFER, phrase)
    return bool(is_offer) and not re.search(_RETRACTION, phrase)


def _listed_before_last(text: str, grids: Sequence[FoundGrid]) -> Sequence[FoundGrid]:
    first = len(grids) - 1
    while first > 0:
        before = grids[first - 1]
        if not _continues_list(text, before.start, before.end, grids[first].start):
            break
        first -= 1
    return grids[first:-1]
