"""Cutting some cells of a solved grid into cages."""

from collections.abc import Iterable
from math import prod
from random import Random

from skycage.generator.recipe import MAX_CAGE, Recipe
from skycage.model import Cage, Cell, Grid
from skycage.model.grid import neighbours
from skycage.reasoning.grading import Level

# The relative frequencies of cages of 1, 2, 3... cells. Larger cages make a harder puzzle.
SIZE_WEIGHTS: dict[Level, tuple[float, ...]] = {
    "easy": (1, 12, 4, 0.5),
    "medium": (0.4, 10, 6, 1.2),
    "hard": (0.2, 9, 7, 2),
    "expert": (0.1, 7, 7, 3, 0.3),
    "extreme": (0.05, 5, 7, 4, 1),
}
# A size beyond those gets the weight of the last one listed, but at least this.
LEAST_LARGE_WEIGHT = 0.5
# The relative frequencies of the operators, on two cells and on more.
PAIR_WEIGHTS = {"+": 3, "-": 5, "*": 3, "/": 4}
LONG_WEIGHTS = {"+": 5, "*": 4}
LONG_WEIGHTS_OF_ANY_OPERATOR = {"+": 5, "-": 3, "*": 4, "/": 3}
# How many sizes and operators are tried at a cell before it becomes a one-cell cage.
TRIES_PER_CAGE = 8


class CageMaker:
    """Makes random cages on one solution.

    A cage's operator is chosen before its cells, so it gives away nothing about their digits. The
    exception is division, which has to look for a pair that divides.
    """

    def __init__(self, rng: Random, recipe: Recipe, level: Level, grid: Grid) -> None:
        self.rng = rng
        self.grid = grid
        self.hidden = recipe.hidden
        weights = SIZE_WEIGHTS[level]
        smallest, largest = recipe.cage_sizes or (1, len(weights))
        self.smallest = max(smallest, 1 if recipe.givens else 2)
        self.distinct = recipe.blank.distinct
        long_weights = LONG_WEIGHTS_OF_ANY_OPERATOR if recipe.blank.any_operator else LONG_WEIGHTS
        self.long_operators = [op for op in recipe.operators if op in long_weights]
        self.largest = largest if self.long_operators else min(largest, 2)
        weights += (max(weights[-1], LEAST_LARGE_WEIGHT),) * MAX_CAGE
        # The weight of each combination of size and operator.
        self.plans: dict[tuple[int, str], float] = {}
        for length in range(self.smallest, self.largest + 1):
            shares = {1: {"+": 1}, 2: PAIR_WEIGHTS}.get(length, long_weights)
            shares = {op: s for op, s in shares.items() if op in recipe.operators or length == 1}
            for op, share in shares.items():
                self.plans[length, op] = weights[length - 1] * share / sum(shares.values())

    def cut(self, cells: Iterable[Cell]) -> list[Cage]:
        """Cages that cover these cells. Where nothing fits, a cell is a cage even if too small."""
        free = set(cells)
        cages = []
        while free:
            # The most hemmed-in cell goes first, so that few are left on their own.
            room = {cell: len(free.intersection(neighbours(cell))) for cell in sorted(free)}
            least = min(room.values())
            start = self.rng.choice([cell for cell in room if room[cell] == least])
            cages.append(self._cage_from(start, free))
            free.difference_update(cages[-1].cells)
        return cages

    def _cage_from(self, start: Cell, free: set[Cell]) -> Cage:
        """Grow a cage from `start` into the free cells."""
        plans = self.rng.choices(list(self.plans), list(self.plans.values()), k=TRIES_PER_CAGE)
        for length, op in plans:
            cells = [start]
            while len(cells) < length:
                near = [
                    n for cell in cells for n in neighbours(cell) if n in free and n not in cells
                ]
                if self.distinct:
                    taken = {self.grid[r][c] for r, c in cells}
                    near = [(r, c) for r, c in near if self.grid[r][c] not in taken]
                if len(cells) == length - 1:
                    near = [n for n in near if self._target(op, [*cells, n]) is not None]
                if not near:
                    break
                cells.append(self.rng.choice(near))
            if len(cells) == length:
                return Cage("?" if self.hidden else op, self._target(op, cells) or 0, cells)
        return Cage("=", self.grid[start[0]][start[1]], [start])

    def _target(self, op: str, cells: list[Cell]) -> int | None:
        """What the cells' digits make with this operator, or None if that is no good target."""
        digits = [self.grid[r][c] for r, c in cells]
        if op == "/":
            *divisors, dividend = sorted(digits, key=abs)
            divisor = prod(divisors)
            return dividend // divisor if divisor and dividend % divisor == 0 else None
        if op == "-":
            difference = 2 * max(digits) - sum(digits)
            return difference if difference >= 0 else None
        return sum(digits) if op == "+" else prod(digits)
