"""Pictures of puzzles: one scene, written as SVG, PNG, PDF or terminal text."""

from skycage.render.scene import Scene

FORMATS = ("svg", "png", "pdf")


def rendered(scene: Scene, to: str, title: str) -> bytes:
    """The scene as a file in one of `FORMATS`. Only that format's library is imported."""
    from skycage.render.shapes import picture_of

    picture = picture_of(scene)
    if to == "png":
        from skycage.render.png import as_png

        return as_png(picture)
    if to == "pdf":
        from skycage.render.pdf import as_pdf

        return as_pdf(picture, title)
    from skycage.render.svg import as_svg

    return as_svg(picture, title).encode()
