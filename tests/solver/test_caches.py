"""An answer never depends on what the process was asked before."""

import random
from contextlib import contextmanager
from unittest.mock import patch

import numpy
import pytest
from hypothesis import given, settings

import skycage
from skycage import Cage, Puzzle, PuzzleError
from skycage.kernel import COMPILED
from skycage.model.grid import connected_to
from skycage.model.verify import complaint_about
from skycage.reasoning.reasoner import WORKBENCHES
from skycage.solver.engine import ENGINES
from tests.oracle import latin_squares, ranks_at
from tests.random_puzzles import ALL_OPERATORS, any_puzzle, lopsided_puzzle, randoms, target_for

QUESTIONS = [
    skycage.solve,
    skycage.count,
    skycage.hint,
    skycage.explain,
    skycage.grade,
    skycage.audit,
    skycage.candidates,
]


@contextmanager
def empty_pools():
    with patch.object(ENGINES, "idle", {}), patch.object(WORKBENCHES, "idle", {}):
        yield


def alone(question, puzzle):
    with empty_pools():
        return question(puzzle)


def test_a_cage_that_covers_a_line_does_not_share_the_table_of_one_that_does_not():
    with empty_pools():
        ids = ["4:_bbce_aba,a11a13a16", "4:b_3baa_ac_c,m24a11a1a18"]
        assert [skycage.solve(skycage.parse(text)).status for text in ids] == ["multiple"] * 2


@given(randoms)
@settings(max_examples=8 if COMPILED else 1)
def test_any_sequence_of_questions_is_answered_as_each_is_alone(rng):
    """The sequences are long and of one size, because a wrong key only shows when two collide."""
    size = rng.choice([3, 3, 4])
    with empty_pools():
        for _ in range(300):
            puzzle = rng.choice([any_puzzle, *[lopsided_puzzle] * 7])(rng, size)
            for question in rng.sample(QUESTIONS, 2):
                assert question(puzzle) == alone(question, puzzle)


def connected_shapes(size):
    cells = [divmod(index, size) for index in range(size * size)]
    for chosen in range(1, 2 ** len(cells)):
        shape = [cell for index, cell in enumerate(cells) if chosen >> index & 1]
        if len(connected_to(shape[0], shape)) == len(shape):
            yield shape


def digit_sets(size, shape):
    """The digits that the shape has in some square, in any order, with the number of squares."""
    ranks = ranks_at(latin_squares(size), shape)
    codes = ((size + 1) ** ranks.astype(int)).sum(axis=1)
    _, examples, totals = numpy.unique(codes, return_index=True, return_counts=True)
    return list(zip((ranks[examples] + 1).tolist(), totals.tolist(), strict=True))


@pytest.mark.parametrize("size", [2, 3, 4] if COMPILED else [2, 3])
def test_every_cage_shape_is_counted_rightly_with_warm_caches(size, request):
    """A 4x4 has 11,506 shapes, which take minutes. Without --exhaustive, it gets a sample."""
    rng = random.Random(size)
    shapes = list(connected_shapes(size))
    rng.shuffle(shapes)
    for shape in shapes if request.config.getoption("--exhaustive") else shapes[:300]:
        choices = digit_sets(size, shape)
        for op in ALL_OPERATORS:
            if op != "mod" or len(shape) == 2:
                target = target_for(rng, op, rng.choice(choices)[0])
                cage = Cage(op, 1 if target is None else target, shape)
                expected = sum(n for digits, n in choices if not complaint_about(cage, digits))
                assert skycage.count(Puzzle(size, cages=[cage])) == expected, cage


ROW = [(0, 0), (0, 1)]
FIRST = [4, None, None, None]


@pytest.mark.parametrize(
    "twins",
    [
        # The pools' key: digits and houses.
        [{}, {"digits": range(4)}, {"diagonals": True}, {"boxes": (2, 2)}, {"boxes": (1, 4)}],
        # A cage's definition: operator, target and length.
        [{"cages": [Cage(op, 3, ROW)]} for op in ALL_OPERATORS],
        [{"cages": [Cage("+", 7, ROW + [(0, 2)] * longer)]} for longer in (0, 1)],
        # A test's definition: the whole clue.
        [{"cages": [Cage("mod", target, ROW)]} for target in (0, 1, 2)],
        # A line's definition: each end's target, and how towers are counted.
        [{"left": FIRST}, {"right": FIRST}, {"left": FIRST, "right": FIRST}],
        [{"left": FIRST}, {"left": FIRST, "sums": True}],
        [{"left": FIRST, "digits": range(4)}, {"left": FIRST, "parks": 1}],
    ],
)
def test_puzzles_that_differ_in_one_part_of_a_key_do_not_share_an_entry(twins):
    puzzles = [Puzzle(4, **fields) for fields in twins]
    with empty_pools():
        for question in (skycage.count, skycage.solve, skycage.explain):
            for puzzle in puzzles + puzzles[::-1]:
                assert question(puzzle) == alone(question, puzzle)


def test_a_subclass_cannot_change_the_rules():
    class OddCage(Cage):
        def holds(self, digits):
            return digits[0] % 2 == 1

    class Jigsaw(Puzzle):
        houses = ()

    with pytest.raises(PuzzleError, match=r"OddCage overrides Cage\.holds"):
        Puzzle(3, cages=[OddCage("+", 3, ROW)])
    with pytest.raises(PuzzleError, match=r"Jigsaw overrides Puzzle\.houses"):
        Jigsaw(3)


def test_a_subclass_that_keeps_the_rules_is_solved():
    class ColouredCage(Cage):
        colour = "red"

    class TitledPuzzle(Puzzle):
        title = "Friday"

    assert skycage.count(TitledPuzzle(3, cages=[ColouredCage("+", 3, ROW)])) == 4
