"""A Calcudoku of a given level, by hill climbing on the ways to cut a solution into cages."""

from collections.abc import Sequence
from random import Random

from skycage.generator.cage_maker import CageMaker
from skycage.generator.judge import Judge
from skycage.generator.recipe import Recipe
from skycage.generator.squares import random_square
from skycage.model import Cage, Cell, Grid, Puzzle
from skycage.model.grid import neighbours

# The share of cells that may be one-cell cages.
SINGLES_SHARE = {"easy": 0.1, "medium": 0.06, "hard": 0.04, "expert": 0.04, "extreme": 0.03}
# The climb gives up after this many changes per cell without an improvement.
PATIENCE_PER_CELL = 4
# The tries at removing surplus one-cell cages: per cell after the first cut, and after a change.
FIRST_TIDY_TRIES_PER_CELL = 20
LATER_TIDY_TRIES = 6
# What a first cut that cannot be tidied costs, in drafts, so that a hopeless recipe ends soon.
FAILED_CUT_COST = 50


def attempt(rng: Random, recipe: Recipe, judge: Judge) -> tuple[Puzzle, Grid, float] | None:
    """A puzzle, its solution and its score, or None if the climb on one random solution stalls.

    Each change cuts a few cages again, where reasoning got stuck if it did. The change is kept
    unless the draft then misses the level by more, or leaves reasoning with more candidates.
    """
    blank = recipe.blank
    grid = random_square(rng, blank, judge.deadline)
    cutter = _Recutter(CageMaker(rng, recipe, judge.level, grid), recipe, judge)
    cells = [(r, c) for r in range(blank.size) for c in range(blank.size)]
    cages = cutter.tidied(cutter.maker.cut(cells), FIRST_TIDY_TRIES_PER_CELL * len(cells))
    if cages is None:
        judge.budget -= FAILED_CUT_COST
        return None
    draft = blank.replace(cages=cages)
    verdict, failures = judge(draft), 0
    while verdict.miss and failures < PATIENCE_PER_CELL * len(cells) and judge.budget > 0:
        where = rng.choice(verdict.stuck or cells)
        cages = cutter.tidied(cutter.recut(draft.cages, where), LATER_TIDY_TRIES)
        failures += 1
        if cages is None:
            judge.budget -= 1
            continue
        changed = blank.replace(cages=cages)
        found = judge(changed)
        before, after = ((abs(v.miss), v.doubt) for v in (verdict, found))
        if after <= before:
            draft, verdict = changed, found
        if after < before:
            failures = 0
    return None if verdict.miss else (draft, grid, verdict.score)


class _Recutter:
    """Makes local changes to a set of cages, and keeps one-cell cages rare."""

    def __init__(self, maker: CageMaker, recipe: Recipe, judge: Judge) -> None:
        self.maker = maker
        self.deadline = judge.deadline
        cells = recipe.blank.size**2
        # Pairs alone rarely give a unique solution, so without larger cages there is no limit.
        only_pairs = not maker.long_operators or maker.largest <= 2
        usual_limit = max(1, round(SINGLES_SHARE[judge.level] * cells))
        self.most_singles = cells if only_pairs else usual_limit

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
        """Cut again around one-cell cages until there are few enough. None if the tries run out."""
        for _ in range(tries):
            self.deadline.check()
            if not (surplus := self._surplus_singles(cages)):
                return cages
            changed = self.recut(cages, self.maker.rng.choice(surplus).cells[0])
            cages = changed if len(self._surplus_singles(changed)) <= len(surplus) else cages
        return None

    def _surplus_singles(self, cages: Sequence[Cage]) -> list[Cage]:
        """All the one-cell cages if there are more than allowed, and otherwise none."""
        singles = [cage for cage in cages if len(cage.cells) == 1]
        return singles if self.maker.smallest > 1 or len(singles) > self.most_singles else []
