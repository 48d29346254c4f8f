"""Choosing the facts that a step quotes: as few as possible, and the easiest to see."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from skycage.model import Cell
from skycage.reasoning.facts import AtLeast, AtMost, Candidate, CellFact, Fact, IsNot, OneOf
from skycage.reasoning.position import Position

# Roughly the words that each kind of fact adds to a sentence.
TAKEN_COST, IS_NOT_COST, BOUND_COST, ONE_OF_COST = 4, 4.5, 5.5, 5
# A cell with more candidates than this is not described by listing them.
LONGEST_ONE_OF = 3


def union(selections: Iterable[int]) -> int:
    """All that is in any of these sets of bits."""
    found = 0
    for selection in selections:
        found |= selection
    return found


def covering_facts(position: Position, kills: Mapping[Candidate, int], cases: int) -> list[Fact]:
    """Facts about the position that together rule out all the cases, by greedy set cover.

    Each case is a bit. `kills` gives, for a missing candidate, the cases that would need it.
    """
    options = list(_useful_facts(position, {c: k & cases for c, k in kills.items() if k & cases}))
    chosen, left = [], cases
    while left:
        fact, killed, _ = max(options, key=lambda o: (o[1] & left).bit_count() / o[2])
        assert killed & left, "a case that the position allows cannot be ruled out"
        chosen.append((fact, killed))
        left &= ~killed
    for choice in list(chosen):  # later choices may have made an earlier one needless
        if union(other[1] for other in chosen if other is not choice) == cases:
            chosen.remove(choice)
    return _with_merged_denials([fact for fact, _ in chosen])


def _useful_facts(
    position: Position, kills: Mapping[Candidate, int]
) -> Iterator[tuple[Fact, int, float]]:
    """Each fact that rules out some cases, with those cases and its cost."""
    taken: dict[Fact, int] = defaultdict(int)
    by_cell: dict[Cell, list[tuple[int, int]]] = defaultdict(list)
    for (cell, digit), cases in kills.items():
        by_cell[cell].append((digit, cases))
        blockers = list(position.blockers(cell, digit))
        for blocker in blockers:
            taken[blocker] |= cases
        if not blockers:
            price = position.prices.get((cell, digit), 0)
            yield IsNot(cell, frozenset([digit])), cases, IS_NOT_COST + price
    yield from ((fact, cases, TAKEN_COST) for fact, cases in taken.items())
    for cell, missing in by_cell.items():
        left = position.candidates[cell]
        if len(missing) < 2 or not left:
            continue
        summaries: list[tuple[CellFact, float]] = [
            (AtMost(cell, max(left)), BOUND_COST),
            (AtLeast(cell, min(left)), BOUND_COST),
        ]
        if len(left) <= LONGEST_ONE_OF:
            summaries.append((OneOf(cell, left), ONE_OF_COST + len(left)))
        for fact, cost in summaries:
            ruled_out = [cases for digit, cases in missing if not fact.allows(digit)]
            if len(ruled_out) > 1:
                # Candidates that one step removed share its price, which is paid only once.
                prices = {position.prices.get(c, 0) for c in fact.excluded(position.digits)}
                yield fact, union(ruled_out), cost + sum(prices)


def _with_merged_denials(facts: Sequence[Fact]) -> list[Fact]:
    denied: dict[Cell, frozenset[int]] = defaultdict(frozenset)
    for fact in facts:
        if isinstance(fact, IsNot):
            denied[fact.cell] |= fact.digits
    others = [fact for fact in facts if not isinstance(fact, IsNot)]
    return others + [IsNot(cell, digits) for cell, digits in denied.items()]


def facts_for(position: Position, missing: Sequence[Candidate]) -> list[Fact]:
    """Facts which say that these candidates are gone."""
    kills = {candidate: 1 << index for index, candidate in enumerate(missing)}
    return covering_facts(position, kills, 2 ** len(missing) - 1)


def needed_facts(
    position: Position,
    cells: Sequence[Cell],
    start: Sequence[frozenset[int]],
    is_enough: Callable[[list[frozenset[int]]], object],
) -> list[Fact]:
    """Facts that narrow these cells from the candidates `start` until an argument goes through.

    `is_enough` tries the argument on a list of candidates for the cells, and has to accept the
    position's own. The missing candidates are put back while it still does, the dearest first.
    """
    if is_enough(list(start)):
        return []
    current = [position.candidates[cell] & start[place] for place, cell in enumerate(cells)]

    def put_back(place: int, digits: frozenset[int]) -> bool:
        position.layout.deadline.check()
        before = current[place]
        current[place] = before | digits
        if is_enough(current):
            return True
        current[place] = before
        return False

    def price(place: int, digit: int) -> float:
        return position.prices.get((cells[place], digit), 0)

    gone = {place: start[place] - current[place] for place in range(len(cells))}
    places = [place for place in gone if gone[place]]
    places.sort(key=lambda place: -max(price(place, digit) for digit in gone[place]))
    places = [place for place in places if not put_back(place, gone[place])]
    pairs = sorted(
        ((place, digit) for place in places for digit in gone[place]), key=lambda p: -price(*p)
    )
    needed = [
        (cells[place], digit)
        for place, digit in pairs
        if len(gone[place]) == 1 or not put_back(place, frozenset([digit]))
    ]
    return facts_for(position, needed)


def narrowed_by(
    facts: Iterable[Fact],
    cells: Sequence[Cell],
    start: Sequence[frozenset[int]],
    digits: Sequence[int],
) -> list[frozenset[int]]:
    """What the facts leave of the candidates `start` for these cells."""
    gone = {candidate for fact in facts for candidate in fact.excluded(digits)}
    return [
        frozenset(digit for digit in left if (cell, digit) not in gone)
        for cell, left in zip(cells, start, strict=True)
    ]
