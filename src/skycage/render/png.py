"""A picture as PNG."""

from functools import cache
from io import BytesIO
from math import hypot
from zlib import crc32

from PIL import Image, ImageDraw, ImageFont

from skycage.formats.stamp import sealed
from skycage.render.font_files import Font
from skycage.render.fonts import Typeface, unusable
from skycage.render.shapes import Box, Line, Picture, Text

CELL, MAX_WIDTH = 160, 2000  # pixels
# Pillow does not smooth lines, so they are drawn larger and then reduced.
OVERSAMPLING = 2
END_BYTES = 12  # of the chunk that ends every PNG


def as_png(picture: Picture, typeface: Typeface, stamp: str) -> bytes:
    typeface.check_printable(shape.text for shape in picture.shapes if isinstance(shape, Text))
    scale = OVERSAMPLING * min(CELL, int(MAX_WIDTH / picture.width))
    image = Image.new("RGB", (round(scale * picture.width), round(scale * picture.height)), "white")
    pen = ImageDraw.Draw(image)

    @cache
    def sized(font: Font, size: float) -> ImageFont.FreeTypeFont:
        return ImageFont.truetype(font.path, max(1.0, scale * size), font.index)

    def point(x: float, y: float) -> tuple[float, float]:
        return scale * (x + picture.margin), scale * (y + picture.margin)

    for shape in picture.shapes:
        if isinstance(shape, Box):
            corner = point(shape.x + shape.width, shape.y + shape.height)
            pen.rectangle([point(shape.x, shape.y), corner], shape.colour)
        elif isinstance(shape, Line):
            x1, y1, x2, y2, width, colour = shape
            # Pillow has no square line ends, so a line is drawn as a rectangle.
            dx, dy = (d * width / 2 / hypot(x2 - x1, y2 - y1) for d in (x2 - x1, y2 - y1))
            start = [point(x1 - dx - dy, y1 - dy + dx), point(x1 - dx + dy, y1 - dy - dx)]
            end = [point(x2 + dx + dy, y2 + dy - dx), point(x2 + dx - dy, y2 + dy + dx)]
            pen.polygon(start + end, colour)
        else:
            for font, x, run in typeface.placed_runs(shape):
                try:
                    pen.text(point(x, shape.y), run, shape.colour, sized(font, shape.size), "ls")
                except OSError as error:  # Pillow reads the font for itself, and more strictly
                    raise unusable(font.path, error) from None
    file = BytesIO()
    image.reduce(OVERSAMPLING).save(file, "PNG", dpi=(300, 300))
    return _stamped(file.getvalue(), stamp) if stamp else file.getvalue()


def _stamped(png: bytes, stamp: str) -> bytes:
    """The file with a text chunk. Pillow cannot write it, since the seal needs the whole file."""
    chunk = b"tEXtskycage\0" + stamp.encode()
    head, end = png[:-END_BYTES] + (len(chunk) - 4).to_bytes(4), png[-END_BYTES:]
    chunk = sealed(head + chunk + bytes(4) + end, stamp)[len(head) :][: len(chunk)]
    return head + chunk + crc32(chunk).to_bytes(4) + end
