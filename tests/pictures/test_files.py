"""Picture files and PDFs, through the library and the commands."""

import json
import struct
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path

import numpy as np
import pypdf
import pytest
from PIL import Image, ImageFilter, ImageOps
from reportlab.lib.colors import transparent
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

import skycage
from skycage.model.puzzle import as_rows
from skycage.pictures.pdf_file import PdfFile
from skycage.pictures.picture_file import PictureFile
from tests.pictures.drawing import drawn, made, on_page, saved, sudoku, unstamped
from tests.samples import CALCUDOKU, EXAMPLES, TOWERS

PNG, PDF = saved(drawn(CALCUDOKU, 400)), unstamped(skycage.draw(TOWERS, "pdf"))
AVIF = saved(drawn(TOWERS, 60), "AVIF")
TIFF = saved(drawn(TOWERS, 60), "TIFF", compression="tiff_lzw")


def encrypted(pdf):
    writer, file = pypdf.PdfWriter(clone_from=BytesIO(pdf)), BytesIO()
    writer.encrypt("secret", algorithm="RC4-128")
    writer.write(file)
    return file.getvalue()


def blank_pdf(*sizes):
    writer, file = pypdf.PdfWriter(), BytesIO()
    for size in sizes:
        writer.add_blank_page(*size)
    writer.write(file)
    return file.getvalue()


def with_zeros(data, start, count):
    return data[:start] + bytes(count) + data[start + count :]


def claiming_size(width, height):
    header = b"IHDR" + struct.pack(">II", width, height) + PNG[24:29]
    return PNG[:12] + header + struct.pack(">I", zlib.crc32(header)) + PNG[33:]


def picture_pixels(data):
    return PictureFile(data).pixels(1)


def puzzles_in(data):
    return [reading.puzzle for reading in skycage.read_picture(data)]


def python(code, *arguments):
    return subprocess.run(
        [sys.executable, "-c", code, *map(str, arguments)], capture_output=True, text=True
    )


@pytest.fixture
def picture(tmp_path):
    """Its name says nothing, since a file is known by its content."""
    (tmp_path / "scan").write_bytes(PNG)
    return tmp_path / "scan"


@pytest.mark.parametrize(
    ("file_format", "mode"),
    [
        ("JPEG", "CMYK"),
        ("JPEG", "L"),
        ("WEBP", "RGB"),
        ("GIF", "P"),
        ("BMP", "RGB"),
        ("TIFF", "RGB"),
        ("AVIF", "RGB"),
    ],
)
def test_file_formats(file_format, mode):
    data = saved(drawn(CALCUDOKU, 400).convert(mode), file_format)
    assert skycage.read_picture(data)[0].puzzle == CALCUDOKU


def test_transparency_and_sixteen_bits_give_the_same_pixels():
    shades = drawn(CALCUDOKU, 200).convert("L")
    ink_alone = Image.merge("LA", [Image.new("L", shades.size), ImageOps.invert(shades)])
    deep = Image.fromarray(np.asarray(shades).astype(np.uint16) * 257)
    for image in (ink_alone, deep):
        assert (picture_pixels(saved(image)) == np.asarray(shades)[..., None]).all()


@pytest.mark.parametrize(("white", "number_type"), [(4095, "<u2"), (255, "i4"), (1, "f4")])
def test_deep_greys_are_scaled_whatever_their_white(white, number_type):
    shades = np.asarray(drawn(CALCUDOKU, 200).convert("L"))
    deep = Image.fromarray((shades / 255 * white).astype(number_type))
    assert np.abs(picture_pixels(saved(deep, "TIFF"))[..., 0] - shades.astype(int)).max() <= 1


def test_damaged_tags_do_not_spoil_a_picture():
    data = saved(drawn(CALCUDOKU, 400), exif=b"Exif\0\0nonsense")
    assert skycage.read_picture(data)[0].puzzle == CALCUDOKU


def test_the_rotation_tag_is_obeyed():
    tags = Image.Exif()
    tags[0x0112] = 6
    assert picture_pixels(saved(Image.new("RGB", (60, 40)), "JPEG", exif=tags)).shape == (60, 40, 3)


