"""The page's own links, wherever else a user pastes them."""

import pytest

from skycage import ParseError, convert, parse, parse_all
from skycage.formats.games import share_link
from skycage.formats.lines import MAX_TEXT
from tests.samples import CALCUDOKU, EXAMPLES, TOWERS
from tests.served import LINK

ADDRESS = "https://example.org/puzzles/"
LETTERS = (EXAMPLES / "calcudoku.txt").read_text()


def link_to(puzzle):
    return share_link.packed(convert(puzzle, "json"))


@pytest.mark.parametrize(
    "text",
    [
        LINK,
        f"  {ADDRESS}{LINK}\r\n",
        f"file:///site/index.html{LINK}",
        f"<{ADDRESS}{LINK}>",
        f"Stuck on [this]({ADDRESS}{LINK}), help",
    ],
    ids=lambda text: text[:12],
)
def test_a_link_is_read_as_text_and_as_an_argument(run, text):
    assert (parse(text), parse(text).id) == (TOWERS, "friday")
    assert parse(text, notation="json") == TOWERS
    assert parse(run("convert", "--to", "json", text).stdout) == TOWERS


def test_a_link_keeps_every_field():
    puzzle = CALCUDOKU.replace(
        digits=[0, 1, 2, 3],
        boxes=(2, 2),
        top=[1, None, None, None],
        givens=[[0, None, None, None]] + [[None] * 4] * 3,
        marks=[[[], [1, 2], [], []]] + [[[]] * 4] * 3,
        id=0,
        meta={"title": "Café", "source": ADDRESS + LINK},
    )
    for text in (link_to(puzzle), convert(puzzle, "json")):
        assert convert(parse(text), "json") == convert(puzzle, "json")


def test_links_stand_among_other_puzzles_and_take_rule_lines():
    text = f"{LETTERS}{LINK}\n{link_to(CALCUDOKU)}\ndiagonals\n{LINK}"
    assert parse_all(text) == [CALCUDOKU, TOWERS, CALCUDOKU, TOWERS.replace(diagonals=True)]
    with pytest.raises(ParseError, match="stated twice"):
        parse(f"top: 1 . . .\n{LINK}")


@pytest.mark.parametrize(
    "line", ["#v1.2", "#v2.0.1-rc1", "#v1. by Ann", f"# {LINK}", f"Source: {ADDRESS}#v1.intro"]
)
def test_a_comment_or_an_anchor_is_no_link(line):
    assert parse(f"{line}\n{LETTERS}") == CALCUDOKU


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LINK[:-9], "cut short"),
        ("#v1.", "cut short"),
        (LINK.replace("#v1.", "#v2."), "later skycage"),
        (share_link.packed(LETTERS), "not valid JSON"),
        (share_link.packed('{"size": 4}, {"size": 5}'), "damaged"),
        (share_link.packed('{"size": 99}'), "puzzle in this link is faulty.*size"),
        (share_link.packed('{"size": 4}' + " " * MAX_TEXT), "more than 1 MB"),
    ],
    ids=lambda value: value[:16],
)
def test_a_bad_link_is_explained(text, cause):
    with pytest.raises(ParseError, match=cause):
        parse(text)
