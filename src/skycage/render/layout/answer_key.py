"""The pages of answers."""

from collections.abc import Sequence

from skycage.render.layout.entries import Chapter, Entry
from skycage.render.layout.figure import CLEAR_DEPTH, GAP, Figure, divided
from skycage.render.layout.pages import Area, Pages
from skycage.render.scene import Scene

NARROWEST_ANSWER, SMALLEST_CELL, LARGEST_CELL = 95, 12, 34
SUBHEADING_SIZE, SUBHEADING_HEIGHT = 11, 19
ROW_GAP = 6


def add_answer_key(pages: Pages, chapters: Sequence[Chapter]) -> None:
    """All cages lose their clues if some chapter's would leave room for only one answer a row."""
    pages.open_section(pages.words("page.answers"))
    page = pages.rest._replace(height=pages.rest.height - SUBHEADING_HEIGHT)
    with_clues = all(
        _columns([_answer(pages, entry) for entry in entries if entry.puzzle.cages], page) > 1
        for _, entries in chapters
    )
    for heading, entries in chapters:
        figures = [_answer(pages, entry, with_clues, with_level=not heading) for entry in entries]
        columns = _columns(figures, page)
        if columns == 1:  # with more, `_columns` has seen that all of them fit
            for entry, figure in zip(entries, figures, strict=True):
                figure.check_fit(page, f"the answer to puzzle {entry.place}", CLEAR_DEPTH)
        for start in range(0, len(figures), columns):
            row = figures[start : start + columns]
            _add_row(pages, "" if start else heading, row, divided(page, columns, 1)[0])


def _add_row(pages: Pages, heading: str, figures: Sequence[Figure], place: Area) -> None:
    """Answers side by side, each as wide as `place`, under any heading."""
    height = max(figure.height_in(place) for figure in figures)
    pages.make_room(height + (SUBHEADING_HEIGHT if heading else 0))
    if heading:
        size = pages.size_to_fit(heading, SUBHEADING_SIZE, pages.width, is_bold=True)
        heading = pages.shortened(heading, size, pages.width + 0.01, is_bold=True)
        pages.write(heading, pages.left, pages.y + SUBHEADING_SIZE + 3, size, is_bold=True)
        pages.y += SUBHEADING_HEIGHT
    for column, figure in enumerate(figures):
        figure.draw(place._replace(left=pages.left + column * (place.width + GAP), top=pages.y))
    pages.y += height + ROW_GAP


def _columns(figures: Sequence[Figure], page: Area) -> int:
    """How many answers go in a row: as many as stay legible, and at least one."""
    most = int((page.width + GAP) / (NARROWEST_ANSWER + GAP))
    for columns in range(most, 1, -1):
        place = divided(page, columns, 1)[0]
        if all(each.fits(place) and each.cell_in(place) >= SMALLEST_CELL for each in figures):
            return columns
    return 1


def _answer(
    pages: Pages, entry: Entry, with_clues: bool = True, with_level: bool = False
) -> Figure:
    scene = Scene(entry.puzzle, entry.solution)
    scene.captions = []
    if not with_clues:
        scene.labels = {}
    level = pages.words(f"level.{entry.level}") if with_level else ""
    return Figure(pages, scene, entry.number, level, heading_size=9.5, largest_cell=LARGEST_CELL)
