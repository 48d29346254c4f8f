"""Finding the answer in free text, for `reward` and `check`."""

import json
from random import Random
from time import process_time

import numpy
import pytest
from hypothesis import given, strategies

from skycage import (
    ParseError,
    Puzzle,
    PuzzleError,
    check,
    convert,
    load,
    parse,
    reward,
    solutions,
    solve,
)
from tests.random_puzzles import planted, random_square, randoms
from tests.samples import EXAMPLES

PUZZLE = load(EXAMPLES / "calcudoku.txt")
GRID = solve(PUZZLE).solution
WRONG_GRID = [GRID[1], GRID[0], *GRID[2:]]


def written(grid, between=" ", line="{}", glue="\n"):
    """The rows, where `line` may use a row's number as `{1}`."""
    rows = (between.join(map(str, row)) for row in grid)
    return glue.join(line.format(row, number) for number, row in enumerate(rows, 1))


def table(grid, heading, line):
    numbers = range(1, len(grid) + 1)
    head = " | ".join(heading.format(number) for number in numbers)
    corner = "|   " * ("{1}" in line)
    return f"{corner}| {head} |\n{'|:--:' * len(grid)}|\n{written(grid, ' | ', line)}"


FORMS = {
    "rows": written,
    "windows": lambda grid: written(grid, "\t", glue="\r\n"),
    "paragraphs": lambda grid: written(grid, ", ", glue="\n\n"),
    "fence": lambda grid: f"```text\n{written(grid)}\n```",
    "tags": lambda grid: f"<answer>\n{written(grid)}\n</answer>",
    "open tag": lambda grid: f"<answer>{written(grid)}",
    "json": json.dumps,
    "indented json": lambda grid: json.dumps({"size": len(grid), "answer": grid}, indent=2),
    "json string": lambda grid: json.dumps({"answer": written(grid)}),
    "json rows": lambda grid: json.dumps({f"row{r}": row for r, row in enumerate(grid, 1)}),
    "json texts": lambda grid: json.dumps([[str(digit) for digit in row] for row in grid]),
    "tuples": lambda grid: repr(tuple(map(tuple, grid))),
    "flat": lambda grid: repr([digit for row in grid for digit in row]),
    "numpy": lambda grid: repr(numpy.array(grid)),
    "commented": lambda grid: f"grid = [\n{written(grid, ', ', '  [{}],  # row {} is done')}\n]",
    "slashes": lambda grid: written(grid, glue=" / ") + ".",
    "labels": lambda grid: written(grid, ", ", "- **Row {1}:** {0} ✓"),
    "remarks": lambda grid: written(grid, " ", "R{1} = {0} (all {1} differ)"),
    "numbered": lambda grid: written(grid, " ", "{1}. {0}"),
    "labels from 0": lambda grid: "\n".join(f"row {r}: {row}" for r, row in enumerate(grid)),
    "from the bottom": lambda grid: "\n".join(written(grid, " ", "Row {1}: {0}").split("\n")[::-1]),
    "spanish": lambda grid: written(grid, " ", "Fila {1}: {0}"),
    "chinese": lambda grid: written(grid, "\uff0c", "第{1}行\uff1a{0}"),
    "cells": lambda grid: ", ".join(
        f"r{r + 1}c{c + 1}={grid[r][c]}" for c in range(len(grid)) for r in range(len(grid))
    ),
    "tight table": lambda grid: f"|1|2|3|4|\n|-|-|-|-|\n{written(grid, '|', '|{}|')}",
    "bold latex": lambda grid: written(grid, r"}&\mathbf{", r"\mathbf{{{}}}", "\\\\"),
    "table": lambda grid: table(grid, "C{}", "| {} |"),
    "numbered columns": lambda grid: table(grid, "{}", "| {} |"),
    "numbered table": lambda grid: table(grid, "**{}**", "| **{1}** | {0} |"),
    "named table": lambda grid: table(grid, "Col {}", "| Row {1} | {0} |"),
    "drawing": lambda grid: written(grid, " | ", "+---+---+\n| {} |") + "\n+---+---+",
    "html": lambda grid: f"<table>{written(grid, '</td><td>', '<tr><td>{}</td></tr>', '')}</table>",
    "latex": lambda grid: (
        r"$$\boxed{\begin{array}{|c|c|} \hline "
        + written(grid, " & ", r"{} \\ \hline", " ")
        + r"\end{array}}$$"
    ),
}
RIGHT, WRONG = written(GRID), written(WRONG_GRID)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("around", ["{}", "For this 4x4 grid, 1+2=3. So:\n{}\nHope it helps."])
def test_each_form_is_read_by_reward_and_check(form, around):
    for grid, score, verdict in [(GRID, 1, "solved"), (WRONG_GRID, 0, "wrong")]:
        text = around.format(FORMS[form](grid))
        assert (reward(PUZZLE, text), check(PUZZLE, text).verdict) == (score, verdict), text


