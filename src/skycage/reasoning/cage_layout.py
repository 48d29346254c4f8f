"""Why a combination cannot be laid out on the cells of its cage, and how that is said."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, permutations

from skycage.model import Cell, House
from skycage.reasoning.facts import Candidate, Combination
from skycage.reasoning.phrasing import digits_in
from skycage.text.messages import Message, either, joined, listing

# A combination as it is written, and what is wrong with it, as `snag` says it.
Snag = tuple[str, Message]
# The plainest snag, which often goes without saying.
NO_CELL = "snag.no_cell"
# The line in which a digit repeats is looked for only if this few cells are to be filled.
MOST_LAID_OUT = 4
# Finding digits with too few cells tries every subset, so it is done for at most this many digits.
MOST_CROWDED = 10

FreeCells = Mapping[Cell, frozenset[int]]


def repeated(digits: Combination) -> set[int]:
    return {digit for digit in digits if digits.count(digit) > 1}


def snag(
    digits: Combination, fixed: Mapping[Cell, int], free: FreeCells, lines: Sequence[House]
) -> Message:
    """Why a combination cannot be laid out, when the `fixed` digits of it have their cells.

    The other cells have the candidates `free`. By Hall's theorem, either some digits have too few
    cells between them, or else every layout repeats a digit in one of the `lines`.
    """
    rest = Counter(digits) - Counter(fixed.values())
    homes = {digit: {cell for cell in free if digit in free[cell]} for digit in rest}
    if homeless := [digit for digit in rest if not homes[digit]]:
        return Message(NO_CELL, digit=homeless[0])
    if bare := [cell for cell in free if free[cell].isdisjoint(rest)]:
        return Message("snag.no_digit", cell=bare[0])
    if len(rest) > MOST_CROWDED:
        return Message("snag.no_fit")
    for count in range(1, len(rest)):
        for some in combinations(rest, count):
            cells = set[Cell]().union(*(homes[digit] for digit in some))
            if len(cells) < sum(rest[digit] for digit in some):
                names = listing(Message("fact.copies", digit=d, count=rest[d]) for d in some)
                return Message(
                    "snag.few_cells" if len(cells) > 1 else "snag.one_cell", digits=names
                )
    if not repeated(digits):
        return Message("snag.no_fit")
    twins = listing(Message("fact.copies", digit=d, count=2) for d in sorted(repeated(digits)))
    is_small = len(free) == rest.total() <= MOST_LAID_OUT
    exact = _repeat(list(rest.elements()), fixed, free, twins, lines) if is_small else None
    return exact or Message("snag.twins", twins=twins)


def _repeat(
    rest: list[int],
    fixed: Mapping[Cell, int],
    free: FreeCells,
    twins: Message,
    lines: Sequence[House],
) -> Message | None:
    """The line in which every layout repeats a digit, or the candidates that would avoid it."""
    clashes, wanted = [], []
    for order in sorted(set(permutations(rest))):
        laid = list(zip(free, order, strict=True))
        missing = [(cell, digit) for cell, digit in laid if digit not in free[cell]]
        own = _clashes([*fixed.items(), *laid], len(lines) // 2)
        if not missing:
            clashes.append(own)
        elif not own:
            wanted.append(missing)
    if clashes and (common := set.intersection(*clashes)):
        digit, line = min((digit, lines[number]) for digit, number in common)
        return Message("snag.repeat", digit=digit, house=line)
    if not wanted or not all(clashes):
        return None
    uses = Counter(candidate for missing in wanted for candidate in missing)
    needed = sorted({max(missing, key=uses.__getitem__) for missing in wanted})
    needs = either(digits_in(digit, cell) for cell, digit in needed)
    return Message("snag.needs", candidates=needs, twins=twins)


def _clashes(laid: Iterable[Candidate], size: int) -> set[tuple[int, int]]:
    """Each digit that is in a line twice, with the line's place among the rows and columns."""
    seen = Counter((digit, line) for (r, c), digit in laid for line in (r, size + c))
    return {clash for clash, count in seen.items() if count > 1}


def snag_clauses(snags: Iterable[Snag]) -> Message:
    """`1×3×8 has only one cell for its 1 and 8, and 2×2×6 would put two 2s in row 1`."""
    faults: dict[str, dict[Message, None]] = defaultdict(dict)
    for name, fault in snags:
        faults[name][fault] = None
    alike: dict[Message, list[str]] = defaultdict(list)
    for name, own in faults.items():
        alike[either(own)].append(name)
    return joined(
        Message(
            "snag.of_each" if names[1:] else "snag.of_one", combinations=listing(names), faults=f
        )
        for f, names in alike.items()
    )
