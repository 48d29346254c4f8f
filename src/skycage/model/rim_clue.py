"""The Towers clue: what is seen along a line from the rim."""

from collections.abc import Sequence
from functools import lru_cache

from skycage.model.clue import Clue
from skycage.model.grid import Cell, Grid, House, houses_of
from skycage.text.messages import Message

SIDES = ("top", "bottom", "left", "right")


class RimClue(Clue):
    """A number on one `side` of the grid, at the row or column `line`, counted from 0.

    A puzzle makes these from its four sides. `cells` run from the clue inwards.
    """

    FIELDS = ("side", "line", "target", "cells", "sums", "parks")

    side: str
    line: int
    target: int
    cells: tuple[Cell, ...]
    sums: bool
    parks: bool

    @property
    def house(self) -> House:
        """The row or column that it looks along."""
        size = len(self.cells)
        return houses_of(size, False, None)[self.line + size * (self.side in ("top", "bottom"))]

    @property
    def mention(self) -> Message:
        return Message(f"name.clue_{self.side}", target=self.target, line=self.house)

    @property
    def place(self) -> Message:
        """`the clue left of row 3`."""
        return Message(f"name.place_{self.side}", line=self.house)

    @property
    def viewpoint(self) -> Message:
        """`from the left`."""
        return Message(f"from.{self.side}", about=[self])

    @property
    def label(self) -> str:
        return str(self.target)

    def worth(self, digit: int) -> int:
        """What a digit adds to the clue when nothing taller stands before it."""
        if self.sums:
            return digit
        return 0 if self.parks and digit == 0 else 1

    def seen(self, digits: Sequence[int]) -> int:
        """The number of towers seen along these digits or, with `sums`, their total height."""
        amount, tallest = self.worth(digits[0]), digits[0]
        for digit in digits:
            if digit > tallest:
                amount, tallest = amount + self.worth(digit), digit
        return amount

    def holds(self, digits: Sequence[int]) -> bool:
        return self.seen(digits) == self.target


def rim_cell(size: int, side: str, line: int) -> Cell:
    """Where a rim clue stands, as a (row, column) just outside the grid."""
    places = {"top": (-1, line), "bottom": (size, line), "left": (line, -1), "right": (line, size)}
    return places[side]


@lru_cache(maxsize=8192)
def rim_clue_at(size: int, side: str, line: int, target: int, sums: bool, parks: bool) -> RimClue:
    """The rim clue at this place. Puzzles share equal ones, which makes batches faster."""
    steps = range(size) if side in ("top", "left") else range(size - 1, -1, -1)
    cells = tuple((line, step) if side in ("left", "right") else (step, line) for step in steps)
    return RimClue(side, line, target, cells, sums, parks)


def full_rim(grid: Grid, sums: bool = False, parks: bool = False) -> dict[str, list[int]]:
    """Every rim clue of a filled grid, by side."""
    size, rim = len(grid), {}
    for side in SIDES:
        lines = (rim_clue_at(size, side, line, 0, sums, parks) for line in range(size))
        rim[side] = [line.seen([grid[r][c] for r, c in line.cells]) for line in lines]
    return rim
