"""The pages of answers."""

from collections.abc import Sequence

from skycage.render.layout.entries import Chapter, Entry
from skycage.render.layout.figure import GAP, Figure, divided
from skycage.render.layout.pages import Area, Pages
from skycage.render.scene import Scene

NARROWEST_ANSWER, SMALLEST_CELL, LARGEST_CELL = 95, 12, 34
SUBHEADING_SIZE, SUBHEADING_HEIGHT = 11, 19
ROW_GAP = 11


def add_answer_key(pages: Pages, chapters: Sequence[Chapter]) -> None:
    pages.open_section(pages.words("page.answers"))
    page = pages.rest
    page = page._replace(height=page.height - SUBHEADING_HEIGHT)
    for chapter in chapters:
        heading = chapter.heading
        figures, columns = _arranged(pages, chapter, page)
        place = divided(page, columns, 1)[0]
        for start in range(0, len(figures), columns):
            row = figures[start : start + columns]
            height = max(figure.height_in(place) for figure in row)
            has_heading = bool(heading) and start == 0
            pages.make_room(height + SUBHEADING_HEIGHT * has_heading)
            if has_heading:
                size = pages.size_to_fit(heading, SUBHEADING_SIZE, pages.width, is_bold=True)
                pages.write(heading, pages.left, pages.y + SUBHEADING_SIZE, size, is_bold=True)
                pages.y += SUBHEADING_HEIGHT
            places = divided(page._replace(left=pages.left, top=pages.y), columns, 1)
            for figure, area in zip(row, places, strict=False):
                figure.draw(area)
            pages.y += height + ROW_GAP


def _arranged(pages: Pages, chapter: Chapter, page: Area) -> tuple[list[Figure], int]:
    """The answers, and how many go in a row: as many as stay legible.

    Cages keep their clues unless that would leave room for only one answer in a row.
    """
    entries, with_level = chapter.entries, not chapter.heading
    most = max(1, int((page.width + GAP) / (NARROWEST_ANSWER + GAP)))
    for with_clues, fewest in ((True, 2), (False, 1)):
        figures = [_answer(pages, entry, with_clues, with_level) for entry in entries]
        for columns in range(most, fewest - 1, -1):
            place = divided(page, columns, 1)[0]
            if all(
                figure.fits(place) and (columns == 1 or figure.cell_in(place) >= SMALLEST_CELL)
                for figure in figures
            ):
                return figures, columns
    raise next(e for e, f in zip(entries, figures, strict=True) if not f.fits(page)).too_small()


def _answer(pages: Pages, entry: Entry, with_clues: bool, with_level: bool) -> Figure:
    scene = Scene(entry.puzzle, entry.solution)
    scene.captions = []
    if not with_clues:
        scene.labels = {}
    level = pages.words(f"level.{entry.level}") if with_level else ""
    return Figure(pages, scene, entry.number, level, heading_size=9.5, largest_cell=LARGEST_CELL)
