"""Loopy belief propagation: an estimate of how likely each digit is in each cell.

The estimates prove nothing. They only tell search which digit to try first, and on large Calcudoku
a few dozen sweeps usually get nearly every cell right.
"""

from skycage.kernel import bits, buffers
from skycage.kernel.board import MAX_HOUSES_PER_CELL
from skycage.kernel.network import Network
from skycage.kernel.propagator import SPREAD_PER_BIT

# A clue is left out if its spread is greater, or if it proves to have more fillings than this.
MAX_SPREAD = 26 * SPREAD_PER_BIT
MAX_FILLINGS = 100_000
# Clues are left out once the fillings kept have this many digits in all.
MAX_ENTRIES = 3_000_000
# These keep a message away from 0 and from infinity, so that any belief can still be revised.
SLIGHT = 1e-6
MAX_CLAIM = 1e4
# The share of its old value that a claim keeps in a sweep, as an exponent. It stops oscillation.
DAMPING = 0.3
# What a sweep costs for each digit of a filling, and for each claim.
WORK_PER_ENTRY = 1
WORK_PER_CLAIM = 30


class Beliefs:
    """Passes messages between groups of cells and the houses that they lie in.

    A *group* is a clue with its fillings, or a cell that is in no such clue. Groups do not overlap.
    A *part* is the cells that a group has in one house. The parts of a house compete for each
    digit, because exactly one of them holds it:

    - A part's *claim* to a digit is the odds that it holds the digit, were it not for this house.
    - The house's *offer* of the digit to a part is 1 over the sum of the other parts' claims.
    - A filling weighs the product of the offers that it takes up. A cell's belief in a digit is the
      share of the weight that lies in fillings with that digit there.

    The network has to be propagated, and must stay so until `add_lone_cells` has been called.
    """

    def __init__(self, network: Network) -> None:
        self.network = network
        self.board = board = network.board
        size, cells = board.size, board.cell_count
        most_parts = MAX_HOUSES_PER_CELL * cells
        # Each group has a run of `members`, of `entries` and of the parts, up to the next one's.
        self.group_count = 0
        self.member_start = buffers.integers(cells + 1)
        self.entry_start = buffers.integers(cells + 1)
        self.part_start = buffers.integers(cells + 1)
        self.members = buffers.integers(cells)
        self.is_grouped = buffers.integers(cells)
        # The fillings, one after another. An entry is `cell * size + digit`.
        self.entries = buffers.integers(16 * cells)
        # For each part, its house and the digits that it can hold.
        self.house_of_part = buffers.integers(most_parts)
        self.digits_of_part = buffers.integers(most_parts)
        # For each cell, its `part_count` parts, from `cell * MAX_HOUSES_PER_CELL`.
        self.parts_of_cell = buffers.integers(most_parts)
        self.part_count = buffers.integers(cells)

        # These have a number for each digit of each part, house or cell.
        self.claims = buffers.reals(most_parts * size)
        self.offers = buffers.reals(most_parts * size)
        self.shares = buffers.reals(most_parts * size)  # the belief that the part holds the digit
        self.claim_sums = buffers.reals(board.house_count * size)
        self.weights = buffers.reals(cells * size)  # the product of the cell's offers
        self.beliefs = buffers.reals(cells * size)
        # For each cell, the bit of its likeliest digit.
        self.guesses = buffers.integers(cells)

    def add_clue(self, clue: int) -> bool:
        """Make a group of a clue. False if it overlaps a group, or has too many fillings."""
        board, network, tables = self.board, self.network, self.network.tables
        first = board.scope_start[clue]
        length = board.scope_start[clue + 1] - first
        end = self.entry_start[self.group_count]
        for place in range(length):
            if self.is_grouped[board.scope[first + place]]:
                return False
        start, count = board.state[tables.start_slot(clue)], board.state[tables.count_slot(clue)]
        if count == 0 and end < MAX_ENTRIES and network.focus(clue) <= MAX_SPREAD:
            start = tables.top
            count = tables.build(clue, network.propagators[clue], MAX_FILLINGS)
            tables.top = start  # the network is not to keep this table
        if count <= 0 or end + count * length > MAX_ENTRIES:
            return False
        self.reserve(end + count * length)
        width = tables.width(clue)
        for filling in range(count):
            for place in range(length):
                digit = tables.digit_at(start + filling * width, place)
                self.entries[end] = board.scope[first + place] * board.size + digit
                end += 1
        for place in range(length):
            self.members[self.member_start[self.group_count] + place] = board.scope[first + place]
        self.close_group(length, end)
        return True

    def add_lone_cells(self) -> None:
        """Make a group of each cell that is in none. This completes the groups."""
        board = self.board
        for cell in range(board.cell_count):
            if not self.is_grouped[cell]:
                end = self.entry_start[self.group_count]
                self.reserve(end + board.size)
                for digit in range(board.size):
                    self.entries[end] = cell * board.size + digit
                    end += board.state[cell] >> digit & 1
                self.members[self.member_start[self.group_count]] = cell
                self.close_group(1, end)
        self.relax(0.0)

    def reserve(self, length: int) -> None:
        if length > len(self.entries):
            self.entries = buffers.grown(self.entries, length)

    def close_group(self, length: int, entry_end: int) -> None:
        """Finish the group whose members and entries were just written, and find its parts."""
        board, group = self.board, self.group_count
        end = self.part_start[group]
        for index in range(self.member_start[group], self.member_start[group] + length):
            cell = self.members[index]
            self.is_grouped[cell] = True
            for house in range(board.house_count):
                if board.is_in_house(cell, house):
                    part = self.part_start[group]
                    while part < end and self.house_of_part[part] != house:
                        part += 1
                    end = max(end, part + 1)
                    self.house_of_part[part] = house
                    self.digits_of_part[part] |= board.state[cell]
                    self.parts_of_cell[cell * MAX_HOUSES_PER_CELL + self.part_count[cell]] = part
                    self.part_count[cell] += 1
        self.group_count += 1
        self.member_start[group + 1] = self.member_start[group] + length
        self.entry_start[group + 1], self.part_start[group + 1] = entry_end, end

    def relax(self, kept: float) -> None:
        """Draw all claims towards equality. `kept` is 1 to leave them, and 0 to forget them."""
        size = self.board.size
        equal = (1.0 / size) ** (1.0 - kept)
        for slot in range(self.board.house_count * size):
            self.claim_sums[slot] = 0.0
        for part in range(self.part_start[self.group_count]):
            for digit in range(size):
                if self.digits_of_part[part] >> digit & 1:
                    claim = self.claims[part * size + digit] ** kept * equal
                    self.claims[part * size + digit] = claim
                    self.claim_sums[self.house_of_part[part] * size + digit] += claim

    def sweep(self, caution: float) -> float:
        """Update each group in turn. Returns the confidence: the mean belief in the `guesses`.

        A claim is a belief with the house's own offer divided out, `caution` times over. On a tree
        1 would be exact. The grid's loops echo each message back, so a little more works better.
        """
        confidence = 0.0
        for group in range(self.group_count):
            self.collect_offers(group)
            confidence += self.share_out(group, self.weigh_fillings(group))
            self.stake_claims(group, caution)
        self.board.work += WORK_PER_ENTRY * self.entry_start[self.group_count]
        return confidence / self.board.cell_count

    def collect_offers(self, group: int) -> None:
        """Set the group's `offers` and `weights`, and clear its `shares` and `beliefs`."""
        size = self.board.size
        for part in range(self.part_start[group], self.part_start[group + 1]):
            sums = self.house_of_part[part] * size
            for digit in range(size):
                rivals = max(self.claim_sums[sums + digit] - self.claims[part * size + digit], 0.0)
                self.offers[part * size + digit] = 1.0 / (rivals + SLIGHT)
                self.shares[part * size + digit] = 0.0
        for index in range(self.member_start[group], self.member_start[group + 1]):
            cell = self.members[index]
            parts = cell * MAX_HOUSES_PER_CELL
            heaviest = 0.0
            for digit in range(size):
                weight = 1.0
                for slot in range(parts, parts + self.part_count[cell]):
                    weight *= self.offers[self.parts_of_cell[slot] * size + digit]
                self.weights[cell * size + digit] = weight
                heaviest = max(heaviest, weight)
            for entry in range(cell * size, (cell + 1) * size):
                self.weights[entry] /= heaviest  # or a product over many cells could overflow
                self.beliefs[entry] = 0.0

    def weigh_fillings(self, group: int) -> float:
        """Add each filling's weight to the `beliefs` in its digits. Returns the whole weight."""
        length = self.member_start[group + 1] - self.member_start[group]
        filling, end = self.entry_start[group], self.entry_start[group + 1]
        whole = 0.0
        while filling < end:
            weight = 1.0
            for index in range(filling, filling + length):
                weight *= self.weights[self.entries[index]]
            for index in range(filling, filling + length):
                self.beliefs[self.entries[index]] += weight
            whole += weight
            filling += length
        return whole or 1.0

    def share_out(self, group: int, whole: float) -> float:
        """Set the group's `shares` and `guesses`. Returns the sum of the beliefs in its guesses."""
        size = self.board.size
        confidence = 0.0
        for index in range(self.member_start[group], self.member_start[group + 1]):
            cell = self.members[index]
            parts = cell * MAX_HOUSES_PER_CELL
            greatest = 0.0
            for digit in range(size):
                belief = self.beliefs[cell * size + digit] / whole
                for slot in range(parts, parts + self.part_count[cell]):
                    self.shares[self.parts_of_cell[slot] * size + digit] += belief
                if belief > greatest:
                    greatest, self.guesses[cell] = belief, 1 << digit
            confidence += greatest
        return confidence

    def stake_claims(self, group: int, caution: float) -> None:
        """Update the group's `claims`, and their sums."""
        size = self.board.size
        for part in range(self.part_start[group], self.part_start[group + 1]):
            digits = self.digits_of_part[part]
            self.board.work += WORK_PER_CLAIM * bits.count(digits)
            while digits:
                digit = bits.lowest(digits)
                digits &= digits - 1
                slot = part * size + digit
                odds = self.shares[slot] / max(1.0 - self.shares[slot], SLIGHT)
                fresh = min(max(odds / self.offers[slot] ** caution, SLIGHT * SLIGHT), MAX_CLAIM)
                old = self.claims[slot]
                self.claims[slot] = claim = fresh * (old / fresh) ** DAMPING
                self.claim_sums[self.house_of_part[part] * size + digit] += claim - old
