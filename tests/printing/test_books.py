"""Worksheets and bound books, measured in the PDF as a printer would measure them."""

import re
from functools import cache
from io import BytesIO
from math import prod

import pypdfium2
import pytest
from hypothesis import given, settings
from PIL import ImageOps
from pypdf import PdfReader

import skycage
from skycage import Cage, Puzzle, PuzzleError, book
from skycage.render.layout.entries import Entry, closest_in_score, on_sheets
from skycage.render.layout.example import example_like
from skycage.render.layout.paper import paper_from
from tests.printing.test_printing import pages
from tests.random_puzzles import planted, randoms
from tests.samples import CALCUDOKU, CALCUDOKU_SOLUTION, TOWERS


@cache
def made(kind, size, level, count):
    return list(skycage.generate(kind, size, level, count, seed=1))


def with_long_clues(size):
    """A cyclic square with one tall product cage, and all its other digits given."""
    grid = [[(r + c) % size + 1 for c in range(size)] for r in range(size)]
    tall = Cage("*", size * (size - 1) * (size - 2) * (size - 3), [(r, size - 4) for r in range(4)])
    givens = [
        [None if (r, c) in tall.cells else digit for c, digit in enumerate(row)]
        for r, row in enumerate(grid)
    ]
    return Puzzle(size, cages=[tall], givens=givens)


def smallest_type(content):
    streams = (page.get_contents().get_data() for page in PdfReader(BytesIO(content)).pages)
    return min(float(size) for data in streams for size in re.findall(rb"([\d.]+) Tf", data))


def ink_box(content, index):
    """The left, top, right and bottom of what is printed on a page, in points."""
    picture = pypdfium2.PdfDocument(content)[index].render().to_pil()
    return ImageOps.invert(picture.convert("L")).getbbox()


@pytest.fixture(scope="module")
def volume():
    puzzles = [*made("towers", 4, "easy", 2), *made("calcudoku", 6, "easy-medium", 6)]
    puzzles += made("calcudoku", 4, "easy", 5)
    return book(puzzles, title="Volume 1", paper="6x9in", example=True)


def test_the_contents_lead_to_the_chapters(volume):
    texts = pages(volume)
    listed = re.findall(r"(\w.*?)\s+(?:\. )+\.\s+(\d+)", texts[2])
    assert [heading for heading, _ in listed] == [
        "Rules",
        "Calcudoku 4×4 · easy",
        "Calcudoku 6×6 · easy",
        "Calcudoku 6×6 · medium",
        "Towers 4×4 · easy",
        "Answers",
    ]
    assert all(heading in texts[int(number) - 1] for heading, number in listed)
    assert (len(texts) % 2, "Name" in "".join(texts)) == (0, False)


def test_a_booklets_bookmarks_lead_to_its_chapters():
    content = book([TOWERS, CALCUDOKU], chapters=True)
    file, texts = PdfReader(BytesIO(content)), pages(content)
    assert len(file.outline) == 5
    assert all(mark.title in texts[file.get_destination_page_number(mark)] for mark in file.outline)


def test_a_bound_book_meets_a_printers_minimums(volume):
    thin = book(
        with_long_clues(9).replace(meta={"title": "W" * 200}), title="W" * 200, paper="4x6in"
    )
    for content in (volume, thin):
        file = PdfReader(BytesIO(content))
        streams = b"".join(page.get_contents().get_data() for page in file.pages)
        assert min(map(float, re.findall(rb"([\d.]+) w\b", streams))) >= 0.75
        assert (smallest_type(content) >= 7, len(file.pages), file.outline) == (True, 24, [])
        assert ink_box(content, 22)


def test_a_thick_book_needs_a_wider_gutter_and_has_a_limit():
    small = made("calcudoku", 3, "easy", 1)
    with pytest.raises(PuzzleError, match=r"of 15\d pages needs margins of at least 6.4mm,12.8mm"):
        book(small * 150, paper="6x9in", per_page=1, key=False, margins="7mm,10mm")
    with pytest.raises(PuzzleError, match="one of this size can have 590"):
        book(small * 590, paper="8.5x11in", per_page=1, key=False)


