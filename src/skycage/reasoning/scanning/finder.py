"""Running the scanners: for the simplest deduction, for all of them, or for a contradiction."""

from collections.abc import Callable

from skycage.constraints.builder import ConstraintBuilder
from skycage.model import Puzzle
from skycage.reasoning.scanning.clue_index import ClueIndex
from skycage.reasoning.scanning.deduction import Deduction
from skycage.reasoning.scanning.fillings import Fillings
from skycage.reasoning.scanning.pencil import Pencil
from skycage.reasoning.scanning.scanner import Scanner

# Compiled code holds the GIL, so it works in short turns, between which time limits are checked.
# The steps in a turn are this number divided by the number of cells.
CELLS_PER_TURN = 800


class Finder:
    """Its maker fills in `scanners`, cheapest first. Those in `active` serve the loaded puzzle.

    Scanners take for granted that every cell has a candidate. Where that is in doubt, as it is in
    a trial, ask for a `contradiction` first.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        builder = ConstraintBuilder(puzzle)
        self.board = builder.board
        self.pencil = Pencil(self.board)
        self.clues = ClueIndex(builder, self.pencil)
        self.fillings = Fillings(self.clues)
        self.scanners: list[Scanner] = []
        self.active: list[Scanner] = []

    def load(self, puzzle: Puzzle) -> None:
        """Set up the clues on an empty grid."""
        self.pencil.clear()
        self.clues.load(puzzle)
        self.fillings.load()
        self.active = []
        for scanner in self.scanners:
            if scanner.load():
                self.active.append(scanner)

    def keep_only(self, names: frozenset[str]) -> None:
        """Do without the other techniques until the next puzzle is loaded."""
        self.active = [scanner for scanner in self.active if scanner.name in names]

    def direct_candidates(self) -> list[int]:
        """Each empty cell's mask, as each clue by itself narrows it. A filled cell's is 0."""
        clues, pencil = self.clues, self.pencil
        masks = [
            0 if pencil.placed[cell] else pencil.masks[cell] for cell in range(pencil.cell_count)
        ]
        if self.empty_cell():
            return masks
        for clue in range(clues.pair_start):
            count = self.fillings.refresh(clue) if clue < clues.cage_count else -1
            if count > 0:
                first = self.board.scope_start[clue]
                for place in range(clues.length(clue)):
                    masks[clues.cell(clue, place)] &= self.fillings.used[first + place]
            elif count < 0 and clues.probe(clue, False):
                for place in range(clues.length(clue)):
                    masks[clues.cell(clue, place)] &= clues.allowed[place]
        return masks

    def simplest(self, limit: int) -> Deduction | None:
        """The cheapest graded deduction that costs less than `limit`."""
        found = self.scan(limit)
        if not found:
            return None
        best = found.pop()
        self.pencil.trace(best)
        return best

    def all_open(self, limit: int) -> list[Deduction]:
        """Every deduction that costs less than `limit`."""
        return self.open_under(lambda _: limit)

    def open_under(self, limit_for: Callable[[Scanner], int]) -> list[Deduction]:
        """Every deduction that costs less than its own scanner's limit."""
        found: list[Deduction] = []
        for scanner in self.active:
            scanner.limit, scanner.found, scanner.is_collecting = limit_for(scanner), found, True
            if scanner.base < scanner.limit:
                scanner.scan()
        for deduction in found:
            self.pencil.trace(deduction)
        return found

    def scan(self, limit: int) -> list[Deduction]:
        """Graded deductions under the limit, each cheaper than the one before."""
        found: list[Deduction] = []
        for scanner in self.active:
            if scanner.base >= limit:
                break
            if scanner.is_graded:
                scanner.limit, scanner.found, scanner.is_collecting = limit, found, False
                scanner.scan()
                limit = scanner.limit
        return found

    def take_steps(self, limit: int) -> bool:
        """Apply a turn's worth of the simplest deductions. False if they run out too soon."""
        for _ in range(max(1, CELLS_PER_TURN // self.pencil.cell_count)):
            if self.pencil.empty_count:
                step = self.simplest(limit)
                if step is None:
                    return False
                self.pencil.apply(step)
        return True

    def contradiction(self, since: int) -> Deduction | None:
        """A cell with no digit, a digit with no place in a house, or a clue with no filling.

        Only the clues that changed after the pencil's clock showed `since` are looked at.
        """
        found = self.empty_cell() or self.homeless_digit() or self.broken_clue(since)
        if found is not None:
            self.pencil.trace(found)
        return found

    def empty_cell(self) -> Deduction | None:
        for cell in range(self.pencil.cell_count):
            if self.pencil.masks[cell] == 0:
                found = Deduction("empty-cell", 0, 1)
                found.cells = (cell,)
                found.reads.append((cell, self.pencil.full))
                return found
        return None

    def homeless_digit(self) -> Deduction | None:
        size = self.board.size
        for house in range(self.board.house_count):
            homeless = self.pencil.full
            for index in range(house * size, (house + 1) * size):
                homeless &= ~self.pencil.masks[self.board.house_cells[index]]
            if homeless:
                found = Deduction("homeless-digit", 0, 1)
                found.houses, found.digits = (house,), homeless & -homeless
                for index in range(house * size, (house + 1) * size):
                    found.reads.append((self.board.house_cells[index], homeless & -homeless))
                return found
        return None

    def broken_clue(self, since: int) -> Deduction | None:
        clues = self.clues
        for clue in range(clues.count):
            if clues.last_change(clue) > since:
                count = self.fillings.refresh(clue) if clue < clues.cage_count else -1
                if count == 0 or (count < 0 and not clues.probe(clue, False)):
                    found = Deduction("broken-clue", 0, 1)
                    found.clues.append(clue)
                    for place in range(clues.length(clue)):
                        found.reads.append((clues.cell(clue, place), self.pencil.full))
                    return found
        return None
