"""The setter's report: where a puzzle is ambiguous, overstated or misprinted."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from skycage.analysis.misprints import corrections
from skycage.analysis.solver_queries import as_limits, minimal, some_solutions
from skycage.deadline import Deadline
from skycage.english import cell_name, listing
from skycage.errors import ExhaustedError
from skycage.model import Cage, Cell, Clue, Grid, Puzzle
from skycage.model.puzzle import filled_cells, require_puzzle
from skycage.solver import STATUSES, Status

# With no more solutions than this, they are all compared.
FEW_SOLUTIONS = 300
# Corrections up to this distance are all tried, since each is as likely as the next.
SMALL_SLIP = 2


class NamedClue(NamedTuple):
    text: str
    cells: tuple[Cell, ...]


class Suspect(NamedTuple):
    """`correction` has the clue's fields as they should be, or is None if it can only be dropped.
    `unique` says whether the mended puzzle has exactly one solution."""

    text: str
    cells: tuple[Cell, ...]
    correction: dict[str, Any] | None
    unique: bool


@dataclass
class Audit:
    """For several solutions: the `ambiguous` cells, and `givens` (row, column, digit) that settle
    them. For one: the `redundant` clues, each of which could go, and a `sufficient` set from which
    none can. For none: a minimal `conflict`, and the `suspects`, likeliest first.
    If time ran out, the report is not `complete`."""

    status: Status = "unknown"
    ambiguous: list[Cell] = field(default_factory=list)
    givens: list[tuple[int, int, int]] = field(default_factory=list)
    redundant: list[NamedClue] = field(default_factory=list)
    sufficient: list[NamedClue] = field(default_factory=list)
    conflict: list[NamedClue] = field(default_factory=list)
    suspects: list[Suspect] = field(default_factory=list)
    complete: bool = False


class Given(Cage):
    """A given digit, as one more clue that may be dropped or doubted."""

    __slots__ = ()

    @property
    def name(self) -> str:
        return f"the given {self.target} at {cell_name(self.cells[0])}"


def audit(puzzle: Puzzle, *, timeout: float | None = None) -> Audit:
    """Whether the puzzle has one solution and, either way, what to do about its clues."""
    auditor = _Auditor(require_puzzle(puzzle), Deadline(timeout))
    try:
        grids = auditor.solutions(auditor.clues, 2)
        auditor.report.status = STATUSES[len(grids)]
        (auditor.find_misprints, auditor.find_redundancy, auditor.find_ambiguity)[len(grids)]()
        auditor.report.complete = True
    except ExhaustedError:
        pass  # the report says so, and keeps what was found
    return auditor.report


def _named(clues: Sequence[Clue]) -> list[NamedClue]:
    return [NamedClue(clue.name, clue.cells) for clue in clues]


class _Auditor:
    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        givens = filled_cells(puzzle.givens).items()
        self.clues = [*(Given("=", digit, [cell]) for cell, digit in givens), *puzzle.clues]
        self.puzzle = puzzle.replace(givens=())
        self.deadline = deadline
        self.most_compared = FEW_SOLUTIONS if puzzle.size <= 9 else 2
        self.report = Audit()

    def solutions(
        self, clues: Sequence[Clue], most: int, limits: dict[Cell, int] | None = None
    ) -> list[Grid]:
        return some_solutions(self.puzzle, self.deadline, most, clues, limits)

    def without(self, clue: Clue) -> list[Clue]:
        return [other for other in self.clues if other is not clue]

    def find_redundancy(self) -> None:
        spare = []
        for clue in self.clues:
            if len(self.solutions(self.without(clue), 2)) == 1:
                spare.append(clue)
                self.report.redundant += _named([clue])
        needed = [clue for clue in self.clues if clue not in spare]
        kept = minimal(spare, lambda some: len(self.solutions(needed + some, 2)) == 1)
        self.report.sufficient = _named([c for c in self.clues if c in needed or c in kept])

    def find_ambiguity(self) -> None:
        found = [filled_cells(grid) for grid in self.solutions(self.clues, self.most_compared)]
        first = found[0]
        differing = {cell for grid in found for cell in first if grid[cell] != first[cell]}
        self.report.ambiguous = sorted(differing)
        for cell in first:
            if cell not in differing:
                limits = {cell: ~as_limits(self.puzzle, {cell: first[cell]})[cell]}
                for grid in map(filled_cells, self.solutions(self.clues, 1, limits)):
                    differing |= {cell for cell in first if grid[cell] != first[cell]}
                    self.report.ambiguous = sorted(differing)
                    found.append(grid)
        self.report.givens = [(*cell, digit) for cell, digit in sorted(self.settle(found))]

    def settle(self, found: list[dict[Cell, int]]) -> list[tuple[Cell, int]]:
        """Add the given that the fewest known solutions share, until one solution is left."""

        def left(givens: list[tuple[Cell, int]], most: int = 2) -> list[Grid]:
            return self.solutions(self.clues, most, as_limits(self.puzzle, dict(givens)))

        givens: list[tuple[Cell, int]] = []
        while len(found) > 1:
            shares = Counter((cell, grid[cell]) for cell in self.report.ambiguous for grid in found)
            givens.append(min(shares, key=shares.__getitem__))
            found = [filled_cells(grid) for grid in left(givens, self.most_compared)]
        return minimal(givens, lambda some: len(left(some)) == 1)

    def find_misprints(self) -> None:
        """A single misprint is part of every conflict, so only one conflict's clues are doubted."""
        conflict = minimal(self.clues, lambda some: not self.solutions(some, 1))
        self.report.conflict = _named(conflict)
        ranked = []
        for clue in conflict:
            if grids := self.solutions(self.without(clue), 2):
                ranked.append(self.best_mend(clue, grids))
                self.report.suspects = [s for _, s in sorted(ranked, key=lambda pair: pair[0])]

    def best_mend(self, clue: Clue, grids: Sequence[Grid]) -> tuple[tuple[bool, int], Suspect]:
        """`grids` solve the puzzle without the clue. Returns a rank, lowest first, too."""
        others = self.without(clue)
        fillings = [[grid[r][c] for r, c in clue.cells] for grid in grids]
        mends: list[tuple[tuple[bool, int], Clue]] = []
        for distance, mended in sorted(corrections(clue, fillings), key=lambda pair: pair[0]):
            if distance > SMALL_SLIP and any(not rank[0] for rank, _ in mends):
                break
            if count := len(self.solutions([*others, mended], 2)):
                mends.append(((count > 1, distance), mended))
        mends.sort(key=lambda pair: pair[0])
        rank = mends[0][0] if mends else (len(grids) > 1, 99)
        labels = list(dict.fromkeys(mended.label for other, mended in mends if other[0] == rank[0]))
        mend = f"should be {listing(labels[:3], 'or')}" if mends else "should go"
        result = "several solutions" if rank[0] else "exactly one solution"
        correction = _fields(mends[0][1]) if mends else None
        text = f"{clue.name} {mend}, which gives {result}"
        return rank, Suspect(text, clue.cells, correction, not rank[0])


def _fields(clue: Clue) -> dict[str, Any]:
    return {
        name: getattr(clue, name)
        for name in ("op", "side", "line", "target")
        if hasattr(clue, name)
    }
