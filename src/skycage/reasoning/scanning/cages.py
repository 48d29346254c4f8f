"""Scanners for the techniques that look at one cage, or at a cage and a line or another cage."""

from skycage.kernel import bits
from skycage.reasoning.scanning.scanner import Scanner

# Two cages are compared only while they have at most this many fillings.
MAX_NARROWED_FILLINGS = 200
MAX_RIVAL_FILLINGS = 100


class CageScanner(Scanner):
    """Examines each unfinished cage whose fillings are listed."""

    def load(self) -> bool:
        self.first, self.end = 0, self.clues.cage_count
        return self.first < self.end

    def scan(self) -> None:
        for clue in range(self.first, self.end):
            if self.clues.open_count(clue) and self.fillings.refresh(clue) > 0:
                self.examine(clue)

    def examine(self, clue: int) -> None:
        raise NotImplementedError


class LastOfCage(CageScanner):
    """The one empty cell of a cage: its only cell if `width` is 1, or else the last of several."""

    def scan(self) -> None:
        for clue in range(self.first, self.end):
            is_wanted = (self.clues.length(clue) == 1) == (self.width == 1)
            if is_wanted and self.clues.open_count(clue) == 1 and self.fillings.refresh(clue) == 1:
                self.examine(clue)

    def examine(self, clue: int) -> None:
        if self.is_cheap_enough(1):
            deduction = self.record(1)
            self.cite(deduction, clue)
            if self.width == 1:
                deduction.reads.clear()
            for place in range(self.clues.length(clue)):
                if not self.pencil.placed[self.clues.cell(clue, place)]:
                    digit = self.fillings.pool[self.fillings.start(clue, 0) + place]
                    deduction.placements.append((self.clues.cell(clue, place), digit))


class Combinations(CageScanner):
    """A cell keeps only the digits that it has in some filling."""

    def examine(self, clue: int) -> None:
        for place in range(self.clues.length(clue)):
            self.support[place] = self.fillings.used[self.board.scope_start[clue] + place]
        self.record_narrowing(clue, self.fillings.combinations[clue])


class LargeCage(CageScanner):
    """The kernel's bounds, for a cage with too many fillings to list."""

    def scan(self) -> None:
        for clue in range(self.first, self.end):
            if self.fillings.refresh(clue) < 0 and self.clues.probe(clue, False):
                self.examine(clue)

    def examine(self, clue: int) -> None:
        for place in range(self.clues.length(clue)):
            self.support[place] = self.clues.allowed[place]
        self.record_narrowing(clue, 1)


class CageAndLine(CageScanner):
    """Looks at each line in which a cage has several cells."""

    def examine(self, clue: int) -> None:
        for line in range(2 * self.size):
            places = self.fillings.places(clue, line)
            if places & (places - 1):
                needed, open_inside, inside = self.pencil.full, 0, 0
                for index in range(self.fillings.counts[clue]):
                    needed &= self.fillings.digits_at(self.fillings.start(clue, index), places)
                while places:
                    cell = self.clues.cell(clue, bits.lowest(places))
                    places &= places - 1
                    open_inside |= self.open_mask(cell)
                    inside |= 1 << (cell % self.size if line < self.size else cell // self.size)
                outside = 0
                for place in range(self.size):
                    if not inside >> place & 1:
                        outside |= self.pencil.masks[self.house_cell(line, place)]
                self.compare(clue, line, inside, needed & outside, open_inside & ~outside & ~needed)

    def compare(self, clue: int, line: int, inside: int, pointed: int, claimed: int) -> None:
        """`inside` marks the cage's part of the line.

        The `pointed` digits are in that part in every filling, and yet candidates outside it.
        The `claimed` digits are candidates only in that part, and yet some filling lacks them.
        """
        raise NotImplementedError


class Pointing(CageAndLine):
    def compare(self, clue: int, line: int, inside: int, pointed: int, claimed: int) -> None:
        if pointed and self.is_cheap_enough(self.fillings.combinations[clue]):
            deduction = self.record(self.fillings.combinations[clue])
            deduction.houses, deduction.digits = (line,), pointed
            self.cite(deduction, clue)
            for place in range(self.size):
                cell = self.house_cell(line, place)
                if not inside >> place & 1 and self.pencil.masks[cell] & pointed:
                    deduction.removals.append((cell, self.pencil.masks[cell] & pointed))


class Claiming(CageAndLine):
    def compare(self, clue: int, line: int, inside: int, pointed: int, claimed: int) -> None:
        fillings, digits = self.fillings, claimed
        while digits:
            digit = bits.lowest(digits)
            digits &= digits - 1
            self.clear_support(clue)
            fillings.seen_count = 0
            for index in range(fillings.counts[clue]):
                filling = fillings.start(clue, index)
                if fillings.digits_at(filling, fillings.places(clue, line)) >> digit & 1:
                    self.add_support(clue, filling)
                    fillings.note_key(fillings.pool[filling + self.clues.length(clue)])
            if self.narrows_beyond_fillings(clue) and self.is_cheap_enough(fillings.seen_count):
                deduction = self.record(fillings.seen_count)
                deduction.houses, deduction.digits = (line,), 1 << digit
                self.cite(deduction, clue)
                self.conclude(deduction, clue)
                for place in range(self.size):
                    if not inside >> place & 1:
                        deduction.reads.append((self.house_cell(line, place), 1 << digit))


class TwoCages(CageScanner):
    """A filling of one cage is out if it clashes with every filling of another."""

    def examine(self, clue: int) -> None:
        fillings = self.fillings
        if 1 < fillings.counts[clue] <= MAX_NARROWED_FILLINGS:
            for other in range(self.clues.cage_count):
                is_rival = other != clue and 1 < fillings.refresh(other) <= MAX_RIVAL_FILLINGS
                if is_rival and self.is_cheap_enough(fillings.combinations[other] + 1):
                    self.compare(clue, other)

    def compare(self, clue: int, other: int) -> None:
        fillings = self.fillings
        shared = bits.wide(0)
        for line in range(2 * self.size):
            if fillings.places(clue, line) and fillings.places(other, line):
                shared |= bits.wide(1) << line
        self.clear_support(clue)
        fillings.seen_count = 0
        for index in range(fillings.counts[clue] if shared else 0):
            filling = fillings.start(clue, index)
            if self.has_partner(clue, filling, other, shared):
                self.add_support(clue, filling)
            else:
                fillings.note_key(fillings.pool[filling + self.clues.length(clue)])
        size = fillings.combinations[other] + fillings.seen_count
        if self.narrows_beyond_fillings(clue) and self.is_cheap_enough(size):
            deduction = self.record(size)
            self.cite(deduction, clue)
            self.cite(deduction, other)
            self.conclude(deduction, clue)

    def has_partner(self, clue: int, filling: int, other: int, shared: int) -> bool:
        """Whether the other cage has a filling that repeats no digit in the `shared` lines."""
        fillings = self.fillings
        for index in range(fillings.counts[other]):
            clash = 0
            lines = shared
            while lines and not clash:
                line = bits.lowest(lines)
                lines &= lines - 1
                clash = fillings.digits_at(filling, fillings.places(clue, line))
                clash &= fillings.digits_at(
                    fillings.start(other, index), fillings.places(other, line)
                )
            if not clash:
                return True
        return False