@given(rng=randoms)
def test_any_size_and_digits(rng):
    puzzle, grid = planted(rng, rng.choice([2, 3, 5, 6]))
    size = rng.choice([1, 10, 12, 25])
    for puzzle, grid in [(puzzle, grid), (Puzzle(size), random_square(rng, size))]:  # noqa: B020
        form = rng.choice(["rows", "fence", "tags", "json", "tuples", "flat", "html", "labels"])
        assert reward(puzzle, f"Here it is:\n{FORMS[form](grid)}") == 1
        assert reward(puzzle, convert(puzzle, "prompt")) == 0


@pytest.mark.parametrize(
    "text",
    [
        written(GRID, ""),
        f"The answer is {written(GRID, '', glue=' ')}.",
        f"It is {written(GRID, '', glue='')}",
        written(GRID, ".0 ", "{}.0"),
        f"{WRONG}\nWait, that breaks a cage. Let me redo it.\n{RIGHT}",
        f"First try:\n```\n{WRONG}\n```\n### Final answer\n```\n{RIGHT}\n```",
        f"{WRONG}\nThat fails. Another try:\n{RIGHT}",
        f"<think>{WRONG}\n\n{WRONG}</think>{RIGHT}",
        f"{WRONG}\n<answer>{RIGHT}</answer>\nA near miss is\n{WRONG}",
        f"<answer>{WRONG}</answer> No, sorry. <answer>{RIGHT}</answer>",
        f"<answer>{RIGHT}</answer> I used <answer></answer> as asked.",
        f"{RIGHT}\n\n{RIGHT}",
        f"1 . . .\n. . . .\n. . . .\n. . . .\n\n{RIGHT}",
        f"The digits are 1, 2, 3, 4\n\n{RIGHT}\n1, 2, 3, 4 are in each row.",
        f"{RIGHT}\nCheck:\n{written(zip(*GRID, strict=True), ' ', 'Column {1}: {0}')}",
        f"{RIGHT}\n**Columns:**\n{written(zip(*GRID, strict=True), ', ', '- {}')}",
        f"{RIGHT}\nChecking the columns (top to bottom):\n{written(zip(*GRID, strict=True))}",
        f"{RIGHT}\nCheck:\n{written([[1, 2, 3, 4]] * 4, ', ', 'Row {1} has {0}')}",
        f"{RIGHT}\nThe sums:\n{written([[1, 2, 3, 4]] * 4, ' + ', '{} = 10')}",
        f"{RIGHT}\nThe products:\n{written([[1, 2, 3, 4]] * 4, ' × ', '{} = 24')}",
        f"This satisfies all the columns:\n{RIGHT}",
        convert(PUZZLE, "prompt") + RIGHT,
        f"{RIGHT}\nVerification:\n{written([[1, 2, 3, 4]] * 4, ',', 'Row {1}: {{{0}}} ok')}",
        f"<answer>{RIGHT}</answer> The 4x4 grid is between <answer> and </answer>.",
        f"Put it in <answer> tags. Draft:\n{WRONG}\nNo, wrong. Final:\n{RIGHT}",
        [{"role": "user", "content": WRONG}, {"role": "assistant", "content": RIGHT}],
        [{"role": "assistant", "content": [{"type": "text", "text": RIGHT}]}],
        {"role": "assistant", "content": RIGHT},
        RIGHT.encode(),
        pytest.param("Hmm, 1 2 " * 50_000 + f"so\n{RIGHT}" + "\nDone." * 50_000, id="long"),
    ],
)
def test_the_final_grid_counts(text):
    assert reward(PUZZLE, text) == 1


