"""Compare random puzzles of every rule and mix, broken ones included, with CP-SAT.

python -m benchmarks.cross_check COUNT [FIRST_SEED]

Each is also counted through the later stages of search, explained, hinted and audited.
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
from skycage.solver import enumeration
from skycage.verify import is_solution
from tests.random_puzzles import any_puzzle


def fail_loudly(event):
    """With bounds checks on, this is how a function that cannot raise reports a bad index."""
    print(event.exc_value, event.object, file=sys.stderr, flush=True)
    os._exit(1)


def compare(puzzle):
    result = skycage.solve(puzzle, timeout=30)
    status, grids, _ = Model(puzzle).solve(30)
    if "unknown" in (status, result.status):
        return f"unknown to {'CP-SAT' if status == 'unknown' else 'skycage'}"
    assert result.status == status
    assert all(is_solution(puzzle, grid) for grid in (*grids, *result[1:]) if grid)
    count = skycage.count(puzzle, 4)
    with patch.multiple(enumeration, BUDGETS=(1, 1, 1), STUCK_AFTER=(0, 0, 0), TURN=1000):
        assert skycage.count(puzzle, 4) == count
    with suppress(skycage.ExhaustedError):
        for step in (*skycage.explain(puzzle, timeout=2), *skycage.hint(puzzle, timeout=2)):
            assert all(grid[r][c] == digit for r, c, digit in step.placements for grid in grids)
            assert all(grid[r][c] != digit for r, c, digit in step.eliminations for grid in grids)
    assert skycage.audit(puzzle, timeout=0.05).status in (status, "unknown")
    return status


def main(count, first=0):
    sys.unraisablehook = fail_loudly
    outcomes = Counter()
    for seed in range(first, first + count):
        rng = random.Random(seed)
        puzzle = any_puzzle(rng, rng.choice([1, 2, 3, 4, 4, 5, 5, 5, 6, 6, 7, 8]))
        try:
            outcomes[compare(puzzle)] += 1
        except Exception as error:
            outcomes["faults"] += 1
            print(f"seed {seed}: {error!r}", traceback.format_exc(-1), flush=True)
    print(dict(outcomes))
    return outcomes["faults"] > 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
