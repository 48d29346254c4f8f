"""A solver too plain to be wrong: try every Latin square, and ask the verifier."""

from functools import cache
from itertools import permutations

from skycage.verify import is_solution


@cache
def latin_squares(digits):
    """In reading order."""
    squares = [()]
    for _ in digits:
        squares = [
            (*square, row)
            for square in squares
            for row in permutations(digits)
            if all(a != b for above in square for a, b in zip(above, row, strict=True))
        ]
    return [[list(row) for row in square] for square in squares]


def all_solutions(puzzle):
    return [grid for grid in latin_squares(puzzle.digits) if is_solution(puzzle, grid)]
