"""What later releases have to keep. Add to these lists; never take from them."""

import inspect
import json

import pytest

import skycage
from skycage import Cage, Puzzle
from skycage.cli.commands import skycage as group
from skycage.web.routes import ROUTES

# Each name's parameters or fields, with * before those that are keywords only; or its bases.
NAMES = {
    "Audit": "status ambiguous givens redundant sufficient conflict suspects complete advice",
    "Cage": "op target cells",
    "Check": "verdict violations mistakes clash solvable",
    "Count": "count exact",
    "Doubt": "text cells",
    "ExhaustedError": "SkycageError",
    "Explanation": "status steps",
    "Grade": "level score techniques status",
    "Hint": "status steps cells where how what grid",
    "ParseError": "SkycageError ValueError",
    "PictureReading": "puzzle status doubts",
    "Puzzle": "size *cages *top *bottom *left *right *givens *digits *parks *sums "
    "*diagonals *boxes *entries *marks *id *meta *distinct *any_operator",
    "PuzzleError": "SkycageError ValueError",
    "Result": "status solution other",
    "SkycageError": "Exception",
    "Step": "technique text cells placements eliminations trial",
    "audit": "puzzle *timeout",
    "book": "puzzles *title *paper *per_page *key *keep_order *timeout "
    "*worksheets *sheets *example *chapters *margins *lang *font",
    "candidates": "puzzle grid",
    "check": "puzzle grid *timeout",
    "convert": "puzzle to",
    "count": "puzzle limit timeout",
    "draw": "puzzle to *grid *step *paper *lang *font",
    "explain": "puzzle *timeout",
    "fingerprint": "puzzle",
    "generate": "kind size level count seed *operators *hidden *cage_sizes *rim *givens "
    "*digits *parks *sums *diagonals *boxes *steps *timeout *jobs *executor "
    "*after *distinct *any_operator *split *rising *score *symmetric",
    "grade": "puzzle *timeout",
    "hint": "puzzle grid *timeout",
    "load": "path *notation",
    "load_all": "path *notation",
    "parse": "text *notation",
    "parse_all": "text *notation",
    "read_picture": "path_or_bytes page",
    "reward": "puzzle text",
    "solutions": "puzzle timeout",
    "solve": "puzzle smallest timeout",
}
COMMANDS = {
    "solve": "sources --smallest --timeout --jobs --from --json",
    "count": "sources --limit --list --timeout --jobs --from --json",
    "convert": "sources --to --from",
    "check": "puzzle grid --candidates --timeout --from --json",
    "hint": "puzzle grid --stage --timeout --from --json",
    "explain": "sources --grid --timeout --jobs --from --json",
    "grade": "sources --timeout --jobs --from --json",
    "audit": "sources --timeout --jobs --from --json",
    "generate": "kind --size --level --score --rising --count --seed --operators --hidden "
    "--cage-sizes --symmetric --rim "
    "--no-givens --digits --parks --sums --diagonals --boxes --distinct --any-operator "
    "--split --steps --to --json -o --output --resume --scheduler --timeout --jobs",
    "draw": "sources -o --output --solution --step --paper --lang --font --from",
    "book": "sources -o --output --title --paper --per-page --no-key --keep-order "
    "--worksheets --sheets --example --chapters --margins --lang --font --timeout --from",
    "read": "files --page --to --json",
    "serve": "--port --host --no-browser",
}
VERSION_1 = (
    '{"version":1,"id":"friday","size":2,"cages":[{"op":"+","target":1,"cells":[[0,0],[0,1]]}],'
    '"top":[1,null],"bottom":[null,1],"left":[1,null],"right":[null,1],'
    '"givens":[[0,null],[null,null]],"parks":1,"sums":true,"diagonals":true,"boxes":[1,2],'
    '"entries":[[null,1],[null,null]],"marks":[[[],[]],[[0,1],[]]],"meta":{"a":[1]}}\n'
    '{"version":1,"size":2,"digits":[-1,5]}\n'
)


def shape(value):
    if inspect.isclass(value) and issubclass(value, Exception):
        return " ".join(base.__name__ for base in value.__bases__)
    parameters = inspect.signature(value).parameters.values()
    return " ".join("*" * (p.kind == p.KEYWORD_ONLY) + p.name for p in parameters)


def test_the_public_names():
    assert {name: shape(getattr(skycage, name)) for name in skycage.__all__} == NAMES


def test_the_commands_and_their_options():
    options = {n: [o for p in c.params for o in p.opts] for n, c in group.commands.items()}
    assert {name: " ".join(found) for name, found in options.items()} == COMMANDS


def test_the_routes():
    assert " ".join(ROUTES) == (
        "read view audit check candidates hint explain generate export book picture pdf"
    )


def test_stored_puzzles_open_whole():
    puzzles = skycage.parse_all(VERSION_1)
    assert "".join(skycage.convert(puzzle, "json") for puzzle in puzzles) == VERSION_1


def test_the_json_of_the_commands(run):
    broken = Puzzle(2, id=1, cages=[Cage("=", 3, [(0, 0)])], entries=[[1, 1], [None, None]])
    text = skycage.convert(broken, "json")
    answers = {
        command: json.loads(run(command, "--json", input=text).stdout)
        for command in ("solve", "count", "check", "hint", "explain", "grade", "audit")
    }
    assert {command: " ".join(answer) for command, answer in answers.items()} == {
        "solve": "id status solution other",
        "count": "id count exact",
        "check": "id verdict violations mistakes clash solvable",
        "hint": "id status steps cells where how what grid",
        "explain": "id status steps",
        "grade": "id level score techniques status",
        "audit": "id status ambiguous givens redundant sufficient conflict suspects complete "
        "advice",
    }
    assert list(answers["check"]["violations"][0]) == ["text", "cells"]
    assert answers["audit"]["conflict"] == [{"text": "the 3 cage at r1c1", "cells": [[0, 0]]}]
    assert list(answers["audit"]["suspects"][0]) == ["text", "cells", "correction", "unique"]


@pytest.mark.parametrize(
    "name",
    ["solve", "count", "check", "candidates", "hint", "explain", "grade", "audit", "draw", "book"],
)
def test_a_text_in_place_of_a_puzzle_gets_our_own_error(name):
    with pytest.raises(skycage.PuzzleError, match=r"load\(\) a file"):
        getattr(skycage, name)("puzzle.txt")
