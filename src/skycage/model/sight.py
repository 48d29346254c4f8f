"""The Towers clue: what is seen along a line from the rim."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Self

from skycage.model.clue import Clue
from skycage.model.grid import Cell
from skycage.model.misprints import FAR, near_numbers

SIDES = ("top", "bottom", "left", "right")


class Sight(Clue):
    """One rim clue. A puzzle derives these from its rim; `cells` run away from the viewer."""

    FIELDS = ("side", "line", "target", "cells", "sums", "parks")

    side: str
    line: int
    target: int
    cells: tuple[Cell, ...]
    sums: bool
    parks: bool

    @property
    def line_name(self) -> str:
        return line_name(self.side, self.line)

    @property
    def name(self) -> str:
        return f"the {self.target} {place_name(self.side, self.line)}"

    @property
    def label(self) -> str:
        return str(self.target)

    def worth(self, digit: int) -> int:
        """What a digit adds to the clue when nothing taller stands before it."""
        if self.sums:
            return digit
        return 0 if self.parks and digit == 0 else 1

    def seen(self, digits: Sequence[int]) -> int:
        amount, tallest = self.worth(digits[0]), digits[0]
        for digit in digits:
            if digit > tallest:
                amount, tallest = amount + self.worth(digit), digit
        return amount

    def holds(self, digits: Sequence[int]) -> bool:
        return self.seen(digits) == self.target

    def corrections(self, fillings: Sequence[Sequence[int]]) -> Iterator[tuple[int, Self]]:
        found = [*near_numbers(self.target), *((FAR, self.seen(digits)) for digits in fillings)]
        for distance, target in dict.fromkeys(found):
            if self.sums or 1 <= target <= len(self.cells):
                yield (
                    distance,
                    type(self)(self.side, self.line, target, self.cells, self.sums, self.parks),
                )


def line_name(side: str, line: int) -> str:
    return f"{'row' if side in ('left', 'right') else 'column'} {line + 1}"


def place_name(side: str, line: int) -> str:
    """Where a rim clue stands, such as `left of row 3`."""
    where = {"top": "above", "bottom": "below", "left": "left of", "right": "right of"}[side]
    return f"{where} {line_name(side, line)}"


def rim_cell(size: int, side: str, line: int) -> Cell:
    """Where a rim clue stands, just outside the grid."""
    places = {"top": (-1, line), "bottom": (size, line), "left": (line, -1), "right": (line, size)}
    return places[side]


@lru_cache(maxsize=8192)
def sight_at(size: int, side: str, line: int, target: int, sums: bool, parks: bool) -> Sight:
    steps = range(size) if side in ("top", "left") else range(size - 1, -1, -1)
    cells = tuple((line, step) if side in ("left", "right") else (step, line) for step in steps)
    return Sight(side, line, target, cells, sums, parks)
