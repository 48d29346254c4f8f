"""A puzzle drawn with lines: `+---+` boxes, box-drawing characters, or a frame alone.

Everything is read by its position. The lines divide the frame into cells, each text belongs to the
cell that it starts in, and numbers outside the frame are rim clues.
"""

import re
import unicodedata
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from skycage.formats import cages
from skycage.formats.lines import Line, Token, Window
from skycage.formats.notation import EMPTY_MARKS, Draft, size_header
from skycage.model import MAX_SIZE, Cell

MAX_HEIGHT = 5 * MAX_SIZE + 1
MAX_WIDTH = 2000

_BOX = "\u2500-\u257f"
_ACROSS = "-=_─━═┄┈╌"
_UPRIGHT = "|│┃║┆┊╎¦‖"
_STROKE = rf"[{_ACROSS}]"
_BORDER = rf"[{_ACROSS}+|.{_BOX}]*{_STROKE}[{_ACROSS}+|.{_BOX}]{{2,}}"
_INSIDE = (
    rf"[\[\]\d <>{''.join(map(re.escape, EMPTY_MARKS))}]*[+{_UPRIGHT}{_BOX}].*[+{_UPRIGHT}{_BOX}].*"
)
_RIM = r"[\[\]()\d ._*xX?-]+"
_TEXT = rf"\[[\d ]+\]|[0-9]+ (?:[-+*/xX?])(?![^ {_UPRIGHT}])|[^\s{_UPRIGHT}{_BOX}]+"


def _is_border(text: str) -> bool:
    return len(text) < MAX_WIDTH and bool(re.fullmatch(_BORDER, text))


def _frame(window: Window) -> tuple[int, int]:
    """The indices of the top border and of the last line inside or on the frame, or (0, 0)."""
    top = next((index for index in range(3) if _is_border(window.text(index))), None)
    if top is None or not all(
        size_header(window.text(index)) is not None or re.fullmatch(_RIM, window.text(index))
        for index in range(top)
    ):
        return 0, 0
    last = top
    while last < top + MAX_HEIGHT and (text := window.text(last + 1)):
        is_border = _is_border(text)
        if is_border and _is_border(window.text(last)):  # the top of the next drawing
            break
        if not (is_border or (len(text) < MAX_WIDTH and re.fullmatch(_INSIDE, text))):
            break
        last += 1
    return (top, last) if last > top + 1 else (0, 0)


def span(window: Window) -> int:
    last = _frame(window)[1]
    below = window.get(last + 1) if last else None
    if not below or not re.fullmatch(_RIM, below.text):
        return last and last + 1
    # A line of numbers may also be the size or the top rim of the next puzzle.
    is_set_apart = below.after_gap and not window[last].after_gap
    is_size = size_header(below.text) is not None and _indent(below) <= _indent(window[last])
    return last + 1 + (not (is_set_apart or is_size))


def _indent(line: Line) -> int:
    return len(line.text) - len(line.text.lstrip())


def _weight(character: str) -> int:
    """0 for no line, 1 for a dotted one, 2 for a plain one and 3 for a heavy or double one."""
    if character not in _ACROSS + _UPRIGHT:
        return 0
    name = unicodedata.name(character)
    return 1 if re.search("DASH|BROKEN", name) else 2 + bool(re.search("HEAVY|DOUBLE|EQUALS", name))


def _evenly(positions: Iterable[int]) -> list[int]:
    """The positions of lines, with any that are drawn nowhere put back at the common spacing."""
    found = sorted(set(positions))
    step = min(after - before for before, after in pairwise(found))
    is_even = all((position - found[0]) % step == 0 for position in found)
    return list(range(found[0], found[-1] + 1, step)) if is_even else found


