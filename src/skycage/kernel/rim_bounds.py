"""A loose filter for one rim clue, for when the exact one in `rim_clues` would cost too much."""

from skycage.kernel import bits, buffers
from skycage.kernel.board import Board

# What one step between two states costs. There are about `size ** 3` of them.
WORK_PER_STEP = 2


class RimBounds:
    """Dynamic programming over the states (distance from the clue, tallest tower so far).

    The clue's sum is the sum of the gains of the towers that it sees. The filter is loose because a
    state keeps only the least and the most of its sums, and because it lets hidden towers repeat.
    In return it takes polynomial time, so it serves lines of any length.

    The caller fills in `cells`, `masks` and `gains` before each call to `narrow`.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        size = board.size
        # The line's cells and their candidates, starting from the clue's end.
        self.cells = buffers.integers(size)
        self.masks = buffers.integers(size)
        # For each digit, what it adds to the sum when it is seen.
        self.gains = buffers.integers(size)
        # For each number of towers passed, the mask of the digits that can be the tallest of them
        # and still let the line be finished.
        self.viable = buffers.integers(size + 1)
        # Bounds on a sum for each state, at `towers passed * size + tallest`.
        self.least = buffers.integers((size + 1) * size)
        self.most = buffers.integers((size + 1) * size)

    def narrow(self, target: int) -> bool:
        """Keep the candidates with which the sum may reach the target. False on a contradiction.

        At first `least` and `most` bound what the towers after each state add. Going forward, this
        overwrites them with bounds on what the towers up to each state have added.
        """
        board = self.board
        size = board.size
        board.work += WORK_PER_STEP * size * size * size
        self.bound_later_towers()
        reached = 0  # the digits that can be the tallest before this cell
        for distance in range(size):
            before, after = distance * size, (distance + 1) * size
            allowed = following = 0
            mask = self.masks[distance]
            for tallest in range(size):
                # The bounds of the state after this cell, and the cell's digits that lead to it.
                low, high, fitting = 0, 0, 0
                if self.viable[distance + 1] >> tallest & 1:
                    at_least = target - self.most[after + tallest]
                    at_most = target - self.least[after + tallest]
                    gain = self.gains[tallest]
                    if distance == 0 and mask >> tallest & 1 and at_least <= gain <= at_most:
                        low, high, fitting = gain, gain, 1 << tallest
                    earlier = reached & ((2 << tallest) - 1)
                    while earlier:
                        previous = bits.lowest(earlier)
                        earlier &= earlier - 1
                        # Either this tower hides behind the tallest, or it is the new tallest.
                        is_hidden = previous == tallest
                        digits = mask & ((1 << tallest) - 1 if is_hidden else 1 << tallest)
                        added = 0 if is_hidden else gain
                        least = max(at_least, self.least[before + previous] + added)
                        most = min(at_most, self.most[before + previous] + added)
                        if digits and least <= most:
                            low = min(low, least) if fitting else least
                            high = max(high, most) if fitting else most
                            fitting |= digits
                self.least[after + tallest], self.most[after + tallest] = low, high
                following |= (fitting != 0) << tallest
                allowed |= fitting
            reached = following
            if not board.keep(self.cells[distance], allowed):
                return False
        return True

    def bound_later_towers(self) -> None:
        """Going backward, find the viable states and bound what the towers after each can add."""
        size = self.board.size
        self.viable[size] = 1 << (size - 1)
        last_state = size * size + size - 1  # every tower has been passed, the tallest included
        self.least[last_state] = self.most[last_state] = 0
        for distance in range(size - 1, 0, -1):
            mask = self.masks[distance]
            here, after = distance * size, (distance + 1) * size
            self.viable[distance] = 0
            # Whether the next tower can be taller than `tallest`, and the bounds if it is.
            can_rise, low, high = False, 0, 0
            # The tallest of `distance` different digits is at least `distance - 1`.
            for tallest in range(size - 1, distance - 2, -1):
                is_viable_after = self.viable[distance + 1] >> tallest & 1
                least, most = self.least[after + tallest], self.most[after + tallest]
                can_hide = is_viable_after and mask & ((1 << tallest) - 1)
                if can_hide or can_rise:
                    self.viable[distance] |= 1 << tallest
                    self.least[here + tallest] = min(
                        least if can_hide else low, low if can_rise else least
                    )
                    self.most[here + tallest] = max(
                        most if can_hide else high, high if can_rise else most
                    )
                if is_viable_after and mask >> tallest & 1:
                    gain = self.gains[tallest]
                    low = min(low, least + gain) if can_rise else least + gain
                    high = max(high, most + gain) if can_rise else most + gain
                    can_rise = True
