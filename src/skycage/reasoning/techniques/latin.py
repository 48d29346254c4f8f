"""Techniques that need only the rule that a house holds each digit once."""

from skycage.kernel import bits, buffers
from skycage.reasoning.fillings import Fillings
from skycage.reasoning.technique import Technique


class LastCell(Technique):
    def scan(self) -> None:
        for house in range(self.board.house_count):
            empty, last = 0, 0
            for place in range(self.size):
                if not self.pencil.placed[self.house_cell(house, place)]:
                    empty, last = empty + 1, self.house_cell(house, place)
            if empty == 1 and self.wins(1):
                deduction = self.record(1, (house,))
                deduction.placements.append((last, bits.lowest(self.pencil.masks[last])))
                for place in range(self.size):
                    if self.house_cell(house, place) != last:
                        deduction.reads.append((self.house_cell(house, place), self.pencil.full))


class NakedSingle(Technique):
    def scan(self) -> None:
        for cell in range(self.pencil.cell_count):
            mask = self.open_mask(cell)
            if mask and mask & (mask - 1) == 0 and self.wins(1):
                deduction = self.record(1, ())
                deduction.placements.append((cell, bits.lowest(mask)))
                deduction.reads.append((cell, self.pencil.full))


class HiddenSingle(Technique):
    def scan(self) -> None:
        for house in range(self.board.house_count):
            once = twice = 0
            for place in range(self.size):
                mask = self.open_mask(self.house_cell(house, place))
                twice |= once & mask
                once |= mask
            if once & ~twice and self.wins(1):
                digit = bits.lowest(once & ~twice)
                deduction = self.record(1, (house,))
                for place in range(self.size):
                    cell = self.house_cell(house, place)
                    deduction.reads.append((cell, 1 << digit))
                    if self.open_mask(cell) >> digit & 1:
                        deduction.placements.append((cell, digit))


class Subsets(Technique):
    """`order` items that have only `order` options between them use those options up.

    Items and options are cells and digits for a naked subset, digits and cells for a hidden one,
    and for a fish the lines and the crossing lines of one digit. A subclass says which.
    """

    def __init__(self, name: str, fillings: Fillings, order: int) -> None:
        Technique.__init__(self, name, fillings, order)
        self.options = buffers.integers(self.size)

    def group_count(self) -> int:
        return self.board.house_count

    def candidate(self, group: int, item: int, option: int) -> int:
        """The cell times 32, plus the digit."""
        raise NotImplementedError

    def scan(self) -> None:
        for group in range(self.group_count()):
            open_items = 0
            for item in range(self.size):
                self.options[item] = 0
                for option in range(self.size):
                    candidate = self.candidate(group, item, option)
                    self.options[item] |= (
                        self.open_mask(candidate >> 5) >> (candidate & 31) & 1
                    ) << option
                open_items += self.options[item] != 0
            if open_items >= self.order + 2:  # or the rest would be a single
                self.extend(group, 0, 0, 0)

    def extend(self, group: int, start: int, items: int, options: int) -> None:
        if bits.count(items) == self.order:
            self.consider(group, items, options)
        else:
            for item in range(start, self.size):
                if self.options[item] and bits.count(options | self.options[item]) <= self.order:
                    self.extend(group, item + 1, items | 1 << item, options | self.options[item])

    def consider(self, group: int, items: int, options: int) -> None:
        lost = 0
        for item in range(self.size):
            lost |= 0 if items >> item & 1 else self.options[item] & options
        if lost and bits.count(options) == self.order and self.wins(self.order):
            deduction = self.record(self.order, (group, items, options))
            for item in range(self.size):
                for option in range(self.size):
                    candidate = self.candidate(group, item, option)
                    pair = (candidate >> 5, 1 << (candidate & 31))
                    if items >> item & 1:
                        deduction.reads.append(pair)
                    elif (self.options[item] & options) >> option & 1:
                        deduction.removals.append(pair)


class NakedSubset(Subsets):
    def candidate(self, group: int, item: int, option: int) -> int:
        return self.house_cell(group, item) << 5 | option


class HiddenSubset(Subsets):
    def candidate(self, group: int, item: int, option: int) -> int:
        return self.house_cell(group, option) << 5 | item


class Fish(Subsets):
    """A group is twice the digit, plus 1 if the items are columns."""

    def group_count(self) -> int:
        return 2 * self.size

    def candidate(self, group: int, item: int, option: int) -> int:
        return self.house_cell((group & 1) * self.size + item, option) << 5 | group >> 1
