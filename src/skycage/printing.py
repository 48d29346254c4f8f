"""Pictures, worksheets and books of puzzles."""

import logging
import os
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Literal, overload

from skycage.analysis.explaining import explain_lazily, grade
from skycage.deadline import Deadline
from skycage.english import listing
from skycage.errors import ExhaustedError, PuzzleError
from skycage.formats.stamp import Drawn
from skycage.model import Puzzle
from skycage.model.puzzle import Rows, as_rows, filled_cells, require_puzzle
from skycage.model.values import whole_number
from skycage.reasoning.grading import LEVELS
from skycage.render import FORMATS, FileType, rendered
from skycage.render.layout.entries import (
    MAX_TITLE,
    Chapter,
    Entry,
    closest_in_score,
    in_chapters,
    kind_and_size,
    numbered,
    on_sheets,
    title_of,
)
from skycage.render.layout.paper import Paper, paper_from
from skycage.render.replay import step_scenes
from skycage.render.rules import kind_of
from skycage.render.scene import Scene
from skycage.render.terminal import as_text
from skycage.render.wording import Wording, wording_for
from skycage.safe_text import short_repr
from skycage.solver import solve
from skycage.verify import is_solution, verified

if TYPE_CHECKING:
    from skycage.render.layout.pages import Pages

MAX_BOOK = 2000
MAX_PER_PAGE = 6

FilePath = str | os.PathLike[str]
PaperSize = Literal["a3", "a4", "a5", "letter", "legal", "tabloid"] | str
Language = Literal["en", "de", "es", "fr"] | FilePath


@overload
def draw(
    puzzle: Puzzle,
    to: FileType = ...,
    *,
    grid: Rows | None = ...,
    step: int | None = ...,
    paper: PaperSize = ...,
    lang: Language = ...,
    font: FilePath | None = ...,
) -> bytes: ...
@overload
def draw(
    puzzle: Puzzle,
    to: Literal["text"],
    *,
    grid: Rows | None = ...,
    step: int | None = ...,
    lang: Language = ...,
) -> str: ...
def draw(
    puzzle: Puzzle,
    to: FileType | Literal["text"] = "svg",
    *,
    grid: Rows | None = None,
    step: int | None = None,
    paper: PaperSize = "a4",
    lang: Language = "en",
    font: FilePath | None = None,
) -> bytes | str:
    """A picture of the puzzle with its entries and marks, or filled with `grid`, or at one `step`
    of its explanation, counted from 1.

    A PDF is a page of `paper`. That, `lang` and `font` are as for `book`. "text" gives a string
    of box-drawing characters.
    """
    puzzle, file_type = require_puzzle(puzzle), str(to).lower()
    if file_type == "text":
        return as_text(scene_of(puzzle, grid, step, wording_for(lang)))
    if file_type not in FORMATS:
        raise PuzzleError(f"cannot draw {short_repr(to)}; use one of {', '.join(FORMATS)}, text")
    words, page = wording_for(lang), paper_from(paper, may_be_bound=False)
    scene, title = scene_of(puzzle, grid, step, words), title_of(puzzle)
    kind = kind_and_size(puzzle, words)
    drawn = _drawn(scene.puzzle if step is None else puzzle.replace(entries=(), marks=()))
    if file_type != "pdf":
        scene.captions[:0] = [title] if title else []
        return rendered(scene, file_type, title or kind, font, drawn)
    from skycage.render.layout.sheets import set_single_page

    pages = _blank_pages(page, font, words, title or kind)
    set_single_page(pages, scene, aside=kind if title else "")
    pages.drawn.append(drawn._replace(page=1))
    return pages.as_pdf()


def _drawn(puzzle: Puzzle) -> Drawn:
    digits = filled_cells(puzzle.entries) | filled_cells(puzzle.givens)
    is_solved = bool(puzzle.entries) and is_solution(puzzle, as_rows(puzzle.size, digits))
    return Drawn(puzzle, shows_solution=is_solved)


def scene_of(
    puzzle: Puzzle, grid: Rows | None = None, step: int | None = None, words: Wording | None = None
) -> Scene:
    if step is None:
        return Scene(
            puzzle if grid is None else puzzle.replace(entries=grid, marks=()), None, words
        )
    step = whole_number(step, "the step")
    # Only a step that does not exist needs the whole explanation, for the message.
    steps = list(islice(explain_lazily(puzzle, Deadline())[1], step if 0 < step < 2**31 else None))
    if not 1 <= step <= len(steps):
        raise PuzzleError(f"there is no step {short_repr(step)}; the explanation has {len(steps)}")
    scene = next(islice(step_scenes(puzzle, steps), step - 1, None))
    worded = Scene(puzzle, words=words)
    scene.notes, scene.captions = worded.notes, worded.captions
    return scene


