"""A cage's fillings as sets of bits, and the evidence that only some of them are left."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from typing import cast

from skycage.english import either
from skycage.model import OPERATORS, ArithmeticClue, Cell, Clue, House, arithmetic
from skycage.reasoning.citing import covering_facts, union
from skycage.reasoning.facts import (
    AtLeast,
    AtMost,
    Candidate,
    CellFact,
    Fact,
    Is,
    OneOf,
    because,
    joined,
    placed_at,
    say,
    sentence,
)
from skycage.reasoning.finding import Goal
from skycage.reasoning.position import Filling, Position

# A clue with more fillings than this on an empty grid is listed from its cells' candidates.
MAX_FILLINGS = 2500
# Working out a cell's candidates from its lines is as much work as this many cases.
SUMMARY_CASES = 2
# The orders of a combination are tried only for cages of up to this many cells.
MOST_PERMUTED = 5
# Digits in rising order, whichever cells they are in.
Combination = tuple[int, ...]


class FillingBits:
    """A list of fillings, in which any selection is an integer with a bit for each one."""

    def __init__(self, cells: Sequence[Cell], fillings: Sequence[Filling]) -> None:
        self.all: int = 2 ** len(fillings) - 1
        # For each cell and digit, and for each combination, the fillings that have it.
        self.having: dict[Cell, dict[int, int]] = {cell: defaultdict(int) for cell in cells}
        self.by_combination: dict[Combination, int] = defaultdict(int)
        columns = list(self.having.values())
        for index, filling in enumerate(fillings):
            bit = 1 << index
            self.by_combination[tuple(sorted(filling))] |= bit
            for column, digit in zip(columns, filling, strict=True):
                column[digit] |= bit


class CageTable:
    """The fillings of a clue, or of a single cell that is in no cage, in one position.

    `start` are those that agree with the digits placed in it, and `live` those that agree with all
    the candidates. Its methods take and return selections of fillings, as bits.
    """

    def __init__(self, position: Position, clue: Clue | None, cells: Sequence[Cell] = ()) -> None:
        self.position = position
        self.clue = clue
        self.cells = clue.cells if clue else tuple(cells)
        self.empty = position.empty(self.cells)
        self.placed = position.filled(self.cells)
        # What had to be assumed to keep the list short. It is quoted with all other evidence.
        self.assumed: list[Fact] = []
        self._facts: dict[int, list[Fact]] = {0: []}
        self._groups: dict[tuple[Cell, ...], dict[Combination, int]] = {}
        self.fillings = self._list()
        self.start = self.fillings.all
        for fact in self.placed:
            self.start &= self.with_digit(fact.digit, [fact.cell])
        self.kills = {
            (cell, digit): self.with_digit(digit, [cell])
            for cell, digit in position.missing(self.cells)
        }
        self.live = self.start
        for killed in self.kills.values():
            self.live &= ~killed

    def _list(self) -> FillingBits:
        position, layout = self.position, self.position.layout
        key = (FillingBits, id(self.clue), self.cells)
        if key not in layout.memo:
            listed: list[Filling] | None = [(digit,) for digit in layout.digits]
            if self.clue:
                listed = layout.fillings(
                    (self.clue,), [layout.digits] * len(self.cells), MAX_FILLINGS
                )
            layout.memo[key] = None if listed is None else FillingBits(self.cells, listed)
        if layout.memo[key]:
            return cast(FillingBits, layout.memo[key])
        assert self.clue
        candidates = [position.candidates[cell] for cell in self.cells]
        narrowed = [c for c in self.empty if len(position.candidates[c]) < len(layout.digits)]
        self.assumed = [OneOf(cell, position.candidates[cell]) for cell in narrowed]
        listed = layout.fillings((self.clue,), candidates, 8 * MAX_FILLINGS)
        if listed is None:
            raise TooManyFillingsError
        return FillingBits(self.cells, listed)

    def inside(self, line: House) -> list[Cell]:
        """Its cells in a line."""
        return [cell for cell in self.cells if cell in line.cells]

    def with_digit(self, digit: int, cells: Iterable[Cell]) -> int:
        """The fillings that have the digit in one of these cells."""
        found = 0
        for cell in cells:
            found |= self.fillings.having[cell].get(digit, 0)
        return found

    def against(self, goal: Goal) -> int:
        """The fillings that have to be ruled out to reach the goal."""
        found = 0
        for cell, digits in goal.lost.items():
            for digit in digits:
                found |= self.with_digit(digit, [cell])
        for cell, digit in goal.placed.items():
            found |= self.fillings.all & ~self.with_digit(digit, [cell])
        return found & self.start

    def facts_against(self, fillings: int) -> list[Fact]:
        """Facts that rule out these fillings, none of which may be live."""
        fillings &= self.start
        if fillings not in self._facts:
            self._facts[fillings] = covering_facts(self.position, self.kills, fillings)
        return self.assumed + self._facts[fillings]

    def allowed_by(self, facts: Iterable[Fact], among: int) -> int:
        for fact in facts:
            for candidate in fact.excluded(self.position.digits):
                among &= ~self.kills.get(candidate, 0)
        return among

    def left(self, fillings: int) -> dict[Cell, list[int]]:
        """The digits that each cell has in some of these fillings."""
        having = self.fillings.having
        return {c: sorted(d for d in having[c] if having[c][d] & fillings) for c in self.cells}

    def combinations(self, fillings: int) -> list[Combination]:
        return sorted(c for c, bits in self.fillings.by_combination.items() if bits & fillings)

    def grouped(self, cells: Sequence[Cell]) -> dict[Combination, int]:
        """The `start` fillings, grouped by the combination that they have in some of the cells."""
        if tuple(cells) in self._groups:
            return self._groups[tuple(cells)]
        groups: dict[Combination, int] = {(): self.start}
        for cell in cells:
            longer: dict[Combination, int] = defaultdict(int)
            for digits, fillings in groups.items():
                for digit, having in self.fillings.having[cell].items():
                    if fillings & having:
                        longer[tuple(sorted((*digits, digit)))] |= fillings & having
            groups = longer
        self._groups[tuple(cells)] = groups
        return groups

    def ways(self, unwanted: int, among: int | None = None) -> "Ways":
        """The evidence against the unwanted fillings, given that the true one is `among` these."""
        among = self.start if among is None else among & self.start
        facts = self.facts_against(unwanted & among)
        allowed = self.allowed_by(facts, among)
        combinations = self.combinations(allowed)
        # The facts that do not shorten the list of combinations only say where the digits go.
        listing_facts = list(facts)
        for fact in facts[len(self.assumed) :]:
            fewer = [other for other in listing_facts if other != fact]
            if self.combinations(self.allowed_by(fewer, among)) == combinations:
                listing_facts = fewer
        # It is far more work if the digits have to be laid on the cells, and not only listed.
        is_arranged = bool(unwanted & union(self.fillings.by_combination[c] for c in combinations))
        arranging = len(combinations) * (len(self.empty) - 1) ** 2 if is_arranged else 0
        summaries = sum(isinstance(fact, OneOf | AtLeast | AtMost) for fact in facts)
        assert self.clue
        return Ways(
            clue=self.clue,
            placed=self.placed,
            listing_facts=tuple(listing_facts),
            placing_facts=tuple(fact for fact in facts if fact not in listing_facts),
            combinations=tuple(combinations),
            left=self.left(allowed),
            allowed=allowed,
            considered=len(self.combinations(among)) + arranging + SUMMARY_CASES * summaries,
            repeating=self._repeating(combinations, facts, allowed),
        )

    def _repeating(
        self, combinations: Sequence[Combination], facts: Sequence[Fact], allowed: int
    ) -> frozenset[Candidate]:
        """The candidates that fail only because they would put equal digits in one line."""
        with_twins = [digits for digits in combinations if len(set(digits)) < len(digits)]
        if not with_twins:
            return frozenset()
        digits, left = self.position.digits, self.left(allowed)
        if len(self.cells) > MOST_PERMUTED:
            used = {digit for combination in with_twins for digit in combination}
            return frozenset((c, digit) for c in self.empty for digit in used - set(left[c]))
        gone = {candidate for fact in (*facts, *self.placed) for candidate in fact.excluded(digits)}
        found = set()
        for combination in with_twins:
            for order in set(permutations(combination)):
                laid = list(zip(self.cells, order, strict=True))
                lines = {(axis, cell[axis], digit) for cell, digit in laid for axis in (0, 1)}
                if len(lines) < 2 * len(laid) and gone.isdisjoint(laid):
                    found |= {(cell, digit) for cell, digit in laid if digit not in left[cell]}
        return frozenset(found)


def table_of(position: Position, clue: Clue) -> CageTable:
    """A clue's table, which is made only once for each position."""
    key = (CageTable, id(clue))
    if key not in position.memo:
        position.memo[key] = CageTable(position, clue)
    return cast(CageTable, position.memo[key])


