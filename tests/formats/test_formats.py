import json
import os
import random
import re
import shutil
import subprocess
from itertools import chain, product, repeat

import pytest
from hypothesis import given, settings

import skycage
from skycage import Cage, ParseError, Puzzle, PuzzleError, convert, parse, parse_all
from skycage.formats import records
from skycage.formats.registry import WRITERS
from tests.random_puzzles import planted, random_calcudoku, random_towers, randoms
from tests.samples import CALCUDOKU, EXAMPLES, NOTATIONS, TOWERS, outcomes

every_notation = pytest.mark.parametrize(("text", "puzzle"), NOTATIONS, ids=lambda v: repr(v)[:12])
DRAWING = (EXAMPLES / "contest-calcudoku.in").read_text()
LETTERS = (EXAMPLES / "calcudoku.txt").read_text()
BORDERED = (EXAMPLES / "towers.txt").read_text()

MESS = {
    "clean": lambda text: text,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows": lambda text: f"Café du jour\n{text}".replace("\n", "\r\n").encode("cp1252"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "indented": lambda text: "    " + text.replace("\n", "\n    "),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0"),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "a stray blank line": lambda text: text.replace("\n", "\n \n", 1),
    "comments": lambda text: f"# from the paper\n{text}// hard\n",
    "title": lambda text: f"Puzzle 12\n=========\n\n{text}\nSource: the paper\n",
    "one-word title": lambda text: f"Easy\n{text}",
    "no final newline": str.rstrip,
}


@every_notation
@pytest.mark.parametrize("mess", MESS)
def test_ordinary_mess_reads_like_a_clean_file(mess, text, puzzle):
    assert parse(MESS[mess](text)) == puzzle


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("quote", ["", '"'])
@every_notation
def test_a_spreadsheet_reads_like_a_clean_file(text, puzzle, separator, quote):
    if not re.search(r"[|{,\[]|^---", text, re.MULTILINE):
        rows = [line.split() for line in text.splitlines()]
        width = max(map(len, rows))
        fields = [[f"{quote}{f}{quote}" for f in row] + [""] * (width - len(row)) for row in rows]
        text = "\n".join(map(separator.join, fields))
    assert parse(text) == puzzle


@pytest.mark.parametrize("gap", ["", "\n"])
def test_a_file_holds_many_puzzles(gap):
    for text, puzzle in NOTATIONS:
        assert parse_all(gap.join([text] * 3)) == [puzzle] * 3, text
    assert parse_all("\n".join(text for text, _ in NOTATIONS)) == [p for _, p in NOTATIONS]


def test_any_notation_may_follow_any_other():
    for (first, puzzle), (second, following) in product(NOTATIONS, repeat=2):
        assert parse_all(f"{first}\n{second}") == [puzzle, following], (first, second)


@pytest.mark.parametrize(
    "clues",
    [
        "a = 3−, b = 2, c = 3÷, d = 8×, e = 2–, f = 6·, g = 4+, h = \uff13\uff12X",
        "a-3 b+2 c/3 d*8 e-2 fx6 g+4 h*32",
        "a 3 -\nb 2\nc 3 :\nd 8 x\ne 2 -\nf 6 x\ng 4 +\nh 32 x",
        "a: 3-\nb: 2\nc: 3:\nd: 8x\ne: 2-\nf: 6x\ng: 4+\nh: 32x # the corner",
    ],
)
def test_clues_as_people_type_them(clues):
    grid = LETTERS.partition("\n\n")[0]
    assert parse(f"{grid}\n{clues}") == parse(f"{clues}\n{grid}") == CALCUDOKU


def test_x_is_a_label_too():
    puzzle = parse("w w\nx y\nw 2 x x 2 y = 1")
    assert [(cage.op, cage.target) for cage in puzzle.cages] == [("*", 2), ("=", 2), ("=", 1)]


