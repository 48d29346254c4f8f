"""From a puzzle to the kernel and back. Engines are reused, so that their tables are too."""

from collections.abc import Sequence

from skycage.constraints.builder import NO_LINE, Constraint, ConstraintBuilder
from skycage.kernel import bits
from skycage.kernel.network import Network
from skycage.kernel.search import Search
from skycage.model import Cell, Clue, Grid, Puzzle
from skycage.runtime.deadline import NEVER, Deadline
from skycage.runtime.idle_pool import IdlePool

# The most fillings that a cached table may have.
CACHED_CAGE_LIMIT = 8192
CACHED_LINE_LIMIT = 1024
# Up to this size, a line has few enough fillings to cache whatever its rim clues are (6! is 720).
# With a clue at both ends, it may be one cell longer.
LARGEST_CACHED_LINE = 6
# The kernel's number for a shape only tells apart the shapes of up to this many cells.
LARGEST_CACHED_CAGE = 8
NOT_CACHED = -1
# For `cache_size`: a word of a table, and roughly the Python objects that locate a table.
BYTES_PER_WORD = 8
BYTES_PER_TABLE = 150


class Engine:
    """A kernel for all the puzzles with the same digits and houses, one at a time.

    Only definitions and cached tables last from one `load` to the next, and no result depends on
    which of them are already there.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.size = puzzle.size
        self.digits = tuple(puzzle.digits)
        self.bit_of = {digit: 1 << rank for rank, digit in enumerate(puzzle.digits)}
        self.builder = ConstraintBuilder(puzzle)
        self.board, self.rim_clues = self.builder.board, self.builder.rim_clues
        self.rim_clues.prepare_for_search()
        self.network = Network(self.board)
        self.search = Search(self.network)
        self.table_count = 0
        # What each of the kernel's clues stands for, by its number.
        self.constraints: list[Constraint] = []
        # False if loading alone showed that the puzzle has no solution.
        self.possible = True

    def cache_size(self) -> int:
        """Roughly the bytes held for later puzzles."""
        tables = BYTES_PER_WORD * self.network.cache_end + BYTES_PER_TABLE * self.table_count
        return tables + self.builder.cache_size()

    def load(
        self,
        puzzle: Puzzle,
        clues: Sequence[Clue],
        limits: dict[Cell, int] | None,
        deadline: Deadline = NEVER,
    ) -> None:
        """Set up these clues and the puzzle's givens. `limits` has a mask of ranks for any cell."""
        self.network.reset(2 * len(clues))  # a clue may bring its relaxation with it
        self.constraints = []
        self.possible = True
        for constraint in self.builder.build(clues):
            table_count = self.table_count
            self.add(constraint)
            if self.table_count > table_count:  # listing all of a large grid's tables takes long
                deadline.check()
        for row, digits in enumerate(puzzle.givens):
            for column, digit in enumerate(digits):
                if digit is not None:
                    self.narrow_cell(row, column, self.bit_of[digit])
        if limits:
            for (row, column), mask in limits.items():
                self.narrow_cell(row, column, mask)
        self.search.begin(self.possible)

    def narrow_cell(self, row: int, column: int, mask: int) -> None:
        if not self.board.keep(row * self.size + column, mask):
            self.possible = False

    def add(self, constraint: Constraint) -> None:
        """Give the kernel a constraint, with a cached table where that pays."""
        definition = constraint.definition
        if definition.allowed is not None:  # a one-cell cage
            self.narrow_cell(constraint.cells[0][0], constraint.cells[0][1], definition.allowed)
        elif constraint.line >= 0:  # rim clues
            is_short = self.size <= LARGEST_CACHED_LINE or (
                self.size == LARGEST_CACHED_LINE + 1 and len(constraint.clues) == 2
            )
            self.post(constraint, CACHED_LINE_LIMIT if is_short else NOT_CACHED)
            if self.rim_clues.is_always_exact(definition.number):
                self.board.retire_house(constraint.line)
        elif definition.is_arithmetic:  # a cage that weighted sums describe exactly
            is_small = len(constraint.cells) <= LARGEST_CACHED_CAGE
            is_cached = is_small and not constraint.clues[0].IS_IMPLIED
            self.post(constraint, CACHED_CAGE_LIMIT if is_cached else NOT_CACHED)
        else:  # a clue that only its Python test can judge
            if definition.relaxation is not None:
                relaxed = Constraint(
                    constraint.clues, constraint.cells, definition.relaxation, NO_LINE
                )
                self.add(relaxed)
            self.post(constraint, NOT_CACHED)

    def post(self, constraint: Constraint, cache_limit: int) -> None:
        """Add a clue to the network, with a cached table if it has at most `cache_limit` fillings.

        A table is determined by the definition and the shape, so those are its cache key. It is
        a start and a count, and a count of 0 means that there is no table.
        """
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
