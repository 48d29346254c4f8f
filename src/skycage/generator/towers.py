"""A Towers puzzle of a given level: give enough to solve it, then take clues away."""

from collections.abc import Collection
from itertools import product
from random import Random

from skycage.analysis.solver_queries import as_limits, some_solutions
from skycage.deadline import Deadline
from skycage.generator.judge import Judge, Verdict
from skycage.generator.recipe import Recipe
from skycage.generator.squares import grid_of, mixed_walk, random_square
from skycage.model import SIDES, Cell, Grid, Puzzle
from skycage.model.puzzle import as_rows
from skycage.model.rim_clue import RimClue, rim_cell, rim_clue_at


class _Clues:
    """All that could be shown of a grid, by cell: a rim clue's cell lies just outside."""

    def __init__(self, blank: Puzzle, grid: Grid) -> None:
        self.blank = blank
        self.grid = grid
        self.rim: dict[Cell, RimClue] = {}
        rules = (blank.sums, blank.parks > 0)
        for side, line in product(SIDES, range(blank.size)):
            view = rim_clue_at(blank.size, side, line, 0, *rules)
            seen = view.seen([grid[r][c] for r, c in view.cells])
            self.rim[rim_cell(blank.size, side, line)] = rim_clue_at(
                blank.size, side, line, seen, *rules
            )

    def keeping_order(self, cell: Cell) -> int:
        """Givens are dropped first, then the clues of 1, which give a digit away as well."""
        return 0 if cell not in self.rim else 1 if self.rim[cell].target == 1 else 2

    def split(self, cells: Collection[Cell]) -> tuple[list[RimClue], dict[Cell, int]]:
        """The rim clues and the givens at these cells."""
        givens = {(r, c): self.grid[r][c] for r, c in cells if (r, c) not in self.rim}
        return [self.rim[cell] for cell in cells if cell in self.rim], givens

    def settle(self, cells: Collection[Cell], deadline: Deadline) -> bool:
        """Whether they leave one solution, which is far quicker to see than by reasoning."""
        sights, givens = self.split(cells)
        limits = as_limits(self.blank, givens)
        return len(some_solutions(self.blank, deadline, 2, sights, limits)) == 1

    def showing(self, cells: Collection[Cell]) -> Puzzle:
        size = self.blank.size
        sights, givens = self.split(cells)
        rim: dict[str, list[int | None]] = {side: [None] * size for side in SIDES}
        for sight in sights:
            rim[sight.side][sight.line] = sight.target
        return self.blank.replace(givens=as_rows(size, givens), **rim)


def attempt(rng: Random, recipe: Recipe, judge: Judge) -> tuple[Puzzle, Grid, float] | None:
    start = _with_givens if recipe.givens else _without_givens
    clues, shown, verdict = start(rng, recipe, judge)
    if verdict.miss > 0:
        return None
    spare = [cell for cell in shown if cell not in clues.rim or recipe.rim != "full"]
    for cell in sorted(rng.sample(spare, len(spare)), key=clues.keeping_order):
        has_few_givens = len(set(shown) - clues.rim.keys()) <= max(0, 2 * recipe.blank.size - 8)
        if not verdict.miss and recipe.rim != "minimal" and (has_few_givens or cell in clues.rim):
            break
        fewer = [other for other in shown if other != cell]
        if clues.settle(fewer, judge.deadline):
            found = judge(clues.showing(fewer))
            if found.miss <= 0 and (verdict.miss or not found.miss):
                shown, verdict = fewer, found
    return None if verdict.miss else (clues.showing(shown), clues.grid, verdict.score)


def _with_givens(rng: Random, recipe: Recipe, judge: Judge) -> tuple[_Clues, list[Cell], Verdict]:
    """The rim, and givens where reasoning gets stuck or is too hard."""
    size = recipe.blank.size
    clues = _Clues(recipe.blank, random_square(rng, recipe.blank, judge.deadline))
    cells = [divmod(index, size) for index in range(size * size)]
    # Without gaps in the rim from the start, small grids would all look alike.
    gaps = 0 if recipe.rim == "full" else rng.randint(0, 2 * size if size < 6 else size // 2)
    shown = rng.sample(list(clues.rim), 4 * size - gaps)
    while (verdict := judge(clues.showing(shown))).miss > 0:
        empty = verdict.stuck or [cell for cell in cells if cell not in shown]
        shown += rng.sample(empty, 1 + len(verdict.stuck) // (3 * size))
    return clues, shown, verdict


def _without_givens(
    rng: Random, recipe: Recipe, judge: Judge
) -> tuple[_Clues, list[Cell], Verdict]:
    """Few large squares are settled by their rim, so walk towards one that is."""
    blank = recipe.blank
    if blank.diagonals or blank.boxes:  # the walk would break these houses
        clues = _Clues(blank, random_square(rng, blank, judge.deadline))
        return clues, list(clues.rim), judge(clues.showing(clues.rim))
    walk = mixed_walk(rng, blank.size)
    clues = _Clues(blank, grid_of(walk, blank))
    verdict, failures = judge(clues.showing(clues.rim)), 0
    while verdict.miss > 0 and failures < 10 * blank.size**2 and judge.budget > 0:
        onward = walk.copy(rng.getrandbits(32))
        onward.step(1)
        changed = _Clues(blank, grid_of(onward, blank))
        found = judge(changed.showing(changed.rim))
        failures += 1
        if (found.doubt, found.miss) <= (verdict.doubt, verdict.miss):
            failures *= found.doubt == verdict.doubt
            walk, clues, verdict = onward, changed, found
    return clues, list(clues.rim), verdict
