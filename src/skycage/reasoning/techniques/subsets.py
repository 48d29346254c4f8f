"""Naked and hidden pairs, triples and quads, and fish: a few things that use up as few places."""

from dataclasses import dataclass

from skycage.model import Cell, House
from skycage.reasoning.facts import Confined, OneOf
from skycage.reasoning.finding import Finding, Goal, Lead, lines_name
from skycage.reasoning.position import Position
from skycage.reasoning.scanning import latin
from skycage.text.english import cell_names, listing

# Each line of a fish beyond the second is as much work to hold in mind as this many cases.
FURTHER_LINE_CASES = 25


@dataclass(frozen=True, kw_only=True)
class Subset(Finding):
    members: tuple[Cell, ...]
    digits: tuple[int, ...]


class NakedSubset(Subset):
    SCANNER = latin.NakedSubset

    @classmethod
    def gather(cls, position: Position, lead: Lead, goal: Goal) -> Finding:
        return cls(
            conclusions=goal.as_losses(),
            facts=tuple(OneOf(cell, frozenset(lead.digits)) for cell in lead.cells),
            houses=lead.houses,
            members=lead.cells,
            digits=lead.digits,
        )

    def sentence(self) -> str:
        return (
            f"In {self.houses[0].name}, {cell_names(self.members)} can only hold "
            f"{listing(self.digits)}, which uses those up, so {self.outcome}."
        )


class HiddenSubset(Subset):
    SCANNER = latin.HiddenSubset

    @classmethod
    def gather(cls, position: Position, lead: Lead, goal: Goal) -> Finding:
        return cls(
            conclusions=goal.as_losses(),
            facts=tuple(Confined(lead.houses[0], digit, lead.cells) for digit in lead.digits),
            houses=lead.houses,
            members=lead.cells,
            digits=lead.digits,
        )

    def sentence(self) -> str:
        return (
            f"In {self.houses[0].name}, the {listing(self.digits)} fit only in "
            f"{cell_names(self.members)}, which fills those cells, so {self.outcome}."
        )


@dataclass(frozen=True, kw_only=True)
class Fish(Finding):
    """In the lines `houses`, a digit fits only where they meet as many `crossing` lines."""

    SCANNER = latin.Fish

    digit: int
    crossing: tuple[House, ...]

    @classmethod
    def gather(cls, position: Position, lead: Lead, goal: Goal) -> Finding:
        (digit,), lines = lead.digits, position.layout.lines
        first = set(lead.houses[0].cells)
        across = [line for line in lines if len(first.intersection(line.cells)) == 1]
        crossing = tuple(line for line in across if set(line.cells) & set(lead.cells))
        covered = {cell for line in crossing for cell in line.cells}
        return cls(
            conclusions=goal.as_losses(),
            facts=tuple(
                Confined(line, digit, tuple(cell for cell in line.cells if cell in covered))
                for line in lead.houses
            ),
            houses=lead.houses,
            size=1 + FURTHER_LINE_CASES * (len(lead.houses) - 2),
            digit=digit,
            crossing=crossing,
        )

    def where(self) -> tuple[str, list[Cell]]:
        return lines_name(self.houses), super().where()[1]

    def sentence(self) -> str:
        crossing = lines_name(self.crossing)
        return (
            f"In {lines_name(self.houses)}, {self.digit} fits only in {crossing}. That uses up the "
            f"{self.digit} of each of those {crossing.split()[0]}, so {self.outcome}."
        )
