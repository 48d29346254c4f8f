"""Each propagator against brute force, for strength as well as soundness."""

import json
import os
import subprocess
import sys
from itertools import permutations, product

import pytest
from hypothesis import given, settings

from skycage import Cage, Puzzle
from skycage.kernel import COMPILED
from skycage.reasoning.reasoner import Reasoner
from skycage.solver import engine as engines
from skycage.solver.engine import Engine
from tests.random_puzzles import (
    ALL_OPERATORS,
    misprinted,
    planted,
    random_cages,
    random_rim,
    random_rules,
    random_square,
    randoms,
)
from tests.samples import ROOT


def random_limits(rng, puzzle, cells, grid=None):
    """Random masks, which keep the grid's digits if there is one."""
    limits = {cell: rng.getrandbits(puzzle.size) | rng.getrandbits(puzzle.size) for cell in cells}
    for r, c in cells if grid else ():
        limits[r, c] |= 1 << puzzle.digits.index(grid[r][c])
    return limits


def propagated(puzzle, limits, tables=True, exact_lines=True, matching=False):
    """Each cell's candidates at the fixed point, or None on a contradiction.

    Without `tables` a clue is listed only when it has one filling left, so its propagator does the
    work. Without `exact_lines`, rim clues get the loose filter.
    """
    engine = Engine(puzzle)
    with pytest.MonkeyPatch.context() as patch:
        if not tables:
            patch.setattr(engines, "CACHED_CAGE_LIMIT", 0)
            patch.setattr(engines, "CACHED_LINE_LIMIT", 0)
            engine.builder.totals.table_limit = engine.builder.rim_clues.table_limit = 1
        if not exact_lines:
            engine.builder.rim_clues.set_limit = 0
        engine.load(puzzle, puzzle.clues, limits)
    engine.network.matching = matching
    if not (engine.possible and engine.network.propagate()):
        return None
    masks = enumerate(engine.board.masks())
    return {divmod(cell, puzzle.size): digits_in(puzzle, mask) for cell, mask in masks}


def digits_in(puzzle, mask):
    return {digit for rank, digit in enumerate(puzzle.digits) if mask >> rank & 1}


def supported(puzzle, limits, cells, holds):
    """Each cell's digits in some filling of these cells alone, or None if none exists."""
    clashing = [
        (i, j)
        for i, a in enumerate(cells)
        for j, b in enumerate(cells[:i])
        if a[0] == b[0] or a[1] == b[1]
    ]
    in_one_line = len({r for r, _ in cells}) == 1 and len(cells) == puzzle.size
    choices = [digits_in(puzzle, limits[cell]) for cell in cells]
    fillings = [
        filling
        for filling in (permutations(puzzle.digits) if in_one_line else product(*choices))
        if all(map(set.__contains__, choices, filling))
        and all(filling[i] != filling[j] for i, j in clashing)
        and holds(filling)
    ]
    return (
        dict(zip(cells, map(set, zip(*fillings, strict=True)), strict=True)) if fillings else None
    )


def restricted_to(cells, candidates):
    return candidates and {cell: candidates[cell] for cell in cells}


@given(randoms)
def test_a_cage_keeps_exactly_the_digits_of_its_fillings(rng):
    digits = random_rules(rng, 6).get("digits", ())
    grid = random_square(rng, 6, digits)
    cage = rng.choice(random_cages(rng, grid, (2, 3, 4), ALL_OPERATORS))
    puzzle = Puzzle(6, digits=digits, cages=[cage])
    puzzle = misprinted(rng, puzzle) if rng.random() < 0.3 else puzzle
    limits = random_limits(rng, puzzle, cage.cells)
    expected = supported(puzzle, limits, cage.cells, puzzle.cages[0].holds)
    assert restricted_to(cage.cells, propagated(puzzle, limits)) == expected


