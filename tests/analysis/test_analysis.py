import json

import pytest
from hypothesis import given, settings

import skycage
from skycage import Cage, Puzzle, check, grade, hint, solve
from skycage.analysis.checking import with_grid
from skycage.formats.answers.grid_text import grid_text
from skycage.model.puzzle import as_rows, filled_cells
from skycage.reasoning.reasoner import Reasoner
from skycage.reasoning.refuting import shortest_refutation
from tests.oracle import all_solutions
from tests.random_puzzles import any_puzzle, planted, random_givens, random_square, randoms
from tests.reasoning.evidence import assert_sound
from tests.samples import CALCUDOKU, CALCUDOKU_SOLUTION, EXAMPLES, TOWERS_SOLUTION


@given(randoms)
def test_check_agrees_with_the_oracle(rng):
    puzzle = any_puzzle(rng, 4)
    solutions = all_solutions(puzzle)
    source = rng.choice([random_square(rng, 4, puzzle.digits), *solutions[:2]])
    grid = random_givens(rng, source, rng.choice([0.2, 0.6, 1]))
    entries = filled_cells(grid).items()
    found = check(puzzle, grid)
    fits = any(all(s[r][c] == digit for (r, c), digit in entries) for s in solutions)
    is_full = len(filled_cells(puzzle.givens) | dict(entries)) == 16
    assert found.verdict == ("wrong" if not fits else "solved" if is_full else "on-track")
    assert found.mistakes == [
        (r, c) for (r, c), d in entries if all(s[r][c] != d for s in solutions)
    ]


def test_entries_that_fit_different_solutions_clash():
    found = check(Puzzle(2), [[1, None], [None, 2]])
    assert (found.verdict, found.mistakes, found.clash) == ("wrong", [], [(0, 0), (1, 1)])


def test_the_library_takes_a_typed_grid_or_zeros():
    assert check(CALCUDOKU, "4.2./..../..../....").mistakes == [(0, 0)]
    assert check(CALCUDOKU, [[4, 0, 2, 0]] + [[0] * 4] * 3).mistakes == [(0, 0)]
    assert "marks in r1c1" in hint(CALCUDOKU, "23 14 2 . / . . . . / . . . . / . . . .").what


def test_candidates_heed_lines_and_clues():
    assert skycage.candidates(CALCUDOKU, as_rows(4, {(0, 0): 1}))[0] == [[], [4], [2], [3]]


@given(randoms)
@settings(max_examples=40)
def test_following_hints_solves_the_puzzle(rng):
    puzzle, grid = planted(rng, 4)
    entries = {}
    while steps := (found := hint(puzzle, as_rows(4, entries))).steps:
        assert steps[-1].placements
        assert not any(step.placements for step in steps[:-1])
        entries |= {(r, c): digit for r, c, digit in steps[-1].placements}
    assert all(grid[r][c] == digit for (r, c), digit in entries.items())
    assert ("is solved" in found.what) == (solve(puzzle).status == "unique")


def test_a_hint_points_out_a_mistake_first():
    (step,) = hint(CALCUDOKU, as_rows(4, {(0, 0): 4})).steps
    assert (step.technique, step.cells) == ("mistake", [(0, 0)])
    marks = [[[] for _ in range(4)] for _ in range(4)]
    marks[1][1] = [1, 3]
    assert "marks in r2c2" in hint(CALCUDOKU.replace(marks=marks)).what
    marks[0][2], marks[1][1] = [], [2]
    played = CALCUDOKU.replace(marks=marks, entries=as_rows(4, {(0, 2): 2}))
    assert hint(played).what == "With 1, 3 and 4 ruled out, r2c2 has only 2 left."


def test_only_a_unique_puzzle_has_a_grade():
    found = grade(CALCUDOKU)
    assert found.level == "easy"
    assert found.techniques[:2] == ["one-cell-cage", "last-cell"]
    assert grade(CALCUDOKU.replace(givens=CALCUDOKU_SOLUTION)).score < found.score
    assert grade(Puzzle(4)) == (None, None, [], "multiple")


def test_a_grid_may_be_written_in_many_ways(run, tmp_path):
    (tmp_path / "grid.csv").write_text("3,4,,\n,,,\n4,,,\n,,,\n")
    (tmp_path / "marks.txt").write_text("3 4 12 12\n. . . .\n. . . .\n0 0 0 0\n")
    for grid in (
        "34../..../..../....",
        "grid.csv",
        "marks.txt",
        json.dumps(as_rows(4, {(0, 0): 3})),
    ):
        assert run("check", EXAMPLES / "towers.txt", grid).stdout == "On track.\n"
    done = run(
        "check",
        "--json",
        EXAMPLES / "towers.txt",
        "-",
        input=json.dumps({"solution": TOWERS_SOLUTION}),
    )
    assert json.loads(done.stdout)["verdict"] == "solved"
    done = run("check", EXAMPLES / "towers.txt", "34../..9./..../....")
    assert (done.returncode, done.stdout) == (2, "")
    assert "column 8: entries: r2c3 holds 9" in done.stderr


def test_marks_that_only_clash_together_are_blamed_together():
    rest = [[[]] * 3] * 2
    (step,) = hint(Puzzle(3, marks=[[[1, 2]] * 3, *rest])).steps
    assert step.text == "The pencil marks in r1c1, r1c2 and r1c3 cannot all be right."


