"""A cage's arithmetic as bounds on weighted sums, which keeps large targets out of the kernel."""

from functools import lru_cache
from math import log2

from skycage.kernel.totals import Total
from skycage.model import arithmetic

Digits = tuple[int, ...]
Options = list[list[Total]]

# Totals only narrow these operators; the clue's own `holds` has the last word.
INEXACT_OPERATORS = ("mod", "^")
LOGARITHM_SCALE = 256


def options_for(op: str, target: int, length: int, digits: Digits) -> Options:
    """The ways in which `length` cells can make the target. The list is empty if there are none."""
    if op in "+=":
        reachable = length * digits[0] <= target <= length * digits[-1]
        return [[(digits, target, target, 1)]] if reachable else []
    if op == "*":
        return _product(target, length, digits)
    if op == "?":
        hidden = arithmetic.hidden_operators(length)
        return [option for op in hidden for option in options_for(op, target, length, digits)]
    if op == "|":
        return _bitwise_or(target, length, digits)
    if op == "mod":
        return [[_count(digits, set(digits), 0, length)]]
    if op == "^":
        bases = {d for d in digits if d < 1 or arithmetic.exponent_of(d, target) is not None}
        return [[_count(digits, bases - ({0} if target > 1 else set()), 1, length)]]
    if op == "/" and target == 0:
        return [[_count(digits, {0}, 1, 1)]]
    # One digit leads. Then all the cells, that one included, have a known sum or product.
    options = []
    for lead in digits:
        if op == "-":
            whole = options_for("+", 2 * lead - target, length, digits)
        else:
            divides = lead != 0 and lead % target == 0
            whole = _product(lead * lead // target, length, digits) if divides else []
        options += [[_count(digits, {lead}, 1, length), *option] for option in whole]
    return options


def _count(digits: Digits, counted: set[int], least: int, most: int, step: int = 1) -> Total:
    return [int(digit in counted) for digit in digits], least, most, step


def _product(target: int, length: int, digits: Digits) -> Options:
    if target == 0:
        return [[_count(digits, {0}, 1, length)]]
    option: list[Total] = []
    unusable = {digit for digit in digits if digit == 0 or target % digit}
    option.append(_count(digits, unusable, 0, 0))
    rest = abs(target)
    for prime, exponents in prime_exponents(digits):
        exponent = _exponent(prime, rest)
        if exponent:
            rest //= prime**exponent
            option.append((exponents, exponent, exponent, 1))
    if target < 0 or digits[0] < 0:
        option.append(_count(digits, {d for d in digits if d < 0}, int(target < 0), length, 2))
    if length > 4 and len(option) > 2:
        # Implied by the exponents, but it sees that the primes together need room.
        logarithms = [round(LOGARITHM_SCALE * log2(abs(digit) or 1)) for digit in digits]
        total = round(LOGARITHM_SCALE * log2(abs(target)))
        option.append((logarithms, total - length, total + length, 1))
    return [option] if rest == 1 else []


def _exponent(prime: int, number: int) -> int:
    exponent = 0
    while number and number % prime == 0:
        number, exponent = number // prime, exponent + 1
    return exponent


@lru_cache(maxsize=64)
def prime_exponents(digits: Digits) -> tuple[tuple[int, tuple[int, ...]], ...]:
    """Each prime that divides a digit, with its exponent in every digit."""
    primes = set()
    for digit in digits:
        rest, divisor = abs(digit), 2
        while rest > 1:
            if rest % divisor:
                divisor += 1
            else:
                primes.add(divisor)
                rest //= divisor
    return tuple(
        (prime, tuple(_exponent(prime, digit) for digit in digits))
        for prime in sorted(primes, reverse=True)
    )


def _bitwise_or(target: int, length: int, digits: Digits) -> Options:
    sign_bit = max(digit.bit_length() for digit in digits)
    if target.bit_length() > sign_bit:
        return []
    option = [_count(digits, {digit for digit in digits if digit & ~target}, 0, 0)]
    for bit in range(sign_bit + 1):
        if target >> bit & 1:
            option.append(_count(digits, {d for d in digits if d >> bit & 1}, 1, length))
    return [option]
