"""Calcudoku as a list of cages: a target, a sign and cells, in any order and punctuation.

Bare numbers may be meant in several ways. Each way is a `Layout`, and the right one is that whose
cages are connected and cover the grid.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from math import isqrt
from typing import NamedTuple

from skycage.errors import ParseError
from skycage.formats import cages, prose
from skycage.formats.cage_entries import Entry, Punctuation, atoms_in, splittings
from skycage.formats.lines import Line, Token, Window
from skycage.formats.notation import Draft, size_header
from skycage.model import MAX_SIZE, Cell
from skycage.model.grid import connected_to
from skycage.safe_text import short_repr

MAX_LINES = MAX_SIZE**2 + 2
MAX_LINE_LENGTH = 30_000
_EXAMPLE = "write a clue and its cells, as in: 12+ r1c1 r1c2"
_NOTES = {
    "pairs": "pairs were taken as row, column; --from column-row swaps that",
    "indices": "cells were counted along the rows; --from column-row goes down the columns",
}


class Layout(NamedTuple):
    """How an entry's numbers are meant.

    `cells` are "marked" (`r1c2`, `B1` or `(1,2)`), bare "pairs" (`1 2`), "digits" (`12`) or
    "indices" along the rows. `target` is the target's position among the numbers, and `extra` that
    of a serial number or of the number of cells.
    """

    cells: str
    target: int
    extra: int | None


LAYOUTS = [
    Layout(cells, target, extra)
    for extra, cells, target in product(
        (None, 0, 1), ("marked", "indices", "pairs", "digits"), (0, -1)
    )
]


class Parts(NamedTuple):
    """An entry under some layout. Each cell has its token and its one or two numbers."""

    entry: Entry
    target: Token
    cells: list[tuple[Token, tuple[int, ...]]]


class Candidate:
    """A whole list under one layout. Its cells count from 0 if any number is 0, and else from 1."""

    def __init__(self, entries: list[Entry], layout: Layout, size: int | None) -> None:
        self.entries, self.layout = entries, layout
        self.parts = [parts for entry in entries if (parts := _parts(entry, layout))]
        numbers = [n for parts in self.parts for _, cell in parts.cells for n in cell] or [1]
        self.base = int(min(numbers) > 0)
        last = max(numbers) - self.base
        self.size = (
            size if size is not None else 1 + (isqrt(last) if layout.cells == "indices" else last)
        )
        regions = [[self.cell(numbers) for _, numbers in parts.cells] for parts in self.parts]
        sound = [cells for cells in regions if self._is_sound(cells)]
        self.share = len({cell for cells in sound for cell in cells}) / max(self.size, 1) ** 2
        self.is_whole = self.share == 1 and len(sound) == len(entries) and self._extras_fit()
        # Cells that are marked and count from 1 need no covering to show that they are meant.
        self.is_plain = layout == LAYOUTS[0] and self.base == 1
        self.rank = (
            self.is_whole and sum(map(len, sound)) == self.size**2,
            layout == LAYOUTS[0] and 4 * len(self.parts) >= 3 * len(entries),
            self.share * (layout.extra is None or self._extras_fit()),
        )

    def cell(self, numbers: tuple[int, ...]) -> Cell:
        if len(numbers) == 1:
            return divmod(numbers[0] - self.base, max(self.size, 1))
        return numbers[0] - self.base, numbers[1] - self.base

    def _is_sound(self, cells: list[Cell]) -> bool:
        is_inside = max(map(max, cells)) < self.size
        return is_inside and len(connected_to(cells[0], cells)) == len(cells)

    def _extras_fit(self) -> bool:
        if self.layout.extra is None:
            return True
        extras = [
            int(_numbers(p.entry, self.layout)[self.layout.extra].text[:9]) for p in self.parts
        ]
        serials = [list(range(first, first + len(extras))) for first in (0, 1)]
        return extras in (*serials, [len(parts.cells) for parts in self.parts])


def _numbers(entry: Entry, layout: Layout) -> list[Token]:
    return entry.of("number") if layout.cells == "marked" else entry.numbers()


def _parts(entry: Entry, layout: Layout) -> Parts | None:
    """The entry's target and cells, or None if it does not fit the layout."""
    rest = _numbers(entry, layout)
    if len(rest) <= (layout.extra is not None) or (layout.cells != "marked" and entry.of("cell")):
        return None
    if layout.extra is not None:
        del rest[layout.extra]
    target = rest.pop(layout.target)
    texts = [token.text[:9] for token in rest]
    cells: list[tuple[Token, tuple[int, ...]]] = []
    if layout.cells == "marked" and not rest:
        cells = [(token, _marked_cell(token.text)) for token in entry.of("cell", "pair")]
    elif layout.cells == "indices":
        cells = [(token, (int(text),)) for token, text in zip(rest, texts, strict=True)]
    elif layout.cells == "pairs" and len(rest) % 2 == 0:
        cells = [(rest[n], (int(texts[n]), int(texts[n + 1]))) for n in range(0, len(rest), 2)]
    elif layout.cells == "digits" and all(len(text) == 2 for text in texts):
        cells = [(token, divmod(int(token.text), 10)) for token in rest]
    return Parts(entry, target, cells) if cells else None


