"""A small solved puzzle that shows a puzzle's rules at work."""

from collections.abc import Sequence

from skycage.model.cage import Cage
from skycage.model.puzzle import Puzzle, shown_digits
from skycage.model.rim_clue import full_rim

# Solutions, as places in the list of digits. The larger suits diagonals and 2×2 boxes.
SQUARES = {
    3: ((1, 0, 2), (2, 1, 0), (0, 2, 1)),
    4: ((0, 1, 2, 3), (2, 3, 0, 1), (3, 2, 1, 0), (1, 0, 3, 2)),
}
# Each letter is a cage. Two cells suit every operator, and never hold the same digit.
CAGES = {3: ("abb", "acd", "ecd"), 4: ("aabc", "debc", "deff", "gghh")}


def is_example(puzzle: Puzzle) -> bool:
    """Whether a puzzle has an example's solution filled in, and its cages or its whole rim."""
    size, digits = puzzle.size, shown_digits(puzzle)
    if size not in SQUARES or any(
        puzzle.digits[SQUARES[size][r][c]] != digit for (r, c), digit in digits.items()
    ):
        return False
    shapes = {cage.cells for cage in puzzle.cages}
    return shapes == set(map(tuple, _shapes(size))) if shapes else len(puzzle.clues) == 4 * size


def _shapes(size: int) -> list[list[tuple[int, int]]]:
    letters = "".join(CAGES[size])
    return [
        [divmod(at, size) for at, other in enumerate(letters) if other == letter]
        for letter in dict.fromkeys(letters)
    ]


def example_like(puzzle: Puzzle) -> Puzzle:
    """A 3×3 or 4×4 with the same kinds of clue and the same variants, and all its entries."""
    size = 4 if puzzle.diagonals or puzzle.boxes else 3
    digits = list(puzzle.digits[:size])
    digits += [digits[-1] + step for step in range(1, size - len(digits) + 1)]
    grid = [[digits[place] for place in row] for row in SQUARES[size]]
    rim = full_rim(grid, puzzle.sums, puzzle.parks > 0) if puzzle.rim_clues else {}
    return Puzzle(size, digits=digits, parks=puzzle.parks).replace(
        cages=_cages(grid, [cage.op for cage in puzzle.cages]) if puzzle.cages else (),
        sums=puzzle.sums,
        diagonals=puzzle.diagonals,
        boxes=puzzle.boxes and (2, 2),
        entries=grid,
        **rim,
    )


def _cages(grid: Sequence[Sequence[int]], operators: Sequence[str]) -> list[Cage]:
    """Each cage takes the least used of the operators that its digits allow."""
    cages: list[Cage] = []
    for cells in _shapes(len(grid)):
        digits = sorted(grid[r][c] for r, c in cells)
        targets = _targets(*digits) if len(cells) == 2 else {"=": digits[0]}
        allowed = [op for op in targets if op in operators] or [op for op in "+=" if op in targets]
        op = min(allowed, key=[cage.op for cage in cages].count)
        cages.append(Cage(op, targets[op], cells))
    return cages


def _targets(low: int, high: int) -> dict[str, int]:
    """What each operator can make of two digits."""
    targets = {"+": low + high, "*": low * high, "-": high - low, "?": low + high, "|": low | high}
    if low and high % low == 0:
        targets["/"] = high // low
    if low > 0:
        targets["mod"] = high % low
    if 0 <= low < high < 10:
        targets["^"] = high**low
    return targets
