"""A picture as SVG."""

from html import escape

from skycage.render.shapes import Box, Line, Picture, Shape
from skycage.safe_text import printable

CELL = 60  # pixels
FONTS = "'Source Sans Pro', 'Segoe UI', Helvetica, Arial, sans-serif"


def _scaled(**lengths: float) -> str:
    """SVG attributes, from lengths in cells."""
    return " ".join(
        f'{name.replace("_", "-")}="{round(CELL * n, 2):g}"' for name, n in lengths.items()
    )


def _element(shape: Shape) -> str:
    if isinstance(shape, Box):
        place = _scaled(x=shape.x, y=shape.y, width=shape.width, height=shape.height)
        return f'<rect {place} fill="{shape.colour}"/>'
    if isinstance(shape, Line):
        place = _scaled(
            x1=shape.x1, y1=shape.y1, x2=shape.x2, y2=shape.y2, stroke_width=shape.width
        )
        return f'<line {place} stroke="{shape.colour}"/>'
    style = ' font-weight="600"' * shape.is_bold + ' text-anchor="middle"' * shape.is_centred
    place = _scaled(x=shape.x, y=shape.y, font_size=shape.size)
    return f'<text {place} fill="{shape.colour}"{style}>{escape(shape.text)}</text>'


def as_svg(picture: Picture, title: str) -> str:
    frame = (-picture.margin, -picture.margin, picture.width, picture.height)
    view_box = " ".join(f"{round(CELL * length, 2):g}" for length in frame)
    size = _scaled(width=picture.width, height=picture.height)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="{view_box}" {size}',
        f' font-family="{FONTS}" stroke-linecap="square">',
        f"<title>{escape(printable(title))}</title>",
        *map(_element, [Box(*frame, "#ffffff"), *picture.shapes]),
        "</svg>\n",
    ]
    return "\n".join(lines)
