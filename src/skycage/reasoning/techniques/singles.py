"""The techniques that place a digit by looking at one cell or one house."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Self, cast

from skycage.model import Cell, Clue, House
from skycage.reasoning.facts import Confined, Is, IsNot, OneOf, sentence
from skycage.reasoning.finding import Finding, Goal, Lead, house_kind
from skycage.reasoning.position import Position
from skycage.reasoning.scanning import latin
from skycage.text.english import cell_name, either, listing

# The singles of one step have the reader look along lines of this many cells in all.
CELLS_PER_STEP = 25
# A cell's pencil marks are recalled if they were no more than this.
FEW_MARKS = 3


@dataclass(frozen=True, kw_only=True)
class Single(Finding):
    @property
    def placement(self) -> Is:
        (placement,) = self.conclusions
        assert isinstance(placement, Is)
        return placement

    def share_of_step(self, size: int) -> float:
        return max(size, 6) / CELLS_PER_STEP

    def heads_run_with(self, later: Finding) -> bool:
        return isinstance(later, Single)

    @classmethod
    def run_sentence(cls, run: Sequence[Finding]) -> str:
        """Each single shares a sentence with those that it leads on to."""
        threads: list[list[Single]] = []
        for single in cast(Sequence[Single], run):
            if threads and threads[-1][0].leads_on_to(single):
                threads[-1].append(single)
            else:
                threads.append([single])
        return " ".join(first.sentence_with(others) for first, *others in threads)

    def sentence_with(self, following: Sequence["Single"]) -> str:
        return self.sentence()

    def follow_up(self, just_lost: Collection[int] = ()) -> str:
        """The sentence to use at the end of the step that has brought this about.

        That step has taken the digits `just_lost` from the cell.
        """
        return self.sentence()


class LastCell(Single):
    SCANNER = latin.LastCell

    @classmethod
    def gather(cls, position: Position, lead: Lead, goal: Goal) -> Finding:
        facts = position.filled(lead.houses[0].cells)
        return cls(conclusions=goal.as_placements(), facts=facts, houses=lead.houses)

    def share_of_step(self, size: int) -> float:
        return super().share_of_step(size) * 2 / 3

    def leads_on_to(self, following: Finding) -> bool:
        return isinstance(following, LastCell)

    def completes(self, earlier: Finding) -> bool:
        groups: Sequence[Clue | House] = earlier.houses or earlier.clues
        return {frozenset(group.cells) for group in groups} == {frozenset(self.houses[0].cells)}

    def sentence(self) -> str:
        digit, cell = self.placement.digit, cell_name(self.placement.cell)
        return sentence(f"{self.houses[0].name} lacks only {digit}, which goes in {cell}")

    def sentence_with(self, following: Sequence[Single]) -> str:
        if not following:
            return self.sentence()
        kinds = {house_kind(single.houses[0]) for single in (self, *following)}
        kind = "line" if kinds == {"row", "column"} else either(sorted(kinds))
        outcomes = listing(single.outcome for single in (self, *following))
        return f"Each in turn completes a {kind}: {outcomes}."

    def follow_up(self, just_lost: Collection[int] = ()) -> str:
        return f"That leaves {self.placement.digit} for {cell_name(self.placement.cell)}."


@dataclass(frozen=True, kw_only=True)
class NakedSingle(Single):
    """Earlier steps have `ruled_out` some digits, and the `blocking` houses have the others."""

    SCANNER = latin.NakedSingle

    ruled_out: tuple[int, ...]
    blocking: tuple[House, ...]

    @classmethod
    def gather(cls, position: Position, lead: Lead, goal: Goal) -> Finding:
        ((cell, digit),) = goal.placed.items()
        return cls.of(position, cell, digit, position.digits)

    @classmethod
    def of(cls, position: Position, cell: Cell, digit: int, among: Iterable[int]) -> Self:
        """For a cell that the reader knows to be `among` some digits."""
        others = frozenset(among) - {digit}
        blockers = {other: next(position.blockers(cell, other), None) for other in sorted(others)}
        used = {blocker.house for blocker in blockers.values() if blocker}
        return cls(
            conclusions=(Is(cell, digit),),
            facts=(OneOf(cell, others | {digit}), IsNot(cell, others)),
            ruled_out=tuple(other for other, blocker in blockers.items() if not blocker),
            blocking=tuple(house for house in position.layout.houses_at[cell] if house in used),
        )

    def share_of_step(self, size: int) -> float:
        return super().share_of_step(size) * (1.5 if self.blocking[1:] else 1)

    def _houses_leave(self) -> str:
        leave = "leave" if len(self.blocking) > 1 else "leaves"
        digit, cell = self.placement.digit, cell_name(self.placement.cell)
        return f"{listing(house.name for house in self.blocking)} {leave} only {digit} for {cell}"

    def sentence(self) -> str:
        digit, cell = self.placement.digit, cell_name(self.placement.cell)
        left = self._houses_leave() if self.blocking else f"{cell} has only {digit} left"
        start = f"with {listing(self.ruled_out)} ruled out, " if self.ruled_out else ""
        return sentence(start + left)

    def follow_up(self, just_lost: Collection[int] = ()) -> str:
        digit, cell = self.placement.digit, cell_name(self.placement.cell)
        left = self._houses_leave() if self.blocking else f"that leaves {digit} for {cell}"
        earlier = [other for other in self.ruled_out if other not in just_lost]
        if not earlier:
            return sentence(f"then {left}" if self.blocking else left)
        if 0 < len(just_lost) < FEW_MARKS:
            return f"{cell} was down to {either(sorted([digit, *just_lost]))}, so it is {digit}."
        return f"With {listing(earlier)} ruled out earlier, {left}."


class LeftAlone(NakedSingle):
    """The end of a step whose argument only rules digits out, but leaves a cell with one."""

    def sentence(self) -> str:
        return self.follow_up()


class HiddenSingle(Single):
    SCANNER = latin.HiddenSingle

    @classmethod
    def gather(cls, position: Position, lead: Lead, goal: Goal) -> Finding:
        ((cell, digit),) = goal.placed.items()
        fact = Confined(lead.houses[0], digit, (cell,))
        return cls(conclusions=goal.as_placements(), facts=(fact,), houses=lead.houses)

    def leads_on_to(self, following: Finding) -> bool:
        return isinstance(following, HiddenSingle | LastCell) and following.houses == self.houses

    def sentence(self) -> str:
        return self.sentence_with([])

    def sentence_with(self, following: Sequence[Single]) -> str:
        digit, cell = self.placement.digit, cell_name(self.placement.cell)
        clauses = [f"In {self.houses[0].name}, {digit} fits only in {cell}"]
        for single in following:
            digit, cell = single.placement.digit, cell_name(single.placement.cell)
            is_last = isinstance(single, LastCell)
            clauses.append(
                f"which leaves {digit} for {cell}" if is_last else f"then {digit} only in {cell}"
            )
        return sentence(", ".join(clauses))
