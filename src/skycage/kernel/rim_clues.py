"""The rim clues at both ends of one line, filtered together.

The near end is the one at place 0. Each end wants a target sum from the towers that it sees, and
each digit has a gain that it adds when it is seen: 1 for an ordinary clue, which counts towers.
"""

from collections.abc import Sequence

from skycage.kernel import bits, buffers
from skycage.kernel.board import Board
from skycage.kernel.propagator import SPREAD_PER_BIT, Propagator
from skycage.kernel.rim_bounds import RimBounds

# The gain of each digit, and the target. An end without a clue is all zeros.
End = tuple[Sequence[int], int]

# The exact filter prunes as much as a table would, so a line is listed only when it is nearly full.
TABLE_LIMIT = 32
FIRST_CEILING = 10 * SPREAD_PER_BIT
# The exact filter has a word for every set of digits, which is half a megabyte at this size.
MAX_EXACT_SIZE = 16
# It gives up after reaching this many sets. A line of up to 12 cells has no more.
MAX_SETS = 4096
# In search, a longer line is faster with the loose filter until only this many cells are open.
FEW_OPEN_CELLS = 8
# It keeps a set of sums as the bits of one word, so targets and gains have to be below this.
SUM_LIMIT = 64
# What it costs to walk through one set, forward and back.
WORK_PER_SET = 20


