"""Techniques that join distant parts of the grid."""

from skycage.kernel import bits, buffers
from skycage.reasoning.fillings import Fillings
from skycage.reasoning.technique import Technique

IN_CELL = -1
MAX_ARRANGEMENTS = 24


class Chain(Technique):
    """An either-or is a cell with two digits left, or a digit with two places left in a house.

    In a chain of up to `order` of them, the second side of each rules out the first of the next.
    So the very first side or the very last is true, and what clashes with both is out.
    A candidate is numbered cell * size + digit.
    """

    def __init__(self, name: str, fillings: Fillings, order: int) -> None:
        Technique.__init__(self, name, fillings, order)
        candidates = self.pencil.cell_count * self.size
        room = 2 * (self.pencil.cell_count + self.board.house_count * self.size)
        # Each either-or is listed from both sides, and linked to others with the same first side.
        self.sides = buffers.integers(room)
        self.houses = buffers.integers(room)
        self.next_link = buffers.integers(room)
        self.first_link = buffers.integers(candidates)
        self.parents = buffers.integers(room)
        self.lengths = buffers.integers(room)
        self.queue = buffers.integers(room)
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
        while head < tail and self.wins(self.lengths[self.queue[head]] - 1):
            link = self.queue[head]
            head += 1
            count = self.list_clashes(self.sides[link ^ 1])
            victims = 0
            for index in range(count):
                victims += self.near_start[self.clashes[index]] == start
                onward = (
                    self.first_link[self.clashes[index]] if self.lengths[link] < self.order else -1
                )
                while onward >= 0:
                    if self.lengths[onward] == 0:
                        self.lengths[onward], self.parents[onward] = self.lengths[link] + 1, link
                        self.queue[tail] = onward
                        tail += 1
                    onward = self.next_link[onward]
            if victims and link != start and self.wins(self.lengths[link] - 1):
                self.write_down(start, link, count)

    def write_down(self, start: int, link: int, clash_count: int) -> None:
        size = self.size
        links: list[tuple[int, int, int]] = []
        deduction = self.record(self.lengths[link] - 1, (links,))
        deduction.size += 1
        for _ in range(self.lengths[link]):
            side, house = self.sides[link], self.houses[link]
            links.insert(0, (side, self.sides[link ^ 1], house))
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


class TwoLines(Technique):
    """An arrangement of one line is out if it clashes with all those of a parallel line."""

    def __init__(self, name: str, fillings: Fillings) -> None:
        Technique.__init__(self, name, fillings)
        lines = 2 * self.size
        self.line_clues = buffers.integers(lines)
        self.counts = buffers.integers(lines)
        self.digits = buffers.integers(lines * MAX_ARRANGEMENTS * self.size)

    def load(self) -> bool:
        for line in range(2 * self.size):
            self.line_clues[line] = -1
        for clue in range(self.clues.sight_start, self.clues.count):  # pairs come last, and prevail
            sight = self.clues.sights(clue)[0]
            self.line_clues[sight.line + (self.size if sight.side in ("top", "bottom") else 0)] = (
                clue
            )
        return self.clues.sight_start < self.clues.count

    def position(self, line: int, place: int) -> int:
        """Where along the line a place of its clue lies."""
        is_reversed = self.clues.cell(self.line_clues[line], 0) != self.house_cell(line, 0)
        return self.size - 1 - place if is_reversed else place

    def scan(self) -> None:
        size = self.size
        for line in range(2 * size):
            clue = self.line_clues[line]
            self.counts[line] = 0 if clue < 0 else self.clues.list_fillings(clue, MAX_ARRANGEMENTS)
            for filling in range(self.counts[line]):
                start = (line * MAX_ARRANGEMENTS + filling) * size
                for place in range(size):
                    self.digits[start + self.position(line, place)] = self.clues.digit(
                        filling, place
                    )
        for line in range(2 * size):
            for other in range(line // size * size, (line // size + 1) * size):
                if other != line and self.counts[line] > 1 and self.counts[other] > 1:
                    self.compare(line, other)

    def compare(self, line: int, other: int) -> None:
        clue = self.line_clues[line]
        self.clear_support(clue)
        size = self.counts[other]
        for filling in range(self.counts[line]):
            start = (line * MAX_ARRANGEMENTS + filling) * self.size
            if self.has_partner(start, other):
                for place in range(self.size):
                    self.support[place] |= 1 << self.digits[start + self.position(line, place)]
            else:
                size += 1
        if size > self.counts[other] and self.narrows(clue) and self.wins(size):
            deduction = self.record(size, ())
            self.cite(deduction, clue)
            self.cite(deduction, self.line_clues[other])
            self.conclude(deduction, clue)

    def has_partner(self, start: int, other: int) -> bool:
        for filling in range(self.counts[other]):
            partner = (other * MAX_ARRANGEMENTS + filling) * self.size
            clashes = 0
            for position in range(self.size):
                clashes += self.digits[start + position] == self.digits[partner + position]
            if not clashes:
                return True
        return False
