"""The candidates of every cell, and which constraints have to look at them again."""

from array import array

from skycage.kernel import bits, buffers

# A row, a column, a box and both diagonals.
MAX_HOUSES_PER_CELL = 5


class Board:
    """Holds the candidates, and wakes the constraints on a cell whenever it loses some.

    No cell's mask is ever empty: `keep` reports the contradiction instead of storing it.

    Constraints are numbered, the houses first and then the clues. A set of constraints is `width`
    64-bit words, in which constraint c is bit `c & 63` of word `c >> 6`.
    """

    def __init__(self, size: int, houses: list[list[int]]) -> None:
        self.size = size
        self.cell_count = size * size
        self.full = (1 << size) - 1  # the mask of all digits, or of all positions in a line
        self.house_count = len(houses)
        # The cells of each house in turn, `size` of them each.
        self.house_cells = array("i", [cell for house in houses for cell in house])
        # For each cell, the house numbers of its two lines. A column's is `size + column`.
        self.row_of = array("i", [cell // size for cell in range(self.cell_count)])
        self.column_of = array("i", [size + cell % size for cell in range(self.cell_count)])
        # A cell's peers are `peers[peer_start[cell] : peer_start[cell + 1]]`.
        self.peer_start = buffers.integers(self.cell_count + 1)
        self.peers = buffers.integers(self.cell_count * MAX_HOUSES_PER_CELL * size)
        # Scratch for `clear_peers`: the peers that still have the digit.
        self.holders = buffers.integers(MAX_HOUSES_PER_CELL * size)
        # A stack of `fixed_count` cells that are down to one digit, and wait for `clear_peers`.
        self.fixed = buffers.integers(self.cell_count + 1)
        # A clue's cells are `scope[scope_start[clue] : scope_start[clue + 1]]`.
        self.scope = buffers.integers(3 * self.cell_count)
        self.capacity = -1
        self.reset(0)
        self.find_peers()

    def find_peers(self) -> None:
        """Two cells are peers if a house watches both."""
        count = 0
        for cell in range(self.cell_count):
            for other in range(self.cell_count):
                shared = bits.wide(0)
                for word in range(self.width):
                    watching = self.watchers[cell * self.width + word]
                    shared |= watching & self.watchers[other * self.width + word]
                self.peers[count] = other
                count += other != cell and shared != 0
            self.peer_start[cell + 1] = count

    def reset(self, clue_limit: int) -> None:
        """Start an empty puzzle that will have at most this many clues."""
        if clue_limit > self.capacity:
            self.allocate(2 * clue_limit + 2 * self.size)
        self.clue_count = 0
        self.fixed_count = 0
        self.work = 0
        self.scope_end = 0
        self.width = width = (self.house_count + clue_limit + 63) >> 6
        for cell in range(self.cell_count):
            self.state[cell] = self.full
        for index in range(self.cell_count * width):
            self.watchers[index] = 0
        for index in range(width):
            self.pending[index] = 0
        for house in range(self.house_count):
            for index in range(house * self.size, (house + 1) * self.size):
                self.watch(self.house_cells[index], house)

    def allocate(self, capacity: int) -> None:
        """Make room for this many clues."""
        self.capacity = capacity
        width = (self.house_count + capacity + 63) >> 6
        # All that a backtrack restores: a mask per cell, then two numbers per clue that locate its
        # table (see `Tables.start_slot` and `Tables.count_slot`).
        self.state = buffers.integers(self.cell_count + 2 * capacity)
        self.scope_start = buffers.integers(capacity + 1)
        # For each cell, the set of constraints that a change to it wakes.
        self.watchers = buffers.words(self.cell_count * width)
        # The set of constraints that have been woken and have not run since.
        self.pending = buffers.words(width)

    def add_cell(self, cell: int) -> None:
        """Put a cell in the clue that is being added."""
        if self.scope_end == len(self.scope):
            self.scope = buffers.grown(self.scope, self.scope_end + 2)
        self.scope[self.scope_end] = cell
        self.scope_end += 1
        self.watch(cell, self.house_count + self.clue_count)

    def close_clue(self) -> int:
        """Finish the clue whose cells were just added, and return its number."""
        clue = self.clue_count
        self.clue_count += 1
        self.scope_start[clue + 1] = self.scope_end
        self.wake(self.house_count + clue)
        return clue

    def watch(self, cell: int, constraint: int) -> None:
        self.watchers[cell * self.width + (constraint >> 6)] |= bits.wide(1) << (constraint & 63)

    def is_in_house(self, cell: int, house: int) -> bool:
        if house < 2 * self.size:
            return house in (self.row_of[cell], self.column_of[cell])
        return self.watchers[cell * self.width + (house >> 6)] >> (house & 63) & 1 != 0

    def retire_house(self, house: int) -> None:
        """Stop waking a house, because an exact propagator on the same cells does its job."""
        for index in range(house * self.size, (house + 1) * self.size):
            slot = self.house_cells[index] * self.width + (house >> 6)
            self.watchers[slot] &= ~(bits.wide(1) << (house & 63))

    def wake(self, constraint: int) -> None:
        self.pending[constraint >> 6] |= bits.wide(1) << (constraint & 63)

    def keep(self, cell: int, digits: int) -> bool:
        """Narrow a cell to the digits in a mask. False if it has none of them."""
        mask = self.state[cell]
        if mask & ~digits == 0:
            return True
        mask &= digits
        if mask == 0:
            return False
        self.state[cell] = mask
        self.fixed[self.fixed_count] = cell
        self.fixed_count += mask & (mask - 1) == 0
        width = self.width
        if width == 1:
            self.pending[0] |= self.watchers[cell]
        else:
            for word in range(width):
                self.pending[word] |= self.watchers[cell * width + word]
        return True

    def clear_peers(self) -> int:
        """Take each newly fixed digit from its peers. Returns a cell with none left, or -1."""
        while self.fixed_count:
            self.fixed_count -= 1
            cell = self.fixed[self.fixed_count]
            digit_bit = self.state[cell]
            count = 0  # gathered first, because a branch per peer is mispredicted too often
            for index in range(self.peer_start[cell], self.peer_start[cell + 1]):
                peer = self.holders[count] = self.peers[index]
                count += self.state[peer] & digit_bit != 0
            for index in range(count):
                if not self.keep(self.holders[index], ~digit_bit):
                    return self.holders[index]
        return -1

    def confined(self, line: int, inside: int) -> int:
        """The digits that a line can only have at the positions in the mask `inside`."""
        elsewhere = 0
        outside = self.full & ~inside
        while outside:
            elsewhere |= self.state[self.house_cells[line * self.size + bits.lowest(outside)]]
            outside &= outside - 1
        return self.full & ~elsewhere

    def clear_outside(self, line: int, inside: int, digits: int) -> bool:
        """Take digits from a line, except at the positions `inside`. False on a contradiction."""
        outside = self.full & ~inside
        while outside:
            if not self.keep(self.house_cells[line * self.size + bits.lowest(outside)], ~digits):
                return False
            outside &= outside - 1
        return True

    def masks(self) -> list[int]:
        return [self.state[cell] for cell in range(self.cell_count)]
