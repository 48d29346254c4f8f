"""A picture of ours carries its puzzle, never its solution, and is trusted only while unchanged."""

import subprocess
import sys
from io import BytesIO

import pypdf
import pytest
from PIL import Image, PngImagePlugin

import skycage
from skycage.formats.stamp import stamp_in
from tests.pictures.drawing import drawn, made, saved
from tests.samples import CALCUDOKU, CALCUDOKU_SOLUTION, TOWERS

FROM_ZERO = made("towers", 4, digits=range(4))


def puzzles_in(file):
    return [reading.puzzle for reading in skycage.read_picture(file)]


@pytest.mark.parametrize("to", ["svg", "png", "pdf"])
def test_the_solution_is_never_carried(to):
    secretive = CALCUDOKU.replace(meta={"Answer": "1423", "solution": CALCUDOKU_SOLUTION})
    file = skycage.draw(secretive, to, grid=CALCUDOKU_SOLUTION)
    ((carried, _, _),) = stamp_in(file).drawn
    assert (carried, carried.meta) == (CALCUDOKU, {})
    assert puzzles_in(file) == [CALCUDOKU.replace(entries=CALCUDOKU_SOLUTION)]


def test_a_wrong_grid_and_a_step_read_back():
    wrong = CALCUDOKU_SOLUTION[::-1]
    assert puzzles_in(skycage.draw(CALCUDOKU, grid=wrong)) == [CALCUDOKU.replace(entries=wrong)]
    assert puzzles_in(skycage.draw(FROM_ZERO, step=3)) == [FROM_ZERO]


def test_a_book_names_its_other_pages(caplog):
    book = skycage.book([FROM_ZERO, CALCUDOKU], per_page=1, keep_order=True, example=True)
    assert puzzles_in(book) == [FROM_ZERO, CALCUDOKU]
    assert skycage.read_picture(book, page=3)[0].puzzle == CALCUDOKU
    assert [record.message.split(":")[0] for record in caplog.records] == [
        "the picture, page 1",
        "the picture, page 4",
    ]


def test_other_pixels_under_an_old_stamp_are_read_for_themselves():
    info = PngImagePlugin.PngInfo()
    info.add_text("skycage", Image.open(BytesIO(skycage.draw(TOWERS, "png"))).text["skycage"])
    assert puzzles_in(saved(drawn(CALCUDOKU), pnginfo=info)) == [CALCUDOKU]


def test_a_pdf_that_has_lost_pages_keeps_its_rules():
    book = skycage.book([CALCUDOKU, FROM_ZERO], per_page=1, keep_order=True, key=False)
    writer, file = pypdf.PdfWriter(clone_from=BytesIO(book)), BytesIO()
    del writer.pages[:2]
    writer.write(file)
    assert skycage.read_picture(file.getvalue()) == [(FROM_ZERO, "unique", ())]


def test_an_edited_svg_is_doubted_and_windows_line_ends_are_not():
    svg = skycage.draw(TOWERS)
    assert skycage.read_picture(svg.replace(b"\n", b"\r\n")) == [(TOWERS, "unique", ())]
    (reading,) = skycage.read_picture(svg.replace(b"#111111", b"red"))
    assert "has been changed" in reading.doubts[0].text


def test_a_stamp_is_read_without_the_extra():
    code = "import sys; sys.modules['numpy'] = None; from skycage.cli import main; main()"
    command = [sys.executable, "-c", code, "solve"]
    done = subprocess.run(command, input=skycage.draw(FROM_ZERO, "pdf"), capture_output=True)
    assert done.stdout.split()[0] == "".join(map(str, FROM_ZERO.meta["solution"][0])).encode()
