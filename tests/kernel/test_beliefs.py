from random import Random

import pytest

from skycage import Cage, Puzzle, solve
from skycage.kernel import COMPILED
from skycage.runtime.deadline import NEVER
from skycage.solver.engine import Engine
from skycage.solver.guidance import Guide
from tests.random_puzzles import planted, random_calcudoku


def guide_for(puzzle):
    engine = Engine(puzzle)
    engine.load(puzzle, puzzle.clues, None)
    assert engine.network.propagate()
    return engine, Guide(engine, NEVER)


@pytest.mark.skipif(not COMPILED, reason="too slow without the compiled kernel")
def test_one_round_guesses_most_of_a_large_grid_that_propagation_leaves_open():
    puzzle = random_calcudoku(Random(1), 14, lengths=(2, 2, 3, 3, 4))
    engine, guide = guide_for(puzzle)
    assert sum(mask.bit_count() > 1 for mask in engine.board.masks()) > 150
    guide.advise()
    digits = [digit for row in solve(puzzle).solution for digit in row]
    guessed = [guess.bit_length() for guess in guide.beliefs.guesses]
    assert sum(a == b for a, b in zip(digits, guessed, strict=True)) > 160


def test_every_guess_is_a_candidate_under_any_rules():
    rng = Random(0)
    for _ in range(30):
        engine, guide = guide_for(planted(rng, rng.choice([4, 5, 6]))[0])
        masks = engine.board.masks()
        for _ in range(3):
            guide.advise()
        assert engine.board.masks() == masks
        assert all(guess & mask for guess, mask in zip(guide.beliefs.guesses, masks, strict=True))


def test_a_cage_with_too_many_fillings_is_left_out():
    whole = [(r, c) for r in range(9) for c in range(9)]
    assert guide_for(Puzzle(9, cages=[Cage("+", 405, whole)]))[1].rounds_left == 0
