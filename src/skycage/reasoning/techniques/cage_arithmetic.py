"""Short arguments about one sum or product, which spare the reader a long list of combinations."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from typing import NamedTuple, cast

from skycage.english import cell_name, listing
from skycage.model import Cage, Cell
from skycage.reasoning.cage_table import term
from skycage.reasoning.citing import facts_for, narrowed_by, needed_facts
from skycage.reasoning.facts import AtLeast, AtMost, CellFact, Fact, because, say, sentence
from skycage.reasoning.finding import Finding, Goal, Lead
from skycage.reasoning.position import Position
from skycage.reasoning.scanning import arithmetic, cages
from skycage.reasoning.techniques.no_repeats import NoRepeats


@dataclass(frozen=True, kw_only=True)
class CageFactors(Finding):
    """The `lost` digits do not divide `rest`, the product that the empty cells have to make."""

    SCANNER = arithmetic.Factors

    placed: tuple[int, ...]
    rest: int
    lost: tuple[int, ...]

    @classmethod
    def gather(cls, position: Position, lead: Lead, goal: Goal) -> Finding:
        cage = cast(Cage, lead.clues[0])
        lost = sorted({digit for digits in goal.lost.values() for digit in digits})
        is_obvious = all(digit == 0 or cage.target % digit for digit in lost)
        facts = () if is_obvious else position.filled(cage.cells)
        placed = tuple(fact.digit for fact in facts)
        return cls(
            conclusions=goal.as_losses(),
            facts=facts,
            clues=lead.clues,
            placed=placed,
            rest=cage.target // prod(placed),
            lost=tuple(lost),
        )

    def listed_cages(self) -> list[Cage]:
        return []

    def sentence(self) -> str:
        divide = f"{listing(self.lost)} {'do' if len(self.lost) > 1 else 'does'} not divide"
        if not self.placed:
            return f"{divide} the target of {self.clues[0].name}, so {self.outcome}."
        start = f"{self.clues[0].name} has {listing(self.placed)}, which leaves {self.rest}"
        return f"{sentence(start)} But {divide} that, so {self.outcome}."


class Bound(NamedTuple):
    """The other cells of a sum make at least, or at most, `digits`. That limits one cell."""

    is_least: bool
    digits: tuple[int, ...]
    reasons: tuple[Fact, ...]
    conclusion: CellFact


def extreme_digits(
    cells: Sequence[Cell], candidates: Sequence[frozenset[int]], is_least: bool
) -> list[int]:
    """Digits whose sum these cells cannot go below or, unless `is_least`, above.

    The cells are taken row by row or column by column, since those of one line have to differ.
    """
    pick, better = (min, max) if is_least else (max, min)
    choices = []
    for axis in (0, 1):
        digits: list[int] = []
        for line in sorted({cell[axis] for cell in cells}):
            sets = [
                left for cell, left in zip(cells, candidates, strict=True) if cell[axis] == line
            ]
            distinct = sorted(frozenset[int]().union(*sets), reverse=not is_least)[: len(sets)]
            own = list(map(pick, sets))
            digits += better(own, distinct, key=sum) if len(distinct) == len(sets) else own
        choices.append(digits)
    return better(choices, key=sum)


@dataclass(frozen=True, kw_only=True)
class CageBounds(Finding):
    """A cell holds what is left of a sum when the others are at their least, or their most."""

    SCANNER = arithmetic.Bounds

    bounds: tuple[Bound, ...]

    @classmethod
    def gather(cls, position: Position, lead: Lead, goal: Goal) -> Finding:
        cage = cast(Cage, lead.clues[0])
        bounds = [b for cell in sorted(goal.lost) for b in _bounds(position, cage, cell, goal)]
        reasons = [reason for bound in bounds for reason in bound.reasons]
        return cls(
            conclusions=tuple(bound.conclusion for bound in bounds),
            facts=(*position.filled(cage.cells), *reasons),
            clues=lead.clues,
            bounds=tuple(bounds),
        )

    def listed_cages(self) -> list[Cage]:
        return []

    def sentence(self) -> str:
        alike: dict[tuple[bool, tuple[int, ...], tuple[Fact, ...]], list[CellFact]] = defaultdict(
            list
        )
        for is_least, digits, reasons, conclusion in self.bounds:
            alike[is_least, digits, reasons].append(conclusion)
        sentences, cage = [], self.clues[0].name
        for (is_least, digits, reasons), limits in alike.items():
            shown = f"{'+'.join(map(term, digits))} = " if len(digits) > 1 else ""
            makes = f"makes at {'least' if is_least else 'most'} {shown}{sum(digits)}"
            cell = "any one cell" if limits[1:] else cell_name(limits[0].cell)
            rest = because(reasons, f"without {cell}, {cage} {makes}")
            sentences.append(f"{sentence(rest)} So {say(limits)}.")
            cage = "the cage"
        return " ".join(sentences)


def _bounds(position: Position, cage: Cage, cell: Cell, goal: Goal) -> list[Bound]:
    """The bounds that rule out as much as they can of what one cell is to lose."""
    others = [other for other in cage.cells if other != cell]
    everything = frozenset(position.digits)
    now = [position.candidates[other] for other in others]
    start = [position.candidates[c] if c in position.placed else everything for c in others]
    bounds = []
    for is_least, sign in ((True, 1), (False, -1)):

        def excess(
            digit: int, candidates: Sequence[frozenset[int]], is_least: bool = is_least
        ) -> int:
            """How far this digit and the others' extreme sum are above the target."""
            return digit + sum(extreme_digits(others, candidates, is_least)) - cage.target

        if lost := [digit for digit in goal.lost[cell] if sign * excess(digit, now) > 0]:
            nearest = min(lost) if is_least else max(lost)
            reasons = needed_facts(
                position,
                others,
                start,
                lambda left, d=nearest, s=sign: s * excess(d, left) > 0,  # type: ignore[misc]
            )
            left = narrowed_by(reasons, others, start, position.digits)
            digits = extreme_digits(others, left, is_least)
            limit = (AtMost if is_least else AtLeast)(cell, cage.target - sum(digits))
            bounds.append(Bound(is_least, tuple(digits), tuple(reasons), limit))
    return bounds


