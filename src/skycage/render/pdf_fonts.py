"""Handing fonts to ReportLab, which embeds the characters that a document uses."""

from functools import cache
from hashlib import sha256
from io import BytesIO

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from skycage.errors import PuzzleError
from skycage.render.fonts import Font, font_file
from skycage.safe_text import printable


@cache
def register_own(is_bold: bool) -> str:
    """The name by which ReportLab now knows our font."""
    name = f"skycage-{is_bold}"
    pdfmetrics.registerFont(TTFont(name, font_file(is_bold)))
    return name


def register_extra(font: Font, characters: set[str]) -> str:
    """The name by which ReportLab now knows these characters of a user's font."""
    try:
        name, content = _as_truetype(font, sorted(characters))
    except Exception as error:  # fontTools has no one error for a damaged glyph
        raise PuzzleError(
            f"cannot embed the font {printable(font.path)}: {printable(str(error))}"
        ) from None
    pdfmetrics.registerFont(TTFont(name, BytesIO(content)))
    return name


def _as_truetype(font: Font, characters: list[str]) -> tuple[str, bytes]:
    """A name and a new font. ReportLab cannot read the cubic (CFF) outlines of most CJK fonts."""
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.cu2quPen import Cu2QuPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    names = {character: f"u{ord(character):04X}" for character in characters}
    glyphs, advances = {".notdef": TTGlyphPen(None).glyph()}, {".notdef": font.em}
    for character, name in names.items():
        pen = TTGlyphPen(None)
        font.trace(character, Cu2QuPen(pen, max_err=font.em / 1000))
        glyphs[name], advances[name] = pen.glyph(), font.advances[character]
    builder = FontBuilder(font.em, isTTF=True)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(character): name for character, name in names.items()})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(
        {name: (advances[name], glyph.xMin) for name, glyph in glyphs.items()}
    )
    builder.setupHorizontalHeader(ascent=font.em, descent=-font.em // 4)
    builder.setupPost()
    # ReportLab keeps the first font of each name for good, so the name depends on the contents.
    outlines = [list(glyph.getCoordinates(None)[0]) for glyph in glyphs.values()]
    name = f"Extra-{sha256(repr((font.em, advances, outlines)).encode()).hexdigest()[:12]}"
    builder.setupNameTable({"familyName": name, "styleName": "Regular", "psName": name})
    builder.updateHead(created=0, modified=0)  # the same puzzles give the same file
    file = BytesIO()
    builder.save(file)
    return name, file.getvalue()
