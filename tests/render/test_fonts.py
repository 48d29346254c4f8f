"""Reading fonts, and a user's font for other scripts."""

import random
from contextlib import suppress
from io import BytesIO

import pypdfium2
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.ttLib import TTCollection, TTFont
from PIL import ImageChops, ImageStat

from skycage import Puzzle, PuzzleError, book, draw
from skycage.render import font_files
from skycage.render.fonts import Typeface, font_file
from skycage.render.layout.pages import Pages
from skycage.render.layout.paper import paper_from
from skycage.render.pdf import Document, as_pdf
from skycage.render.shapes import Text
from skycage.text.wording import shipped_wording
from tests.printing.test_printing import pages
from tests.samples import TOWERS

FIRST_HAN = 0x4E00


def cff_font(height):
    """A font with cubic outlines, as most Chinese fonts have. Each character is a bow."""
    pen = T2CharStringPen(1000, None)
    pen.moveTo((100, 0))
    pen.curveTo((100, height), (900, height), (900, 0))
    pen.closePath()
    builder = FontBuilder(1000, isTTF=False)
    builder.setupGlyphOrder([".notdef", "bow"])
    builder.setupCharacterMap(dict.fromkeys(map(ord, "数独ש"), "bow"))
    builder.setupCFF("Bows", {}, dict.fromkeys([".notdef", "bow"], pen.getCharString()), {})
    builder.setupHorizontalMetrics(dict.fromkeys([".notdef", "bow"], (1000, 100)))
    builder.setupHorizontalHeader()
    return builder.font


@pytest.fixture
def collection(tmp_path):
    fonts, file = TTCollection(), BytesIO()
    fonts.fonts = [cff_font(500), cff_font(900)]
    fonts.save(file)
    (tmp_path / "bows.ttc").write_bytes(file.getvalue())
    return tmp_path / "bows.ttc"


def test_a_users_font_supplies_what_ours_lacks(collection, caplog):
    assert "数独 4b" in pages(book(TOWERS, title="数独 4b", font=collection))[0]
    titled = TOWERS.replace(meta={"title": "数独"})
    for to in ("svg", "png", "pdf"):
        first, second, again = (draw(titled, to, font=f"{collection}#{n}") for n in (0, 1, 0))
        assert second != first == again
    assert not caplog.text
    with pytest.raises(PuzzleError, match="the font lacks 数 独; give the command's --font"):
        book(TOWERS, title="数独 4b")
    with pytest.raises(PuzzleError, match="the font lacks"):
        draw(titled, "png")


@pytest.mark.parametrize("title", ["ש", "لغز", "पहेली"])
def test_a_script_that_needs_shaping_is_refused_or_left_to_the_viewer(collection, title):
    titled = TOWERS.replace(meta={"title": title})
    for to in ("png", "pdf"):
        with pytest.raises(PuzzleError, match="runs from the right or joins its letters"):
            draw(titled, to, font=collection)
    assert f'fill="#111111" text-anchor="middle">{title}<' in draw(titled, font=collection).decode()


def test_an_unusable_font_is_explained(collection):
    faults = {"none.ttf": "cannot read", __file__: "not a usable", f"{collection}#2": "0 and 1"}
    for font, words in faults.items():
        with pytest.raises(PuzzleError, match=words):
            book(TOWERS, font=font)


def test_chinese_breaks_between_characters_but_not_before_a_full_stop(collection):
    sheet = Pages(paper_from("a4"), Typeface(collection), shipped_wording(), "")
    assert sheet.wrapped("数独数独。数", 10, 40) == ["数独数", "独。数"]


def test_an_outline_has_the_fonts_own_points():
    face = font_files.Font(font_file(False))
    corners = [(41, 219), (41, 282), (271, 282), (271, 219)]
    assert face.outline("-") == [*zip("MLLL", zip(corners), strict=True), ("Z", ())]
    assert (face.em, face.advances["-"], face.outline(" ")) == (1000, 311, [])
    assert len(face.outline("é")) == len(face.outline("e")) + len(face.outline("\u0301"))


def test_a_users_characters_are_printed_like_our_own(tmp_path):
    """Our own font is offered as the user's, with its letters filed under Chinese characters."""
    letters = "".join(map(chr, [*range(0x41, 0x5B), *range(0xC0, 0x140)]))
    disguised = "".join(chr(FIRST_HAN + place) for place in range(len(letters)))
    font = TTFont(font_file(False))
    glyphs = font.getBestCmap()
    codes = {ord(han): glyphs[ord(letter)] for han, letter in zip(disguised, letters, strict=True)}
    for table in font["cmap"].tables:
        table.cmap = codes if table.isUnicode() else {}
    font.save(tmp_path / "disguised.ttf")

    def printed(text):
        lines = [Text(10, 40 + 40 * n, text[n::8], 30, "#000000", False, False) for n in range(8)]
        document = Document([lines], 500, 340, "", "en", {}, [])
        pdf = as_pdf(document, Typeface(tmp_path / "disguised.ttf"))
        assert pages(pdf)[0].split() == [line.text for line in lines]
        return pypdfium2.PdfDocument(pdf)[0].render(4).to_pil().convert("L")

    ours, theirs = printed(letters), printed(disguised)
    ink = 255 - ImageStat.Stat(ours).mean[0]
    assert ImageStat.Stat(ImageChops.difference(ours, theirs)).mean[0] < ink / 4


def test_a_font_may_forbid_embedding(tmp_path):
    font = TTFont(font_file(False))
    font["OS/2"].fsType = 2
    font.save(tmp_path / "licensed.ttf")
    with pytest.raises(PuzzleError, match="forbids embedding"):
        Typeface(tmp_path / "licensed.ttf")


def test_a_damaged_font_gives_a_drawing_or_a_clear_error(collection):
    whole, rng, drawn = collection.read_bytes(), random.Random(1), []
    titled = Puzzle(1, meta={"title": "数独"})
    for _ in range(40):
        damaged = bytearray(whole[: rng.choice([len(whole), rng.randrange(len(whole))])])
        for _ in range(8):
            damaged[rng.randrange(len(damaged))] = rng.randrange(256)
        collection.write_bytes(damaged)
        for to in ("svg", "png", "pdf"):
            with suppress(PuzzleError):
                drawn.append(draw(titled, to, font=collection))
    assert 0 < len(drawn) < 120
