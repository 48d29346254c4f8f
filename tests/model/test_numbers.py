"""Every kind of number works as an argument, and anything else gets our own error."""

from decimal import Decimal
from fractions import Fraction

import numpy
import pytest

import skycage
from skycage import Cage, Puzzle, PuzzleError
from tests.samples import CALCUDOKU

WHOLE_ARGUMENTS = {
    "size": lambda n: Puzzle(n),
    "target": lambda n: Cage("=", n, [(n, n)]),
    "limit": lambda n: skycage.count(Puzzle(4), limit=n),
    "count": lambda n: list(skycage.generate("towers", 4, count=n, seed=0)),
    "seed": lambda n: next(skycage.generate("towers", 4, seed=n)).meta,
    "step": lambda n: skycage.draw(CALCUDOKU, step=n),
    "per_page": lambda n: skycage.book(CALCUDOKU, per_page=n)[:4],
}


@pytest.mark.parametrize("name", WHOLE_ARGUMENTS)
def test_a_whole_number_may_have_any_type(name):
    call = WHOLE_ARGUMENTS[name]
    for kind in (float, numpy.uint8, numpy.float32, Fraction, Decimal):
        assert repr(call(kind(4))) == repr(call(4))
    for wrong in (4.5, "4", True, numpy.True_, numpy.array([4, 4]), float("nan"), 4j):
        with pytest.raises(PuzzleError, match="whole number"):
            call(wrong)


def test_a_limit_at_the_top_of_its_type_does_not_wrap():
    counted = skycage.count(Puzzle(4), limit=numpy.uint8(255))
    assert (counted, counted.exact) == (255, False)


def test_a_timeout_may_have_any_type():
    for timeout in (numpy.int64(60), numpy.float32(60), Fraction(60), Decimal(60), 10**400):
        assert skycage.solve(CALCUDOKU, timeout=timeout).status == "unique"
    for wrong in ("1", -1, float("nan"), [1]):
        with pytest.raises(PuzzleError, match="number of seconds"):
            skycage.solve(CALCUDOKU, timeout=wrong)


def test_a_flag_may_be_numpys():
    puzzle = Puzzle(4, diagonals=numpy.True_, sums=numpy.False_)
    assert skycage.convert(puzzle, "json") == '{"version":1,"size":4,"diagonals":true}\n'
