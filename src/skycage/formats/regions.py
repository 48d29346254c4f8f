"""From walls to the regions that they enclose, by union-find."""

from functools import cache

from skycage.kernel import buffers
from skycage.model import Cell


def edges(size: int) -> list[tuple[Cell, Cell]]:
    """The pairs of neighbouring cells: those along each row, and then those down each column."""
    pairs = [(line, step) for line in range(size) for step in range(size - 1)]
    return [((r, c), (r, c + 1)) for r, c in pairs] + [((r, c), (r + 1, c)) for c, r in pairs]


def regions_within(size: int, is_wall: buffers.Buffer) -> list[list[Cell]]:
    """The groups of cells that no wall divides, in reading order.

    `is_wall` has a truth value for each of the `edges`.
    """
    # Each cell points to an earlier one of its region, and the region's first cell to itself.
    earlier = buffers.integers(size * size)
    for cell in range(size * size):
        earlier[cell] = cell
    per_direction = size * (size - 1)
    for edge in range(2 * per_direction):
        if not is_wall[edge]:
            line, step = edge % per_direction // (size - 1), edge % (size - 1)
            one = line * size + step if edge < per_direction else step * size + line
            other = one + (1 if edge < per_direction else size)
            while earlier[one] != one:
                one = earlier[one]
            while earlier[other] != other:
                other = earlier[other]
            earlier[max(one, other)] = min(one, other)
    found: list[list[Cell]] = []
    cells, region_of = _cells(size), buffers.integers(size * size)
    for cell in range(size * size):
        if earlier[cell] == cell:
            region_of[cell] = len(found)
            found.append([cells[cell]])
        else:
            region_of[cell] = region_of[earlier[cell]]
            found[region_of[cell]].append(cells[cell])
    return found


@cache
def _cells(size: int) -> list[Cell]:
    return [divmod(cell, size) for cell in range(size * size)]
