"""Prompts, and models that other solvers have to solve to the same grids."""

import os
import re
import shutil
import subprocess
from itertools import combinations_with_replacement
from random import Random
from typing import get_args

import pytest
from hypothesis import given

from skycage import Cage, Puzzle, PuzzleError, convert, count, generate, solutions
from skycage.files.writers import WRITERS, WriterName, dimacs
from skycage.files.writers.exact_totals import exact_options
from skycage.model import OPERATORS
from skycage.model.verify import complaint_about
from tests.random_puzzles import any_puzzle, lopsided_puzzle, randoms, ruled_puzzle

ROW = [(0, 0), (0, 1), (0, 2)]
BENT = [(0, 0), (0, 1), (1, 1)]
CORNERS = [
    Puzzle(1),
    Puzzle(1, parks=1, top=[1]),
    Puzzle(2, cages=[Cage("=", 3, [(0, 0)])]),
    Puzzle(3, cages=[Cage("?", 10**30, ROW)]),
    Puzzle(3, sums=True, left=[10**30, None, None]),
    Puzzle(3, digits=[-2, -1, 0], sums=True, right=[-3, None, 0]),
    Puzzle(3, digits=[-9999, 5000, 9999], cages=[Cage("*", -(9999**2) * 5000, BENT)]),
    Puzzle(3, digits=[-9999, 1, 9999], cages=[Cage("/", -1, BENT)]),
    Puzzle(3, digits=[-2, 1, 3], cages=[Cage("mod", -1, ROW[:2])]),
    Puzzle(3, digits=[-2, 1, 3], cages=[Cage("|", -1, BENT)]),
    Puzzle(3, parks=1, cages=[Cage("^", 0, BENT)], top=[None, None, 1]),
    Puzzle(3, parks=1, cages=[Cage("/", 0, BENT)]),
    Puzzle(3, cages=[Cage("?", 1, BENT)], any_operator=True),
    Puzzle(3, cages=[Cage("-", 1, BENT), Cage("+", 5, [(2, 0), (2, 1)])], distinct=True),
    Puzzle(4, diagonals=True, boxes=(2, 2), entries=[[1] * 4] * 4),
]


def any_rules(rng):
    return rng.choice([any_puzzle, lopsided_puzzle, ruled_puzzle])(rng, rng.choice([2, 3, 4, 4, 5]))


def sat_grids(puzzle):
    """A grid for each model of the whole formula, read as the file's comments say."""
    pytest.importorskip("pysat")
    from pysat.formula import CNF
    from pysat.solvers import Glucose42

    text, size = convert(puzzle, "dimacs"), puzzle.size
    formula = CNF(from_string=text)
    assert f"\np cnf {formula.nv} {len(formula.clauses)}\n" in text
    digits = [int(digit) for digit in re.search("c digits: (.*)", text)[1].split()]
    with Glucose42(bootstrap_with=formula) as solver:
        for model in solver.enum_models():
            cells = [digits[(literal - 1) % size] for literal in model[: size**3] if literal > 0]
            yield [cells[start : start + size] for start in range(0, size**2, size)]


def minizinc_grids(puzzle):
    done = subprocess.run(
        [
            "minizinc",
            "--all-solutions",
            "--non-unique",
            "--time-limit",
            "20000",
            "--input-from-stdin",
        ],
        input=convert(puzzle, "minizinc"),
        capture_output=True,
        encoding="ascii",
    )
    assert done.returncode == 0, done.stderr
    *grids, ending = done.stdout.split("----------\n")
    assert ending == ("==========\n" if grids else "=====UNSATISFIABLE=====\n")
    return [[list(map(int, row.split())) for row in grid.splitlines()] for grid in grids]


needs_minizinc = pytest.mark.skipif(
    not (shutil.which("minizinc") or os.environ.get("CI")), reason="MiniZinc is not installed"
)
SOLVERS = [sat_grids, pytest.param(minizinc_grids, marks=needs_minizinc)]


@pytest.mark.parametrize("grids_of", SOLVERS)
@pytest.mark.parametrize("puzzle", CORNERS)
def test_corners_of_the_rules(grids_of, puzzle):
    assert sorted(grids_of(puzzle)) == sorted(solutions(puzzle))


@given(rng=randoms)
def test_dimacs_has_one_model_for_each_solution(rng):
    if count(puzzle := any_rules(rng), limit=600).exact:
        assert sorted(sat_grids(puzzle)) == sorted(solutions(puzzle))


@needs_minizinc
@pytest.mark.parametrize("seed", range(30))
def test_minizinc_prints_each_solution_once(seed):
    rng = Random(seed)
    while not count(puzzle := any_rules(rng), limit=600).exact:
        pass
    assert sorted(minizinc_grids(puzzle)) == sorted(solutions(puzzle))


@pytest.mark.parametrize("grids_of", SOLVERS)
@pytest.mark.parametrize(("kind", "size"), [("calcudoku", 9), ("towers", 6)])
def test_puzzles_of_an_everyday_size(grids_of, kind, size):
    (puzzle,) = generate(kind, size, "medium", seed=1)
    assert list(grids_of(puzzle)) == [puzzle.meta["solution"]]


@pytest.mark.parametrize("length", [3, 4, 5])
@pytest.mark.parametrize("digits", [(0, 1, 2, 3), (0, 2, 4), (1, 2, 3, 4), (2, 3, 9)])
def test_powers_as_totals(length, digits):
    for target in (-1, 0, 1, 2, 3, 4, 8, 9, 16, 81, 256, 512, 65536):
        cage = Cage("^", target, [(0, column) for column in range(length)])
        options = exact_options("^", target, length, digits)
        for filling in combinations_with_replacement(digits, length):
            ranks = [digits.index(digit) for digit in filling]
            holds = any(
                all(least <= sum(weights[r] for r in ranks) for weights, least, _, _ in option)
                for option in options
            )
            assert holds == (not complaint_about(cage, list(filling))), (target, filling)


def test_a_formula_that_is_too_large_is_refused(monkeypatch):
    monkeypatch.setattr(dimacs, "MAX_CLAUSES", 10_000)
    with pytest.raises(PuzzleError, match="10,000 clauses; minizinc can"):
        convert(Puzzle(16), "dimacs")


def test_a_prompt_states_each_rule_and_clue():
    plain = Puzzle(4, cages=[Cage("?", 6, BENT)], top=[2, None, None, None])
    changes = [
        {},
        *({rule: True} for rule in ("sums", "diagonals", "distinct", "any_operator")),
        {"parks": 1},
        {"digits": [0, 1, 2, 3]},
        {"boxes": (2, 2)},
        {"boxes": (1, 4)},
        {"givens": [[1, None, None, None], *[[None] * 4] * 3]},
        {"top": (), "bottom": plain.top},
        *({"cages": [Cage(op, 6, ROW[: 1 if op == "=" else 2])]} for op in OPERATORS),
    ]
    assert len({convert(plain.replace(**change), "prompt") for change in changes}) == len(changes)


@pytest.mark.parametrize("to", ["prompt", "dimacs", "minizinc"])
def test_nothing_but_the_puzzle_is_written(to):
    (puzzle,) = generate("towers", 4, "easy", seed=1)
    played = puzzle.replace(entries=puzzle.meta["solution"])
    assert convert(played, to) == convert(puzzle.replace(id=None, meta={}), to)


def test_the_type_of_the_option_lists_every_writer():
    assert set(get_args(WriterName)) == set(WRITERS)
