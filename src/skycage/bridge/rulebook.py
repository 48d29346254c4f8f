"""A kernel board for a puzzle's grid, its rules, and the number of each clue's definition."""

from collections.abc import Callable

from skycage.bridge import cage_totals
from skycage.kernel.board import Board
from skycage.kernel.rule import Predicates
from skycage.kernel.skylines import Skylines, View
from skycage.kernel.totals import Totals
from skycage.model import Clue, Puzzle, Sight


class Rulebook:
    def __init__(self, puzzle: Puzzle) -> None:
        size = puzzle.size
        self.digits = tuple(puzzle.digits)
        self.board = Board(size, [[r * size + c for r, c in h.cells] for h in puzzle.houses])
        self.totals = Totals(self.board)
        self.skylines = Skylines(self.board)
        self.predicates = Predicates(self.board)
        # A key holds all that its clue's `holds` depends on, apart from the digits.
        self._definitions: dict[object, int] = {}

    def cache_size(self) -> int:
        """Roughly the bytes that the definitions hold."""
        return 4 * self.totals.term_count + 500 * len(self._definitions)

    def arithmetic(self, op: str, target: int, length: int) -> int:
        """A definition in `totals`."""
        key = (op, target, length)
        if key not in self._definitions:
            options = cage_totals.options_for(op, target, length, self.digits)
            self._definitions[key] = self.totals.define(options)
        return self._definitions[key]

    def line(self, near: Sight | None, far: Sight | None) -> int:
        """A definition in `skylines`."""
        key = (
            near and (near.target, near.sums, near.parks),
            far and (far.target, far.sums, far.parks),
        )
        if key not in self._definitions:
            self._definitions[key] = self.skylines.define(self._view(near), self._view(far))
        return self._definitions[key]

    def test(self, clue: Clue) -> int:
        """A definition in `predicates`, which serves any kind of clue."""
        if clue not in self._definitions:
            self._definitions[clue] = self.predicates.define(_test_of_ranks(clue, self.digits))
        return self._definitions[clue]

    def _view(self, sight: Sight | None) -> View:
        if sight is None:
            return [0] * len(self.digits), 0
        gains = [sight.worth(digit) for digit in self.digits]
        beyond_reach = sum(map(abs, gains)) + 1
        return gains, min(max(sight.target, -beyond_reach), beyond_reach)


def _test_of_ranks(clue: Clue, digits: tuple[int, ...]) -> Callable[[list[int]], bool]:
    return lambda ranks: clue.holds([digits[rank] for rank in ranks])
