import json
import random
from unittest.mock import patch

import pytest
from hypothesis import given, settings

import skycage
from skycage import Cage, Puzzle, audit
from skycage.model.grid import neighbours
from skycage.model.puzzle import as_rows, filled_cells
from skycage.runtime.deadline import IS_CANCELLED
from skycage.solver import enumeration
from tests.oracle import all_solutions
from tests.random_puzzles import any_puzzle, hurried_stages, planted, random_calcudoku, randoms
from tests.samples import CALCUDOKU, TOWERS


@given(randoms)
@settings(max_examples=60)
def test_audit_agrees_with_the_oracle(rng):
    puzzle = any_puzzle(rng, 4).replace(givens=(), top=(), bottom=(), left=(), right=())
    solutions, report = all_solutions(puzzle), audit(puzzle)

    def count_with(keep):
        return skycage.count(puzzle.replace(cages=[c for c in puzzle.cages if keep(c.cells)]), 2)

    if len(solutions) > 1:
        cells = filled_cells(solutions[0])
        assert report.ambiguous == [
            (r, c) for r, c in cells if len({s[r][c] for s in solutions}) > 1
        ]
        assert sum(all(s[r][c] == d for r, c, d in report.givens) for s in solutions) == 1
        return
    if solutions:
        spare = [cage.cells for cage in puzzle.cages if count_with(cage.cells.__ne__) == 1]
        assert [clue.cells for clue in report.redundant] == spare
    core = {clue.cells for clue in report.sufficient or report.conflict}
    assert count_with(core.__contains__) == len(solutions)
    assert all(count_with((core - {cells}).__contains__) > len(solutions) for cells in core)


def test_a_given_inside_a_cage_is_not_counted_twice_in_a_line_total(monkeypatch):
    monkeypatch.setattr(enumeration, "STAGES", hurried_stages(10**9))
    row = Cage("+", 10, [(0, c) for c in range(4)])
    assert audit(Puzzle(4, cages=[row], givens=as_rows(4, {(0, 0): 1}))).status == "multiple"


def test_audit_finds_a_misprint_and_its_correction():
    *others, last = CALCUDOKU.cages
    report = audit(CALCUDOKU.replace(cages=[*others, Cage("*", 23, last.cells)]))
    assert report.suspects[0][1:] == (last.cells, {"op": "*", "target": 32}, True)
    report = audit(TOWERS.replace(givens=as_rows(4, {(1, 0): 2})))
    assert any(
        suspect.text.startswith("the given 2 at r2c1 should be 1") for suspect in report.suspects
    )


def test_audit_names_both_clashing_givens():
    report = audit(Puzzle(3, givens=as_rows(3, {(0, 0): 1, (0, 1): 1, (2, 2): 2})))
    assert [clue.cells for clue in report.conflict] == [((0, 0),), ((0, 1),)]


def test_an_audit_out_of_time_says_so():
    report = audit(planted(random.Random(0), 6)[0], timeout=0)
    assert (report.status, report.complete) == ("unknown", False)


def moved(puzzle, cell, to, sign="?"):
    """The puzzle with `cell` in the cage of `to`, or in none if they are the same.

    A one-cell cage that gains the cell gets `sign`.
    """
    cages = []
    for cage in puzzle.cages:
        cells = [other for other in cage.cells if other != cell]
        if to in cells:
            cells.append(cell)
        if cells:
            cages.append(Cage(sign if cage.op == "=" else cage.op, cage.target, cells))
    return puzzle.replace(cages=cages)


def moves_in(puzzle):
    """Each (cell, to) that moves a cell to another cage, and leaves both cages whole."""
    owners = puzzle.cage_of()
    for to in owners:
        for cell in neighbours(to):
            source = owners.get(cell)
            if source is owners[to] or not 0 <= min(cell) <= max(cell) < puzzle.size:
                continue
            try:
                if len(moved(puzzle, cell, to).cages) == len(puzzle.cages):
                    yield cell, to
            except skycage.PuzzleError:
                continue


def move_of(suspect):
    correction = suspect.correction or {}
    return (tuple(correction["move"]), tuple(correction["to"])) if "move" in correction else None


@pytest.mark.parametrize(
    ("cell", "to", "sign", "advice"),
    [
        ((2, 3), (1, 3), "?", "r3c4 should move from the 3÷ cage at r1c4 to the 32× cage at r4c3"),
        ((0, 1), (0, 2), "?", "r1c2 should move from the 2? cage at r1c2 to the 3 cage at r1c1"),
        ((0, 1), (0, 2), "+", "to the 3 cage at r1c1, making it 3−, which gives exactly one"),
        ((1, 2), (1, 1), "?", "r2c3 should move from the 8× cage at r2c1 to the 2 cage at r3c3"),
    ],
)
def test_a_moved_cell_is_the_first_suspect(cell, to, sign, advice):
    suspect = audit(moved(CALCUDOKU, cell, to, sign)).suspects[0]
    assert advice in suspect.text
    assert (suspect.cells, suspect.unique) == ((cell,), True)
    assert "equally" not in suspect.text


