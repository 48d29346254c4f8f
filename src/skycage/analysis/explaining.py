"""Explanations, hints and grades. The solver only says beforehand whether there is an end."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from skycage.analysis.checking import judge, with_grid
from skycage.analysis.solver_queries import as_limits, minimal, some_solutions
from skycage.deadline import Deadline
from skycage.english import cell_name, cell_names
from skycage.model import Cell, Grid, Puzzle
from skycage.model.puzzle import Rows, filled_cells, marked_masks
from skycage.reasoning.grading import Level, level_of, score_of
from skycage.reasoning.ladder import LADDER
from skycage.reasoning.reasoner import Reasoner
from skycage.reasoning.steps import Step, hardest, runs, worded
from skycage.reasoning.wording import place_of
from skycage.reasoning.wording.view import View
from skycage.solver import STATUSES, Status

NO_SOLUTION = "The puzzle itself has no solution, so a clue must be wrong; skycage audit finds it."


@dataclass(frozen=True)
class Explanation:
    """The steps stop short unless `status` is "unique". Iterating gives the steps."""

    status: Status
    steps: list[Step]

    def __iter__(self) -> Iterator[Step]:
        return iter(self.steps)

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, index: int) -> Step:
        return self.steps[index]


@dataclass(frozen=True)
class Hint(Explanation):
    """The steps up to the next digit, told in three stages. `status` is that of the rest of the
    grid, given the entries: "none" if there is a mistake, which is then the only step."""

    cells: list[Cell]  # those that `where` names
    where: str
    how: str
    what: str


class Grade(NamedTuple):
    """Only a puzzle whose `status` is "unique" has a level. `techniques` rise in difficulty."""

    level: Level | None
    score: float | None
    techniques: list[str]
    status: Status


def _depth(puzzle: Puzzle, grids: Sequence[Grid]) -> int:
    """How deeply trials may nest. Among several solutions they could go on failing for ever."""
    return puzzle.size**2 if len(grids) == 1 else 0


def explain(puzzle: Puzzle, *, timeout: float | None = None) -> Explanation:
    """The whole solving path from the empty grid. Raises ExhaustedError after `timeout`."""
    deadline = Deadline(timeout)
    grids = some_solutions(puzzle, deadline, 2)
    if not grids:
        return Explanation("none", [])
    with Reasoner(puzzle, deadline=deadline) as reasoner:
        is_finished = reasoner.advance(depth=_depth(puzzle, grids))
        path = reasoner.path() if is_finished else list(reasoner.pencil.steps)
        return Explanation(STATUSES[len(grids)], list(worded(reasoner, path)))


def grade(puzzle: Puzzle, *, timeout: float | None = None) -> Grade:
    """An estimate of the difficulty. Raises ExhaustedError after `timeout`."""
    deadline = Deadline(timeout)
    grids = some_solutions(puzzle, deadline, 2)
    if len(grids) != 1:
        return Grade(None, None, [], STATUSES[len(grids)])
    with Reasoner(puzzle, deadline=deadline) as reasoner:
        reasoner.advance(depth=_depth(puzzle, grids))
        used = {hardest(run).technique for run in runs(reasoner.path())}
        score = score_of(reasoner)
    return Grade(level_of(score), score, [name for name in LADDER if name in used], "unique")


def hint(puzzle: Puzzle, grid: Rows | str | None = None, *, timeout: float | None = None) -> Hint:
    """The next digit from the player's entries (or `grid`) and marks, unless one is wrong."""
    puzzle, deadline = with_grid(puzzle, grid), Deadline(timeout)
    limits, marked = as_limits(puzzle, filled_cells(puzzle.entries)), marked_masks(puzzle)
    grids = some_solutions(puzzle, deadline, 2, limits=marked | limits)
    if not grids:
        return _mistake(puzzle, deadline, limits, marked)
    with Reasoner(puzzle, played=True, deadline=deadline) as reasoner:
        reasoner.advance(depth=_depth(puzzle, grids), to_digit=True)
        path = reasoner.path()
        if not path:
            return _no_step(grids)
        steps = list(worded(reasoner, path))
        key = hardest(path)
        place, cells = place_of(View(reasoner), key)
    rung = LADDER[key.technique]
    how = f"{rung.title}: {rung.advice}."
    if len(steps) > 1:
        how += f" The next digit takes {len(steps)} steps, and this is the hardest."
    what = "\n".join(step.text for step in steps)
    return Hint(STATUSES[len(grids)], steps, sorted(set(cells)), f"Look at {place}.", how, what)


def _no_step(grids: Sequence[Grid]) -> Hint:
    if len(grids) == 1:
        return Hint("unique", [], [], *["The puzzle is solved."] * 3)
    first, second = (filled_cells(grid) for grid in grids)
    cell = next(cell for cell in first if first[cell] != second[cell])
    choice = (
        f"{cell_name(cell)} can be {first[cell]} or {second[cell]}, and either leads to a solution."
    )
    how = "The puzzle has more than one solution, so you have to choose."
    return Hint("multiple", [], [cell], f"Look at {cell_name(cell)}.", how, choice)


def _mistake(
    puzzle: Puzzle, deadline: Deadline, limits: dict[Cell, int], marked: dict[Cell, int]
) -> Hint:
    found = judge(puzzle, deadline)
    if not found.solvable:
        return Hint("none", [], [], *[NO_SOLUTION] * 3)
    how = "Mistake: a digit that you entered cannot be right."
    if found.mistakes:
        cells = found.mistakes
        text = f"The {'entries' if cells[1:] else 'entry'} in {cell_names(cells)} cannot be right."
    elif found.verdict == "wrong":
        cells = found.clash or list(found.violations[0].cells)
        text = f"The entries in {cell_names(cells)} cannot all be right."
    else:
        how = "Mistake: your pencil marks leave out a digit that is needed."
        cells, text = _wrong_marks(puzzle, deadline, limits, marked)
    text = " ".join([*(violation.text for violation in found.violations[:1]), text])
    step = Step("mistake", text, cells, [], [])
    row = puzzle.houses[cells[0][0]]
    return Hint("none", [step], list(row.cells), f"Look again at {row.name}.", how, text)


def _wrong_marks(
    puzzle: Puzzle, deadline: Deadline, entered: dict[Cell, int], marked: dict[Cell, int]
) -> tuple[list[Cell], str]:
    """The cells whose marks fit no solution that has the entries, and a sentence about them.

    If each cell's marks fit some solution, these are cells whose marks only clash together.
    """

    def fit(cells: list[Cell]) -> bool:
        limits = entered | {cell: marked[cell] for cell in cells}
        return bool(some_solutions(puzzle, deadline, 1, limits=limits))

    grid, *others = some_solutions(puzzle, deadline, 2, limits=entered)
    cells = [(r, c) for r, c in marked if grid[r][c] not in puzzle.marks[r][c]]
    if not others:
        return cells, f"The pencil marks in {cell_names(cells)} leave out the right digit."
    if cells := [cell for cell in cells if not fit([cell])]:
        return cells, f"The pencil marks in {cell_names(cells)} leave out every digit that fits."
    cells = minimal(list(marked), lambda some: not fit(some))
    return cells, f"The pencil marks in {cell_names(cells)} cannot all be right."
