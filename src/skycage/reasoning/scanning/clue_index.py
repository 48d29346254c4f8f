"""A puzzle's clues by number, and what the kernel's propagators say about each one alone."""

from collections.abc import Sequence

from skycage.constraints.builder import Constraint, ConstraintBuilder
from skycage.kernel import buffers
from skycage.kernel.propagator import Propagator
from skycage.kernel.tables import Tables
from skycage.model import Cage, Puzzle, RimClue
from skycage.reasoning.scanning.pencil import Pencil


class ClueIndex:
    """The numbers run through the cages, rim clues and pairs of rim clues.

    The last two groups start at `cage_count` and `pair_start`. A place is the
    position of a cell within its clue. The kernel's board stays empty, except that one clue's
    cells are shown to its propagator for a moment. So what that finds depends on them alone.
    """

    def __init__(self, builder: ConstraintBuilder, pencil: Pencil) -> None:
        self.builder = builder
        self.pencil = pencil
        self.board = builder.board
        self.tables = Tables(self.board)
        self.rim_propagator = builder.rim_clues
        # For each cell, the number of its cage, or -1.
        self.owner = buffers.integers(self.board.cell_count)
        # For each place, the digits that the last `probe` left it.
        self.allowed = buffers.integers(self.board.cell_count)
        self.constraints: list[Constraint] = []
        self.count = self.cage_count = self.pair_start = 0
        self.words_per_filling = 1

    def load(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.board.reset(2 * len(puzzle.clues))
        self.constraints = self.builder.build(puzzle.clues, False)
        self.cage_count, self.pair_start = len(puzzle.cages), len(self.constraints)
        for constraint in self.builder.build(puzzle.rim_clues):
            if len(constraint.clues) == 2:
                self.constraints.append(constraint)
        self.count = len(self.constraints)
        for constraint in self.constraints:
            for row, column in constraint.cells:
                self.board.add_cell(row * self.board.size + column)
            self.tables.find_segments(self.board.close_clue())
        for cell in range(self.board.cell_count):
            self.owner[cell] = -1
        for clue in range(self.cage_count):
            for place in range(self.length(clue)):
                self.owner[self.cell(clue, place)] = clue

    def cage(self, clue: int) -> Cage:
        return self.puzzle.ruled_cages[clue]

    def rim_clues(self, clue: int) -> list[RimClue]:
        return [end for end in self.constraints[clue].clues if isinstance(end, RimClue)]

    def length(self, clue: int) -> int:
        return self.board.scope_start[clue + 1] - self.board.scope_start[clue]

    def cell(self, clue: int, place: int) -> int:
        return self.board.scope[self.board.scope_start[clue] + place]

    def mask(self, clue: int, place: int) -> int:
        return self.pencil.masks[self.cell(clue, place)]

    def last_change(self, clue: int) -> int:
        """The pencil's clock when one of the clue's cells last changed."""
        latest = 0
        for index in range(self.board.scope_start[clue], self.board.scope_start[clue + 1]):
            latest = max(latest, self.pencil.stamps[self.board.scope[index]])
        return latest

    def open_count(self, clue: int) -> int:
        """How many of the clue's cells are still empty."""
        count = self.length(clue)
        for place in range(self.length(clue)):
            count -= self.pencil.placed[self.cell(clue, place)]
        return count

    def show(self, clue: int) -> Propagator:
        """Copy the clue's candidates to the kernel's board, and turn its propagator to them."""
        for place in range(self.length(clue)):
            self.board.state[self.cell(clue, place)] = self.mask(clue, place)
        return self.focus(clue)

    def focus(self, clue: int) -> Propagator:
        constraint = self.constraints[clue]
        constraint.definition.propagator.focus(clue, constraint.definition.number)
        return constraint.definition.propagator

    def hide(self) -> None:
        """Empty the kernel's board again."""
        self.board.fixed_count = 0
        for cell in range(self.board.cell_count):
            self.board.state[cell] = self.board.full

    def probe(self, clue: int, loosely: bool) -> bool:
        """Put in `allowed` what the clue's propagator leaves each cell. False on a contradiction.

        A rim clue can be probed `loosely`, by the most and the fewest towers that could be seen.
        """
        propagator = self.show(clue)
        possible = self.rim_propagator.narrow_loosely() if loosely else propagator.narrow()
        for place in range(self.length(clue)):
            self.allowed[place] = self.board.state[self.cell(clue, place)]
        self.hide()
        return possible

    def list_fillings(self, clue: int, limit: int) -> int:
        """How many fillings the pencil leaves a clue, or -1 for more than the limit.

        `digit` reads them until the next listing.
        """
        return self.build_table(clue, self.show(clue), limit)

    def build_table(self, clue: int, propagator: Propagator, limit: int) -> int:
        self.tables.top = 0
        self.words_per_filling = self.tables.width(clue)
        count = self.tables.build(clue, propagator, limit)
        self.hide()
        return count

    def digit(self, filling: int, place: int) -> int:
        return self.tables.digit_at(filling * self.words_per_filling, place)

    def fillings(self, clue: int, masks: Sequence[int], limit: int) -> list[tuple[int, ...]] | None:
        """The fillings with these candidates, in the puzzle's own digits. None if too many."""
        for place in range(self.length(clue)):
            self.board.state[self.cell(clue, place)] = masks[place]
        count = self.build_table(clue, self.focus(clue), limit)
        digits, found = self.builder.digits, []
        for filling in range(count):
            row = [digits[self.digit(filling, place)] for place in range(self.length(clue))]
            found.append(tuple(row))
        return None if count < 0 else found
