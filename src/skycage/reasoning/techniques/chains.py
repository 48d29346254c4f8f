"""Either-or chains."""

from dataclasses import dataclass
from typing import NamedTuple

from skycage.model import Cell, House
from skycage.reasoning.facts import Candidate, Confined, Fact, OneOf, denied
from skycage.reasoning.finding import Finding, Goal, Lead
from skycage.reasoning.position import Position
from skycage.reasoning.scanning import chains
from skycage.text.english import cell_name, cell_names, either

# Each link has to be checked against the marks, which is as much work as this many cases.
LINK_CASES = 5


class Link(NamedTuple):
    """One of two candidates is true: a cell's last two digits, or a digit's last two places."""

    first: Candidate
    second: Candidate
    house: House | None

    def fact(self) -> Fact:
        (cell, digit), (other_cell, other_digit) = self.first, self.second
        if self.house:
            return Confined(self.house, digit, (cell, other_cell))
        return OneOf(cell, frozenset([digit, other_digit]))

    def words(self) -> str:
        """Both sides, and that the second is true."""
        (cell, digit), (other_cell, other_digit) = self.first, self.second
        if self.house:
            places = cell_names(sorted([cell, other_cell]), "or")
            return f"the {digit} of {self.house.name} ({places}) is in {cell_name(other_cell)}"
        return f"{cell_name(cell)} ({either(sorted([digit, other_digit]))}) is {other_digit}"


@dataclass(frozen=True, kw_only=True)
class Chain(Finding):
    """The second side of each link rules out the first of the next, so one of the ends is true."""

    SCANNER = chains.Chain

    links: tuple[Link, ...]

    @classmethod
    def gather(cls, position: Position, lead: Lead, goal: Goal) -> Finding:
        links = []
        for first, second in zip(lead.links[::2], lead.links[1::2], strict=True):
            (cell, digit), other = first, second[0]
            houses = position.layout.houses_at[cell] if cell != other else []
            pairs = (
                h
                for h in houses
                if set(position.places(digit, h.cells)) <= {cell, other} <= set(h.cells)
            )
            links.append(Link(first, second, next(pairs, None)))
        facts = tuple(link.fact() for link in links)
        size = LINK_CASES * len(links)
        return cls(conclusions=goal.as_losses(), facts=facts, links=tuple(links), size=size)

    def where(self) -> tuple[str, list[Cell]]:
        cell = self.links[0].first[0]
        return cell_name(cell), [cell]

    def cells(self) -> set[Cell]:
        return super().cells() | {side[0] for link in self.links for side in link[:2] if side}

    def sentence(self) -> str:
        forced = "; ".join(link.words() for link in self.links)
        return (
            f"{self.outcome}. Otherwise each of these follows in turn: {forced}. "
            f"That clashes with {denied(self.conclusions)}."
        )
