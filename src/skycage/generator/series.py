"""The endless sequence of puzzles that a recipe and a seed define.

Each puzzle depends only on its index, so any worker can make it, and a run can be resumed.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import count
from random import Random
from typing import NamedTuple

from skycage.analysis.explaining import explain
from skycage.analysis.solver_queries import some_solutions
from skycage.deadline import Deadline
from skycage.errors import ExhaustedError, SkycageError
from skycage.generator import calcudoku, towers
from skycage.generator.fingerprint import Split, digest, split_of, texts_of
from skycage.generator.judge import Judge
from skycage.generator.recipe import Recipe
from skycage.json_results import to_json
from skycage.model import Puzzle
from skycage.reasoning.grading import Level
from skycage.verify import verified

# The search for one puzzle fails after this many drafts per cell, or this many in all.
DRAFTS_PER_CELL = 250
DRAFT_BUDGET = 6000
# A level has run out after this many failed searches, or this many repeated puzzles, in a row.
MAX_FAILURES = 3
MAX_REPEATS = 500


class Series(NamedTuple):
    """All that a worker needs to make the puzzle at any index. `timeout` is for each puzzle."""

    recipe: Recipe
    seed: int
    steps: bool = False
    timeout: float | None = None
    split: Split | None = None

    def level_at(self, index: int) -> Level:
        return self.recipe.levels[index % len(self.recipe.levels)]


# A puzzle and its fingerprint, or None if the search failed.
Made = tuple[Puzzle, str] | None
# The built-in `map`, or a parallel one that keeps its results in order.
Mapper = Callable[[Callable[[int], Made], Iterable[int]], Iterator[Made]]


def make(series: Series, index: int) -> Made:
    """Search for the puzzle at this index, until it is found or the budget of drafts is spent."""
    recipe, level = series.recipe, series.level_at(index)
    # With the seed alone, the easy and the hard puzzles of one seed would share their solutions.
    rng = Random(f"{series.seed}/{recipe.kind}/{level}/{index}")
    budget = min(DRAFT_BUDGET, DRAFTS_PER_CELL * recipe.blank.size**2)
    judge = Judge(level, budget, Deadline(series.timeout))
    attempt = calcudoku.attempt if recipe.kind == "calcudoku" else towers.attempt
    while judge.budget > 0:
        if found := attempt(rng, recipe, judge):
            puzzle, grid, score = found
            if some_solutions(puzzle, judge.deadline, 2) != [verified(puzzle, grid)]:
                raise SkycageError(f"seed {series.seed} made a faulty puzzle; please report this")
            meta: dict[str, object] = {
                "solution": grid,
                "level": level,
                "score": score,
                "seed": series.seed,
                "index": index,
            }
            texts = texts_of(puzzle)
            fingerprint = digest(min(texts))
            if series.split:
                meta["split"] = split_of(fingerprint)
            if series.steps and meta.get("split") == series.split:
                meta["steps"] = to_json(explain(puzzle).steps)
            # Other options give another puzzle at the same index, so the id ends in a hash of it.
            name = f"{recipe.kind}-{puzzle.size}-{series.seed}-{index}-{digest(texts[0])[:8]}"
            return puzzle.replace(id=name, meta=meta), fingerprint
    return None


def without_repeats(
    series: Series, mapper: Mapper, seen: set[str], first: int = 0
) -> Iterator[Puzzle]:
    """The split's puzzles from index `first` on whose fingerprints are not in `seen`, which grows.

    Raises ExhaustedError when a level runs out.
    """
    failures, repeats = Counter[Level](), Counter[Level]()
    for index, made in enumerate(mapper(partial(make, series), count(first)), first):
        level = series.level_at(index)
        if made and made[0].meta.get("split") != series.split:
            failures[level] = 0
        elif made and made[1] not in seen:
            seen.add(made[1])
            failures[level] = repeats[level] = 0
            yield made[0]
            continue
        (repeats if made else failures)[level] += 1
        if failures[level] == MAX_FAILURES or repeats[level] == MAX_REPEATS:
            size = series.recipe.blank.size
            wanted = f"{level} {size}x{size} {series.recipe.kind} puzzles with these options"
            cause = "seem to have run out" if made else "could not be found; there may be none"
            raise ExhaustedError(f"{wanted} {cause}")
