"""Techniques that weigh whole lines: what the cages put in them has to add up."""

from array import array
from collections.abc import Sequence

from skycage.kernel import bits, buffers
from skycage.reasoning.fillings import Fillings
from skycage.reasoning.technique import Technique

MAX_OPTIONS = 16
# How an option of one part is ruled out, simplest first.
ARGUMENTS = ("exact", "bounds", "parity", "cases")
EXACT = 0
BOUNDS = 1
PARITY = 2
CASES = 3


class Bands(Technique):
    """A band is `order` neighbouring lines, and its digits weigh a known total.

    It is cut into parts: each listed cage's cells in it, and single cells. A part has a few
    options for its weight, and one that the other parts cannot complete is out. The weights are
    the digits for a sum, a digit's presence for counting it, a bit each for a whole line, and
    for a product numbers that add up as its factors multiply.
    """

    def __init__(
        self,
        name: str,
        fillings: Fillings,
        order: int,
        scales: Sequence[Sequence[int]],
        ordered: bool,
    ) -> None:
        Technique.__init__(self, name, fillings, order)
        self.base += 5 * max(0, order - 2)
        self.scales = array("q", [weight for scale in scales for weight in scale])
        self.ordered = ordered  # whether "at most" and "even" mean anything for these weights
        self.scale = self.first = self.part_count = self.patience = 0
        limit = order * self.size
        self.parts = buffers.integers(limit)  # a cage, or -1 - cell
        self.places = buffers.integers(limit)
        self.option_counts = buffers.integers(limit)
        self.options = array("q", [0]) * (limit * MAX_OPTIONS)
        self.undecided = buffers.integers(limit)
        self.undecided_count = 0

    def load(self) -> bool:
        return self.clues.cage_count > 0 and len(self.scales) > 0 and self.order < self.size

    def scan(self) -> None:
        for first in range(2 * self.size):
            if first % self.size + self.order <= self.size:
                self.first = first
                self.cut()
                for scale in range(len(self.scales) // self.size):
                    self.scale = scale * self.size
                    self.examine()

    def cut(self) -> None:
        self.part_count = 0
        for line in range(self.first, self.first + self.order):
            for place in range(self.size):
                cell = self.house_cell(line, place)
                cage = self.clues.owner[cell]
                if (
                    cage < 0
                    or self.fillings.refresh(cage) <= 0
                    or not self.fillings.places(cage, line)
                ):
                    cage = -1 - cell
                part = 0
                self.parts[self.part_count] = cage
                while self.parts[part] != cage:
                    part += 1
                if part == self.part_count:
                    self.places[part] = 0
                    self.part_count += 1
                if cage >= 0:
                    self.places[part] |= self.fillings.places(cage, line)

    def weigh(self, filling: int, places: int) -> int:
        weight = 0
        while places:
            weight += self.scales[self.scale + self.fillings.pool[filling + bits.lowest(places)]]
            places &= places - 1
        return weight

    def option_of(self, part: int, weight: int) -> int:
        """The number of this option of a part, added if it is new. -1 if there are too many."""
        for option in range(self.option_counts[part]):
            if self.options[part * MAX_OPTIONS + option] == weight:
                return option
        if self.option_counts[part] == MAX_OPTIONS:
            return -1
        self.options[part * MAX_OPTIONS + self.option_counts[part]] = weight
        self.option_counts[part] += 1
        return self.option_counts[part] - 1

    def list_options(self, part: int) -> bool:
        self.option_counts[part] = 0
        cage = self.parts[part]
        if cage < 0:
            digits = self.pencil.masks[-1 - cage]
            while digits:
                if self.option_of(part, self.scales[self.scale + bits.lowest(digits)]) < 0:
                    return False
                digits &= digits - 1
            return True
        for index in range(self.fillings.counts[cage]):
            weight = self.weigh(self.fillings.start(cage, index), self.places[part])
            if self.option_of(part, weight) < 0:
                return False
        return True

    def examine(self) -> None:
        rest = 0
        for digit in range(self.size):
            rest += self.order * self.scales[self.scale + digit]
        self.undecided_count = 0
        for part in range(self.part_count):
            if not self.list_options(part):
                return
            if self.option_counts[part] == 1:
                rest -= self.options[part * MAX_OPTIONS]
            else:
                self.undecided[self.undecided_count] = part
                self.undecided_count += 1
        for index in range(self.undecided_count):
            self.examine_part(self.undecided[index], rest)

    def examine_part(self, part: int, rest: int) -> None:
        """This part and the other undecided ones weigh `rest` together."""
        least = most = cases = others = 0
        mixed = not self.ordered
        for index in range(self.undecided_count):
            other = self.undecided[index]
            if other != part:
                low = high = self.options[other * MAX_OPTIONS]
                for option in range(self.option_counts[other]):
                    weight = self.options[other * MAX_OPTIONS + option]
                    mixed = mixed or (weight ^ low) & 1 != 0
                    low, high = min(low, weight), max(high, weight)
                least, most = least + low, most + high
                cases += self.option_counts[other]
                others += 1
        for argument in range(EXACT if others == 0 else BOUNDS, 1 if others == 0 else 4):
            size = cases if argument == CASES else others + 1
            is_usable = self.ordered or not BOUNDS <= argument <= PARITY
            is_cheaper = self.wins(size) and size <= 24
            if is_usable and is_cheaper and not (argument == PARITY and mixed):
                kept = 0
                for option in range(self.option_counts[part]):
                    needed = rest - self.options[part * MAX_OPTIONS + option]
                    self.patience = 2000
                    if argument == PARITY:
                        kept |= ((needed ^ least) & 1 == 0) << option
                    elif argument == CASES:
                        kept |= self.can_make(needed, 0, part) << option
                    else:
                        kept |= (least <= needed <= most) << option
                if 0 < kept < (1 << self.option_counts[part]) - 1:
                    self.consider(part, kept, argument, size)

    def can_make(self, needed: int, index: int, skipped: int) -> bool:
        if index == self.undecided_count:
            return needed == 0
        part = self.undecided[index]
        if part == skipped:
            return self.can_make(needed, index + 1, skipped)
        self.patience -= 1
        for option in range(self.option_counts[part]):
            left = needed - self.options[part * MAX_OPTIONS + option]
            if self.patience < 0 or self.can_make(left, index + 1, skipped):
                return True
        return False

    def consider(self, part: int, kept: int, argument: int, size: int) -> None:
        cage = self.parts[part]
        if cage >= 0:
            self.clear_support(cage)
            for index in range(self.fillings.counts[cage]):
                filling = self.fillings.start(cage, index)
                if kept >> self.option_of(part, self.weigh(filling, self.places[part])) & 1:
                    self.add_support(cage, filling)
        if (cage < 0 or self.gains(cage)) and self.wins(size):
            parts = [self.parts[index] for index in range(self.part_count)]
            detail = (self.first, self.order, self.scale // self.size, parts, part, argument)
            deduction = self.record(size, detail)
            for index in range(self.part_count):
                if self.parts[index] >= 0:
                    self.cite(deduction, self.parts[index])
                else:
                    deduction.reads.append((-1 - self.parts[index], self.pencil.full))
            if cage >= 0:
                self.conclude(deduction, cage)
            else:
                lost = 0
                for digit in range(self.size):
                    if self.pencil.masks[-1 - cage] >> digit & 1:
                        option = self.option_of(part, self.scales[self.scale + digit])
                        lost |= (~kept >> option & 1) << digit
                deduction.removals.append((-1 - cage, lost))
