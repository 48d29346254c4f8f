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

# The fields of a total's record. WEIGHTS is the first of `size` fields, one for each digit.
LEAST = 0
GREATEST = 1
STEP = 2
ENDS_OPTION = 3
WEIGHTS = 4

# What it costs `choices` to check one total.
WORK_PER_CHECK = 10
# What `bound` costs for each digit and cell. Its sorting and its lines count as two more cells.
WORK_PER_CANDIDATE = 4
OVERHEAD_CELLS = 2


class Totals(Propagator):
    """Bounds propagation for weighted sums, which also knows that a line repeats no digit.

    A definition is an index into `terms`, where there is a count of totals and then a record for
    each. A cage's *part* of a line is the cells that it has there.

    `narrow` is loose. It tries each option on a copy of the masks, and keeps what any of them
    allows (constructive disjunction). It only reasons about upper bounds, because a lower bound is
    an upper bound on the negated weights.
    """

    def __init__(self, board: Board) -> None:
        Propagator.__init__(self, board)
        self.record_length = WEIGHTS + board.size
        self.terms = buffers.integers(1024)
        self.term_count = 0
        cells, lines = board.cell_count, 2 * board.size

        # Scratch for listing, with an entry for each place and total.
        self.partial = buffers.integers(64)  # the weight of the digits chosen before the place
        self.least_ahead = buffers.integers(64)  # the least that the places after it can add
        self.most_ahead = buffers.integers(64)  # the most that they can add

        # Scratch for `narrow`: how the cage lies in each line.
        self.inside = buffers.integers(lines)  # the positions of its part
        self.confined = buffers.integers(lines)  # the digits that fit nowhere else in the line
        # What the options tried so far have shown, leaving out those that cannot hold.
        self.allowed = buffers.integers(cells)  # for each place, the digits that some option allows
        self.needs = buffers.integers(lines)  # for each part, the digits that every option needs
        # The same for the one option that is being tried.
        self.trial = buffers.integers(cells)
        self.trial_needs = buffers.integers(lines)

        # Scratch for `bound`, which applies one side of one total.
        self.weights = buffers.integers(board.size)  # for each digit; negated for a lower bound
        self.by_weight = buffers.integers(board.size)  # the digits, lightest first
        self.lightest = buffers.integers(cells)  # for each place, its lightest candidate's weight
        # The rest describe each line's part. Its lightest set is the lightest choice of distinct
        # digits for it, and has to include the confined ones.
        self.offered = buffers.integers(lines)  # the digits that its cells can have
        self.picked = buffers.integers(lines)  # its lightest set, without the confined digits
        self.set_floor = buffers.integers(lines)  # the weight of its whole lightest set
        self.cell_floor = buffers.integers(lines)  # the sum of `lightest` over its places

    def define(self, options: Sequence[Sequence[Total]]) -> int:
        """Store a clue's options, and return its definition."""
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

    def total_count(self) -> int:
        """How many totals the clue in focus has, over all its options."""
        return self.terms[self.definition]

    def record_of(self, total: int) -> int:
        """Where the record of one of those totals starts in `terms`."""
        return self.definition + 1 + total * self.record_length

    def begin_listing(self) -> None:
        """Note, for each place and total, the least and the most that later cells can add."""
        count = self.total_count()
        if self.length * count > len(self.partial):
            self.partial = buffers.integers(self.length * count)
            self.least_ahead = buffers.integers(self.length * count)
            self.most_ahead = buffers.integers(self.length * count)
        for total in range(count):
            weights = self.record_of(total) + WEIGHTS
            least = most = 0
            self.partial[total] = 0
            for place in range(self.length - 1, -1, -1):
                self.least_ahead[place * count + total] = least
                self.most_ahead[place * count + total] = most
                digits = self.masks[place]
                low = high = self.terms[weights + bits.lowest(digits)]
                while digits:
                    weight = self.terms[weights + bits.lowest(digits)]
                    low, high = min(low, weight), max(high, weight)
                    digits &= digits - 1
                least += low
                most += high

    def choices(self, place: int, digits: int) -> int:
        """The digits that leave every total of some option within reach."""
        count = self.total_count()
        self.board.work += WORK_PER_CHECK * count
        found = 0  # the digits that fit an earlier option
        fitting = digits  # the others that fit the current option so far
        for total in range(count):
            record = self.record_of(total)
            weights = record + WEIGHTS
            slot = place * count + total
            if place:
                added = self.terms[weights + self.chosen[place - 1]]
                self.partial[slot] = self.partial[slot - count] + added
            least = self.terms[record + LEAST] - self.partial[slot] - self.most_ahead[slot]
            most = self.terms[record + GREATEST] - self.partial[slot] - self.least_ahead[slot]
            step = self.terms[record + STEP] if place + 1 == self.length else 1
            untried = fitting
            while untried:
                digit = bits.lowest(untried)
                untried &= untried - 1
                weight = self.terms[weights + digit]
                misfit = (weight < least) | (weight > most)
                if step > 1 and (weight - least) % step:
                    misfit = True
                fitting ^= misfit << digit
            if self.terms[record + ENDS_OPTION]:
                found |= fitting
                fitting = digits & ~found
        return found

    def narrow(self) -> bool:
        """Keep the candidates that some option allows. False on a contradiction.

        A digit that every option needs in the cage's part of a line leaves the rest of the line.
        """
        board = self.board
        lines = 2 * board.size
        self.survey_lines()
        for place in range(self.length):
            self.allowed[place] = 0
        for line in range(lines):
            self.needs[line] = board.full
        record, end = self.record_of(0), self.record_of(self.total_count())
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
        """Merge the option at `record` into `allowed` and `needs`. Returns the next one's start."""
        board = self.board
        for place in range(self.length):
            self.trial[place] = self.masks[place]
        for line in range(2 * board.size):
            self.trial_needs[line] = 0
        possible = True
        last = 0
        while not last:
            possible = possible and self.bound(record, 1) and self.bound(record, -1)
            last = self.terms[record + ENDS_OPTION]
            record += self.record_length
        if possible:
            for place in range(self.length):
                self.allowed[place] |= self.trial[place]
            for line in range(2 * board.size):
                self.needs[line] &= self.trial_needs[line]
        return record

    def bound(self, record: int, sign: int) -> bool:
        """Narrow `trial` by a total's upper bound (sign 1) or its lower bound (sign -1).

        Returns False if the bound cannot be met.
        """
        size = self.board.size
        self.board.work += WORK_PER_CANDIDATE * size * (self.length + OVERHEAD_CELLS)
        for digit in range(size):  # an insertion sort
            weight = self.weights[digit] = sign * self.terms[record + WEIGHTS + digit]
            index = digit
            while index and self.weights[self.by_weight[index - 1]] > weight:
                self.by_weight[index] = self.by_weight[index - 1]
                index -= 1
            self.by_weight[index] = digit
        limit = self.terms[record + GREATEST] if sign > 0 else -self.terms[record + LEAST]
        return self.bound_by_lines(0, limit) and self.bound_by_lines(size, limit)

    def bound_by_lines(self, first_line: int, limit: int) -> bool:
        """Cut the cage into rows (`first_line` 0) or columns, and keep its weight within `limit`.

        A part weighs at least its cells' lightest candidates, and at least its lightest set. The
        greater of these two floors counts against the limit, and what all the parts leave is the
        slack that any one choice may use. A choice that is measured from the lower floor of its
        part may also use the gap between the two.
        """
        size = self.board.size
        for line in range(first_line, first_line + size):
            self.offered[line] = self.cell_floor[line] = 0
        for place in range(self.length):
            line = self.line_of(place, first_line)
            if self.inside[line] == self.board.full:  # a whole line always weighs the same
                self.offered[line] = self.board.full
                self.cell_floor[line] = size * self.weights[self.by_weight[0]]
                continue
            index = 0
            while not self.trial[place] >> self.by_weight[index] & 1:
                index += 1
            self.lightest[place] = self.weights[self.by_weight[index]]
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
        """A place's row if `first_line` is 0, and otherwise its column."""
        cell = self.board.scope[self.first + place]
        return self.board.column_of[cell] if first_line else self.board.row_of[cell]

    def up_to(self, weight: int) -> int:
        """The digits that weigh no more than this."""
        digits = self.board.full
        index = self.board.size - 1
        while index >= 0 and self.weights[self.by_weight[index]] > weight:
            digits ^= 1 << self.by_weight[index]
            index -= 1
        return digits

    def pick_lightest_set(self, line: int) -> bool:
        """Set a part's `picked` and `set_floor`. False if no set of distinct digits fits it."""
        confined = self.confined[line]
        missing = bits.count(self.inside[line]) - bits.count(confined)
        self.set_floor[line] = self.picked[line] = 0
        for index in range(self.board.size):
            digit = self.by_weight[index]
            if confined >> digit & 1:
                self.set_floor[line] += self.weights[digit]
            elif missing > 0 and self.offered[line] >> digit & 1:
                missing -= 1
                self.picked[line] |= 1 << digit
                self.set_floor[line] += self.weights[digit]
        return missing == 0 and confined & ~self.offered[line] == 0

    def limit_swaps(self, line: int, slack: int) -> None:
        """Find the digits that a part must have, and those that it cannot have.

        Any other set comes from the lightest by swapping picked digits for spare ones, and the
        extra weight has to fit in the slack. So a spare digit is out if it cannot replace even the
        heaviest picked one, and a picked digit stays if even the lightest spare cannot replace it.
        """
        picked = self.picked[line]
        spares = self.offered[line] & ~picked & ~self.confined[line]
        entering = 0  # the most that a spare digit may weigh
        staying = picked
        for index in range(self.board.size):
            digit = self.by_weight[index]
            if picked >> digit & 1:
                entering = self.weights[digit] + slack
            elif spares >> digit & 1:
                staying &= self.up_to(self.weights[digit] - slack - 1)
                break
        self.trial_needs[line] |= staying
        self.offered[line] &= ~spares | (self.up_to(entering) if picked else 0)
