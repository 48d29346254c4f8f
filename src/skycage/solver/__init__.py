"""Solving and counting."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, Self

from skycage.deadline import NEVER, Deadline
from skycage.errors import ExhaustedError, PuzzleError
from skycage.model import Cell, Grid, Puzzle
from skycage.model.values import whole_number
from skycage.solver.enumeration import Enumeration

Status = Literal["unique", "multiple", "none", "unknown"]
STATUSES: tuple[Status, ...] = ("none", "unique", "multiple")
_NO_LIMIT = 2**62


class Result(NamedTuple):
    """`other` is a second solution. With status "unknown", `solution` may still be set."""

    status: Status
    solution: Grid | None = None
    other: Grid | None = None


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
    deadline = NEVER if timeout is None else Deadline(timeout)
    first = None
    try:
        search = Enumeration(puzzle, deadline)
        first = search.next()
        second = first and search.next()
        search.close()
        if smallest and first and second:
            first, second = sorted([first, second])
            for smaller in _ever_smaller(puzzle, first, deadline):
                first = smaller
    except ExhaustedError:
        return Result("unknown", first)
    return Result(STATUSES[search.found], first, second)


def _ever_smaller(puzzle: Puzzle, witness: Grid, deadline: Deadline) -> Iterator[Grid]:
    """Fix the cells in reading order, each time asking only for digits below the witness's."""
    bit_of = {digit: 1 << rank for rank, digit in enumerate(puzzle.digits)}
    limits: dict[Cell, int] = {}
    for r in range(puzzle.size):
        for c in range(puzzle.size):
            before = {*witness[r][:c], *(row[c] for row in witness[:r])}
            taken = sum(bit_of[digit] for digit in before)
            while below := (bit_of[witness[r][c]] - 1) & ~taken:
                limits[r, c] = below
                search = Enumeration(puzzle, deadline, limits=limits)
                smaller = search.next()
                search.close()
                if not smaller:
                    break
                yield (witness := smaller)
            limits[r, c] = bit_of[witness[r][c]]


def count(puzzle: Puzzle, limit: int | None = None, timeout: float | None = None) -> Count:
    """The number of solutions, as far as `limit` and `timeout` let it go."""
    most = _NO_LIMIT if limit is None else min(whole_number(limit, "a limit"), _NO_LIMIT)
    if most < 0:
        raise PuzzleError("a limit cannot be negative")
    search = None
    try:
        search = Enumeration(puzzle, Deadline(timeout))
        search.count(most + 1)
    except ExhaustedError:
        return Count(min(search.found if search else 0, most), exact=False)
    search.close()
    return Count(min(search.found, most), exact=search.found <= most)


def solutions(puzzle: Puzzle, timeout: float | None = None) -> Iterator[Grid]:
    """Every solution, each found when it is asked for. Raises ExhaustedError after `timeout`."""
    search = Enumeration(puzzle, Deadline(timeout))
    while grid := search.next():
        yield [row[:] for row in grid]
    search.close()
