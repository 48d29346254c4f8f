"""The lines of a drawing: where they put the cells, and which of them are walls."""

import re
import unicodedata
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from skycage.formats.draft import EMPTY_MARKS_OR_ZERO, FILLERS, all_cells
from skycage.formats.lines import Line, Token
from skycage.model import Cell

MAX_WIDTH = 2000

_BOX = "\u2500-\u257f"
_ACROSS = "-=_─━═┄┈╌"
_UPRIGHT = "|│┃║┆┊╎¦‖"
_JOINT = rf"[+{_UPRIGHT}{_BOX}]"


def is_border(text: str) -> bool:
    """Whether the text is an unbroken line across, with any joints."""
    is_drawn = len(text) < MAX_WIDTH and re.fullmatch(rf"[{_ACROSS}+|.{_BOX}]{{3,}}", text)
    return bool(is_drawn and re.search(f"[{_ACROSS}]", text))


def is_within(text: str) -> bool:
    """Whether the text has two walls or joints, and at most a rim clue before them."""
    pattern = rf"[][\d <>{re.escape(FILLERS)}]*+{_JOINT}.*{_JOINT}"
    return len(text) < MAX_WIDTH and bool(re.match(pattern, text))


def _is_floor(line: Line) -> bool:
    """Whether a line runs between two rows, with or without gaps in it."""
    return not re.search("[0-9]", line.text) and bool(re.search("[-=─━═]{2}|[+├┣┠╠]", line.text))


def _weight(line: Line, offset: int) -> int:
    """0 for no line, 1 for a dotted one, 2 for a plain one and 3 for a heavy or double one."""
    character = line.text[offset : offset + 1]
    if not character or character not in _ACROSS + _UPRIGHT:
        return 0
    name = unicodedata.name(character)
    return 1 if re.search("DASH|BROKEN", name) else 2 + bool(re.search("HEAVY|DOUBLE|EQUALS", name))


def _evenly(positions: Iterable[int]) -> list[int]:
    """The positions of lines, with any that are drawn nowhere put back at the common spacing."""
    found = sorted(set(positions))
    step = min(after - before for before, after in pairwise(found))
    is_even = all((position - found[0]) % step == 0 for position in found)
    return list(range(found[0], found[-1] + 1, step)) if is_even else found


class Frame:
    """The lines of a frame, and where its cells are.

    Cell (r, c) lies between the lines `floors[r]` and `floors[r + 1]`, and between the offsets
    `edges[c]` and `edges[c + 1]`. A frame with no floors inside has a row on each line.
    """

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self.is_our_own = "┃" in lines[1].text
        self.uprights = "│┃" if self.is_our_own else _UPRIGHT  # in ours, `|` is an operator
        if not is_border(lines[-1].text.strip()):
            raise lines[-1].error("the drawing is cut short: a border should follow this line")
        floors = [
            n for n, line in enumerate(lines) if is_border(line.text.strip()) or _is_floor(line)
        ]
        inner = [line for index, line in enumerate(lines) if index not in floors]
        edges = {wall.column - 1 for line in inner for wall in line.tokens(f"[{self.uprights}]")}
        if len(edges) < 2:
            raise lines[1].error("a row of the drawing needs a wall at each end")
        if len(edges) > 2 or len(floors) > 2:
            joints = lines[0].tokens(rf"(?![{_ACROSS}])\S")
            edges |= {joint.column - 1 for joint in joints}
        self.floors, self.edges = _evenly(floors), _evenly(edges)
        self.rows = [list(lines[above + 1 : below]) for above, below in pairwise(self.floors)]
        # Our own 1x1 has a line for its cage's clue, and one for its digit.
        is_one_cell = len(inner) == 2 and re.search(r"┃\S+ +┃", inner[0].text)
        if len(self.rows) == 1 and len(inner) > 1 and not is_one_cell:
            self.rows, self.floors = [[line] for line in inner], []
        self.size = len(self.rows)
        for line in inner:
            if not (_weight(line, self.edges[0]) and _weight(line, self.edges[-1])):
                raise line.error("the walls of this line are not below those of the others")
        if len(self.edges) not in (2, self.size + 1) or not all(self.rows):
            shape = f"{self.size} rows and {len(self.edges) - 1} columns"
            raise lines[0].error(f"the drawing is not square: its lines make {shape}")

    def is_wall(self, cell: Cell, other: Cell) -> bool:
        """A wall is a line at least as heavy as the frame. A frame alone has none."""
        if not self.floors or len(self.edges) == 2:
            return False
        row, column = other
        if cell[0] == row:
            line, offset = self.rows[row][-1], self.edges[column]
            is_upright = line.text[offset] in self.uprights
            return is_upright and _weight(line, offset) >= _weight(line, self.edges[0])
        middle = (self.edges[column] + self.edges[column + 1] + 1) // 2
        return _weight(self.lines[self.floors[row]], middle) >= _weight(self.lines[0], middle)

    def places(self) -> dict[Cell, Token]:
        """Where each cell starts, for error messages."""
        offsets = self.edges if len(self.edges) > 2 else self.edges[:1] * self.size
        return {(r, c): Token("", self.rows[r][0], offsets[c] + 2) for r, c in all_cells(self.size)}

    def columns_of(self, tokens: Sequence[Token]) -> list[int]:
        """The column of each text in a line: by their order if there is one for each column."""
        if len(tokens) == self.size and len(self.edges) == 2:
            return list(range(self.size))
        left, right = self.edges[0], self.edges[-1]
        edges: Sequence[float] = self.edges
        if len(edges) == 2:
            edges = [left + (right - left) * n / self.size for n in range(self.size + 1)]
        return [bisect(edges, token.column - 1) - 1 for token in tokens]

    def texts(self) -> dict[Cell, list[Token]]:
        """What is written in each cell, and beside each row in the columns -1 and size."""
        marks, spaced_clue = r"\[[-\d ]+\]", rf"[0-9]+ [-+*/xX?](?![^ {self.uprights}])"
        text = rf"{marks}|{spaced_clue}|[^\s{self.uprights}{_BOX}]+"
        found = defaultdict(list)
        for row, lines in enumerate(self.rows):
            for line in lines:
                inside = []
                for token in line.tokens(text):
                    if self.edges[0] < token.column - 1 < self.edges[-1]:
                        inside.append(token)
                    else:
                        side = -1 if token.column - 1 < self.edges[0] else self.size
                        found[row, side].append(token)
                if len(self.edges) == 2 and [len(token.text) for token in inside] == [self.size]:
                    inside = inside[0].tokens(".")  # an unspaced row
                for column, token in zip(self.columns_of(inside), inside, strict=True):
                    found[row, column].append(token)
        return found

    def rim_texts(self, line: Line, row: int) -> dict[Cell, list[Token]]:
        """The clues in a line above or below the frame. A full set need not be in line."""
        tokens = line.tokens(r"[^][() ]+")
        is_full = len(tokens) == self.size
        columns = range(self.size) if is_full else self.columns_of(tokens)
        found = defaultdict(list)
        for column, token in zip(columns, tokens, strict=True):
            if is_full or (0 <= column < self.size and token.column - 1 not in self.edges):
                found[row, column].append(token)
            elif token.text not in EMPTY_MARKS_OR_ZERO:
                raise token.error("this clue is not in line with a column")
        return found