@pytest.mark.parametrize("paper", ["legal", "8.5x14in"])
def test_legal_paper_is_for_loose_sheets(paper):
    file = PdfReader(BytesIO(book(CALCUDOKU, paper=paper)))
    assert (len(file.pages), file.pages[0].mediabox[2:]) == (3, [612, 1008])


def test_a_book_has_its_gutter_at_the_spine(volume):
    boxes = {n: box for n in range(len(pages(volume))) if (box := ink_box(volume, n))}
    assert len(boxes) > 10
    for index, (left, top, right, bottom) in boxes.items():
        least_left, least_right = (36, 63) if index % 2 else (63, 36)
        assert min(left - least_left, 432 - right - least_right, top - 36, 612 - bottom) >= -1


def test_a_book_is_in_black_ink_with_embedded_fonts(volume):
    for page in PdfReader(BytesIO(volume)).pages:
        operators = {operator for _, operator in page.get_contents().operations}
        assert not operators & {b"rg", b"RG", b"k", b"K"}
        fonts = page["/Resources"]["/Font"].values()
        assert all("/FontFile2" in font.get_object()["/FontDescriptor"] for font in fonts)


def test_chapters_can_be_asked_for_and_left_out():
    mixed = [TOWERS, CALCUDOKU, TOWERS]
    assert "Contents" in pages(book(mixed, chapters=True))[1]
    for options in ({"chapters": False}, {"keep_order": True}):
        assert "Contents" not in "".join(pages(book(mixed, paper="6x9in", **options)))


@pytest.mark.parametrize(
    ("size", "options"),
    [
        (9, {}),
        (9, {"paper": "6x9in", "per_page": 6}),
        (9, {"paper": "4x6in"}),
        (9, {"worksheets": True, "example": True}),
        (16, {"paper": "6x9in"}),
        (25, {"per_page": 4}),
    ],
)
def test_nothing_prints_under_6_pt(size, options):
    assert smallest_type(book([with_long_clues(size), TOWERS], **options)) >= 6


def test_a_key_has_cage_clues_throughout_or_not_at_all():
    for puzzles, has_clues in (([CALCUDOKU], True), ([CALCUDOKU, with_long_clues(12)], False)):
        text = "".join(pages(book(puzzles, paper="6x9in"))[3:]).partition("Answers")[2]
        assert ("32×" in text) == has_clues


def test_a_crowded_page_is_thinned_out(caplog):
    book(with_long_clues(16), per_page=6)
    assert "since with 6 their clues would be under 6 pt" in caplog.text


def test_clues_that_cannot_be_read_are_refused():
    digits = range(9001, 9017)
    rows = [[*digits[start:], *digits[:start]] for start in range(16)]
    column = Cage("*", prod(digits), [(row, 0) for row in range(16)])
    puzzles = [TOWERS, Puzzle(16, digits=digits, givens=rows, cages=[column])]
    for options in ({}, {"worksheets": True}, {"paper": "8x11in"}):
        with pytest.raises(PuzzleError, match=r"puzzle 2 would have type under \d pt"):
            book(puzzles, **options)
    with pytest.raises(PuzzleError, match="needs larger paper"):
        skycage.draw(puzzles[1], "pdf")


def test_a_crowded_worksheet_is_thinned_out(caplog):
    content = book([with_long_clues(20)] * 6, worksheets=True, per_page=6, key=False)
    assert (smallest_type(content) >= 6, len(pages(content)) > 1) == (True, True)
    assert "their clues would be too small" in caplog.text


@pytest.mark.parametrize("keep_order", [False, True])
@pytest.mark.parametrize(("count", "per_sheet"), [(30, 4), (7, 6), (5, 2), (3, 4)])
def test_every_pupil_gets_as_many_puzzles(count, per_sheet, keep_order):
    sheets = on_sheets(scored(*range(count)), per_sheet, keep_order)
    places = [{entry.place for entry in sheet} for sheet in sheets]
    assert {*map(len, sheets), *map(len, places)} == {min(count, per_sheet)}
    assert len(set().union(*places)) == count


