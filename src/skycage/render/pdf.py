"""Pictures and text on the pages of a PDF. Lengths are in points, from the top left corner."""

import logging
import threading
import unicodedata
from io import BytesIO
from typing import Any

from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from skycage.render.fonts import font_file
from skycage.render.shapes import Box, Line, Picture, Text
from skycage.safe_text import printable

CELL = 40  # points
# Documents share their fonts, which ReportLab cannot read from two threads at once.
LOCK = threading.Lock()
FONTS = {is_bold: TTFont(f"skycage-{is_bold}", font_file(is_bold)) for is_bold in (False, True)}
for _font in FONTS.values():
    pdfmetrics.registerFont(_font)


def limited_to_font(text: str) -> str:
    """The text with `?` for each character that the font lacks. A warning names those."""
    text = printable(unicodedata.normalize("NFC", text))
    missing = {
        character for character in text if ord(character) not in FONTS[False].face.charToGlyph
    }
    if missing:
        logging.getLogger("skycage").warning(
            "the font lacks %s, shown as ?", " ".join(sorted(missing))
        )
    return "".join("?" if character in missing else character for character in text)


def width_of(text: str, size: float, is_bold: bool = False) -> float:
    return float(FONTS[is_bold].stringWidth(text, size))


def wrapped(text: str, size: float, width: float, is_bold: bool = False) -> list[str]:
    return list(simpleSplit(text, FONTS[is_bold].fontName, size, width))


class Document:
    def __init__(self, width: float, height: float, title: str) -> None:
        self.width, self.height = width, height
        self.file = BytesIO()
        # `invariant` leaves out the date, so that the same puzzles give the same file.
        options: dict[str, Any] = {"invariant": True, "initialFontName": FONTS[False].fontName}
        self.canvas = Canvas(self.file, (width, height), **options)
        self.canvas.setTitle(printable(title))
        self.canvas.setCreator("skycage")
        self.canvas.setAuthor("")
        self.canvas.setSubject("")

    def write(self, text: Text) -> None:
        canvas = self.canvas
        canvas.setFillColor(text.colour)
        canvas.setFont(FONTS[text.is_bold].fontName, text.size)
        put = canvas.drawCentredString if text.is_centred else canvas.drawString
        put(text.x, self.height - text.y, text.text)

    def draw(self, picture: Picture, left: float, top: float, scale: float) -> None:
        canvas = self.canvas
        left, top = left + scale * picture.margin, top + scale * picture.margin
        canvas.setLineCap(2)  # square ends
        for shape in picture.shapes:
            x, y = left + scale * shape[0], top + scale * shape[1]
            if isinstance(shape, Box):
                canvas.setFillColor(shape.colour)
                canvas.rect(x, self.height - y, scale * shape.width, -scale * shape.height, 0, 1)
            elif isinstance(shape, Line):
                canvas.setStrokeColor(shape.colour)
                canvas.setLineWidth(scale * shape.width)
                canvas.line(
                    x,
                    self.height - y,
                    left + scale * shape.x2,
                    self.height - top - scale * shape.y2,
                )
            else:
                text = limited_to_font(shape.text)
                self.write(shape._replace(x=x, y=y, text=text, size=scale * shape.size))

    def end_page(self) -> None:
        self.canvas.showPage()

    def finish(self) -> bytes:
        self.canvas.save()
        return self.file.getvalue()


def as_pdf(picture: Picture, title: str) -> bytes:
    with LOCK:
        document = Document(CELL * picture.width, CELL * picture.height, title)
        document.draw(picture, 0, 0, CELL)
        return document.finish()
