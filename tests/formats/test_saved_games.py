"""What other programs save and share, with the player's entries and marks."""

import base64
import json
import re
import zlib

import pytest

import skycage
from skycage import Cage, ParseError, Puzzle, convert, parse
from skycage.formats.games import penpa_link
from skycage.formats.lines import Line, Token
from skycage.model.puzzle import filled_cells
from tests.samples import CALCUDOKU, TOWERS, text_of

KEEN_ID = convert(CALCUDOKU, "tatham").strip()
PZPRV3 = (
    "pzprv3\nskyscrapers\n4\n4\n. . . 3 2 . \n. q3 1 .[1,2,,] . 3 \n4 . . . . . \n"
    ". . . . . . \n. . . . . . \n. . 3 . 2 . \n"
)


def progress(puzzle):
    marks = {(r, c): m for r, row in enumerate(puzzle.marks) for c, m in enumerate(row) if m}
    return filled_cells(puzzle.entries), marks


def saved(*moves, game="Keen"):
    records = [("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"), ("GAME", game)]
    records += [("CPARAMS", "4de"), ("DESC", KEEN_ID[2:]), ("STATEPOS", str(len(moves) + 1))]
    records += [move.split(":") if ":" in move else ("MOVE", move) for move in moves]
    return "".join(f"{key:8}:{len(value)}:{value}\n" for key, value in records)


def test_tathams_undone_moves_do_not_count():
    assert progress(parse(text_of("tatham-save-keen"))) == ({(0, 1): 4}, {(0, 2): (2, 3)})
    assert progress(parse(text_of("tatham-save-towers"))) == ({(3, 1): 4}, {})


def test_tathams_moves():
    assert progress(parse(saved("P0,0,1", "P0,0,2", "P0,0,1"))) == ({}, {(0, 0): (2,)})
    assert progress(parse(saved("P0,0,1", "R0,0,3", "R0,0,0"))) == ({}, {})
    assert progress(parse(saved("R0,0,3", f"RESTART:{KEEN_ID[2:]}", "R1,0,2"))) == ({(0, 1): 2}, {})
    entries, marks = progress(parse(saved("R0,0,3", "M")))
    assert (entries, len(marks), marks[3, 3]) == ({(0, 0): 3}, 15, (1, 2, 3, 4))
    assert skycage.check(parse(saved("M", "SOLVE:S1423423123143142"))).verdict == "solved"


@pytest.mark.parametrize("separator", ["\n", "/"], ids=["in lines", "in one line"])
def test_pzprv3_tells_givens_from_entries(separator):
    puzzle = parse(PZPRV3.replace("\n", separator))
    assert (puzzle.top, filled_cells(puzzle.givens)) == (TOWERS.top, {(0, 0): 3})
    assert progress(puzzle) == ({(0, 1): 1}, {(0, 2): (1, 2)})


def test_pzprv3_with_an_appendix(caplog):
    trial = "TrialData(1)\n" + ". . . . . . \n" * 6
    information = 'info:{\n "metadata": {\n  "comment": "mind the gap"\n }\n}\n'
    assert parse(PZPRV3 + trial + information) == parse(PZPRV3)
    assert "mind the gap" in caplog.text


@pytest.mark.parametrize(
    ("argument", "puzzle"),
    [
        (f"sgtpuzzles:keen:{KEEN_ID}", CALCUDOKU),
        (f"sgtpuzzles:keen:{KEEN_ID.replace(':', '%3A').replace(',', '%2C')}", CALCUDOKU),
        (f"Game ID: {KEEN_ID}", CALCUDOKU),
        (f"Stuck on [this](https://example.org/js/keen.html#{KEEN_ID}), help", CALCUDOKU),
        ("skyscrapers/4/4/h32g3g2g4h3i", TOWERS),
        ("https://puzz.link/p?skyscrapers_play/4/4/h32g3g2g4h3i", TOWERS),
        ("https://puzz.link/p?type=editor&skyscrapers/4/4/h32g3g2g4h3i", TOWERS),
        (PZPRV3.replace("\n", "/"), parse(PZPRV3)),
        ("https://puzz.link/p?" + PZPRV3.replace("\n", "/").replace(" ", "%20"), parse(PZPRV3)),
        (convert(TOWERS, "penpa").partition("#")[2].strip(), TOWERS),
    ],
    ids=lambda value: str(value)[:24],
)
def test_ids_and_links_as_arguments(run, argument, puzzle):
    assert parse(run("convert", "--to", "json", argument).stdout) == puzzle


@pytest.mark.parametrize(
    ("data", "note"),
    [
        ("v:/4/4/h32g3g2g4h3i", "variant rules"),
        ("4/4/h32g3g2", "inside the rim"),
        ("4/4/h32g3g2g4h3i3h", "inside the grid"),
    ],
)
def test_what_a_puzzlink_link_leaves_open_is_noted(caplog, data, note):
    assert parse("https://puzz.link/p?skyscrapers/4/4/h32g3g2g4h3i") == TOWERS
    assert not caplog.text
    assert parse(f"https://puzz.link/p?skyscrapers/{data}").top == TOWERS.top
    assert note in caplog.text


def gauguin(**options):
    game = json.loads(text_of("gauguin-save"))
    game["variant"]["options"] |= options
    return game