def book(
    puzzles: Iterable[Puzzle] | Puzzle,
    *,
    title: str = "",
    paper: PaperSize = "a4",
    per_page: int | None = None,
    key: bool = True,
    keep_order: bool = False,
    timeout: float | None = None,
    worksheets: bool = False,
    sheets: int | None = None,
    example: bool = False,
    chapters: bool | None = None,
    margins: str | None = None,
    lang: Language = "en",
    font: FilePath | None = None,
) -> bytes:
    """A PDF with rules and answers. Each puzzle needs one solution, and `timeout` is for each.

    `paper` is a name such as "a4" for a booklet, or a trim size such as "6x9in" for a bound
    book, which has a gutter and `chapters`. `margins` is like "15mm", or "15mm,22mm" with a gutter.
    `worksheets` makes pages that stand alone, and `sheets` that many of them, from the puzzles
    that are closest in difficulty. `example` adds a small solved puzzle to the rules.
    `lang` is a language's code or file, and `font` a file for the characters that ours lacks.

    Unless `keep_order` is set, chapters and generated puzzles are put in rising order.
    """
    from skycage.render.layout.booklet import set_booklet

    title, worksheets = str(title or "").strip(), worksheets or sheets is not None
    if len(title) > MAX_TITLE:
        raise PuzzleError(f"a title may have at most {MAX_TITLE} characters")
    per_page = None if per_page is None else whole_number(per_page, "per_page")
    if per_page is not None and not 1 <= per_page <= MAX_PER_PAGE:
        raise PuzzleError(f"a page holds 1 to {MAX_PER_PAGE} puzzles")
    if worksheets and chapters:
        raise PuzzleError("worksheets stand alone, so they cannot have chapters")
    words, page = wording_for(lang), paper_from(paper, margins, may_be_bound=not worksheets)
    pages = _blank_pages(page, font, words, title or words("page.title"))
    entries = _solved(puzzles, timeout)
    if not keep_order and all("seed" in entry.puzzle.meta for entry in entries):
        entries.sort(key=_level_rank)
    if worksheets:
        kinds = {kind_of(entry.puzzle, words) for entry in entries}
        if not title and len(kinds) == 1:
            pages.title = kinds.pop()
        pages = _worksheets(pages, entries, per_page or 1, sheets, keep_order, key, example)
    else:
        wants_chapters = page.is_bound if chapters is None else chapters
        parts = _chapters(entries, words, keep_order) if wants_chapters else []
        # In the user's own order, a kind, size and level may come again and again.
        is_scattered = len({part.heading for part in parts}) < len(parts)
        if not parts or (is_scattered and not chapters):
            parts = [Chapter("", numbered(entries))]
        set_booklet(pages, parts, per_page, key, example)
    return pages.as_pdf()


def _blank_pages(paper: Paper, font: FilePath | None, words: Wording, title: str) -> "Pages":
    """The imports are late because they bring in ReportLab and the fonts."""
    from skycage.render.fonts import Typeface
    from skycage.render.layout.pages import Pages

    return Pages(paper, Typeface(font), words, title)


def _solved(puzzles: Iterable[Puzzle] | Puzzle, timeout: float | None) -> list[Entry]:
    chosen = list(islice(puzzles if isinstance(puzzles, Iterable) else [puzzles], MAX_BOOK + 1))
    if not 1 <= len(chosen) <= MAX_BOOK:
        raise PuzzleError(f"a booklet holds 1 to {MAX_BOOK:,} puzzles")
    entries = []
    for place, puzzle in enumerate(chosen, 1):
        found = grade(puzzle, timeout=timeout)
        if found.level is None or found.score is None:
            fault = "no solution" if found.status == "none" else "more than one solution"
            raise PuzzleError(f"puzzle {place} has {fault}; skycage audit shows why")
        if not (solution := solve(puzzle, timeout=timeout).solution):
            raise ExhaustedError(f"time or memory ran out on puzzle {place}")
        entries.append(Entry(puzzle, verified(puzzle, solution), found.level, found.score, place))
    return entries


def _level_rank(entry: Entry) -> int:
    return LEVELS.index(entry.level)


def _chapters(entries: Sequence[Entry], words: Wording, keep_order: bool) -> list[Chapter]:
    if not keep_order:
        entries = sorted(
            entries, key=lambda e: (kind_of(e.puzzle), e.puzzle.size, _level_rank(e), e.score)
        )
    return in_chapters(numbered(entries), words)


def _worksheets(
    blank: "Pages",
    entries: Sequence[Entry],
    wanted: int,
    count: int | None,
    keep_order: bool,
    key: bool,
    example: bool,
) -> "Pages":
    """Sheets of the `wanted` number of puzzles, or of as many as stay legible."""
    from skycage.render.layout.figure import NoRoomError
    from skycage.render.layout.pages import Pages
    from skycage.render.layout.sheets import set_worksheets

    for per_sheet in range(wanted, 0, -1):
        pages = Pages(blank.paper, blank.typeface, blank.words, blank.title)
        sheets = on_sheets(_chosen(entries, per_sheet, count), per_sheet, keep_order)
        try:
            set_worksheets(pages, sheets, key, example)
            break
        except NoRoomError:
            if per_sheet == 1:
                raise
    _tell_about(sheets, wanted, per_sheet)
    return pages


def _chosen(entries: Sequence[Entry], per_sheet: int, count: int | None) -> Sequence[Entry]:
    if count is None:
        return entries
    count, most = whole_number(count, "sheets"), len(entries) // per_sheet
    if not 1 <= count <= most:
        raise PuzzleError(
            f"{short_repr(count)} sheets were asked for, and these puzzles fill {most}"
        )
    return closest_in_score(entries, count * per_sheet)


def _tell_about(sheets: Sequence[Sequence[Entry]], wanted: int, per_sheet: int) -> None:
    tell, printed = logging.getLogger("skycage").warning, [e for sheet in sheets for e in sheet]
    if per_sheet < wanted:
        tell("a sheet holds %d, since with %d their clues would be too small", per_sheet, wanted)
    if repeats := len(printed) - len({entry.place for entry in printed}):
        tell("so that every sheet has %d puzzles, %d come twice", len(sheets[0]), repeats)
    levels = [level for level in LEVELS if any(entry.level == level for entry in printed)]
    if per_sheet == 1 and len(levels) > 1:
        tell("the sheets are not of one level: they are %s", listing(levels))
