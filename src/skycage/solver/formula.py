"""Clauses, and whole numbers written in them."""

from collections.abc import Mapping, Sequence
from mmap import mmap

from skycage.deadline import Deadline

MAX_CLAUSES = 1_500_000
SPARE_BYTES = 2**24
CLAUSES_PER_MEMORY_CHECK = 10_000
TRUE = 1

# For each value that a number can take, in rising order, the literal for "at least this".
Number = dict[int, int]


class TooLargeError(Exception):
    """The formula would take longer to write down than it could save."""


def require_memory(byte_count: int = 0) -> None:
    """Raise a MemoryError unless this much is free, and some to spare.

    Python itself can fail in other ways once the very last of the memory has gone.
    """
    try:
        mmap(-1, SPARE_BYTES + byte_count).close()
    except OSError:
        raise MemoryError from None


class Formula:
    def __init__(self, deadline: Deadline) -> None:
        self.deadline = deadline
        self.clauses: list[Sequence[int]] = [[TRUE]]
        self.variable_count = TRUE
        self.next_memory_check = 0

    def variable(self) -> int:
        self.variable_count += 1
        return self.variable_count

    def expect(self, clause_count: int) -> None:
        self.deadline.check()
        if len(self.clauses) + clause_count > MAX_CLAUSES:
            raise TooLargeError
        if len(self.clauses) + clause_count >= self.next_memory_check:
            self.next_memory_check = len(self.clauses) + CLAUSES_PER_MEMORY_CHECK
            require_memory()

    def exactly_one(self, literals: Sequence[int]) -> None:
        self.clauses.append(literals)
        self.clauses += [(-a, -b) for index, a in enumerate(literals) for b in literals[:index]]

    def either(self, literals: Sequence[int]) -> int:
        """A literal that is true exactly when one of these is."""
        if len(literals) == 1:
            return literals[0]
        result = self.variable()
        self.clauses.append([-result, *literals])
        self.clauses += [(-literal, result) for literal in literals]
        return result

    def number(self, cases: Mapping[int, Sequence[int]]) -> Number:
        """The value whose literal is true, given that exactly one is."""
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
        """A tree of sums. No part may be `rise` over its least value or `fall` under its most."""
        if len(terms) == 1:
            return terms[0]
        low, high = sum(map(min, terms)), sum(map(max, terms))
        half = len(terms) // 2
        left, right = (self._sum(part, rise, fall, when) for part in (terms[:half], terms[half:]))
        self.expect(2 * len(left) * len(right))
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
                if a + b > values[0]:
                    self.clauses.append((-when, -left[a], -right[b], total.get(a + b, -TRUE)))
                if a + b < values[-1]:
                    self.clauses.append((-when, above_a, above_b, -above.get(a + b, TRUE)))
        return total


def _with_next(number: Number) -> list[tuple[int, int]]:
    """Each value, with the literal for "more than this"."""
    return list(zip(number, [*list(number.values())[1:], -TRUE], strict=True))
