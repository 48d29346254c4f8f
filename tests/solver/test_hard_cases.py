"""Puzzles that are hard to solve or easy to get wrong, and the clause learning behind them.

The time limits here only turn a hang into a failure; the benchmark measures speed.
"""

import random
from types import SimpleNamespace

import pytest

import skycage
from skycage.kernel import COMPILED
from skycage.model.verify import is_solution
from skycage.runtime.deadline import Deadline
from skycage.solver import clause_learning, guidance
from skycage.solver.clause_learning import ClauseLearner
from skycage.solver.enumeration import Enumeration
from tests.random_puzzles import random_calcudoku, random_towers
from tests.samples import ROOT
from tests.solver.hard_cases import hard_puzzles

CASES = [(p.id, p.meta["status"], p) for p in skycage.load_all(ROOT / "tests/edge-cases.jsonl")]
for size in (8, 13, 25) if COMPILED else ():
    CASES += [(f"{name}, {size}", status, puzzle) for name, status, puzzle in hard_puzzles(size)]


@pytest.mark.parametrize(("name", "status", "puzzle"), CASES, ids=[case[0] for case in CASES])
def test_a_kind_of_puzzle_that_breaks_other_solvers(name, status, puzzle):
    result = skycage.solve(puzzle, timeout=60)
    assert result.status == status
    assert all(is_solution(puzzle, grid) for grid in (result.solution, result.other) if grid)
    assert (bool(result.solution), bool(result.other)) == (status != "none", status == "multiple")
    if status == "multiple":
        assert result.solution != result.other
    elif status == "unique":
        assert result.solution == puzzle.meta["solution"]


@pytest.mark.skipif(not COMPILED, reason="too slow without the compiled kernel")
@pytest.mark.parametrize("rounds", [0, guidance.MAX_ROUNDS])
def test_the_later_stages_are_deterministic(monkeypatch, rounds):
    """With guesses the puzzle is solved before clause learning starts, and without them by it."""
    monkeypatch.setattr(guidance, "MAX_ROUNDS", rounds)
    puzzle = random_calcudoku(random.Random(3), 19, lengths=(1, 2, 2, 2, 3, 3, 3, 4, 4))
    searches = [Enumeration(puzzle), Enumeration(puzzle)]
    first, second = (search.next() for search in searches)
    assert searches[0].guide
    assert bool(searches[0].learner) == (rounds == 0)
    assert first == second
    assert is_solution(puzzle, first)


@pytest.mark.skipif(not COMPILED, reason="too slow without the compiled kernel")
@pytest.mark.parametrize("size", [14, 20, 25])
def test_a_large_towers_with_a_full_rim_needs_no_clauses(size):
    puzzle = random_towers(random.Random(size), size, rim_share=1, given_share=0)
    search = Enumeration(puzzle)
    assert is_solution(puzzle, search.next())
    assert search.learner is None


class StuckSearch:
    """Stands in for the kernel's search, so that only clause learning can answer."""

    found, exhausted = 0, False

    def run(self, wanted, work_limit):
        return False


@pytest.mark.parametrize("budget", [clause_learning.PROPAGATIONS_PER_TURN, 2**31 - 1])
def test_clause_learning_keeps_the_time_limit(monkeypatch, budget):
    """The huge budget stands for the one that python-sat may misread on Windows."""
    monkeypatch.setattr(clause_learning, "PROPAGATIONS_PER_TURN", budget)
    search = Enumeration(skycage.Puzzle(2))
    learner = ClauseLearner(search.engine, search.puzzle, search.deadline)
    encoding = learner.encoding
    # Clause learning needs exponential time to show that 21 pigeons do not fit in 20 holes.
    pigeons = [[encoding.variable() for _ in range(20)] for _ in range(21)]
    encoding.clauses += pigeons
    for hole in zip(*pigeons, strict=True):
        encoding.exactly_one(hole)
    encoding.hand_over()
    search.learner, search.budget = learner, 0
    search.engine = SimpleNamespace(search=StuckSearch(), board=search.engine.board)
    search.deadline = encoding.deadline = Deadline(0.5)
    with pytest.raises(skycage.ExhaustedError):
        search.next()
    assert search.learner.glucose.solver.accum_stats()["conflicts"] > 0
