"""The Calcudoku contest's drawing: the size, then each cell as two lines of text in its walls."""

import re
from collections.abc import Sequence
from itertools import pairwise

from skycage.formats import cages
from skycage.formats.draft import Draft
from skycage.formats.lines import Line, Token, Window
from skycage.formats.notation import Notation, run_length, size_header
from skycage.formats.writing import classic_owners, require_only, typed_clue
from skycage.model import MAX_SIZE, Cell, Puzzle

NAME = "contest-calcudoku"


def span(window: Window) -> int:
    size = size_header(window.text(0))
    start = int(size is not None)
    if not window.text(start).startswith(("|--", "+--")):
        return 0
    limit = 3 * min(size or MAX_SIZE, MAX_SIZE) + 1
    count = run_length(window, start, limit, lambda text: text[0] in "|+")
    if size is None:  # two borders in a row are the end of one drawing and the start of the next
        borders = (n for n in range(4, count, 3) if window.text(n)[1:3] == "--")
        count = next(borders, count)
    return start + count


def _drawn_text(line: Line) -> str:
    return line.cleaned.expandtabs().strip(' ,;"')


def _column(line: Line, offset: int) -> int:
    """The column in the line of an offset into its drawn text."""
    return line.indent + offset + 1


def read(draft: Draft, lines: Sequence[Line]) -> None:
    header = size_header(lines[0].text)
    body = lines[header is not None :]
    size = draft.set_size((len(body) + 1) // 3 if header is None else header, lines[0])
    if len(body) != 3 * size + 1:
        cause = f"size {size} needs {3 * size + 1} lines of drawing, not {len(body)}"
        raise body[-1].error(f"the drawing is cut short: {cause}")
    edges = _edges(body[0], size)
    right, below = {}, {}
    for row in range(size):
        clue_line, wall_line, floor_line = body[3 * row + 1 : 3 * row + 4]
        walls, floor = _full_width(wall_line, edges), _full_width(floor_line, edges)
        for column, (start, end) in enumerate(pairwise(edges)):
            draft.places[row, column] = Token("", clue_line, _column(clue_line, start + 1))
            if walls[start + 1 : end].strip() or walls[end] not in "| ":
                cause = "a cell's second line holds only spaces and '|'; is a line missing?"
                raise wall_line.error(cause, _column(wall_line, start + 1))
            if set(floor[start + 1 : end]) not in ({"-"}, {" "}):
                cause = "the wall below a cell is all '-' or all spaces"
                raise floor_line.error(cause, _column(floor_line, start + 1))
            right[row, column], below[row, column] = walls[end] == "|", floor[end - 1] == "-"
    regions = cages.regions_within_walls(
        size, lambda cell, other: (right if cell[0] == other[0] else below)[cell]
    )
    first_cells = {region[0] for region in regions}
    clues = [clue for r in range(size) for clue in _clues(body[3 * r + 1], r, edges, first_cells)]
    cages.set_cages(draft, regions, clues)


def _edges(top: Line, size: int) -> list[int]:
    """The offsets at which walls can stand."""
    drawn = _drawn_text(top)
    junctions = [offset for offset, mark in enumerate(drawn) if mark != "-"]
    pitch, extra = divmod(len(drawn) - 1, size)
    if len(junctions) == size + 1 and all(b - a > 1 for a, b in pairwise(junctions)):
        return junctions
    if extra or pitch < 2:
        raise top.error(f"this border does not divide into {size} cells; is the size right?")
    return list(range(0, len(drawn), pitch))


def _full_width(line: Line, edges: Sequence[int]) -> str:
    """The line's drawn text, which must be as wide as the top border."""
    drawn = _drawn_text(line)
    if len(drawn) != edges[-1] + 1:
        cause = f"this line is {len(drawn)} characters wide, and the border {edges[-1] + 1}"
        raise line.error(cause, _column(line, min(len(drawn), edges[-1] + 1)))
    return drawn


def _clues(
    line: Line, row: int, edges: list[int], first_cells: set[Cell]
) -> list[tuple[Cell, Token]]:
    """The clues on one line of the drawing, each with its cell.

    A clue too long for its cell may have pushed the later ones to the right. Where that leaves a
    choice of cells, the first cell of a cage is preferred.
    """
    drawn = _drawn_text(line)
    room = max(0, len(drawn) - edges[-1] - 1)
    clues: list[tuple[Cell, Token]] = []
    push, previous = 0, -1
    for match in re.finditer(r"[0-9]+ ?[-+*/:xX?^]|[0-9]+(?![^| ])|[^| ]+", drawn):
        if len(clues) == len(edges) - 1:
            raise line.error("this row has more clues than cells", _column(line, match.start()))
        first, last = (
            sum(edge < match.start() - shift for edge in edges[1:-1]) for shift in (push, 0)
        )
        later = range(max(first, previous + 1), last + 1)
        previous = next((c for c in later if (row, c) in first_cells), first)
        clues.append(((row, previous), Token(match[0], line, _column(line, match.start()))))
        overflow = len(match[0]) - (edges[previous + 1] - edges[previous] - 1)
        push = min(room, push + max(0, overflow))
    return clues


def write(puzzle: Puzzle) -> str:
    require_only(puzzle, NAME, "cages")
    owners = classic_owners(puzzle, NAME)
    clues = {cage.cells[0]: typed_clue(cage) for cage in puzzle.cages}
    width = max(3, *map(len, clues.values()))
    indices = range(puzzle.size)
    lines = [str(puzzle.size), "|" + ("-" * width + "|") * puzzle.size]
    for r in indices:
        walls = [" " if owners[r, c] is owners.get((r, c + 1)) else "|" for c in indices]
        floors = [" " if owners[r, c] is owners.get((r + 1, c)) else "-" for c in indices]
        lines.append("|" + "".join(clues.get((r, c), "").ljust(width) + walls[c] for c in indices))
        lines.append("|" + "".join(" " * width + wall for wall in walls))
        lines.append("|" + "".join(floor * width + "|" for floor in floors))
    return "\n".join(lines) + "\n"


NOTATION = Notation(NAME, span, read, write)
