"""What the facts about a line of towers come to: how tall a tower can be, and where one can stand.

A digit that is placed far away means little to a reader until its effect on the line is said.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from skycage.model import Cell, RimClue
from skycage.reasoning.citing import narrowed_by
from skycage.reasoning.facts import AtLeast, AtMost, CellFact, Fact, IsNot, Taken
from skycage.reasoning.phrasing import confined, say, since, so
from skycage.text.messages import Message, joined, noted

# The places of a tower are listed if they are no more than this.
MOST_PLACES = 4


class Inference(NamedTuple):
    """A clause that an argument uses, and the facts that it follows from, if it is not one."""

    claim: Message
    reasons: tuple[Fact, ...] = ()


def in_words(inferences: Sequence[Inference]) -> Message:
    return joined(noted(claim, since(reasons)) for claim, reasons in inferences)


def given(inferences: Sequence[Inference], claim: Message) -> Message:
    """`r1c1 is at most 3 (as row 1 has its 4), so CLAIM`, or just the claim."""
    return so(in_words(inferences), claim) if inferences else claim


def as_stated(facts: Sequence[Fact]) -> list[Inference]:
    """Facts that need no more explaining."""
    return [Inference(say(facts))] if facts else []


def is_about_cell(fact: Fact, cell: Cell) -> bool:
    if isinstance(fact, Taken):
        return cell in fact.house.cells
    return isinstance(fact, CellFact) and fact.cell == cell


def is_about_height(fact: Fact, height: int) -> bool:
    if isinstance(fact, Taken):
        return fact.digit == height
    return isinstance(fact, IsNot) and fact.digits == {height}


def no_nearer(height: int, cell: Cell, reasons: Sequence[Fact]) -> list[Inference]:
    """That a tower stands in this cell or behind it, if that takes any reasons."""
    claim = Message("rim.no_nearer", digit=height, cell=cell)
    return [Inference(claim, tuple(reasons))] if reasons else []


def line_inferences(
    reasons: Sequence[Fact],
    clue: RimClue,
    start: Sequence[frozenset[int]],
    digits: Sequence[int],
    heights: Iterable[int],
) -> tuple[Inference, ...]:
    """What the reasons do to the candidates `start`: where these heights stand, and the rest."""
    left = narrowed_by(reasons, clue.cells, start, digits)
    located, rest = [], list(reasons)
    for height in sorted(heights):
        own = tuple(fact for fact in reasons if is_about_height(fact, height))
        places = [cell for cell, kept in zip(clue.cells, left, strict=True) if height in kept]
        if own and 0 < len(places) <= MOST_PLACES:
            located.append(Inference(confined(clue.house, height, sorted(places)), own))
            rest = [fact for fact in rest if fact not in own]
    limited = []
    for cell, before, kept in zip(clue.cells, start, left, strict=True):
        blocking = [fact for fact in rest if isinstance(fact, Taken) and is_about_cell(fact, cell)]
        if blocking and (bound := _bound(cell, before, kept)):
            own = tuple(fact for fact in reasons if is_about_cell(fact, cell))
            limited.append(Inference(say([bound]), own))
        elif blocking:
            denial = IsNot(cell, frozenset(fact.digit for fact in blocking))
            limited.append(Inference(say([denial]), tuple(blocking)))
    rest = [fact for fact in rest if not any(fact in limit.reasons for limit in limited)]
    return (*as_stated(rest), *limited, *located)


def _bound(cell: Cell, before: frozenset[int], kept: frozenset[int]) -> CellFact | None:
    """The bound that says all that a cell has lost, if there is one."""
    lost = before - kept
    if not lost or not kept:
        return None
    if min(lost) > max(kept):
        return AtMost(cell, max(kept))
    return AtLeast(cell, min(kept)) if max(lost) < min(kept) else None
