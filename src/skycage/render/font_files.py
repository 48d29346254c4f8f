"""Reading a TrueType or OpenType file.

HarfBuzz reads it wherever that library has a wheel. Elsewhere, as in a browser, fontTools does,
which needs no compiler but takes several times the space. An install needs only one of the two.
"""

import threading
from collections.abc import Callable
from importlib.util import find_spec
from io import BytesIO
from typing import NamedTuple

Point = tuple[float, float]
# A command of an SVG path, with its points: M moves, L draws a line, Q a quadratic curve and C a
# cubic one, and Z closes the contour.
Segment = tuple[str, tuple[Point, ...]]

# The value of a font's `fsType` with which its maker forbids embedding it.
RESTRICTED_LICENCE = 2


class Face(NamedTuple):
    """One font of a file. Lengths are in its own units, `em` to the size, and y points upwards."""

    em: int
    may_embed: bool
    advances: dict[str, int]
    outline: Callable[[str], list[Segment]]


def read_face(content: bytes, index: int) -> Face:
    return (_with_harfbuzz if find_spec("uharfbuzz") else _with_fonttools)(content, index)


class _Recorder:
    """Notes down the segments that either library draws. Its methods have the names they call."""

    def __init__(self) -> None:
        self.segments: list[Segment] = []

    def moveTo(self, point: Point) -> None:  # noqa: N802
        self.segments.append(("M", (point,)))

    def lineTo(self, point: Point) -> None:  # noqa: N802
        self.segments.append(("L", (point,)))

    def qCurveTo(self, control: Point, end: Point) -> None:  # noqa: N802
        self.segments.append(("Q", (control, end)))

    def curveTo(self, first: Point, second: Point, end: Point) -> None:  # noqa: N802
        self.segments.append(("C", (first, second, end)))

    def closePath(self) -> None:  # noqa: N802
        start = next(points for command, points in reversed(self.segments) if command == "M")
        if self.segments[-1] == ("L", start):  # closing draws this line anyway
            self.segments.pop()
        self.segments.append(("Z", ()))


def _with_harfbuzz(content: bytes, index: int) -> Face:
    import uharfbuzz

    face = uharfbuzz.Face(content, index)
    if index >= face.count > 0:
        raise ValueError(f"its fonts have numbers between 0 and {face.count - 1}")
    if not face.unicodes or not {"glyf", "CFF ", "CFF2"} & set(face.table_tags):
        raise ValueError("it has no outlines of characters")
    font = uharfbuzz.Font(face)
    glyphs = {chr(code): font.get_nominal_glyph(code) for code in face.unicodes}

    def outline(character: str) -> list[Segment]:
        font.draw_glyph_with_pen(glyphs[character], recorder := _Recorder())
        return recorder.segments

    licence = int.from_bytes(face.reference_table("OS/2").data[8:10])
    advances = {c: font.get_glyph_h_advance(glyph) for c, glyph in glyphs.items() if glyph}
    return Face(face.upem, licence != RESTRICTED_LICENCE, advances, outline)


def _with_fonttools(content: bytes, index: int) -> Face:
    from fontTools.pens.basePen import BasePen
    from fontTools.ttLib import TTFont

    file = TTFont(BytesIO(content), fontNumber=index)
    glyphs, widths = file.getGlyphSet(), file["hmtx"].metrics
    names = {chr(code): name for code, name in file.getBestCmap().items()}
    lock = threading.Lock()  # fontTools unpacks a glyph in place when it is first drawn

    def outline(character: str) -> list[Segment]:
        # This pen splits composite glyphs and runs of curves into single segments.
        pen, recorder = BasePen(glyphs), _Recorder()
        pen._moveTo, pen._lineTo = recorder.moveTo, recorder.lineTo
        pen._qCurveToOne, pen._curveToOne = recorder.qCurveTo, recorder.curveTo
        pen._closePath = recorder.closePath
        with lock:
            glyphs[names[character]].draw(pen)
        return recorder.segments

    licence = file["OS/2"].fsType if "OS/2" in file else 0
    advances = {character: widths[name][0] for character, name in names.items()}
    return Face(file["head"].unitsPerEm, licence != RESTRICTED_LICENCE, advances, outline)
