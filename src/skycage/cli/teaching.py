"""The answers of `check`, `hint`, `explain`, `grade` and `audit`."""

import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence

from skycage.analysis import auditing, checking, teaching
from skycage.analysis.teaching import NO_SOLUTION
from skycage.cli import sources
from skycage.cli.batch import Answer
from skycage.cli.console import Exit, wants_colour
from skycage.deadline import Deadline
from skycage.errors import ParseError
from skycage.formats import player_grid
from skycage.formats.lines import Line
from skycage.model import Puzzle, cell_name, cell_names
from skycage.model.values import printable
from skycage.reasoning.ladder import LADDER
from skycage.render.replay import step_scenes
from skycage.render.scene import Scene
from skycage.render.terminal import as_text
from skycage.results import plain

SEVERAL = "the puzzle has more than one solution; skycage audit shows where"
LEGEND = "each cell starts with every digit as a candidate; 1/3/4 lists those that it has left"
STAGES = ("where", "how", "what")
PlayerGrid = tuple[str, list[Line]] | None


def read_grid(source: str | None) -> PlayerGrid:
    if source is None:
        return None
    try:
        return sources.name_of(source), player_grid.read_lines(sources.text_of(source))
    except ParseError as error:
        error.source = sources.name_of(source)
        raise


def _played(puzzle: Puzzle, grid: PlayerGrid) -> Puzzle:
    try:
        return player_grid.played(puzzle, grid[1]) if grid else puzzle
    except ParseError as error:
        error.source = grid[0] if grid else None
        raise


def _paragraphs(lines: Iterable[str], indent: int = 2) -> str:
    """Wrapped on a terminal; one a line in a pipe."""
    if sys.stdout.isatty():
        width = min(shutil.get_terminal_size().columns, 100)
        lines = [textwrap.fill(line, width, subsequent_indent=" " * indent) for line in lines]
    return "".join(f"{line}\n" for line in lines)


def _numbered(number: int, text: str) -> str:
    first, *rest = text.split("\n")
    return _paragraphs([f"{number:3}. {first}", *(f"     {line}" for line in rest)], 5)


def check(
    as_json: bool, timeout: float | None, grid: PlayerGrid, marks: bool, puzzle: Puzzle, _: str
) -> Answer:
    puzzle = _played(puzzle, grid)
    found = checking.check(puzzle, timeout=timeout)
    status = Exit.NO_SOLUTION if found.verdict == "wrong" else Exit.ANSWERED
    candidates = checking.candidates(puzzle) if marks else None
    if as_json:
        return Answer(plain(found) | ({"candidates": candidates} if marks else {}), status)
    lines = [{"solved": "Solved.", "on-track": "On track.", "wrong": "Wrong."}[found.verdict]]
    lines += [violation.text for violation in found.violations]
    if not found.solvable:
        lines = [NO_SOLUTION, *lines[1:]]
    elif found.mistakes:
        lines.append(f"No solution has what you entered in {cell_names(found.mistakes)}.")
    elif found.clash:
        lines.append(f"No solution has all that you entered in {cell_names(found.clash)}.")
    picture = as_text(Scene(puzzle.replace(marks=candidates)), wants_colour()) if marks else ""
    remark = "no grid was given, so an empty one was judged; name a file, or - for a pipe"
    is_blank = not (grid or puzzle.entries or marks)
    return Answer(_paragraphs(lines) + picture, status, remark * is_blank)


def hint(
    as_json: bool, timeout: float | None, grid: PlayerGrid, stage: str, puzzle: Puzzle, _: str
) -> Answer:
    found = teaching.hint(_played(puzzle, grid), timeout=timeout)
    status = Exit.NO_SOLUTION if found.status == "none" else Exit.ANSWERED
    if as_json:
        return Answer(plain(found), status)
    if not found.steps and found.where == found.what:
        return Answer(_paragraphs([found.what]), status)
    lines = []
    for name in STAGES[: STAGES.index(stage) + 1]:
        first, *rest = getattr(found, name).split("\n")
        lines += [f"{name.title() + ':':7}{first}", *(" " * 7 + line for line in rest)]
    return Answer(_paragraphs(lines, 7), status)


def explain(as_json: bool, timeout: float | None, drawn: bool, puzzle: Puzzle, _: str) -> Answer:
    found = teaching.explain(puzzle, timeout=timeout)
    status = Exit.NO_SOLUTION if found.status == "none" else Exit.ANSWERED
    if as_json:
        return Answer(plain(found), status)
    parts = [_numbered(number, step.text) for number, step in enumerate(found.steps, 1)]
    if drawn:
        pictures = (as_text(scene, wants_colour()) for scene in step_scenes(puzzle, found.steps))
        parts = [f"{text}{picture}\n" for text, picture in zip(parts, pictures, strict=True)]
    if found.status != "unique":
        ending = f"The steps end here: {SEVERAL}." if found.status == "multiple" else NO_SOLUTION
        parts.append(_paragraphs([ending]))
    return Answer("".join(parts), status, LEGEND, routine=True)


def grade(as_json: bool, timeout: float | None, puzzle: Puzzle, _: str) -> Answer:
    found = teaching.grade(puzzle, timeout=timeout)
    status = Exit.ANSWERED if found.level else Exit.NO_SOLUTION
    if as_json:
        return Answer(plain(found), status)
    label = "" if puzzle.id is None else f"{printable(str(puzzle.id))}: "
    if not found.level:
        cause = SEVERAL if found.status == "multiple" else "the puzzle has no solution"
        return Answer(f"{label}no grade: {cause}\n", status)
    techniques = ", ".join(LADDER[name].title.lower() for name in found.techniques)
    return Answer(
        _paragraphs([f"{label}{found.level} ({found.score}): {techniques or 'nothing to do'}"])
    )


def audit(as_json: bool, timeout: float | None, puzzle: Puzzle, _: str) -> Answer:
    deadline = Deadline(timeout)
    found = auditing.audit(puzzle, timeout=timeout)
    remark = (
        "" if found.complete else f"{deadline.what_ran_out()} ran out; the report is incomplete"
    )
    status = Exit.NO_SOLUTION if found.status == "none" else Exit.ANSWERED
    status = status if found.complete else Exit.RAN_OUT
    if as_json:
        return Answer(plain(found), status, remark)
    lines = {
        "unique": ["There is exactly one solution."],
        "multiple": ["There is more than one solution."],
        "none": ["There is no solution."],
        "unknown": [],
    }[found.status]
    if found.ambiguous:
        lines.append(f"The solutions differ in {cell_names(found.ambiguous)}.")
    givens = " ".join(f"{cell_name((r, c))}={digit}" for r, c, digit in found.givens)
    lines += _section("Giving this would leave one:", [f"givens: {givens}"] * bool(givens))
    if found.status == "unique" and found.complete and not found.redundant:
        lines.append("Every clue is needed.")
    lines += _section("Any one of these can be dropped:", [clue.text for clue in found.redundant])
    if found.redundant:
        lines += _section(
            "These are enough, with none to spare:", [c.text for c in found.sufficient]
        )
    lines += _section("These cannot all hold:", [clue.text for clue in found.conflict])
    lines += _section("The likeliest misprints:", [suspect.text for suspect in found.suspects[:5]])
    if found.status == "none" and found.complete and not found.suspects:
        lines.append("No single clue mends it: several are wrong, or a wall or a rule is.")
    return Answer(_paragraphs(lines), status, remark)


def _section(heading: str, items: Sequence[str]) -> list[str]:
    return [heading, *(f"  {item}" for item in items)] if items else []
