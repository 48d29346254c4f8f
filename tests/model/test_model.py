import pickle
from itertools import permutations, product

import pytest
from hypothesis import given

from skycage import Cage, Puzzle, PuzzleError, generate
from skycage.model.verify import is_solution, violations
from skycage.text.wording import said
from tests.random_puzzles import ALL_OPERATORS, planted, random_square, randoms
from tests.samples import CALCUDOKU, CALCUDOKU_SOLUTION, TOWERS

PAIR = [(0, 0), (0, 1)]


@given(randoms)
def test_a_puzzle_is_a_value(rng):
    puzzle = planted(rng, rng.randint(1, 6))[0].replace(id="x", meta={"a": [1]})
    for copy in (eval(repr(puzzle)), pickle.loads(pickle.dumps(puzzle))):
        assert (copy, hash(copy), copy.id, copy.meta) == (puzzle, hash(puzzle), "x", {"a": [1]})


def test_a_puzzle_is_immutable():
    with pytest.raises(AttributeError):
        TOWERS.size = 5
    with pytest.raises(TypeError):
        TOWERS.meta["a"] = 1


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: Puzzle(26), "size must be 1 to 25"),
        (lambda: Puzzle(True), "whole number"),
        (lambda: Puzzle(5, top=[7, 1, 1, 1, 1]), "above column 1 is 7"),
        (lambda: Puzzle(3, left=[1, 2]), "3 items, not 2"),
        (lambda: Puzzle(2, givens=[[3, None], [None, None]]), "r1c1 holds 3"),
        (lambda: Puzzle(2, marks=[[[], [5]], [[], []]]), "r1c2 holds 5"),
        (lambda: Puzzle(3, digits=[1, 1, 2]), "3 different numbers"),
        (lambda: Puzzle(3, parks=2), "not supported"),
        (lambda: Puzzle(3, parks=1, digits=[1, 2, 3]), "not supported"),
        (lambda: Puzzle(4, boxes=(2, 3)), "4 cells"),
        (lambda: Puzzle(2, cages=[Cage("+", 3, PAIR), Cage("=", 1, PAIR[1:])]), "two cages"),
        (lambda: Puzzle(1, cages=[Cage("+", 3, PAIR)]), "outside the 1x1"),
        (lambda: Cage("+", 3, [(0, 0), (1, 1)]), "not connected"),
        (lambda: Cage("+", 3, [(0, 0), (0, 0)]), "twice"),
        (lambda: Cage("+", 3, [(0, -1)]), "outside"),
        (lambda: Cage("+", 3, []), "at least one"),
        (lambda: Cage("=", 3, PAIR), "needs an operator"),
        (lambda: Cage("<", 3, PAIR), "not an operator"),
        (lambda: Cage("+", 10**1000, PAIR), "1,000 digits"),
    ],
)
def test_what_cannot_be_a_puzzle_is_refused(build, cause):
    with pytest.raises(PuzzleError, match=cause):
        build()


def verifier_accepts(cage, digits):
    size = 9
    grid = [[None] * size for _ in range(size)]
    for (r, c), digit in zip(cage.cells, digits, strict=True):
        grid[r][c] = digit
    broken = violations(Puzzle(size, cages=[cage]), grid)
    return not any(fault.id == "violation.cage" for fault, _ in broken)


@pytest.mark.parametrize("op", ALL_OPERATORS)
def test_the_model_and_the_verifier_agree_on_cages(op):
    for length in (2,) if op == "mod" else (2, 3):
        lowest = 0 if op == "^" and length > 2 else -2
        for digits, target in product(product(range(lowest, 4), repeat=length), range(-3, 10)):
            cage = Cage(op, target, [(0, c) for c in range(length)])
            assert cage.holds(digits) == verifier_accepts(cage, digits), (digits, target)


def test_powers_are_evaluated_from_the_right():
    for digits in product(range(4), repeat=3):
        made = {a ** (b**c) for a, b, c in permutations(digits)}
        for target in {*range(30), *made}:
            assert Cage("^", target, [(0, 0), (0, 1), (0, 2)]).holds(digits) == (target in made)


@given(randoms)
def test_the_model_and_the_verifier_agree_on_grids(rng):
    puzzle, grid = planted(rng, rng.randint(2, 6))
    assert is_solution(puzzle, grid)
    other = random_square(rng, puzzle.size, puzzle.digits)
    for clue in puzzle.clues:
        holds = clue.holds([other[r][c] for r, c in clue.cells])
        bare = Puzzle(puzzle.size, digits=puzzle.digits)
        vars(bare)["clues"] = (clue,)
        assert holds == is_solution(bare, other)


def test_the_verifier_names_each_broken_rule():
    grid = [row[:] for row in CALCUDOKU_SOLUTION]
    grid[0][0] = 2
    assert [said(fault) for fault, _ in violations(CALCUDOKU, grid)] == [
        "2 is repeated in row 1, at r1c1 and r1c3.",
        "2 is repeated in column 1, at r1c1 and r3c1.",
        "2 and 4 do not fit the 3− cage at r1c1.",
    ]
    assert not is_solution(CALCUDOKU, CALCUDOKU_SOLUTION[:3])


def test_other_clues_lose_what_was_found_about_the_old_ones():
    (made,) = generate("towers", 4, seed=1)
    made = made.replace(meta={**made.meta, "title": "Monday"})
    for changed in (made.replace(top=()), made.replace(diagonals=True)):
        assert (changed.id, changed.meta) == (None, {"title": "Monday"})
    for same in (made.replace(entries=made.meta["solution"]), made.replace(top=list(made.top))):
        assert (same.id, same.meta) == (made.id, made.meta)
    assert made.replace(id="mine").replace(top=()).id == "mine"
    assert made.replace(top=(), meta={"level": "hard"}).meta == {"level": "hard"}
