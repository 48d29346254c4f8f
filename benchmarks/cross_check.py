"""Compare random puzzles of every rule and mix, broken ones included, with two other solvers.

    python -m benchmarks.cross_check COUNT [FIRST_SEED]

All the puzzles go through one process, so each meets the caches that the others left. Up to 5x5
the judge is a list of all Latin squares, and above that CP-SAT. Every puzzle is solved, and the
small ones are counted. Some also go through the later stages of search, and are explained, hinted
and audited.
"""

import os
import random
import sys
import traceback
from collections import Counter
from contextlib import suppress
from unittest.mock import patch

import skycage
from benchmarks.cpsat import Model
from skycage.model.verify import is_solution
from skycage.solver import STATUSES, enumeration
from tests.oracle import solution_ranks
from tests.random_puzzles import any_puzzle, hurried_stages, lopsided_puzzle, ruled_puzzle

# Small grids are cheap to judge, and their cages often cover whole lines.
SIZE_WEIGHTS = {1: 2, 2: 40, 3: 400, 4: 530, 5: 20, 6: 5, 7: 2, 8: 1}
LARGEST_LISTED = 5
COUNT_LIMIT = 600
THOROUGH_SHARE = 0.05


def fail_loudly(event):
    """With bounds checks on, this is how a function that cannot raise reports a bad index."""
    print(event.exc_value, event.object, file=sys.stderr, flush=True)
    os._exit(1)


def compare(puzzle, is_thorough):
    """Returns the judge and its verdict."""
    result = skycage.solve(puzzle, timeout=30)
    grids = [grid for grid in result[1:] if grid]
    if puzzle.size <= LARGEST_LISTED:
        judge, total = "enumeration", len(solution_ranks(puzzle))
        status = STATUSES[min(total, 2)]
        assert skycage.count(puzzle, COUNT_LIMIT) == min(total, COUNT_LIMIT)
    else:
        judge, (status, their_grids, _) = "CP-SAT", Model(puzzle).solve(10)
        grids += their_grids
        if "unknown" in (status, result.status):
            return f"unknown to {judge if status == 'unknown' else 'skycage'}"
    assert result.status == status
    assert all(is_solution(puzzle, grid) for grid in grids)
    assert result.other is None or result.other != result.solution
    if is_thorough:
        compare_other_answers(puzzle, status, grids)
    return f"{judge}: {status}"


def compare_other_answers(puzzle, status, grids):
    count = skycage.count(puzzle, 4)
    with patch.multiple(enumeration, STAGES=hurried_stages(), TURN=1000):
        assert skycage.count(puzzle, 4) == count
    with suppress(skycage.ExhaustedError):
        for step in (*skycage.explain(puzzle, timeout=2), *skycage.hint(puzzle, timeout=2)):
            assert all(grid[r][c] == digit for r, c, digit in step.placements for grid in grids)
            assert all(grid[r][c] != digit for r, c, digit in step.eliminations for grid in grids)
    assert skycage.audit(puzzle, timeout=0.05).status in (status, "unknown")


def main(count, first=0):
    sys.unraisablehook = fail_loudly
    outcomes = Counter()
    for seed in range(first, first + count):
        rng = random.Random(seed)
        (size,) = rng.choices(list(SIZE_WEIGHTS), list(SIZE_WEIGHTS.values()))
        puzzle = rng.choice([any_puzzle, lopsided_puzzle, lopsided_puzzle, ruled_puzzle])(rng, size)
        try:
            outcomes[compare(puzzle, rng.random() < THOROUGH_SHARE * (1 if size <= 4 else 5))] += 1
        except Exception as error:
            outcomes["faults"] += 1
            print(f"seed {seed}: {error!r}", traceback.format_exc(-1), flush=True)
    print(dict(sorted(outcomes.items())))
    return outcomes["faults"] > 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
