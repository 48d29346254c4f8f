"""The clues that a printed clue may be a misprint of, and how likely each misprint is."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from math import prod
from operator import or_

from skycage.analysis.mends import Mend
from skycage.model import Cage, Clue, RimClue, arithmetic
from skycage.model.values import TARGET_BOUND
from skycage.text.messages import Message

# The chance of each kind of misprint. A kind shares it among all the ways in which it can happen.
# These are estimates: only their rough proportions matter.
OFF_BY_ONE = 0.4
WRONG_FIGURE = 0.25
WRONG_OPERATOR = 0.1
OFF_BY_TWO = 0.04
SWAPPED_FIGURES = 0.04
LOST_FIGURE = 0.03
EXTRA_FIGURE = 0.02
# The chance of one particular number that looks nothing like the right one.
UNRELATED_NUMBER = 0.001
# The chance that a clue should not be there at all, or is wrong in a way not foreseen here.
STRAY_CLUE = 0.0001
# A longer number has too many look-alikes to try.
MOST_FIGURES = 8

Fillings = Sequence[Sequence[int]]


def misprint_mends(clue: Clue, fillings: Fillings) -> list[Mend]:
    """A mend for each clue that may have been meant, likeliest first.

    `fillings` are digits for the clue's cells that would suit the rest of the puzzle.
    """
    guesses = _of_cage(clue, fillings) if isinstance(clue, Cage) else _of_rim_clue(clue, fillings)
    chances: dict[Clue, float] = defaultdict(float)
    for chance, meant in guesses:
        if meant != clue:
            chances[meant] += chance  # 8 for 7 is both off by one and a wrong figure
    advice = Message("mend.correct", clue=clue)
    mends = [
        Mend((clue,), (meant,), chance, clue.cells, _fields(meant), advice, meant.label)
        for meant, chance in chances.items()
    ]
    return sorted(mends, key=lambda mend: -mend.chance)


def dropping(clue: Clue) -> Mend:
    """The mend of last resort."""
    return Mend((clue,), (), STRAY_CLUE, clue.cells, None, Message("mend.drop", clue=clue))


def _of_cage(cage: Cage, fillings: Fillings) -> Iterator[tuple[float, Clue]]:
    operators = arithmetic.hidden_operators(len(cage.cells), cage.any_operator)
    guesses = [(WRONG_OPERATOR / (len(operators) - 1), op, cage.target) for op in operators]
    for chance, target in near_numbers(cage.target):
        if target >= 0 or cage.target < 0:
            guesses.append((chance, cage.op, target))
    made = dict.fromkeys(target for digits in fillings for target in targets_made(cage, digits))
    guesses += [(UNRELATED_NUMBER, cage.op, target) for target in made]
    for chance, op, target in guesses:
        if abs(target) < TARGET_BOUND:
            yield chance, cage.remade(op, target, cage.cells)


def _of_rim_clue(clue: Clue, fillings: Fillings) -> Iterator[tuple[float, Clue]]:
    assert isinstance(clue, RimClue)
    seen = dict.fromkeys(map(clue.seen, fillings))
    guesses = [*near_numbers(clue.target), *((UNRELATED_NUMBER, target) for target in seen)]
    for chance, target in guesses:
        if clue.sums or 1 <= target <= len(clue.cells):
            yield chance, RimClue(clue.side, clue.line, target, clue.cells, clue.sums, clue.parks)


def targets_made(cage: Cage, digits: Sequence[int]) -> list[int]:
    """Some targets that the digits make with the cage's operator, largest first."""
    *rest, largest = sorted(digits)
    guesses = {sum(digits), prod(digits), largest - sum(rest), reduce(or_, digits)}
    if prod(rest):
        guesses.update(divmod(largest, prod(rest)))
    made = {n for n in guesses for op in cage.operators if arithmetic.makes(op, n, digits)}
    return sorted(made, reverse=True)


def near_numbers(printed: int) -> Iterator[tuple[float, int]]:
    """Numbers that could be misprinted as this one, each after the chance that it would be."""
    for sign in (-1, 1):
        yield OFF_BY_ONE / 2, printed + sign
        yield OFF_BY_TWO / 2, printed + 2 * sign
    text = str(printed)
    length = len(text)
    if printed < 0 or length > MOST_FIGURES:
        return
    for place in range(length + 1):
        before, here, after = text[:place], text[place : place + 1], text[place + 1 :]
        if after:
            yield SWAPPED_FIGURES / (length - 1), int(before + after[0] + here + after[1:])
        if here and length > 1:
            yield EXTRA_FIGURE / (10 * length), int(before + after)
        for figure in "0123456789":
            if here:
                yield WRONG_FIGURE / (9 * length), int(before + figure + after)
            yield LOST_FIGURE / (length + 1), int(before + figure + here + after)


def _fields(clue: Clue) -> dict[str, object]:
    """What tells the clue apart from others on the same cells."""
    names = ("op", "target") if isinstance(clue, Cage) else ("side", "line", "target")
    return {name: getattr(clue, name) for name in names}
