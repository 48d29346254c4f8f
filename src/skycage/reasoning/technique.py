"""What all techniques share: competing for the cheapest deduction, and writing one down."""

from typing import Any

from skycage.kernel import bits, buffers
from skycage.reasoning.deduction import Deduction
from skycage.reasoning.fillings import Fillings
from skycage.reasoning.ladder import LADDER


class Technique:
    """`scan` looks everywhere, and leaves in `best` its cheapest deduction under `limit`."""

    def __init__(self, name: str, fillings: Fillings, order: int = 0) -> None:
        self.name = name
        self.base, self.extra = LADDER[name].base, LADDER[name].extra
        self.order = order
        self.fillings = fillings
        self.clues = self.fillings.clues
        self.pencil = self.clues.pencil
        self.board = self.clues.board
        self.size = self.board.size
        self.support = buffers.integers(self.board.cell_count)
        self.best: Deduction | None = None
        self.limit = 0

    def load(self) -> bool:
        """Prepare for a new puzzle. False if this technique has nothing to work on in it."""
        return True

    def scan(self) -> None:
        raise NotImplementedError

    def wins(self, size: int) -> bool:
        """Whether a find of this size is the cheapest so far, and so worth writing down."""
        return self.base + self.extra * (size - 1) < self.limit

    def record(self, size: int, detail: tuple[Any, ...]) -> Deduction:
        self.limit = self.base + self.extra * (size - 1)
        deduction = self.best = Deduction(self.name, self.limit, size, detail)
        return deduction

    def house_cell(self, house: int, place: int) -> int:
        return self.board.house_cells[house * self.size + place]

    def open_mask(self, cell: int) -> int:
        return 0 if self.pencil.placed[cell] else self.pencil.masks[cell]

    def cite(self, deduction: Deduction, clue: int) -> None:
        """The deduction uses this clue, and all that is known about its cells."""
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

    def clear_support(self, clue: int) -> None:
        for place in range(self.clues.length(clue)):
            self.support[place] = 0

    def add_support(self, clue: int, filling: int) -> None:
        for place in range(self.clues.length(clue)):
            self.support[place] |= 1 << self.fillings.pool[filling + place]

    def gains(self, clue: int) -> bool:
        """Whether `support` narrows the clue more than its fillings alone would."""
        first = self.board.scope_start[clue]
        for place in range(self.clues.length(clue)):
            if self.support[place] != self.fillings.used[first + place]:
                return self.narrows(clue)
        return False
