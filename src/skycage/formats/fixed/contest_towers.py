"""The Towers contest's cases: their number, then each grid with its rim, after its size or not."""

import re
from collections.abc import Iterator, Sequence

from skycage.errors import ParseError
from skycage.formats.draft import Draft
from skycage.formats.lines import Line, Token, Window
from skycage.formats.notation import Notation, run_length
from skycage.formats.typed import bordered_grid
from skycage.formats.writing import refuse, require_only
from skycage.model import SIDES, Puzzle

NAME = "contest-towers"
MAX_WRITTEN_SIZE = 9  # since a cell is one character


def _is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 10


def _is_size(text: str) -> bool:
    return _is_number(text) and len(text) <= 2


def _is_top_rim(text: str) -> bool:
    return text.startswith("-") and bool(re.fullmatch(r"-[-0-9]+-", text))


def starts(window: Window) -> bool:
    """Whether the next lines are the number of cases and the start of the first case."""
    if not _is_number(window.text(0)):
        return False
    return _is_top_rim(window.text(1 + _is_size(window.text(1))))


def cases(window: Window) -> Iterator[list[Line] | ParseError]:
    """The lines of each case in turn, after the line that announces them."""
    header = window.take(1)[0]
    announced = header.tokens()[0].number("the number of cases")
    sized = _is_size(window.text(0))
    for found in range(announced):
        if not window.get(0) or not (count := span(window)):
            cause = f"{announced} cases are announced, but there are only {found}"
            if found == 1:
                cause = f"{announced} cases are announced, but there is only 1"
                cause += "; if this is the size, remove the line"
            yield header.error(cause)
            return
        yield window.take(count)
    if _is_top_rim(window.text(0)) or (sized and _is_top_rim(window.text(1))):
        yield window[0].error(f"there are more cases than the {announced} announced")
        while window.get(0) and (count := span(window)):
            window.take(count)


def span(window: Window) -> int:
    start = int(_is_size(window.text(0)))
    top = window.text(start)
    if not top or " " in top:
        return 0
    height = int(window.text(0)) + 2 if start else len(top)
    count = run_length(
        window, start, min(height, bordered_grid.MAX_WIDTH), lambda text: not _is_size(text)
    )
    # A case that is cut short ends where the next one plainly begins.
    for index in range(start + 1, start + count):
        if window[index].after_gap and not window[index - 1].after_gap and index > start + 1:
            rows = window.lines(start + count)[index:]
            if count < height or not all(len(row.text.strip()) == height for row in rows):
                return index
    return start + count


def read(draft: Draft, lines: Sequence[Line]) -> None:
    rows = lines[_is_size(lines[0].text.strip()) :]
    size = len(rows[0].text.strip()) - 2 if len(rows) == len(lines) else int(lines[0].text)
    draft.set_size(size, lines[0])
    grid = []
    for row in rows:
        text, indent = row.text.lstrip(), row.indent
        if len(text) != size + 2:
            cause = f"a line of this case needs {size + 2} characters, and this has {len(text)}"
            raise row.error(cause, indent + min(len(text), size + 2) + 1)
        grid.append([Token(mark, row, indent + c + 1) for c, mark in enumerate(text)])
    if len(rows) < size + 2:
        raise lines[-1].error(f"the case is cut short: it needs {size + 2} lines, not {len(rows)}")
    bordered_grid.read_square(draft, grid)


def write(puzzle: Puzzle) -> str:
    """One case. The number of cases goes before them all."""
    require_only(puzzle, NAME, *SIDES, "givens")
    if puzzle.size > MAX_WRITTEN_SIZE:
        raise refuse(NAME, f"a size over {MAX_WRITTEN_SIZE}")
    rows = ["".join(row) for row in bordered_grid.square(puzzle, "-")]
    return "\n".join([str(puzzle.size), *rows, ""])


NOTATION = Notation(NAME, span, read, write)
