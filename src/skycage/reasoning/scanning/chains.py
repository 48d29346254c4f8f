"""The scanner for either-or chains, which Sudoku players call alternating inference chains."""

from skycage.kernel import bits, buffers
from skycage.reasoning.scanning.fillings import Fillings
from skycage.reasoning.scanning.scanner import Scanner

# In place of a house, for an either-or between the two digits of one cell.
IN_CELL = -1


class Chain(Scanner):
    """An either-or is a cell with two digits left, or a digit with two places left in a house.

    In a chain of up to `width` of them, the second side of each rules out the first of the next.
    So the very first side or the very last is true, and what clashes with both is out.
    A candidate is numbered cell * size + digit.
    """

    def __init__(self, fillings: Fillings, width: int) -> None:
        Scanner.__init__(self, fillings, width)
        candidates = self.pencil.cell_count * self.size
        room = 2 * (self.pencil.cell_count + self.board.house_count * self.size)
        # A link is an either-or read from one of its sides, so each is listed twice. For each link:
        # its first side, its house, and the next link with the same first side.
        self.sides = buffers.integers(room)
        self.houses = buffers.integers(room)
        self.next_link = buffers.integers(room)
        # For each candidate, the first link that starts from it, or -1.
        self.first_link = buffers.integers(candidates)
        # The breadth-first search: the link before each link, its chain's length, and the queue.
        self.parents = buffers.integers(room)
        self.lengths = buffers.integers(room)
        self.queue = buffers.integers(room)
        # For each candidate, the last starting link whose first side was found to clash with it.
        self.near_start = buffers.integers(candidates)
        self.clashes = buffers.integers(6 * self.size)
        self.link_count = 0

    def scan(self) -> None:
        self.list_links()
        for start in range(self.link_count):
            self.explore(start)

    def list_links(self) -> None:
        size = self.size
        self.link_count = 0
        for candidate in range(self.pencil.cell_count * size):
            self.first_link[candidate] = self.near_start[candidate] = -1
        for cell in range(self.pencil.cell_count):
            mask = self.open_mask(cell)
            if bits.count(mask) == 2:
                self.link(
                    cell * size + bits.lowest(mask), cell * size + bits.highest(mask), IN_CELL
                )
        for house in range(self.board.house_count):
            for digit in range(size):
                places = 0
                for place in range(size):
                    places |= (self.open_mask(self.house_cell(house, place)) >> digit & 1) << place
                if bits.count(places) == 2:
                    one = self.house_cell(house, bits.lowest(places))
                    other = self.house_cell(house, bits.highest(places))
                    self.link(one * size + digit, other * size + digit, house)

    def link(self, one: int, other: int, house: int) -> None:
        """Link n leads from `sides[n]` to `sides[n ^ 1]`."""
        self.sides[self.link_count], self.sides[self.link_count + 1] = one, other
        for link in range(self.link_count, self.link_count + 2):
            self.houses[link] = house
            self.next_link[link] = self.first_link[self.sides[link]]
            self.first_link[self.sides[link]] = link
        self.link_count += 2

    def list_clashes(self, candidate: int) -> int:
        """Put in `clashes` the candidates that this one rules out. Returns how many."""
        cell, digit = candidate // self.size, candidate % self.size
        count = 0
        for other in range(self.size):
            self.clashes[count] = cell * self.size + other
            count += self.open_mask(cell) >> other & (other != digit)
        for index in range(self.board.peer_start[cell], self.board.peer_start[cell + 1]):
            self.clashes[count] = self.board.peers[index] * self.size + digit
            count += self.open_mask(self.board.peers[index]) >> digit & 1
        return count

    def explore(self, start: int) -> None:
        """Breadth first, so that each end is reached by its shortest chain."""
        for index in range(self.list_clashes(self.sides[start])):
            self.near_start[self.clashes[index]] = start
        for link in range(self.link_count):
            self.lengths[link] = 0
        self.queue[0], self.lengths[start] = start, 1
        head, tail = 0, 1
        while head < tail and self.is_cheap_enough(self.lengths[self.queue[head]] - 1):
            link = self.queue[head]
            head += 1
            count = self.list_clashes(self.sides[link ^ 1])
            victims = 0
            for index in range(count):
                victims += self.near_start[self.clashes[index]] == start
                onward = (
                    self.first_link[self.clashes[index]] if self.lengths[link] < self.width else -1
                )
                while onward >= 0:
                    if self.lengths[onward] == 0:
                        self.lengths[onward], self.parents[onward] = self.lengths[link] + 1, link
                        self.queue[tail] = onward
                        tail += 1
                    onward = self.next_link[onward]
            if victims and link != start and self.is_cheap_enough(self.lengths[link] - 1):
                self.write_down(start, link, count)

    def write_down(self, start: int, link: int, clash_count: int) -> None:
        size = self.size
        deduction = self.record(self.lengths[link] - 1)
        deduction.size += 1
        for _ in range(self.lengths[link]):
            side, house = self.sides[link], self.houses[link]
            other = self.sides[link ^ 1]
            pair = ((side // size, side % size), (other // size, other % size))
            deduction.links = pair + deduction.links
            if house == IN_CELL:
                deduction.reads.append((side // size, self.pencil.full))
            for place in range(0 if house == IN_CELL else size):
                deduction.reads.append((self.house_cell(house, place), 1 << side % size))
            link = self.parents[link]
        for index in range(clash_count):
            if self.near_start[self.clashes[index]] == start:
                deduction.removals.append(
                    (self.clashes[index] // size, 1 << self.clashes[index] % size)
                )
