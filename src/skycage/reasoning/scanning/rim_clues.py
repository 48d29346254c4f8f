"""Scanners for rim clues. A clue's places count from the viewer."""

from skycage.kernel import bits, buffers
from skycage.reasoning.scanning.fillings import Fillings
from skycage.reasoning.scanning.scanner import Scanner

# A line with more arrangements than this is priced as if it had this many.
MAX_ARRANGEMENTS = 400


class RimScanner(Scanner):
    """Looks at each rim clue or, if `width` is 2, at each facing pair.

    What was found for a clue is remembered until one of its cells changes.
    """

    def __init__(self, fillings: Fillings, width: int) -> None:
        Scanner.__init__(self, fillings, width)
        # For each clue or pair: the towers that it counts, when it was last examined, and the size
        # of the deduction that was found then, or 0.
        self.counts = buffers.integers(4 * self.size)
        self.stamps = buffers.integers(4 * self.size)
        self.sizes = buffers.integers(4 * self.size)
        # The range of numbers that those clues or pairs have in the clue index.
        self.first = self.end = 0
        self.parks = False

    def load(self) -> bool:
        """A clue that adds up heights gets the count 0, for which no rule about counts applies."""
        self.first = self.clues.pair_start if self.width == 2 else self.clues.cage_count
        self.end = self.clues.count if self.width == 2 else self.clues.pair_start
        for clue in range(self.first, self.end):
            self.counts[clue - self.first] = self.stamps[clue - self.first] = 0
            for end in self.clues.rim_clues(clue):
                self.counts[clue - self.first] += 0 if end.sums else end.target
                self.parks = end.parks
        return self.first < self.end

    def scan(self) -> None:
        for clue in range(self.first, self.end):
            index = clue - self.first
            if self.stamps[index] != self.clues.last_change(clue):
                self.stamps[index] = self.clues.last_change(clue)
                self.sizes[index] = self.size_for(clue)
            if self.sizes[index] and self.is_cheap_enough(self.sizes[index]):
                self.size_for(clue)
                deduction = self.record(self.sizes[index])
                self.cite(deduction, clue)
                self.conclude(deduction, clue)
                if self.ignores_candidates():
                    deduction.reads = [(cell, self.pencil.full) for cell, _ in deduction.placements]

    def ignores_candidates(self) -> bool:
        return False

    def size_for(self, clue: int) -> int:
        """Fill in `support`. Returns the size of the deduction, or 0 if there is none."""
        for place in range(self.size):
            self.support[place] = self.pencil.full
        size = self.examine(clue, self.counts[clue - self.first])
        return size if size and self.narrows(clue) else 0

    def examine(self, clue: int, count: int) -> int:
        """Narrow `support`, and return the combinations that it took to see why, or 0."""
        raise NotImplementedError


class Opening(RimScanner):
    """What follows from the clue alone, on an empty line as well."""

    def ignores_candidates(self) -> bool:
        return True


class ExtremeClue(Opening):
    def examine(self, clue: int, count: int) -> int:
        if count == 1:
            self.support[0] = 1 << (self.size - 1)
        for place in range(self.size if count == self.size else 0):
            self.support[place] = 1 << place
        return 0 if self.parks else 1


class FacingClues(Opening):
    """Only the tallest is seen from both ends, so clues that add up to size + 1 see everything."""

    def examine(self, clue: int, count: int) -> int:
        if count != self.size + 1 or self.parks:
            return 0
        place = self.clues.rim_clues(clue)[0].target - 1
        self.support[place] = 1 << (self.size - 1)
        return 1


class Staircase(Opening):
    """Behind the tower at a place, enough taller ones must be left to make up the count."""

    def examine(self, clue: int, count: int) -> int:
        for place in range(min(count - 1, self.size)):
            self.support[place] = self.pencil.full >> (count - 1 - place)
        return 1


class ClueOfTwo(RimScanner):
    """The first tower hides all that stand between it and the tallest."""

    def examine(self, clue: int, count: int) -> int:
        if count != 2 or self.parks:
            return 0
        tallest = 1 << (self.size - 1)
        below_first = (1 << bits.highest(self.clues.mask(clue, 0) & ~tallest | 1)) - 1
        floor = 0  # the rank that the first tower needs, to top those before the tallest
        for place in range(1, self.size):
            self.support[place] = below_first | tallest
            if self.clues.mask(clue, place) & tallest:
                break
            floor = max(floor, place, bits.lowest(self.clues.mask(clue, place)) + 1)
        self.support[0] = self.pencil.full >> floor << floor
        return 1


class RimBounds(RimScanner):
    """Finds the digits with which, even at best, too few or too many towers are seen.

    A deduction stops at the first cell that loses any, unless all deductions are being collected.
    """

    def examine(self, clue: int, count: int) -> int:
        if not self.clues.probe(clue, True):
            return 0
        empty = size = 0
        for place in range(self.size):
            empty += not self.pencil.placed[self.clues.cell(clue, place)]
            if self.clues.allowed[place] != self.clues.mask(clue, place):
                self.support[place] = self.clues.allowed[place]
                size = size or empty
                if not self.is_collecting:
                    break
        return size


class Arrangements(RimScanner):
    """The ways to fill the line. For one clue, only the cells up to the tallest tower matter."""

    def examine(self, clue: int, count: int) -> int:
        if not self.clues.probe(clue, False):
            return 0
        for place in range(self.size):
            self.support[place] = self.clues.allowed[place]
        if not self.narrows(clue):
            return 0
        filling_count = self.clues.list_fillings(clue, MAX_ARRANGEMENTS)
        if filling_count <= 0:
            return MAX_ARRANGEMENTS
        if self.width == 2:
            return filling_count
        fronts = 1
        for filling in range(1, filling_count):  # they come in order, so equal fronts are adjacent
            for place in range(self.size):
                digit = self.clues.digit(filling, place)
                if digit != self.clues.digit(filling - 1, place):
                    fronts += 1
                    break
                if digit == self.size - 1:
                    break
        return fronts
