"""The rim clues at both ends of one line."""

from collections.abc import Sequence

from skycage.kernel import bits, buffers
from skycage.kernel.board import Board
from skycage.kernel.propagator import Propagator

# What each digit adds when it is seen, and the sum wanted. A missing clue is all zeros.
View = tuple[Sequence[int], int]


class RimClues(Propagator):
    """A definition is the near view and then the far one, each its target and its gains.

    The exact filter walks over the sets of digits that can fill the first cells. The next tower
    is seen from the near end if it tops that set, and from the far end if it tops all the rest.
    A set carries a bit mask of running sums: the near one until the tallest tower, then the far.
    """

    def __init__(self, board: Board) -> None:
        Propagator.__init__(self, board, table_limit=32, first_ceiling=8 * 10)
        size = board.size
        self.terms = buffers.integers(256)
        self.term_count = 0
        self.set_limit = min(1 << size, 4096) if size <= 16 else 0
        self.sums = buffers.words(1 << size if self.set_limit else 1)
        self.sets = buffers.integers(self.set_limit + size + 1)
        self.set_count = 0
        self.layer_start = buffers.integers(size + 2)
        self.walked = False
        self.used = buffers.integers(size + 1)
        self.running = buffers.words(size + 1)
        self.allowed = buffers.integers(size)
        self.tallest = buffers.integers(size + 1)
        self.least = buffers.integers((size + 1) * size)
        self.most = buffers.integers((size + 1) * size)

    def define(self, near: View, far: View) -> int:
        definition = self.term_count
        terms = [near[1], *near[0], far[1], *far[0]]
        terms.append(min(terms) >= 0 and max(terms) < 64)  # whether sums fit in a bit mask
        self.term_count += len(terms)
        if self.term_count > len(self.terms):
            self.terms = buffers.grown(self.terms, self.term_count)
        for index, term in enumerate(terms):
            self.terms[definition + index] = term
        return definition

    def is_always_exact(self, definition: int) -> bool:
        size = self.board.size
        return self.set_limit == 1 << size and self.terms[definition + 2 * size + 2] != 0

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
        size = self.board.size
        far = self.definition + size + 1
        return self.bound_view(self.definition, 0, 1) and self.bound_view(far, size - 1, -1)

    def advance(self, sums: int, used: int, digit: int) -> int:
        """The running sums after `digit` follows the digits in `used`."""
        size = self.board.size
        near, far = self.definition, self.definition + size + 1
        if used >> (size - 1):
            seen = (1 << digit) > (self.board.full ^ used ^ (1 << digit))
            return sums << self.terms[far + 1 + digit] if seen else sums
        if (1 << digit) > used:
            sums <<= self.terms[near + 1 + digit]
        if digit == size - 1:
            return (sums >> self.terms[near] & 1) << self.terms[far + 1 + digit]
        return sums

    def retreat(self, sums: int, used: int, digit: int) -> int:
        """The running sums from which `advance` leads into `sums`."""
        size = self.board.size
        near, far = self.definition, self.definition + size + 1
        if used >> (size - 1):
            seen = (1 << digit) > (self.board.full ^ used ^ (1 << digit))
            return sums >> self.terms[far + 1 + digit] if seen else sums
        if digit == size - 1:
            sums = (sums >> self.terms[far + 1 + digit] & 1) << self.terms[near]
        return sums >> self.terms[near + 1 + digit] if (1 << digit) > used else sums

    def walk_forward(self) -> bool:
        """Find the sums that each set can be reached with. False if there are too many sets."""
        size = self.board.size
        if self.set_limit == 0 or not self.terms[self.definition + 2 * size + 2]:
            return False
        for index in range(self.set_count):
            self.sums[self.sets[index]] = 0
        self.sums[0] = 1
        self.set_count = count = 1
        reach = max(self.terms[self.definition], self.terms[self.definition + size + 1])
        within_reach = (bits.wide(1) << reach) - 1 << 1 | 1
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
        self.board.work += 20 * count
        return True

    def walk_back(self) -> None:
        """Keep only the sums that lead to both targets, and note the digits on the way."""
        size = self.board.size
        self.sums[self.board.full] &= bits.wide(1) << self.terms[self.definition + size + 1]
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

    def bound_view(self, view: int, start: int, step: int) -> bool:
        """A looser filter for one end, over (place, tallest so far), for lines of any length.

        Going back, `least` and `most` bound what later towers add. Going forward they are
        overwritten with the bounds of what has been seen, for the tallest towers that fit.
        """
        board = self.board
        size = board.size
        board.work += 2 * size * size * size
        self.bound_later_towers(view, start, step)
        target = self.terms[view]
        reached = 0
        for distance in range(size):
            before, after = distance * size, (distance + 1) * size
            allowed = following = 0
            mask = self.masks[start + step * distance]
            for top in range(size):
                low, high, fitting = 0, 0, 0
                if self.tallest[distance + 1] >> top & 1:
                    short, tall = target - self.most[after + top], target - self.least[after + top]
                    gain = self.terms[view + 1 + top]
                    if distance == 0 and mask >> top & 1 and short <= gain <= tall:
                        low, high, fitting = gain, gain, 1 << top
                    earlier = reached & ((2 << top) - 1)
                    while earlier:
                        below = bits.lowest(earlier)
                        earlier &= earlier - 1
                        digits = mask & ((1 << top) - 1 if below == top else 1 << top)
                        added = 0 if below == top else gain
                        least = max(short, self.least[before + below] + added)
                        most = min(tall, self.most[before + below] + added)
                        if digits and least <= most:
                            low = min(low, least) if fitting else least
                            high = max(high, most) if fitting else most
                            fitting |= digits
                self.least[after + top], self.most[after + top] = low, high
                following |= (fitting != 0) << top
                allowed |= fitting
            reached = following
            if not board.keep(board.scope[self.first + start + step * distance], allowed):
                return False
        return True

    def bound_later_towers(self, view: int, start: int, step: int) -> None:
        size = self.board.size
        self.tallest[size] = 1 << (size - 1)
        self.least[size * size + size - 1] = self.most[size * size + size - 1] = 0
        for distance in range(size - 1, 0, -1):
            mask = self.masks[start + step * distance]
            here, after = distance * size, (distance + 1) * size
            self.tallest[distance] = 0
            low, high, rising = 0, 0, False
            for top in range(size - 1, distance - 2, -1):
                onward = self.tallest[distance + 1] >> top & 1
                least, most = self.least[after + top], self.most[after + top]
                hiding = onward and mask & ((1 << top) - 1)
                if hiding or rising:
                    self.tallest[distance] |= 1 << top
                    self.least[here + top] = min(least if hiding else low, low if rising else least)
                    self.most[here + top] = max(most if hiding else high, high if rising else most)
                if onward and mask >> top & 1:
                    gain = self.terms[view + 1 + top]
                    low = min(low, least + gain) if rising else least + gain
                    high = max(high, most + gain) if rising else most + gain
                    rising = True

    def begin_listing(self) -> None:
        self.walked = self.walk_forward()
        if self.walked:
            self.walk_back()
        self.running[0] = 1

    def choices(self, place: int, digits: int) -> int:
        if not self.walked:
            if digits and place + 1 == self.length:
                self.chosen[place] = bits.lowest(digits)
                far = self.definition + place + 2
                if not (self.shows(self.definition, 0, 1) and self.shows(far, place, -1)):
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

    def shows(self, view: int, start: int, step: int) -> bool:
        seen, tallest = 0, -1
        for distance in range(self.length):
            digit = self.chosen[start + step * distance]
            if digit > tallest:
                seen, tallest = seen + self.terms[view + 1 + digit], digit
        return seen == self.terms[view]
