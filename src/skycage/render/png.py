"""A picture as PNG."""

from functools import cache
from io import BytesIO
from math import hypot

from PIL import Image, ImageDraw, ImageFont

from skycage.render.fonts import font_file
from skycage.render.shapes import Box, Line, Picture

CELL, MAX_WIDTH = 160, 2000  # pixels
# Pillow does not smooth lines, so they are drawn larger and then reduced.
OVERSAMPLING = 2


def _limited_to_font(text: str) -> str:
    if all(character.isascii() or character in "×÷−" for character in text):
        return text
    from skycage.render.pdf import limited_to_font  # slow to import, but it can read a font's map

    return limited_to_font(text)


def as_png(picture: Picture) -> bytes:
    scale = OVERSAMPLING * min(CELL, int(MAX_WIDTH / picture.width))
    image = Image.new("RGB", (round(scale * picture.width), round(scale * picture.height)), "white")
    pen = ImageDraw.Draw(image)

    @cache
    def font(size: float, is_bold: bool) -> ImageFont.FreeTypeFont:
        return ImageFont.truetype(font_file(is_bold), max(1.0, scale * size))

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
            anchor = "ms" if shape.is_centred else "ls"
            pen.text(
                point(shape.x, shape.y),
                _limited_to_font(shape.text),
                shape.colour,
                font(shape.size, shape.is_bold),
                anchor,
            )
    file = BytesIO()
    image.reduce(OVERSAMPLING).save(file, "PNG", dpi=(300, 300))
    return file.getvalue()
