"""All the constraints of one puzzle, propagated to a fixed point."""

from array import array
from math import log2

from skycage.kernel import bits, buffers
from skycage.kernel.board import Board
from skycage.kernel.houses import Houses
from skycage.kernel.propagator import SPREAD_PER_BIT, Propagator
from skycage.kernel.tables import Tables

# After a failed listing, wait until the spread is down to this many eighths of what it was.
RETRY_EIGHTHS = 7
# A listing counts as this many fillings more than it found, so that short ones add up too.
LISTING_OVERHEAD = 16
# A clue's table limit doubles once its listings add up to this many tables of the full length.
TABLES_BEFORE_DOUBLING = 8
# Its ceiling then rises by a bit and a half, so that the longer table is tried earlier.
CEILING_RISE = 12
# The doubling stops here, because each level of the search may keep its own copy of a table.
MAX_TABLE_LIMIT = 16384


class Network:
    """Filters a clue by its propagator while its fillings are many, and then by a table.

    Listing is tried when the clue's spread is at most its ceiling, and the ceiling falls whenever
    the fillings prove too many. Backtracking discards a table. So a clue that is listed again and
    again is allowed a longer table, which is built nearer the root of the search and lasts longer.

    When `propagate` returns, whether it succeeded or not, no constraint is waiting to run.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        self.houses = Houses(board)
        self.tables = Tables(board)
        # These five have an entry for each clue.
        self.propagators: list[Propagator] = []
        self.definitions = buffers.integers(0)
        self.ceilings = buffers.integers(0)  # the greatest spread at which to try listing
        self.table_limits = buffers.integers(0)  # the most fillings that its table may have
        self.listing_effort = buffers.integers(0)  # the fillings listed so far, plus overheads
        # The set of costly constraints that are waiting for the cheap ones to finish.
        self.deferred = buffers.words(0)
        # For each cell, a count of the contradictions that it was part of: its weight in dom/wdeg.
        self.failures = buffers.integers(board.cell_count)
        # What a cell with this many candidates adds to a clue's spread.
        self.spread_of_count = array(
            "i", [round(SPREAD_PER_BIT * log2(count or 1)) for count in range(board.size + 1)]
        )
        # The tables in `tables.stack[:cache_end]` are kept from one puzzle to the next.
        self.cache_end = 0
        # Whether houses get Régin's filter as well as hidden singles.
        self.matching = False
        # The shape of the clue that was closed last, as `Tables.find_segments` gives it.
        self.shape = 0

    def reset(self, clue_limit: int) -> None:
        """Start an empty puzzle that will have at most this many clues."""
        board = self.board
        board.reset(clue_limit)
        if board.capacity > len(self.definitions):
            self.propagators = [Propagator(board)] * board.capacity
            self.definitions = buffers.integers(board.capacity)
            self.ceilings = buffers.integers(board.capacity)
            self.table_limits = buffers.integers(board.capacity)
            self.listing_effort = buffers.integers(board.capacity)
            self.deferred = buffers.words(len(board.pending))
        for word in range(board.width):
            self.deferred[word] = 0
        for cell in range(board.cell_count):
            self.failures[cell] = 1
        self.tables.floor = self.tables.top = self.cache_end
        self.matching = False

    def close_clue(self) -> int:
        """Finish the clue whose cells were just added, note its `shape` and return its number."""
        clue = self.board.close_clue()
        self.shape = self.tables.find_segments(clue)
        return clue

    def attach(
        self, clue: int, propagator: Propagator, definition: int, start: int, count: int
    ) -> None:
        """Give a clue its propagator, and a cached table unless `count` is 0."""
        self.propagators[clue] = propagator
        self.definitions[clue] = definition
        self.ceilings[clue] = propagator.first_ceiling
        self.table_limits[clue] = propagator.table_limit
        self.listing_effort[clue] = 0
        self.tables.assign(clue, start, count)

    def has_table(self, clue: int) -> bool:
        # This repeats `Tables.count_slot`, because a call to another module cannot be inlined.
        count_slot = self.board.cell_count + 2 * clue + 1
        return self.board.state[count_slot] != 0

    def cache_table(
        self, clue: int, propagator: Propagator, definition: int, limit: int
    ) -> tuple[int, int]:
        """List a clue's fillings on an empty grid, and keep the table for later puzzles.

        Returns the table's start and its count of fillings, which is 0 if they are too many.
        """
        propagator.focus(clue, definition)
        for place in range(propagator.length):
            propagator.masks[place] = self.board.full
        start = self.cache_end
        work = self.board.work
        count = self.tables.build(clue, propagator, limit)
        self.board.work = work  # or a search would depend on what was solved before it
        self.cache_end = self.tables.floor = self.tables.top
        return start, max(count, 0)

    def propagate(self) -> bool:
        """Run the woken constraints until none is left. False on a contradiction.

        Fixed digits leave their peers first. The cheap filters are then swept in rotation, so that
        none is starved. A costly filter runs only when there is nothing else to do.
        """
        board = self.board
        word = 0  # the word of `board.pending` that the sweep is in
        unswept = bits.wide(0)  # the constraints of that word that the sweep has yet to reach
        idle = 0  # how many words the sweep has entered since a constraint last ran
        while True:
            if board.fixed_count:
                emptied = board.clear_peers()
                if emptied >= 0:
                    self.failures[emptied] += 1
                    return self.abandon()
            unswept &= board.pending[word]
            if unswept:
                constraint = 64 * word + bits.lowest(unswept)
                unswept &= unswept - 1
                idle = 0
                if not self.run_cheap(constraint):
                    return self.blame(constraint)
            elif idle < board.width:
                word = word + 1 if word + 1 < board.width else 0
                unswept = board.pending[word]
                idle += 1
            else:
                constraint = self.next_deferred()
                if constraint < 0:
                    return True
                idle = 0
                if not self.run_costly(constraint):
                    return self.blame(constraint)

    def run_cheap(self, constraint: int) -> bool:
        """Filter by a table or by hidden singles, and defer anything more costly."""
        board = self.board
        clue = constraint - board.house_count
        flag = bits.wide(1) << (constraint & 63)
        if clue >= 0 and self.has_table(clue):
            consistent = self.tables.narrow(clue)
            # Cleared afterwards, because a table has nothing to learn from its own removals.
            board.pending[constraint >> 6] &= ~flag
            return consistent
        board.pending[constraint >> 6] &= ~flag
        if clue >= 0 or self.matching:
            self.deferred[constraint >> 6] |= flag
        return clue >= 0 or self.houses.place_lone_digits(constraint)

    def next_deferred(self) -> int:
        """Take the first constraint out of `deferred`. Returns -1 if there is none."""
        for word in range(self.board.width):
            waiting = self.deferred[word]
            if waiting:
                self.deferred[word] = waiting & (waiting - 1)
                return 64 * word + bits.lowest(waiting)
        return -1

    def run_costly(self, constraint: int) -> bool:
        """Match a house. For a clue, list it if that looks possible, or else run its propagator."""
        board = self.board
        clue = constraint - board.house_count
        if clue < 0:
            return self.houses.match(constraint)
        propagator, spread = self.propagators[clue], self.focus(clue)
        if spread <= self.ceilings[clue]:
            start = self.tables.top
            count = self.tables.build(clue, propagator, self.table_limits[clue])
            if count >= 0:
                self.tables.assign(clue, start, count)
                board.wake(constraint)
                self.note_listing(clue, count)
                return count > 0
            # A filled clue has spread 0 and at most one filling, so it is always listed.
            self.ceilings[clue] = spread * RETRY_EIGHTHS // 8
        return propagator.narrow()

    def focus(self, clue: int) -> int:
        """Turn a clue's propagator to it, and return the clue's spread."""
        propagator = self.propagators[clue]
        propagator.focus(clue, self.definitions[clue])
        spread = 0
        for place in range(propagator.length):
            spread += self.spread_of_count[bits.count(propagator.masks[place])]
        return spread

    def note_listing(self, clue: int, count: int) -> None:
        """Allow a longer table to a clue that keeps having to be listed."""
        limit = self.table_limits[clue]
        if limit < MAX_TABLE_LIMIT:
            self.listing_effort[clue] += count + LISTING_OVERHEAD
            if self.listing_effort[clue] > TABLES_BEFORE_DOUBLING * limit + LISTING_OVERHEAD:
                self.table_limits[clue] = 2 * limit
                self.ceilings[clue] += CEILING_RISE

    def blame(self, constraint: int) -> bool:
        """Count a failure against a constraint's cells, so that search turns to them, and fail."""
        board = self.board
        clue = constraint - board.house_count
        if clue < 0:
            for index in range(constraint * board.size, (constraint + 1) * board.size):
                self.failures[board.house_cells[index]] += 1
        else:
            for index in range(board.scope_start[clue], board.scope_start[clue + 1]):
                self.failures[board.scope[index]] += 1
        return self.abandon()

    def abandon(self) -> bool:
        """Drop everything that is waiting to run. Returns False, for `propagate` to pass on."""
        self.board.fixed_count = 0
        for word in range(self.board.width):
            self.board.pending[word] = self.deferred[word] = 0
        return False
