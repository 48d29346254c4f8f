"""Ruling out a few candidates of a cage by trying each, in place of listing all combinations."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from skycage.english import cell_name, cell_names, either
from skycage.model import Cell
from skycage.reasoning.cage_table import MOST_EXAMINED, CageTable, listing_cases
from skycage.reasoning.citing import union
from skycage.reasoning.facts import Combination, Fact, Is, joined, placed_at, say
from skycage.reasoning.finding import Finding, Goal
from skycage.reasoning.ways import NO_CELL, Snag, snag_clauses, written


class Misfit(NamedTuple):
    """With this digit in this cell, the cage would have to be one of the combinations `needs`."""

    cell: Cell
    digit: int
    needs: tuple[Combination, ...]


@dataclass(frozen=True, kw_only=True)
class Misfits(Finding):
    """Tries each digit that is to go, and shows what stands in the way of the rest of the cage.

    If that rest is several cells, `snags` say how the `obstacles` stop each combination. They are
    left unsaid if each is just a digit with no cell.
    """

    GOES_BY_CASES = True
    MOST = 4

    placed: tuple[Is, ...]
    empty: tuple[Cell, ...]
    misfits: tuple[Misfit, ...]
    obstacles: tuple[Fact, ...]
    snags: tuple[Snag, ...]

    @classmethod
    def of(cls, table: CageTable, goal: Goal) -> Finding:
        tried = [
            (cell, digit) for cell, lost in sorted(goal.lost.items()) for digit in sorted(lost)
        ]
        obstacles = table.facts_against(union(table.with_digit(d, [cell]) for cell, d in tried))
        others = len(table.empty) - 1
        misfits, snags = [], []
        for cell, digit in tried:
            # A combination that has the digit only in another cell needs an answer too.
            holders = table.empty if others > 1 else [cell]
            needs = table.combinations(table.with_digit(digit, holders) & table.start)
            misfits.append(Misfit(cell, digit, tuple(needs)))
            if others > 1 and len(needs) <= MOST_EXAMINED:
                snags += table.snags(needs, obstacles, (cell, digit))
        lists = {misfit.needs for misfit in misfits}
        assert table.clue
        return cls(
            conclusions=goal.as_losses(),
            facts=(*table.placed, *obstacles),
            clues=(table.clue,),
            placed=table.placed,
            empty=tuple(table.empty),
            misfits=tuple(misfits),
            obstacles=tuple(obstacles),
            snags=tuple(snags),
            size=sum(len(misfit.needs) or 1 for misfit in misfits) * max(1, others - 1)
            + sum(listing_cases(len(needs), others) for needs in lists if others > 1),
        )

    def sentence(self) -> str:
        clue = self.clues[0]
        start = f"In {clue.name}" + (f", with {placed_at(self.placed)}" if self.placed else "")
        but = f", but {say(self.obstacles)}" if self.obstacles else ""
        return f"{start}, {joined(self._needs())}{but}.{self._snags()} So {self.outcome}."

    def _needs(self) -> list[str]:
        """A clause for the candidates that are in no combination, and then those for the others."""
        impossible, cells_of = [], defaultdict(list)
        for cell in dict.fromkeys(misfit.cell for misfit in self.misfits):
            own = [misfit for misfit in self.misfits if misfit.cell == cell]
            if hopeless := [misfit.digit for misfit in own if not misfit.needs]:
                impossible.append(f"{either(hopeless)} in {cell_name(cell)}")
            if tried := [misfit for misfit in own if misfit.needs]:
                cells_of[either(misfit.digit for misfit in tried), self._need(tried)].append(cell)
        clauses = [f"no way to make the target has {either(impossible)}"] if impossible else []
        for (digits, need), cells in cells_of.items():
            clauses.append(f"{digits} in {cell_names(cells, 'or')} would need {need}")
        return clauses

    def _need(self, tried: list[Misfit]) -> str:
        """What these misfits of one cell need: whole combinations, or a digit in the last cell."""
        needs = [(misfit.digit, digits) for misfit in tried for digits in misfit.needs]
        others = [cell for cell in self.empty if cell != tried[0].cell]
        if len(others) != 1:
            return either(dict.fromkeys(written(self.clues[0], digits) for _, digits in needs))
        placed = sum(fact.digit for fact in self.placed)
        lasts = dict.fromkeys(sum(digits) - placed - digit for digit, digits in needs)
        return f"{either(lasts)} in {cell_name(others[0])}"

    def _snags(self) -> str:
        faults = {fault for _, fault in self.snags}
        if all(fault.startswith(NO_CELL) for fault in faults):
            return ""
        if len(faults) == 1:
            return f" Then the cage {faults.pop()}."
        return f" Then {snag_clauses(self.clues[0], self.snags)}."
