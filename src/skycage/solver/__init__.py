"""Solving and counting.

`enumeration` decides how hard to try, and `engine` loads a puzzle into the kernel. `glance`
makes short searches. The other modules serve hard puzzles only: `guidance` guesses a solution,
`line_totals` adds innies and outies, `encoding` and `formula` write the puzzle as clauses, and
`clause_learning` gives those to a SAT solver.

Here a digit is the number printed in the grid, and the kernel's number for it is its rank.
Fillings, masks, definitions and work are explained in `skycage.kernel`.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple, Self

from skycage.errors import ExhaustedError, PuzzleError
from skycage.kernel import COMPILED
from skycage.model import Cell, Grid, Puzzle
from skycage.model.displayed import Displayed
from skycage.model.values import whole_number
from skycage.runtime.deadline import NEVER, Deadline
from skycage.solver.enumeration import Enumeration

Status = Literal["unique", "multiple", "none", "unknown"]
# Indexed by the number of solutions found, when at most two were asked for.
STATUSES: tuple[Status, ...] = ("none", "unique", "multiple")
_NO_LIMIT = 2**62  # more than can ever be counted, and still within the kernel's integers


class _ResultFields(NamedTuple):
    status: Status
    solution: Grid | None = None
    other: Grid | None = None


class Result(_ResultFields, Displayed):
    """The verdict. `other` is a second solution. If "unknown", `solution` may still be set."""


class Count(int):
    """A number of solutions. Unless it is `exact`, the count was stopped early."""

    exact: bool

    def __new__(cls, count: int, exact: bool = True) -> Self:
        number = super().__new__(cls, count)
        number.exact = exact
        return number

    @property
    def count(self) -> int:
        return int(self)

    def __repr__(self) -> str:
        return f"Count({int(self)}, exact={self.exact})"

    __str__ = int.__repr__


def solve(puzzle: Puzzle, smallest: bool = False, timeout: float | None = None) -> Result:
    """A solution, and whether it is the only one.

    With `smallest` it is the first in reading order. After `timeout` seconds, or if memory runs
    out, the status is "unknown".
    """
    # In a compiled batch, making a deadline for each puzzle would be a cost worth noticing.
    deadline = NEVER if timeout is None and COMPILED else Deadline(timeout)
    first = None
    try:
        enumeration = Enumeration(puzzle, deadline)
        first = enumeration.next()
        second = first and enumeration.next()
        enumeration.close()
        if smallest and first and second:
            first, second = sorted([first, second])
            for smaller in _ever_smaller(puzzle, first, deadline):
                first = smaller
    except ExhaustedError:
        return Result("unknown", first)._about(puzzle)
    return Result(STATUSES[enumeration.found], first, second)._about(puzzle)


def _ever_smaller(puzzle: Puzzle, witness: Grid, deadline: Deadline) -> Iterator[Grid]:
    """Solutions that come ever earlier in reading order than `witness`, ending with the first.

    For each cell in turn, ask for a solution with a smaller digit there until there is none. Then
    fix the cell at the digit that the latest solution has.
    """
    bit_of = {digit: 1 << rank for rank, digit in enumerate(puzzle.digits)}
    limits: dict[Cell, int] = {}
    for r in range(puzzle.size):
        for c in range(puzzle.size):
            before = {*witness[r][:c], *(row[c] for row in witness[:r])}
            taken = sum(bit_of[digit] for digit in before)
            while below := (bit_of[witness[r][c]] - 1) & ~taken:
                limits[r, c] = below
                enumeration = Enumeration(puzzle, deadline, limits=limits)
                smaller = enumeration.next()
                enumeration.close()
                if not smaller:
                    break
                yield (witness := smaller)
            limits[r, c] = bit_of[witness[r][c]]


def count(puzzle: Puzzle, limit: int | None = None, timeout: float | None = None) -> Count:
    """The number of solutions, as far as `limit` and `timeout` let it go."""
    most = _NO_LIMIT if limit is None else min(whole_number(limit, "a limit"), _NO_LIMIT)
    if most < 0:
        raise PuzzleError("a limit cannot be negative")
    enumeration = None
    try:
        enumeration = Enumeration(puzzle, Deadline(timeout))
        enumeration.count(most + 1)  # one more shows whether the limit cut the count short
    except ExhaustedError:
        return Count(min(enumeration.found if enumeration else 0, most), exact=False)
    enumeration.close()
    return Count(min(enumeration.found, most), exact=enumeration.found <= most)


def solutions(puzzle: Puzzle, timeout: float | None = None) -> Iterator[Grid]:
    """Every solution, each found when it is asked for. Raises ExhaustedError after `timeout`."""
    enumeration = Enumeration(puzzle, Deadline(timeout))
    while grid := enumeration.next():
        yield [row[:] for row in grid]
    enumeration.close()
