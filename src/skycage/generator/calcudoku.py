"""A Calcudoku of a given level: cut a square into cages, then cut parts of it again."""

from collections.abc import Sequence
from random import Random

from skycage.generator.cage_maker import CageMaker
from skycage.generator.judge import Judge
from skycage.generator.recipe import Recipe
from skycage.generator.squares import random_square
from skycage.model import Cage, Cell, Grid, Puzzle
from skycage.model.grid import neighbours

# The share of cells that may be one-cell cages.
GIVEAWAYS = {"easy": 0.1, "medium": 0.06, "hard": 0.04, "expert": 0.04, "extreme": 0.03}


def attempt(rng: Random, recipe: Recipe, judge: Judge) -> tuple[Puzzle, Grid, float] | None:
    """Work on one square until it has the level or stops improving."""
    blank = recipe.blank
    grid = random_square(rng, blank, judge.deadline)
    cutter = _Cutter(CageMaker(rng, recipe, judge.level, grid), recipe, judge)
    cells = [(r, c) for r in range(blank.size) for c in range(blank.size)]
    cages = cutter.tidied(cutter.maker.cut(cells), 20 * blank.size**2)
    if cages is None:
        judge.budget -= 50
        return None
    draft = blank.replace(cages=cages)
    verdict, failures = judge(draft), 0
    while verdict.miss and failures < 4 * blank.size**2 and judge.budget > 0:
        cages = cutter.tidied(cutter.recut(draft.cages, rng.choice(verdict.stuck or cells)), 6)
        failures += 1
        if cages is None:
            judge.budget -= 1
            continue
        changed = blank.replace(cages=cages)
        found = judge(changed)
        before, after = ((abs(v.miss), v.doubt) for v in (verdict, found))
        if after <= before:
            draft, verdict, failures = changed, found, 0 if after < before else failures
    return None if verdict.miss else (draft, grid, verdict.score)


class _Cutter:
    def __init__(self, maker: CageMaker, recipe: Recipe, judge: Judge) -> None:
        self.maker = maker
        self.deadline = judge.deadline
        cells = recipe.blank.size**2
        # Without + and * there are only pairs, and those alone rarely settle a grid.
        is_free = not maker.long_operators or maker.largest <= 2
        self.most_singles = cells if is_free else max(1, round(GIVEAWAYS[judge.level] * cells))

    def recut(self, cages: Sequence[Cage], cell: Cell) -> list[Cage]:
        """Cut the cage at a cell again, together with a neighbour or two."""
        rng = self.maker.rng
        owners = {cell: cage for cage in cages for cell in cage.cells}
        region = set(owners[cell].cells)
        for _ in range(rng.randint(1, 2)):
            near = [
                n for c in sorted(region) for n in neighbours(c) if n in owners and n not in region
            ]
            region.update(owners[rng.choice(near)].cells if near else ())
        return [cage for cage in cages if cage.cells[0] not in region] + self.maker.cut(region)

    def tidied(self, cages: list[Cage], tries: int) -> list[Cage] | None:
        """Cut again round cages that are too small, or too many, until none is."""
        for _ in range(tries):
            self.deadline.check()
            if not (faults := self._faults(cages)):
                return cages
            changed = self.recut(cages, self.maker.rng.choice(faults).cells[0])
            cages = changed if len(self._faults(changed)) <= len(faults) else cages
        return None

    def _faults(self, cages: Sequence[Cage]) -> list[Cage]:
        singles = [cage for cage in cages if len(cage.cells) == 1]
        return singles if self.maker.smallest > 1 or len(singles) > self.most_singles else []