class Drawing:
    """The lines of a frame, and where its cells are.

    Cell (r, c) lies between the lines `floors[r]` and `floors[r + 1]`, and between the offsets
    `edges[c]` and `edges[c + 1]`. A frame with no floors inside has a row on each line.
    """

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        if not _is_border(lines[-1].text.strip()):
            raise lines[-1].error("the drawing is cut short: a border should follow this line")
        floors = [
            index
            for index, line in enumerate(lines)
            if index in (0, len(lines) - 1)
            or (
                not re.search(r"[0-9]", line.text) and re.search(r"[-=─━═]{2}|\+|[├┣┠╠]", line.text)
            )
        ]
        inner = [line for index, line in enumerate(lines) if index not in floors]
        edges = {wall.column - 1 for line in inner for wall in line.tokens(f"[{_UPRIGHT}]")}
        if len(edges) < 2:
            raise lines[1].error("a row of the drawing needs a wall at each end")
        if len(edges) > 2 or len(floors) > 2:
            joints = lines[0].tokens(rf"(?![{_ACROSS}])\S")
            edges |= {joint.column - 1 for joint in joints}
        self.floors, self.edges = _evenly(floors), _evenly(edges)
        self.rows = [list(lines[above + 1 : below]) for above, below in pairwise(self.floors)]
        if len(self.rows) == 1 and len(inner) > 1:
            self.rows, self.floors = [[line] for line in inner], []
        self.size = len(self.rows)
        for line in inner:
            if not (self.weight_at(line, self.edges[0]) and self.weight_at(line, self.edges[-1])):
                raise line.error("the walls of this line are not below those of the others")
        if len(self.edges) not in (2, self.size + 1) or not all(self.rows):
            shape = f"{self.size} rows and {len(self.edges) - 1} columns"
            raise lines[0].error(f"the drawing is not square: its lines make {shape}")

    @staticmethod
    def weight_at(line: Line, offset: int) -> int:
        return _weight(line.text[offset]) if offset < len(line.text) else 0

    def is_wall(self, cell: Cell, other: Cell) -> bool:
        """A wall is a line at least as heavy as the frame."""
        row, column = other
        if cell[0] == row:
            line, offset = self.rows[row][-1], self.edges[column]
            is_upright = line.text[offset] in _UPRIGHT
            return is_upright and self.weight_at(line, offset) >= self.weight_at(
                line, self.edges[0]
            )
        middle = (self.edges[column] + self.edges[column + 1] + 1) // 2
        floor = self.lines[self.floors[row]]
        return self.weight_at(floor, middle) >= self.weight_at(self.lines[0], middle)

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
        found = defaultdict(list)
        for row, lines in enumerate(self.rows):
            for line in lines:
                inside = []
                for token in line.tokens(_TEXT):
                    if self.edges[0] < token.column - 1 < self.edges[-1]:
                        inside.append(token)
                    else:
                        side = -1 if token.column - 1 < self.edges[0] else self.size
                        found[row, side].append(token)
                for column, token in zip(self.columns_of(inside), inside, strict=True):
                    found[row, column].append(token)
        return found

    def rim_texts(self, line: Line, row: int) -> dict[Cell, list[Token]]:
        tokens = line.tokens(r"[^][() ]+")
        in_order = len(tokens) == self.size
        found = defaultdict(list)
        for column, token in zip(
            range(self.size) if in_order else self.columns_of(tokens), tokens, strict=True
        ):
            if token.text not in (*EMPTY_MARKS, "0") or 0 <= column < self.size:
                if not 0 <= column < self.size or (token.column - 1 in self.edges and not in_order):
                    raise token.error("this clue is not in line with a column")
                found[row, column].append(token)
        return found


def read(draft: Draft, lines: Sequence[Line]) -> None:
    lines = [line.rewritten(line.cleaned.expandtabs()) for line in lines]
    top, last = _frame(Window(iter(lines)))
    drawing = Drawing(lines[top : last + 1])
    texts = drawing.texts()
    for line in lines[:top]:
        if size_header(line.text) is not None and _indent(line) <= drawing.edges[0]:
            draft.stated_size = line.tokens("[0-9]+")[0]
        elif line is lines[top - 1]:
            texts |= drawing.rim_texts(line, -1)
        else:
            raise line.error("there are two lines of numbers above the drawing")
    for line in lines[last + 1 :]:
        texts |= drawing.rim_texts(line, drawing.size)
    size = draft.set_size(drawing.size, lines[top])
    draft.places |= {
        (r, c): Token("", drawing.rows[r][0], 1) for r in range(size) for c in range(size)
    }
    regions = []
    if drawing.floors and len(drawing.edges) > 2:
        regions = cages.regions_within_walls(size, drawing.is_wall)
        draft.places |= {
            (r, c): place._replace(column=drawing.edges[c] + 2)
            for (r, c), place in draft.places.items()
        }
    clues = _take_cage_clues(drawing, texts, len(regions))
    _read_digits(draft, texts, has_cages=bool(clues))
    if clues:
        is_light_and_heavy = any("┃" in line.text for line in lines)  # skycage's own drawing
        cages.set_cages(draft, regions, clues, may_lack_clues=is_light_and_heavy)


