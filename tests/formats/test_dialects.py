"""The tolerant readers: each dialect gives the right puzzle, and damage to it gives one error."""

import json
import random

import pytest

import skycage
from skycage import Cage, ParseError, Puzzle, parse, parse_all
from tests.formats.dialects import CALCUDOKU_DIALECTS, GRID_DIALECTS, RIM_DIALECTS, terminal
from tests.random_puzzles import planted, random_calcudoku, random_towers
from tests.samples import CALCUDOKU, TOWERS, outcomes, text_of, written_as

# The files in notations/, by their puzzle's one solution.
SOLUTIONS = {
    "1423/2341/4132/3214": "cage-list-bare-pairs cage-list-cells-first cage-list-word-operators "
    "gauguin-save index-list index-list-from-zero numbered-grid-from-zero plus-drawing "
    "prolog-terms python-literal-cages region-csv tatham-save-keen tuple-list-words",
    "2134/1243/4321/3412": "codewars-csharp json-zero-for-no-clue penpa-link pzprv3 "
    "rim-blank-for-no-clue rim-star-empties sides-as-arrays sides-dzn tatham-save-towers",
    "2314/4132/1243/3421": "json-no-size rim-boxes rim-markdown-table rim-pipes rim-x-empties "
    "rush01-command-line sides-left-side sides-up-down",
    "2143/4321/3214/1432": "no-repeats-in-cages",
}
FILES = [(name, rows) for rows, names in SOLUTIONS.items() for name in names.split()]


@pytest.mark.parametrize(("name", "rows"), FILES)
def test_a_file_has_its_solution(name, rows):
    result = skycage.solve(parse(text_of(name)))
    assert result.status == "unique"
    assert result.solution == [[int(digit) for digit in row] for row in rows.split("/")]


@pytest.mark.parametrize(("name", "rows"), FILES)
def test_a_file_reads_the_same_from_windows_and_among_prose(name, rows):
    text = text_of(name)
    assert parse(text.replace("\n", " \r\n").encode("utf-16")) == parse(text)
    assert parse(f"Here is today's puzzle:\n\n{text}\n\nHave fun!\n") == parse(text)


def assert_read_back(write, puzzles):
    for puzzle in puzzles:
        assert parse(write(puzzle)) == puzzle, write(puzzle)
    assert parse_all("\n".join(map(write, puzzles))) == puzzles


@pytest.mark.parametrize("dialect", CALCUDOKU_DIALECTS)
def test_calcudoku(dialect):
    rng = random.Random(1)
    puzzles = [random_calcudoku(rng, size) for size in (4, 3, 5, 7)]
    assert_read_back(CALCUDOKU_DIALECTS[dialect], puzzles)


@pytest.mark.parametrize("dialect", GRID_DIALECTS)
def test_towers_in_a_grid(dialect):
    rng = random.Random(2)
    puzzles = [random_towers(rng, size, 0.8, 0.1) for size in (4, 5, 8)]
    assert_read_back(GRID_DIALECTS[dialect], puzzles)


@pytest.mark.parametrize("dialect", RIM_DIALECTS)
def test_towers_as_a_rim(dialect):
    rng = random.Random(3)
    puzzles = [random_towers(rng, size, 0.7, 0) for size in (4, 5, 8)]
    assert_read_back(RIM_DIALECTS[dialect], puzzles)


@pytest.mark.parametrize("dialect", CALCUDOKU_DIALECTS)
def test_a_lost_line_is_never_passed_over_in_silence(dialect, caplog):
    lines = CALCUDOKU_DIALECTS[dialect](CALCUDOKU).splitlines()
    if len(lines) > 3:
        del lines[-3]
        (outcome,) = outcomes("\n".join(lines))
        if isinstance(outcome, Puzzle) and outcome != CALCUDOKU:
            assert parse("\n".join(lines)) == outcome
            assert "in no cage" in caplog.text


def test_our_own_drawing_keeps_its_rules():
    rng = random.Random(4)
    for _ in range(60):
        puzzle = planted(rng, rng.randint(3, 6))[0]
        # A drawing does not tell givens from entries, nor state a rule that has no effect.
        puzzle = puzzle.replace(givens=() if puzzle.cages else puzzle.givens)
        puzzle = puzzle.replace(sums=puzzle.sums and bool(puzzle.rim_clues))
        if puzzle.rim_clues or len(puzzle.cage_of()) == puzzle.size**2:
            assert terminal(parse(terminal(puzzle))) == terminal(puzzle)
            assert parse(terminal(puzzle)).clues == puzzle.clues


