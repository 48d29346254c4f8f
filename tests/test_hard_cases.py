"""The time limits here only turn a hang into a failure; the benchmark measures speed."""

import random

import pytest

import skycage
from skycage.kernel import COMPILED
from skycage.solver.enumeration import BUDGETS, Enumeration
from skycage.verify import is_solution
from tests.hard_cases import hard_puzzles
from tests.random_puzzles import random_calcudoku
from tests.samples import ROOT

CASES = [(p.id, p.meta["status"], p) for p in skycage.load_all(ROOT / "tests/edge-cases.jsonl")]
for size in (8, 13, 25) if COMPILED else ():
    CASES += [(f"{name}, {size}", status, puzzle) for name, status, puzzle in hard_puzzles(size)]


@pytest.mark.parametrize(("name", "status", "puzzle"), CASES, ids=[case[0] for case in CASES])
def test_a_kind_of_puzzle_that_breaks_other_solvers(name, status, puzzle):
    result = skycage.solve(puzzle, timeout=60)
    assert result.status == status
    assert all(is_solution(puzzle, grid) for grid in (result.solution, result.other) if grid)
    assert result.solution == puzzle.meta.get("solution", result.solution)


@pytest.mark.skipif(not COMPILED, reason="too slow without the compiled kernel")
def test_clause_learning_is_deterministic():
    puzzle = random_calcudoku(random.Random(3), 19, lengths=(1, 2, 2, 2, 3, 3, 3, 4, 4))
    searches = [Enumeration(puzzle), Enumeration(puzzle)]
    first, second = (search.next() for search in searches)
    assert searches[0].stage == len(BUDGETS)
    assert first == second
    assert is_solution(puzzle, first)


def test_clause_learning_keeps_the_time_limit():
    puzzle = random_calcudoku(random.Random(1), 25, lengths=(3, 4))
    assert skycage.solve(puzzle, timeout=1).status == "unknown"