def test_each_worksheet_stands_alone():
    content = book([CALCUDOKU, TOWERS], worksheets=True, title="Class 4b")
    first, second, key = pages(content)
    for number, sheet in enumerate((first, second), 1):
        assert all(part in sheet for part in ("Class 4b", f"No. {number}", "Name", "digits 1 to 4"))
    assert ["cage" in first, "tower" in first] == ["tower" in second, "cage" in second]
    assert "".join(str(d) for row in CALCUDOKU_SOLUTION for d in row) in "".join(key.split())
    assert ink_box(content, 0)[3] > 730


def scored(*scores):
    return [Entry(TOWERS, (), "easy", score, place) for place, score in enumerate(scores, 1)]


def test_sheets_are_of_even_difficulty(caplog):
    assert [e.score for e in closest_in_score(scored(1, 12, 5, 10, 30, 11), 3)] == [12, 10, 11]
    sheets = on_sheets(scored(1, 2, 3, 4, 5, 6), 2, keep_order=False)
    assert [sum(entry.score for entry in sheet) for sheet in sheets] == [7, 7, 7]
    assert [entry.number for entry in sheets[2]] == ["3a", "3b"]
    mixed = made("calcudoku", 6, "easy-medium", 6)
    assert len(pages(book(mixed, sheets=2, key=False))) == 2
    book(mixed, worksheets=True)
    assert "they are easy and medium" in caplog.text
    with pytest.raises(PuzzleError, match="4 sheets were asked for, and these puzzles fill 3"):
        book(mixed, sheets=4, per_page=2)


@given(randoms)
@settings(max_examples=60)
def test_the_example_is_solved_under_the_puzzles_own_rules(rng):
    puzzle, _ = planted(rng, rng.randint(1, 6))
    example = example_like(puzzle)
    assert not skycage.check(example).violations
    assert all(digit is not None for row in example.entries for digit in row)
    assert bool(example.rim_clues) == bool(puzzle.rim_clues)
    assert (example.sums, example.parks) == (puzzle.sums, puzzle.parks)
    assert {cage.op for cage in example.cages} <= {"+", "=", *(cage.op for cage in puzzle.cages)}


@pytest.mark.parametrize("size", ["6x9in", "6 × 9 IN", "152.4x228.6mm", "6inx9in", "15,24x22,86cm"])
def test_a_trim_size_is_read_as_it_is_typed(size):
    assert paper_from(size)[:2] == pytest.approx((432, 648))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"paper": "6x9"}, "such as 6x9in"),
        ({"paper": "6x9mm"}, "3 to 50 inches"),
        ({"margins": "wide"}, "such as 15mm"),
        ({"paper": "6x9in", "margins": "6mm,20mm"}, "at least 6.4mm,9.6mm"),
        ({"paper": "6x9in", "margins": "9mm"}, "at least 6.4mm,9.6mm"),
        ({"margins": "4in"}, "leave under 2 inches"),
        ({"worksheets": True, "chapters": True}, "cannot have chapters"),
        ({"worksheets": True, "paper": "3x3in"}, "larger paper"),
    ],
)
def test_an_impossible_layout_is_refused(options, words):
    with pytest.raises(PuzzleError, match=words):
        book(CALCUDOKU, **options)


@pytest.mark.parametrize("worksheets", [False, True])
@pytest.mark.parametrize("title", ["W" * 200, "word " * 40])
def test_a_long_title_stays_within_the_margins(title, worksheets):
    content = book(CALCUDOKU, title=title, paper="a5", margins="1in", worksheets=worksheets)
    for index in range(len(pages(content))):
        left, _, right, _ = ink_box(content, index)
        assert min(left, 420 - right) >= 71
