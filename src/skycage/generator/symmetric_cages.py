"""Cages whose walls look the same after a half turn of the grid."""

from random import Random

from skycage.generator.cage_maker import TRIES_PER_CAGE, CageMaker, Cut
from skycage.generator.cage_mix import SINGLE
from skycage.generator.cell_sets import any_member, members
from skycage.generator.recipe import Recipe
from skycage.model import Grid


class SymmetricCageMaker(CageMaker):
    """Makes each cage together with its twin, the cage that a half turn moves it to.

    The cage on the middle cell of an odd grid is its own twin. Twins need not share an operator.
    """

    def __init__(self, rng: Random, recipe: Recipe, grid: Grid) -> None:
        super().__init__(rng, recipe, grid)
        cells = list(self.sets.cell_at)
        self.opposite = dict(zip(cells, reversed(cells), strict=True))
        self.middle = cells[len(cells) // 2] if len(cells) % 2 else 0

    def cut(self, free: int) -> Cut:
        cages = {}
        while free:
            for op, cells in self._middle_cage(free) if free & self.middle else self._twins(free):
                cages[cells] = self.cage(op, cells)
                free -= cells
        return cages

    def whole(self, region: int) -> int:
        return region | self._turned(region)

    def _turned(self, cells: int) -> int:
        return sum(self.opposite[cell] for cell in members(cells))

    def _twins(self, free: int) -> list[tuple[str, int]]:
        for _ in range(TRIES_PER_CAGE):
            op, cells = self.next_cage(free)
            twin = self._turned(cells)
            if not twin & cells and (twin_op := self._operator_for(twin)):
                return [(op, cells), (twin_op, twin)]
        lone = cells & -cells
        return [(SINGLE[1], lone), (SINGLE[1], self.opposite[lone])]

    def _operator_for(self, cells: int) -> str | None:
        """A random operator for these cells, or None if it does not suit their digits."""
        if (count := cells.bit_count()) == 1:
            return SINGLE[1]
        _, op = self.mix.only(lambda length, _: length == count).draw(self.rng)
        return None if self.target(op, cells) is None else op

    def _middle_cage(self, free: int) -> list[tuple[str, int]]:
        odd = self.mix.only(lambda length, _: length % 2 == 1)
        for _ in range(TRIES_PER_CAGE):
            (length, op), cells = odd.draw(self.rng), self.middle
            while cells.bit_count() < length and (near := self.sets.beside(cells) & free):
                cells |= self.whole(any_member(self.rng, near))
            if cells.bit_count() == length and self.target(op, cells) is not None:
                return [(op, cells)]
        return [(SINGLE[1], self.middle)]