def test_a_booklet_gives_its_puzzles_and_not_its_answers():
    book = unstamped(skycage.book([CALCUDOKU, TOWERS], per_page=1))
    assert [reading.puzzle for reading in skycage.read_picture(book)] == [CALCUDOKU, TOWERS]
    assert [reading.puzzle for reading in skycage.read_picture(book, page=3)] == [TOWERS]


def test_answers_that_stand_close_together_are_not_taken_for_one_larger_grid():
    puzzles = [made("towers", 5), made("calcudoku", 5), made("calcudoku", 5, seed=2)]
    assert puzzles_in(unstamped(skycage.book(puzzles))) == puzzles


def test_no_grid_is_made_from_the_halves_of_two_answers():
    options = [("towers", {}), ("calcudoku", {}), ("calcudoku", {"hidden": True})]
    puzzles = [made(kind, 3, seed=3, **more) for kind, more in options]
    assert puzzles_in(unstamped(skycage.book(puzzles))) == puzzles


BAD_FILES = {
    "cut-off PNG": (PNG[: len(PNG) // 2], "cut off or damaged"),
    "cut-off JPEG": (saved(drawn(TOWERS), "JPEG")[:4000], "cut off or damaged"),
    "cut-off WebP": (saved(drawn(TOWERS), "WEBP")[:2000], "cut off or damaged"),
    "damaged AVIF": (AVIF.replace(b"iloc", b"xxxx"), "cut off or damaged"),
    "damaged TIFF": (with_zeros(TIFF, 20, 200), "cut off or damaged"),
    "signature alone": (PNG[:8], "cut off or damaged"),
    "cut-off PDF": (PDF[:600], "cut off or damaged"),
    "encrypted": (encrypted(PDF), "encrypted"),
    "no pages": (blank_pdf(), "has no pages"),
    "blank pages": (blank_pdf((1, 14400), (14400, 1)), "was found on its 2 pages"),
    "large": (claiming_size(10_001, 10_000), "more than 100 megapixels"),
    "huge": (claiming_size(90_000, 90_000), "more than 100 megapixels"),
    "HEIC": (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "cut off or damaged"),
    "SVG": (b'<?xml version="1.0"?>\n<svg></svg>', "only an SVG that skycage"),
    "too many pages": (blank_pdf(*[(9, 9)] * 501), "501 pages, and at most 500"),
    "blank": (saved(Image.new("RGB", (300, 300), "white")), "no puzzle was found"),
    "text": (b"4:2/2/1/3", "not a picture"),
    "empty": (b"", "not a picture"),
}


@pytest.mark.parametrize(("data", "cause"), BAD_FILES.values(), ids=BAD_FILES)
def test_bad_files(data, cause, capfd):
    with pytest.raises(skycage.ParseError, match=cause):
        skycage.read_picture(data)
    assert not capfd.readouterr().err


def test_a_page_that_is_cropped_to_nothing_is_named():
    writer, file = pypdf.PdfWriter(clone_from=BytesIO(PDF)), BytesIO()
    writer.pages[0].cropbox.upper_right = (-300, 400)
    writer.write(file)
    with pytest.raises(skycage.ParseError, match="page 1 of the PDF"):
        skycage.read_picture(file.getvalue())


def test_threads_can_draw_pages_at_once():
    with ThreadPoolExecutor(4) as threads:
        sums = set(threads.map(lambda _: PdfFile(PDF).pixels(1)[::9].sum(), range(12)))
    assert len(sums) == 1


WITH_SPARE_MEGABYTES = """
import resource, sys, skycage
skycage.read_picture(sys.argv[1])  # to load every library first
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 250 * 2**20, resource.RLIM_INFINITY))
try:
    skycage.read_picture(sys.argv[2])
except skycage.SkycageError as error:
    print(type(error).__name__, error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")
@pytest.mark.parametrize(
    ("data", "outcome"),
    [
        (PNG, ""),
        (claiming_size(10_000, 10_000), "ExhaustedError memory ran out before there was an answer"),
        (
            blank_pdf(*[(200, 842)] * 30),
            "ParseError {}: no Calcudoku or Towers puzzle was found on its 30 pages",
        ),
    ],
    ids=["small", "largest", "many pages"],
)
def test_with_little_memory(picture, data, outcome):
    (file := picture.with_name("other")).write_bytes(data)
    done = python(WITH_SPARE_MEGABYTES, picture, file)
    assert (done.stdout.strip(), "Traceback" in done.stderr) == (outcome.format(file), False)


@pytest.mark.parametrize(
    ("data", "page"), [(PNG, 2), (PDF, 2), (PDF, 0), (PDF, "1st")], ids=range(4)
)
def test_pages_that_are_not_there(data, page):
    with pytest.raises(skycage.SkycageError, match="page"):
        skycage.read_picture(data, page)


def test_load_takes_a_picture_and_logs_its_doubts(picture, caplog):
    assert skycage.load(picture) == CALCUDOKU
    assert not caplog.text
    picture.write_bytes(unstamped(skycage.draw(TOWERS.replace(top=[None, None, 1, 1]), "pdf")))
    skycage.load(picture)
    assert "scan, page 1: as read, the puzzle has no solution" in caplog.text


def test_a_command_shows_the_puzzle_as_read(run, picture):
    played = CALCUDOKU.replace(entries=as_rows(4, {(0, 0): 1}))
    picture.write_bytes(skycage.draw(played, "png"))
    done, text = run("hint", "scan"), skycage.convert(played, "json")
    assert done.stdout == run("hint", input=text).stdout
    assert done.stderr == "skycage: scan was read as\n" + run("draw", input=text).stdout


def test_a_picture_on_standard_input(run):
    command = [sys.executable, "-m", "skycage", "convert", "--to", "json"]
    assert skycage.parse(subprocess.run(command, input=PDF, capture_output=True).stdout) == TOWERS


def test_read_prints_text_that_other_commands_take(run, picture):
    (picture.parent / "towers.pdf").write_bytes(PDF)
    done = run("read", "scan", "towers.pdf")
    assert "{" not in done.stdout
    assert skycage.parse_all(done.stdout) == [CALCUDOKU, TOWERS]
    assert "towers.pdf, page 1 was read as" in done.stderr


@pytest.mark.parametrize("command", ["read", "solve"])
def test_a_bad_file_is_bad_input_and_the_rest_are_read(run, picture, command):
    (picture.parent / "cut.png").write_bytes(PNG[:999])
    done = run(command, "--json", "cut.png", "scan")
    bad, good = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, bad["status"], good["status"]) == (2, "invalid", "unique")
    assert bad["error"].startswith("cut.png: the picture is cut off")


def test_the_json_of_read(run, picture):
    picture.write_bytes(saved(drawn(draft := TOWERS.replace(left=()))))
    line = json.loads(run("read", "--json", "scan").stdout)
    assert list(line) == ["puzzle", "status", "doubts"]
    assert (skycage.parse(json.dumps(line["puzzle"])), line["status"]) == (draft, "multiple")
    assert list(line["doubts"][0]) == ["text", "cells"]


def test_without_the_extra_a_picture_gets_the_command_to_run(picture):
    code = "import sys; sys.modules['numpy'] = None; from skycage.cli import main; main()"
    done = python(code, "solve", picture)
    assert done.returncode == 2
    assert 'pip install ".[pictures]"' in done.stderr


def test_text_needs_no_numpy():
    code = "import sys, skycage; skycage.load(sys.argv[1])\n"
    code += "print({'numpy', 'skycage.pictures'} & {*sys.modules})"
    assert python(code, EXAMPLES / "towers.txt").stdout == "set()\n"


def test_the_reader_needs_no_decoder():
    code = "import sys, skycage.pictures.reader; print({'pypdfium2', 'PIL'} & {*sys.modules})"
    assert python(code).stdout == "set()\n"


THREE = [made("calcudoku", 4, seed) for seed in (1, 2, 3)]


def paged(images, file_format, **options):
    return saved(images[0], file_format, save_all=True, append_images=images[1:], **options)


@pytest.mark.parametrize("options", [{}, {"big_tiff": True}])
def test_every_page_of_a_tiff_is_read(options):
    tiff = paged([drawn(puzzle, 400) for puzzle in THREE], "TIFF", **options)
    assert puzzles_in(tiff) == THREE
    assert skycage.read_picture(tiff, page=2)[0].puzzle == THREE[1]


def test_the_later_frames_of_an_animation_are_named(caplog):
    assert puzzles_in(paged([drawn(puzzle, 400) for puzzle in THREE], "GIF")) == THREE[:1]
    assert "pages 2 to 3: passed over: the rest of an animation" in caplog.text


def test_an_iphones_heic():
    assert puzzles_in((Path(__file__).parent / "calcudoku.heic").read_bytes()) == [CALCUDOKU]


@pytest.mark.parametrize("start", [b"\xef\xbb\xbf", b"Content-Type: application/pdf\r\n\r\n"])
def test_a_pdf_may_start_late(start):
    assert puzzles_in(start + PDF) == [TOWERS]


def test_light_ink_on_a_transparent_ground():
    shades = drawn(TOWERS, 500).convert("L")
    white = Image.merge("LA", [Image.new("L", shades.size, 255), ImageOps.invert(shades)])
    assert puzzles_in(saved(white)) == [TOWERS]


def test_a_page_that_cannot_be_read_is_named(run, tmp_path):
    pages = [on_page(drawn(puzzle, 400)) for puzzle in THREE]
    pages[1] = pages[1].filter(ImageFilter.GaussianBlur(7))
    (tmp_path / "scan.pdf").write_bytes(paged(pages, "PDF"))
    done = run("read", "scan.pdf")
    assert skycage.parse_all(done.stdout) == THREE[::2]
    assert "scan.pdf, page 2: passed over: " in done.stderr


def test_a_grid_that_is_no_puzzle_is_named(caplog):
    page = on_page(drawn(CALCUDOKU, 600), sudoku().crop((80, 120, 800, 840)), columns=2)
    assert puzzles_in(saved(page)) == [CALCUDOKU]
    assert "right was passed over: this looks like a Sudoku" in caplog.text


def test_a_game_in_progress_is_no_answer_to_a_similar_puzzle():
    first = skycage.Puzzle(
        4, top=[3, 2, 1, 3], bottom=[1, 3, 3, 2], left=[3, 2, 2, 1], right=[2, 3, 1, 2]
    )
    second = first.replace(
        top=[3, 2, 1, 2], bottom=[1, 2, 3, 2], left=[3, 2, 3, 1], right=[2, 3, 1, 3]
    )
    played = second.replace(entries=[*skycage.solve(second).solution[:3], [None] * 4])
    images = [drawn(first, 450), drawn(played, 450)]
    for file in (saved(on_page(*images, columns=2)), paged(images, "TIFF")):
        assert puzzles_in(file) == [first, played]


@pytest.mark.parametrize("worksheets", [False, True])
@pytest.mark.parametrize("puzzle", [CALCUDOKU, TOWERS], ids=["calcudoku", "towers"])
def test_a_worked_example_is_no_puzzle(puzzle, worksheets, caplog):
    book = skycage.book(puzzle, worksheets=worksheets, example=True, key=False)
    assert puzzles_in(book) == puzzles_in(unstamped(book)) == [puzzle]
    assert "it is a worked example" in caplog.text


def test_what_was_typed_into_a_form_is_read():
    file = BytesIO()
    canvas = Canvas(file, (400, 400))
    canvas.drawImage(ImageReader(drawn(CALCUDOKU, 800)), 0, 0, 400, 400)
    blank = {"borderWidth": 0, "fillColor": transparent}
    canvas.acroForm.textfield("3", name="a", x=142, y=12, width=40, height=60, fontSize=48, **blank)
    canvas.save()
    assert puzzles_in(file.getvalue())[0].entries[3] == (None, 3, None, None)