def _marked_cell(text: str) -> tuple[int, ...]:
    """The row and column as written. For now, the letter of `B1` is the column."""
    numbers = tuple(int(number[:9]) for number in re.findall("[0-9]+", text))
    return numbers if len(numbers) == 2 else (numbers[0], ord(text[0].lower()) - ord("a") + 1)


def _has_letter(cell: Token) -> bool:
    return cell.text[1:].isdigit()


def _hash_size(line: Line) -> int | None:
    """The size in a comment such as `# 6` above the line, which is how neknek gives it."""
    return size_header(line.comment.removeprefix("#"))


def _candidates(lines: Sequence[Line], stated_size: int | None) -> Iterator[Candidate]:
    """Each way to read the lines. The list may follow its size and its number of cages."""
    size = size_header(lines[0].text)
    for entries in splittings(lines[size is not None :]):
        header: list[int] = [] if size is None else [size]
        bodies = [(header, entries)]
        while len(header) < 2 and entries[1:] and not entries[0].of("sign", "cell", "pair"):
            header = [*header, *(int(number.text[:9]) for number in entries[0].numbers())]
            entries = entries[1:]
            if header[1:] in ([], [len(entries)], header[:1]):
                bodies.insert(0, (header, entries))
        for (header, entries), layout in product(bodies, LAYOUTS):
            yield Candidate(entries, layout, header[0] if header else stated_size)


def _best(lines: Sequence[Line], stated_size: int | None = None) -> Candidate:
    candidates = []
    for candidate in _candidates(lines, stated_size or _hash_size(lines[0])):
        if candidate.rank[0]:
            return candidate
        candidates.append(candidate)
    return max(candidates, key=lambda candidate: candidate.rank)


def span(window: Window) -> int:
    """Lines that look like entries. A blank line ends them if they have covered their grid."""
    count = start = _header_length(window)
    entry, seen, is_clear = _entry(window, start), set[str](), False
    while entry and count < MAX_LINES and (is_clear or count < start + 4):
        line = window[count]
        cells = {cell.text.lower() for cell in entry.of("cell", "pair")}
        if count > start and (line.after_gap or _hash_size(line) is not None):
            is_single_spaced = count > start + 2 and not window[count - 1].after_gap
            if cells & seen or (is_single_spaced and _best(window.lines(count)).rank[0]):
                break
        following = _entry(window, count + 1)
        if not entry.of("sign") and (not entry.numbers() or (len(seen) > count and not cells)):
            break  # such as the title `Set A1`, or the next puzzle's rim clues
        if words := {word for word in entry.unknown_words() if len(word) > 2}:
            neighbours = [following, _entry(window, count - 1) if count > start else None]
            is_usual = any(other and words <= other.unknown_words() for other in neighbours)
            if not (is_usual and entry.of("sign")) and not (cells and len(words) < 3):
                break
        has_target = len(entry.numbers()) + 2 * len(entry.of("cell")) > 2 * len(cells)
        is_clear |= bool(cells and (has_target or entry.of("sign")))
        is_clear |= (
            bool({sign.text for sign in entry.of("sign")} - {"-"}) and len(entry.numbers()) > 1
        )
        seen |= cells
        count, entry = count + 1, following
    return count if is_clear else 0


