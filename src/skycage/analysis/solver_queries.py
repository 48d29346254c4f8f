"""The small searches that the other questions are made of."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from skycage.deadline import Deadline
from skycage.model import Cell, Clue, Grid, Puzzle
from skycage.solver.enumeration import Enumeration

Item = TypeVar("Item")


def some_solutions(
    puzzle: Puzzle,
    deadline: Deadline,
    most: int,
    clues: Sequence[Clue] | None = None,
    limits: dict[Cell, int] | None = None,
) -> list[Grid]:
    search = Enumeration(puzzle, deadline, clues, limits)
    grids: list[Grid] = []
    while len(grids) < most and (grid := search.next()):
        grids.append(grid)
    search.close()
    return grids


def as_limits(puzzle: Puzzle, digits: Mapping[Cell, int]) -> dict[Cell, int]:
    return {cell: 1 << puzzle.digits.index(digit) for cell, digit in digits.items()}


def minimal(items: Sequence[Item], suffices: Callable[[list[Item]], bool]) -> list[Item]:
    """A part that suffices and from which nothing can be dropped. Earlier items go first."""
    kept = list(items)
    for item in items:
        fewer = [other for other in kept if other != item]
        if suffices(fewer):
            kept = fewer
    return kept
