"""Tables of a clue's fillings, and exact propagation by simple tabular reduction (STR)."""

from skycage.kernel import bits, buffers
from skycage.kernel.board import Board
from skycage.kernel.propagator import Propagator

WORD_BITS = 64
# A shape has a byte for each line, so it can tell this many places apart.
SHAPE_PLACES = 8
# A listing may try this many digits for each filling allowed, so that dead ends cannot stall it.
TRIES_PER_FILLING = 8
# What it costs to try one digit in a listing.
WORK_PER_TRY = 10
# What it costs to filter a table, besides one unit for each of its words.
WORK_PER_SIFT = 30


class Tables:
    """A filling is a few words of `size`-bit fields, so that one AND per word tests it.

    There is a field per place, with its digit's bit set, and then one per segment, with the digits
    that the segment lacks. A digit that no filling lacks is taken from the rest of the line. A
    digit that fits nowhere in the rest of the line kills the fillings that lack it.

    All tables live in `stack[:top]`. Those below `floor` belong to the cache or to an earlier depth
    of the search, and never change: filtering copies their survivors to the top. Those above it are
    filtered in place. So a backtrack only has to restore `floor`, `top` and the board's state.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        self.stack = buffers.words(4096)
        self.floor = self.top = 0
        size = self.board.size
        line_count = 2 * size
        field_limit = self.board.cell_count + line_count
        fields_per_word = WORD_BITS // size
        # For each field, which word of a filling has it, and at which bit it starts.
        self.word_of = buffers.integers(field_limit)
        self.shift_of = buffers.integers(field_limit)
        for field in range(field_limit):
            self.word_of[field] = field // fields_per_word
            self.shift_of[field] = field % fields_per_word * size

        # A clue's segments are numbered from `segment_start[clue]` up to `segment_start[clue + 1]`.
        # Each has a line, and a mask of the positions that it covers there.
        self.segment_start = buffers.integers(2)
        self.segment_line = buffers.integers(0)
        self.segment_positions = buffers.integers(0)

        # Scratch for `find_segments`. For each line, the clue's cells in it, as a mask of positions
        # and as a mask of places; both are 0 between calls. Then the lines with several such cells.
        self.positions_in_line = buffers.integers(line_count)
        self.places_in_line = buffers.integers(line_count)
        self.shared_lines = buffers.integers(line_count)

        # Scratch for `build`.
        self.digits_in_line = buffers.integers(line_count)  # chosen so far; 0 between calls
        self.untried = buffers.integers(board.cell_count)  # for each place, the digits left to try

        # Scratch for `narrow`. The first two are laid out like a filling.
        self.dead = buffers.words(field_limit)  # the bits that kill a filling
        self.seen = buffers.words(field_limit)  # the bits that some surviving filling has
        self.confined = buffers.integers(line_count)  # for each segment, the digits it must have
        self.changed = buffers.integers(board.cell_count)  # the places that lose candidates

    def start_slot(self, clue: int) -> int:
        """Where `board.state` keeps the index in `stack` at which a clue's table starts."""
        return self.board.cell_count + 2 * clue

    def count_slot(self, clue: int) -> int:
        """Where `board.state` keeps a clue's count of fillings, which is 0 if it has no table."""
        return self.start_slot(clue) + 1

    def assign(self, clue: int, start: int, count: int) -> None:
        """Make the `count` fillings from `stack[start]` on a clue's table."""
        self.board.state[self.start_slot(clue)] = start
        self.board.state[self.count_slot(clue)] = count

    def find_segments(self, clue: int) -> int:
        """Record a new clue's segments, and return its shape.

        The shape says which of the clue's places share a line. That and the definition decide the
        fillings and their fields, so clues that agree in both can share a table. The number has a
        byte for each such line, and so identifies the shapes of up to eight cells only.
        """
        board = self.board
        size = board.size
        if clue + 2 > len(self.segment_start):
            self.segment_start = buffers.grown(self.segment_start, clue + 2)
        end = self.segment_start[clue]
        if end + 2 * size > len(self.segment_line):  # each line may add a segment
            self.segment_line = buffers.grown(self.segment_line, end + 2 * size)
            self.segment_positions = buffers.grown(self.segment_positions, end + 2 * size)
        first = board.scope_start[clue]
        touched = bits.wide(0)
        for place in range(board.scope_start[clue + 1] - first):
            cell = board.scope[first + place]
            row, column = board.row_of[cell], board.column_of[cell]
            self.positions_in_line[row] |= 1 << (column - size)
            self.positions_in_line[column] |= 1 << row
            place_bit = 1 << (place & (SHAPE_PLACES - 1))
            self.places_in_line[row] |= place_bit
            self.places_in_line[column] |= place_bit
            touched |= bits.wide(1) << row | bits.wide(1) << column
        shape = bits.wide(0)
        for index in range(self.sort_shared_lines(touched)):
            line = self.shared_lines[index]
            shape = shape << SHAPE_PLACES | bits.wide(self.places_in_line[line])
            positions = self.positions_in_line[line]
            if positions != board.full:  # a whole line has no other cells to clear
                self.segment_line[end], self.segment_positions[end] = line, positions
                end += 1
        self.segment_start[clue + 1] = end
        while touched:
            line = bits.lowest(touched)
            self.positions_in_line[line] = self.places_in_line[line] = 0
            touched &= touched - 1
        return shape

    def sort_shared_lines(self, lines: int) -> int:
        """Put in `shared_lines` the lines that hold several of the clue's cells. Returns how many.

        Sorting them by their places gives a shape the same fields wherever it lies on the grid.
        """
        count = 0
        while lines:
            line = bits.lowest(lines)
            lines &= lines - 1
            if self.positions_in_line[line] & (self.positions_in_line[line] - 1):
                places = self.places_in_line[line]
                slot = count
                while slot and self.places_in_line[self.shared_lines[slot - 1]] > places:
                    self.shared_lines[slot] = self.shared_lines[slot - 1]
                    slot -= 1
                self.shared_lines[slot] = line
                count += 1
        return count

    def width(self, clue: int) -> int:
        """The number of words in each of a clue's fillings."""
        fields = self.board.scope_start[clue + 1] - self.board.scope_start[clue]
        fields += self.segment_start[clue + 1] - self.segment_start[clue]
        return self.word_of[fields - 1] + 1

    def reserve(self, length: int) -> None:
        if self.top + length > len(self.stack):
            self.stack = buffers.grown(self.stack, self.top + length)

    def build(self, clue: int, propagator: Propagator, limit: int) -> int:
        """List at the top of the stack the fillings of a clue, which must be in focus.

        Returns how many there are, or -1 if they exceed `limit` or take too long to find.
        """
        board = self.board
        width = self.width(clue)
        self.reserve(limit * width)
        propagator.begin_listing()
        count = place = 0
        tries_left = try_limit = TRIES_PER_FILLING * limit + propagator.length
        self.untried[0] = propagator.choices(0, propagator.masks[0])
        while place >= 0:
            if self.untried[place] == 0:
                place -= 1
                if place >= 0:
                    self.toggle(propagator, place)
                continue
            propagator.chosen[place] = bits.lowest(self.untried[place])
            self.untried[place] &= self.untried[place] - 1
            tries_left -= 1
            if tries_left < 0 or (count == limit and place + 1 == propagator.length):
                count = -1
                break
            self.toggle(propagator, place)
            if place + 1 == propagator.length:
                self.pack(clue, propagator, self.top + count * width, width)
                count += 1
                self.toggle(propagator, place)
            else:
                place += 1
                cell = board.scope[propagator.first + place]
                row, column = board.row_of[cell], board.column_of[cell]
                taken = self.digits_in_line[row] | self.digits_in_line[column]
                self.untried[place] = propagator.choices(place, propagator.masks[place] & ~taken)
        board.work += WORK_PER_TRY * (try_limit - tries_left)
        for earlier in range(place):  # a listing that was given up still has digits in its lines
            self.toggle(propagator, earlier)
        self.top += max(count, 0) * width
        return count

    def toggle(self, propagator: Propagator, place: int) -> None:
        """Enter the digit chosen at a place in its two lines, or take it out again."""
        cell = self.board.scope[propagator.first + place]
        self.digits_in_line[self.board.row_of[cell]] ^= 1 << propagator.chosen[place]
        self.digits_in_line[self.board.column_of[cell]] ^= 1 << propagator.chosen[place]

    def pack(self, clue: int, propagator: Propagator, start: int, width: int) -> None:
        """Write the chosen digits as a filling at `stack[start]`."""
        for word in range(width):
            self.stack[start + word] = 0
        for field in range(propagator.length):
            shift = self.shift_of[field] + propagator.chosen[field]
            self.stack[start + self.word_of[field]] |= bits.wide(1) << shift
        field = propagator.length
        for segment in range(self.segment_start[clue], self.segment_start[clue + 1]):
            lacking = bits.wide(self.board.full ^ self.digits_in_line[self.segment_line[segment]])
            self.stack[start + self.word_of[field]] |= lacking << self.shift_of[field]
            field += 1

    def field(self, index: int) -> int:
        """The digits that `seen` has in one field."""
        return self.seen[self.word_of[index]] >> self.shift_of[index] & self.board.full

    def narrow(self, clue: int) -> bool:
        """Drop the fillings that the board rules out, then the candidates in none of the rest.

        Returns False on a contradiction.
        """
        board = self.board
        first = board.scope_start[clue]
        length = board.scope_start[clue + 1] - first
        first_segment = self.segment_start[clue]
        segment_count = self.segment_start[clue + 1] - first_segment
        width = self.word_of[length + segment_count - 1] + 1
        for word in range(width):
            self.dead[word] = 0
        for place in range(length):
            absent = bits.wide(board.full ^ board.state[board.scope[first + place]])
            self.dead[self.word_of[place]] |= absent << self.shift_of[place]
        for index in range(segment_count):
            segment = first_segment + index
            self.confined[index] = board.confined(
                self.segment_line[segment], self.segment_positions[segment]
            )
            shifted = bits.wide(self.confined[index]) << self.shift_of[length + index]
            self.dead[self.word_of[length + index]] |= shifted
        if not self.sift(clue, width):
            return False
        changed = 0
        for place in range(length):
            self.changed[changed] = place
            changed += board.state[board.scope[first + place]] != self.field(place)
        for index in range(changed):
            board.keep(board.scope[first + self.changed[index]], self.field(self.changed[index]))
        for index in range(segment_count):
            segment = first_segment + index
            needed = board.full & ~self.field(length + index) & ~self.confined[index]
            if needed and not board.clear_outside(
                self.segment_line[segment], self.segment_positions[segment], needed
            ):
                return False
        return True

    def sift(self, clue: int, width: int) -> bool:
        """Drop the fillings with a `dead` bit, and OR the rest into `seen`. False if all go."""
        board = self.board
        source, count = board.state[self.start_slot(clue)], board.state[self.count_slot(clue)]
        board.work += WORK_PER_SIFT + count * width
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
        if end - start < count * width:  # if nothing died, a copy is not worth keeping
            self.top = max(self.top, end)
            self.assign(clue, start, end - start if width == 1 else (end - start) // width)
        return end > start

    def sift_wide(self, source: int, count: int, start: int, width: int) -> int:
        """Sift fillings of several words each from `source` to `start`. Returns their end."""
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
        """A clue's fillings, each a digit per place, or None if it has no table."""
        board = self.board
        start, count = board.state[self.start_slot(clue)], board.state[self.count_slot(clue)]
        length = board.scope_start[clue + 1] - board.scope_start[clue]
        width = self.width(clue)
        fillings = []
        for index in range(count):
            digits = [self.digit_at(start + index * width, place) for place in range(length)]
            fillings.append(tuple(digits))
        return fillings or None

    def digit_at(self, filling: int, place: int) -> int:
        """The digit at one place of the filling that starts at `stack[filling]`."""
        return bits.lowest(self.stack[filling + self.word_of[place]] >> self.shift_of[place])
