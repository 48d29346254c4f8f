import random
import re

import pytest
from hypothesis import given, settings

import skycage
from skycage import Cage, Puzzle
from skycage.analysis.solver_queries import some_solutions
from skycage.deadline import NEVER
from skycage.kernel import COMPILED
from skycage.reasoning.ladder import LADDER
from skycage.reasoning.reasoner import Reasoner
from skycage.reasoning.steps import worded
from skycage.reasoning.wording import WRITERS
from tests.random_puzzles import planted, random_calcudoku, random_towers, randoms
from tests.samples import CALCUDOKU, ROOT


def assert_follows_from_what_it_cites(reasoner, step):
    """With only the cited clues and candidates, no grid goes against the step."""
    puzzle, pencil = reasoner.puzzle.replace(givens=()), reasoner.pencil
    clues = list({c: None for number in step.clues for c in reasoner.finder.clues.members[number]})
    known = dict.fromkeys(range(pencil.cell_count), pencil.full)
    for cell, digits in step.reads:
        known[cell] &= pencil.mask(cell) | ~digits
    denials = [*step.removals, *((cell, ~(1 << digit)) for cell, digit in step.placements)]
    assert denials
    for denied, digits in denials:
        limits = {
            divmod(c, puzzle.size): m & (digits if c == denied else m) for c, m in known.items()
        }
        assert not some_solutions(puzzle, NEVER, 1, clues, limits), step.technique


def follow(puzzle, depth):
    """Check each step of the path as a reader meets it, and return the techniques."""
    with Reasoner(puzzle) as reasoner:
        reasoner.advance(depth=depth)
        path = reasoner.path() if depth else list(reasoner.pencil.steps)
        for step in worded(reasoner, path):
            assert step.text.endswith(".")
        reasoner.rewind()
        for step in path:
            assert_follows_from_what_it_cites(reasoner, step)
            reasoner.pencil.apply(step)
    return {step.technique for step in path}


@given(randoms)
@settings(max_examples=150)
def test_each_step_follows_from_what_it_cites(rng):
    puzzle, _ = planted(rng, rng.randint(1, 6))
    follow(puzzle, depth=3 if skycage.solve(puzzle).status == "unique" else 0)


@pytest.mark.skipif(not COMPILED, reason="too slow without the compiled kernel")
def test_every_technique_is_met_and_is_sound():
    rng, met = random.Random(0), set()
    rare = {"jellyfish", "hidden-quad"}
    for _ in range(3000):
        size = rng.randint(5, 8)
        operators = rng.choice([("+", "-", "*", "/"), ("+",), ("*",)])
        lengths = rng.choice([(1, 2, 2, 3), (2, 3, 4), (1, 2, 3, 9)])
        calcudoku = random_calcudoku(rng, size, lengths=lengths, operators=operators)
        for puzzle in (calcudoku, random_towers(rng, size)):
            depth = int(size < 7 and skycage.solve(puzzle).status == "unique")
            with Reasoner(puzzle) as reasoner:
                reasoner.advance(depth=depth)
                is_new = {step.technique for step in reasoner.pencil.steps} - met
            met |= follow(puzzle, depth) if is_new else set()
        if met | rare == set(LADDER):
            break
    assert met | rare == set(LADDER)


def test_every_technique_is_worded_and_documented():
    page = (ROOT / "docs/techniques.md").read_text(encoding="utf-8")
    documented = dict(re.findall(r"^\| `([\w-]+)` \| (\d+)", page, re.MULTILINE))
    assert documented == {name: str(rung.base) for name, rung in LADDER.items()}
    assert set(LADDER) <= set(WRITERS)


@given(randoms)
def test_an_explanation_ends_in_the_solution(rng):
    puzzle, grid = planted(rng, rng.randint(2, 5))
    found = skycage.explain(puzzle)
    placed = {(r, c): digit for step in found for r, c, digit in step.placements}
    assert all(grid[r][c] == digit for (r, c), digit in placed.items())
    assert all(grid[r][c] != digit for step in found for r, c, digit in step.eliminations)
    givens = sum(digit is not None for row in puzzle.givens for digit in row)
    assert (len(placed) + givens == puzzle.size**2) == (found.status == "unique")


def test_steps_that_lead_nowhere_are_dropped():
    rng, dropped = random.Random(0), 0
    for _ in range(20):
        with Reasoner(random_calcudoku(rng, 5)) as reasoner:
            reasoner.advance()
            steps, path = reasoner.pencil.steps, reasoner.path()
            needed = {need for step in path for need in step.needs}
            assert all(step.placements or steps.index(step) in needed for step in path)
            dropped += len(steps) - len(path)
    assert dropped


def test_a_line_total_shows_its_arithmetic():
    cages = [Cage("+", 9, [(0, 0), (0, 1), (0, 2)]), Cage("+", 11, [(0, 3), (0, 4), (0, 5)])]
    with Reasoner(Puzzle(7, cages=cages)) as reasoner:
        reasoner.finder.keep_only(frozenset({"line-total"}))
        assert not reasoner.advance()  # 28 - 20 is no digit
    cages[1] = Cage("+", 15, cages[1].cells)
    with Reasoner(Puzzle(7, cages=cages)) as reasoner:
        reasoner.finder.keep_only(frozenset({"line-total"}))
        reasoner.advance()
        (step,) = worded(reasoner, reasoner.pencil.steps[:1])
    assert step.text == (
        "Row 1 adds up to 28. The 9+ and 15+ cages take 24, which leaves 4 for r1c7. "
        "So r1c7 can only be 4."
    )


def test_the_simplest_step_comes_first():
    first, second = skycage.explain(CALCUDOKU).steps[:2]
    assert first.text == "r1c3 is 2, as its one-cell cage says."
    assert (first.placements, first.cells, first.trial) == ([(0, 2, 2)], [(0, 2)], False)
    assert second.technique == "cage-combinations"
