"""Pictures of puzzles: one scene, written as SVG, PNG, PDF or terminal text."""

import os
from typing import Literal, get_args

from skycage.formats.stamp import Drawn, sealed, stamp_text
from skycage.render.scene import Scene

FileType = Literal["svg", "png", "pdf"]
FORMATS: tuple[FileType, ...] = get_args(FileType)


def rendered(
    scene: Scene,
    to: Literal["svg", "png"],
    title: str,
    font: str | os.PathLike[str] | None = None,
    drawn: Drawn | None = None,
) -> bytes:
    """The scene as an "svg" or a "png" file. Only that format's library is imported.

    The file is stamped with the puzzle that is `drawn`, if any. A PDF is set by `layout`.
    """
    from skycage.render.fonts import Typeface
    from skycage.render.shapes import picture_of

    picture, typeface = picture_of(scene), Typeface(font)
    stamp = stamp_text([drawn]) if drawn else ""
    if to == "png":
        from skycage.render.png import as_png

        return as_png(picture, typeface, stamp)
    from skycage.render.svg import as_svg

    svg = as_svg(picture, title, typeface, stamp).encode()
    return sealed(svg, stamp) if stamp else svg
