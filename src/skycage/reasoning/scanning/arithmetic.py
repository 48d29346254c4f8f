"""Scanners for short arguments about one sum or product, which need no list of combinations."""

from array import array

from skycage.kernel import bits, buffers
from skycage.reasoning.scanning.fillings import Fillings
from skycage.reasoning.scanning.scanner import Scanner

# Bounds are worked out only for cages of up to this many cells.
MAX_BOUNDED_CELLS = 12


class Arithmetic(Scanner):
    """Examines the cages with the operator `op` whose target fits in a C integer."""

    def __init__(self, fillings: Fillings, width: int) -> None:
        Scanner.__init__(self, fillings, width)
        self.op = "+"
        self.digits = array("i", self.clues.builder.digits)
        # The first `cage_count` items are the targets and the numbers of those cages.
        self.targets = buffers.integers(self.pencil.cell_count)
        self.cages = buffers.integers(self.pencil.cell_count)
        self.cage_count = 0

    def load(self) -> bool:
        self.cage_count = 0
        for clue in range(self.clues.cage_count):
            cage = self.clues.cage(clue)
            if cage.op == self.op and abs(cage.target) < 2**30:
                self.cages[self.cage_count], self.targets[self.cage_count] = clue, cage.target
                self.cage_count += 1
        return self.cage_count > 0

    def scan(self) -> None:
        for index in range(self.cage_count):
            if self.clues.open_count(self.cages[index]) > 1:
                self.examine(self.cages[index], self.targets[index])

    def examine(self, clue: int, target: int) -> None:
        raise NotImplementedError


class Factors(Arithmetic):
    """Each digit of a product has to divide what is left of the target."""

    def __init__(self, fillings: Fillings, width: int) -> None:
        Arithmetic.__init__(self, fillings, width)
        self.op = "*"

    def examine(self, clue: int, target: int) -> None:
        rest = target
        for place in range(self.clues.length(clue)):
            if self.pencil.placed[self.clues.cell(clue, place)]:
                digit = self.digits[bits.lowest(self.clues.mask(clue, place))]
                rest = rest // digit if digit and rest % digit == 0 else 0
        factors = 0
        for rank in range(self.size):
            if rest == 0 or (self.digits[rank] and rest % self.digits[rank] == 0):
                factors |= 1 << rank
        for place in range(self.clues.length(clue)):
            is_placed = self.pencil.placed[self.clues.cell(clue, place)]
            self.support[place] = self.pencil.full if is_placed else factors
        self.record_narrowing(clue, 1)


class Bounds(Arithmetic):
    """A cell holds what is left of a sum when the others are at their least, or their most."""

    def examine(self, clue: int, target: int) -> None:
        length = self.clues.length(clue)
        for place in range(length):
            self.support[place] = self.pencil.full
        for place in range(length if length <= MAX_BOUNDED_CELLS else 0):
            least, most = self.others(clue, place, 1), self.others(clue, place, -1)
            for rank in range(self.size):
                if not target - most <= self.digits[rank] <= target - least:
                    self.support[place] ^= 1 << rank
            self.record_narrowing(clue, 1)
            self.support[place] = self.pencil.full

    def others(self, clue: int, skipped: int, sign: int) -> int:
        """The least (for sign 1) or the most (for -1) that the other cells can add up to.

        If they all share a line, their digits differ, which may give a better bound.
        """
        total = union = rows = columns = 0
        for place in range(self.clues.length(clue)):
            if place != skipped:
                cell, mask = self.clues.cell(clue, place), self.clues.mask(clue, place)
                total += self.digits[self.extreme(mask, sign)]
                union |= mask
                rows |= 1 << self.board.row_of[cell]
                columns |= 1 << (self.board.column_of[cell] - self.size)
        count = self.clues.length(clue) - 1
        if (rows & (rows - 1) and columns & (columns - 1)) or bits.count(union) < count:
            return total
        distinct = 0
        for _ in range(count):
            distinct += self.digits[self.extreme(union, sign)]
            union ^= 1 << self.extreme(union, sign)
        return distinct if sign * distinct > sign * total else total

    def extreme(self, mask: int, sign: int) -> int:
        return bits.lowest(mask) if sign > 0 else bits.highest(mask)
