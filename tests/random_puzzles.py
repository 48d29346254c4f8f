"""Seeded puzzles of every rule and mix, with any number of solutions."""

from functools import reduce
from math import prod
from operator import or_

from hypothesis import strategies

from skycage import Cage, Puzzle, solve
from skycage.model import SIDES
from skycage.model.grid import neighbours
from skycage.model.rim_clue import rim_clue_at
from skycage.solver.enumeration import STAGES

ALL_OPERATORS = ("+", "-", "*", "/", "?", "mod", "^", "|")
CLASSIC_OPERATORS = ("+", "-", "*", "/")

randoms = strategies.randoms(use_true_random=True)


def random_square(rng, size, digits=None):
    """Row by row, each a random matching of columns to the digits that they lack."""
    lacking = [set(digits or range(1, size + 1)) for _ in range(size)]

    def place(column, row, tried):
        for digit in rng.sample(sorted(lacking[column]), len(lacking[column])):
            if digit not in tried:
                tried.add(digit)
                if digit not in row or place(row[digit], row, tried):
                    row[digit] = column
                    return True
        return False

    square = []
    for _ in range(size):
        row = {}
        for column in range(size):
            place(column, row, set())
        square.append(sorted(row, key=row.get))
        for digit, column in row.items():
            lacking[column].remove(digit)
    return square


def random_regions(rng, size, lengths):
    free = {(r, c) for r in range(size) for c in range(size)}
    while free:
        region, length = [min(free)], rng.choice(lengths)
        free.remove(region[0])
        while len(region) < length and (
            near := [n for c in region for n in neighbours(c) if n in free]
        ):
            region.append(rng.choice(near))
            free.remove(region[-1])
        yield region


def target_for(rng, op, digits):
    """A target that these digits make, or None."""
    lead, *rest = sorted(digits, reverse=True)
    pair = len(digits) == 2
    if op == "?":
        return target_for(rng, rng.choice("+-*/" if pair else "+*"), digits)
    if op == "^":
        if min(digits) < 0:
            return digits[-1] ** lead if pair and lead >= 0 and digits[-1] != lead else None
        power = digits[0]
        for base in digits[1:]:
            if power > 200:
                return None
            power = base**power
        return power
    return {
        "+": sum(digits),
        "*": prod(digits),
        "-": lead - sum(rest),
        "/": lead // prod(rest) if prod(rest) and lead % prod(rest) == 0 else None,
        "mod": lead % rest[0] if pair and rest[0] else None,
        "|": reduce(or_, digits),
    }[op]


def random_cages(rng, grid, lengths=(1, 2, 2, 2, 3, 3, 4), operators=CLASSIC_OPERATORS):
    cages = []
    for region in random_regions(rng, len(grid), lengths):
        digits = [grid[r][c] for r, c in region]
        op = rng.choice(operators)
        if op == "^" and len(region) > 2 and min(grid[0]) < 0:
            op = "*"
        if op in "-/" and operators == CLASSIC_OPERATORS and len(region) != 2:
            op = rng.choice("+*")
        target = target_for(rng, op, digits) if len(region) > 1 else None
        cages.append(Cage("+", sum(digits), region) if target is None else Cage(op, target, region))
    return cages


def random_rim(rng, grid, share, parks=0, sums=False):
    def clue(side, line):
        digits = [grid[r][c] for r, c in rim_clue_at(len(grid), side, line, 0, sums, parks).cells]
        seen = {max(digits[: i + 1]) for i in range(len(digits))} - ({0} if parks else set())
        return sum(seen) if sums else len(seen) or None

    lines = range(len(grid))
    return {s: [clue(s, n) if rng.random() < share else None for n in lines] for s in SIDES}


def random_givens(rng, grid, share):
    return [[digit if rng.random() < share else None for digit in row] for row in grid]


def random_calcudoku(rng, size, **options):
    return Puzzle(size, cages=random_cages(rng, random_square(rng, size), **options))


def random_towers(rng, size, rim_share=0.7, given_share=0.1):
    grid = random_square(rng, size)
    givens = random_givens(rng, grid, given_share)
    return Puzzle(size, givens=givens, **random_rim(rng, grid, rim_share))


