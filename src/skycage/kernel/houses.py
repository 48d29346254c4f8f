"""Propagation for houses: hidden singles, and Régin's all-different filter.

Naked singles are the board's own job, in `Board.clear_peers`.
"""

from skycage.kernel import bits, buffers
from skycage.kernel.board import Board

# What matching a house costs for each of its cells.
WORK_PER_MATCHED_CELL = 8


class Houses:
    """Filters one house at a time, and keeps nothing from one call to the next."""

    def __init__(self, board: Board) -> None:
        self.board = board
        # The matching: for each digit that is not in the mask `unmatched`, the cell that has it.
        self.owner = buffers.integers(board.size)
        self.unmatched = 0
        # The digits that the current search for an augmenting path has tried.
        self.visited = 0

    def place_lone_digits(self, house: int) -> bool:
        """Place each digit that fits only one cell (a hidden single). False on a contradiction."""
        board = self.board
        first = house * board.size
        once = twice = placed = 0
        for index in range(first, first + board.size):
            mask = board.state[board.house_cells[index]]
            twice |= once & mask
            once |= mask
            placed |= 0 if mask & (mask - 1) else mask
        if once != board.full:
            return False
        lone = once & ~twice & ~placed
        if lone:
            for index in range(first, first + board.size):
                cell = board.house_cells[index]
                mask = board.state[cell] & lone
                if mask & (mask - 1):
                    return False
                if mask:
                    board.keep(cell, mask)
        return True

    def match(self, house: int) -> bool:
        """Keep exactly the candidates that are in some way to fill the house. False if none is.

        This is Régin's all-different filter. First match each cell with a digit of its own. A cell
        can then take another digit only if that digit's owner can move on in turn, until the first
        digit is taken again: both digits lie in one strongly connected component.
        """
        board = self.board
        self.unmatched = board.full
        board.work += WORK_PER_MATCHED_CELL * board.size
        for index in range(house * board.size, (house + 1) * board.size):
            self.visited = 0
            if not self.augment(board.house_cells[index]):
                return False
        remaining = board.full
        while remaining:
            component = self.component(remaining)
            remaining &= ~component
            digits = component
            while digits:
                board.keep(self.owner[bits.lowest(digits)], component)
                digits &= digits - 1
        return True

    def augment(self, cell: int) -> bool:
        """Match a cell with a digit, moving other cells along an augmenting path if need be."""
        mask = self.board.state[cell]
        if mask & self.unmatched:
            digit = bits.lowest(mask & self.unmatched)
            self.unmatched ^= 1 << digit
            self.owner[digit] = cell
            return True
        while mask & ~self.visited:
            digit = bits.lowest(mask & ~self.visited)
            self.visited |= 1 << digit
            if self.augment(self.owner[digit]):
                self.owner[digit] = cell
                return True
        return False

    def component(self, digits: int) -> int:
        """The strongly connected component of the lowest of `digits`, among those digits.

        A digit leads to each candidate of its owner. The first loop finds all that the lowest
        digit leads to, and the second keeps those that also lead back.
        """
        board = self.board
        reached = frontier = component = digits & -digits
        while frontier:
            onward = board.state[self.owner[bits.lowest(frontier)]] & digits & ~reached
            frontier = frontier & (frontier - 1) | onward
            reached |= onward
        before = 0
        while component != before:
            before = component
            others = reached & ~component
            while others:
                if board.state[self.owner[bits.lowest(others)]] & component:
                    component |= others & -others
                others &= others - 1
        return component