@pytest.mark.parametrize("row", ["|1200x|2  |3/ |", "|1200x  |2  |3/ |", "|1200x    |2  |3/ |"])
def test_a_long_clue_in_the_contest_drawing(row):
    puzzle = parse(DRAWING.replace("|3-     |2  |3/ |", row.replace("1200x|", "1200x  |")))
    assert [cage.label for cage in puzzle.cages[:3]] == ["1200×", "2", "3÷"]


@pytest.mark.parametrize("row", ["|600x4+ |   |32x|", "|600x|4+ |   |32x|"])
def test_a_long_clue_overwrites_or_pushes_the_wall(row):
    puzzle = parse(DRAWING.replace("|6x |4+ |   |32x|", row))
    assert [cage.label for cage in puzzle.cages[5:]] == ["600×", "4+", "32×"]


def test_the_orientation_is_announced_and_can_be_named(caplog):
    flat = "0 0 3 2 3 0 0 0 2 0 3 0 0 0 4 0"
    assert parse(flat, notation="codewars") == TOWERS
    assert not caplog.text
    assert parse(flat) != TOWERS
    assert "--from codewars" in caplog.text


def test_a_spreadsheet_may_have_empty_rims_and_padding():
    assert parse(",,,\n1,,,\n,,,\n,,,\n") == Puzzle(2, left=[1, None])
    assert parse(",1.0,,,\n,,,,\n,,,2.0,\n,,,,\n").right == (None, 2)
    assert parse("1 2\n1 . . 2\n2 . . 1\n2 1").bottom == (2, 1)


def test_rules_may_follow_their_puzzle():
    first, second = parse_all(f"{BORDERED}diagonals\n\n{BORDERED}\nsums: yes\n")
    assert (first.diagonals, first.sums, second.diagonals, second.sums) == (
        True,
        False,
        False,
        True,
    )


