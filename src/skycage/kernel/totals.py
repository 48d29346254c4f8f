"""Cages of any size, as bounds on weighted sums of their digits.

A total gives each digit a weight and bounds the sum of the weights in the cage: the digit itself
for a sum, a prime's exponent for a product. An option is a list of totals that must all hold, and
a clue holds if one of its options does.
"""

from collections.abc import Sequence

from skycage.kernel import bits, buffers
from skycage.kernel.board import Board
from skycage.kernel.propagator import Propagator

# The weights, the least and the greatest sum, and the step between the sums that are allowed.
Total = tuple[Sequence[int], int, int, int]


class Totals(Propagator):
    """A definition is its number of totals, then for each one a record in `terms`:

    least, greatest, step, whether it ends an option, and the weight of every digit.
    """

    def __init__(self, board: Board) -> None:
        Propagator.__init__(self, board, table_limit=1024)
        self.stride = 4 + board.size
        self.terms = buffers.integers(1024)
        self.term_count = 0
        self.partial = buffers.integers(64)
        self.ahead = buffers.integers(128)
        self.trial = buffers.integers(board.cell_count)
        self.allowed = buffers.integers(board.cell_count)
        self.lightest = buffers.integers(board.cell_count)
        self.weights = buffers.integers(board.size)
        self.order = buffers.integers(board.size)
        lines = 2 * board.size
        self.inside = buffers.integers(lines)
        self.confined = buffers.integers(lines)
        self.trial_needs = buffers.integers(lines)
        self.needs = buffers.integers(lines)
        self.offered = buffers.integers(lines)
        self.cell_floor = buffers.integers(lines)
        self.set_floor = buffers.integers(lines)
        self.picked = buffers.integers(lines)

    def define(self, options: Sequence[Sequence[Total]]) -> int:
        definition = self.term_count
        self.append(sum(map(len, options)))
        for option in options:
            for number, (weights, least, greatest, step) in enumerate(option, 1):
                for term in (least, greatest, step, number == len(option), *weights):
                    self.append(term)
        return definition

    def append(self, term: int) -> None:
        if self.term_count == len(self.terms):
            self.terms = buffers.grown(self.terms, self.term_count)
        self.terms[self.term_count] = term
        self.term_count += 1

    def begin_listing(self) -> None:
        """Note, for each place and total, the least and the most that later cells can add."""
        count = self.terms[self.definition]
        if self.length * count > len(self.partial):
            self.partial = buffers.integers(self.length * count)
            self.ahead = buffers.integers(2 * self.length * count)
        for total in range(count):
            weights = self.definition + 5 + total * self.stride
            least = most = 0
            self.partial[total] = 0
            for place in range(self.length - 1, -1, -1):
                self.ahead[2 * (place * count + total)] = least
                self.ahead[2 * (place * count + total) + 1] = most
                digits = self.masks[place]
                low = high = self.terms[weights + bits.lowest(digits)]
                while digits:
                    weight = self.terms[weights + bits.lowest(digits)]
                    low, high = min(low, weight), max(high, weight)
                    digits &= digits - 1
                least += low
                most += high

    def choices(self, place: int, digits: int) -> int:
        count = self.terms[self.definition]
        self.board.work += 10 * count
        found = 0
        fitting = digits
        for total in range(count):
            record = self.definition + 1 + total * self.stride
            slot = place * count + total
            if place:
                added = self.terms[record + 4 + self.chosen[place - 1]]
                self.partial[slot] = self.partial[slot - count] + added
            least = self.terms[record] - self.partial[slot] - self.ahead[2 * slot + 1]
            most = self.terms[record + 1] - self.partial[slot] - self.ahead[2 * slot]
            step = self.terms[record + 2] if place + 1 == self.length else 1
            untried = fitting
            while untried:
                digit = bits.lowest(untried)
                untried &= untried - 1
                weight = self.terms[record + 4 + digit]
                misfit = (weight < least) | (weight > most)
                if step > 1 and (weight - least) % step:
                    misfit = True
                fitting ^= misfit << digit
            if self.terms[record + 3]:
                found |= fitting
                fitting = digits & ~found
        return found

    def narrow(self) -> bool:
        """Keep what some option allows, and clear from a line what every option puts in it."""
        board = self.board
        lines = 2 * board.size
        self.survey_lines()
        for place in range(self.length):
            self.allowed[place] = 0
        for line in range(lines):
            self.needs[line] = board.full
        record = self.definition + 1
        end = record + self.terms[self.definition] * self.stride
        while record < end:
            record = self.try_option(record)
        for place in range(self.length):
            if not board.keep(board.scope[self.first + place], self.allowed[place]):
                return False
        for line in range(lines):
            needed = self.needs[line] & ~self.confined[line]
            if needed and not board.clear_outside(line, self.inside[line], needed):
                return False
        return True

    def survey_lines(self) -> None:
        """Find the cage's part of each line, and the digits that fit nowhere else in the line."""
        board = self.board
        size = board.size
        for line in range(2 * size):
            self.inside[line] = 0
        for index in range(self.first, self.first + self.length):
            row, column = board.row_of[board.scope[index]], board.column_of[board.scope[index]]
            self.inside[row] |= 1 << (column - size)
            self.inside[column] |= 1 << row
        for line in range(2 * size):
            if self.inside[line]:
                self.confined[line] = board.confined(line, self.inside[line])

    def try_option(self, record: int) -> int:
        """Add what one option allows to the findings. Returns where the next option starts."""
        board = self.board
        for place in range(self.length):
            self.trial[place] = self.masks[place]
        for line in range(2 * board.size):
            self.trial_needs[line] = 0
        possible = True
        last = 0
        while not last:
            possible = possible and self.bound(record, 1) and self.bound(record, -1)
            last = self.terms[record + 3]
            record += self.stride
        if possible:
            for place in range(self.length):
                self.allowed[place] |= self.trial[place]
            for line in range(2 * board.size):
                self.needs[line] &= self.trial_needs[line]
        return record

    def bound(self, record: int, sign: int) -> bool:
        """Apply a total's upper bound or, with the weights negated, its lower one."""
        size = self.board.size
        self.board.work += 4 * size * (self.length + 2)
        for digit in range(size):
            weight = self.weights[digit] = sign * self.terms[record + 4 + digit]
            rank = digit
            while rank and self.weights[self.order[rank - 1]] > weight:
                self.order[rank] = self.order[rank - 1]
                rank -= 1
            self.order[rank] = digit
        limit = self.terms[record + 1] if sign > 0 else -self.terms[record]
        return self.bound_by_lines(0, limit) and self.bound_by_lines(size, limit)

    def bound_by_lines(self, first_line: int, limit: int) -> bool:
        """Cut the cage into rows or into columns, and see how light each part can be.

        A part weighs at least its cells' lightest candidates, and at least its lightest set of
        distinct digits. What is left of the limit is the slack that any one choice may use.
        """
        size = self.board.size
        for line in range(first_line, first_line + size):
            self.offered[line] = self.cell_floor[line] = 0
        for place in range(self.length):
            line = self.line_of(place, first_line)
            if self.inside[line] == self.board.full:  # a whole line always weighs the same
                self.offered[line] = self.board.full
                self.cell_floor[line] = size * self.weights[self.order[0]]
                continue
            rank = 0
            while not self.trial[place] >> self.order[rank] & 1:
                rank += 1
            self.lightest[place] = self.weights[self.order[rank]]
            self.cell_floor[line] += self.lightest[place]
            self.offered[line] |= self.trial[place]
        slack = limit
        for line in range(first_line, first_line + size):
            if self.inside[line]:
                if not self.pick_lightest_set(line):
                    return False
                slack -= max(self.cell_floor[line], self.set_floor[line])
        if slack < 0:
            return False
        for line in range(first_line, first_line + size):
            if self.inside[line]:
                self.limit_swaps(line, slack + max(0, self.cell_floor[line] - self.set_floor[line]))
        for place in range(self.length):
            line = self.line_of(place, first_line)
            if self.inside[line] == self.board.full:
                continue
            spare = slack + max(0, self.set_floor[line] - self.cell_floor[line])
            self.trial[place] &= self.offered[line] & self.up_to(self.lightest[place] + spare)
            if self.trial[place] == 0:
                return False
        return True

    def line_of(self, place: int, first_line: int) -> int:
        cell = self.board.scope[self.first + place]
        return self.board.column_of[cell] if first_line else self.board.row_of[cell]

    def up_to(self, weight: int) -> int:
        """The digits that weigh no more than this."""
        digits = self.board.full
        rank = self.board.size - 1
        while rank >= 0 and self.weights[self.order[rank]] > weight:
            digits ^= 1 << self.order[rank]
            rank -= 1
        return digits

    def pick_lightest_set(self, line: int) -> bool:
        confined = self.confined[line]
        missing = bits.count(self.inside[line]) - bits.count(confined)
        self.set_floor[line] = self.picked[line] = 0
        for rank in range(self.board.size):
            digit = self.order[rank]
            if confined >> digit & 1:
                self.set_floor[line] += self.weights[digit]
            elif missing > 0 and self.offered[line] >> digit & 1:
                missing -= 1
                self.picked[line] |= 1 << digit
                self.set_floor[line] += self.weights[digit]
        return missing == 0 and confined & ~self.offered[line] == 0

    def limit_swaps(self, line: int, slack: int) -> None:
        """A digit enters or leaves the lightest set by a swap, which has to fit in the slack."""
        picked = self.picked[line]
        spares = self.offered[line] & ~picked & ~self.confined[line]
        entering = 0
        staying = picked
        for rank in range(self.board.size):
            digit = self.order[rank]
            if picked >> digit & 1:
                entering = self.weights[digit] + slack
            elif spares >> digit & 1:
                staying &= self.up_to(self.weights[digit] - slack - 1)
                break
        self.trial_needs[line] |= staying
        self.offered[line] &= ~spares | (self.up_to(entering) if picked else 0)
