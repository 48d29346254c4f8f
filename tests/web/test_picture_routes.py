"""The routes `picture` and `pdf`. tests/browser/test_photo.py uses them as the page does."""

import base64
import json
from io import BytesIO

import pytest
from PIL import Image

import skycage
from skycage import Cage, Doubt, Puzzle, SkycageError
from skycage.formats.json_format import from_object
from skycage.model.rim_clue import rim_cell
from skycage.web.dispatch import Call, check_length
from skycage.web.picture_routes import doubted_places
from skycage.web.routes import MAX_BODY, MAX_PICTURE_BODY
from tests.pictures.drawing import drawn, made, on_page


def ask(route, **question):
    return json.loads(Call(route, json.dumps(question).encode()).reply().content)


def encoded(content):
    return base64.b64encode(content).decode()


def pixels_of(image):
    return {"pixels": encoded(image.convert("RGB").tobytes()), "width": image.width}


def test_a_page_of_a_pdf_is_drawn_and_read():
    puzzle = made("calcudoku", 4)
    answer = ask("pdf", file=encoded(skycage.draw(puzzle, "pdf")))
    assert answer["pages"] == 1
    (page := Image.open(BytesIO(base64.b64decode(answer["png"])))).thumbnail((1200, 1200))
    (reading,) = ask("picture", **pixels_of(page))["readings"]
    assert list(reading) == ["puzzle", "status", "doubts", "corners", "straightened"]
    assert set(from_object(reading["puzzle"]).clues) == set(puzzle.clues)
    straight = reading["straightened"]
    assert len(base64.b64decode(straight["pixels"])) == 3 * straight["width"] ** 2


def test_the_status_is_not_repeated_as_a_doubt():
    puzzle = made("towers", 5).replace(top=(), left=(), givens=())
    (reading,) = ask("picture", **pixels_of(on_page(drawn(puzzle))))["readings"]
    assert reading["status"] == "multiple"
    assert not any("solution" in doubt["text"] for doubt in reading["doubts"])


def test_a_doubt_about_a_rim_clue_is_placed_on_the_rim():
    row = ((0, 0), (0, 1), (0, 2))
    puzzle = Puzzle(3, **dict.fromkeys(("top", "bottom", "left", "right"), (2, 2, 2)))
    for clue in puzzle.rim_clues:
        assert doubted_places(Doubt("", clue.cells), puzzle) == (rim_cell(3, clue.side, clue.line),)
    for cells in ((), row[:2], ((0, 0), (1, 1), (2, 2)), ((0, 0), (1, 1), (2, 0))):
        assert doubted_places(Doubt("", cells), puzzle) == cells
    assert doubted_places(Doubt("", row), puzzle.replace(cages=[Cage("+", 6, row)])) == row


GREY = pixels_of(Image.new("L", (64, 64), 128))


@pytest.mark.parametrize(
    ("route", "question", "words"),
    [
        ("picture", GREY | {"width": 0}, "whole rows"),
        ("picture", GREY | {"width": 63}, "whole rows"),
        ("picture", GREY | {"width": 1}, "at most 2000 pixels"),
        ("picture", GREY | {"pixels": "é"}, "base64"),
        ("picture", GREY | {"corners": {"a": 1}}, "four corners"),
        ("picture", GREY | {"corners": [[1, 1]] * 4}, "do not enclose"),
        ("pdf", {"file": ""}, "damaged"),
        ("pdf", {"file": "", "page": 0}, "counted from 1"),
    ],
)
def test_bad_requests(route, question, words):
    with pytest.raises(SkycageError, match=words):
        ask(route, **question)


def test_only_these_routes_take_a_large_body():
    check_length("picture", MAX_PICTURE_BODY)
    for route, length in (("picture", MAX_PICTURE_BODY), ("read", MAX_BODY), ("none", MAX_BODY)):
        with pytest.raises(SkycageError, match=f"at most {length:,} bytes"):
            check_length(route, length + 1)
