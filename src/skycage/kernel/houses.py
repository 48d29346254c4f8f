"""Propagation for groups that hold each digit once."""

from skycage.kernel import bits, buffers
from skycage.kernel.board import Board


class Houses:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.owner = buffers.integers(board.size)
        self.visited = 0
        self.unmatched = 0

    def place_lone_digits(self, house: int) -> bool:
        """Every digit needs a cell, and one that has only one goes there."""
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
        """Keep exactly the candidates that are part of some way to fill the house.

        Given one way, a cell can take another digit only if that digit's cell can move on in
        turn until the first is free again: both lie in one strongly connected component.
        """
        board = self.board
        self.unmatched = board.full
        board.work += 8 * board.size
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
        """Those of `digits` that both reach, and are reached from, the lowest of them."""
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
