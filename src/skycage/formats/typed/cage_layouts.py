"""What the numbers in a cage list mean.

`7 1 2 1 3` may be a target and two pairs, a target and four cell numbers, or more. Each way is a
layout, and the right one is that whose cages are connected and cover the grid exactly once.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from math import isqrt
from typing import NamedTuple

from skycage.formats.lines import Line, Token
from skycage.formats.notation import size_header
from skycage.formats.typed.cage_entries import Entry, splittings
from skycage.model import Cell
from skycage.model.grid import connected_to


class Layout(NamedTuple):
    """How an entry's numbers are meant.

    `cells` are "explicit" (`r1c2`, `B1` or `(1,2)`), "indices" along the rows, bare "pairs" (`1 2`)
    or two "digits" (`12`). `target` is the target's position among the numbers, and `extra` that
    of a serial number or of the number of cells.
    """

    cells: str
    target: int
    extra: int | None


# The likeliest come first.
LAYOUTS = [
    Layout(cells, target, extra)
    for extra in (None, 0, 1)
    for cells in ("explicit", "indices", "pairs", "digits")
    for target in (0, -1)
]


class Parts(NamedTuple):
    """An entry under some layout. Each cell has its token and its one or two numbers."""

    entry: Entry
    target: Token
    cells: list[tuple[Token, tuple[int, ...]]]


class Interpretation:
    """A whole list under one layout. `parts` has the entries that fit the layout.

    The cells count from `base`, which is 0 if any of their numbers is 0, and otherwise 1.
    """

    def __init__(self, entries: list[Entry], layout: Layout, size: int | None) -> None:
        self.entries, self.layout = entries, layout
        self.parts = [parts for entry in entries if (parts := _parts(entry, layout))]
        numbers = [n for parts in self.parts for _, cell in parts.cells for n in cell] or [1]
        self.base = int(min(numbers) > 0)
        last = max(numbers) - self.base
        implied_size = 1 + (isqrt(last) if layout.cells == "indices" else last)
        self.size = implied_size if size is None else size
        regions = [[self.cell(numbers) for _, numbers in parts.cells] for parts in self.parts]
        sound = [cells for cells in regions if self._is_sound(cells)] if self._extras_fit() else []
        covered = len({cell for cells in sound for cell in cells})
        # The share of the grid that is covered, times the share of the entries that are sound.
        self.fit = covered / max(self.size, 1) ** 2 * len(sound) / len(entries)
        self.is_exact_cover = self.fit == 1 and sum(map(len, sound)) == covered

    def cell(self, numbers: tuple[int, ...]) -> Cell:
        if len(numbers) == 1:
            return divmod(numbers[0] - self.base, max(self.size, 1))
        return numbers[0] - self.base, numbers[1] - self.base

    def is_explicit(self) -> bool:
        """Whether most entries are one number and explicit cells, which can mean nothing else."""
        return self.layout == LAYOUTS[0] and 4 * len(self.parts) >= 3 * len(self.entries)

    def _is_sound(self, cells: list[Cell]) -> bool:
        is_inside = max(map(max, cells)) < self.size
        return is_inside and len(connected_to(cells[0], cells)) == len(cells)

    def _extras_fit(self) -> bool:
        layout = self.layout
        if layout.extra is None:
            return True
        extras = [_bounded(_numbers(part.entry, layout)[layout.extra].text) for part in self.parts]
        serials = [list(range(first, first + len(extras))) for first in (0, 1)]
        return extras in (*serials, [len(parts.cells) for parts in self.parts])


def interpret(lines: Sequence[Line], stated_size: int | None = None) -> Interpretation:
    """The first interpretation that covers the grid exactly, or else the one that comes closest."""
    tried = []
    for each in _interpretations(lines, stated_size):
        if each.is_exact_cover:
            return each
        tried.append(each)
    return max(tried, key=lambda each: (each.is_explicit(), each.fit))


def _interpretations(lines: Sequence[Line], stated_size: int | None) -> Iterator[Interpretation]:
    """Each way to read the lines. The list may follow a header: its size and number of cages."""
    size = size_header(lines[0].text)
    for entries in splittings(lines[size is not None :]):
        header: list[int] = [] if size is None else [size]
        bodies = [(header, entries)]
        while len(header) < 2 and entries[1:] and not entries[0].of("sign", "cell", "pair"):
            header = [*header, *(_bounded(number.text) for number in entries[0].numbers)]
            entries = entries[1:]
            if header[1:] in ([], [len(entries)], header[:1]):
                bodies.insert(0, (header, entries))
        for (header, entries), layout in product(bodies, LAYOUTS):
            yield Interpretation(entries, layout, header[0] if header else stated_size)


def _bounded(digits: str) -> int:
    """A size or a cell's number. Nine digits are enough to be far outside any grid."""
    return int(digits[:9])


def _numbers(entry: Entry, layout: Layout) -> list[Token]:
    return entry.of("number") if layout.cells == "explicit" else list(entry.numbers)


def _parts(entry: Entry, layout: Layout) -> Parts | None:
    """The entry's target and cells, or None if it does not fit the layout."""
    rest = _numbers(entry, layout)
    if len(rest) <= (layout.extra is not None) or (layout.cells != "explicit" and entry.of("cell")):
        return None
    if layout.extra is not None:
        del rest[layout.extra]
    target = rest.pop(layout.target)
    values = [_bounded(token.text) for token in rest]
    cells: list[tuple[Token, tuple[int, ...]]] = []
    if layout.cells == "explicit" and not rest:
        cells = [(token, _explicit_cell(token.text)) for token in entry.of("cell", "pair")]
    elif layout.cells == "indices":
        cells = [(token, (value,)) for token, value in zip(rest, values, strict=True)]
    elif layout.cells == "pairs" and len(rest) % 2 == 0:
        cells = [(rest[n], (values[n], values[n + 1])) for n in range(0, len(rest), 2)]
    elif layout.cells == "digits" and all(len(token.text) == 2 for token in rest):
        cells = [(token, divmod(int(token.text), 10)) for token in rest]
    return Parts(entry, target, cells) if cells else None


def _explicit_cell(text: str) -> tuple[int, ...]:
    """The row and column as written. For now, the letter of `B1` is the column."""
    numbers = tuple(map(_bounded, re.findall("[0-9]+", text)))
    return numbers if len(numbers) == 2 else (numbers[0], ord(text[0].lower()) - ord("a") + 1)
