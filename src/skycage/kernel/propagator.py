"""What the kernel asks of a kind of clue, and the kind that needs nothing but a test."""

from collections.abc import Callable

from skycage.kernel import bits, buffers
from skycage.kernel.board import Board

# A spread is a base-2 logarithm, kept as a whole number of eighths.
SPREAD_PER_BIT = 8
# Beyond this many fillings, a table is not expected to repay the work of listing it.
DEFAULT_TABLE_LIMIT = 1024
# This is generous, because one failed listing is enough to lower a clue's ceiling.
DEFAULT_CEILING = 48 * SPREAD_PER_BIT
# What one call from the kernel to a clue's Python test costs.
WORK_PER_TEST = 1000


class Propagator:
    """One object serves all the clues of its kind, and works on the one that is in `focus`.

    A subclass has a `define` method, which stores what a clue asks and returns its definition.
    While the clue has too many fillings to list, `narrow` prunes what it can, and must never
    remove a digit that some filling has. `choices` drives the listing, and alone decides what
    satisfies the clue.

    At first, a clue is listed once its spread is at most `first_ceiling`, and the listing is given
    up beyond `table_limit` fillings. `Network` then adapts both numbers for each clue.
    """

    def __init__(
        self,
        board: Board,
        table_limit: int = DEFAULT_TABLE_LIMIT,
        first_ceiling: int = DEFAULT_CEILING,
    ) -> None:
        self.board = board
        self.table_limit = table_limit
        self.first_ceiling = first_ceiling
        # The clue in focus: its definition, where it starts in `board.scope`, and its cell count.
        self.definition = 0
        self.first = 0
        self.length = 0
        # For each place, the candidates that it had when the clue came into focus.
        self.masks = buffers.integers(board.cell_count)
        # For each place, its digit in the filling that is being listed.
        self.chosen = buffers.integers(board.cell_count)

    def focus(self, clue: int, definition: int) -> None:
        """Turn to one clue, and copy the masks of its cells."""
        board = self.board
        self.definition = definition
        self.first = board.scope_start[clue]
        self.length = board.scope_start[clue + 1] - self.first
        for place in range(self.length):
            self.masks[place] = board.state[board.scope[self.first + place]]

    def narrow(self) -> bool:
        """Take from the board some candidates that are in no filling. False on a contradiction."""
        return True

    def begin_listing(self) -> None:
        """Prepare for the calls to `choices` that list the clue in focus."""

    def choices(self, place: int, digits: int) -> int:
        """The digits in the mask `digits` that may follow `chosen[:place]`.

        The answer must be exact at the last place, and may include dead ends before it. Calls come
        depth first, so a subclass can build on what it worked out for the place before.
        """
        raise NotImplementedError


class Predicates(Propagator):
    """Clues that are only known through a Python function of their digits."""

    def __init__(self, board: Board) -> None:
        Propagator.__init__(self, board)
        self.tests: list[Callable[[list[int]], bool]] = []

    def define(self, test: Callable[[list[int]], bool]) -> int:
        """Store a test, which gets a digit (a rank) for each place, and return its definition."""
        self.tests.append(test)
        return len(self.tests) - 1

    def choices(self, place: int, digits: int) -> int:
        if place + 1 < self.length:
            return digits
        before = [self.chosen[index] for index in range(place)]
        passed = 0
        while digits:
            self.board.work += WORK_PER_TEST
            if self.tests[self.definition]([*before, bits.lowest(digits)]):
                passed |= digits & -digits
            digits &= digits - 1
        return passed