@pytest.mark.parametrize("tables", [True, False])
@given(rng=randoms)
def test_a_line_keeps_exactly_the_digits_of_its_fillings(tables, rng):
    size, parks, sums = rng.randint(3, 6), rng.randint(0, 1), rng.random() < 0.4
    rim = random_rim(
        rng, random_square(rng, size, range(1 - parks, size + 1 - parks)), 0.8, parks, sums
    )
    ends = {side: [rim[side][0]] + [None] * (size - 1) for side in ("left", "right")}
    puzzle = Puzzle(size, parks=parks, sums=sums, **ends)
    cells = puzzle.houses[0].cells
    limits = random_limits(rng, puzzle, cells)

    def holds(filling):
        return all(clue.holds([filling[c] for _, c in clue.cells]) for clue in puzzle.rim_clues)

    found = propagated(puzzle, limits, tables, matching=not puzzle.rim_clues)
    assert restricted_to(cells, found) == supported(puzzle, limits, cells, holds)


@given(randoms)
def test_matching_keeps_exactly_the_digits_of_a_house(rng):
    puzzle = Puzzle(6)
    cells = puzzle.houses[0].cells
    limits = {cell: rng.getrandbits(6) for cell in cells}
    expected = supported(puzzle, limits, cells, bool)
    assert restricted_to(cells, propagated(puzzle, limits, matching=True)) == expected


@pytest.mark.parametrize("exact_lines", [True, False])
@given(rng=randoms)
@settings(max_examples=150)
def test_the_loose_filters_lose_no_solution(exact_lines, rng):
    puzzle, grid = planted(rng, rng.randint(2, 7))
    cells = [cell for house in puzzle.houses[: puzzle.size] for cell in house.cells]
    limits = random_limits(rng, puzzle, cells, grid)
    found = propagated(puzzle, limits, False, exact_lines, matching=True)
    assert all(grid[r][c] in found[r, c] for r, c in cells)


def test_a_large_cage_knows_that_a_line_has_distinct_digits():
    puzzle = Puzzle(9, cages=[Cage("+", 29, [(0, c) for c in range(7)])])
    found = propagated(puzzle, None, tables=False)
    assert found[0, 0] == {1, 2, 3, 4, 5, 6, 8}
    assert found[0, 8] == {7, 9}


def test_the_loose_line_filter_applies_the_staircase():
    """To show 18 of 20 towers, the nearest can be at most 3 tall, the next at most 4, and so on."""
    puzzle = Puzzle(20, left=[18] + [None] * 19)
    found = propagated(puzzle, None)
    assert [max(found[0, c]) for c in range(3)] == [3, 4, 5]


# A script that prints results, node counts and work. With an argument it runs interpreted.
TRACE = """
import json, random, sys
if sys.argv[1:]:
    from tests.interpreted import prefer_sources
    prefer_sources()
from skycage.kernel import COMPILED
from skycage.solver.enumeration import Enumeration
from tests.random_puzzles import any_puzzle, random_calcudoku, random_towers

rng = random.Random(1)
puzzles = [any_puzzle(rng, 2 + n % 4) for n in range(60)]
puzzles += [random_calcudoku(rng, 9), random_towers(rng, 8, 1, 0.3)]
searches = [Enumeration(puzzle) for puzzle in puzzles]
trace = [(s.next(), s.next(), s.engine.search.nodes, s.engine.board.work) for s in searches]
import skycage
trace += [[step.text for step in skycage.explain(puzzle)] for puzzle in puzzles[:40]]
trace += [repr(next(skycage.generate(kind, 4, seed=1))) for kind in ("calcudoku", "towers")]
print(json.dumps([COMPILED, trace]))
"""


@pytest.mark.skipif(not COMPILED, reason="there is no compiled kernel to compare with")
def test_compiled_and_interpreted_give_the_same_results():
    compiled, interpreted = (
        json.loads(subprocess.check_output([sys.executable, "-c", TRACE, *flag], cwd=ROOT))
        for flag in ([], ["interpreted"])
    )
    assert (compiled[0], interpreted[0]) == (True, False)
    assert compiled[1] == interpreted[1]


@pytest.mark.skipif(not os.environ.get("SKYCAGE_BOUNDS_CHECKS"), reason="needs the checked build")
def test_the_checked_build_does_check():
    assert COMPILED
    with Reasoner(Puzzle(2)) as reasoner, pytest.raises(IndexError):
        reasoner.pencil.mask(4)