def test_our_own_drawing_keeps_entries_and_marks(caplog):
    played = CALCUDOKU.replace(
        entries=[[2, None, None, None]] + [[None] * 4] * 3,
        marks=[[[], [1, 4], [], []]] + [[[]] * 4] * 3,
    )
    assert parse(terminal(played)) == played
    assert "entries" in caplog.text


def test_the_orientation_of_bare_cells_is_announced_and_can_be_named(caplog):
    text = "3+ 0,0 0,1\n1 1,0\n2 1,1"
    assert parse(text, notation="column-row").cages[0] == Cage("+", 3, [(0, 0), (1, 0)])
    assert not caplog.text
    assert parse(text).cages[0] == Cage("+", 3, [(0, 0), (0, 1)])
    assert "--from column-row" in caplog.text


def test_a_programs_list_may_hide_its_operators_but_not_end_early():
    text = "problem = [[3, [[1, 1], [1, 2]]], [2, [[2, 1], [2, 2]]]]"
    assert [cage.label for cage in parse(text).cages] == ["3?", "2?"]
    with pytest.raises(ParseError, match="do not cover"):
        parse("puzzle(2, [\n  +(3, [[1|1], [1|2]]),\n")


def test_a_colon_is_division_unless_every_cage_has_it():
    assert parse("2: r1c1 r1c2\n3+ r2c1 r2c2").cages[0].op == "/"
    assert parse("2: r1c1 r1c2\n3+: r2c1 r2c2").cages[0].op == "?"


def test_the_docs_examples_of_towers_whose_end_nothing_marks():
    assert list(map(parse, written_as("loose"))) == [TOWERS] * 2


def test_sides_may_run_backwards_and_be_followed_by_givens():
    sides = "top: . . 3 2\nbottom (right to left): 2 . 3 .\nleft: . 4 . .\nright: 3 . . .\n"
    assert parse(sides) == TOWERS
    assert parse(sides + "\n. . . .\n. 2 . .\n. . . .\n. . . .").givens[1][1] == 2


