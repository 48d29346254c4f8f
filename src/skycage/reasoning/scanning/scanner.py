"""What all scanners share: competing for the cheapest deduction, and writing one down."""

from skycage.kernel import bits, buffers
from skycage.reasoning.scanning.deduction import Deduction
from skycage.reasoning.scanning.fillings import Fillings


class Scanner:
    """`scan` looks over the whole grid, and records the deductions that cost less than `limit`.

    Usually only the cheapest is wanted, so each one recorded lowers `limit` to its own cost. While
    the scanner `is_collecting`, the limit stays. `width` is how many cells or lines the technique
    takes together, for those that come in several sizes.
    """

    def __init__(self, fillings: Fillings, width: int) -> None:
        self.width = width
        self.fillings = fillings
        self.clues = self.fillings.clues
        self.pencil = self.clues.pencil
        self.board = self.clues.board
        self.size = self.board.size
        # For each place of the clue in hand, the digits that the technique leaves it.
        self.support = buffers.integers(self.board.cell_count)
        self.found: list[Deduction] = []
        self.limit = 0
        self.is_collecting = False
        # These come from the technique's row in the ladder.
        self.name = ""
        self.base = self.extra = 0
        self.is_graded = True

    def load(self) -> bool:
        """Prepare for a new puzzle. False if this technique has nothing to work on in it."""
        return True

    def scan(self) -> None:
        raise NotImplementedError

    def is_cheap_enough(self, size: int) -> bool:
        """Whether a deduction of this size is under the limit, and so worth writing down."""
        return self.base + self.extra * (size - 1) < self.limit

    def record(self, size: int) -> Deduction:
        """Add a deduction to `found`, for the caller to fill in."""
        deduction = Deduction(self.name, self.base + self.extra * (size - 1), size)
        self.found.append(deduction)
        if not self.is_collecting:
            self.limit = deduction.cost
        return deduction

    def offer(self, size: int) -> Deduction | None:
        """`record` a deduction if it is cheap enough. A scanner in plain Python can call this."""
        return self.record(size) if self.is_cheap_enough(size) else None

    def house_cell(self, house: int, place: int) -> int:
        return self.board.house_cells[house * self.size + place]

    def open_mask(self, cell: int) -> int:
        """A cell's candidates, or none if it is filled."""
        return 0 if self.pencil.placed[cell] else self.pencil.masks[cell]

    def cite(self, deduction: Deduction, clue: int) -> None:
        """Note that the deduction uses this clue, and all that is known about its cells."""
        deduction.clues.append(clue)
        for place in range(self.clues.length(clue)):
            deduction.reads.append((self.clues.cell(clue, place), self.pencil.full))

    def narrows(self, clue: int) -> bool:
        """Whether `support` would take a candidate from the clue's cells, and empty none."""
        lost = 0
        for place in range(self.clues.length(clue)):
            if self.clues.mask(clue, place) & self.support[place] == 0:
                return False
            lost |= self.clues.mask(clue, place) & ~self.support[place]
        return lost != 0

    def conclude(self, deduction: Deduction, clue: int) -> None:
        """Narrow the clue's cells to `support`, placing each digit that is left alone by it."""
        for place in range(self.clues.length(clue)):
            cell, mask = self.clues.cell(clue, place), self.clues.mask(clue, place)
            kept = mask & self.support[place]
            if kept != mask and kept & (kept - 1):
                deduction.removals.append((cell, mask ^ kept))
            elif kept != mask:
                deduction.placements.append((cell, bits.lowest(kept)))

    def record_narrowing(self, clue: int, size: int) -> None:
        """Record that the clue's cells have only their `support`, if that is news."""
        if self.narrows(clue) and self.is_cheap_enough(size):
            deduction = self.record(size)
            self.cite(deduction, clue)
            self.conclude(deduction, clue)

    def clear_support(self, clue: int) -> None:
        for place in range(self.clues.length(clue)):
            self.support[place] = 0

    def add_support(self, clue: int, filling: int) -> None:
        """Add the digits of the filling that starts at this offset of `fillings.pool`."""
        for place in range(self.clues.length(clue)):
            self.support[place] |= 1 << self.fillings.pool[filling + place]

    def narrows_beyond_fillings(self, clue: int) -> bool:
        """Whether `support` narrows the clue more than its fillings alone would."""
        first = self.board.scope_start[clue]
        for place in range(self.clues.length(clue)):
            if self.support[place] != self.fillings.used[first + place]:
                return self.narrows(clue)
        return False