def random_rules(rng, size):
    rules = {"sums": rng.random() < 0.25, "diagonals": size > 3 and rng.random() < 0.15}
    if rng.random() < 0.2:
        rules["parks"] = 1
    elif rng.random() < 0.4:
        rules["digits"] = rng.sample(range(rng.choice([-3, 0, 1]), size + 4), size)
    heights = [height for height in range(2, size) if size % height == 0]
    if heights and rng.random() < 0.25:
        height = rng.choice(heights)
        rules["boxes"] = (height, size // height)
    return rules


def planted(rng, size):
    """A puzzle of any rules, and one of its solutions."""
    empty = Puzzle(size, **random_rules(rng, size))
    grid = random_square(rng, size, empty.digits)
    if empty.diagonals or empty.boxes:
        grid = solve(empty.replace(givens=[grid[0], *[[None] * size] * (size - 1)])).solution
    clues = {"givens": random_givens(rng, grid, rng.choice([0, 0, 0.1, 0.3]))}
    kind = rng.choice(["cages", "cages", "rim", "both"])
    if kind != "rim":
        lengths = rng.choice([(1, 2, 2, 3), (2, 3, 4), (2, 3, 5, 9), (2, 2, 3, size * size // 2)])
        cages = random_cages(rng, grid, lengths, ALL_OPERATORS)
        clues["cages"] = [cage for cage in cages if rng.random() < 0.93]
    if kind != "cages":
        clues |= random_rim(rng, grid, rng.choice([0.3, 0.7, 1]), empty.parks, empty.sums)
    return empty.replace(**clues), grid


def ruled_calcudoku(rng, size):
    """A Calcudoku with `distinct`, `any_operator` or both, and one of its solutions."""
    distinct, any_operator = rng.choice([(True, False), (False, True), (True, True)])
    grid, cages = random_square(rng, size), []
    for cage in random_cages(rng, grid, (1, 2, 3, 3, 4, 5), ("+", "*", "-", "/", "?")):
        if not distinct or len({grid[r][c] for r, c in cage.cells}) == len(cage.cells):
            is_hidden = any_operator and rng.random() < 0.7
            cages.append(Cage("?" if is_hidden else cage.op, cage.target, cage.cells))
    return Puzzle(size, cages=cages, distinct=distinct, any_operator=any_operator), grid


def misprinted(rng, puzzle):
    """The puzzle with one clue a little off."""
    if not puzzle.clues:
        return puzzle
    clue = rng.choice(puzzle.clues)
    target = clue.target + rng.choice([-1, 1])
    if isinstance(clue, Cage):
        others = [cage for cage in puzzle.cages if cage.cells != clue.cells]
        return puzzle.replace(cages=[*others, Cage(clue.op, target, clue.cells)])
    rim = list(getattr(puzzle, clue.side))
    rim[clue.line] = target if puzzle.sums else min(max(target, 1), puzzle.size)
    return puzzle.replace(**{clue.side: rim})


def ruled_puzzle(rng, size):
    """The same cages under any of the rules for cages, so that they meet in the caches."""
    puzzle, _ = ruled_calcudoku(rng, size)
    if rng.random() < 0.5:
        puzzle = puzzle.replace(distinct=rng.random() < 0.5, any_operator=rng.random() < 0.5)
    return misprinted(rng, puzzle) if rng.random() < 0.2 else puzzle


def any_puzzle(rng, size):
    puzzle, _ = planted(rng, size)
    return misprinted(rng, puzzle) if rng.random() < 0.3 else puzzle


def lopsided_puzzle(rng, size):
    """A puzzle from the corners that `any_puzzle` seldom reaches.

    Most have the classic digits and few operators, so that they meet in the same cached tables.
    """
    blank = Puzzle(size, **(random_rules(rng, size) if rng.random() < 0.25 else {}))
    grid = random_square(rng, size, blank.digits)
    lengths = rng.choice(
        [(size,), (size, size + 1), (size - 1, size + 2), (2, 2 * size), (1, 2), range(1, 10)]
    )
    operators = rng.choice([("+",), ("*",), ("+", "*"), CLASSIC_OPERATORS, ALL_OPERATORS])
    cover = rng.choice([0.3, 0.7, 1, 1])
    cages = [cage for cage in random_cages(rng, grid, lengths, operators) if rng.random() < cover]
    puzzle = blank.replace(
        cages=cages if rng.random() < 0.85 else (),
        givens=random_givens(rng, grid, rng.choice([0, 0, 0, 0.1, 0.6])),
        **random_rim(rng, grid, rng.choice([0, 0, 0, 0.15, 1]), blank.parks, blank.sums),
    )
    for _ in range(rng.choice([0, 0, 0, 1, 1, 3])):
        puzzle = misprinted(rng, puzzle)
    return puzzle


def hurried_stages(last_work=1):
    """The solver's stages, each of which ends at once but for the last before clause learning."""
    works = (1, 1, 1, last_work, 0)
    return [stage._replace(work=w, conflicts=0) for stage, w in zip(STAGES, works, strict=True)]