@pytest.mark.parametrize(
    ("text", "line", "column", "cause"),
    [
        (DRAWING[: DRAWING.index("|6x")], 8, 1, "cut short"),
        (DRAWING.replace("8x", "  "), 6, 2, "r2c1 has no clue"),
        (DRAWING.replace("8x     |2-", "8x  2- |  "), 6, 6, "two clues"),
        (DRAWING.replace("4+ ", "4y "), 9, 6, "not a clue"),
        ("1\n3\n--7--\n-----\n-----\n-----\n-----", 3, 3, "above column 2 is 7"),
        ("3\n---\n---\n---\n---\n---\n---\n", 1, 1, "only 2"),
        ("1\n---\n---\n---\n---\n---\n---\n", 5, 1, "more cases"),
        ("1\n3\n-----\n-----\n----\n-----\n-----", 5, 5, "needs 5 characters"),
        (LETTERS.replace("g=4+", ""), 3, 3, "'g' has no clue"),
        (LETTERS + "g=5+", 7, 3, "two clues"),
        (LETTERS.replace("g=4+", "G=4+"), 6, 36, "case-sensitive"),
        (LETTERS.replace("g=4+", "g:4"), 6, 38, "may mean"),
        (LETTERS.replace("f g h h", "f g h"), 4, 5, "3 labels"),
        (LETTERS.replace("f g h h", "a g h h"), 4, 1, "not connected"),
        (BORDERED.replace("4", "9"), 3, 1, "left of row 2 is 9"),
        (BORDERED.replace("4 .", "4 q"), 3, 3, "not 'q'"),
        ("knights: true\n" + BORDERED, 1, 1, "'knights' is not supported"),
        ("2\n3+ r1c1 r1c3\n", 2, 9, "outside the 2x2"),
        ("2\n3+ r1c1 r1c2\n3+ r1c2 r2c2", 3, 4, "two cages"),
        ("2\nNaN + r1c1 r1c2\n3+ r2c1 r2c2", 2, 1, "no clue"),
        ("1 2 3 4 1 2 3 4 1 2 3", 1, 1, "has 11"),
        ("9dn#123", 1, 4, "random seed"),
        ("4:a_a_6a_a_a4,s3a2", 1, 15, "8 cages, but there are 2"),
        ("4:_999999999999,a1", 1, 3, "past the end"),
        ("https://puzz.link/p?nurikabe/5/5/g5k", 1, 21, "only skyscrapers"),
        ('{"size": 4,\n "diagonal": true}', 2, 2, "did you mean 'diagonals'"),
        ('{"size": 4,\n "top": [1, 2', 2, 14, "cut short"),
        ('{"size": 4, "size": 5}', 1, 1, "twice"),
        ('{"size": 4, "version": 2}', 1, 13, "version 2"),
        ('{"size": 4, "meta": {"a": ' + "[" * 200 + "]" * 200 + "}}", 1, 13, "nested"),
        ("just some words", 1, 1, "any known notation"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_errors_name_the_place_and_the_cause(text, line, column, cause):
    with pytest.raises(ParseError, match=cause) as caught:
        parse_all(text)
    assert (caught.value.line, caught.value.column) == (line, column)


@every_notation
def test_a_faulty_puzzle_costs_one_error_and_no_other_puzzle(text, puzzle):
    lines = text.splitlines()
    faulty = "\n".join(lines[:-1]) if len(lines) > 1 else text[: len(text) * 3 // 4]
    if "puzz.link" in text or text.startswith(("4\n3", "# 4", ",")):  # these may end early
        faulty = text.rstrip() + " r9c9" if text[0] in "4#" else text.replace("3", "9")
    found = outcomes(f"{text}\n{faulty}\n\n{text}")
    assert [type(outcome) for outcome in found] == [Puzzle, ParseError, Puzzle]
    assert found[2] == puzzle


@given(randoms)
@settings(max_examples=300)
def test_damaged_text_gives_only_our_own_errors(rng):
    text = list(rng.choice(NOTATIONS)[0])
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(text))
        text[at : at + rng.randint(0, 3)] = rng.choice(
            ["", "\n", " ", "0", "99", "x", "-", ",", "²"]
        )
    found = outcomes("".join(text))
    assert found
    assert all(isinstance(outcome, Puzzle | ParseError) for outcome in found)


@pytest.mark.parametrize(
    ("start", "piece"),
    [("", "a" * 999), ("SAVEFILE:1:S\n", "MOVE:1:M" + " " * 90 + "\n")],
    ids=["line", "save"],
)
def test_an_endless_puzzle_is_refused(start, piece):
    pieces = repeat(piece, 100_000)
    (reading,) = records.split(chain([start], pieces))
    assert "1 MB" in str(reading.outcome)
    assert next(pieces, None), "it was read to its end"


@pytest.mark.parametrize("to", WRITERS)
@given(rng=randoms)
def test_a_writer_round_trips_or_refuses(to, rng):
    size = rng.choice([1, 2, 3, 4, 5, 6, 9, 12, 17])
    classic = [random_calcudoku(rng, size), random_towers(rng, size, rng.random(), rng.random())]
    texts = {}
    for puzzle in (*classic, planted(rng, min(size, 6))[0]):
        try:
            texts[puzzle] = convert(puzzle, to)
        except PuzzleError as error:
            texts[None] = str(error)
    assert "cannot express" in texts.pop(None, "cannot express")
    assert texts or not 3 <= size <= 9
    for puzzle, text in texts.items():
        assert parse(text) == puzzle


def test_json_carries_everything():
    puzzle = TOWERS.replace(id=0, meta={"#": [None, "é", "", "// x"]}, marks=[[[1, 2]] * 4] * 4)
    copy = parse(json.dumps([json.loads(convert(puzzle, "json"))], indent=2))
    assert (copy, copy.id, copy.meta) == (puzzle, 0, puzzle.meta)


def test_a_refusal_names_what_does_not_fit():
    with pytest.raises(PuzzleError, match="tatham cannot express diagonals"):
        convert(TOWERS.replace(diagonals=True), "tatham")


@given(randoms)
def test_a_bare_keen_id_reads_like_any_other(rng):
    """It takes a short cut past detection, which a space before it prevents."""
    text = list(convert(random_calcudoku(rng, rng.randint(3, 9)), "tatham"))
    text[rng.randrange(2, len(text))] = rng.choice("_asmd019")
    bare, spaced = (outcomes(space + "".join(text))[0] for space in ("", " "))
    assert bare == spaced if isinstance(spaced, Puzzle) else bare.cause == spaced.cause


def test_both_of_tathams_readings_of_long_runs():
    whole = Puzzle(4, cages=[Cage("+", 40, [divmod(n, 4) for n in range(16)])])
    assert parse("4:x,a40") == whole
    assert parse("5:yo,a75") == parse("5:zo,a75")


@pytest.mark.parametrize(
    ("program", "make"), [("sgt-keen", random_calcudoku), ("sgt-towers", random_towers)]
)
def test_tathams_programs_accept_our_ids(program, make):
    path = shutil.which(program) or shutil.which(program, path="/usr/games")
    if not path and not os.environ.get("CI"):
        pytest.skip("Debian's sgt-puzzles is not installed")
    rng = random.Random(3)
    # His printing code, not his reader, aborts on a cage with a long outline.
    options = {"lengths": (1, 2, 3)} if program == "sgt-keen" else {}
    puzzles = [make(rng, size, **options) for size in range(4, 10) for _ in range(4)]
    ids = "".join(convert(puzzle, "tatham") for puzzle in puzzles)
    done = subprocess.run(
        [path, "--print", "1x1"], input=ids, capture_output=True, encoding="latin-1"
    )
    assert (done.returncode, done.stderr, done.stdout.count("showpage")) == (0, "", len(puzzles))
    his = subprocess.check_output([path, "--generate", "5", "6#1"], text=True)
    for line, puzzle in zip(his.split(), parse_all(his), strict=True):
        assert skycage.solve(puzzle).status == "unique"
        assert convert(puzzle, "tatham").partition(":")[2].strip() == line.partition(":")[2]


@pytest.mark.parametrize("heading", ["Clues:\n", "Clues: ", "cage,target,op\n"])
@pytest.mark.parametrize("link", ["=", ") ", ". ", " -> "])
def test_clues_under_a_heading_and_in_a_list(heading, link):
    grid, _, clues = LETTERS.partition("\n\n")
    assert parse(f"{grid}\n{heading}" + "\n".join(clues.split()).replace("=", link)) == CALCUDOKU


def test_the_four_sides_are_a_puzzle():
    assert parse("size: 4\ntop: . . 3 2\nbottom: 0 3 0 2\nleft: . 4 . .\nright: 3 . . .") == TOWERS
    assert parse(f"{BORDERED}givens: r1c1 = 3").givens[0][0] == 3


def test_each_distinct_note_is_logged_once_and_in_order(caplog):
    clues = "4 3 2 1 1 2 2 2 4 3 2 1 1 2 2 2"
    assert len(skycage.parse_all(f"{clues}\n[{clues}]\n" * 2)) == 4
    assert [note.split("--from ")[1].split()[0] for note in caplog.messages] == [
        "codewars",
        "rush01",
    ]


def test_only_the_least_recent_notes_are_forgotten():
    notes = records.NoteFilter()
    assert notes.unseen(["rare", "common", "rare"]) == ["rare", "common"]
    for number in range(records.MAX_REMEMBERED_NOTES):
        assert notes.unseen([str(number), "common"]) == [str(number)]
    assert notes.unseen(["rare"]) == ["rare"]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-32"])
def test_a_rare_encoding_gets_an_error_that_names_the_cure(encoding):
    with pytest.raises(ParseError, match="save it as text in UTF-8"):
        parse(convert(CALCUDOKU, "letter-grid").encode(encoding))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_long_file_is_decoded_alike_in_every_piece(tmp_path, encoding):
    line = '{"size": 2, "meta": {"title": "' + "é×" * 50 + '"}}\n'
    (tmp_path / "long.jsonl").write_bytes((line * 2000).encode(encoding))
    titles = [puzzle.meta["title"] for puzzle in skycage.load_all(tmp_path / "long.jsonl")]
    assert titles == ["é×" * 50] * 2000
