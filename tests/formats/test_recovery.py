"""After a faulty puzzle, no answer is given to a puzzle that is not in the file."""

import pytest

from skycage import ParseError, Puzzle, convert, parse, parse_all
from tests.samples import CALCUDOKU, TOWERS, outcomes

GRID, LETTERS = convert(TOWERS, "bordered-grid"), convert(CALCUDOKU, "letter-grid")
RIM = "letting RIM be\n[\n [3,2,1,2,2],\n [2,1,2,3,3],\n [1,2,2,3,4],\n [2,1,3,2,2]\n]\n\n"


def puzzles_in(text):
    return [outcome for outcome in outcomes(text) if isinstance(outcome, Puzzle)]


@pytest.mark.parametrize(
    "text",
    [
        f"digits: 0 to 3\n2 2 3\n\n{GRID}",
        f"2 2 3\ndigits: 0 to 3\n\n{GRID}",
        f"The digits are 0 through 3.\n2 2 3\n\n{GRID}",
        f"diagonals\n2 2 3\n\n{convert(CALCUDOKU, 'tatham')}",
        RIM + "letting START be\n[\n [0,0,0],\n [0,0,0],\n [0,0,0]\n]",
        RIM + "0 0 1 0 0\n0 0 0 0 0\n2 0 0 0 0\n0 0 0 0 0\n0 0 0 0 0",
    ],
)
def test_what_may_belong_to_a_faulty_puzzle_is_not_answered(text):
    assert puzzles_in(text) == []
    assert puzzles_in(f"{text}\n\n{LETTERS}") == [CALCUDOKU]


def test_a_whole_puzzle_uses_up_its_rules():
    assert puzzles_in(f"diagonals\n{GRID.replace('4', '9')}\n{GRID}") == [TOWERS]
    assert puzzles_in(f"toroidal\n{LETTERS}\n{GRID}") == [TOWERS]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_refused_puzzle_keeps_its_place(run, jobs):
    good, bad = '{"size": 1}\n', '{"size": 0}\n'
    done = run("count", "--jobs", jobs, input=bad + good + bad + good + bad)
    assert (done.stdout.split(), done.returncode) == (["invalid", "1"] * 2 + ["invalid"], 2)
    assert run("solve", input=bad).stdout == ""


def test_a_stand_in_is_no_title(run):
    text = run("convert", "--to", "bordered-grid", input=f"{LETTERS}\n{GRID}").stdout
    assert (text.split("\n")[0], parse(text).meta) == ("# invalid", {})


def test_too_many_words_name_the_limit():
    with pytest.raises(ParseError, match="at most 700 lines of words"):
        parse_all("Good luck, everyone.\n" * 702 + GRID)


@pytest.mark.parametrize("words", ["Ziffern: 0 bis 3.", "Cifras: del 0 al 3.", "数字 0到3"])
def test_digits_from_0_in_another_language_are_not_passed_over(words):
    with pytest.raises(ParseError, match="write digits: 0 to 3"):
        parse(f"{GRID}{words}")
