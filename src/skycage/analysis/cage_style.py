"""How well some cages fit in with the rest of a puzzle.

A setter keeps to a style. Where every other subtraction has two cells, one with three is probably a
slip, and a mend that would make one is probably wrong. The style is estimated from the puzzle's
other cages, with additive (Dirichlet) smoothing towards what is usual in Calcudoku.
"""

from collections import Counter
from collections.abc import Sequence
from math import prod

from skycage.analysis.mends import all_but
from skycage.model import Cage, Clue, Puzzle

# What is usual counts for as much as this many of the puzzle's own cages.
WEIGHT_OF_USUAL = 6
# The usual share of cages by number of cells. Each further cell halves the share.
USUAL_SIZES = {1: 0.1, 2: 0.5, 3: 0.28, 4: 0.08, 5: 0.02}
# The usual share of each sign among cages of two cells, and among larger ones.
USUAL_SIGNS_OF_PAIRS = {"+": 0.25, "-": 0.35, "*": 0.2, "/": 0.2}
USUAL_SIGNS_OF_LARGER = {"+": 0.5, "*": 0.5}
RARE_SIGN = 0.005
# The usual share of cells that are in no cage.
USUAL_UNCAGED = 0.005


class CageStyle:
    def __init__(self, puzzle: Puzzle) -> None:
        self.cages = puzzle.ruled_cages
        self.uncaged_count = puzzle.size**2 - len(puzzle.cage_of())

    def odds(self, printed: Sequence[Clue], meant: Sequence[Clue]) -> float:
        """How many times better the meant cages fit in than the printed ones. Other clues get 1."""
        old = [clue for clue in printed if isinstance(clue, Cage)]
        new = [clue for clue in meant if isinstance(clue, Cage)]
        if not new or list(map(_kind, old)) == list(map(_kind, new)):
            return 1
        others = all_but(self.cages, printed)
        odds = prod(_share(cage, others) for cage in new) / prod(_share(c, others) for c in old)
        cells_gained = sum(len(cage.cells) for cage in new) - sum(len(cage.cells) for cage in old)
        if cells_gained > 0:
            # The printed puzzle has one more cell in no cage, which counts against it.
            odds /= self._share_uncaged(self.uncaged_count - 1)
        elif cells_gained < 0:
            # The cell that is set free was either a cage by itself or in no cage.
            odds *= _share_of_size(1, others) + self._share_uncaged(self.uncaged_count)
        return odds

    def _share_uncaged(self, count: int) -> float:
        return _smoothed(count, count + len(self.cages), USUAL_UNCAGED)


def _kind(cage: Cage) -> tuple[int, str]:
    """All that the style takes into account."""
    return len(cage.cells), cage.op


def _share(cage: Cage, others: Sequence[Cage]) -> float:
    """The chance that one more cage in the style of the others has this size and this sign."""
    size = len(cage.cells)
    if size == 1:
        return _share_of_size(size, others)
    if size == 2:
        usual, peers = USUAL_SIGNS_OF_PAIRS, [other for other in others if len(other.cells) == 2]
    else:
        usual, peers = USUAL_SIGNS_OF_LARGER, [other for other in others if len(other.cells) > 2]
    signs = Counter(peer.op for peer in peers)
    share_of_sign = _smoothed(signs[cage.op], len(peers), usual.get(cage.op, RARE_SIGN))
    return _share_of_size(size, others) * share_of_sign


def _share_of_size(size: int, others: Sequence[Cage]) -> float:
    largest = max(USUAL_SIZES)
    usual = USUAL_SIZES.get(size) or USUAL_SIZES[largest] / 2 ** (size - largest)
    return _smoothed(sum(len(other.cells) == size for other in others), len(others), usual)


def _smoothed(count: int, total: int, usual_share: float) -> float:
    return (count + WEIGHT_OF_USUAL * usual_share) / (total + WEIGHT_OF_USUAL)