class RimClues(Propagator):
    """An exact filter, by dynamic programming over the sets of digits that fill the first places.

    The next tower is seen from the near end if it is taller than all of that set, and from the far
    end if it is taller than all the digits still unused. So how the set was arranged matters only
    through the sum so far, and each set carries a bit mask of its possible running sums. These are
    the near end's until the tallest tower, which hides the rest, and from then on the far end's.

    When the sets are too many or the sums too large, `RimBounds` filters each end loosely instead.

    A definition is an index into `terms`, which has the near end's target and gains, then the far
    end's, and then whether all those numbers suit the exact filter.
    """

    def __init__(self, board: Board) -> None:
        Propagator.__init__(self, board, table_limit=TABLE_LIMIT, first_ceiling=FIRST_CEILING)
        size = board.size
        self.terms = buffers.integers(256)
        self.term_count = 0
        self.end_length = 1 + size  # the terms of one end
        self.bounds = RimBounds(board)
        self.most_open = size  # the exact filter is not tried on a line with more open cells
        self.set_limit = min(1 << size, MAX_SETS) if size <= MAX_EXACT_SIZE else 0

        # The `set_count` sets that the last walk reached, as masks, smallest first. Those of k
        # digits start at `layer_start[k]`.
        self.sets = buffers.integers(self.set_limit + size + 1)
        self.set_count = 0
        self.layer_start = buffers.integers(size + 2)
        # For every mask of digits, its running sums. This is 0 unless the mask is among `sets`.
        self.sums = buffers.words(1 << size if self.set_limit else 1)
        # For each place, the digits that are in some filling.
        self.allowed = buffers.integers(size)

        # Scratch for listing: whether `sums` can guide it, and for each place the set of digits
        # chosen before it and their running sum, as a single bit.
        self.walked = False
        self.used = buffers.integers(size + 1)
        self.running = buffers.words(size + 1)

    def prepare_for_search(self) -> None:
        """Filter long lines for speed, where the reasoner would have them filtered exactly."""
        self.bounds.counts_digits = True
        if self.set_limit < 1 << self.board.size:
            self.most_open = FEW_OPEN_CELLS

    def define(self, near: End, far: End) -> int:
        """Store the clues at the two ends of a line, and return their definition."""
        definition = self.term_count
        (near_gains, near_target), (far_gains, far_target) = near, far
        terms = [near_target, *near_gains, far_target, *far_gains]
        terms.append(min(terms) >= 0 and max(terms) < SUM_LIMIT)
        self.term_count += len(terms)
        if self.term_count > len(self.terms):
            self.terms = buffers.grown(self.terms, self.term_count)
        for index in range(definition, self.term_count):
            self.terms[index] = terms[index - definition]
        return definition

    def near_end(self) -> int:
        """Where the terms of the near end start, for the line in focus."""
        return self.definition

    def far_end(self) -> int:
        return self.definition + self.end_length

    def target(self, end: int) -> int:
        return self.terms[end]

    def gain(self, end: int, digit: int) -> int:
        return self.terms[end + 1 + digit]

    def sums_fit_in_word(self, definition: int) -> bool:
        return self.terms[definition + 2 * self.end_length] != 0

    def is_always_exact(self, definition: int) -> bool:
        """Whether `narrow` never has to fall back on the loose filter for this definition."""
        return self.set_limit == 1 << self.board.size and self.sums_fit_in_word(definition)

    def narrow(self) -> bool:
        board = self.board
        if self.walk_forward():
            self.walk_back()
            for place in range(board.size):
                if not board.keep(board.scope[self.first + place], self.allowed[place]):
                    return False
            return True
        return self.narrow_loosely()

    def narrow_loosely(self) -> bool:
        """Filter from each end by bounds alone. False on a contradiction."""
        if not self.bound_end(self.near_end(), 0, 1):
            return False
        return self.bound_end(self.far_end(), self.board.size - 1, -1)

    def bound_end(self, end: int, start: int, step: int) -> bool:
        """Filter loosely from the end that sees place `start` first, then `start + step`."""
        board, bounds = self.board, self.bounds
        for distance in range(board.size):
            place = start + step * distance
            bounds.cells[distance] = board.scope[self.first + place]
            bounds.masks[distance] = self.masks[place]
        for digit in range(board.size):
            bounds.gains[digit] = self.gain(end, digit)
        return bounds.narrow(self.target(end))

    def advance(self, sums: int, used: int, digit: int) -> int:
        """The running sums after `digit` follows the digits in `used`."""
        size = self.board.size
        near, far = self.near_end(), self.far_end()
        if used >> (size - 1):  # past the tallest tower
            seen = (1 << digit) > (self.board.full ^ used ^ (1 << digit))
            return sums << self.gain(far, digit) if seen else sums
        if (1 << digit) > used:
            sums <<= self.gain(near, digit)
        if digit == size - 1:  # the near sum has to be complete, and the far one begins
            return (sums >> self.target(near) & 1) << self.gain(far, digit)
        return sums

    def retreat(self, sums: int, used: int, digit: int) -> int:
        """The running sums from which `advance` leads into `sums`."""
        size = self.board.size
        near, far = self.near_end(), self.far_end()
        if used >> (size - 1):  # past the tallest tower
            seen = (1 << digit) > (self.board.full ^ used ^ (1 << digit))
            return sums >> self.gain(far, digit) if seen else sums
        if digit == size - 1:
            sums = (sums >> self.gain(far, digit) & 1) << self.target(near)
        return sums >> self.gain(near, digit) if (1 << digit) > used else sums

    def walk_forward(self) -> bool:
        """Find the sums that each set can be reached with. False if the exact filter gives up."""
        size = self.board.size
        if self.set_limit == 0 or not self.sums_fit_in_word(self.definition):
            return False
        open_count = 0
        for place in range(size):
            open_count += self.masks[place] & (self.masks[place] - 1) != 0
        if open_count > self.most_open:
            return False
        for index in range(self.set_count):
            self.sums[self.sets[index]] = 0
        self.sums[0] = 1  # the empty set has the sum 0
        self.set_count = count = 1
        reach = max(self.target(self.near_end()), self.target(self.far_end()))
        within_reach = (bits.wide(1) << reach) - 1 << 1 | 1  # the sums from 0 to `reach`
        for place in range(size):
            self.layer_start[place + 1] = count
            for index in range(self.layer_start[place], self.layer_start[place + 1]):
                used = self.sets[index]
                sums = self.sums[used]
                digits = self.masks[place] & ~used
                while digits:
                    following = used | digits & -digits
                    onward = self.advance(sums, used, bits.lowest(digits)) & within_reach
                    self.sets[count] = following
                    count += (self.sums[following] == 0) & (onward != 0)
                    self.sums[following] |= onward
                    digits &= digits - 1
                if count > self.set_limit:
                    self.set_count = count
                    return False
        self.set_count = count
        self.board.work += WORK_PER_SET * count
        return True

    def walk_back(self) -> None:
        """Keep only the sums that lead to both targets, and put their digits in `allowed`."""
        size = self.board.size
        self.sums[self.board.full] &= bits.wide(1) << self.target(self.far_end())
        for place in range(size - 1, -1, -1):
            allowed = 0
            for index in range(self.layer_start[place], self.layer_start[place + 1]):
                used = self.sets[index]
                useful = bits.wide(0)
                digits = self.masks[place] & ~used
                while digits:
                    digit = bits.lowest(digits)
                    leading = self.retreat(self.sums[used | 1 << digit], used, digit)
                    leading &= self.sums[used]
                    useful |= leading
                    allowed |= (leading != 0) << digit
                    digits &= digits - 1
                self.sums[used] = useful
            self.allowed[place] = allowed

    def begin_listing(self) -> None:
        self.walked = self.walk_forward()
        if self.walked:
            self.walk_back()
        self.running[0] = 1

    def choices(self, place: int, digits: int) -> int:
        """After a walk, exactly the digits that lead to a filling.

        Without one, any digit may follow, and the line is tested when its last digit is forced.
        """
        if not self.walked:
            if digits and place + 1 == self.length:
                self.chosen[place] = bits.lowest(digits)
                near, far = self.near_end(), self.far_end()
                if not (self.meets_target(near, 0, 1) and self.meets_target(far, place, -1)):
                    return 0
            return digits
        if place:
            used, digit = self.used[place - 1], self.chosen[place - 1]
            self.running[place] = self.advance(self.running[place - 1], used, digit)
            self.used[place] = used | 1 << digit
        used = self.used[place]
        found = 0
        while digits:
            digit = bits.lowest(digits)
            onward = self.advance(self.running[place], used, digit) & self.sums[used | 1 << digit]
            found |= (onward != 0) << digit
            digits &= digits - 1
        return found

    def meets_target(self, end: int, start: int, step: int) -> bool:
        """Whether the chosen digits satisfy the end that sees place `start` first."""
        seen, tallest = 0, -1
        for distance in range(self.length):
            digit = self.chosen[start + step * distance]
            if digit > tallest:
                seen, tallest = seen + self.gain(end, digit), digit
        return seen == self.target(end)
