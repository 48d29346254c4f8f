"""Equations that follow from every line holding each digit once.

Search alone cannot see that eight rows add up to 36 and the ninth is marked 37, so these are
added when a puzzle proves hard.
"""

from collections.abc import Iterator, Sequence
from math import prod

from skycage.constraints import cage_totals
from skycage.model import ArithmeticClue, Cage, Cell, Clue, Puzzle


class Equation(ArithmeticClue):
    """A sum or a product over any cells, connected or not."""

    IS_IMPLIED = True


def implied_equations(puzzle: Puzzle, clues: Sequence[Clue]) -> list[Equation] | None:
    """The shortest equations left when the cages are taken from bands of lines.

    None if one of them is plainly false.
    """
    digits = tuple(puzzle.digits)
    # Exactly Cage: an audit's givens are a subclass, and may lie inside cages.
    cages = [clue for clue in clues if type(clue) is Cage]
    found: dict[tuple[str, tuple[Cell, ...]], int] = {}
    for op in "+" if 0 in digits else "+*":
        known = [cage for cage in cages if _sole_operator(cage, digits) in (op, "=")]
        for axis in (0, 1):
            for cells, target in _remainders(op, known, axis, digits):
                if target is None or found.setdefault((op, cells), target) != target:
                    return None
                if not cells and target != (op == "*"):
                    return None
    shortest = sorted((key for key in found if key[1]), key=lambda key: len(key[1]))
    return [Equation(op, found[op, cells], cells) for op, cells in shortest[: 2 * puzzle.size]]


def _sole_operator(cage: Cage, digits: tuple[int, ...]) -> str:
    """A hidden operator is known if the target is out of the other one's reach."""
    if cage.op != "?" or len(cage.cells) == 2:
        return cage.op
    rows = [row for row, _ in cage.cells]
    least_product = prod(prod(digits[: rows.count(row)]) for row in set(rows))
    too_small = digits[0] > 0 and cage.target < least_product
    if too_small or not cage_totals.options_for("*", cage.target, len(rows), digits):
        return "+"
    return "?" if cage_totals.options_for("+", cage.target, len(rows), digits) else "*"


def _remainders(
    op: str, cages: Sequence[Cage], axis: int, digits: tuple[int, ...]
) -> Iterator[tuple[tuple[Cell, ...], int | None]]:
    """For each band, the few cells that are left in it, or stick out of it, and their total."""
    size = len(digits)
    fold = sum if op == "+" else prod
    owned = {cell for cage in cages for cell in cage.cells}
    grid = [(r, c) for r in range(size) for c in range(size)]
    loose = [[c for c in grid if c[axis] == line and c not in owned] for line in range(size)]
    extents = [
        (min(c[axis] for c in cage.cells), max(c[axis] for c in cage.cells)) for cage in cages
    ]
    for first in range(size):
        for last in range(first, size):
            left = [cell for line in loose[first : last + 1] for cell in line]
            if len(left) > size:
                break
            within, crossing = [], []
            for cage, (low, high) in zip(cages, extents, strict=True):
                if first <= low and high <= last:
                    within.append(cage.target)
                elif low <= last and first <= high:
                    crossing.append(cage)
            whole = fold([fold(digits)] * (last - first + 1))
            cut = [cell for cage in crossing for cell in cage.cells]
            inside = [cell for cell in cut if first <= cell[axis] <= last]
            if len(left) + len(inside) <= size:
                yield tuple(sorted(left + inside)), _take(op, whole, fold(within))
            if not left and len(cut) - len(inside) <= size:
                covering = fold(within + [cage.target for cage in crossing])
                yield tuple(sorted(set(cut) - set(inside))), _take(op, covering, whole)


def _take(op: str, whole: int, part: int) -> int | None:
    if op == "+":
        return whole - part
    return None if part == 0 or whole % part else whole // part
