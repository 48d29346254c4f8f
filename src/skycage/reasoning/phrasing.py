"""The messages that many techniques share: facts, reasons, and the names of lines and digits."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from skycage.model import Cell, House
from skycage.reasoning.facts import CellFact, Combination, Confined, Fact, Is, IsNot, Listed, Taken
from skycage.text.messages import Argument, Message, Series, either, joined, listing, sentence


def say(facts: Iterable[Fact]) -> Message:
    """The facts as one clause, with like ones merged: `row 1 has its 2 and 5, and r3c3 is 4`."""
    taken: dict[House, list[int]] = defaultdict(list)
    alike: dict[tuple[str, frozenset[int]], list[Cell]] = defaultdict(list)
    others = []
    for fact in dict.fromkeys(facts):
        if isinstance(fact, CellFact):
            alike[fact.ID, fact.named_digits()].append(fact.cell)
        elif isinstance(fact, Taken):
            taken[fact.house].append(fact.digit)
        elif isinstance(fact, Confined):
            others.append(confined(fact.house, fact.digit, fact.cells))
        elif isinstance(fact, Listed):
            others.append(Message("fact.listed", about=[fact.clue]))
    clauses = _taken_clauses(taken)
    for (id, digits), cells in alike.items():
        clauses.append(Message(id, cells=listing(sorted(cells)), digits=either(sorted(digits))))
    return joined(clauses + others)


def confined(house: House, digit: int, cells: Iterable[Cell]) -> Message:
    return Message("fact.confined", digit=digit, house=house, cells=either(cells))


def _taken_clauses(taken: Mapping[House, list[int]]) -> list[Message]:
    """`row 1 has its 2 and 5` and `columns 3 and 4 have their 6s`, from each house's digits."""
    alike: dict[tuple[object, tuple[int, ...]], list[House]] = defaultdict(list)
    for house, digits in taken.items():
        is_mergeable = house.kind in ("row", "column") and len(digits) == 1
        alike[house.kind if is_mergeable else house, tuple(sorted(digits))].append(house)
    return [
        Message("fact.taken_by_each", lines=_numbered(sorted(houses)), digit=digits[0])
        if houses[1:]
        else Message("fact.taken", house=houses[0], digits=listing(digits))
        for (_, digits), houses in alike.items()
    ]


def _numbered(lines: Sequence[House]) -> Message:
    return Message(f"name.{lines[0].kind}s", lines, numbers=listing(line.number for line in lines))


def lines_name(lines: Sequence[House]) -> Argument:
    """`row 2`, `rows 2 and 5` or `rows 2 to 4`, for some rows or some columns."""
    first, last = lines[0], lines[-1]
    if lines[2:] and last.number - first.number == len(lines) - 1:
        return Message(f"name.{first.kind}_span", lines, first=first.number, last=last.number)
    return _numbered(lines) if lines[1:] else first


def so(reason: Message, claim: Message) -> Message:
    return Message("step.so", reason=reason, claim=claim)


def because(facts: Sequence[Fact], claim: Message) -> Message:
    """`row 1 has its 2, so CLAIM`, or just the claim if there are no facts."""
    return so(say(facts), claim) if facts else claim


def concluding(reason: Message, outcome: Message) -> Message:
    """The sentence `REASON, so OUTCOME.`"""
    return sentence(so(reason, outcome))


def hence(outcome: Message) -> Message:
    """The sentence `So OUTCOME.`"""
    return Message("step.hence", outcome=outcome)


def since(facts: Sequence[Fact]) -> Message | None:
    """`as row 1 has its 2`, for a note in brackets."""
    return Message("step.as", reasons=say(facts)) if facts else None


def cell_span(cells: Sequence[Cell]) -> Message:
    """Neighbouring cells of a line: `r1c1 and r1c2`, or `r1c1 to r1c3`."""
    if cells[2:]:
        return Message("name.cell_span", cells, first=cells[0], last=cells[-1])
    return listing(cells)


def digits_in(digits: Argument, cells: Argument) -> Message:
    """`2 in r1c1`."""
    return Message("fact.placed", digits=digits, cells=cells)


def placed_at(facts: Iterable[Is]) -> Message:
    """`2 in r1c1 and 5 in r1c2`."""
    return listing(digits_in(fact.digit, fact.cell) for fact in facts)


def with_placed(placed: Sequence[Is], claim: Message) -> Message:
    """`with 2 in r1c1, CLAIM`, or just the claim."""
    return Message("step.with", placed=placed_at(placed), claim=claim) if placed else claim


def digit_sets(options: Iterable[Combination]) -> Message:
    """`{1, 2} or {1, 4}`, or `1 or 4` for single digits."""
    return either(o[0] if len(o) == 1 else "{" + ", ".join(map(str, o)) + "}" for o in options)


def denied(conclusions: Iterable[CellFact]) -> Message:
    """What the conclusions deny, for supposing it: `5 or 6 in r1c3 or r1c4`."""
    cells: dict[frozenset[int], list[Cell]] = defaultdict(list)
    for fact in conclusions:
        if isinstance(fact, IsNot):
            cells[fact.digits].append(fact.cell)
    return Series(
        "alternatives", (digits_in(either(sorted(d)), either(c)) for d, c in cells.items())
    )
