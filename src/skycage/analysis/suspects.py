"""The slips that could have left a puzzle without a solution, likeliest first.

Each mend is tried on the solver, and those that give a solution are weighed by Bayes' rule: the
chance of the slip, times how plausible the mended puzzle is. A plausible puzzle has one solution,
and cages in one style.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from skycage.analysis.cage_style import CageStyle
from skycage.analysis.mends import Mend, all_but
from skycage.analysis.misprints import dropping, misprint_mends
from skycage.analysis.solver_queries import some_solutions
from skycage.analysis.wall_slips import freeing_mends, moving_mends
from skycage.model import Cage, Cell, Clue, Grid, Puzzle
from skycage.runtime.deadline import Deadline
from skycage.text.messages import Message, either, noted
from skycage.text.wording import said

# How plausible it is that the setter meant a puzzle with several solutions, next to one with one.
SEVERAL_SOLUTIONS = 0.005
# The weights are rough, so mends within this factor of each other count as equally likely.
TIE_FACTOR = 3
# A clue's corrections are not tried once they are this many times less likely than one that works.
HOPELESS_FACTOR = 10
# The most alternatives that one suspect's text lists.
MOST_CHOICES = 3


class Suspect(NamedTuple):
    """A slip that would explain why there is no solution.

    For a misprint, `cells` are the clue's. `correction` has its fields as they should be, or is
    None if it can only be dropped.

    For a wall, `cells` has only the cell that is in the wrong cage. `correction` is
    `{"move": [row, column], "to": [row, column]}`: that cell, and a cell of the cage that it
    belongs to. The two are the same if it should stand alone.

    `unique` says whether the mended puzzle has exactly one solution.
    """

    text: str
    cells: tuple[Cell, ...]
    correction: dict[str, Any] | None
    unique: bool


class WorkingMend(NamedTuple):
    """A mend that gives a solution. `weight` is in proportion to the chance that it is right."""

    mend: Mend
    weight: float
    unique: bool


class MendSearch:
    """`clues` have no solution. They stand in for the puzzle's own clues and its givens."""

    def __init__(self, puzzle: Puzzle, clues: Sequence[Clue], deadline: Deadline) -> None:
        self.puzzle = puzzle
        self.clues = clues
        self.deadline = deadline
        self.style = CageStyle(puzzle)

    def working_mends(self, conflict: Sequence[Clue]) -> Iterator[WorkingMend]:
        """A mend has to change a clue of every conflict, so one conflict narrows the search."""
        for clue in conflict:
            if grids := self._solutions([clue], []):
                yield from self._mends_of_clue(clue, grids)
        yield from self._those_that_work(moving_mends(self.puzzle, conflict))

    def _mends_of_clue(self, clue: Clue, grids: Sequence[Grid]) -> Iterator[WorkingMend]:
        """The mends that change only this clue. `grids` solve the puzzle without it."""
        fillings = [[grid[r][c] for r, c in clue.cells] for grid in grids]
        best_weight = 0.0
        for mend in misprint_mends(clue, fillings):
            # If the other clues leave one grid, a correction that does not suit it cannot work.
            if len(fillings) == 1 and not mend.meant[0].holds(fillings[0]):
                continue
            if self._prior(mend) * HOPELESS_FACTOR >= best_weight:
                for working in self._those_that_work([mend]):
                    best_weight = max(best_weight, working.weight)
                    yield working
        if not best_weight:
            yield self._weighed(dropping(clue), grids)
        if isinstance(clue, Cage):
            yield from self._those_that_work(freeing_mends(self.puzzle, clue))

    def _those_that_work(self, mends: Iterable[Mend]) -> Iterator[WorkingMend]:
        for mend in mends:
            if grids := self._solutions(mend.printed, mend.meant):
                yield self._weighed(mend, grids)

    def _weighed(self, mend: Mend, grids: Sequence[Grid]) -> WorkingMend:
        unique = len(grids) == 1
        return WorkingMend(mend, self._prior(mend) * (1 if unique else SEVERAL_SOLUTIONS), unique)

    def _prior(self, mend: Mend) -> float:
        """The mend's weight if it turns out to give exactly one solution."""
        return mend.chance * self.style.odds(mend.printed, mend.meant)

    def _solutions(self, removed: Sequence[Clue], added: Sequence[Clue]) -> list[Grid]:
        """Up to two solutions, which is enough to tell none, one and several apart."""
        clues = [*all_but(self.clues, removed), *added]
        return some_solutions(self.puzzle, self.deadline, 2, clues)


def ranked_suspects(found: Iterable[WorkingMend]) -> list[Suspect]:
    """A suspect for each piece of advice. Where the lead is shared, their texts say so."""
    by_advice: dict[tuple[tuple[Clue, ...], Message], list[WorkingMend]] = {}
    for working in sorted(found, key=lambda working: -working.weight):
        by_advice.setdefault((working.mend.printed, working.mend.advice), []).append(working)
    groups = sorted(by_advice.values(), key=lambda group: -_total_weight(group))
    leaders = [g for g in groups if _total_weight(g) * TIE_FACTOR >= _total_weight(groups[0])]
    tied_count = sum(len(_choices(group)) for group in leaders)
    remark = Message("mend.tied", count=tied_count) if tied_count > 1 else None
    return [
        _suspect(group, remark if place < len(leaders) else None)
        for place, group in enumerate(groups)
    ]


def _total_weight(group: Sequence[WorkingMend]) -> float:
    return sum(working.weight for working in group)


def _choices(group: Sequence[WorkingMend]) -> list[str]:
    """The best of a suspect's alternatives, and those that are as good and about as likely."""
    best = group[0]
    choices = dict.fromkeys(
        other.mend.choice
        for other in group
        if other.unique == best.unique and other.weight * TIE_FACTOR >= best.weight
    )
    return list(choices)[:MOST_CHOICES]


def _suspect(group: Sequence[WorkingMend], remark: Message | None) -> Suspect:
    mend, _, unique = group[0]
    change = Message(mend.advice.id, (), **mend.advice.arguments, labels=either(_choices(group)))
    result = Message("mend.unique" if unique else "mend.several", change=change)
    return Suspect(said(noted(result, remark)), mend.cells, mend.correction, unique)
