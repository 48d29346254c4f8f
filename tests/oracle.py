"""A solver too plain to be wrong: list every Latin square, and ask the verifier about each."""

from functools import cache
from itertools import permutations

import numpy

from skycage.model.puzzle import filled_cells
from skycage.model.verify import complaint_about, is_solution


@cache
def latin_squares(size):
    """An array of all the squares over 0 to size - 1, in reading order. Up to 5x5 is practical."""
    rows = numpy.array(list(permutations(range(size))), dtype=numpy.int8)
    squares = rows[:, None, :]
    for _ in range(size - 1):
        fitting = [(squares != row).all(axis=(1, 2)) for row in rows]
        above, below = numpy.transpose(fitting).nonzero()
        squares = numpy.concatenate([squares[above], rows[below, None, :]], axis=1)
    return squares


def solution_ranks(puzzle):
    """The solutions as an array, with each digit given as its index in `puzzle.digits`."""
    squares = latin_squares(puzzle.size)
    for (r, c), digit in filled_cells(puzzle.givens).items():
        squares = squares[squares[:, r, c] == puzzle.digits.index(digit)]
    for house in puzzle.houses[2 * puzzle.size :]:
        squares = squares[(numpy.diff(numpy.sort(ranks_at(squares, house.cells))) > 0).all(axis=1)]
    for clue in sorted(puzzle.clues, key=lambda clue: len(clue.cells)):
        ranks = ranks_at(squares, clue.cells)
        # Many squares have the same digits in a clue's cells, so each choice is judged only once.
        codes = ranks @ puzzle.size ** numpy.arange(len(clue.cells))
        _, examples, choice_of = numpy.unique(codes, return_index=True, return_inverse=True)
        choices = numpy.array(puzzle.digits)[ranks[examples]].tolist()
        holds = numpy.array([not complaint_about(clue, digits) for digits in choices], dtype=bool)
        squares = squares[holds[choice_of]]
    return squares


def ranks_at(squares, cells):
    rows, columns = zip(*cells, strict=True)
    return squares[:, rows, columns]


def all_solutions(puzzle):
    """In reading order."""
    grids = numpy.array(puzzle.digits)[solution_ranks(puzzle)].tolist()
    assert all(is_solution(puzzle, grid) for grid in grids[:3])
    return grids
