"""Ruling out a few candidates of a cage by trying each, in place of listing all combinations."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import prod
from typing import NamedTuple, cast

from skycage.model import Cage, Cell
from skycage.reasoning.cage_table import MOST_EXAMINED, CageTable, listing_cases
from skycage.reasoning.citing import union
from skycage.reasoning.facts import Combination, Fact, Is, joined, placed_at, say
from skycage.reasoning.finding import Finding, Goal
from skycage.reasoning.snags import NO_CELL, Snag, snag_clauses
from skycage.reasoning.ways import is_sum_or_product, term, written, written_without
from skycage.text.english import cell_name, cell_names, either

# The arithmetic that a dead end would need is looked for in up to this many cells.
MOST_SEARCHED = 3


class Misfit(NamedTuple):
    """With this digit in this cell, the cage would have to be one of the combinations `needs`.

    If there are none, `dead_end` may say why.
    """

    cell: Cell
    digit: int
    needs: tuple[Combination, ...]
    dead_end: str


def _dead_end(table: CageTable, cell: Cell, digit: int) -> str:
    """Why no filling of a sum or a product has the digit in this cell, if that is soon said."""
    cage, others = cast(Cage, table.clue), [other for other in table.empty if other != cell]
    if table.assumed or not is_sum_or_product(cage) or not 0 < len(others) <= MOST_SEARCHED:
        return ""
    known = [digit, *(fact.digit for fact in table.placed)]
    tried, is_sum = f"{digit} in {cell_name(cell)}", cage.op == "+"
    if not is_sum and 0 in known:
        return ""
    if not is_sum and cage.target % prod(known):
        return f"{digit} does not divide {cage.target // prod(known[1:])}"
    rest = cage.target - sum(known) if is_sum else cage.target // prod(known)
    ways = [
        written_without(cage, way, ())
        for way in combinations_with_replacement(table.position.digits, len(others))
        if (sum(way) if is_sum else prod(way)) == rest
    ]
    if not others[1:]:
        fault = "a repeat" if ways else "which is not a digit here"
    else:
        fault = f"which needs a repeat ({either(ways)})" if ways else "which they cannot make"
    return f"{tried} would leave {term(rest)} for {cell_names(others)}, {fault}"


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
            dead_end = "" if needs else _dead_end(table, cell, digit)
            misfits.append(Misfit(cell, digit, tuple(needs), dead_end))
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
            if hopeless := [
                misfit.digit for misfit in own if not (misfit.needs or misfit.dead_end)
            ]:
                impossible.append(f"{either(hopeless)} in {cell_name(cell)}")
            if tried := [misfit for misfit in own if misfit.needs]:
                cells_of[either(misfit.digit for misfit in tried), self._need(tried)].append(cell)
        clauses = [f"no way to make the target has {either(impossible)}"] if impossible else []
        clauses += dict.fromkeys(misfit.dead_end for misfit in self.misfits if misfit.dead_end)
        for (digits, need), cells in cells_of.items():
            clauses.append(f"{digits} in {cell_names(cells, 'or')} would need {need}")
        return clauses

    def _need(self, tried: list[Misfit]) -> str:
        """What these misfits of one cell need in the other cells, or else of the whole cage."""
        needs = [(misfit.digit, digits) for misfit in tried for digits in misfit.needs]
        others = [cell for cell in self.empty if cell != tried[0].cell]
        clue, placed = self.clues[0], [fact.digit for fact in self.placed]
        if others[1:] and is_sum_or_product(clue):
            rests = [written_without(clue, digits, [digit, *placed]) for digit, digits in needs]
            return f"{either(dict.fromkeys(rests))} in {cell_names(others)}"
        if len(others) != 1:
            return either(dict.fromkeys(written(clue, digits) for _, digits in needs))
        lasts = dict.fromkeys(sum(digits) - sum(placed) - digit for digit, digits in needs)
        return f"{either(lasts)} in {cell_name(others[0])}"

    def _snags(self) -> str:
        if all(fault.startswith(NO_CELL) for _, fault in self.snags):
            return ""
        return f" That fails: {snag_clauses(self.snags)}."
