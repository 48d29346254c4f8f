"""Guessing the reader's effort for a deduction, without writing it out."""

from typing import NamedTuple

from skycage.reasoning.scanning.deduction import Deduction
from skycage.reasoning.scanning.scanner import Scanner

# A step's effort is estimated as this much for each unit of its cost, and this much besides.
EFFORT_PER_COST = 1.1
LEAST_EFFORT = 21
# Each clue beyond the first takes about this many more words.
EFFORT_PER_CLUE = 2


class Surcharge(NamedTuple):
    """The extra effort of a technique that is far harder to check than its cost says."""

    first_case: int = 0
    further_case: int = 0


SURCHARGES = {
    "line-total": Surcharge(0, 70),
    "band-total": Surcharge(10, 100),
    "line-product": Surcharge(20, 30),
    "band-product": Surcharge(100, 50),
    "digit-count": Surcharge(40, 70),
    "two-cages": Surcharge(0, 25),
    "whole-line": Surcharge(20, 3),
    "two-lines": Surcharge(40, 10),
    "chain": Surcharge(20, 20),
}
NO_SURCHARGE = Surcharge()


def own_estimate(deduction: Deduction) -> float:
    """The effort of a deduction, apart from the steps that it rests on."""
    first, further = SURCHARGES.get(deduction.technique, NO_SURCHARGE)
    return (
        LEAST_EFFORT
        + EFFORT_PER_COST * deduction.cost
        + EFFORT_PER_CLUE * max(len(deduction.clues) - 1, 0)
        + first
        + further * (deduction.size - 1)
    )


def cost_limit(scanner: Scanner, effort: float) -> int:
    """A limit on cost that lets a scanner find all its deductions with a lower estimate."""
    first, further = SURCHARGES.get(scanner.name, NO_SURCHARGE)
    spare = effort - LEAST_EFFORT - EFFORT_PER_COST * scanner.base - first
    if spare <= 0:
        return 0
    cases = int(spare / (EFFORT_PER_COST * scanner.extra + further)) if scanner.extra else 0
    return scanner.base + scanner.extra * cases + 1
