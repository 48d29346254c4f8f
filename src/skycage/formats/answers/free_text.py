"""Which of the grids in a free text, such as a language model's reply, is its answer.

At most one grid is ever chosen, and the choice never depends on whether that grid is right. So
writing more grids cannot raise the chance of a right answer.
"""

import re
from collections.abc import Sequence

from skycage.errors import ParseError
from skycage.formats.answers.grid_search import FoundGrid, grids_in
from skycage.formats.answers.markup import EMPTY, plain
from skycage.formats.lines import MAX_TEXT
from skycage.model import Puzzle

_THOUGHT = "(?:think(?:ing)?|thoughts?|reasoning|scratchpad)"
_START_OF_THOUGHT = rf"(?i)[<\[]{_THOUGHT}[>\]]|<\|begin_of_thought\|>"
_END_OF_THOUGHT = rf"(?i)[<\[]/{_THOUGHT}[>\]]|<\|end_of_thought\|>"
_ANSWER = "(?:(?:final[_ -]?)?answer|solution)"
_TAG = rf"(?i)<(/?){_ANSWER}>"
# Tags that a sentence only speaks of, as when it repeats the instructions.
_MENTION = (
    rf"(?i)<{_ANSWER}>(?:[` ]{{0,3}}(?:and|\.\.\.|…)[` ]{{0,3}}</{_ANSWER}>"
    rf"|</{_ANSWER}>(?=`? [a-z])|(?=`| (?:tag|block)))"
)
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
    text = re.sub(_MENTION, " ", _after_thinking(text)[-MAX_TEXT:])
    tagged = _tagged(text)
    grids = _grids(_searched_part(_tagged_answer(text, tagged), puzzle), puzzle)
    rivals: Sequence[FoundGrid] = grids[:-1]
    if not grids:  # tags without a grid take back all that came before them
        text = _searched_part(text[tagged[-1][1] if tagged else 0 :], puzzle)
        grids = _grids(text, puzzle)
        rivals = _listed_before_last(text, grids)
    if any(grid.rows != grids[-1].rows and _is_full(grid) for grid in rivals):
        raise ParseError("this lists several different grids; give only one")
    return grids[-1].rows if grids else None


def _after_thinking(text: str) -> str:
    """What follows the last thought. A thought that never ends has no answer in it."""
    return re.split(_START_OF_THOUGHT, re.split(_END_OF_THOUGHT, text)[-1], maxsplit=1)[0]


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
    """The text in the last tags, with any that are listed before them."""
    if not tagged:
        return ""
    *earlier, (start, end) = tagged
    if not re.search(r"\d", text[start:end]):
        return ""
    filled = [span for span in earlier if re.search(r"\d", text[slice(*span)])]
    while filled and end - start < _SEARCHED_LENGTH and _continues_list(text, *filled[-1], start):
        start, _ = filled.pop()
    return text[start:end]


def _searched_part(text: str, puzzle: Puzzle) -> str:
    """The end of the text as plain text, not counting a long tail with no digit in it."""
    last_digit = re.search("[0-9]", text[::-1])
    end = len(text) - (last_digit.start() if last_digit else 0) + _LONGEST_EMPTY_GRID
    return plain(text[:end][-_SEARCHED_LENGTH:], puzzle.size)


def _grids(text: str, puzzle: Puzzle) -> list[FoundGrid]:
    """The grids, apart from those that only check the one before."""
    grids: list[FoundGrid] = []
    for found in grids_in(text, puzzle):
        found = found._replace(rows=[[_tidied(cell) for cell in row] for row in found.rows])
        if not (grids and _is_check_of(grids[-1], found, text)):
            grids.append(found)
    return grids


def _is_check_of(grid: FoundGrid, later: FoundGrid, text: str) -> bool:
    """A check lists the same digits for every line, or the columns under a heading that says so."""
    if _is_full(later) and all(row == later.rows[0] for row in later.rows):
        return True
    is_transpose = grid.rows == list(map(list, zip(*later.rows, strict=True)))
    return is_transpose and bool({"column", "columns"}.intersection(_heading(text, later.start)))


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
