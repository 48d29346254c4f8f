"""A puzzle's clues as the reasoner sees them, and what the kernel's rules say about each."""

from skycage.constraints.builder import ConstraintBuilder
from skycage.kernel import bits, buffers
from skycage.kernel.propagator import Propagator
from skycage.kernel.tables import Tables
from skycage.model import Cage, Clue, Puzzle, RimClue
from skycage.reasoning.pencil import Pencil


class Clues:
    """Numbered from 0: the cages, other clues up to `sight_start`, the rim clues up to
    `pair_start`, and then the pairs of facing rim clues. `members` are the clues of each number.

    The kernel's board stays empty, except that a clue's own cells are shown to its rule. So what
    a rule finds depends on those cells alone.
    """

    def __init__(self, rulebook: ConstraintBuilder, pencil: Pencil) -> None:
        self.rulebook = rulebook
        self.pencil = pencil
        self.board = rulebook.board
        self.tables = Tables(self.board)
        self.rim_clues = rulebook.rim_clues
        self.owner = buffers.integers(self.board.cell_count)
        self.allowed = buffers.integers(self.board.cell_count)
        self.members: list[tuple[Clue, ...]] = []
        self.rules: list[Propagator] = []
        self.definitions: list[int] = []
        self.count = self.cage_count = self.sight_start = self.pair_start = 0
        self.width = 1

    def load(self, puzzle: Puzzle) -> None:
        self.board.reset(2 * len(puzzle.clues))
        self.members, self.rules, self.definitions, self.count = [], [], [], 0
        for cell in range(self.board.cell_count):
            self.owner[cell] = -1
        for c in self.rulebook.build(puzzle.clues, False):
            self.add(c.clues, c.definition.propagator, c.definition.number)
        self.cage_count = len(puzzle.cages)
        for clue in range(self.cage_count):
            for place in range(self.length(clue)):
                self.owner[self.cell(clue, place)] = clue
        self.pair_start = self.count
        self.sight_start = self.count - len(puzzle.rim_clues)
        for c in self.rulebook.build(puzzle.rim_clues):
            if len(c.clues) == 2:
                self.add(c.clues, c.definition.propagator, c.definition.number)

    def add(self, members: tuple[Clue, ...], rule: Propagator, definition: int) -> None:
        for row, column in members[0].cells:
            self.board.add_cell(row * self.board.size + column)
        self.tables.find_segments(self.board.close_clue())
        self.members.append(members)
        self.rules.append(rule)
        self.definitions.append(definition)
        self.count += 1

    def cage(self, clue: int) -> Cage:
        cage = self.members[clue][0]
        assert isinstance(cage, Cage)
        return cage

    def sights(self, clue: int) -> list[RimClue]:
        return [sight for sight in self.members[clue] if isinstance(sight, RimClue)]

    def length(self, clue: int) -> int:
        return self.board.scope_start[clue + 1] - self.board.scope_start[clue]

    def cell(self, clue: int, place: int) -> int:
        return self.board.scope[self.board.scope_start[clue] + place]

    def mask(self, clue: int, place: int) -> int:
        return self.pencil.masks[self.cell(clue, place)]

    def stamp(self, clue: int) -> int:
        """When one of its cells last changed."""
        latest = 0
        for index in range(self.board.scope_start[clue], self.board.scope_start[clue + 1]):
            latest = max(latest, self.pencil.stamps[self.board.scope[index]])
        return latest

    def open_count(self, clue: int) -> int:
        count = self.length(clue)
        for place in range(self.length(clue)):
            count -= self.pencil.placed[self.cell(clue, place)]
        return count

    def show(self, clue: int) -> Propagator:
        for place in range(self.length(clue)):
            self.board.state[self.cell(clue, place)] = self.mask(clue, place)
        rule = self.rules[clue]
        rule.focus(clue, self.definitions[clue])
        return rule

    def hide(self) -> None:
        self.board.fixed_count = 0
        for cell in range(self.board.cell_count):
            self.board.state[cell] = self.board.full

    def probe(self, clue: int, loosely: bool) -> bool:
        """Put in `allowed` what the rule's filter leaves each cell. False on a contradiction."""
        rule = self.show(clue)
        possible = self.rim_clues.narrow_loosely() if loosely else rule.narrow()
        for place in range(self.length(clue)):
            self.allowed[place] = self.board.state[self.cell(clue, place)]
        self.hide()
        return possible

    def list_fillings(self, clue: int, limit: int) -> int:
        """How many there are, or -1 for too many. `digit` reads them until the next call."""
        self.tables.top = 0
        self.width = self.tables.width(clue)
        count = self.tables.build(clue, self.show(clue), limit)
        self.hide()
        return count

    def digit(self, filling: int, place: int) -> int:
        word = self.tables.stack[filling * self.width + self.tables.word_of[place]]
        return bits.lowest(word >> self.tables.shift_of[place])

    def fillings(self, clue: int, limit: int) -> list[tuple[int, ...]] | None:
        count = self.list_fillings(clue, limit)
        found = []
        for filling in range(count):
            digits = [self.digit(filling, place) for place in range(self.length(clue))]
            found.append(tuple(digits))
        return None if count < 0 else found
