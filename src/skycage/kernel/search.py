"""Depth-first search with dom/wdeg, phase saving and restarts, which can be paused."""

from skycage.kernel import bits, buffers
from skycage.kernel.network import Network

# A frame is a copy of `board.state`, followed by a record of the decision with these fields.
CELL = 0
DIGIT_BIT = 1
TABLES_FLOOR = 2
TABLES_TOP = 3
RECORD_LENGTH = 4

# The conflicts before the first restart. A puzzle that needs fewer never pays for one.
FIRST_RESTART_GAP = 100
# Each gap is an eighth longer than the last, so that some run is long enough to finish.
GAP_GROWTH_DIVISOR = 8
# A restart takes a quarter off each cell's failures, so that recent ones count for more.
FAILURE_DECAY_DIVISOR = 4
# What it costs to save one number of the state, and later to restore it.
WORK_PER_SAVED_NUMBER = 4


class Search:
    """Each decision tries one digit in a cell; a backtrack goes on without that digit.

    `frames` has a frame for each of the `depth` decisions in force, with the state just before it.
    Every solution not yet found is within the board's candidates, or within those of some frame
    less the digit that was tried there.

    Until the first solution the search restarts ever less often, and the failure counts carry what
    it has learnt. After that there are no restarts, so every solution is met exactly once.
    """

    def __init__(self, network: Network) -> None:
        self.network = network
        self.board = board = network.board
        self.frames = buffers.integers(16 * board.cell_count)
        # For each cell, the bit of the digit that its last decision tried, or 0.
        self.last_tried = buffers.integers(board.cell_count)
        # Scratch for `choose_cell`: the cells with more than one candidate.
        self.open_cells = buffers.integers(board.cell_count)
        self.begin(True)

    def begin(self, possible: bool) -> None:
        """Start on the puzzle in the network, which may already be known to have no solution."""
        self.depth = self.nodes = self.found = self.conflicts = 0
        self.exhausted = not possible
        self.must_backtrack = False
        self.next_restart = self.restart_gap = FIRST_RESTART_GAP
        self.state_length = self.board.cell_count + 2 * self.board.clue_count
        for cell in range(self.board.cell_count):
            self.last_tried[cell] = 0

    def run(self, wanted: int, work_limit: int) -> bool:
        """Search until `found` reaches `wanted`, and return True with that solution on the board.

        Returns False if the search is `exhausted` first, or if the board's work reaches the limit.
        Another call carries on from there.
        """
        board = self.board
        while not self.exhausted and board.work < work_limit:
            if self.must_backtrack:
                self.backtrack()
            elif not self.network.propagate():
                self.must_backtrack = True
                self.conflicts += 1
            else:
                cell = self.choose_cell()
                if cell >= 0:
                    self.decide(cell)
                else:
                    self.must_backtrack = True
                    self.found += 1
                    if self.found == wanted:
                        return True
        return False

    def choose_cell(self) -> int:
        """The open cell with the lowest ratio of candidates to failures (dom/wdeg), or -1."""
        board, network = self.board, self.network
        best, best_count, best_failures = -1, 1, 0
        open_count = 0
        for cell in range(board.cell_count):
            self.open_cells[open_count] = cell
            open_count += board.state[cell] & (board.state[cell] - 1) != 0
        for index in range(open_count):
            cell = self.open_cells[index]
            count, failures = bits.count(board.state[cell]), network.failures[cell]
            if bits.wide(count) * best_failures < bits.wide(best_count) * failures:
                best, best_count, best_failures = cell, count, failures
        return best

    def decide(self, cell: int) -> None:
        """Push a frame, and try the digit last tried in the cell (phase saving) or its lowest."""
        board, tables = self.board, self.network.tables
        length = self.state_length
        frame = self.depth * (length + RECORD_LENGTH)
        record = frame + length
        if record + RECORD_LENGTH > len(self.frames):
            self.frames = buffers.grown(self.frames, record + RECORD_LENGTH)
        for index in range(length):
            self.frames[frame + index] = board.state[index]
        mask = board.state[cell]
        digit_bit = self.last_tried[cell] = self.last_tried[cell] & mask or mask & -mask
        self.frames[record + CELL] = cell
        self.frames[record + DIGIT_BIT] = digit_bit
        self.frames[record + TABLES_FLOOR] = tables.floor
        self.frames[record + TABLES_TOP] = tables.top
        tables.floor = tables.top  # the tables so far must survive for the backtrack
        self.depth += 1
        self.nodes += 1
        board.work += WORK_PER_SAVED_NUMBER * length
        board.keep(cell, digit_bit)

    def backtrack(self) -> None:
        """Undo the last decision and rule out its digit, or restart if that is due."""
        self.must_backtrack = False
        if self.depth == 0:
            self.exhausted = True
        elif self.conflicts >= self.next_restart and self.found == 0 and self.depth > 1:
            self.restart()
        else:
            record = self.restore(self.depth - 1)
            self.board.keep(self.frames[record + CELL], ~self.frames[record + DIGIT_BIT])

    def restart(self) -> None:
        self.restart_gap += self.restart_gap // GAP_GROWTH_DIVISOR
        self.next_restart = self.conflicts + self.restart_gap
        for cell in range(self.board.cell_count):
            self.network.failures[cell] -= self.network.failures[cell] // FAILURE_DECAY_DIVISOR
        self.restore(0)

    def follow(self, guesses: buffers.Buffer) -> None:
        """Restart, and try these digits first. This is only for before the first solution."""
        if self.depth:
            self.must_backtrack = False
            self.network.abandon()
            self.restore(0)
        for cell in range(self.board.cell_count):
            self.last_tried[cell] = guesses[cell]

    def restore(self, depth: int) -> int:
        """Go back to just before the decision at this depth. Returns where its record starts."""
        board, tables = self.board, self.network.tables
        length = self.state_length
        frame = depth * (length + RECORD_LENGTH)
        record = frame + length
        for index in range(length):
            board.state[index] = self.frames[frame + index]
        tables.floor = self.frames[record + TABLES_FLOOR]
        tables.top = self.frames[record + TABLES_TOP]
        self.depth = depth
        return record
