"""From a puzzle to the kernel and back. Engines are reused, with the tables that they listed."""

from collections.abc import Sequence

from skycage.constraints.builder import NO_LINE, Constraint, ConstraintBuilder
from skycage.idle_pool import IdlePool
from skycage.kernel import bits
from skycage.kernel.network import Network
from skycage.kernel.search import Search
from skycage.model import Cell, Clue, Grid, Puzzle

# The most fillings that a cached table may have.
CACHED_CAGE_LIMIT = 8192
CACHED_LINE_LIMIT = 1024
# The kernel's number for a shape only tells apart the shapes of up to this many cells.
LARGEST_CACHED_CAGE = 8
NOT_CACHED = -1


class Engine:
    """Serves the puzzles that share its digits and houses, one at a time."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.size = puzzle.size
        self.digits = tuple(puzzle.digits)
        self.bit_of = {digit: 1 << rank for rank, digit in enumerate(puzzle.digits)}
        self.builder = ConstraintBuilder(puzzle)
        self.board, self.rim_clues = self.builder.board, self.builder.rim_clues
        self.network = Network(self.board)
        self.search = Search(self.network)
        self.table_count = 0
        # What each of the kernel's clues stands for.
        self.constraints: list[Constraint] = []
        self.possible = True

    def cache_size(self) -> int:
        """Roughly the bytes held for later puzzles."""
        return 8 * self.network.cached + 150 * self.table_count + self.builder.cache_size()

    def load(self, puzzle: Puzzle, clues: Sequence[Clue], limits: dict[Cell, int] | None) -> None:
        """Set up these clues and the puzzle's givens. `limits` narrows cells to masks."""
        self.network.reset(2 * len(clues))  # a clue may bring its relaxation with it
        self.constraints = []
        self.possible = True
        for constraint in self.builder.build(clues):
            self.add(constraint)
        for row, digits in enumerate(puzzle.givens):
            for column, digit in enumerate(digits):
                if digit is not None:
                    self.limit(row, column, self.bit_of[digit])
        if limits:
            for (row, column), mask in limits.items():
                self.limit(row, column, mask)
        self.search.begin(self.possible)

    def limit(self, row: int, column: int, mask: int) -> None:
        if not self.board.keep(row * self.size + column, mask):
            self.possible = False

    def add(self, constraint: Constraint) -> None:
        """Give the kernel a constraint, with a cached table where that pays."""
        definition = constraint.definition
        if definition.allowed is not None:
            self.limit(constraint.cells[0][0], constraint.cells[0][1], definition.allowed)
        elif constraint.line != NO_LINE:
            is_short = self.size <= 6 or (self.size == 7 and len(constraint.clues) == 2)
            self.post(constraint, CACHED_LINE_LIMIT if is_short else NOT_CACHED)
            if self.rim_clues.is_always_exact(definition.number):
                self.board.retire_house(constraint.line)
        elif definition.options is not None:
            is_small = len(constraint.cells) <= LARGEST_CACHED_CAGE
            is_cached = is_small and not constraint.clues[0].IS_IMPLIED
            self.post(constraint, CACHED_CAGE_LIMIT if is_cached else NOT_CACHED)
        else:
            if definition.relaxation is not None:
                relaxed = Constraint(
                    constraint.clues, constraint.cells, definition.relaxation, NO_LINE
                )
                self.add(relaxed)
            self.post(constraint, NOT_CACHED)

    def post(self, constraint: Constraint, cache_limit: int) -> None:
        """A table is determined by the definition and the shape, so those are its cache key."""
        for row, column in constraint.cells:
            self.board.add_cell(row * self.size + column)
        clue, definition = self.network.close_clue(), constraint.definition
        table = (0, 0) if cache_limit < 0 else definition.tables.get(self.network.shape)
        if table is None:
            table = definition.tables[self.network.shape] = self.network.cache_table(
                clue, definition.propagator, definition.number, cache_limit
            )
            self.table_count += 1
        self.network.attach(clue, definition.propagator, definition.number, table[0], table[1])
        self.constraints.append(constraint)

    def grid(self) -> Grid:
        """The solution on the board."""
        size = self.size
        return [
            [self.digits[bits.lowest(self.board.state[row * size + c])] for c in range(size)]
            for row in range(size)
        ]


ENGINES = IdlePool(Engine)