def test_a_cell_in_no_cage_is_given_back():
    suspect = audit(moved(CALCUDOKU, (2, 3), (2, 3))).suspects[0]
    assert suspect.text.startswith("r3c4 should join the 32× cage at r4c3")
    assert suspect.correction == {"move": [2, 3], "to": [3, 3]}


def test_a_swallowed_one_cell_cage_is_set_free():
    suspect = audit(moved(CALCUDOKU, (0, 2), (0, 3))).suspects[0]
    assert suspect.text.startswith("r1c3 should stand alone, outside the 3÷ cage at r1c3")
    assert suspect.correction == {"move": [0, 2], "to": [0, 2]}


def test_wall_slips_in_generated_puzzles_are_among_the_first_three():
    rng, found = random.Random(0), []
    for puzzle in skycage.generate("calcudoku", 6, count=40, seed=1):
        cell, to = rng.choice(list(moves_in(puzzle)))
        report = audit(moved(puzzle, cell, to, rng.choice("?+")))
        if report.status == "none":
            found.append((cell,) in [s.cells for s in report.suspects[:3] if move_of(s)])
    assert sum(found) >= 0.9 * len(found) > 20


@given(randoms)
@settings(max_examples=60)
def test_the_moves_proposed_are_exactly_those_that_give_a_solution(rng):
    puzzle = random_calcudoku(rng, 4)
    puzzle = moved(puzzle, *rng.choice(list(moves_in(puzzle))))
    report, owners = audit(puzzle), puzzle.cage_of()
    if report.status != "none":
        return
    proposed = set()
    for suspect in report.suspects:
        if move := move_of(suspect):
            mended = [moved(puzzle, *move, sign) for sign in "+-*/?"]
            proposed.add((move[0], owners[move[1]]))
        else:
            cages = [cage for cage in puzzle.cages if cage.cells != suspect.cells]
            cages += [Cage(**suspect.correction, cells=suspect.cells)] if suspect.correction else []
            mended = [puzzle.replace(cages=cages)]
        assert (1 if suspect.unique else 2) in [skycage.count(each, 2) for each in mended]
    working = [move for move in moves_in(puzzle) if all_solutions(moved(puzzle, *move))]
    assert {(cell, home) for cell, home in proposed if cell not in home.cells} == {
        (cell, owners[to]) for cell, to in working
    }


def test_equally_likely_mends_say_so():
    report = audit(Puzzle(2, givens=[[1, 1], [None, None]]))
    assert len(report.suspects) == 2
    for suspect in report.suspects:
        assert suspect.text.endswith("(one of 2 mends that are about equally likely)")


def test_a_clue_that_no_number_mends_is_dropped():
    puzzle = Puzzle(2, cages=[Cage("mod", 1000, [(0, 0), (0, 1)])], givens=[[1, None], [None] * 2])
    with patch("skycage.analysis.suspects.misprint_mends", lambda *_: []):
        (suspect,) = audit(puzzle).suspects
    assert suspect.text.startswith("the 1000mod cage at r1c1 should go")
    assert (suspect.correction, suspect.unique) == (None, True)


def test_an_audit_that_is_stopped_keeps_the_suspects_found():
    puzzle = moved(CALCUDOKU, (0, 1), (0, 2))

    def audit_with(checks_allowed):
        answers = iter([False] * checks_allowed)
        token = IS_CANCELLED.set(lambda: next(answers, True))
        try:
            return audit(puzzle)
        finally:
            IS_CANCELLED.reset(token)

    reports = [audit_with(checks) for checks in range(0, 200, 5)]
    assert any(report.suspects and not report.complete for report in reports)
    assert reports[-1] == audit(puzzle)


def test_the_command_names_the_wall(run):
    puzzle = moved(CALCUDOKU, (2, 3), (1, 3))
    text = skycage.convert(puzzle, "json")
    done = run("audit", input=text)
    assert done.returncode == 1
    assert "The likeliest mends:\n  r3c4 should move from" in done.stdout
    first = json.loads(run("audit", "--json", input=text).stdout)["suspects"][0]
    assert first["correction"] == audit(puzzle).suspects[0].correction
    assert first["correction"] == {"move": [2, 3], "to": [3, 3]}
