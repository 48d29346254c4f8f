"""What the kernel asks of a kind of clue, and the kind that needs nothing but a test."""

from collections.abc import Callable

from skycage.kernel import bits, buffers
from skycage.kernel.board import Board


class Propagator:
    """One object serves all the clues of its kind; `define` numbers their parameters.

    While a clue has too many fillings to list, `narrow` prunes what it can. `choices` drives
    the listing, and alone decides what a filling is.
    """

    def __init__(self, board: Board, table_limit: int = 1024, first_ceiling: int = 8 * 48) -> None:
        self.board = board
        self.table_limit = table_limit
        self.first_ceiling = first_ceiling
        self.definition = 0
        self.first = 0
        self.length = 0
        self.masks = buffers.integers(board.cell_count)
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
        """Take from the board candidates that are in no filling. False if there is none."""
        return True

    def begin_listing(self) -> None:
        pass

    def choices(self, place: int, digits: int) -> int:
        """Those of `digits` that may follow `chosen[:place]`; exactly those at the last place."""
        raise NotImplementedError


class Predicates(Propagator):
    """Clues that are only known through a Python function of their digits."""

    def __init__(self, board: Board) -> None:
        Propagator.__init__(self, board)
        self.tests: list[Callable[[list[int]], bool]] = []

    def define(self, test: Callable[[list[int]], bool]) -> int:
        self.tests.append(test)
        return len(self.tests) - 1

    def choices(self, place: int, digits: int) -> int:
        if place + 1 < self.length:
            return digits
        before = [self.chosen[index] for index in range(place)]
        passed = 0
        while digits:
            self.board.work += 1000
            if self.tests[self.definition]([*before, bits.lowest(digits)]):
                passed |= digits & -digits
            digits &= digits - 1
        return passed
