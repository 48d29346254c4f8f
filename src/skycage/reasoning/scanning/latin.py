"""Scanners for the techniques that need only the rule that a house holds each digit once."""

from skycage.kernel import bits, buffers
from skycage.reasoning.scanning.deduction import Deduction
from skycage.reasoning.scanning.fillings import Fillings
from skycage.reasoning.scanning.scanner import Scanner


class LastCell(Scanner):
    def scan(self) -> None:
        for house in range(self.board.house_count):
            empty, last = 0, 0
            for place in range(self.size):
                if not self.pencil.placed[self.house_cell(house, place)]:
                    empty, last = empty + 1, self.house_cell(house, place)
            if empty == 1 and self.is_cheap_enough(1):
                deduction = self.record(1)
                deduction.houses = (house,)
                deduction.placements.append((last, bits.lowest(self.pencil.masks[last])))
                for place in range(self.size):
                    if self.house_cell(house, place) != last:
                        deduction.reads.append((self.house_cell(house, place), self.pencil.full))


class NakedSingle(Scanner):
    def scan(self) -> None:
        for cell in range(self.pencil.cell_count):
            mask = self.open_mask(cell)
            if mask and mask & (mask - 1) == 0 and self.is_cheap_enough(1):
                deduction = self.record(1)
                deduction.placements.append((cell, bits.lowest(mask)))
                deduction.reads.append((cell, self.pencil.full))


class HiddenSingle(Scanner):
    def scan(self) -> None:
        for house in range(self.board.house_count):
            once = twice = 0
            for place in range(self.size):
                mask = self.open_mask(self.house_cell(house, place))
                twice |= once & mask
                once |= mask
            lone = once & ~twice
            while lone and self.is_cheap_enough(1):
                digit = bits.lowest(lone)
                lone &= lone - 1
                deduction = self.record(1)
                deduction.houses = (house,)
                for place in range(self.size):
                    cell = self.house_cell(house, place)
                    deduction.reads.append((cell, 1 << digit))
                    if self.open_mask(cell) >> digit & 1:
                        deduction.placements.append((cell, digit))


class Subsets(Scanner):
    """When `width` items have only `width` options between them, no other item gets one of those.

    | Technique     | A group is            | Its items are | Their options are      |
    | naked subset  | a house               | cells         | digits                 |
    | hidden subset | a house               | digits        | cells                  |
    | fish          | a digit and direction | lines         | the digit's crossings  |
    """

    def __init__(self, fillings: Fillings, width: int) -> None:
        Scanner.__init__(self, fillings, width)
        # For each item of the group in hand, the mask of its options.
        self.options = buffers.integers(self.size)

    def group_count(self) -> int:
        return self.board.house_count

    def cell_at(self, group: int, item: int, option: int) -> int:
        """The cell of the candidate that gives this item this option."""
        raise NotImplementedError

    def digit_at(self, group: int, item: int, option: int) -> int:
        """The digit of the candidate that gives this item this option."""
        raise NotImplementedError

    def list_options(self, group: int, item: int) -> int:
        options = 0
        digit = self.digit_at(group, item, 0)  # the same for every option, where they are cells
        for option in range(self.size):
            options |= (self.open_mask(self.cell_at(group, item, option)) >> digit & 1) << option
        return options

    def locate(self, deduction: Deduction, group: int, items: int) -> None:
        deduction.houses = (group,)

    def scan(self) -> None:
        for group in range(self.group_count()):
            open_items = 0
            for item in range(self.size):
                self.options[item] = self.list_options(group, item)
                open_items += self.options[item] != 0
            if open_items >= self.width + 2:  # or the one other item would be a single
                self.extend(group, 0, 0, 0)

    def extend(self, group: int, start: int, items: int, options: int) -> None:
        """Add items from `start` on to a subset, as long as its options stay few enough."""
        if bits.count(items) == self.width:
            self.consider(group, items, options)
        else:
            for item in range(start, self.size):
                if self.options[item] and bits.count(options | self.options[item]) <= self.width:
                    self.extend(group, item + 1, items | 1 << item, options | self.options[item])

    def consider(self, group: int, items: int, options: int) -> None:
        lost = 0
        for item in range(self.size):
            lost |= 0 if items >> item & 1 else self.options[item] & options
        if lost and bits.count(options) == self.width and self.is_cheap_enough(self.width):
            deduction = self.record(self.width)
            self.locate(deduction, group, items)
            for item in range(self.size):
                for option in range(self.size):
                    cell = self.cell_at(group, item, option)
                    digit = 1 << self.digit_at(group, item, option)
                    if items >> item & 1:
                        deduction.reads.append((cell, digit))
                        if self.options[item] >> option & 1:
                            deduction.cells += (cell,)
                            deduction.digits |= digit
                    elif (self.options[item] & options) >> option & 1:
                        deduction.removals.append((cell, digit))


class NakedSubset(Subsets):
    def cell_at(self, group: int, item: int, option: int) -> int:
        return self.house_cell(group, item)

    def digit_at(self, group: int, item: int, option: int) -> int:
        return option

    def list_options(self, group: int, item: int) -> int:
        return self.open_mask(self.house_cell(group, item))


class HiddenSubset(Subsets):
    def cell_at(self, group: int, item: int, option: int) -> int:
        return self.house_cell(group, option)

    def digit_at(self, group: int, item: int, option: int) -> int:
        return item


class Fish(Subsets):
    """Each digit has two groups: first with the rows as items, then with the columns."""

    def group_count(self) -> int:
        return 2 * self.size

    def line_at(self, group: int, item: int) -> int:
        return self.size + item if group % 2 else item

    def cell_at(self, group: int, item: int, option: int) -> int:
        return self.house_cell(self.line_at(group, item), option)

    def digit_at(self, group: int, item: int, option: int) -> int:
        return group // 2

    def locate(self, deduction: Deduction, group: int, items: int) -> None:
        for item in range(self.size):
            if items >> item & 1:
                deduction.houses += (self.line_at(group, item),)
