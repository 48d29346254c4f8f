"""Depth-first search with dom/wdeg, phase saving and restarts, which can be paused."""

from skycage.kernel import bits, buffers
from skycage.kernel.network import Network

# A frame is a copy of `board.state`, followed by a record of the decision with these fields.
CELL = 0
SEGMENT = 1  # NO_SEGMENT, unless the decision is about a segment and not the cell
DIGIT_BIT = 2
TABLES_FLOOR = 3
TABLES_TOP = 4
RECORD_LENGTH = 5
NO_SEGMENT = -1

# The conflicts before the first restart. A puzzle that needs fewer never pays for one.
FIRST_RESTART_GAP = 100
# Each gap is an eighth longer than the last, so that some run is long enough to finish.
GAP_GROWTH_DIVISOR = 8
# A restart takes a quarter off each cell's failures, so that recent ones count for more.
FAILURE_DECAY_DIVISOR = 4
# What it costs to save one number of the state, and later to restore it.
WORK_PER_SAVED_NUMBER = 4
# A segment counts as having this many more digits in doubt, so that failures matter more.
DOUBT_OFFSET = 4


class Search:
    """Each decision tries one digit in a cell; a backtrack goes on without that digit.

    With `by_segments`, a decision is only that a segment holds a digit, wherever in it. Arithmetic
    does not care where, so one such decision does the work of several about cells. The choice costs
    more, and pays on hard puzzles.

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
        self.must_backtrack = self.by_segments = False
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
                    if not (self.by_segments and self.decide_segment()):
                        self.decide_cell(cell)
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

    def decide_cell(self, cell: int) -> None:
        """Try the digit last tried in the cell (phase saving), or else its lowest."""
        mask = self.board.state[cell]
        digit_bit = self.last_tried[cell] = self.last_tried[cell] & mask or mask & -mask
        self.push(cell, NO_SEGMENT, digit_bit)
        self.board.keep(cell, digit_bit)

    def decide_segment(self) -> bool:
        """Put a digit in a segment. False if no segment has a digit in doubt.

        A digit is in doubt if it fits both in the segment and in the rest of its line. As in
        dom/wdeg, the segment is the one with the most failures for its digits in doubt.
        """
        board, tables = self.board, self.network.tables
        best, best_clue, best_digits, best_ratio = NO_SEGMENT, 0, 0, 0.0
        for clue in range(board.clue_count):
            if not self.network.has_table(clue):  # a loose filter would make little of the decision
                continue
            failures = 0.0
            for index in range(board.scope_start[clue], board.scope_start[clue + 1]):
                failures += self.network.failures[board.scope[index]]
            failures /= board.scope_start[clue + 1] - board.scope_start[clue]
            for segment in range(tables.segment_start[clue], tables.segment_start[clue + 1]):
                line, inside = tables.segment_line[segment], tables.segment_positions[segment]
                greatest_ratio = failures * bits.count(inside) / (1 + DOUBT_OFFSET)
                if greatest_ratio > best_ratio:
                    settled = board.confined(line, inside) | board.confined(line, ~inside)
                    digits = board.full & ~settled
                    ratio = failures * bits.count(inside) / (bits.count(digits) + DOUBT_OFFSET)
                    if digits and ratio > best_ratio:
                        best, best_clue, best_digits, best_ratio = segment, clue, digits, ratio
        board.work += WORK_PER_SAVED_NUMBER * board.cell_count
        if best == NO_SEGMENT:
            return False
        line, inside = tables.segment_line[best], tables.segment_positions[best]
        guessed = 0
        for position in range(board.size):
            if inside >> position & 1:
                guessed |= self.last_tried[board.house_cells[line * board.size + position]]
        digit_bit = 1 << bits.highest(best_digits & guessed or best_digits)
        self.push(0, best, digit_bit)
        board.clear_outside(line, inside, digit_bit)
        board.wake(board.house_count + best_clue)  # none of its own cells has changed
        return True

    def push(self, cell: int, segment: int, digit_bit: int) -> None:
        """Save the state in a new frame, with the decision that is about to be made."""
        board, tables = self.board, self.network.tables
        length = self.state_length
        frame = self.depth * (length + RECORD_LENGTH)
        record = frame + length
        if record + RECORD_LENGTH > len(self.frames):
            self.frames = buffers.grown(self.frames, record + RECORD_LENGTH)
        for index in range(length):
            self.frames[frame + index] = board.state[index]
        self.frames[record + CELL] = cell
        self.frames[record + SEGMENT] = segment
        self.frames[record + DIGIT_BIT] = digit_bit
        self.frames[record + TABLES_FLOOR] = tables.floor
        self.frames[record + TABLES_TOP] = tables.top
        tables.floor = tables.top  # the tables so far must survive for the backtrack
        self.depth += 1
        self.nodes += 1
        board.work += WORK_PER_SAVED_NUMBER * length

    def backtrack(self) -> None:
        """Undo the last decision and rule out its digit, or restart if that is due."""
        self.must_backtrack = False
        if self.depth == 0:
            self.exhausted = True
        elif self.conflicts >= self.next_restart and self.found == 0 and self.depth > 1:
            self.restart()
        else:
            record = self.restore(self.depth - 1)
            segment, digit_bit = self.frames[record + SEGMENT], self.frames[record + DIGIT_BIT]
            if segment == NO_SEGMENT:
                self.board.keep(self.frames[record + CELL], ~digit_bit)
            else:
                tables = self.network.tables
                outside = ~tables.segment_positions[segment]
                self.board.clear_outside(tables.segment_line[segment], outside, digit_bit)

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
