"""The combinations that a cage has left, why the others fail, and how that is said."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import cast

from skycage.model import OPERATORS, ArithmeticClue, Cage, Cell, Clue, arithmetic
from skycage.reasoning.facts import (
    Candidate,
    CellFact,
    Combination,
    Fact,
    Is,
    Listed,
    because,
    joined,
    placed_at,
    say,
    sentence,
)
from skycage.reasoning.snags import Snag, repeated, snag_clauses
from skycage.text.english import either


@dataclass(frozen=True)
class Ways:
    """The combinations that a cage has left, and why.

    Out of all combinations, or those `recalled` from an earlier step, the `listing_facts` leave
    only `combinations`. The `snags` are for those whose failure is not plain from these facts.
    The `placing_facts` then say where the digits can go, which leaves the fillings `allowed`, and
    each cell the digits in `left`. `considered` is the number of cases that this asks the reader to
    check. The `repeating` candidates fail only because they would put equal digits in one line.
    """

    clue: Clue
    placed: tuple[Is, ...]
    recalled: tuple[Listed, ...]
    listing_facts: tuple[Fact, ...]
    placing_facts: tuple[Fact, ...]
    combinations: tuple[Combination, ...]
    snags: tuple[Snag, ...]
    left: dict[Cell, list[int]]
    allowed: int
    considered: int
    repeating: frozenset[Candidate]

    @property
    def facts(self) -> tuple[Fact, ...]:
        return (*self.placed, *self.recalled, *self.listing_facts, *self.placing_facts)

    @property
    def listed(self) -> Listed:
        return Listed(self.clue, self.combinations)

    def _list(self) -> str:
        """`1+6 or 2+5`, with any snags of the others."""
        others = f" ({snag_clauses(self.snags)})" if self.snags else ""
        return either(written(self.clue, digits) for digits in self.combinations) + others

    def _given(self) -> str:
        return f"with {placed_at(self.placed)}, " if self.placed else ""

    def can_only_be(self, subject: str = "") -> str:
        """`row 1 has its 3, so with 2 in r1c1 the 7+ cage at r1c1 can only be 1+2+4`."""
        subject = (subject or self.clue.name) + ", as narrowed earlier," * bool(self.recalled)
        return because(self.listing_facts, f"{self._given()}{subject} can only be {self._list()}")

    def narrowed_to(self, conclusions: Sequence[CellFact], reason: str = "") -> str:
        """Sentences to follow one that has named the cage and left it these combinations."""
        clause = f"that makes the cage {self._list()}"
        if self.listing_facts or self.placed or self.recalled:
            clause = self.can_only_be("the cage")
        return self.leading_to(clause, say(conclusions), conclusions, reason)

    def around(self, part: str, conclusions: Sequence[CellFact]) -> str:
        """The same after a sentence about a part of the cage. `part` says what that can hold."""
        facts = (*self.recalled, *self.listing_facts, *self.placing_facts)
        clause = f"{because(facts, self._given() + part)}, as part of {self._list()}"
        bare = replace(self, listing_facts=(), placing_facts=())
        return bare.leading_to(clause, say(conclusions), conclusions)

    def leading_to(
        self, clause: str, outcome: str, about: Sequence[CellFact] = (), reason: str = ""
    ) -> str:
        """Sentences that lead from a clause which lists the combinations to an outcome.

        The outcome is `about` these conclusions, if they concern the cage's own cells. `reason` is
        one more clause on where the digits go.
        """
        reasons = [reason] if reason else []
        reasons += [say(self.placing_facts)] if self.placing_facts else []
        denials = [
            c for c in self.repeating for f in about if f.cell == c[0] and not f.allows(c[1])
        ]
        if denials or (self.repeating and not about):
            reasons.append(f"{self._twins()} cannot share a line")
        if reasons:
            return f"{sentence(clause)} {sentence(joined(reasons) + ', so ' + outcome)}"
        if self.listing_facts:
            return f"{sentence(clause)} So {outcome}."
        return sentence(f"{clause}, so {outcome}")

    def _twins(self) -> str:
        """`the 2s of 2×2×6`, or `equal digits` if there are several kinds."""
        twins = [(digit, digits) for digits in self.combinations for digit in repeated(digits)]
        if len(twins) != 1:
            return "equal digits"
        ((digit, digits),) = twins
        return f"the {digit}s" + f" of {written(self.clue, digits)}" * (len(self.combinations) > 1)

    @property
    def subject(self) -> str:
        """How to refer to the cage after `can_only_be`, where `it` might be taken for a line."""
        return "the cage" if self.listing_facts or self.placing_facts or self.repeating else "it"


def term(number: int) -> str:
    """A number as it stands in a sum or a product."""
    return f"({number})" if number < 0 else str(number)


def is_sum_or_product(clue: Clue) -> bool:
    return isinstance(clue, Cage) and clue.op in ("+", "*")


def written_without(clue: Clue, digits: Combination, known: Iterable[int]) -> str:
    """What is left of a sum or a product without the known digits. Any other is written whole."""
    if not is_sum_or_product(clue):
        return written(clue, digits)
    rest = Counter(digits) - Counter(known)
    return OPERATORS[cast(Cage, clue).op].join(map(term, sorted(rest.elements())))


def written(clue: Clue, digits: Sequence[int]) -> str:
    """A combination with the arithmetic that makes the target, such as `2×6`, or else `{2, 6}`."""
    if isinstance(clue, ArithmeticClue):
        for op in clue.operators:
            # With 0 or negative numbers, the digit that comes first need not be the largest.
            is_plain = op in ("+", "*") or (op in ("-", "/") and min(*digits, clue.target + 1) > 0)
            if is_plain and arithmetic.makes(op, clue.target, digits):
                return OPERATORS[op].join(map(term, sorted(digits, reverse=op in "-/")))
    return "{" + ", ".join(map(str, sorted(digits))) + "}"
