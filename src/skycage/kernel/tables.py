"""Lists of a clue's fillings, and the exact propagation that they give."""

from skycage.kernel import bits, buffers
from skycage.kernel.board import Board
from skycage.kernel.propagator import Propagator


class Tables:
    """A filling is a few words of `size`-bit fields, so that one AND tests it.

    There is a field per cell, with its digit's bit set, and one per segment (two or more cells of
    the clue in one line), with the digits that the segment lacks. A digit that no filling lacks
    leaves the rest of the line; one that the rest of the line lacks kills the fillings without it.

    All tables live in one stack. Below `floor` they belong to the cache or to an earlier depth
    and are copied when filtered; a backtrack only has to move `top`.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        self.stack = buffers.words(4096)
        self.floor = self.top = 0
        size = self.board.size
        field_limit = self.board.cell_count + 2 * size
        self.word_of = buffers.integers(field_limit)
        self.shift_of = buffers.integers(field_limit)
        for field in range(field_limit):
            self.word_of[field] = field // (64 // size)
            self.shift_of[field] = field % (64 // size) * size
        self.dead = buffers.words(field_limit)
        self.seen = buffers.words(field_limit)
        self.confined = buffers.integers(2 * size)
        self.in_line = buffers.integers(2 * size)
        self.members = buffers.integers(2 * size)
        self.shared_lines = buffers.integers(2 * size)
        self.changed = buffers.integers(board.cell_count)
        self.untried = buffers.integers(board.cell_count)
        self.segment_start = buffers.integers(2)
        self.segments = buffers.integers(0)

    def find_segments(self, clue: int) -> int:
        """Record a new clue's segments, each a line and the places in it.

        Returns the clue's shape: which of its cells share a line. That and the rule decide the
        fillings and their fields, so clues of one shape can share a table. The number has a byte
        for each such line, and so identifies the shapes of up to eight cells only.
        """
        board = self.board
        size = board.size
        if clue + 2 > len(self.segment_start):
            self.segment_start = buffers.grown(self.segment_start, clue + 2)
        end = self.segment_start[clue]
        if 2 * (end + 2 * size) > len(self.segments):
            self.segments = buffers.grown(self.segments, 2 * (end + 2 * size))
        first = board.scope_start[clue]
        touched = bits.wide(0)
        for place in range(board.scope_start[clue + 1] - first):
            cell = board.scope[first + place]
            row, column = self.board.row_of[cell], self.board.column_of[cell]
            self.in_line[row] |= 1 << (column - size)
            self.in_line[column] |= 1 << row
            self.members[row] |= 1 << (place & 7)
            self.members[column] |= 1 << (place & 7)
            touched |= bits.wide(1) << row | bits.wide(1) << column
        shape = bits.wide(0)
        for index in range(self.sort_shared_lines(touched)):
            line = self.shared_lines[index]
            shape = shape << 8 | bits.wide(self.members[line])
            if self.in_line[line] != board.full:  # a whole line has no other cells to clear
                self.segments[2 * end], self.segments[2 * end + 1] = line, self.in_line[line]
                end += 1
        self.segment_start[clue + 1] = end
        while touched:
            self.in_line[bits.lowest(touched)] = self.members[bits.lowest(touched)] = 0
            touched &= touched - 1
        return shape

    def sort_shared_lines(self, lines: int) -> int:
        """Put in `shared_lines` those that hold several of the clue's cells. Returns how many.

        Sorting them by `members` gives a shape the same fields wherever it lies on the grid.
        """
        count = 0
        while lines:
            line = bits.lowest(lines)
            lines &= lines - 1
            if self.in_line[line] & (self.in_line[line] - 1):
                slot = count
                while slot and self.members[self.shared_lines[slot - 1]] > self.members[line]:
                    self.shared_lines[slot] = self.shared_lines[slot - 1]
                    slot -= 1
                self.shared_lines[slot] = line
                count += 1
        return count

    def width(self, clue: int) -> int:
        """The words in each of a clue's fillings."""
        fields = self.board.scope_start[clue + 1] - self.board.scope_start[clue]
        fields += self.segment_start[clue + 1] - self.segment_start[clue]
        return self.word_of[fields - 1] + 1

    def reserve(self, length: int) -> None:
        if self.top + length > len(self.stack):
            self.stack = buffers.grown(self.stack, self.top + length)

    def build(self, clue: int, rule: Propagator, limit: int) -> int:
        """List on the stack the fillings of the focused clue. Returns how many; -1 for too many."""
        board = self.board
        width = self.width(clue)
        self.reserve(limit * width)
        rule.begin_listing()
        count = place = 0
        patience = 8 * limit + rule.length
        self.untried[0] = rule.choices(0, rule.masks[0])
        while place >= 0:
            if self.untried[place] == 0:
                place -= 1
                if place >= 0:
                    self.toggle(rule, place)
                continue
            rule.chosen[place] = bits.lowest(self.untried[place])
            self.untried[place] &= self.untried[place] - 1
            patience -= 1
            if patience < 0 or (count == limit and place + 1 == rule.length):
                count = -1
                break
            self.toggle(rule, place)
            if place + 1 == rule.length:
                self.pack(clue, rule, self.top + count * width, width)
                count += 1
                self.toggle(rule, place)
            else:
                place += 1
                cell = board.scope[rule.first + place]
                taken = (
                    self.in_line[self.board.row_of[cell]] | self.in_line[self.board.column_of[cell]]
                )
                self.untried[place] = rule.choices(place, rule.masks[place] & ~taken)
        board.work += 10 * (8 * limit + rule.length - patience)
        for earlier in range(place):
            self.toggle(rule, earlier)
        self.top += max(count, 0) * width
        return count

    def toggle(self, rule: Propagator, place: int) -> None:
        """Enter the digit chosen at a place in its two lines, or take it out again."""
        cell = self.board.scope[rule.first + place]
        self.in_line[self.board.row_of[cell]] ^= 1 << rule.chosen[place]
        self.in_line[self.board.column_of[cell]] ^= 1 << rule.chosen[place]

    def pack(self, clue: int, rule: Propagator, start: int, width: int) -> None:
        for word in range(width):
            self.stack[start + word] = 0
        for field in range(rule.length):
            shift = self.shift_of[field] + rule.chosen[field]
            self.stack[start + self.word_of[field]] |= bits.wide(1) << shift
        field = rule.length
        for slot in range(self.segment_start[clue], self.segment_start[clue + 1]):
            lacking = bits.wide(self.board.full ^ self.in_line[self.segments[2 * slot]])
            self.stack[start + self.word_of[field]] |= lacking << self.shift_of[field]
            field += 1

    def field(self, index: int) -> int:
        """What the surviving fillings have in one field."""
        return self.seen[self.word_of[index]] >> self.shift_of[index] & self.board.full

    def narrow(self, clue: int) -> bool:
        """Drop the fillings that the board rules out, then the candidates in none of the rest."""
        board = self.board
        first = board.scope_start[clue]
        length = board.scope_start[clue + 1] - first
        segment = self.segment_start[clue]
        segment_count = self.segment_start[clue + 1] - segment
        width = self.word_of[length + segment_count - 1] + 1
        for word in range(width):
            self.dead[word] = 0
        for place in range(length):
            absent = bits.wide(board.full ^ board.state[board.scope[first + place]])
            self.dead[self.word_of[place]] |= absent << self.shift_of[place]
        for index in range(segment_count):
            slot = 2 * (segment + index)
            self.confined[index] = board.confined(self.segments[slot], self.segments[slot + 1])
            shifted = bits.wide(self.confined[index]) << self.shift_of[length + index]
            self.dead[self.word_of[length + index]] |= shifted
        if not self.sift(board.cell_count + 2 * clue, width):
            return False
        changed = 0
        for place in range(length):
            self.changed[changed] = place
            changed += board.state[board.scope[first + place]] != self.field(place)
        for index in range(changed):
            board.keep(board.scope[first + self.changed[index]], self.field(self.changed[index]))
        for index in range(segment_count):
            slot = 2 * (segment + index)
            needed = board.full & ~self.field(length + index) & ~self.confined[index]
            if needed and not board.clear_outside(
                self.segments[slot], self.segments[slot + 1], needed
            ):
                return False
        return True

    def sift(self, entry: int, width: int) -> bool:
        """Filter the table at `board.state[entry]` by `dead`, and OR the survivors into `seen`."""
        board = self.board
        source, count = board.state[entry], board.state[entry + 1]
        board.work += 30 + count * width
        start = source
        if source < self.floor:
            self.reserve(count * width)
            start = self.top
        end = start
        if width == 1:  # the usual case, so it is done in one pass
            dead, seen = self.dead[0], bits.wide(0)
            for index in range(source, source + count):
                filling = self.stack[end] = self.stack[index]
                alive = bits.wide(filling & dead == 0)
                seen |= filling * alive
                end += alive
            self.seen[0] = seen
        else:
            end = self.sift_wide(source, count, start, width)
        if end - start < count * width:
            self.top = max(self.top, end)
            board.state[entry] = start
            board.state[entry + 1] = end - start if width == 1 else (end - start) // width
        return end > start

    def sift_wide(self, source: int, count: int, start: int, width: int) -> int:
        """Copy the surviving fillings of several words each to `start`. Returns their end."""
        end = start
        first_dead, second_dead = self.dead[0], self.dead[1]
        for index in range(count):
            filling = source + index * width
            first, second = self.stack[filling], self.stack[filling + 1]
            self.stack[end], self.stack[end + 1] = first, second
            clash = first & first_dead | second & second_dead
            for word in range(2, width):
                self.stack[end + word] = self.stack[filling + word]
                clash |= self.stack[end + word] & self.dead[word]
            end += width * (clash == 0)
        for word in range(width):
            seen = bits.wide(0)
            filling = start + word
            while filling < end:
                seen |= self.stack[filling]
                filling += width
            self.seen[word] = seen
        return end

    def fillings(self, clue: int) -> list[tuple[int, ...]] | None:
        """A clue's table as digits, or None if it has none yet."""
        board = self.board
        start = board.state[board.cell_count + 2 * clue]
        count = board.state[board.cell_count + 2 * clue + 1]
        length = board.scope_start[clue + 1] - board.scope_start[clue]
        width = self.width(clue)
        fillings = []
        for index in range(count):
            for word in range(width):
                self.seen[word] = self.stack[start + index * width + word]
            digits = [bits.lowest(self.field(place)) for place in range(length)]
            fillings.append(tuple(digits))
        return fillings or None
