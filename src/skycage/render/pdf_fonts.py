"""Embedding in a PDF the characters that it uses."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import Any

from reportlab.lib.rl_accel import fp_str
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFStream
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from skycage.render.font_files import Font, Point
from skycage.render.fonts import font_file

# A character's code is one byte, and a block of the map back to Unicode holds at most 100 codes.
CHARACTERS_PER_FONT = 100
OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}


@cache
def register_own(is_bold: bool) -> str:
    """The name by which ReportLab now knows our font."""
    name = f"skycage-{is_bold}"
    pdfmetrics.registerFont(TTFont(name, font_file(is_bold)))
    return name


class UsersFont:
    """Characters of a user's font, embedded in a document as Type 3 fonts.

    A Type 3 font draws each character with PDF's own path operators. ReportLab could not embed the
    file itself if it has cubic (CFF) outlines, as most Chinese, Japanese and Korean fonts do.
    """

    def __init__(self, canvas: Canvas, font: Font, characters: Iterable[str]) -> None:
        self.canvas = canvas
        ordered = sorted(characters)
        self.codes = {c: divmod(place, CHARACTERS_PER_FONT) for place, c in enumerate(ordered)}
        # ReportLab has no public way to add a kind of font.
        document = canvas._doc  # type: ignore[attr-defined]
        for number, some in groupby(ordered, self._font_number):
            embedded = document.Reference(_type_3_font(document, font, list(some)))
            document.idToObject["BasicFonts"].dict[f"Extra{number}"] = embedded

    def _font_number(self, character: str) -> int:
        return self.codes[character][0]

    def write(self, size: float, x: float, y: float, text: str) -> None:
        shown = "".join(
            f"/Extra{number} {fp_str(size)} Tf <{bytes(self.codes[c][1] for c in run).hex()}> Tj "
            for number, run in groupby(text, self._font_number)
        )
        self.canvas.addLiteral(f"q BT {fp_str(x, y)} Td {shown}ET Q")


def _type_3_font(document: Any, font: Font, characters: Sequence[str]) -> PDFDictionary:
    """A character's code is its place in `characters`. Lengths are in thousandths of the size."""

    def stream(text: str) -> Any:
        return document.Reference(PDFStream(content=text))

    scale = 1000 / font.em
    names = [f"u{ord(character):04X}" for character in characters]
    widths = [scale * font.advances[character] for character in characters]
    paths = [list(_cubic_path(font, character, scale)) for character in characters]
    boxes = [_bounds([point for _, points in path for point in points]) for path in paths]
    drawings = {
        name: stream(f"{fp_str(width, 0, *box)} d1\n{_filled(path)}")
        for name, width, box, path in zip(names, widths, boxes, paths, strict=True)
    }
    corners = [corner for box in boxes for corner in (box[:2], box[2:])]
    return PDFDictionary(
        {
            "Type": "/Font",
            "Subtype": "/Type3",
            "FontBBox": PDFArray(_bounds(corners)),
            "FontMatrix": "[0.001 0 0 0.001 0 0]",
            "CharProcs": PDFDictionary(drawings),
            "Encoding": PDFDictionary({"Differences": PDFArray([0, *(f"/{n}" for n in names)])}),
            "FirstChar": 0,
            "LastChar": len(characters) - 1,
            "Widths": PDFArray(widths),
            "Resources": PDFDictionary(),
            "ToUnicode": stream(_unicode_map(characters)),
        }
    )


def _cubic_path(font: Font, character: str, scale: float) -> Iterator[tuple[str, list[Point]]]:
    """PDF has no quadratic curves, but each is exactly a cubic one (degree elevation)."""
    current = (0.0, 0.0)
    for command, unscaled in font.outline(character):
        points = [(scale * x, scale * y) for x, y in unscaled]
        if command == "Q":
            (across, up), end = points
            controls = [((x + 2 * across) / 3, (y + 2 * up) / 3) for x, y in (current, end)]
            command, points = "C", [*controls, end]
        current = points[-1] if points else current
        yield OPERATORS[command], points


def _bounds(points: Sequence[Point]) -> tuple[float, float, float, float]:
    xs, ys = zip(*points or [(0, 0)], strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _filled(path: Sequence[tuple[str, list[Point]]]) -> str:
    steps = (" ".join([*(fp_str(*point) for point in points), step]) for step, points in path)
    return "\n".join([*steps, "f"]) if path else ""


def _unicode_map(characters: Sequence[str]) -> str:
    """A ToUnicode CMap, with which a viewer can search and copy the text."""
    pairs = (f"<{code:02x}> <{c.encode('utf-16-be').hex()}>" for code, c in enumerate(characters))
    return "\n".join(
        [
            "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
            "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
            "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
            "1 begincodespacerange <00> <ff> endcodespacerange",
            f"{len(characters)} beginbfchar",
            *pairs,
            "endbfchar",
            "endcmap CMapName currentdict /CMap defineresource pop end end",
        ]
    )
