"""What each cage operator means."""

from collections.abc import Sequence
from functools import reduce
from math import prod
from operator import or_


def hidden_operators(cell_count: int, any_operator: bool = False) -> str:
    """The operators that `?` can stand for."""
    return "+-*/" if cell_count == 2 or any_operator else "+*"


def makes(op: str, target: int, digits: Sequence[int]) -> bool:
    """Whether the digits, in some order, make the target with an operator other than `?`."""
    if op in "+=":
        return sum(digits) == target
    if op == "*":
        return prod(digits) == target
    if op == "-":
        total = sum(digits)
        return any(digit - (total - digit) == target for digit in digits)
    if op == "/":
        divisors = (prod(_without(digits, digit)) for digit in digits)
        return any(by and digit == target * by for digit, by in zip(digits, divisors, strict=True))
    if op == "mod":
        first, second = digits
        return any(by and digit % by == target for digit, by in [(first, second), (second, first)])
    if op == "|":
        return reduce(or_, digits) == target
    return _is_power_tower(target, digits)


def exponent_of(base: int, target: int) -> int | None:
    """The least exponent, from 0, that raises `base` to `target`."""
    exponent, power = 0, 1
    while power != target and (exponent == 0 or (abs(base) > 1 and abs(power) < abs(target))):
        exponent, power = exponent + 1, power * base
    return exponent if power == target else None


def _without(digits: Sequence[int], digit: int) -> list[int]:
    others = list(digits)
    others.remove(digit)
    return others


def _is_power_tower(target: int, digits: Sequence[int]) -> bool:
    """Whether the digits in some order make the target as a ** b ** c ...

    This works down from the target, since most such towers are far too large to evaluate.
    """
    if len(digits) == 1:
        return digits[0] == target
    if set(digits) == {0}:
        return target == 1 - len(digits) % 2
    for base in set(digits):
        above = _without(digits, base)
        if base == 1:
            found = target == 1
        elif base == -1:  # negative digits come in two-cell cages only
            found = target == (-1 if above[0] % 2 else 1)
        elif base == 0 and target == 0:
            found = max(above) > 0
        else:
            exponent = exponent_of(base, target)
            found = exponent is not None and _is_power_tower(exponent, above)
        if found:
            return True
    return False
