"""Solving and counting, against known numbers and against a slow, obvious oracle."""

import random
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from unittest.mock import patch

import pytest
from hypothesis import given, settings

import skycage
from skycage import ExhaustedError, Puzzle, count, solutions, solve
from skycage.kernel import COMPILED
from skycage.model.verify import is_solution
from skycage.solver import enumeration
from skycage.solver.engine import ENGINES, Engine
from tests.oracle import all_solutions
from tests.random_puzzles import any_puzzle, hurried_stages, planted, random_calcudoku, randoms
from tests.samples import blocks, written_as

compiled_only = pytest.mark.skipif(not COMPILED, reason="too slow without the compiled kernel")


@pytest.mark.parametrize(
    ("size", "total"),
    [(1, 1), (2, 2), (3, 12), (4, 576), pytest.param(5, 161280, marks=compiled_only)],
)
def test_known_numbers_of_latin_squares(size, total):
    counted = count(Puzzle(size))
    assert (counted.count, counted.exact) == (total, True)


def test_known_numbers_with_boxes_and_diagonals():
    assert count(Puzzle(4, boxes=(2, 2))) == 288
    assert count(Puzzle(4, diagonals=True)) == 48


def assert_agrees_with_the_oracle(puzzle):
    expected = all_solutions(puzzle)
    assert sorted(solutions(puzzle)) == expected
    assert count(puzzle) == len(expected)
    result = solve(puzzle, smallest=True)
    assert result.status == ["none", "unique", "multiple"][min(2, len(expected))]
    assert result.solution == (expected[0] if expected else None)
    assert result.other in (expected[1:] or [None])


@given(randoms)
@settings(max_examples=200)
def test_search_agrees_with_the_oracle(rng):
    assert_agrees_with_the_oracle(any_puzzle(rng, rng.choice([1, 2, 3, 4, 4, 4])))


@pytest.mark.parametrize("last_budget", [10**9, 1])
@given(rng=randoms)
def test_the_later_stages_agree_with_the_oracle(last_budget, rng):
    """Tiny budgets force the later stages. A large last one stops short of clause learning."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(enumeration, "STAGES", hurried_stages(last_budget))
        patch.setattr(enumeration, "TURN", 1 if last_budget == 1 else 10**6)
        assert_agrees_with_the_oracle(any_puzzle(rng, 4))


@compiled_only
@given(randoms)
@settings(max_examples=40)
def test_clause_learning_counts_as_search_does(rng):
    puzzle, _ = planted(rng, rng.choice([5, 6]))
    expected = count(puzzle, limit=12)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(enumeration, "STAGES", hurried_stages())
        patch.setattr(enumeration, "TURN", 1)
        grids = list(islice(solutions(puzzle), 12))
    assert len({str(grid) for grid in grids}) == expected
    assert all(is_solution(puzzle, grid) for grid in grids)


@pytest.mark.parametrize("text", blocks("docs/rules.md", "solved") + written_as("solved"))
def test_the_examples_of_the_rules(text):
    rows = text.partition("# solution:")[2].split("/")
    assert solve(skycage.parse(text)) == ("unique", [list(map(int, r.split())) for r in rows], None)


def test_a_limit_makes_a_count_inexact_only_if_there_are_more():
    assert [(c.count, c.exact) for c in (count(Puzzle(3), limit=n) for n in (0, 11, 12, 13))] == [
        (0, False),
        (11, False),
        (12, True),
        (12, True),
    ]


def test_running_out_of_time_is_unknown():
    assert solve(Puzzle(9), timeout=0).status == "unknown"
    assert not count(Puzzle(9), timeout=0.05).exact
    with pytest.raises(ExhaustedError):
        list(solutions(Puzzle(9), timeout=0.05))


def test_listing_the_cages_tables_stops_at_the_deadline():
    puzzle = random_calcudoku(random.Random(1), 9, lengths=(3, 4))
    whole, stopped = Engine(puzzle), Engine(puzzle)
    whole.load(puzzle, puzzle.clues, None)
    with patch.object(ENGINES, "borrow", return_value=stopped):
        assert solve(puzzle, timeout=0).status == "unknown"
    assert len(stopped.constraints) < 3 < len(whole.constraints)


def test_lazy_searches_do_not_disturb_each_other():
    first, second = solutions(Puzzle(4)), solutions(Puzzle(4))
    assert all(a == b and solve(Puzzle(4)).solution for a, b in zip(first, second, strict=True))


def test_threads_and_caches_change_no_result():
    rng = random.Random(2)
    puzzles = [random_calcudoku(rng, 5) for _ in range(60)]
    expected = [solve(puzzle) for puzzle in puzzles]
    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(solve, reversed(puzzles))) == expected[::-1]


@given(randoms)
def test_deciding_by_segments_meets_every_solution_once(rng):
    puzzle = any_puzzle(rng, 4)
    search = enumeration.Enumeration(puzzle).engine.search
    search.by_segments = True
    search.run(1000, 10**12)
    assert search.found == len(all_solutions(puzzle))