def _header_length(window: Window) -> int:
    """The lines for the size and for the number of cages."""
    if size_header(window.text(0)) is None:
        return 0
    return 1 + (window.text(1).isdigit() and len(window.text(1)) < 4)


def _entry(window: Window, index: int) -> Entry | None:
    """The line as an entry, if it looks like one or like several, even with a typing error."""
    text = window.text(index)
    is_other = size_header(text) is not None and " " not in text
    if (
        not text
        or is_other
        or len(text) > MAX_LINE_LENGTH
        or re.search(r"(?<!\S)[._] [._0-9]", text)
    ):
        return None
    entry = Entry(atoms_in([window[index]]))
    if len(entry.of("sign")) > 2 and not re.search("[,;]", window[index].cleaned):
        return None
    is_decoration = not entry.of("word", "sign", "cell") and prose.is_prose(text)
    return entry if entry.has_cage() and not is_decoration else None


def read(
    draft: Draft,
    lines: Sequence[Line],
    letters: str = "",
    column_first: bool = False,
    must_cover: bool = False,
) -> None:
    """`letters` says whether a letter names a "row" or a "column"; convention decides otherwise."""
    found = _best(lines, draft.stated_size.number() if draft.stated_size else None)
    fitting = {id(parts.entry) for parts in found.parts}
    for entry in found.entries:
        if id(entry) not in fitting:
            raise _misfit(entry)
    size = draft.set_size(found.size, lines[0])
    tokens = [token for parts in found.parts for token, _ in parts.cells]
    if found.layout.cells == "marked" and not letters and any(map(_has_letter, tokens)):
        signs_first = all(entry.atoms[0].kind != "number" for entry in found.entries)
        letters = "row" if signs_first and _hash_size(lines[0]) else "column"
        other = "spreadsheet" if letters == "row" else "neknek"
        draft.notes.append(f"letters were taken as {letters}s; --from {other} swaps that")
    elif not (found.is_plain or column_first or tokens[0].text[0].isalpha()):
        draft.notes.append(_NOTES.get(found.layout.cells, _NOTES["pairs"]))
    punctuation = Punctuation(found.entries)
    draft.fields["cages"] = []
    for entry, target, cells in found.parts:
        region = []
        for token, numbers in cells:
            row, column = found.cell(numbers)
            is_named = token.text[0].isalpha()
            if (letters == "row" and _has_letter(token)) if is_named else column_first:
                row, column = column, row
            if max(row, column) >= size:
                raise token.error(f"{short_repr(token.text)} is outside the {size}x{size} grid")
            draft.places[row, column] = token
            region.append((row, column))
        clue = punctuation.clue(entry, target, len(region))
        draft.fields["cages"].append(cages.make_cage(draft, clue, region))
    if uncaged := cages.uncaged(draft):
        if must_cover or not found.is_plain:
            counting = f"counting from {found.base}, {uncaged}"
            raise lines[-1].error(f"the cages do not cover a {size}x{size} grid: {counting}")
        draft.notes.append(f"{uncaged}; is a line missing?")


def _misfit(entry: Entry) -> ParseError:
    """The error for an entry that does not have the layout of the others."""
    first = entry.atoms[0].token
    if not entry.of("number"):
        return first.error(f"this line has no clue; {_EXAMPLE}")
    if len(entry.numbers()) == 1 and not entry.of("cell"):
        return first.error(f"this clue has no cells; {_EXAMPLE}")
    return first.error(f"the numbers here are not a target and cells like the others; {_EXAMPLE}")
