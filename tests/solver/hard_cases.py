"""Kinds of puzzle that stall or overflow other solvers, at any size, with their statuses."""

import random
from math import factorial, prod

from skycage import Cage, Puzzle
from tests.random_puzzles import random_cages, random_square


def block(rows, columns):
    return [(r, c) for r in rows for c in columns]


def changed(cages, index, target):
    cages = list(cages)
    cages[index] = Cage(cages[index].op, target, cages[index].cells)
    return cages


def hard_cases(size):
    rng = random.Random(size)
    span, total, half = range(size), size * (size + 1) // 2, size // 2
    grid = random_square(rng, size)

    def cage(op, cells):
        digits = [grid[r][c] for r, c in cells]
        return Cage(op, prod(digits) if op == "*" else sum(digits), cells)

    rows = [cage("+", block([r], span)) for r in span]
    halves = [cage("+", block([r], part)) for r in span for part in (span[:half], span[half:])]
    hidden = [cage("?", half_row.cells) for half_row in halves]
    products = [cage("*", block(part, [c])) for c in span for part in (span[:half], span[half:])]
    sums = random_cages(rng, grid, (3, 4, 5), ("+",))
    whole = block(span, span)
    yield "whole rows", "multiple", rows
    yield "a row off by one", "none", changed(rows, -1, total + 1)
    yield "a row one short", "none", changed(rows, half, total - 1)
    yield "half a row off by one", "none", changed(halves, -1, halves[-1].target + 1)
    yield "a hidden half row off by one", "none", changed(hidden, -1, hidden[-1].target + 1)
    yield "half a column doubled", "none", changed(products, -1, products[-1].target * 2)
    yield "small sums off by one", "none", changed(sums, half, sums[half].target + 1)
    yield "two rows multiplied", "multiple", [cage("*", block([0, 1], span)), *rows[2:]]
    yield (
        "two rows and a prime",
        "none",
        [Cage("*", factorial(size) ** 2 * 29, block([0, 1], span))],
    )
    yield "two rows doubled", "none", [Cage("*", factorial(size) ** 2 * 2, block([0, 1], span))]
    yield "the grid added", "multiple", [cage("+", whole)]
    yield "the grid off by one", "none", [Cage("+", total * size + 1, whole)]
    yield "the grid multiplied", "multiple", [cage("*", whole)]
    yield "all but a corner", "multiple", [cage("*", whole[1:])]
    yield "a target that wraps", "none", changed(rows, -1, total + 2**64)
    yield "a target of 1,000 digits", "none", [Cage("?", 2**3320, whole)]
    yield "a wide hidden sum", "multiple", [cage("?", whole[: size + 3])]
    yield "a wide product", "multiple", [cage("*", whole[: size + half])]
    yield "a square added", "multiple", [cage("+", block(span[:half], span[:half]))]
    yield "a square multiplied", "multiple", [cage("*", block(span[:half], span[:half]))]
    yield "a long subtraction", "multiple", [Cage("-", 2 * size - total, whole[:size])]
    yield "a long subtraction, odd", "none", [Cage("-", 2 * size - total - 1, whole[:size])]
    yield "a long division", "none", [Cage("/", 2, whole[:size])]
    yield "a long power", "multiple", [Cage("^", 8, whole[:size])]
    yield "a long power of nothing", "none", [Cage("^", 31, whole[:size])]
    yield "a long or", "none", [Cage("|", 7, whole[:size])]


def hard_puzzles(size):
    """(name, status, puzzle), for a size of at least 8."""
    for name, status, cages in hard_cases(size):
        yield name, status, Puzzle(size, cages=cages)
    rest = [None] * (size - 1)
    doomed = [[1, 2, *rest[1:]], *[[None] * size] * (size - 1)]
    yield "an empty grid", "multiple", Puzzle(size)
    yield "one clue", "multiple", Puzzle(size, top=[3, *rest])
    yield "one long sight", "multiple", Puzzle(size, top=[size - 2, *rest])
    yield "facing clues", "multiple", Puzzle(size, left=[4, *rest], right=[size - 4, *rest])
    yield "facing clues too large", "none", Puzzle(size, left=[4, *rest], right=[size - 2, *rest])
    yield "a doomed line", "none", Puzzle(size, left=[2, *rest], givens=doomed)
    yield "a sum of heights", "multiple", Puzzle(size, sums=True, left=[3 * size, *rest])
    yield "a huge sum of heights", "none", Puzzle(size, sums=True, left=[2**32 + size, *rest])
    yield "a park and a full count", "none", Puzzle(size, parks=1, left=[size, *rest])
    yield "diagonals", "multiple", Puzzle(size, diagonals=True)
