"""Innies and outies: equations that follow from every line holding each digit once.

A band is a run of neighbouring rows or columns, so its digits have a known sum and product. Take
away the cages that lie within it, and the cells left over, the innies, have a known total. If
cages cover the whole band, their cells that stick out of it, the outies, have a known total too.

Propagating one cage at a time cannot see this, so a puzzle that proves hard gets these equations.
"""

from collections.abc import Iterator, Sequence
from math import prod

from skycage.constraints import cage_totals
from skycage.model import ArithmeticClue, Cage, Cell, Clue, Puzzle
from skycage.model.cage import RuledCage


class Equation(ArithmeticClue):
    """A sum or a product over any cells, connected or not."""

    IS_IMPLIED = True


def implied_equations(puzzle: Puzzle, clues: Sequence[Clue]) -> list[Equation] | None:
    """The innies and outies with the fewest cells, at most as many as the grid has lines.

    The list is empty if there are none. The result is None if the totals contradict each other or
    a product does not divide, so that the puzzle has no solution.
    """
    digits = tuple(puzzle.digits)
    # The cages must not overlap. An audit passes givens as a subclass of Cage, and those may.
    cages = [clue for clue in clues if isinstance(clue, Cage) and type(clue) in (Cage, RuledCage)]
    found: dict[tuple[str, tuple[Cell, ...]], int] = {}
    for op in "+" if 0 in digits else "+*":  # with a 0, every line's product is 0
        known = [cage for cage in cages if _sole_operator(cage, digits) in (op, "=")]
        for axis in (0, 1):
            for cells, target in _innies_and_outies(op, known, axis, digits):
                if target is None or found.setdefault((op, cells), target) != target:
                    return None
                if not cells and target != (1 if op == "*" else 0):  # the total of no cells
                    return None
    shortest = sorted((key for key in found if key[1]), key=lambda key: len(key[1]))
    return [Equation(op, found[op, cells], cells) for op, cells in shortest[: 2 * puzzle.size]]


def _sole_operator(cage: Cage, digits: tuple[int, ...]) -> str:
    """A cage's operator, or "?" if it is hidden and cannot be told from the target.

    A hidden operator that is + or * is known if the other one cannot make the target.
    """
    if cage.operators != ("+", "*"):
        return cage.op
    rows = [row for row, _ in cage.cells]
    least_product = prod(prod(digits[: rows.count(row)]) for row in set(rows))
    too_small = digits[0] > 0 and cage.target < least_product
    if too_small or not cage_totals.options_for("*", cage.target, len(rows), digits):
        return "+"
    return "?" if cage_totals.options_for("+", cage.target, len(rows), digits) else "*"


def _innies_and_outies(
    op: str, cages: Sequence[Cage], axis: int, digits: tuple[int, ...]
) -> Iterator[tuple[tuple[Cell, ...], int | None]]:
    """The innies and the outies of each band of rows (axis 0) or columns, each with their total.

    Sets of more than `size` cells are skipped. A total is None if a product does not divide.
    """
    size = len(digits)
    total_of = sum if op == "+" else prod
    caged = {cell for cage in cages for cell in cage.cells}
    grid = [(r, c) for r in range(size) for c in range(size)]
    uncaged_by_line = [
        [c for c in grid if c[axis] == line and c not in caged] for line in range(size)
    ]
    extents = [
        (min(c[axis] for c in cage.cells), max(c[axis] for c in cage.cells)) for cage in cages
    ]
    for first in range(size):
        for last in range(first, size):
            uncaged = [cell for line in uncaged_by_line[first : last + 1] for cell in line]
            if len(uncaged) > size:
                break
            within, crossing = [], []
            for cage, (low, high) in zip(cages, extents, strict=True):
                if first <= low and high <= last:
                    within.append(cage.target)
                elif low <= last and first <= high:
                    crossing.append(cage)
            whole = total_of([total_of(digits)] * (last - first + 1))
            crossing_cells = [cell for cage in crossing for cell in cage.cells]
            inside = [cell for cell in crossing_cells if first <= cell[axis] <= last]
            if len(uncaged) + len(inside) <= size:
                yield tuple(sorted(uncaged + inside)), _remainder(op, whole, total_of(within))
            if not uncaged and len(crossing_cells) - len(inside) <= size:
                covering = total_of(within + [cage.target for cage in crossing])
                yield (
                    tuple(sorted(set(crossing_cells) - set(inside))),
                    _remainder(op, covering, whole),
                )


def _remainder(op: str, whole: int, part: int) -> int | None:
    """What is left of a sum or a product without a part of it, or None if that does not divide."""
    if op == "+":
        return whole - part
    return None if part == 0 or whole % part else whole // part
