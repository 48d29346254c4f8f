"""The rules `distinct` and `any_operator`, from the model to the generator."""

import pickle
from random import Random
from unittest.mock import patch

import pytest

import skycage
from skycage import Cage, Puzzle
from skycage.solver import enumeration
from tests.oracle import all_solutions
from tests.random_puzzles import hurried_stages, misprinted, ruled_calcudoku, ruled_puzzle

CORNER = [(0, 0), (0, 1), (1, 0)]


def digits_in_corner(puzzle):
    return {tuple(sorted(grid[r][c] for r, c in CORNER)) for grid in skycage.solutions(puzzle)}


def test_distinct_forbids_a_repeat_that_the_lines_allow():
    puzzle = Puzzle(4, cages=[Cage("+", 7, CORNER)])
    assert digits_in_corner(puzzle) == {(1, 2, 4), (1, 3, 3), (2, 2, 3)}
    assert digits_in_corner(puzzle.replace(distinct=True)) == {(1, 2, 4)}


def test_any_operator_lets_a_long_cage_hide_minus_and_divide():
    puzzle = Puzzle(4, cages=[Cage("?", 1, CORNER)])
    assert digits_in_corner(puzzle) == set()
    differences, quotients = {(1, 1, 3), (1, 2, 4)}, {(1, 2, 2), (1, 3, 3), (1, 4, 4), (2, 2, 4)}
    assert digits_in_corner(puzzle.replace(any_operator=True)) == differences | quotients


def test_the_rules_are_kept_and_can_be_taken_off():
    plain = Puzzle(4, cages=[Cage("?", 7, CORNER)])
    ruled = plain.replace(distinct=True, any_operator=True)
    assert ruled != plain
    assert ruled.cages == plain.cages
    assert eval(repr(ruled)) == skycage.parse(skycage.convert(ruled, "json")) == ruled
    assert pickle.loads(pickle.dumps(ruled)).clues == ruled.clues
    assert Puzzle(4, cages=ruled.clues) == plain
    assert Puzzle(4, cages=ruled.clues).clues == plain.clues


@pytest.mark.parametrize("stages", [enumeration.STAGES, hurried_stages()])
def test_solutions_match_the_oracle_whatever_rules_came_before(stages):
    rng = Random(0)
    with patch.multiple(enumeration, STAGES=stages):
        for _ in range(150):
            puzzle = ruled_puzzle(rng, 4)
            assert sorted(skycage.solutions(puzzle)) == all_solutions(puzzle)


def test_the_corrections_of_an_audit_work_under_the_rules():
    rng, tried = Random(1), 0
    for _ in range(40):
        puzzle = misprinted(rng, ruled_calcudoku(rng, 4)[0])
        for suspect in skycage.audit(puzzle).suspects:
            if "target" in (suspect.correction or {}):
                others = [cage for cage in puzzle.cages if cage.cells != suspect.cells]
                meant = Cage(**suspect.correction, cells=suspect.cells)
                status = skycage.solve(puzzle.replace(cages=[*others, meant])).status
                assert status == ("unique" if suspect.unique else "multiple")
                tried += 1
    assert tried > 10


def generated(**rule):
    puzzles = list(skycage.generate("calcudoku", 4, "medium", 6, 1, cage_sizes=(2, 4), **rule))
    assert all(all_solutions(puzzle) == [puzzle.meta["solution"]] for puzzle in puzzles)
    with pytest.raises(skycage.PuzzleError, match="does not apply to towers"):
        skycage.generate("towers", **rule)
    return puzzles


def test_generating_without_repeats_in_cages():
    for puzzle in generated(distinct=True):
        assert puzzle.distinct
        grid = puzzle.meta["solution"]
        assert all(len({grid[r][c] for r, c in g.cells}) == len(g.cells) for g in puzzle.cages)


def test_generated_tomtom_puzzles_need_their_rule():
    puzzles = generated(any_operator=True)
    assert {cage.op for puzzle in puzzles for cage in puzzle.cages} <= {"?", "="}
    assert any(skycage.count(puzzle.replace(any_operator=False)) == 0 for puzzle in puzzles)
