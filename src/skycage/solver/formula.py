"""A formula in conjunctive normal form, with whole numbers in the order encoding.

As in DIMACS, a variable is a positive number, and a literal is a variable or its negative.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations

from skycage.runtime.deadline import Deadline

# Writing a formula larger than this would take longer than it could save.
MAX_CLAUSES = 1_500_000
# Clauses are handed over about this many at a time, so that they are never all held twice.
CLAUSES_PER_BATCH = 10_000
# A variable that a unit clause makes true, so `-TRUE` is a literal that is always false.
TRUE = 1

Clause = Sequence[int]
# The order encoding: for each value that a number can take, from the lowest up, the literal for
# "at least this".
Number = dict[int, int]


class TooLargeError(Exception):
    """The formula would have more than MAX_CLAUSES clauses."""


class Formula:
    """Clauses over the variables from 1 to `variable_count`, which go to `take` in batches.

    `clauses` are those still to be handed over.
    """

    def __init__(self, take: Callable[[list[Clause]], object], deadline: Deadline) -> None:
        self.take = take
        self.deadline = deadline
        self.clauses: list[Clause] = [[TRUE]]
        self.taken_count = 0
        self.variable_count = TRUE

    def variable(self) -> int:
        self.variable_count += 1
        return self.variable_count

    def check_room(self, clause_count: int) -> None:
        """Raise an error unless there is time and room for this many more clauses."""
        self.deadline.check()
        if self.taken_count + len(self.clauses) + clause_count > MAX_CLAUSES:
            raise TooLargeError
        if len(self.clauses) + clause_count >= CLAUSES_PER_BATCH:
            self.hand_over()

    def hand_over(self) -> None:
        self.take(self.clauses)
        self.taken_count += len(self.clauses)
        self.clauses = []

    def exactly_one(self, literals: Sequence[int]) -> None:
        """Require exactly one of these literals, in the pairwise encoding."""
        self.clauses.append(literals)
        self.clauses += combinations([-literal for literal in literals], 2)

    def either(self, literals: Sequence[int]) -> int:
        """A literal that is true exactly when at least one of these is (a Tseitin variable)."""
        if len(literals) == 1:
            return literals[0]
        result = self.variable()
        self.clauses.append([-result, *literals])
        self.clauses += [(-literal, result) for literal in literals]
        return result

    def number(self, cases: Mapping[int, Sequence[int]]) -> Number:
        """A number that takes a value when one of the literals listed for that value is true.

        The caller has to make sure that exactly one of all the literals is true.
        """
        values = sorted(cases)
        number = {value: TRUE if value == values[0] else self.variable() for value in values}
        for value, above in _with_next(number):
            self.clauses.append((-above, number[value]))
            self.clauses.append([-number[value], above, *cases[value]])
            for literal in cases[value]:
                self.clauses += [(-literal, number[value]), (-literal, -above)]
        return number

    def require_sum(
        self, terms: Sequence[Number], least: int, most: int, step: int = 1, when: int = TRUE
    ) -> None:
        """If `when` is true, the terms add up to one of `range(least, most + 1, step)`."""
        low, high = sum(map(min, terms)), sum(map(max, terms))
        if least <= low and high <= most and step == 1:
            return
        total = self._sum(terms, most - low, high - least, when)
        for value, above in _with_next(total):
            if not least <= value <= most or (value - least) % step:
                self.clauses.append((-when, -total[value], above))

    def _sum(self, terms: Sequence[Number], rise: int, fall: int, when: int) -> Number:
        """The sum of the terms, as a generalised totalizer: a binary tree of partial sums.

        If a partial sum were more than `rise` above its least value, or more than `fall` below its
        greatest, the other terms could not make up for it. Such values get no literal, and are
        forbidden if `when` is true.
        """
        if len(terms) == 1:
            return terms[0]
        low, high = sum(map(min, terms)), sum(map(max, terms))
        half = len(terms) // 2
        left, right = (self._sum(part, rise, fall, when) for part in (terms[:half], terms[half:]))
        self.check_room(2 * len(left) * len(right))
        values = sorted({a + b for a in left for b in right if high - fall <= a + b <= low + rise})
        if not values:
            self.clauses.append([-when])
            return {low: TRUE}
        total = {value: TRUE if value == values[0] else self.variable() for value in values}
        above = dict(_with_next(total))
        self.clauses += [(-above[value], total[value]) for value in values]
        right_steps = _with_next(right)
        for a, above_a in _with_next(left):
            for b, above_b in right_steps:
                # At least a and at least b make at least a + b, and likewise for "at most".
                if a + b > values[0]:
                    self.clauses.append((-when, -left[a], -right[b], total.get(a + b, -TRUE)))
                if a + b < values[-1]:
                    self.clauses.append((-when, above_a, above_b, -above.get(a + b, TRUE)))
        return total


def _with_next(number: Number) -> list[tuple[int, int]]:
    """Each value, with the literal for "more than this"."""
    return list(zip(number, [*list(number.values())[1:], -TRUE], strict=True))
