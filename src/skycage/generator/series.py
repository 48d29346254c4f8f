"""Puzzle number n of a seed, which depends on nothing else, and the stream of distinct ones."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from hashlib import blake2b
from itertools import count, product
from random import Random
from typing import NamedTuple

from skycage.analysis.explaining import explain
from skycage.analysis.solver_queries import some_solutions
from skycage.deadline import Deadline
from skycage.errors import ExhaustedError, SkycageError
from skycage.generator import calcudoku, towers
from skycage.generator.judge import Judge
from skycage.generator.recipe import Recipe
from skycage.json_results import to_json
from skycage.model import Puzzle
from skycage.model.puzzle import filled_cells
from skycage.reasoning.grading import Level
from skycage.verify import verified

# The drafts that one puzzle may take, and the failures and repeats in a row that end a class.
DRAFT_BUDGET = 6000
MAX_FAILURES = 3
MAX_REPEATS = 500


class Series(NamedTuple):
    """All that a worker needs. `timeout` is for each puzzle."""

    recipe: Recipe
    seed: int
    steps: bool = False
    timeout: float | None = None

    def level_at(self, index: int) -> Level:
        return self.recipe.levels[index % len(self.recipe.levels)]


Made = tuple[Puzzle, bytes] | None
Mapper = Callable[[Callable[[int], Made], Iterable[int]], Iterator[Made]]


def make(order: Series, index: int) -> Made:
    """The puzzle and its fingerprint, or None if the budget ran out."""
    recipe, level = order.recipe, order.level_at(index)
    # With the seed alone, the easy and the hard puzzles of one seed would share their solutions.
    rng = Random(f"{order.seed}/{recipe.kind}/{level}/{index}")
    judge = Judge(level, min(DRAFT_BUDGET, 250 * recipe.blank.size**2), Deadline(order.timeout))
    attempt = calcudoku.attempt if recipe.kind == "calcudoku" else towers.attempt
    while judge.budget > 0:
        if found := attempt(rng, recipe, judge):
            puzzle, grid, score = found
            if some_solutions(puzzle, judge.deadline, 2) != [verified(puzzle, grid)]:
                raise SkycageError(f"seed {order.seed} made a faulty puzzle; please report this")
            meta = {
                "solution": grid,
                "level": level,
                "score": score,
                "seed": order.seed,
                "index": index,
            }
            if order.steps:
                meta["steps"] = to_json(explain(puzzle).steps)
            name = f"{recipe.kind}-{puzzle.size}-{order.seed}-{index}"
            return puzzle.replace(id=name, meta=meta), fingerprint(puzzle)
    return None


def fingerprint(puzzle: Puzzle) -> bytes:
    """The same for a puzzle's rotations and reflections."""
    size = puzzle.size
    clues = [(clue.label, clue.cells, clue.IS_UNORDERED) for clue in puzzle.clues]
    clues += [(str(digit), (cell,), True) for cell, digit in filled_cells(puzzle.givens).items()]
    forward, backward = range(size), range(size - 1, -1, -1)
    forms = []
    for rows, columns, (down, across) in product(
        (forward, backward), (forward, backward), ((size, 1), (1, size))
    ):
        form = []
        for label, cells, is_unordered in clues:
            moved = [rows[r] * down + columns[c] * across for r, c in cells]
            form.append((sorted(moved) if is_unordered else moved, label))
        forms.append(sorted(form))
    return blake2b(repr(min(forms)).encode(), digest_size=12).digest()


def distinct(order: Series, mapper: Mapper, seen: set[bytes], first: int = 0) -> Iterator[Puzzle]:
    """New puzzles from index `first` on, until a level runs out. `mapper` has to keep order."""
    failures, repeats = Counter[Level](), Counter[Level]()
    for index, made in enumerate(mapper(partial(make, order), count(first)), first):
        level = order.level_at(index)
        if made and made[1] not in seen:
            seen.add(made[1])
            failures[level] = repeats[level] = 0
            yield made[0]
            continue
        (repeats if made else failures)[level] += 1
        if failures[level] == MAX_FAILURES or repeats[level] == MAX_REPEATS:
            size = order.recipe.blank.size
            wanted = f"{level} {size}x{size} {order.recipe.kind} puzzles with these options"
            cause = "seem to have run out" if made else "could not be found; there may be none"
            raise ExhaustedError(f"{wanted} {cause}")
