"""Depth-first search that learns where it fails, and can be paused."""

from skycage.kernel import bits, buffers
from skycage.kernel.network import Network


class Search:
    """Each decision tries one digit in a cell; a backtrack goes on without that digit.

    Until the first solution the search restarts ever less often, keeping the failure counts.
    After it there are no restarts, so every solution is met exactly once.
    """

    def __init__(self, network: Network) -> None:
        self.network = network
        self.board = board = network.board
        self.frames = buffers.integers(16 * board.cell_count)
        self.saved = buffers.integers(board.cell_count)
        self.open_cells = buffers.integers(board.cell_count)
        self.begin(True)

    def begin(self, possible: bool) -> None:
        """Start on the puzzle in the network, which may already be known to have no solution."""
        self.depth = self.nodes = self.found = self.conflicts = 0
        self.exhausted = not possible
        self.closed = False
        self.next_restart = self.restart_gap = 100
        self.state_length = self.board.cell_count + 2 * self.board.clue_count
        for cell in range(self.board.cell_count):
            self.saved[cell] = 0

    def run(self, wanted: int, work_limit: int) -> bool:
        """Search until `found` reaches `wanted` (True, with that solution on the board),
        or until the search is `exhausted` or the board's work passes the limit."""
        board = self.board
        while not self.exhausted and board.work < work_limit:
            if self.closed:
                self.backtrack()
            elif not self.network.propagate():
                self.closed = True
                self.conflicts += 1
            else:
                cell = self.choose_cell()
                if cell >= 0:
                    self.decide(cell)
                else:
                    self.closed = True
                    self.found += 1
                    if self.found == wanted:
                        return True
        return False

    def choose_cell(self) -> int:
        """The open cell with the fewest candidates for its failures, or -1."""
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
        """Save the state, and try the digit that the cell last had, or else its lowest."""
        board, tables = self.board, self.network.tables
        length = self.state_length
        frame = self.depth * (length + 4)
        if frame + length + 4 > len(self.frames):
            self.frames = buffers.grown(self.frames, frame + length + 4)
        for index in range(length):
            self.frames[frame + index] = board.state[index]
        mask = board.state[cell]
        digit = self.saved[cell] = self.saved[cell] & mask or mask & -mask
        self.frames[frame + length] = cell
        self.frames[frame + length + 1] = digit
        self.frames[frame + length + 2] = tables.floor
        self.frames[frame + length + 3] = tables.floor = tables.top
        self.depth += 1
        self.nodes += 1
        board.work += 4 * length
        board.keep(cell, digit)

    def backtrack(self) -> None:
        self.closed = False
        if self.depth == 0:
            self.exhausted = True
        elif self.conflicts >= self.next_restart and self.found == 0 and self.depth > 1:
            self.restart()
        else:
            decision = self.restore(self.depth - 1)
            self.board.keep(self.frames[decision], ~self.frames[decision + 1])

    def restart(self) -> None:
        self.restart_gap += self.restart_gap // 8
        self.next_restart = self.conflicts + self.restart_gap
        for cell in range(self.board.cell_count):  # recent failures count for more
            self.network.failures[cell] -= self.network.failures[cell] // 4
        self.restore(0)

    def restore(self, depth: int) -> int:
        """Go back to just before the decision at this depth. Returns where that is recorded."""
        board, tables = self.board, self.network.tables
        length = self.state_length
        frame = depth * (length + 4)
        for index in range(length):
            board.state[index] = self.frames[frame + index]
        tables.floor = self.frames[frame + length + 2]
        tables.top = self.frames[frame + length + 3]
        self.depth = depth
        return frame + length
