"""Techniques that look at one cage, or at a cage and a line or another cage."""

from skycage.kernel import bits
from skycage.reasoning.technique import Technique


class CageTechnique(Technique):
    """Looks at each unfinished cage whose fillings are listed. Other kinds of clue count too."""

    def load(self) -> bool:
        return self.clues.sight_start > 0

    def scan(self) -> None:
        for clue in range(self.clues.sight_start):
            if self.clues.open_count(clue) and self.fillings.refresh(clue) > 0:
                self.examine(clue)

    def examine(self, clue: int) -> None:
        raise NotImplementedError


class LastOfCage(CageTechnique):
    """The one empty cell of a cage: its only cell if `order` is 1, or else the last of several."""

    def scan(self) -> None:
        for clue in range(self.clues.sight_start):
            is_wanted = (self.clues.length(clue) == 1) == (self.order == 1)
            if is_wanted and self.clues.open_count(clue) == 1 and self.fillings.refresh(clue) == 1:
                self.examine(clue)

    def examine(self, clue: int) -> None:
        if self.wins(1):
            deduction = self.record(1, ())
            self.cite(deduction, clue)
            if self.order == 1:
                deduction.reads.clear()
            for place in range(self.clues.length(clue)):
                if not self.pencil.placed[self.clues.cell(clue, place)]:
                    digit = self.fillings.pool[self.fillings.start(clue, 0) + place]
                    deduction.placements.append((self.clues.cell(clue, place), digit))


class Combinations(CageTechnique):
    def examine(self, clue: int) -> None:
        for place in range(self.clues.length(clue)):
            self.support[place] = self.fillings.used[self.board.scope_start[clue] + place]
        if self.narrows(clue) and self.wins(self.fillings.combinations[clue]):
            deduction = self.record(self.fillings.combinations[clue], ())
            self.cite(deduction, clue)
            self.conclude(deduction, clue)


class LargeCage(CageTechnique):
    """The kernel's bounds, for a clue with too many fillings to list."""

    def scan(self) -> None:
        for clue in range(self.clues.sight_start):
            if self.fillings.refresh(clue) < 0 and self.clues.probe(clue, False):
                self.examine(clue)

    def examine(self, clue: int) -> None:
        for place in range(self.clues.length(clue)):
            self.support[place] = self.clues.allowed[place]
        if self.narrows(clue) and self.wins(1):
            deduction = self.record(1, ())
            self.cite(deduction, clue)
            self.conclude(deduction, clue)


class CageAndLine(CageTechnique):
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
                if self.order == 0:
                    self.point(clue, line, inside, needed & outside)
                else:
                    self.claim(clue, line, inside, open_inside & ~outside & ~needed)

    def point(self, clue: int, line: int, inside: int, digits: int) -> None:
        """Every filling has these digits in the line, so they leave the rest of it."""
        if digits and self.wins(self.fillings.combinations[clue]):
            deduction = self.record(self.fillings.combinations[clue], (line, digits))
            self.cite(deduction, clue)
            for place in range(self.size):
                cell = self.house_cell(line, place)
                if not inside >> place & 1 and self.pencil.masks[cell] & digits:
                    deduction.removals.append((cell, self.pencil.masks[cell] & digits))

    def claim(self, clue: int, line: int, inside: int, digits: int) -> None:
        """The line has these digits nowhere else, so fillings without one of them are out."""
        fillings = self.fillings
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
            if self.gains(clue) and self.wins(fillings.seen_count):
                deduction = self.record(fillings.seen_count, (line, digit))
                self.cite(deduction, clue)
                self.conclude(deduction, clue)
                for place in range(self.size):
                    if not inside >> place & 1:
                        deduction.reads.append((self.house_cell(line, place), 1 << digit))


class TwoCages(CageTechnique):
    """A filling of one cage is out if it clashes with every filling of another."""

    def examine(self, clue: int) -> None:
        fillings = self.fillings
        if clue < self.clues.cage_count and 1 < fillings.counts[clue] <= 200:
            for other in range(self.clues.cage_count):
                is_rival = other != clue and 1 < fillings.refresh(other) <= 100
                if is_rival and self.wins(fillings.combinations[other] + 1):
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
        if self.gains(clue) and self.wins(size):
            deduction = self.record(size, ())
            self.cite(deduction, clue)
            self.cite(deduction, other)
            self.conclude(deduction, clue)

    def has_partner(self, clue: int, filling: int, other: int, shared: int) -> bool:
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
