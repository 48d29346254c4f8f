"""The statements that a step quotes and concludes, and how they are said.

A fact rules out some candidates, or some combinations of a cage. That is all that it means, so a
test can check that the facts which a sentence quotes are enough for its conclusions.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from skycage.model import Cell, Clue, House
from skycage.text.english import cell_name, cell_names, either, listing

# A cell, and a digit that it might hold.
Candidate = tuple[Cell, int]
# Digits in rising order, whichever cells they are in.
Combination = tuple[int, ...]


class Fact:
    __slots__ = ()

    def excluded(self, digits: Sequence[int]) -> list[Candidate]:
        """The candidates that this rules out, in a puzzle with these digits."""
        raise NotImplementedError

    def premises(self, digits: Sequence[int]) -> list[Candidate]:
        """The candidates that have to be gone before this can be said."""
        return self.excluded(digits)


@dataclass(frozen=True, slots=True)
class CellFact(Fact):
    cell: Cell

    def allows(self, digit: int) -> bool:
        raise NotImplementedError

    def predicate(self) -> str:
        """What is said of the cell, with `{is}` in place of a verb that has a plural."""
        raise NotImplementedError

    def excluded(self, digits: Sequence[int]) -> list[Candidate]:
        return [(self.cell, digit) for digit in digits if not self.allows(digit)]


@dataclass(frozen=True, slots=True)
class Is(CellFact):
    """As a conclusion, this places the digit."""

    digit: int

    def allows(self, digit: int) -> bool:
        return digit == self.digit

    def predicate(self) -> str:
        return f"{{is}} {self.digit}"


@dataclass(frozen=True, slots=True)
class OneOf(CellFact):
    digits: frozenset[int]

    def allows(self, digit: int) -> bool:
        return digit in self.digits

    def predicate(self) -> str:
        return f"can only be {either(sorted(self.digits))}"


@dataclass(frozen=True, slots=True)
class IsNot(CellFact):
    digits: frozenset[int]

    def allows(self, digit: int) -> bool:
        return digit not in self.digits

    def predicate(self) -> str:
        return f"cannot be {either(sorted(self.digits))}"


@dataclass(frozen=True, slots=True)
class AtMost(CellFact):
    digit: int

    def allows(self, digit: int) -> bool:
        return digit <= self.digit

    def predicate(self) -> str:
        return f"{{is}} at most {self.digit}"


@dataclass(frozen=True, slots=True)
class AtLeast(CellFact):
    digit: int

    def allows(self, digit: int) -> bool:
        return digit >= self.digit

    def predicate(self) -> str:
        return f"{{is}} at least {self.digit}"


@dataclass(frozen=True, slots=True)
class Taken(Fact):
    """A house already has a digit, in the cell `holder`."""

    house: House
    digit: int
    holder: Cell

    def excluded(self, digits: Sequence[int]) -> list[Candidate]:
        return [(cell, self.digit) for cell in self.house.cells if cell != self.holder]

    def premises(self, digits: Sequence[int]) -> list[Candidate]:
        return Is(self.holder, self.digit).excluded(digits)


@dataclass(frozen=True, slots=True)
class Confined(Fact):
    """In a house, a digit fits only in these cells."""

    house: House
    digit: int
    cells: tuple[Cell, ...]

    def excluded(self, digits: Sequence[int]) -> list[Candidate]:
        return [(cell, self.digit) for cell in self.house.cells if cell not in self.cells]


@dataclass(frozen=True, slots=True)
class Listed(Fact):
    """A cage has one of these combinations. It is quoted only after a step has listed them."""

    clue: Clue
    combinations: tuple[Combination, ...]

    def excluded(self, digits: Sequence[int]) -> list[Candidate]:
        return []


def say(facts: Iterable[Fact]) -> str:
    """The facts as one clause, with like ones merged: `row 1 has its 2 and 5, and r3c3 is 4`."""
    taken: dict[str, list[int]] = defaultdict(list)
    predicates: dict[str, list[Cell]] = defaultdict(list)
    others = []
    for fact in dict.fromkeys(facts):
        if isinstance(fact, Taken):
            taken[fact.house.name].append(fact.digit)
        elif isinstance(fact, CellFact):
            predicates[fact.predicate()].append(fact.cell)
        elif isinstance(fact, Confined):
            places = cell_names(fact.cells, "or")
            others.append(f"the {fact.digit} of {fact.house.name} is in {places}")
        elif isinstance(fact, Listed):
            others.append("the cage was narrowed earlier")
    clauses = _taken_clauses(taken)
    for predicate, cells in predicates.items():
        verb = "are" if len(cells) > 1 else "is"
        clauses.append(f"{cell_names(sorted(cells))} {predicate.replace('{is}', verb)}")
    return joined(clauses + others)


def _taken_clauses(taken: Mapping[str, list[int]]) -> list[str]:
    """`row 1 has its 2 and 5` and `columns 3 and 4 have their 6s`, from each house's digits."""
    alike: dict[tuple[str, tuple[int, ...]], list[str]] = defaultdict(list)
    for house, digits in taken.items():
        kind = house.split()[0]
        is_mergeable = kind in ("row", "column") and len(digits) == 1
        alike[kind if is_mergeable else house, tuple(sorted(digits))].append(house)
    clauses = []
    for (kind, shared), houses in alike.items():
        if len(houses) == 1:
            clauses.append(f"{houses[0]} has its {listing(shared)}")
        else:
            numbers = listing(sorted(int(house.split()[1]) for house in houses))
            clauses.append(f"{kind}s {numbers} have their {shared[0]}s")
    return clauses


def joined(clauses: Sequence[str]) -> str:
    """Clauses in a list, with a comma before the last where "and" alone could mislead."""
    *others, last = clauses
    if not others or not any(" and " in clause or " or " in clause for clause in clauses):
        return listing(clauses)
    return f"{', '.join(others)}, and {last}"


def because(facts: Sequence[Fact], clause: str) -> str:
    """`row 1 has its 2, so CLAUSE`, or just the clause if there are no facts."""
    return f"{say(facts)}, so {clause}" if facts else clause


def sentence(text: str) -> str:
    """Add a full stop, and a capital unless that would change a cell's name."""
    is_cell = text[0] == "r" and text[1].isdigit()
    return f"{text if is_cell else text[0].upper() + text[1:]}."


def cell_span(cells: Sequence[Cell]) -> str:
    """Neighbouring cells of a line: `r1c1 and r1c2`, or `r1c1 to r1c3`."""
    return f"{cell_name(cells[0])} to {cell_name(cells[-1])}" if cells[2:] else cell_names(cells)


def placed_at(facts: Iterable[Is]) -> str:
    """`2 in r1c1 and 5 in r1c2`."""
    return listing(f"{fact.digit} in {cell_name(fact.cell)}" for fact in facts)


def digit_sets(options: Iterable[Combination]) -> str:
    """`{1, 2} or {1, 4}`, or `1 or 4` for single digits."""
    return either(o[0] if len(o) == 1 else "{" + ", ".join(map(str, o)) + "}" for o in options)


def denied(conclusions: Iterable[CellFact]) -> str:
    """What the conclusions deny, for supposing it: `5 or 6 in r1c3 or r1c4`."""
    cells: dict[frozenset[int], list[Cell]] = defaultdict(list)
    for fact in conclusions:
        if isinstance(fact, IsNot):
            cells[fact.digits].append(fact.cell)
    return ", or ".join(f"{either(sorted(d))} in {cell_names(c, 'or')}" for d, c in cells.items())