def test_four_bare_sides_are_read_only_in_a_named_order():
    text = "0 0 3 2\n0 3 0 2\n0 4 0 0\n3 0 0 0"
    assert parse(text, notation="rush01") == TOWERS
    for unlabelled in (text, "[[0,0,3,2],[0,3,0,2],[0,4,0,0],[3,0,0,0]]"):
        with pytest.raises(ParseError, match=r"order of the sides is unknown.*top: 0 0 3 2"):
            parse(unlabelled)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (text_of("index-list").replace("1,2,5", "1,2,9"), 1, "not connected.*Calcudoku cages"),
        (text_of("index-list").replace("4 16", ""), 6, "do not cover.*r4c4 is in no cage"),
        (text_of("cage-list-word-operators").replace("Divide", "Root"), 4, "'Root' is not"),
        (text_of("cage-list-bare-pairs").replace("3/", "3/+"), 4, "two operators"),
        (text_of("rim-boxes").replace("2 |", "9 |"), 9, "left of row 4 is 9.*a drawing"),
        (text_of("rim-boxes").replace("1 |   |", "1 |  |"), 5, "walls of this line"),
        (text_of("rim-boxes").replace("2   2   3   1", "2 2     3"), 1, "not in line"),
        (text_of("plus-drawing").replace("8x", "  "), 4, "r2c3 has no clue"),
        (text_of("region-csv").replace(".8*", ""), 3, "r2c3 has no clue"),
        ('{"n": 2, "top": [1, 0], "knights": true}', 1, "no key or rule 'knights'"),
        ('{"n": 2, "cages": [{"value": 3, "cells": [0, 1], "even": 1}]}', 1, "no key 'even'"),
        ('{"cages": [{"op": "+", "target": 3, "cells": [[1, 1], [1, 2]]}]}', 1, "do not cover"),
        ('{"grid": [[0, 1, 0], [1, 0, 1], [0, 1, 0]]}', 1, "needs cages or sides"),
        ("4\n\n3+ r1c1 r1c3\n\n1 r2c1\n\n2 r2c2\n", 3, "not connected"),
        (text_of("four-lines-top-left-right-bottom"), 1, "label each line"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_faulty_text_gets_one_error_that_says_what_it_resembles(text, line, cause):
    assert len(outcomes(text)) == 1
    with pytest.raises(ParseError, match=cause) as caught:
        parse(text)
    assert caught.value.line == line


GRID = "a a b c\nd d e c\nf g e h\nf g h h\n"


@pytest.mark.parametrize(
    "clues",
    [
        "a -3\nb 2\nc /3\nd x8\ne -2\nf x6\ng +4\nh x32",
        "a3 -\nb2\nc3 /\nd8 x\ne2 -\nf6 x\ng4 +\nh32 x",
        "a -> -3\nb -> 2\nc -> /3\nd -> x8\ne -> -2\nf -> x6\ng -> +4\nh -> x32",
        "a) - 3, b) 2, c) : 3, d) * 8, e) - 2, f) * 6, g) + 4, h) * 32",
        "- 3, 2, / 3, * 8, - 2, * 6, + 4, * 32",
        "3 -, 2, 3 /, 8 x, 2 -, 6 x, 4 +, 32 x",
    ],
)
def test_a_spaced_or_leading_sign_stays_with_its_own_clue(clues):
    assert parse(GRID + clues) == CALCUDOKU


def test_labels_that_look_like_cells():
    puzzle = parse("R1 = 3+, R2 = 2x\n\nR1 R1\nR2 R2")
    assert (puzzle.size, [cage.label for cage in puzzle.cages]) == (2, ["3+", "2×"])


@pytest.mark.parametrize(
    ("clue", "op", "target"),
    [("-1|", "|", -1), ("|-1", "|", -1), ("X -2", "*", -2), ("-1+", "+", -1), ("-1", "-", 1)],
)
def test_a_negative_target_in_a_cage_list(clue, op, target):
    puzzle = parse(f"digits: -1 2\n{clue} r1c1 r1c2\n1+ r2c1 r2c2")
    assert (puzzle.cages[0].op, puzzle.cages[0].target) == (op, target)


def test_a_times_sign_may_touch_a_cell():
    assert parse("2xr1c1 r1c2\n2xA2 B2") == parse("2x r1c1 r1c2\n2x r2c1 r2c2")


def test_letters_are_rows_only_if_the_signs_come_first_under_a_size_comment():
    assert parse("# 2\nA1 B1 3+\nA2 B2 2x").cages[0].cells == ((0, 0), (0, 1))
    assert parse("# 2\n+ 3 A1 B1\n* 2 A2 B2").cages[0].cells == ((0, 0), (1, 0))


@pytest.mark.parametrize("head", ["4\n", "size: 4\n"])
@pytest.mark.parametrize("link", ["=", ": "])
def test_sides_below_their_size(head, link):
    sides = "Top=0 0 3 2\nLeft=0 4 0 0\nBottom=0 3 0 2\nRight=3 0 0 0"
    assert parse(head + sides.replace("=", link)) == TOWERS


def test_what_follows_a_whole_cage_list_is_another_puzzle():
    cages, rim = "3+ r1c1 r1c2\n2x r2c1 r2c2\n", "[0,0,3,2,\n3,0,0,0,\n2,0,3,0,\n0,0,4,0]"
    assert parse_all(cages + rim) == [parse(cages), TOWERS]


@pytest.mark.parametrize("labels", ["01ab", "a1b0"])
@pytest.mark.parametrize("clues_first", [False, True])
def test_labels_may_mix_digits_and_letters(labels, clues_first):
    grid, clues = "p p q\nr s q\nr s s\n", "p=3 +\nq=3 /\nr=5 +\ns=6 *\n"
    text = (clues + grid if clues_first else grid + clues).translate(str.maketrans("pqrs", labels))
    assert parse(text) == parse(grid + clues)


def test_whole_numbers_in_other_programs_json_may_be_floats():
    cages = [
        {"cells": [[0.0, 0.0], [0.0, 1.0]], "op": "div", "target": 2.0},
        {"cells": [[1, 0], [1, 1]], "op": "add", "target": 3.0},
    ]
    assert parse(json.dumps(cages)) == parse("a a\nb b\na=2/ b=3+")


def test_a_list_of_puzzles_may_be_wrapped_but_not_beside_a_rule():
    wrapped = {"title": "Week 1", "puzzles": [{"size": 3}, {"size": 2}]}
    assert parse_all(json.dumps(wrapped)) == [Puzzle(3), Puzzle(2)]
    with pytest.raises(ParseError):
        parse_all(json.dumps(wrapped | {"diagonals": True}))