def test_gauguin():
    game = gauguin(digitSetting="PRIME_NUMBERS", showOperators=False)
    game["cells"][0]["userValue"] = 2**31 - 1
    game["cells"][1]["userValue"] = 5
    game["cells"][4]["possibles"] = [2, 5]
    puzzle = parse(json.dumps(game))
    assert (puzzle.digits, {cage.op for cage in puzzle.cages}) == ((1, 2, 3, 5), {"?", "="})
    assert progress(puzzle) == ({(0, 1): 5}, {(1, 0): (2, 5)})


def penpa_lines(puzzle):
    return penpa_link.unpacked(Token(convert(puzzle, "penpa").partition("p=")[2], Line(1, ""), 1))


def edited_penpa(puzzle, index, old, new):
    lines = penpa_lines(puzzle)
    assert old in lines[index]
    lines[index] = lines[index].replace(old, new, 1)
    return penpa_link.packed(lines)


def test_a_written_penpa_link_has_the_editors_own_numbering():
    """The fields are those of links that Penpa+ made, for boards of 11 and of 6 cells."""
    big = penpa_lines(skycage.Puzzle(9, top=[None, 4] + [None] * 7))
    assert big[0].startswith("square,11,11,38,0,1,1,456,456,112,112,0,0,0,0,Title: ,Author: ,")
    assert 'zN:{"34":["4",1,"1"]}' in big[3]
    assert json.loads(big[5])[:11] == [48, 1, 1, 1, 1, 1, 1, 1, 1, 7, 1]
    board = penpa_link.Board(5, 6, 1, 0)
    assert (board.quarter((0, 0)), board.edge((0, 1), (0, 2))) == (476, "111,120")


def test_penpa_keeps_the_title_the_rules_and_the_players_numbers():
    puzzle = CALCUDOKU.replace(distinct=True, digits=[0, 1, 2, 3], meta={"title": "Fizz, 2"})
    answer = 'zN:{"18":["1",2,"1"],"19":["23",2,"5"],"20":[[1,0,1,0,0,0,0,0,0],2,"7"]}'
    copy = parse(edited_penpa(puzzle, 4, "zN:{}", answer))
    assert (copy.replace(entries=(), marks=()), copy.meta) == (puzzle, puzzle.meta)
    assert progress(copy) == ({(0, 0): 1}, {(0, 1): (2, 3), (0, 2): (1, 3)})


def test_a_penpa_link_is_a_tomtom_if_it_says_so_or_has_to_be():
    def with_target(target, **meta):
        cage = Cage("?", target, [(0, 0), (0, 1), (0, 2)])
        puzzle = skycage.Puzzle(3, cages=[cage], meta=meta)
        assert parse(convert(puzzle, "penpa")) == puzzle
        return parse(edited_penpa(puzzle, 0, "tomtom: no", "")).any_operator

    assert [with_target(6), with_target(0), with_target(6, title="TomTom 3")] == [False, True, True]


BOMB = base64.b64encode(zlib.compress(b" " * 2**24, 9, -15)).decode()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (saved(game="Unequal"), "game of 'Unequal'"),
        (saved("R4,0,1"), "not a move"),
        (saved("R0,0,1")[:-2], "cut short"),
        (re.sub("DESC.*\n", "", saved()), "no DESC"),
        ("sgtpuzzles:keen:4de#123", "random seed"),
        ("sgtpuzzles:solo:3x3:a1b", "game of 'solo'"),
        (PZPRV3.replace("skyscrapers", "nurikabe"), "'nurikabe'"),
        (PZPRV3[:-13], "cut short"),
        (json.dumps(gauguin(digitSetting="SQUARES")), "'SQUARES' is not supported"),
        (json.dumps(gauguin()).replace('"height": 4', '"height": 6'), "not square"),
        (json.dumps(gauguin()).replace('"result"', '"other"'), "lacks 'result'"),
        (convert(TOWERS, "penpa")[:-20], "cut short"),
        (edited_penpa(TOWERS, 0, "square", "hex"), "shape 'hex'"),
        (edited_penpa(TOWERS, 0, ",,OFF", ",Knight's move apart,OFF"), "is not supported"),
        (edited_penpa(TOWERS, 3, "zT:[]", "zT:[[33,34]]"), "thermometers"),
        (edited_penpa(TOWERS, 3, "zS:{}", 'zS:{"33":1}'), "shaded cells"),
        (edited_penpa(TOWERS, 3, "zN:{", 'zN:{"133":["X",1,"1"],'), "'X'"),
        (edited_penpa(TOWERS, 3, "zN:{", 'zN:{"33":["X",1,"1"],'), "not 'X'"),
        (edited_penpa(TOWERS, 3, "zN:{", 'zN:{"33":7,'), "damaged"),
        (
            edited_penpa(TOWERS, 6, "[]", "[]" + "\n" * 11 + '["doppelblock"]'),
            "tagged.*doppelblock",
        ),
        (penpa_link.ADDRESS + BOMB, "more than 1 MB"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_what_cannot_be_expressed_is_refused_by_name(text, cause):
    with pytest.raises(ParseError, match=cause):
        parse(text)


def test_a_question_mark_in_pzprv3_is_no_clue():
    text = "pzprv3/skyscrapers/2/2/. 1 -2 ./. q-2 . ./. . . ./. . . ./"
    assert parse(text) == Puzzle(2, top=[1, None])


def test_a_written_penpa_link_escapes_z_and_has_tags():
    link = convert(TOWERS.replace(meta={"title": "Puzzle 7"}), "penpa")
    lines = zlib.decompress(base64.b64decode(link.partition("p=")[2]), -15).decode().split("\n")
    assert ",Title: PuzZzZle 7," in lines[0]
    assert lines[17] == '["skyscrapers"]'
