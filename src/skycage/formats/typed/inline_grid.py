"""A letter grid that has each clue in a cell of its cage, after the label: `a.7+ a b:1- b`."""

import re
from collections.abc import Sequence

from skycage.formats import cages
from skycage.formats.draft import Draft, by_cell, is_inside
from skycage.formats.lines import Line, Window
from skycage.formats.notation import is_size_header, run_length, token_rows
from skycage.formats.words import rule_lines
from skycage.model import MAX_SIZE

_CELL = (
    rf"([A-Za-z]\w{{0,3}}|[0-9]{{1,3}}(?!\.))(?:[.:=(]([0-9]+{cages.SIGN}?|{cages.SIGN}[0-9]+)\)?)?"
)


def span(window: Window) -> int:
    """A square whose first cell has a clue, and in which some cells have none."""
    start = int(is_size_header(window.text(0)))
    words = window.text(start).split(maxsplit=MAX_SIZE)

    def is_row(text: str) -> bool:
        cells = text.split(maxsplit=MAX_SIZE)
        return abs(len(cells) - len(words)) <= 1 and all(re.fullmatch(_CELL, c) for c in cells)

    if len(words) < 2 or not (first := re.fullmatch(_CELL, words[0])) or not first[2]:
        return 0
    if rule_lines.is_rule_line(window[start]):  # such as `top=2 2 1 4`
        return 0
    height = run_length(window, start, len(words), is_row)
    rows = [window.text(start + row) for row in range(height)]
    # A letter grid below its clues has no clue in its own rows.
    with_clues = sum(bool(re.search("[.:=(]", row)) for row in rows)
    is_mixed = any(re.search("[.:=(]", row) and any(map(str.isalnum, row.split())) for row in rows)
    return start + height if is_mixed and with_clues > 1 else 0


def read(draft: Draft, lines: Sequence[Line]) -> None:
    start = int(is_size_header(lines[0].text))
    if start:
        draft.stated_size = lines[0].tokens("[0-9]+")[0]
    size = draft.set_size(len(lines[start].tokens()), lines[start])
    clues = []
    for cell, token in by_cell(token_rows(lines, start, size, size, "labels")).items():
        match = re.fullmatch(_CELL, token.text)
        assert match
        draft.places[cell] = token._replace(text=match[1])
        if match[2]:
            clues.append((cell, token._replace(text=match[2])))
    labels = {cell: token for cell, token in draft.places.items() if is_inside(size, cell)}
    cages.set_cages(draft, cages.regions_by_label(labels).values(), clues)