@given(randoms)
def test_marks_are_blamed_only_if_no_solution_has_them(rng):
    puzzle, _ = planted(rng, 3)
    marks = [[rng.sample(puzzle.digits, rng.choice([0, 1, 2])) for _ in range(3)] for _ in range(3)]
    found, solutions = hint(puzzle.replace(marks=marks)), all_solutions(puzzle)

    def fit(cells):
        return any(all(grid[r][c] in marks[r][c] for r, c in cells) for grid in solutions)

    if found.status == "none":
        cells = found.steps[0].cells
        assert not fit(cells)
        if "cannot all be right" in found.what:
            assert all(fit(set(cells) - {cell}) for cell in cells)
        else:
            assert not any(fit([cell]) for cell in cells)


@given(randoms)
@settings(max_examples=30)
def test_a_hints_grid_carries_its_digits_and_marks_to_the_next(rng):
    puzzle, solution = planted(rng, rng.randint(1, 5))
    grid, said = None, set()
    while (found := hint(puzzle, grid)).steps:
        eliminations = {gone for step in found for gone in step.eliminations}
        assert not eliminations & said
        said, grid = said | eliminations, found.grid
        played = with_grid(puzzle, grid)
        assert check(puzzle, grid).verdict != "wrong"
        assert all(played.entries[r][c] == digit for r, c, digit in found.steps[-1].placements)
        assert all(
            played.entries[r][c] is not None or digit not in (played.marks[r][c] or [digit])
            for r, c, digit in said
        )
    assert found.status == "multiple" or with_grid(puzzle, found.grid).entries == tuple(
        map(tuple, solution)
    )


@pytest.mark.parametrize("digits", [(), (-1, 0, 5, 12)])
def test_a_lone_mark_stays_a_mark_in_a_hints_grid(digits):
    puzzle = Puzzle(4, digits=digits)
    text = grid_text(
        puzzle, {(0, 0): puzzle.digits[0]}, {(1, 1): puzzle.digits[:1], (2, 2): puzzle.digits[2:]}
    )
    played = with_grid(puzzle, text)
    assert filled_cells(played.entries) == {(0, 0): puzzle.digits[0]}
    assert (played.marks[1][1], played.marks[2][2]) == (puzzle.digits[:1], puzzle.digits[2:])


def test_a_hint_of_several_steps_numbers_them_and_points_at_the_first():
    cages = [Cage("+", 3, [(0, 0), (0, 1)]), Cage("+", 6, [(0, 2), (1, 2)])]
    found = hint(Puzzle(5, cages=cages, givens=as_rows(5, {(3, 2): 4})))
    assert [line[:3] for line in found.what.splitlines()] == ["1. ", "2. "]
    assert (found.where, found.cells) == ("Look at the 3+ cage at r1c1.", [(0, 0), (0, 1)])


def test_a_mistake_is_explained_by_the_rule_that_it_breaks_or_leads_to_breaking():
    assert hint(CALCUDOKU, "11../..../..../....").what.startswith("1 is repeated in row 1")
    lines = hint(CALCUDOKU, "4.2./..../..../....").what.splitlines()
    assert lines[0] == "The entry in r1c1 cannot be right. Suppose r1c1 is 4."
    assert lines[-1].startswith("- Now")


@given(randoms)
@settings(max_examples=40)
def test_the_way_from_a_wrong_digit_to_a_contradiction_is_sound(rng):
    puzzle, grid = planted(rng, 5)
    with Reasoner(puzzle) as reasoner:
        position = reasoner.position()
        wrong = [
            (cell, d)
            for cell, left in position.candidates.items()
            for d in left
            if d != grid[cell[0]][cell[1]]
        ]
        if trial := wrong and shortest_refutation(reasoner, [rng.choice(wrong)]):
            assert_sound(position, trial)


def test_a_mistake_is_still_named_if_time_runs_out_while_it_is_explained(monkeypatch):
    def too_slow(*_):
        raise skycage.ExhaustedError

    monkeypatch.setattr("skycage.analysis.mistakes.shortest_refutation", too_slow)
    assert hint(CALCUDOKU, "4.2./..../..../....").what == "The entry in r1c1 cannot be right."


@given(randoms)
def test_check_and_hint_agree_about_pencil_marks(rng):
    puzzle, grid = planted(rng, rng.randint(2, 5))
    marks = [[rng.sample(puzzle.digits, 2) * (rng.random() < 0.15) for _ in row] for row in grid]
    found, told = (
        skycage.check(puzzle.replace(marks=marks)),
        skycage.hint(puzzle.replace(marks=marks)),
    )
    assert (found.verdict == "wrong") == (told.status == "none")
    if found.verdict == "wrong":
        assert (found.mistakes or found.clash) == told.steps[0].cells


def test_check_names_marks_that_rule_out_the_answer(run):
    done = run("check", EXAMPLES / "calcudoku.txt", "23 . . ./. . . ./. . . ./. . . .")
    assert done.stdout == "Wrong.\nThe pencil marks in r1c1 leave out the right digit.\n"
    assert done.returncode == 1
