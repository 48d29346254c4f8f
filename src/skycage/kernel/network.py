"""All the constraints of one puzzle, run until none has more to say."""

from array import array
from math import log2

from skycage.kernel import bits, buffers
from skycage.kernel.board import Board
from skycage.kernel.houses import Houses
from skycage.kernel.propagator import Propagator
from skycage.kernel.tables import Tables


class Network:
    """A clue is filtered by its rule while its fillings are many, and by a table from then on.

    Listing is tried once the clue's spread (the logarithm of its cells' candidate combinations, in
    eighths of a bit) is under its ceiling, which falls whenever the fillings prove too many. A clue
    that is listed again and again, deep in the search, earns a longer table higher up.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        self.houses = Houses(board)
        self.tables = Tables(board)
        self.rules: list[Propagator] = []
        self.definitions = buffers.integers(0)
        self.ceilings = buffers.integers(0)
        self.limits = buffers.integers(0)
        self.listed = buffers.integers(0)
        self.deferred = buffers.words(0)
        self.failures = buffers.integers(board.cell_count)
        self.eighths = array("i", [round(8 * log2(count or 1)) for count in range(board.size + 1)])
        self.cached = 0
        self.matching = False
        self.shape = 0

    def reset(self, clue_limit: int) -> None:
        board = self.board
        board.reset(clue_limit)
        if board.capacity > len(self.definitions):
            self.rules = [Propagator(board)] * board.capacity
            self.definitions = buffers.integers(board.capacity)
            self.ceilings = buffers.integers(board.capacity)
            self.limits = buffers.integers(board.capacity)
            self.listed = buffers.integers(board.capacity)
            self.deferred = buffers.words(len(board.pending))
        for word in range(board.width):
            self.deferred[word] = 0
        for cell in range(board.cell_count):
            self.failures[cell] = 1
        self.tables.floor = self.tables.top = self.cached
        self.matching = False

    def close_clue(self) -> int:
        """End a clue whose cells are on the board, and note its `shape`."""
        clue = self.board.close_clue()
        self.shape = self.tables.find_segments(clue)
        return clue

    def attach(self, clue: int, rule: Propagator, definition: int, start: int, count: int) -> None:
        """Give a clue its rule, and a cached table unless `count` is 0."""
        board = self.board
        self.rules[clue] = rule
        self.definitions[clue] = definition
        self.ceilings[clue] = rule.first_ceiling
        self.limits[clue] = rule.table_limit
        self.listed[clue] = 0
        board.state[board.cell_count + 2 * clue] = start
        board.state[board.cell_count + 2 * clue + 1] = count

    def cache_table(
        self, clue: int, rule: Propagator, definition: int, limit: int
    ) -> tuple[int, int]:
        """List a clue's fillings on an empty grid, for all puzzles to come, if they are few."""
        rule.focus(clue, definition)
        for place in range(rule.length):
            rule.masks[place] = self.board.full
        start = self.cached
        work = self.board.work
        count = self.tables.build(clue, rule, limit)
        self.board.work = work  # or a search would depend on what was solved before it
        self.cached = self.tables.floor = self.tables.top
        return start, max(count, 0)

    def propagate(self) -> bool:
        """False on a contradiction. Cheap constraints go round in turn; costly ones wait."""
        board = self.board
        word = idle = 0
        unswept = bits.wide(0)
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
        board = self.board
        clue = constraint - board.house_count
        flag = bits.wide(1) << (constraint & 63)
        if clue >= 0 and board.state[board.cell_count + 2 * clue + 1]:
            consistent = self.tables.narrow(clue)
            board.pending[constraint >> 6] &= ~flag
            return consistent
        board.pending[constraint >> 6] &= ~flag
        if clue >= 0 or self.matching:
            self.deferred[constraint >> 6] |= flag
        return clue >= 0 or self.houses.place_lone_digits(constraint)

    def next_deferred(self) -> int:
        for word in range(self.board.width):
            waiting = self.deferred[word]
            if waiting:
                self.deferred[word] = waiting & (waiting - 1)
                return 64 * word + bits.lowest(waiting)
        return -1

    def run_costly(self, constraint: int) -> bool:
        board = self.board
        clue = constraint - board.house_count
        if clue < 0:
            return self.houses.match(constraint)
        rule = self.rules[clue]
        rule.focus(clue, self.definitions[clue])
        spread = 0
        for place in range(rule.length):
            spread += self.eighths[bits.count(rule.masks[place])]
        if spread <= self.ceilings[clue]:
            start = self.tables.top
            count = self.tables.build(clue, rule, self.limits[clue])
            if count >= 0:
                board.state[board.cell_count + 2 * clue] = start
                board.state[board.cell_count + 2 * clue + 1] = count
                board.wake(constraint)
                self.note_listing(clue, count)
                return count > 0
            # A filled clue has spread 0 and at most one filling, so it is always listed.
            self.ceilings[clue] = spread * 7 // 8
        return rule.narrow()

    def note_listing(self, clue: int, count: int) -> None:
        if self.limits[clue] < 16384:
            self.listed[clue] += count + 16
            if self.listed[clue] > 8 * self.limits[clue] + 16:
                self.limits[clue] *= 2
                self.ceilings[clue] += 12

    def blame(self, constraint: int) -> bool:
        """Count a failure against a constraint's cells, so that search turns to them."""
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
        self.board.fixed_count = 0
        for word in range(self.board.width):
            self.board.pending[word] = self.deferred[word] = 0
        return False
