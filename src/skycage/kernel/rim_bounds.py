"""A loose filter for one rim clue, for when the exact one in `rim_clues` would cost too much."""

from array import array

from skycage.kernel import bits, buffers
from skycage.kernel.board import Board

# What one state costs, backward and forward.
WORK_PER_STATE = 3
# A state that cannot occur has this as its least sum, and the negative as its greatest.
NEVER = 1 << 29


class RimBounds:
    """Dynamic programming over the states (number of towers passed, tallest of them).

    The clue's sum is the sum of the gains of the towers that it sees. The filter is loose because a
    state keeps only the least and the most of its sums, and because it lets hidden towers repeat.
    In return it takes quadratic time, so it serves lines of any length.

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
        # For each number of towers passed, the lowest digit that can be the tallest of them.
        self.lowest_tallest = array("i", [0, *range(size)])
        # Whether to raise those by looking at the candidates. That helps search, but the reasoner
        # has no sentence for what follows from it.
        self.counts_digits = False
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
        board.work += WORK_PER_STATE * size * size
        if self.counts_digits and not self.bound_tallest():
            return False
        self.bound_later_towers()
        for distance in range(size):
            before, after = distance * size, (distance + 1) * size
            mask, allowed = self.masks[distance], 0
            # Bounds over the states that a tower of this height would rise above.
            lower_least = NEVER if distance else 0
            lower_most = -lower_least
            for tallest in range(self.lowest_tallest[distance], size):
                least, most = NEVER, -NEVER
                if tallest >= self.lowest_tallest[distance + 1]:
                    at_least = target - self.most[after + tallest]
                    at_most = target - self.least[after + tallest]
                    low = max(at_least, lower_least + self.gains[tallest])
                    high = min(at_most, lower_most + self.gains[tallest])
                    if mask >> tallest & 1 and low <= high:  # this tower is the new tallest
                        least, most = low, high
                        allowed |= 1 << tallest
                    low = max(at_least, self.least[before + tallest])
                    high = min(at_most, self.most[before + tallest])
                    if distance and mask & ((1 << tallest) - 1) and low <= high:  # it is hidden
                        least, most = min(least, low), max(most, high)
                        allowed |= (1 << tallest) - 1
                self.least[after + tallest], self.most[after + tallest] = least, most
                if distance:
                    lower_least = min(lower_least, self.least[before + tallest])
                    lower_most = max(lower_most, self.most[before + tallest])
            if not board.keep(self.cells[distance], allowed):
                return False
        return True

    def bound_tallest(self) -> bool:
        """Fill in `lowest_tallest`. False if some of the first cells have too few digits.

        The towers passed are all different, and they include every digit that fits no later cell.
        """
        size = self.board.size
        offered = 0
        for passed in range(1, size + 1):
            offered |= self.masks[passed - 1]
            tall = offered
            for _ in range(passed - 1):
                tall &= tall - 1
            if tall == 0:
                return False
            self.lowest_tallest[passed] = bits.lowest(tall)
        missing_later = self.board.full
        for passed in range(size, 0, -1):
            if missing_later:
                needed = bits.highest(missing_later)
                self.lowest_tallest[passed] = max(self.lowest_tallest[passed], needed)
            missing_later &= ~self.masks[passed - 1]
        for passed in range(1, size):
            earlier = self.lowest_tallest[passed]
            self.lowest_tallest[passed + 1] = max(self.lowest_tallest[passed + 1], earlier)
        return True

    def bound_later_towers(self) -> None:
        """Going backward, bound what the towers after each state can add."""
        size = self.board.size
        last_state = size * size + size - 1  # every tower has been passed, the tallest included
        self.least[last_state] = self.most[last_state] = 0
        for distance in range(size - 1, 0, -1):
            mask = self.masks[distance]
            here, after = distance * size, (distance + 1) * size
            # Bounds for the case that the next tower is taller than `tallest`.
            rising_least, rising_most = NEVER, -NEVER
            for tallest in range(size - 1, self.lowest_tallest[distance] - 1, -1):
                least, most = rising_least, rising_most
                if tallest >= self.lowest_tallest[distance + 1]:
                    later_least = self.least[after + tallest]
                    later_most = self.most[after + tallest]
                    if mask & ((1 << tallest) - 1):  # the next tower can be hidden
                        least, most = min(least, later_least), max(most, later_most)
                    if mask >> tallest & 1:
                        rising_least = min(rising_least, later_least + self.gains[tallest])
                        rising_most = max(rising_most, later_most + self.gains[tallest])
                self.least[here + tallest], self.most[here + tallest] = least, most