def _take_cage_clues(
    drawing: Drawing, texts: dict[Cell, list[Token]], region_count: int
) -> list[tuple[Cell, Token]]:
    """Remove and return the texts on the first line of each cell, if this is a Calcudoku."""
    size = drawing.size
    first = [
        (cell, token)
        for cell, tokens in texts.items()
        for token in tokens
        if min(cell) >= 0 and max(cell) < size and token.line is drawing.rows[cell[0]][0]
        if token.text not in EMPTY_MARKS and token.text[0] != "["
    ]
    has_signs = any(not token.text.lstrip("-").isdigit() for _, token in first)
    # Heavy lines around as many regions as there are rows may be boxes.
    has_walls = region_count not in (0, 1, size, size**2) or (
        len(drawing.rows[0]) > 1 and bool(first)
    )
    if not (has_signs or has_walls):
        return []
    if not region_count:
        raise first[0][1].error("a cage's clue needs walls around its cage, and there are none")
    for cell, token in first:
        texts[cell].remove(token)
    return first


def _read_digits(draft: Draft, texts: dict[Cell, list[Token]], has_cages: bool) -> None:
    """The rim clues, and the digits and pencil marks in the cells."""
    size, numbers, marks = draft.fields["size"], {}, {}
    for cell, tokens in texts.items():
        is_inside = min(cell) >= 0 and max(cell) < size
        for token in tokens:
            if is_inside and token.text[0] == "[":
                pattern = r"-?[0-9]+" if " " in token.text or size > 9 else "[0-9]"
                marks[cell] = [mark.number() for mark in token.tokens(pattern)]
            elif (text := token.text.strip("[]()<> ")) not in EMPTY_MARKS:
                if cell in numbers:
                    raise token.error(
                        "two numbers stand in one place; put each in line with its own"
                    )
                numbers[cell] = token._replace(text=text)
    digits = {cell: token for cell, token in numbers.items() if min(cell) >= 0 and max(cell) < size}
    if has_cages:
        draft.set_towers({cell: token for cell, token in numbers.items() if cell not in digits})
        draft.set_progress({cell: token.number("a digit") for cell, token in digits.items()}, marks)
        draft.places |= digits
    elif len(numbers) == len(digits) and _has_rim_inside(size, digits):
        draft.set_size(size - 2, draft.lines[0])
        draft.set_towers({(r - 1, c - 1): token for (r, c), token in digits.items()})
        draft.notes.append("the outer cells of the drawing were taken as the rim")
        return
    else:
        draft.set_towers(numbers)
        draft.set_progress({}, marks)
    if any(token.text != "0" for token in digits.values()):
        role = "the player's entries" if has_cages else "givens"
        draft.notes.append(f"the digits in the drawing's cells were taken as {role}")


def _has_rim_inside(size: int, digits: dict[Cell, Token]) -> bool:
    """Whether a drawing with nothing outside it has the rim in its outermost cells."""
    ends = (0, size - 1)
    filled = [cell for cell, token in digits.items() if token.text != "0"]
    on_rim = [cell for cell in filled if cell[0] in ends or cell[1] in ends]
    has_corner = any(row in ends and column in ends for row, column in filled)
    fits = all(digits[cell].number() <= size - 2 for cell in filled)
    return size > 4 and fits and not has_corner and 2 * len(on_rim) > len(filled)
