import json

from hypothesis import given, settings

import skycage
from skycage import Puzzle, check, grade, hint, solve
from skycage.model.puzzle import as_rows, filled_cells
from tests.oracle import all_solutions
from tests.random_puzzles import any_puzzle, planted, random_givens, random_square, randoms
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
    assert hint(played).what == "r2c2 has only 2 left."


def test_only_a_unique_puzzle_has_a_grade():
    found = grade(CALCUDOKU)
    assert found.level == "easy"
    assert set(found.techniques) == {step.technique for step in skycage.explain(CALCUDOKU)}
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
