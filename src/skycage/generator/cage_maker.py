"""Cutting some cells of a solved grid into cages."""

from bisect import bisect
from itertools import accumulate
from math import prod
from random import Random

from skycage.generator.cell_sets import CellSets, any_member, members
from skycage.generator.recipe import MAX_CAGE, Recipe
from skycage.model import Cage, Grid
from skycage.reasoning.grading import Level

# The relative frequencies of cages of 1, 2, 3... cells. Larger cages make a harder puzzle.
SIZE_WEIGHTS: dict[Level, tuple[float, ...]] = {
    "easy": (0.3, 12, 4, 0.5),
    "medium": (0.2, 10, 6, 1.2),
    "hard": (0.2, 9, 7, 2),
    "expert": (0.1, 7, 7, 3, 0.3),
    "extreme": (0.05, 5, 7, 4, 1),
}
# A size beyond those gets the weight of the last one listed, but at least this.
LEAST_LARGE_WEIGHT = 0.5
# The relative frequencies of the operators, on two cells and on more.
PAIR_WEIGHTS = {"+": 2, "-": 5, "*": 2, "/": 4}
LONG_WEIGHTS = {"+": 5, "*": 4}
LONG_WEIGHTS_OF_ANY_OPERATOR = {"+": 5, "-": 3, "*": 4, "/": 3}
# How many sizes and operators are tried at a cell before it becomes a one-cell cage.
TRIES_PER_CAGE = 8

# Cages that do not overlap, each under the set of its cells.
Cut = dict[int, Cage]


class CageMaker:
    """Makes random cages on one solution.

    A cage's operator is chosen before its cells, so it gives away nothing about their digits. The
    exceptions are division, which has to look for digits that divide, and a long subtraction.
    """

    def __init__(self, rng: Random, recipe: Recipe, level: Level, grid: Grid) -> None:
        self.rng = rng
        self.blank = recipe.blank
        self.sets = CellSets(len(grid))
        self.digit_at = {bit: grid[r][c] for bit, (r, c) in self.sets.cell_at.items()}
        self.hidden = recipe.hidden
        weights = SIZE_WEIGHTS[level]
        smallest, largest = recipe.cage_sizes or (1, len(weights))
        self.smallest = max(smallest, 1 if recipe.givens else 2)
        long_weights = LONG_WEIGHTS_OF_ANY_OPERATOR if recipe.blank.any_operator else LONG_WEIGHTS
        self.long_operators = [op for op in recipe.operators if op in long_weights]
        self.largest = largest if self.long_operators else min(largest, 2)
        weights += (max(weights[-1], LEAST_LARGE_WEIGHT),) * MAX_CAGE
        # The weight of each combination of size and operator.
        plans: dict[tuple[int, str], float] = {}
        for length in range(self.smallest, self.largest + 1):
            shares = {1: {"+": 1}, 2: PAIR_WEIGHTS}.get(length, long_weights)
            shares = {op: s for op, s in shares.items() if op in recipe.operators or length == 1}
            for op, share in shares.items():
                plans[length, op] = weights[length - 1] * share / sum(shares.values())
        self.plans = list(plans)
        self.running_weights = list(accumulate(plans.values()))

    def cut(self, free: int) -> Cut:
        """Cages that cover these cells. Where nothing fits, a cell is a cage even if too small."""
        cages = {}
        while free:
            # The most hemmed-in cell goes first, so that few are left on their own.
            start = any_member(self.rng, self.sets.most_hemmed_in(free))
            op, cells = self._plan_from(start, free)
            target = _target(op, [self.digit_at[cell] for cell in cells]) or 0
            places = [self.sets.cell_at[cell] for cell in cells]
            cages[sum(cells)] = self.blank.ruled(Cage("?" if self.hidden else op, target, places))
            free -= sum(cells)
        return cages

    def _plan_from(self, start: int, free: int) -> tuple[str, list[int]]:
        """An operator, and cells for it that are grown from `start` into the free ones."""
        for _ in range(TRIES_PER_CAGE if self.sets.beside(start) & free else 0):
            drawn = self.rng.random() * self.running_weights[-1]
            length, op = self.plans[bisect(self.running_weights, drawn)]
            cells = [start]
            while len(cells) < length:
                near = self.sets.beside(sum(cells)) & free
                is_last = len(cells) == length - 1
                if self.blank.distinct or (is_last and op in "-/"):
                    near = self._suitable(near, cells, op if is_last else "+")
                if not near:
                    break
                cells.append(any_member(self.rng, near))
            else:
                return op, cells
        return "+", [start]

    def _suitable(self, near: int, cells: list[int], op: str) -> int:
        """Those of the `near` cells that make a cage with `cells` and this operator."""
        digits = [self.digit_at[cell] for cell in cells]
        for cell in members(near):
            digit = self.digit_at[cell]
            if (self.blank.distinct and digit in digits) or _target(op, [*digits, digit]) is None:
                near -= cell
        return near


def _target(op: str, digits: list[int]) -> int | None:
    """What the digits make with this operator, or None if that is no good target."""
    if op == "/":
        *divisors, dividend = sorted(digits, key=abs)
        divisor = prod(divisors)
        return dividend // divisor if divisor and dividend % divisor == 0 else None
    if op == "-":
        difference = 2 * max(digits) - sum(digits)
        return difference if difference >= 0 else None
    return sum(digits) if op == "+" else prod(digits)