class LargeCage(Finding):
    """For a cage with too many fillings to list. A simpler argument is used where there is one."""

    SCANNER = cages.LargeCage

    @classmethod
    def gather(cls, position: Position, lead: Lead, goal: Goal) -> Finding:
        cage = cast(Cage, lead.clues[0])
        lost = [(cell, digit) for cell, digits in goal.lost.items() for digit in digits]
        placed = position.filled(cage.cells)
        if cage.distinct and {digit for _, digit in lost} <= {fact.digit for fact in placed}:
            repeats = NoRepeats(conclusions=(), clues=lead.clues, special_case="no-repeats")
            return repeats.narrowed(position, goal)
        if cage.op == "+":
            bounded = CageBounds.gather(position, lead, goal)
            stated = {c for fact in bounded.conclusions for c in fact.excluded(position.digits)}
            if stated.issuperset(lost):
                return bounded
        divisor = prod(fact.digit for fact in placed)
        rest = cage.target // divisor if cage.op == "*" and divisor else 0
        if rest and all(digit == 0 or rest % digit for _, digit in lost):
            return CageFactors.gather(position, lead, goal)
        facts = (*placed, *facts_for(position, position.missing(cage.cells)))
        return cls(conclusions=goal.as_losses(), facts=facts, clues=lead.clues)

    def sentence(self) -> str:
        known = f"{sentence(say(self.facts))} " if self.facts else ""
        cage = cast(Cage, self.clues[0])
        miss = {
            "+": "give too much or too little",
            "*": "give a prime factor too often or too seldom",
        }.get(cage.op, "miss the target")
        differ = "within" if cage.distinct else "within each line of"
        return (
            f"{known}Digits differ {differ} {cage.name}, so with some digits in place its other "
            f"cells would {miss}: {self.outcome}."
        )
