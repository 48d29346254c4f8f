"""The pages of a booklet: a title with the rules, the puzzles, and the answer key."""

from collections.abc import Sequence
from typing import NamedTuple

from skycage.model import Grid, Puzzle
from skycage.render import pdf
from skycage.render.rules import kind_of, rule_sections
from skycage.render.scene import Scene
from skycage.render.shapes import INK, Text, picture_of

# All lengths are in points.
PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
# The columns and rows for each number of puzzles on a page.
LAYOUTS = {1: (1, 1), 2: (1, 2), 3: (1, 3), 4: (2, 2), 5: (2, 3), 6: (2, 3)}
MARGIN, GUTTER, LARGEST_CELL = 48, 22, 72
GREY = "#555555"
LINE_SPACING = 1.35  # times the font size
# The heights of the line above a puzzle and of each line of its caption.
HEADING_HEIGHT, CAPTION_HEIGHT = 18, 11
# A page's heading starts this far up in the margin, and has this much space below it.
HEADING_RISE, HEADING_GAP = 14, 18


class Entry(NamedTuple):
    puzzle: Puzzle
    level: str
    solution: Grid


def as_booklet(entries: Sequence[Entry], title: str, paper: str, per_page: int, key: bool) -> bytes:
    with pdf.LOCK:
        pages = _Pages(pdf.Document(*PAPERS[paper], title), pdf.limited_to_font(title))
        pages.write_rules([entry.puzzle for entry in entries])
        numbered = list(enumerate(entries, 1))
        for start in range(0, len(entries), per_page):
            pages.draw_puzzles(numbered[start : start + per_page], *LAYOUTS[per_page], solved=False)
        columns, rows = (3, 4) if max(entry.puzzle.size for entry in entries) <= 9 else (2, 3)
        for start in range(0, len(entries) if key else 0, columns * rows):
            pages.draw_puzzles(numbered[start : start + columns * rows], columns, rows, solved=True)
        return pages.document.finish()


class _Pages:
    """Lays out pages from the top down. `y` is how far the current page is filled."""

    def __init__(self, document: pdf.Document, title: str) -> None:
        self.document = document
        self.title = title
        self.width = document.width - 2 * MARGIN
        self.bottom = document.height - MARGIN - 8
        self.y = float(MARGIN)
        self.number = 0

    def end_page(self) -> None:
        self.number += 1
        document = self.document
        document.write(Text(document.width / 2, document.height - 32, str(self.number), 10, GREY))
        document.end_page()
        self.y = MARGIN

    def paragraph(self, text: str, size: float, is_bold: bool = False, before: float = 0) -> None:
        self.y += before
        for line in pdf.wrapped(text, size, self.width, is_bold):
            fitting = size * min(1, self.width / max(1, pdf.width_of(line, size, is_bold)))
            if self.y + LINE_SPACING * size > self.bottom:
                self.end_page()
            self.y += LINE_SPACING * size
            self.document.write(Text(MARGIN, self.y, line, fitting, INK, is_bold, False))

    def write_rules(self, puzzles: Sequence[Puzzle]) -> None:
        self.paragraph(self.title, 32, True, before=40)
        self.paragraph(f"{len(puzzles)} puzzle{'s' * (len(puzzles) > 1)}", 14)
        self.paragraph("Name: " + "_" * 44, 12, before=24)
        for heading, rules in rule_sections(puzzles).items():
            self.paragraph(heading, 16, True, before=22)
            for rule in rules:
                self.paragraph(rule, 12, before=5)
        self.end_page()

    def draw_puzzles(
        self, numbered: Sequence[tuple[int, Entry]], columns: int, rows: int, solved: bool
    ) -> None:
        """One page of puzzles, or of their answers if `solved`."""
        title_lines = pdf.wrapped(self.title, 11, self.width) or [""]
        heading, size = ("Answers", 16) if solved else (title_lines[0], 11)
        self.paragraph(heading, size, is_bold=solved, before=-HEADING_RISE)
        top = self.y + HEADING_GAP
        width = (self.width - GUTTER * (columns - 1)) / columns
        height = (self.bottom - top + GUTTER) / rows
        for place, (number, entry) in enumerate(numbered):
            row, column = divmod(place, columns)
            left = MARGIN + column * (width + GUTTER)
            self._draw_puzzle(
                number, entry, solved, left, top + row * height, width, height - GUTTER
            )
        self.end_page()

    def _draw_puzzle(
        self,
        number: int,
        entry: Entry,
        solved: bool,
        left: float,
        top: float,
        width: float,
        height: float,
    ) -> None:
        scene = Scene(entry.puzzle, entry.solution if solved else None)
        picture = picture_of(scene, with_captions=False)
        captions = [] if solved else pdf.wrapped(" ".join(scene.captions), 9, width)
        room = height - HEADING_HEIGHT - CAPTION_HEIGHT * len(captions)
        scale = min(width / picture.width, room / picture.height, LARGEST_CELL)
        top += (room - scale * picture.height) / 3
        middle = left + width / 2
        left = middle - scale * picture.width / 2
        self.document.draw(picture, left, top + HEADING_HEIGHT, scale)
        size, label = (10, "") if solved else (13, f"{kind_of(entry.puzzle)}  ·  {entry.level}")
        start = left + scale * 0.05
        self.document.write(Text(start, top + 12, str(number), size, INK, True, False))
        start += pdf.width_of(str(number), size, True) + 8
        self.document.write(Text(start, top + 12, label, 10.5, GREY, False, False))
        bottom = top + HEADING_HEIGHT + scale * picture.height
        for line, caption in enumerate(captions, 1):
            self.document.write(Text(middle, bottom + CAPTION_HEIGHT * line, caption, 9))
