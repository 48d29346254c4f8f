"""Finding what is wrong with a player's entries or marks, and showing why."""

from contextlib import suppress
from typing import NamedTuple

from skycage.analysis.checking import fault_in_marks, judge
from skycage.analysis.solver_queries import as_limits, some_solutions
from skycage.errors import ExhaustedError
from skycage.model import Cell, Puzzle
from skycage.model.puzzle import as_rows, filled_cells
from skycage.reasoning.finding import rule_reminder
from skycage.reasoning.reasoner import Reasoner
from skycage.reasoning.refuting import shortest_refutation
from skycage.runtime.deadline import Deadline
from skycage.text.english import cell_names

WRONG_ENTRY = "a digit that you entered cannot be right"
WRONG_MARKS = "your pencil marks leave out a digit that is needed"
# Of several wrong entries, the one that is easiest to refute is sought among this many.
MOST_REFUTED = 6


class Mistake(NamedTuple):
    kind: str
    cells: list[Cell]
    text: str


def find_mistake(puzzle: Puzzle, deadline: Deadline) -> Mistake | None:
    """For a grid that fits no solution. None if that is because the puzzle itself has none."""
    found = judge(puzzle, deadline)
    if not found.solvable:
        return None
    cells = found.mistakes or found.clash or list(found.violations[0].cells)
    if fault := fault_in_marks(found, puzzle):
        return Mistake(WRONG_MARKS, cells, fault)
    verdict = f"The entries in {cell_names(cells)} cannot all be right."
    if found.mistakes:
        verdict = (
            f"The {'entries' if cells[1:] else 'entry'} in {cell_names(cells)} cannot be right."
        )
    if found.violations:
        return Mistake(WRONG_ENTRY, cells, f"{found.violations[0].text} {verdict}")
    # Entries that only clash together are refuted by supposing one, with the others in place.
    doubted = found.mistakes or cells[-1:]
    reason = ""
    with suppress(ExhaustedError):  # the player is better off with the verdict alone than with none
        reason = _refutation(puzzle, deadline, doubted, cells if found.clash else [])
    return Mistake(WRONG_ENTRY, cells, f"{verdict} {reason}".strip())


def _refutation(puzzle: Puzzle, deadline: Deadline, doubted: list[Cell], clash: list[Cell]) -> str:
    """The shortest way found from a doubted entry to a contradiction, or nothing."""
    entries = filled_cells(puzzle.entries)
    trusted = {cell: entries[cell] for cell in clash or entries if cell not in doubted}
    if not some_solutions(puzzle, deadline, 1, limits=as_limits(puzzle, trusted)):
        trusted = {}  # each fits some solution, but not the same one
    start = puzzle.replace(entries=as_rows(puzzle.size, trusted), marks=())
    with Reasoner(start, played=True, deadline=deadline) as reasoner:
        trial = shortest_refutation(reasoner, [(c, entries[c]) for c in doubted[:MOST_REFUTED]])
    return rule_reminder([trial]) + trial.argument() if trial else ""
