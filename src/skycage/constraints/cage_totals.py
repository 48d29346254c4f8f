"""A cage's arithmetic as bounds on weighted sums, which keeps large targets out of the kernel.

`skycage.kernel.totals` defines totals and options. Here a digit is the number printed in the grid,
and a list of weights has an entry for each digit, from the smallest up.
"""

from functools import lru_cache
from math import log2

from skycage.kernel.totals import Total
from skycage.model import ArithmeticClue, arithmetic

Digits = tuple[int, ...]
Options = list[list[Total]]

# For these operators the totals are necessary but not sufficient, so `holds` has to be asked too.
INEXACT_OPERATORS = ("mod", "^")
# Weights are whole numbers, so a logarithm is counted in 256ths of a bit.
LOGARITHM_SCALE = 256
# The product of a cage with fewer cells gets no total of logarithms: it is cheap to list instead.
LOGARITHM_MIN_CELLS = 5


def options_of(clue: ArithmeticClue, digits: Digits) -> Options:
    """The options by which a clue can hold, under its rules."""
    length = len(clue.cells)
    no_repeats = [_count(digits, {digit}, 0, 1) for digit in digits] if clue.distinct else []
    return [
        option + no_repeats
        for op in clue.operators
        for option in options_for(op, clue.target, length, digits)
    ]


def options_for(op: str, target: int, length: int, digits: Digits) -> Options:
    """The options by which `length` cells can make the target with an operator that is shown.

    An empty list means that they cannot, but a listed option may still prove to have no filling.
    """
    if op in "+=":
        reachable = length * digits[0] <= target <= length * digits[-1]
        return [[(digits, target, target, 1)]] if reachable else []
    if op == "*":
        return _product(target, length, digits)
    if op == "|":
        return _bitwise_or(target, length, digits)
    if op == "mod":  # this total always holds
        return [[_count(digits, set(digits), 0, length)]]
    if op == "^":  # some cell has to be the base
        bases = {d for d in digits if d < 1 or arithmetic.exponent_of(d, target) is not None}
        return [[_count(digits, bases - ({0} if target > 1 else set()), 1, length)]]
    if op == "/" and target == 0:
        return [[_count(digits, {0}, 1, 1)]]
    # The others are subtracted from, or divided into, one leading digit. Given that digit, all the
    # cells together have a known sum or product, so there is an option for each possible lead.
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
    """The total that bounds how many cells hold one of the `counted` digits."""
    return [int(digit in counted) for digit in digits], least, most, step


def _product(target: int, length: int, digits: Digits) -> Options:
    """A product as a sum of exponents for each prime, and a parity for the negative digits."""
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
    if length >= LOGARITHM_MIN_CELLS and len(option) > 2:
        # The exponents imply this total, but each alone misses that the primes compete for the
        # same cells. Rounding may put the sum off by less than 1 for each cell.
        logarithms = [round(LOGARITHM_SCALE * log2(abs(digit) or 1)) for digit in digits]
        total = round(LOGARITHM_SCALE * log2(abs(target)))
        option.append((logarithms, total - length, total + length, 1))
    return [option] if rest == 1 else []


def _exponent(prime: int, number: int) -> int:
    """How many times the prime divides the number, taken as 0 for the number 0."""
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
    """No cell may have a bit that the target lacks, and some cell has each bit that it has."""
    sign_bit = max(digit.bit_length() for digit in digits)
    if target.bit_length() > sign_bit:
        return []
    option = [_count(digits, {digit for digit in digits if digit & ~target}, 0, 0)]
    for bit in range(sign_bit + 1):
        if target >> bit & 1:
            option.append(_count(digits, {d for d in digits if d >> bit & 1}, 1, length))
    return [option]
