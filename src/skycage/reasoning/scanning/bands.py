"""Scanners for the techniques that weigh whole lines: what the cages put in them has to add up."""

from array import array
from collections.abc import Sequence
from random import Random

from skycage.constraints.cage_totals import prime_exponents
from skycage.kernel import bits, buffers
from skycage.reasoning.scanning.fillings import Fillings
from skycage.reasoning.scanning.scanner import Scanner

# A band is passed over if one of its parts can have more weights than this.
MAX_OPTIONS = 16
# An argument may ask the reader to consider at most this many parts or options.
MAX_SIZE = 24
# The search for a way to complete a weight gives up after this many tries, and assumes one.
PATIENCE = 2000
# The arguments that can rule out a weight of one part, simplest first: all the other parts are
# known; they weigh too much or too little; they have the wrong parity; no choice of theirs fits.
EXACT = 0
BOUNDS = 1
PARITY = 2
CASES = 3


class Bands(Scanner):
    """A band is `width` neighbouring lines. A scale gives each digit a weight.

    Every line holds each digit once, so the band's total weight is known. The band is cut into
    parts: the cells that each listed cage has in it, and single cells. A part has a few options
    for its weight, and an option that the other parts cannot complete to the total is out.
    """

    def __init__(
        self, fillings: Fillings, width: int, scales: Sequence[Sequence[int]], ordered: bool
    ) -> None:
        Scanner.__init__(self, fillings, width)
        self.scales = array("q", [weight for scale in scales for weight in scale])
        # For each digit of each scale, the mask of the digits that weigh the same.
        self.equals = array("i", [_mask_of(weight, scale) for scale in scales for weight in scale])
        self.ordered = ordered  # whether "at most" and "even" mean anything for these weights
        # The offset in `scales` of the scale in hand, and the first line of the band in hand.
        self.scale = self.first = 0
        self.part_count = self.undecided_count = self.patience = 0
        limit = width * self.size
        # For each part: its cage's number (or -1 - cell for a single cell), the cage's places in
        # the band, and its options.
        self.parts = buffers.integers(limit)
        self.places = buffers.integers(limit)
        self.option_counts = buffers.integers(limit)
        self.options = array("q", [0]) * (limit * MAX_OPTIONS)
        # The parts that have more than one option.
        self.undecided = buffers.integers(limit)

    def load(self) -> bool:
        return self.clues.cage_count > 0 and len(self.scales) > 0 and self.width < self.size

    def scan(self) -> None:
        for first in range(2 * self.size):
            if first % self.size + self.width <= self.size:
                self.first = first
                self.cut()
                for scale in range(len(self.scales) // self.size):
                    self.scale = scale * self.size
                    if self.list_all_options():
                        self.examine()

    def cut(self) -> None:
        """Cut the band in hand into its parts."""
        self.part_count = 0
        for line in range(self.first, self.first + self.width):
            for place in range(self.size):
                cell = self.house_cell(line, place)
                cage = self.clues.owner[cell]
                if (
                    cage < 0
                    or self.fillings.refresh(cage) <= 0
                    or not self.fillings.places(cage, line)
                ):
                    cage = -1 - cell  # in no cage whose fillings are listed, so a part by itself
                # Look the part up. It is first put after the others, so that the search ends.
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
        """List the weights that a part can have. False if they are too many."""
        self.option_counts[part] = 0
        cage = self.parts[part]
        if cage < 0:
            return self.add_options(part, 0, self.pencil.masks[-1 - cage])
        # The fillings are gone through only if several places can vary in weight.
        first, places = self.board.scope_start[cage], self.places[part]
        settled = varying = 0
        while places:
            place = bits.lowest(places)
            places &= places - 1
            digits = self.fillings.used[first + place]
            slot = self.scale + bits.lowest(digits)
            if digits & ~self.equals[slot]:
                varying |= 1 << place
            else:
                settled += self.scales[slot]
        if not varying:
            return self.option_of(part, settled) >= 0
        if not varying & (varying - 1):
            return self.add_options(part, settled, self.fillings.used[first + bits.lowest(varying)])
        start, stride = self.fillings.start(cage, 0), self.clues.length(cage) + 1
        for index in range(self.fillings.counts[cage]):
            if self.option_of(part, settled + self.weigh(start + index * stride, varying)) < 0:
                return False
        return True

    def add_options(self, part: int, settled: int, digits: int) -> bool:
        """Add an option for each digit, on top of a settled weight. False if they are too many."""
        while digits:
            if self.option_of(part, settled + self.scales[self.scale + bits.lowest(digits)]) < 0:
                return False
            digits &= digits - 1
        return True

    def list_all_options(self) -> bool:
        """False if a part has too many, or if too many parts have several for a cheap argument."""
        undecided = 0
        for part in range(self.part_count):
            if not self.list_options(part):
                return False
            if self.option_counts[part] > 1:
                undecided += 1
                if not self.is_cheap_enough(undecided):
                    return False
        return True

    def examine(self) -> None:
        rest = 0
        for digit in range(self.size):
            rest += self.width * self.scales[self.scale + digit]
        self.undecided_count = 0
        for part in range(self.part_count):
            if self.option_counts[part] == 1:
                rest -= self.options[part * MAX_OPTIONS]
            else:
                self.undecided[self.undecided_count] = part
                self.undecided_count += 1
        for index in range(self.undecided_count):
            self.examine_part(self.undecided[index], rest)

    def examine_part(self, part: int, rest: int) -> None:
        """Try each argument on a part. It and the other undecided ones weigh `rest` together."""
        least = most = cases = others = 0
        # Whether some other part can be odd as well as even, so that parity says nothing.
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
        for argument in range(BOUNDS if others else EXACT, (CASES if others else EXACT) + 1):
            size = cases if argument == CASES else others + 1
            is_usable = self.ordered or not BOUNDS <= argument <= PARITY
            is_cheaper = self.is_cheap_enough(size) and size <= MAX_SIZE
            if is_usable and is_cheaper and not (argument == PARITY and mixed):
                kept = 0
                for option in range(self.option_counts[part]):
                    needed = rest - self.options[part * MAX_OPTIONS + option]
                    self.patience = PATIENCE
                    if argument == PARITY:
                        kept |= ((needed ^ least) & 1 == 0) << option
                    elif argument == CASES:
                        kept |= self.can_make(needed, 0, part) << option
                    else:
                        kept |= (least <= needed <= most) << option
                if 0 < kept < (1 << self.option_counts[part]) - 1:
                    self.consider(part, kept, size)

    def can_make(self, needed: int, index: int, skipped: int) -> bool:
        """Whether the undecided parts from `index` on, apart from one, can weigh `needed`."""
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

    def consider(self, part: int, kept: int, size: int) -> None:
        """Record that a part has only the options in the mask `kept`, if that narrows a cell."""
        cage = self.parts[part]
        if cage >= 0:
            self.clear_support(cage)
            for index in range(self.fillings.counts[cage]):
                filling = self.fillings.start(cage, index)
                if kept >> self.option_of(part, self.weigh(filling, self.places[part])) & 1:
                    self.add_support(cage, filling)
        if (cage < 0 or self.narrows_beyond_fillings(cage)) and self.is_cheap_enough(size):
            deduction = self.record(size)
            deduction.houses = tuple(range(self.first, self.first + self.width))
            deduction.digits = 1 << self.scale // self.size  # which one, if digits are counted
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


def _mask_of(weight: int, scale: Sequence[int]) -> int:
    mask = 0
    for rank in range(len(scale)):
        mask |= (scale[rank] == weight) << rank
    return mask


def sums(fillings: Fillings, width: int) -> Bands:
    return Bands(fillings, width, [fillings.clues.builder.digits], True)


def products(fillings: Fillings, width: int) -> Bands:
    """The weights act as logarithms: each prime gets a random number, and these add up."""
    digits, rng = fillings.clues.builder.digits, Random(0)
    weights = [0] * len(digits)
    for _, exponents in prime_exponents(digits):
        number = rng.getrandbits(48)
        weights = [w + number * power for w, power in zip(weights, exponents, strict=True)]
    return Bands(fillings, width, [weights] if digits[0] > 0 else [], False)


def digit_counts(fillings: Fillings, width: int) -> Bands:
    """There is a scale for each digit, on which it weighs 1 and the others nothing."""
    ranks = range(len(fillings.clues.builder.digits))
    scales = [[int(rank == counted) for rank in ranks] for counted in ranks]
    return Bands(fillings, width, scales, True)


def digit_sets(fillings: Fillings, width: int) -> Bands:
    """Each digit weighs its own bit, so a weight says which digits a part has."""
    ranks = range(len(fillings.clues.builder.digits))
    return Bands(fillings, width, [[1 << rank for rank in ranks]], False)
