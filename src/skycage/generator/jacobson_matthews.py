"""Random Latin squares, by the Jacobson-Matthews walk (a Markov chain on Latin squares)."""

from skycage.kernel import bits, buffers


class Walk:
    """The walk's current square, as an incidence cube: 1 at (row, column, digit) if that cell holds
    that digit, and 0 elsewhere. Every line of the cube adds up to 1.

    A move adds 1 and -1 in turn at the eight corners of a box in the cube. It may leave one entry
    at -1; the square is then called improper, and the next move starts from that entry. Only moves
    that end on a proper square count as steps: stopping at the first proper square after a fixed
    number of moves would favour some squares over others.
    """

    def __init__(self, size: int, seed: int) -> None:
        self.size = size
        self.state = seed | 1  # xorshift never leaves 0
        self.cube = buffers.integers(size * size * size)
        for row in range(self.size):
            for column in range(self.size):
                self.cube[(row * self.size + column) * self.size + (row + column) % self.size] = 1

    def below(self, bound: int) -> int:
        """A random number below `bound`, by Marsaglia's xorshift32: the same on every machine."""
        state = bits.wide(self.state)
        low_32 = (bits.wide(1) << 32) - 1  # as a literal, it would compile to a Python integer
        state ^= state << 13 & low_32
        state ^= state >> 17
        state ^= state << 5 & low_32
        self.state = state
        return state * bound >> 32

    def one_along(self, start: int, stride: int, skipped: int) -> int:
        """The offset of a 1 in a line of the cube, after passing over `skipped` other 1s."""
        offset = -stride
        while skipped >= 0:
            offset += stride
            skipped -= self.cube[start + offset] == 1
        return offset

    def step(self, count: int) -> None:
        """Move until `count` proper squares have been reached."""
        size = self.size
        # These three are offsets into the cube, so their sum is the index of an entry.
        row = column = digit = 0
        choices = 1  # the 1s in each line through that entry: two if the entry is -1
        while count > 0 and size > 1:
            while choices == 1:
                row, column = self.below(size) * size * size, self.below(size) * size
                digit = self.below(size)
                if self.cube[row + column + digit] == 0:
                    break
            other_row = self.one_along(column + digit, size * size, self.below(choices))
            other_column = self.one_along(row + digit, size, self.below(choices))
            other_digit = self.one_along(row + column, 1, self.below(choices))
            self.swap(row, column, digit, other_digit)
            self.swap(row, other_column, other_digit, digit)
            self.swap(other_row, column, other_digit, digit)
            self.swap(other_row, other_column, digit, other_digit)
            row, column, digit = other_row, other_column, other_digit
            choices = 2 if self.cube[row + column + digit] < 0 else 1
            count -= choices == 1

    def swap(self, row: int, column: int, gained: int, lost: int) -> None:
        self.cube[row + column + gained] += 1
        self.cube[row + column + lost] -= 1

    def ranks(self) -> list[int]:
        """The square's digits from 0, in reading order."""
        return [self.one_along(cell * self.size, 1, 0) for cell in range(self.size * self.size)]

    def copy(self, seed: int) -> "Walk":
        """A walk that stands on the same square but has its own random numbers."""
        twin = Walk(self.size, seed)
        for index in range(len(self.cube)):
            twin.cube[index] = self.cube[index]
        return twin
