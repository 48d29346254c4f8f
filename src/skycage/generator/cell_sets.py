"""Sets of cells as the bits of one integer, so that a whole set finds its neighbours at once."""

from collections.abc import Iterable
from functools import cache, lru_cache
from random import Random

from skycage.model import Cell


class CellSets:
    """The cell (row, column) is bit `row * stride + column`.

    Each row has a spare bit at its end, so a shift by one never moves a cell into the next row.
    """

    def __init__(self, size: int) -> None:
        self.stride = size + 1
        self.cell_at = {
            1 << (r * self.stride + c): (r, c) for r in range(size) for c in range(size)
        }
        self.everything = sum(self.cell_at)
        self.neighbours = {cell: self.beside(cell) for cell in self.cell_at}

    def places(self, cells: int) -> tuple[Cell, ...]:
        """The rows and columns of a set's cells, in reading order."""
        return _places(cells, self.stride)

    def of(self, cells: Iterable[Cell]) -> int:
        return sum([1 << (r * self.stride + c) for r, c in cells])

    def beside(self, cells: int) -> int:
        """The cells outside a set that touch it."""
        around = cells << 1 | cells >> 1 | cells << self.stride | cells >> self.stride
        return around & self.everything & ~cells

    def lone(self, cells: int) -> int:
        """The cells of a set that have no neighbour in it."""
        return cells & ~(cells << 1 | cells >> 1 | cells << self.stride | cells >> self.stride)

    def most_hemmed_in(self, cells: int) -> int:
        """The cells of a set that have the fewest neighbours in it."""
        left, right = cells << 1, cells >> 1
        above, below = cells << self.stride, cells >> self.stride
        across, down = left | right, above | below
        both_across, both_down = left & right, above & below
        at_least_two = both_across | both_down | across & down
        at_least_three = both_across & down | both_down & across
        return cells & ~(across | down) or cells & ~at_least_two or cells & ~at_least_three


@cache
def cell_sets(size: int) -> CellSets:
    return CellSets(size)


@lru_cache(maxsize=4096)
def _places(cells: int, stride: int) -> tuple[Cell, ...]:
    return tuple([divmod(cell.bit_length() - 1, stride) for cell in members(cells)])


@lru_cache(maxsize=4096)
def members(cells: int) -> tuple[int, ...]:
    """Each cell of a set, as a set of its own."""
    found = []
    while cells:
        found.append(cells & -cells)
        cells &= cells - 1
    return tuple(found)


def any_member(rng: Random, cells: int) -> int:
    for _ in range(int(rng.random() * cells.bit_count())):
        cells &= cells - 1
    return cells & -cells
