"""Hints: the way to the next digit, from where the player is."""

from collections.abc import Sequence
from dataclasses import dataclass

from skycage.analysis.checking import with_grid
from skycage.analysis.explaining import NO_SOLUTION, Explanation, numbered, planner_for
from skycage.analysis.mistakes import find_mistake
from skycage.analysis.solver_queries import as_limits, some_solutions
from skycage.formats.answers.grid_text import grid_text
from skycage.model import Cell, Grid, Puzzle
from skycage.model.puzzle import Rows, filled_cells, marked_masks
from skycage.reasoning.ladder import LADDER
from skycage.reasoning.reasoner import Reasoner
from skycage.reasoning.steps import Step, merged, play
from skycage.runtime.deadline import Deadline
from skycage.solver import STATUSES
from skycage.text.english import cell_name


@dataclass(frozen=True, repr=False)
class Hint(Explanation):
    """The steps up to the next digit, told in three stages: `where`, `how` and `what`.

    `status` is that of the rest of the grid, given the entries. It is "none" if there is a mistake,
    which is then the only step. `grid` has the player's digits and marks after the hint, as text
    that `hint` and `check` take.
    """

    cells: list[Cell]  # those that `where` names
    where: str
    how: str
    what: str
    grid: str = ""

    def __str__(self) -> str:
        return self.what


def hint(puzzle: Puzzle, grid: Rows | str | None = None, *, timeout: float | None = None) -> Hint:
    """The next digit from the player's entries (or `grid`) and marks, unless one is wrong."""
    puzzle = with_grid(puzzle, grid)
    return _next_hint(puzzle, Deadline(timeout))._about(puzzle)


def _next_hint(puzzle: Puzzle, deadline: Deadline) -> Hint:
    marked = marked_masks(puzzle)
    limits = marked | as_limits(puzzle, filled_cells(puzzle.entries))
    grids = some_solutions(puzzle, deadline, 2, limits=limits)
    if not grids:
        return _about_a_mistake(puzzle, deadline)
    with Reasoner(puzzle, played=True, deadline=deadline) as reasoner:
        moves = planner_for(reasoner, grids).next_digit() if reasoner.pencil.empty_count else []
        played = list(play(reasoner, moves))
        after = reasoner.position()
    if not played:
        return _without_a_step(puzzle, grids)
    steps = list(merged(played))
    # Only the first step rests on nothing but what the player can see now.
    (place, cells), rung = played[0].finding.where(), LADDER[played[0].technique]
    how = f"{rung.title}: {rung.advice}."
    if len(steps) > 1:
        how += f" This is the first of {len(steps)} steps to the next digit."
    narrowed = {*marked, *(gone[:2] for step in steps for gone in step.eliminations)}
    marks = {cell: sorted(after.candidates[cell]) for cell in narrowed}
    text = grid_text(puzzle, after.placed, marks)
    return Hint(STATUSES[len(grids)], steps, cells, f"Look at {place}.", how, numbered(steps), text)


def _unchanged(puzzle: Puzzle) -> str:
    marks = {(r, c): puzzle.marks[r][c] for r, c in marked_masks(puzzle)}
    return grid_text(puzzle, filled_cells(puzzle.givens) | filled_cells(puzzle.entries), marks)


def _without_a_step(puzzle: Puzzle, grids: Sequence[Grid]) -> Hint:
    if len(grids) == 1:
        solved = "The puzzle is solved."
        return Hint("unique", [], [], solved, solved, solved, _unchanged(puzzle))
    first, second = (filled_cells(grid) for grid in grids)
    cell = next(cell for cell in first if first[cell] != second[cell])
    name = cell_name(cell)
    how = "The puzzle has more than one solution, so you have to choose."
    what = f"{name} can be {first[cell]} or {second[cell]}, and either leads to a solution."
    return Hint("multiple", [], [cell], f"Look at {name}.", how, what, _unchanged(puzzle))


def _about_a_mistake(puzzle: Puzzle, deadline: Deadline) -> Hint:
    if not (mistake := find_mistake(puzzle, deadline)):
        return Hint("none", [], [], NO_SOLUTION, NO_SOLUTION, NO_SOLUTION, _unchanged(puzzle))
    step = Step("mistake", mistake.text, mistake.cells, [], [])
    row = puzzle.houses[mistake.cells[0][0]]
    where, how = f"Look again at {row.name}.", f"Mistake: {mistake.kind}."
    return Hint("none", [step], list(row.cells), where, how, step.text, _unchanged(puzzle))
