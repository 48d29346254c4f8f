"""The techniques that place a digit by looking at one cell or one house."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Self

from skycage.english import cell_name, listing
from skycage.model import Cell, House
from skycage.reasoning.facts import Candidate, Confined, Is, IsNot, OneOf, sentence
from skycage.reasoning.finding import Finding, Goal, Lead
from skycage.reasoning.position import Position
from skycage.reasoning.scanning import latin

SINGLES = ("single", 3)


@dataclass(frozen=True, kw_only=True)
class Single(Finding):
    RUN = SINGLES

    @property
    def placement(self) -> Is:
        (placement,) = self.conclusions
        assert isinstance(placement, Is)
        return placement

    @classmethod
    def run_sentence(cls, run: Sequence[Finding]) -> str:
        """Last cells that follow one another share a sentence."""
        sentences = []
        for are_last, group in groupby(run, lambda found: isinstance(found, LastCell)):
            alike = list(group)
            if are_last and len(alike) > 2:
                digits = listing(found.outcome for found in alike)
                sentences.append(f"Each in turn is its line's last empty cell: {digits}.")
            else:
                sentences += [found.sentence() for found in alike]
        return " ".join(sentences)


class LastCell(Single):
    SCANNER = latin.LastCell
    RUN_SHARE = 0.5

    @classmethod
    def gather(cls, position: Position, lead: Lead, goal: Goal) -> Finding:
        facts = position.filled(lead.houses[0].cells)
        return cls(conclusions=goal.as_placements(), facts=facts, houses=lead.houses)

    def sentence(self) -> str:
        digit, cell = self.placement.digit, cell_name(self.placement.cell)
        return sentence(f"{self.houses[0].name} lacks only {digit}, which goes in {cell}")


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

    def _houses_leave(self) -> str:
        leave = "leave" if len(self.blocking) > 1 else "leaves"
        digit, cell = self.placement.digit, cell_name(self.placement.cell)
        return f"{listing(house.name for house in self.blocking)} {leave} only {digit} for {cell}"

    def sentence(self) -> str:
        digit, cell = self.placement.digit, cell_name(self.placement.cell)
        if self.blocking and not self.ruled_out:
            return sentence(self._houses_leave())
        if self.ruled_out:
            return f"With {listing(self.ruled_out)} ruled out, {cell} has only {digit} left."
        return f"{cell} has only {digit} left."

    def follow_up(self, just_lost: Container[int] = ()) -> str:
        """The sentence to use just after one that has taken some digits from this cell."""
        digit, cell = self.placement.digit, cell_name(self.placement.cell)
        if earlier := [other for other in self.ruled_out if other not in just_lost]:
            return f"With {listing(earlier)} ruled out earlier, that leaves {digit} for {cell}."
        return (
            f"Then {self._houses_leave()}." if self.blocking else f"That leaves {digit} for {cell}."
        )


class LeftAlone(NakedSingle):
    """The end of a step whose argument only rules digits out, but leaves a cell with one."""

    def premises(self, digits: Sequence[int]) -> list[Candidate]:
        return self.facts[-1].premises(digits)  # the first fact is the step's own result

    def sentence(self) -> str:
        return self.follow_up()


class HiddenSingle(Single):
    SCANNER = latin.HiddenSingle

    @classmethod
    def gather(cls, position: Position, lead: Lead, goal: Goal) -> Finding:
        ((cell, digit),) = goal.placed.items()
        fact = Confined(lead.houses[0], digit, (cell,))
        return cls(conclusions=goal.as_placements(), facts=(fact,), houses=lead.houses)

    def sentence(self) -> str:
        digit, cell = self.placement.digit, cell_name(self.placement.cell)
        return f"In {self.houses[0].name}, {digit} fits only in {cell}."
