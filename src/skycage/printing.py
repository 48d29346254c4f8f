"""Pictures and booklets of puzzles."""

from collections.abc import Iterable
from itertools import islice

from skycage.analysis.explaining import explain_lazily, grade
from skycage.deadline import NEVER
from skycage.errors import ExhaustedError, PuzzleError
from skycage.model import Puzzle
from skycage.model.puzzle import Rows, require_puzzle
from skycage.model.values import whole_number
from skycage.reasoning.grading import LEVELS
from skycage.render import FORMATS, rendered
from skycage.render.replay import step_scenes
from skycage.render.rules import kind_of
from skycage.render.scene import Scene
from skycage.safe_text import short_repr
from skycage.solver import solve
from skycage.verify import verified

MAX_BOOK = 2000
MAX_TITLE = 200


def draw(
    puzzle: Puzzle, to: str = "svg", *, grid: Rows | None = None, step: int | None = None
) -> bytes:
    """A picture in "svg", "png" or "pdf": the puzzle with its entries and marks, or filled with
    `grid`, or at one `step` of its explanation, counted from 1."""
    puzzle, to = require_puzzle(puzzle), str(to).lower()
    if to not in FORMATS:
        raise PuzzleError(f"cannot draw {short_repr(to)}; use one of {', '.join(FORMATS)}")
    scene = scene_of(puzzle, grid, step)
    if isinstance(title := puzzle.meta.get("title"), str) and title.strip():
        scene.captions.insert(0, title[:MAX_TITLE])
    elif puzzle.id is None:
        title = f"{kind_of(puzzle)}, {puzzle.size}×{puzzle.size}"
    else:
        title = str(puzzle.id)
    return rendered(scene, to, title)


def scene_of(puzzle: Puzzle, grid: Rows | None = None, step: int | None = None) -> Scene:
    if step is None:
        return Scene(puzzle if grid is None else puzzle.replace(entries=grid, marks=()))
    step = whole_number(step, "the step")
    # Only a step that does not exist needs the whole explanation, for the message.
    steps = list(islice(explain_lazily(puzzle, NEVER)[1], step if 0 < step < 2**31 else None))
    if not 1 <= step <= len(steps):
        raise PuzzleError(f"there is no step {short_repr(step)}; the explanation has {len(steps)}")
    return next(islice(step_scenes(puzzle, steps), step - 1, None))


def book(
    puzzles: Iterable[Puzzle] | Puzzle,
    *,
    title: str = "",
    paper: str = "a4",
    per_page: int | None = None,
    key: bool = True,
    keep_order: bool = False,
    timeout: float | None = None,
) -> bytes:
    """A PDF booklet. Each puzzle needs exactly one solution, and `timeout` is for each.

    Generated puzzles are put in rising order of level, unless `keep_order` is set.
    """
    from skycage.render.booklet import LAYOUTS, PAPERS, Entry, as_booklet

    paper, title = str(paper).lower(), str(title or "")
    per_page = None if per_page is None else whole_number(per_page, "per_page")
    if paper not in PAPERS or per_page not in (None, *LAYOUTS):
        raise PuzzleError("the paper is a4 or letter, with 1 to 6 puzzles a page")
    if len(title) > MAX_TITLE:
        raise PuzzleError(f"a title may have at most {MAX_TITLE} characters")
    chosen = list(islice(puzzles if isinstance(puzzles, Iterable) else [puzzles], MAX_BOOK + 1))
    if not 1 <= len(chosen) <= MAX_BOOK:
        raise PuzzleError(f"a booklet holds 1 to {MAX_BOOK:,} puzzles")
    entries = []
    for number, puzzle in enumerate(chosen, 1):
        found = grade(puzzle, timeout=timeout)
        if not found.level:
            fault = "no solution" if found.status == "none" else "more than one solution"
            raise PuzzleError(f"puzzle {number} has {fault}; skycage audit shows why")
        if not (solution := solve(puzzle, timeout=timeout).solution):
            raise ExhaustedError(f"time or memory ran out on puzzle {number}")
        entries.append(Entry(puzzle, found.level, verified(puzzle, solution)))
    if not keep_order and all("seed" in puzzle.meta for puzzle in chosen):
        ranks = {str(level): rank for rank, level in enumerate(LEVELS)}
        entries.sort(key=lambda entry: ranks[entry.level])
    largest = max(puzzle.size for puzzle in chosen)
    per_page = per_page or (4 if largest <= 7 else 2 if largest <= 11 else 1)
    return as_booklet(entries, title or "Puzzles", paper, per_page, key)