class TooManyFillingsError(Exception):
    """A clue cannot be listed, even from its cells' candidates."""


@dataclass(frozen=True)
class Ways:
    """The combinations that a cage has left, and why.

    The `listing_facts` leave only `combinations`. The `placing_facts` then say where the digits can
    go, which leaves the fillings `allowed`, and each cell the digits in `left`. `considered` is the
    number of cases that this asks the reader to check. The `repeating` candidates fail only because
    they would put equal digits in one line.
    """

    clue: Clue
    placed: tuple[Is, ...]
    listing_facts: tuple[Fact, ...]
    placing_facts: tuple[Fact, ...]
    combinations: tuple[Combination, ...]
    left: dict[Cell, list[int]]
    allowed: int
    considered: int
    repeating: frozenset[Candidate]

    @property
    def facts(self) -> tuple[Fact, ...]:
        return (*self.placed, *self.listing_facts, *self.placing_facts)

    @property
    def listed(self) -> str:
        """`1+6 or 2+5`."""
        return either(written(self.clue, digits) for digits in self.combinations)

    def can_only_be(self, subject: str = "") -> str:
        """`row 1 has its 3, so with 2 in r1c1 the 7+ cage at r1c1 can only be 1+2+4`."""
        start = f"with {placed_at(self.placed)}, " if self.placed else ""
        clause = f"{start}{subject or self.clue.name} can only be {self.listed}"
        return because(self.listing_facts, clause)

    def narrowed_to(self, conclusions: Sequence[CellFact], part: str = "") -> str:
        """Sentences to follow one that has named the cage and left it these combinations.

        If that sentence was about a part of the cage, `part` says what the part can hold.
        """
        if part:
            start = f"with {placed_at(self.placed)}, " if self.placed else ""
            fits = because(
                (*self.listing_facts, *self.placing_facts), f"{start}only {part} fits there"
            )
            bare = replace(self, listing_facts=(), placing_facts=())
            return bare.leading_to(
                f"{fits}, as part of {self.listed}", say(conclusions), conclusions
            )
        has_more_reasons = self.listing_facts or self.placed
        clause = (
            self.can_only_be("the cage")
            if has_more_reasons
            else f"that makes the cage {self.listed}"
        )
        return self.leading_to(clause, say(conclusions), conclusions)

    def leading_to(self, clause: str, outcome: str, about: Sequence[CellFact] = ()) -> str:
        """Sentences that lead from a clause which lists the combinations to an outcome.

        The outcome is `about` these conclusions, if they concern the cage's own cells.
        """
        reasons = [say(self.placing_facts)] if self.placing_facts else []
        denials = [
            c for c in self.repeating for f in about if f.cell == c[0] and not f.allows(c[1])
        ]
        if denials or (self.repeating and not about):
            reasons.append("equal digits cannot share a line")
        if reasons:
            return f"{sentence(clause)} {sentence(joined(reasons) + ', so ' + outcome)}"
        if self.listing_facts:
            return f"{sentence(clause)} So {outcome}."
        return sentence(f"{clause}, so {outcome}")


def term(number: int) -> str:
    """A number as it stands in a sum or a product."""
    return f"({number})" if number < 0 else str(number)


def written(clue: Clue, digits: Sequence[int]) -> str:
    """A combination with the arithmetic that makes the target, such as `2×6`, or else `{2, 6}`."""
    if isinstance(clue, ArithmeticClue):
        for op in clue.operators:
            # With 0 or negative numbers, the digit that comes first need not be the largest.
            is_plain = op in ("+", "*") or (op in ("-", "/") and min(*digits, clue.target + 1) > 0)
            if is_plain and arithmetic.makes(op, clue.target, digits):
                return OPERATORS[op].join(map(term, sorted(digits, reverse=op in "-/")))
    return "{" + ", ".join(map(str, sorted(digits))) + "}"
