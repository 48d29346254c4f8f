"""The simplest deduction that is open, or the contradiction that ends a trial."""

from skycage.constraints.builder import ConstraintBuilder
from skycage.kernel import bits
from skycage.model import Puzzle
from skycage.reasoning.clues import Clues
from skycage.reasoning.deduction import Deduction
from skycage.reasoning.fillings import Fillings
from skycage.reasoning.pencil import Pencil
from skycage.reasoning.technique import Technique
from skycage.reasoning.techniques.catalogue import all_techniques


class Finder:
    def __init__(self, puzzle: Puzzle) -> None:
        self.rulebook = ConstraintBuilder(puzzle)
        self.board = self.rulebook.board
        self.pencil = Pencil(self.board)
        self.clues = Clues(self.rulebook, self.pencil)
        self.fillings = Fillings(self.clues)
        self.techniques = all_techniques(self.fillings, tuple(puzzle.digits))
        self.active: list[Technique] = []

    def cache_size(self) -> int:
        return self.rulebook.cache_size()

    def load(self, puzzle: Puzzle) -> None:
        """Set up the clues on an empty grid."""
        self.pencil.clear()
        self.clues.load(puzzle)
        self.fillings.load()
        self.active = [technique for technique in self.techniques if technique.load()]

    def keep_only(self, names: frozenset[str]) -> None:
        """Do without the other techniques until the next puzzle is loaded."""
        self.active = [technique for technique in self.active if technique.name in names]

    def plain_candidates(self) -> list[int]:
        """Each empty cell's mask, as each clue by itself narrows it; 0 for a filled cell."""
        clues, pencil = self.clues, self.pencil
        masks = [
            0 if pencil.placed[cell] else pencil.masks[cell] for cell in range(pencil.cell_count)
        ]
        for clue in range(0 if self.empty_cell() else clues.pair_start):
            count = self.fillings.refresh(clue) if clue < clues.sight_start else -1
            if count > 0 or (count < 0 and clues.probe(clue, False)):
                for place in range(clues.length(clue)):
                    listed = (
                        self.fillings.used[self.board.scope_start[clue] + place] if count > 0 else 0
                    )
                    masks[clues.cell(clue, place)] &= listed or clues.allowed[place]
        return masks

    def simplest(self, limit: int) -> Deduction | None:
        """The cheapest deduction that costs less than `limit`. No cell may be out of candidates."""
        best = None
        for technique in self.active:
            if technique.base >= limit:
                break
            technique.limit, technique.best = limit, None
            technique.scan()
            if technique.best is not None:
                best, limit = technique.best, technique.limit
        if best is not None:
            self.pencil.trace(best)
        return best

    def take_steps(self, limit: int, goal: int) -> bool:
        """Apply a few of the simplest steps, or until only `goal` cells are empty. False if they
        run out first."""
        for _ in range(16):
            if self.pencil.empty_count > goal:
                step = self.simplest(limit)
                if step is None:
                    return False
                self.pencil.apply(step)
        return True

    def contradiction(self, since: int) -> Deduction | None:
        """A cell, a digit of a house, or a clue changed after `since`, with no possibility left."""
        found = self.empty_cell() or self.homeless_digit() or self.broken_clue(since)
        if found is not None:
            self.pencil.trace(found)
        return found

    def empty_cell(self) -> Deduction | None:
        for cell in range(self.pencil.cell_count):
            if self.pencil.masks[cell] == 0:
                found = Deduction("empty-cell", 0, 1, ())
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
                found = Deduction("homeless-digit", 0, 1, (house, bits.lowest(homeless)))
                for index in range(house * size, (house + 1) * size):
                    found.reads.append((self.board.house_cells[index], homeless & -homeless))
                return found
        return None

    def broken_clue(self, since: int) -> Deduction | None:
        clues = self.clues
        for clue in range(clues.count):
            if clues.stamp(clue) > since:
                count = self.fillings.refresh(clue) if clue < clues.sight_start else -1
                if count == 0 or (count < 0 and not clues.probe(clue, False)):
                    found = Deduction("broken-clue", 0, 1, ())
                    found.clues.append(clue)
                    for place in range(clues.length(clue)):
                        found.reads.append((clues.cell(clue, place), self.pencil.full))
                    return found
        return None
