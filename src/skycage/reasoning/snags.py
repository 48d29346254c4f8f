"""Why a combination cannot be laid out on the cells of its cage, and how that is said."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import combinations, permutations

from skycage.model import Cell
from skycage.reasoning.facts import Candidate, Combination, joined
from skycage.text.english import cell_name, either, listing

# A combination as it is written, and what is wrong with it, as `snag` says it.
Snag = tuple[str, str]
NO_CELL = "has no cell for its"
# The line in which a digit repeats is looked for only if this few cells are to be filled.
MOST_LAID_OUT = 4
# Finding digits with too few cells tries every subset, so it is done for at most this many digits.
MOST_CROWDED = 10

FreeCells = Mapping[Cell, frozenset[int]]


def repeated(digits: Combination) -> set[int]:
    return {digit for digit in digits if digits.count(digit) > 1}


def snag(digits: Combination, fixed: Mapping[Cell, int], free: FreeCells) -> str:
    """Why a combination cannot be laid out, when the `fixed` digits of it have their cells.

    The other cells have the candidates `free`. By Hall's theorem, either some digits have too few
    cells between them, or else every layout repeats a digit in a line.
    """
    rest = Counter(digits) - Counter(fixed.values())
    homes = {digit: {cell for cell in free if digit in free[cell]} for digit in rest}
    if homeless := [digit for digit in rest if not homes[digit]]:
        return f"{NO_CELL} {homeless[0]}"
    if bare := [cell for cell in free if free[cell].isdisjoint(rest)]:
        return f"has no digit for {cell_name(bare[0])}"
    if len(rest) > MOST_CROWDED:
        return "does not fit"
    for count in range(1, len(rest)):
        for some in combinations(rest, count):
            cells = set[Cell]().union(*(homes[digit] for digit in some))
            if len(cells) < sum(rest[digit] for digit in some):
                names = listing(f"{digit}{'s' * (rest[digit] > 1)}" for digit in some)
                return (
                    f"has {'too few cells' if len(cells) > 1 else 'only one cell'} for its {names}"
                )
    if not repeated(digits):
        return "does not fit"
    twins = listing(f"{digit}s" for digit in sorted(repeated(digits)))
    is_small = len(free) == rest.total() <= MOST_LAID_OUT
    exact = _repeat(list(rest.elements()), fixed, free, twins) if is_small else ""
    return exact or f"cannot keep the {twins} apart"


def _repeat(rest: list[int], fixed: Mapping[Cell, int], free: FreeCells, twins: str) -> str:
    """The line in which every layout repeats a digit, or the candidates that would avoid it."""
    clashes, wanted = [], []
    for order in sorted(set(permutations(rest))):
        laid = list(zip(free, order, strict=True))
        missing = [(cell, digit) for cell, digit in laid if digit not in free[cell]]
        own = _clashes([*fixed.items(), *laid])
        if not missing:
            clashes.append(own)
        elif not own:
            wanted.append(missing)
    if clashes and (common := set.intersection(*clashes)):
        digit, line = min(common)
        return f"would put two {digit}s in {line}"
    if not wanted or not all(clashes):
        return ""
    uses = Counter(candidate for missing in wanted for candidate in missing)
    needed = sorted({max(missing, key=uses.__getitem__) for missing in wanted})
    needs = either(f"{digit} in {cell_name(cell)}" for cell, digit in needed)
    return f"would need {needs} to keep the {twins} apart"


def _clashes(laid: Iterable[Candidate]) -> set[tuple[int, str]]:
    """Each digit that is in a line twice, with the line's name."""
    seen = Counter(
        (digit, line)
        for (row, column), digit in laid
        for line in (f"row {row + 1}", f"column {column + 1}")
    )
    return {clash for clash, count in seen.items() if count > 1}


def snag_clauses(snags: Iterable[Snag]) -> str:
    """`1×3×8 has only one cell for its 1 and 8, and 2×2×6 would put two 2s in row 1`."""
    faults: dict[str, dict[str, None]] = defaultdict(dict)
    for name, fault in snags:
        faults[name][fault] = None
    alike: dict[str, list[str]] = defaultdict(list)
    for name, own in faults.items():
        alike[either(own)].append(name)
    return joined(
        [
            f"{'each of ' * (len(names) > 1)}{listing(names)} {fault}"
            for fault, names in alike.items()
        ]
    )
