"""A Calcudoku of a given level, by hill climbing on the ways to cut a solution into cages."""

from collections.abc import Iterator, Sequence
from math import ceil
from random import Random

from skycage.generator.cage_maker import CageMaker, Cut
from skycage.generator.cell_sets import any_member
from skycage.generator.judge import Found, Judge
from skycage.generator.recipe import Recipe
from skycage.generator.squares import solution_for
from skycage.generator.symmetric_cages import SymmetricCageMaker
from skycage.model import Cell
from skycage.solver.glance import ambiguous_cells

# The share of cells that may be one-cell cages.
SINGLES_SHARE = {"easy": 0.05, "medium": 0.05, "hard": 0.04, "expert": 0.04, "extreme": 0.03}
# The climb gives up after this many changes per cell without an improvement.
PATIENCE_PER_CELL = 4
# The tries at removing surplus one-cell cages: per cell after the first cut, and after a change.
FIRST_TIDY_TRIES_PER_CELL = 20
LATER_TIDY_TRIES = 6
# Likewise the tries at cutting a second solution away.
FIRST_SETTLE_TRIES_PER_CELL = 0.25
LATER_SETTLE_TRIES = 5
# A draft that is too easy gets one more change for each such gap in its score, or part of one.
SCORE_PER_CHANGE = 2.5
# The climb may take the operators this far from the weights that the user gave.
MAX_DRIFT = 0.06
# What a first cut that cannot be tidied costs, in drafts, so that a hopeless recipe ends soon.
FAILED_CUT_COST = 50


def attempts(rng: Random, recipe: Recipe, judge: Judge) -> Iterator[Found | None]:
    """The outcomes of climbs on one random solution after another."""
    while True:
        yield _climb(rng, recipe, judge)


def _climb(rng: Random, recipe: Recipe, judge: Judge) -> Found | None:
    """A puzzle, or None if the climb on one random solution stalls.

    Each change cuts a few cages again, where the judge sees the trouble. The change is kept unless
    the draft then misses the level by more, or leaves reasoning with more candidates.
    """
    blank, cell_count = recipe.blank, recipe.blank.size**2
    grid = solution_for(rng, recipe, judge.deadline)
    maker = (SymmetricCageMaker if recipe.symmetric else CageMaker)(rng, recipe, grid)
    cutter = _Recutter(maker, judge)
    cut = cutter.tidied(maker.cut(maker.sets.everything), FIRST_TIDY_TRIES_PER_CELL * cell_count)
    if cut is None:
        judge.budget -= FAILED_CUT_COST
        return None
    cut, _ = cutter.settled(cut, round(FIRST_SETTLE_TRIES_PER_CELL * cell_count))
    draft = blank.replace(cages=list(cut.values()))
    verdict, failures = judge(draft), 0
    while verdict.miss and failures < PATIENCE_PER_CELL * cell_count and judge.budget > 0:
        failures += 1
        changed, is_settled = cutter.changed(cut, verdict.stuck or verdict.footholds), False
        for _ in range(ceil(max(0, -verdict.miss) / SCORE_PER_CHANGE)):
            changed = changed and (cutter.changed(changed, verdict.footholds) or changed)
        if changed:
            changed, is_settled = cutter.settled(changed, LATER_SETTLE_TRIES)
        if not changed or not (is_settled or verdict.stuck):
            judge.budget -= 1
            continue
        changed_draft = blank.replace(cages=list(changed.values()))
        found = judge(changed_draft)
        before, after = ((abs(v.miss), v.doubt) for v in (verdict, found))
        if after <= before:
            cut, draft, verdict = changed, changed_draft, found
        if after < before:
            failures = 0
    return None if verdict.miss else (draft, grid, verdict.score)


class _Recutter:
    """Changes a cut locally, and keeps one-cell cages rare and operators in proportion."""

    def __init__(self, maker: CageMaker, judge: Judge) -> None:
        self.maker = maker
        self.deadline = judge.deadline
        self.recipe = recipe = maker.recipe
        cells = recipe.blank.size**2
        # Pairs alone rarely give a unique solution, so without larger cages there is no limit.
        only_pairs = all(length <= 2 for length, _ in maker.mix.plans)
        usual_limit = max(1, round(SINGLES_SHARE[recipe.band.level] * cells))
        usual_limit += recipe.symmetric  # there they come in twos
        self.most_singles = 0 if recipe.smallest_cage > 1 else cells if only_pairs else usual_limit

    def changed(self, cut: Cut, where: Sequence[Cell]) -> Cut | None:
        """A tidy cut that differs around one of these cells, or anywhere if there are none."""
        sets = self.maker.sets
        cell = any_member(self.maker.rng, sets.of(where) or sets.everything)
        changed = self.tidied(self._recut(cut, cell), LATER_TIDY_TRIES)
        if (
            changed
            and self.recipe.weights
            and self._drift(changed) > max(self._drift(cut), MAX_DRIFT)
        ):
            return None
        return changed

    def settled(self, cut: Cut, tries: int) -> tuple[Cut, bool]:
        """Cut again where two solutions differ. Also says whether that left no more to be seen."""
        while ambiguous := ambiguous_cells(self.recipe.blank, list(cut.values())):
            if (tries := tries - 1) < 0:
                break
            cut = self.changed(cut, ambiguous) or cut
        return cut, not ambiguous

    def tidied(self, cut: Cut, tries: int) -> Cut | None:
        """Cut again around one-cell cages until there are few enough. None if the tries run out."""
        for _ in range(tries):
            self.deadline.check()
            if not (surplus := self._surplus_singles(cut)):
                return cut
            changed = self._recut(cut, self.maker.rng.choice(surplus))
            cut = changed if len(self._surplus_singles(changed)) <= len(surplus) else cut
        return None

    def _recut(self, cut: Cut, cell: int) -> Cut:
        """Cut the cage at a cell again, together with a neighbour or two."""
        rng, region = self.maker.rng, 0
        for _ in range(2 + rng.getrandbits(1)):
            for cells in cut:
                if cells & cell:
                    region |= cells
                    break
            cell = any_member(rng, self.maker.sets.beside(region))
        region = self.maker.whole(region)
        kept = {cells: cage for cells, cage in cut.items() if not cells & region}
        return kept | self.maker.cut(region)

    def _drift(self, cut: Cut) -> float:
        """The share of cages whose operator would have to change to match the user's weights."""
        shown = [cage.op for cage in cut.values() if cage.op in self.recipe.operators]
        whole = sum(self.recipe.weights)
        return sum(
            max(0, shown.count(op) / max(1, len(shown)) - weight / whole)
            for op, weight in zip(self.recipe.operators, self.recipe.weights, strict=True)
        )

    def _surplus_singles(self, cut: Cut) -> list[int]:
        """All the one-cell cages if there are more than allowed, and otherwise none."""
        singles = [cells for cells in cut if not cells & (cells - 1)]
        return singles if len(singles) > self.most_singles else []
