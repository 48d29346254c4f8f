"""Cells, and the houses that hold each digit once."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from skycage.text.messages import Message

MAX_SIZE = 25

Cell = tuple[int, int]
Grid = list[list[int]]


class House(NamedTuple):
    """A group of cells that holds each digit once. Those of a `kind` have a `number` from 1."""

    kind: Literal["row", "column", "diagonal", "box"]
    number: int
    cells: tuple[Cell, ...]

    @property
    def mention(self) -> Message:
        if self.kind == "diagonal":
            return Message("name.falling_diagonal" if self.number == 1 else "name.rising_diagonal")
        return Message(f"name.{self.kind}", number=self.number)


def cell_name(cell: Cell) -> str:
    """`r1c2` for (0, 1), as notations and errors write it."""
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def neighbours(cell: Cell) -> Iterator[Cell]:
    """The four places beside a cell, on the grid or not."""
    row, column = cell
    yield from ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))


def connected_to(start: Cell, cells: Iterable[Cell]) -> set[Cell]:
    """The cells that can be reached from `start` without leaving `cells`."""
    unreached = set(cells) - {start}
    reached = [start]
    for cell in reached:
        found = unreached.intersection(neighbours(cell))
        unreached -= found
        reached += found
    return set(reached)


@lru_cache(maxsize=64)
def houses_of(size: int, diagonals: bool, boxes: tuple[int, int] | None) -> tuple[House, ...]:
    """The rows, then the columns, then any diagonals and boxes."""
    span = range(size)
    houses = [House("row", r + 1, tuple((r, c) for c in span)) for r in span]
    houses += [House("column", c + 1, tuple((r, c) for r in span)) for c in span]
    if diagonals:
        houses.append(House("diagonal", 1, tuple((i, i) for i in span)))
        houses.append(House("diagonal", 2, tuple((i, size - 1 - i) for i in span)))
    if boxes:
        height, width = boxes
        corners = [(top, left) for top in span[::height] for left in span[::width]]
        for number, (top, left) in enumerate(corners, 1):
            cells = tuple((top + r, left + c) for r in range(height) for c in range(width))
            houses.append(House("box", number, cells))
    return tuple(houses)
