"""Short arguments about one sum or product, which spare the reader a long list of combinations."""

from array import array

from skycage.kernel import bits, buffers
from skycage.reasoning.fillings import Fillings
from skycage.reasoning.technique import Technique


class Arithmetic(Technique):
    """Looks at the cages with one operator, and a target that a reader can work with."""

    def __init__(self, name: str, fillings: Fillings, op: str) -> None:
        Technique.__init__(self, name, fillings)
        self.op = op
        self.digits = array("i", self.clues.rulebook.digits)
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
        if self.narrows(clue) and self.wins(1):
            deduction = self.record(1, ())
            self.cite(deduction, clue)
            self.conclude(deduction, clue)


class Bounds(Arithmetic):
    """A cell holds what is left of a sum when the others are at their least, or their most."""

    def __init__(self, name: str, fillings: Fillings, op: str) -> None:
        Arithmetic.__init__(self, name, fillings, op)
        self.picks = buffers.integers(24)
        self.pick_count = self.first_pick = 0

    def examine(self, clue: int, target: int) -> None:
        length = self.clues.length(clue)
        for place in range(length):
            self.support[place] = self.pencil.full
        for place in range(length if length <= 12 else 0):
            least, most = self.others(clue, place, 1), self.others(clue, place, -1)
            for rank in range(self.size):
                if not target - most <= self.digits[rank] <= target - least:
                    self.support[place] ^= 1 << rank
            if self.narrows(clue) and self.wins(1):
                deduction = self.record(
                    1, (place, self.extremes(clue, place, 1), self.extremes(clue, place, -1))
                )
                self.cite(deduction, clue)
                self.conclude(deduction, clue)
            self.support[place] = self.pencil.full

    def others(self, clue: int, skipped: int, sign: int) -> int:
        """The least (sign 1) or most (-1) that the other cells add up to. Their digits are left
        in `picks`. Cells that all share a line differ, which may give a better bound."""
        self.pick_count = total = union = 0
        rows = columns = 0
        for place in range(self.clues.length(clue)):
            if place != skipped:
                cell, mask = self.clues.cell(clue, place), self.clues.mask(clue, place)
                total += self.pick(mask, sign)
                union |= mask
                rows |= 1 << self.board.row_of[cell]
                columns |= 1 << (self.board.column_of[cell] - self.size)
        count = self.pick_count
        self.first_pick = 0
        if (rows & (rows - 1) and columns & (columns - 1)) or bits.count(union) < count:
            return total
        distinct = 0
        for _ in range(count):
            distinct += self.pick(union, sign)
            union ^= 1 << (bits.lowest(union) if sign > 0 else bits.highest(union))
        if sign * distinct <= sign * total:
            return total
        self.first_pick = count
        return distinct

    def pick(self, mask: int, sign: int) -> int:
        digit = self.digits[bits.lowest(mask) if sign > 0 else bits.highest(mask)]
        self.picks[self.pick_count] = digit
        self.pick_count += 1
        return digit

    def extremes(self, clue: int, skipped: int, sign: int) -> list[int]:
        self.others(clue, skipped, sign)
        return [self.picks[self.first_pick + n] for n in range(self.clues.length(clue) - 1)]