@pytest.mark.parametrize(
    "text",
    [
        None,
        "",
        "[]",
        "[[], [], [], []]",
        "<answer></answer>",
        written([["."] * 4] * 4),
        written([[0] * 4] * 4),
        written(GRID[:3]),
        written([*GRID, GRID[0]]),
        written([[1, 2, 3, 4], *GRID]),
        written(GRID, line="{} 1"),
        RIGHT[:-1] + ".",
        RIGHT + "1",
        RIGHT + ".5",
        "-" + RIGHT,
        f"{RIGHT}\nNo, I think that it is\n{WRONG}",
        f"{RIGHT}\n<answer>{WRONG}</answer>",
        f"{RIGHT}\n<answer>I give up</answer>",
        f"<think>{RIGHT}</think> I cannot tell.",
        f"<think>Maybe\n{RIGHT}\nLet me",
        f"<think>Hmm.</think> One more look. <thinking><answer>{RIGHT}</answer>",
        f"<answer>{RIGHT}</answer> Wait, that is wrong. <answer>no solution</answer>",
        f"<answer>{RIGHT}</answer> No. <answer></answer>",
        "\n".join(f"Row {4 - r}: {row}" for r, row in enumerate(GRID)),
        written(GRID, line="Row 1: {}"),
        [{"role": "user", "content": RIGHT}],
        [{"role": "assistant", "content": RIGHT}, {"role": "assistant", "content": "I give up."}],
    ],
)
def test_anything_else_gets_nothing(text):
    assert reward(PUZZLE, text) == 0


@pytest.mark.parametrize(
    "listing",
    [
        "{}\n{}",
        "{}\n\n{}",
        "{}\nor\n{}",
        "{}\nand\n{}",
        "It is either\n{}\nor perhaps it could be\n{}",
        "```\n{}\n```\n```\n{}\n```",
        "Solution A:\n{}\nSolution B:\n{}",
        "Guess 1:\n{}\n\nGuess 2:\n{}",
        "<answer>{}</answer>\n<answer>{}</answer>",
        "<answer>{}\nand then there is\n{}</answer>",
    ],
)
def test_a_list_of_grids_gets_nothing_in_any_order(listing):
    for text in (listing.format(RIGHT, WRONG), listing.format(WRONG, RIGHT)):
        assert reward(PUZZLE, text) == 0
        with pytest.raises(ParseError, match="several different grids"):
            check(PUZZLE, text)


def test_one_text_wins_for_one_solution_at_most():
    squares = list(solutions(Puzzle(3)))
    assert all(reward(Puzzle(3), written(square)) == 1 for square in squares)
    rng = Random(1)
    for _ in range(50):
        forms = [rng.choice(list(FORMS.values()))(square) for square in squares]
        text = rng.choice(["\n", "\nFinal answer:\n", " Hmm.\n"]).join(rng.sample(forms, 12))
        assert sum(reward(Puzzle(3, givens=square), text) for square in squares) <= 1


def test_what_is_no_reply_is_refused_and_not_paid_0():
    with pytest.raises(PuzzleError, match="a list of messages"):
        reward(PUZZLE, [RIGHT, WRONG])


def test_a_grid_inside_its_rim():
    puzzle = parse("4://3/2//3//2//4///3///")
    solved = puzzle.replace(givens=solve(puzzle).solution)
    text = convert(solved, "bordered-grid")
    assert reward(puzzle, f"Done:\n{text}") == reward(puzzle, text.replace(".", " ")) == 1
    assert reward(puzzle, convert(puzzle, "bordered-grid")) == 0


@given(strategies.text("12 34\n.,|-[]<>/answer\\_٣²") | strategies.binary())
def test_no_text_raises(text):
    assert reward(PUZZLE, text) == 0
    assert reward(Puzzle(1), text) in (0, 1)


@pytest.mark.parametrize(
    "piece",
    [
        *"1 [<|\n_.-`",
        "1 ",
        "1\n",
        "1 2\n",
        "1 2 2 1 or ",
        "<answer>1</answer>",
        "<td> ",
        "r1c1=1 ",
        "<think>",
    ],
)
def test_no_text_takes_long(piece):
    start = process_time()
    assert reward(Puzzle(2, top=[1, 1]), piece * (10**7 // len(piece))) == 0
    assert process_time() - start < 3


def test_check_reads_part_of_a_grid_and_names_a_bad_digit(run):
    partial = "So far:\n```\n1 . 24 .\n. . . .\n_ _ _ _\n. . . .\n```\nAm I right?"
    assert run("check", str(EXAMPLES / "calcudoku.txt"), "-", input=partial).stdout == "On track.\n"
    with pytest.raises(ParseError, match="r1c1 holds 7"):
        check(PUZZLE, f"I get\n```\n7{RIGHT[1:]}\n```")
    with pytest.raises(ParseError, match="has no grid"):
        check(PUZZLE, '{"answer": "none"}')
