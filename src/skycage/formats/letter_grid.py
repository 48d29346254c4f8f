"""Rows of cage labels, with a clue per label before or after them."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, product
from string import ascii_letters

from skycage.formats import cages, rule_lines
from skycage.formats.lines import Line, Token, Window
from skycage.formats.notation import (
    Draft,
    Notation,
    by_cell,
    refuse,
    require_only,
    run_length,
    size_header,
)
from skycage.model import MAX_SIZE, SIDES, Puzzle
from skycage.safe_text import short_repr

NAME = "letter-grid"
NO_CAGE = "._-"
LABELLED = (
    r"\w{1,3} *="  # a = 12+
    r"|[^\W\d]{1,2}(?:[).] | *-> *)-?\d"  # a) 12+
    r"|[^\W\d]{1,2}\d{0,2}?(?: *[-+*/:?^|%!]| +[xX]?) *-?\d"  # a+12 and a 12+
    r"|\w\d"  # a12+
)
MAX_CLUE_LINES = MAX_SIZE**2 + 1


def _labels(text: str) -> list[str]:
    """The labels in a row of the grid; none if the text is not one."""
    words = text.split(maxsplit=4 * MAX_SIZE)
    if len(words) > 1 and all(word.isdigit() and len(word) < 4 for word in words):
        return words
    words = list(text[: 4 * MAX_SIZE]) if len(words) == 1 else words
    fits = all(w in NO_CAGE or (w[0].isalpha() and w.isalnum() and len(w) < 4) for w in words)
    return words if fits else []


def _is_labelled(text: str) -> bool:
    """Whether the text starts like a label and its clue, even with a typing error."""
    return bool(re.match(LABELLED, text)) and ("=" in text or not text[0].isdigit())


def _is_bare(text: str) -> bool:
    """Whether the text starts with a clue that has no label."""
    return bool(re.match(rf"(?:{cages.SIGN} *)?-?[0-9]", text)) and "=" not in text[:-1]


def _clue_lines(window: Window, start: int) -> int:
    """How many lines of clues there are from `start` on."""

    def is_clue(text: str) -> bool:
        return (_is_labelled(text) or _is_bare(text)) and len(_labels(text)) < 2

    return run_length(window, start, MAX_CLUE_LINES, is_clue)


def _layout(window: Window) -> tuple[int, int, int]:
    """Where the clues before the grid start, where the grid starts, and where it ends."""
    # `2 2` may be a row of numbered cages, but only if a row of two follows it.
    is_row = len(_labels(window.text(0))) == len(_labels(window.text(1))) == 2
    first = int(size_header(window.text(0)) is not None and not is_row)
    start = first + _clue_lines(window, first)
    width = min(len(_labels(window.text(start))), MAX_SIZE + 1)
    if width == 0:
        return first, start, start
    widths = [len(_labels(window.text(start + row))) for row in range(min(width, 3))]
    # The first row may be the faulty one.
    height = max(widths[1:], key=widths.count) if widths[1:2] == widths[2:] and width > 2 else width
    return first, start, start + run_length(window, start, max(height, 1), _labels)


def span(window: Window) -> int:
    """The grid, and clue lines until each label has one and the next puzzle may start."""
    first, start, end = _layout(window)
    rows = [_labels(window.text(index)) for index in range(start, end)]
    labels = {label for row in rows for label in row if label not in NO_CAGE}
    if not labels:
        return 0
    before = sum(_clue_count(window.text(index)) for index in range(first, start))
    count, bare = before, not _is_labelled(window.text(end))
    grid_end = end
    for index in range(end, end + (_clue_lines(window, end) if count < len(labels) else 0)):
        text = window.text(index)
        if count >= len(labels) and (window[index].after_gap or size_header(text) is not None):
            break
        if not bare and size_header(text) is not None:
            break
        count, end = count + _clue_count(text), index + 1
    has_clues = end > grid_end or start > first
    if min(labels).isdigit():
        return end if has_clues and any("=" in line.text for line in window.lines(end)) else 0
    is_square = len(rows) > 1 and len(rows[0]) == len(rows[1]) and len(rows) >= len(rows[0]) - 1
    return end if is_square or (has_clues and len(rows) >= min(2, len(rows[0]))) else 0


def _clue_count(text: str) -> int:
    return text.count("=") or len(re.findall("[0-9]+", text))


def read(draft: Draft, lines: Sequence[Line]) -> None:
    first, start, end = _layout(Window(iter(lines)))
    rows = [_label_tokens(line) for line in lines[start:end]]
    widths = [len(row) for row in rows]
    size = draft.set_size(max(widths, key=widths.count), lines[start])
    for row in rows:
        if len(row) != size:
            raise row[-1].error(f"this row has {len(row)} labels, and the others have {size}")
    if len(rows) != size:
        cause = f"rows of {size} labels make a grid of {size} rows, not {len(rows)}"
        raise lines[end - 1].error(f"the grid is not square: {cause}")
    labels = {cell: label for cell, label in by_cell(rows).items() if label.text not in NO_CAGE}
    draft.places |= labels
    regions = cages.regions_by_label(labels)
    clue_lines = [*lines[first:start], *lines[end:]]
    if any(_is_labelled(line.text.lstrip()) for line in clue_lines):
        clues = _labelled_clues(clue_lines, {k: len(cells) for k, cells in regions.items()})
    else:
        if first and start > first and sum(_clue_count(n.text) for n in clue_lines) < len(regions):
            first, clue_lines = 0, [lines[0], *clue_lines]  # a clue, not the size
        clues = _bare_clues(clue_lines, list(regions))
        if clues and list(clues) != list(regions):
            draft.notes.append("clues without labels were taken in the labels' alphabetical order")
    if first and size_header(lines[0].text) != size:
        raise lines[0].error(f"this is not the size of the grid below, which is {size}")
    for label, cells in regions.items():
        if label not in clues:
            cause = (
                f"cage {short_repr(label)} has no clue; add {label} = 12+, "
                "or write '.' for its cells"
            )
            raise labels[cells[0]].error(cause)
    draft.fields["cages"] = [cages.make_cage(draft, clues[k], regions[k]) for k in regions]


def _label_tokens(line: Line) -> list[Token]:
    words = line.tokens()
    return words if len(words) > 1 else line.characters()


def _labelled_clues(lines: Sequence[Line], cell_counts: dict[str, int]) -> dict[str, Token]:
    known = "|".join(sorted(map(re.escape, cell_counts), key=len, reverse=True))
    pattern = re.compile(
        rf" *({known})( *= *|[).] +| *-> *| *: *(?=.*?[0-9])| *)({cages.CLUE})(?![\w.])"
    )
    clues: dict[str, Token] = {}
    for line in lines:
        position = 0
        while position < len(line.text):
            match = pattern.match(line.text, position)
            if not match:
                raise _unreadable(line, position, cell_counts)
            label, clue = match[1], Token(match[3], line, match.start(3) + 1)
            if label in clues:
                raise clue.error(f"cage {short_repr(label)} has two clues; remove one")
            if match[2].endswith(":") and clue.text.isdigit() and cell_counts[label] > 1:
                raise clue.error(
                    f"':' may mean 'is' or division; write {label} = {clue.text}/ or ?"
                )
            clues[label], position = clue, match.end()
    return clues


def _unreadable(line: Line, position: int, known: dict[str, int]) -> Exception:
    """The error for a line of clues that cannot be read beyond `position`."""
    rest = line.text[position:].lstrip()
    column = len(line.text) - len(rest) + 1
    label = re.match(r"[^\W\d]+|\w+(?= *=)", rest)
    if label and label[0] not in known:
        advice = "; labels are case-sensitive" if label[0].swapcase() in known else ""
        return line.error(
            f"there is a clue for {short_repr(label[0])}, but no such cage{advice}", column
        )
    return line.error(
        f"cannot read {short_repr(rest)}; write a label and its clue, as in a = 12+", column
    )


def _bare_clues(lines: Sequence[Line], labels: list[str]) -> dict[str, Token]:
    """Give unlabelled clues to the labels in alphabetical order, the first label's case first."""
    found = [
        Token(match[0], line, match.start() + 1)
        for line in lines
        for match in re.finditer(rf"{cages.CLUE}(?!\S)|\S+", line.text)
    ]
    if found and len(found) != len(labels):
        cause = f"there are {len(labels)} cages, but {len(found)} clues in label order"
        raise found[min(len(found) - 1, len(labels))].error(cause)
    upper_first = labels[0].isupper()
    ordered = sorted(labels, key=lambda k: (len(k), k.isupper() != upper_first, k))
    return dict(zip(ordered, found, strict=False))


def _label_supply() -> Iterator[str]:
    """Single letters, then pairs of letters."""
    return chain(
        ascii_letters,
        map("".join, product("ABCDEFGHJKLMNPQRSTUVWYZ", "abcefghijklmnopqrstuvwyzABC")),
    )


def write(puzzle: Puzzle) -> str:
    require_only(puzzle, NAME, "cages", "givens", *SIDES, *rule_lines.RULES)
    if not puzzle.cages:
        raise refuse(NAME, "a puzzle without cages", "bordered-grid")
    labels = dict(zip(puzzle.cages, _label_supply(), strict=False))
    owners = puzzle.cage_of()
    width = max(map(len, labels.values()))
    indices = range(puzzle.size)
    rows = [[labels[owners[r, c]] if (r, c) in owners else "." for c in indices] for r in indices]
    grid = [" ".join(label.ljust(width) for label in row).rstrip() for row in rows]
    clues = [f"{label} = {cages.typed_clue(cage)}" for cage, label in labels.items()]
    return "\n".join([*rule_lines.write_rules(puzzle, "givens", *SIDES), *grid, "", *clues, ""])


NOTATION = Notation(NAME, span, read, write)
