"""The examples of the docs, which are the tests' samples too."""

import re
from pathlib import Path

import skycage
from skycage.formats import records

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
CALCUDOKU = skycage.load(EXAMPLES / "calcudoku.txt")
TOWERS = skycage.load(EXAMPLES / "towers.txt")
CALCUDOKU_SOLUTION = [[1, 4, 2, 3], [4, 2, 3, 1], [2, 3, 1, 4], [3, 1, 4, 2]]
TOWERS_SOLUTION = [[3, 4, 2, 1], [1, 2, 3, 4], [4, 3, 1, 2], [2, 1, 4, 3]]


def outcomes(text):
    """Each puzzle or error in a text."""
    return [r.outcome for record in records.split([text]) for r in records.readings(record)]


def text_of(name):
    """A small puzzle in one of the notations that other people use."""
    return (ROOT / "tests/formats/notations" / f"{name}.txt").read_text(encoding="utf-8")


def blocks(page, tag):
    """The fenced blocks of a page whose opening fence ends with this word."""
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```(?:\w+ )?{tag}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def written_as(tag):
    return blocks("docs/formats.md", tag) + blocks("tests/formats/notations/more-examples.md", tag)


NOTATIONS = [(text, CALCUDOKU) for text in written_as("calcudoku")]
NOTATIONS += [(text, TOWERS) for text in written_as("towers")]
