"""What to light on the board while a sentence of a hint or an explanation is shown.

It is read from the sentence itself, so that nothing is lit which the reader is not told about. A
finding's own `clues` would not do: a total of lines rests on cages that its sentence leaves out, a
trial lists none, and a mistake has no finding. tests/reasoning/test_highlights.py compares the two.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from skycage.model import Cage, Cell, Clue, Puzzle, RimClue
from skycage.model.rim_clue import rim_cell

_CELL = re.compile(r"\br(\d+)c(\d+)\b")
_CELL_SPAN = re.compile(r"\br(\d+)c(\d+) to r(\d+)c(\d+)\b")
_LINES = re.compile(r"\b(row|column)(s \d+(?:, \d+)* (?:and|or|to) \d+| \d+)")
# A rim clue without its line, as in "the 3 on the right", "the 4 below" or "show 2 from the top".
_SHORT_RIM_CLUE = re.compile(
    r"(\d+) (?:(?:on|from) the (left|right|top|bottom)|(above|below)(?! column))"
)
# Both rim clues of a line.
_FACING_CLUES = re.compile(r"(?:each end|clues \d+ and \d+|those) of ((?:\w+ \d+(?:, | and )?)+)")
_SIDES = {"above": "top", "below": "bottom"}


class Highlights(NamedTuple):
    """`clues` are the cells of the cages, and the places of the rim clues, that a sentence names.

    `cells` are those that it names one by one, and `houses` the cells of the rows, columns, boxes
    and diagonals that it looks along. `rows` and `columns` are the numbers to light at the edge.
    """

    clues: list[Cell]
    cells: list[Cell]
    houses: list[Cell]
    rows: list[int]
    columns: list[int]


def highlights(puzzle: Puzzle, sentence: str, looked_at: Iterable[Cell]) -> Highlights:
    """`looked_at` are the cells of the sentence's step. They settle which "6+ cage" is meant."""
    text, near = sentence.lower(), set(looked_at)
    lines = set(_named_lines(text))
    clues = [clue for clue in puzzle.clues if _has_phrase(text, clue.name)]
    clues += [*_rim_clues_in_short(puzzle, text), *_rim_clues_by_number(puzzle, text)]
    # In "the 6+ cage at r1c1", the cell only says which cage it is.
    rest = re.sub(r"\S+ cage at r\d+c\d+", "", text)
    cells = _named_cells(rest)
    clues += _cages_by_label(puzzle, rest, near)
    houses = [
        house
        for house in puzzle.houses
        if (house.name in lines or _has_phrase(text, house.name)) and near >= set(house.cells)
    ]
    located, indices = _named_cells(text), range(puzzle.size)
    return Highlights(
        sorted({place for clue in clues for place in _places(clue, puzzle.size)}),
        sorted(cells),
        sorted({cell for house in houses for cell in house.cells}),
        sorted({r for r, _ in located} | {r for r in indices if f"row {r + 1}" in lines}),
        sorted({c for _, c in located} | {c for c in indices if f"column {c + 1}" in lines}),
    )


def _places(clue: Clue, size: int) -> Iterable[Cell]:
    return [rim_cell(size, clue.side, clue.line)] if isinstance(clue, RimClue) else clue.cells


def _has_phrase(text: str, phrase: str) -> bool:
    """Whether the phrase is there whole: `row 1` is not in `row 12`."""
    phrase = phrase.lower()
    return phrase in text and bool(re.search(rf"{re.escape(phrase)}(?!\d)", text))


def _cages_by_label(puzzle: Puzzle, text: str, near: set[Cell]) -> Iterator[Cage]:
    """Each time that a label is used, it means one more cage: those most within `near` first."""
    uses = Counter(word.removesuffix(",") for word in text.split())
    cages = [cage for cage in puzzle.cages if cage.cells[1:] and near & set(cage.cells)]
    for cage in sorted(cages, key=lambda cage: len(set(cage.cells) - near)):
        if uses[cage.label]:
            uses[cage.label] -= 1
            yield cage


def _named_cells(text: str) -> set[Cell]:
    """`r1c1 to r1c3` names the cell between them too."""
    cells = {(int(row) - 1, int(column) - 1) for row, column in _CELL.findall(text)}
    for span in _CELL_SPAN.findall(text):
        (top, bottom), (left, right) = (sorted(map(int, span[axis::2])) for axis in (0, 1))
        cells |= set(product(range(top - 1, bottom), range(left - 1, right)))
    return cells


def _named_lines(text: str) -> Iterator[str]:
    """`row 2`, `row 3` and `row 4` for a text with `rows 2 to 4`."""
    for kind, listed in _LINES.findall(text):
        numbers = [int(number) for number in re.findall(r"\d+", listed)]
        for number in range(numbers[0], numbers[-1] + 1) if " to " in listed else numbers:
            yield f"{kind} {number}"


def _rim_clues_in_short(puzzle: Puzzle, text: str) -> Iterator[RimClue]:
    """Such a clue is that of the line named next, or else last, or else of the cells before it."""
    faced = set(_named_lines(" ".join(_FACING_CLUES.findall(text))))
    yield from (clue for clue in puzzle.rim_clues if clue.line_name in faced)
    start = 0
    for mention in _SHORT_RIM_CLUE.finditer(text):
        side = mention[2] or _SIDES[mention[3]]
        alike = [c for c in puzzle.rim_clues if (c.side, c.label) == (side, mention[1])]
        before, after = text[: mention.start()], text[mention.end() :].partition(". ")[0]
        lines = [*_named_lines(after)][:1] or [*_named_lines(before)][-1:]
        cells = _named_cells(before[start:].rpartition(":")[2])
        yield from [clue for clue in alike if clue.line_name in lines] or [
            clue for clue in alike if cells & set(clue.cells)
        ]
        start = mention.end()


def _rim_clues_by_number(puzzle: Puzzle, text: str) -> Iterator[RimClue]:
    """Of the clues that "each 1 on the rim" could mean, those next to a cell that is named."""
    cells = _named_cells(text)
    starting_at = {(clue.line_name, clue.cells[0]): clue for clue in puzzle.rim_clues}
    for clue in puzzle.rim_clues:
        if clue.target == 1 and clue.cells[0] in cells and "each 1 on the rim" in text:
            yield clue
        facing = starting_at.get((clue.line_name, clue.cells[-1]))
        is_pair = facing and (clue.target, facing.target) == (2, 1) and clue.cells[0] in cells
        if facing and is_pair and re.search("faces a (clue of )?1", text):
            yield from (clue, facing)
