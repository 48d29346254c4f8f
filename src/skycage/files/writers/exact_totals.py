"""A cage's arithmetic as weighted sums that say exactly when it holds.

`skycage.constraints.cage_totals` does so for most operators, but leaves remainders and powers to a
test in Python, which another solver cannot call.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement

from skycage.constraints.cage_totals import INEXACT_OPERATORS, Digits, Options, options_for
from skycage.kernel.totals import Total
from skycage.model import arithmetic


def exact_options(op: str, target: int, length: int, digits: Digits) -> Options:
    """`length` cells make the target exactly when all the totals of some option hold."""
    if op not in INEXACT_OPERATORS:
        options = options_for(op, target, length, digits)
        return [list(filter(_is_needed, option)) for option in options]
    if length == 2:
        pairs = combinations_with_replacement(digits, 2)
        groups: list[Digits] = [pair for pair in pairs if arithmetic.makes(op, target, pair)]
    else:
        groups = sorted({tuple(sorted(group)) for group in _power_groups(target, length, digits)})
    return [
        [
            ([int(other == digit) for other in digits], times, length, 1)
            for digit, times in Counter(group).items()
        ]
        for group in groups
    ]


def _is_needed(total: Total) -> bool:
    """Only equations and counts are needed. Any other total follows from them."""
    weights, least, most, _ = total
    return (least == most or max(weights) <= 1) and (any(weights) or not least <= 0 <= most)


def _power_groups(target: int, length: int, digits: Digits) -> Iterator[Digits]:
    """A power tower of `length` cells can make the target if it includes one of these groups.

    A group may be short, since nothing above a 1 matters, nor anything above a 0 and a positive
    digit. No digit is negative.
    """
    if length == 1:
        yield from [(target,)] * (target in digits)
    elif target == 0:
        if 0 in digits:
            yield from ((0, digit) for digit in digits if digit)
            yield from [(0,) * length] * (length % 2)  # 0^0 is 1, 0^0^0 is 0, and so on
    else:
        for base in digits:
            if base == target == 1:
                yield (1,)
            elif (exponent := arithmetic.exponent_of(base, target)) is not None:
                yield from ((base, *above) for above in _power_groups(exponent, length - 1, digits))
