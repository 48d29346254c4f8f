"""Reading a TrueType or OpenType file with HarfBuzz."""

from functools import cache
from pathlib import Path

import uharfbuzz

Point = tuple[float, float]
# A command of an SVG path, with its points: M moves, L draws a line, Q a quadratic curve and C a
# cubic one, and Z closes the contour.
Segment = tuple[str, tuple[Point, ...]]

# The value of a font's `fsType` with which its maker forbids embedding it.
RESTRICTED_LICENCE = 2


class Font:
    """One font of a file. Lengths are in its own units, `em` to the size, and y points upwards."""

    def __init__(self, path: str, index: int = 0) -> None:
        self.path, self.index = path, index
        face = uharfbuzz.Face(Path(path).read_bytes(), index)
        if index >= face.count > 0:
            raise ValueError(f"its fonts have numbers between 0 and {face.count - 1}")
        if not face.unicodes or not {"glyf", "CFF ", "CFF2"} & set(face.table_tags):
            raise ValueError("it has no outlines of characters")
        self._font = font = uharfbuzz.Font(face)
        self._glyphs = {chr(code): font.get_nominal_glyph(code) for code in face.unicodes}
        self.em: int = face.upem
        licence = int.from_bytes(face.reference_table("OS/2").data[8:10])
        self.may_embed = licence != RESTRICTED_LICENCE
        self.advances: dict[str, int] = {
            character: font.get_glyph_h_advance(glyph)
            for character, glyph in self._glyphs.items()
            if glyph
        }
        self.outline = cache(self._outline)

    def _outline(self, character: str) -> list[Segment]:
        self._font.draw_glyph_with_pen(self._glyphs[character], recorder := _Recorder())
        return recorder.segments

    def can_draw(self, character: str) -> bool:
        """A damaged file may list a character, and have lost its outline."""
        if character not in self.advances:
            return False
        return character.isspace() or not self.advances[character] or bool(self.outline(character))


class _Recorder:
    """Notes down the segments that HarfBuzz draws. Its methods have the names of a pen."""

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
