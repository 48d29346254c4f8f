"""The clues that a printed clue may be a misprint of."""

from collections.abc import Iterator, Sequence
from functools import reduce, singledispatch
from math import prod
from operator import or_

from skycage.model import Cage, Clue, RimClue, arithmetic
from skycage.model.values import TARGET_BOUND

# The distance of a correction that is no small slip.
FAR = 9
Fillings = Sequence[Sequence[int]]


@singledispatch
def corrections(clue: Clue, fillings: Fillings) -> Iterator[tuple[int, Clue]]:
    """Pairs of a distance, which is small for a likely slip, and a clue that may have been meant.

    `fillings` are digits for the clue's cells that would suit the rest of the puzzle. A kind of
    clue that registers nothing here has no corrections, so an audit suggests dropping it.
    """
    return iter(())


@corrections.register
def _of_cage(cage: Cage, fillings: Fillings) -> Iterator[tuple[int, Clue]]:
    found = [(2, op, cage.target) for op in arithmetic.hidden_operators(len(cage.cells))]
    found += [(distance, cage.op, target) for distance, target in near_numbers(cage.target)]
    for digits in fillings:
        found += [(FAR, cage.op, target) for target in targets_made(cage.op, digits)]
    for distance, op, target in dict.fromkeys(found):
        if abs(target) < TARGET_BOUND and (target >= 0 or cage.target < 0 or distance == FAR):
            yield distance, type(cage)(op, target, cage.cells)


@corrections.register
def _of_rim_clue(clue: RimClue, fillings: Fillings) -> Iterator[tuple[int, Clue]]:
    found = [*near_numbers(clue.target), *((FAR, clue.seen(digits)) for digits in fillings)]
    for distance, target in dict.fromkeys(found):
        if clue.sums or 1 <= target <= len(clue.cells):
            yield distance, RimClue(clue.side, clue.line, target, clue.cells, clue.sums, clue.parks)


def targets_made(op: str, digits: Sequence[int]) -> list[int]:
    """Some targets that the digits make with this operator, largest first."""
    *rest, largest = sorted(digits)
    guesses = {sum(digits), prod(digits), largest - sum(rest), reduce(or_, digits)}
    if prod(rest):
        guesses.update(divmod(largest, prod(rest)))
    return sorted((guess for guess in guesses if arithmetic.makes(op, guess, digits)), reverse=True)


def near_numbers(number: int) -> Iterator[tuple[int, int]]:
    """Each with its distance: 1 for off by one, 2 for a wrong or swapped figure, 3 for the rest."""
    yield from ((1, number - 1), (1, number + 1), (2, number - 2), (2, number + 2))
    text = str(number)
    for at in range(len(text) + 1 if number >= 0 and len(text) <= 8 else 0):
        before, here, after = text[:at], text[at : at + 1], text[at + 1 :]
        yield 2, int(before + after[:1] + here + after[1:])
        yield 3, int(before + after or 0)
        for figure in "0123456789":
            yield 2 if here else 3, int(before + figure + after)
            yield 3, int(before + figure + here + after)
