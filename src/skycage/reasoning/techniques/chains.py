"""Either-or chains."""

from dataclasses import dataclass
from typing import NamedTuple

from skycage.english import cell_name
from skycage.model import Cell, House
from skycage.reasoning.facts import Candidate, Confined, Fact, OneOf
from skycage.reasoning.finding import Finding, Goal, Lead
from skycage.reasoning.position import Position
from skycage.reasoning.scanning import chains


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
        return cls(conclusions=goal.as_losses(), facts=facts, links=tuple(links), size=len(links))

    def where(self) -> tuple[str, list[Cell]]:
        cell = self.links[0].first[0]
        return cell_name(cell), [cell]

    def cells(self) -> set[Cell]:
        return super().cells() | {side[0] for link in self.links for side in link[:2] if side}

    def sentence(self) -> str:
        def claim(candidate: Candidate, verb: str = "is") -> str:
            return f"{cell_name(candidate[0])} {verb} {candidate[1]}"

        moves: list[str] = []
        for first, second, house in self.links:
            reason = f"the only other place in {house.name}" if house else "its only other digit"
            opening = f"then {claim(first, 'is not')}, so" if moves else "then"
            moves.append(f"{opening} {claim(second)} ({reason})")
        start, end = self.links[0].first, self.links[-1].second
        return (
            f"If {claim(start, 'is not')}, {'; '.join(moves)}. "
            f"So {claim(start)} or {claim(end)}, and either way {self.outcome}."
        )
