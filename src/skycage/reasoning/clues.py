"""A puzzle's clues as the reasoner sees them, and what the kernel's rules say about each."""

from skycage.bridge import cage_totals
from skycage.bridge.rulebook import Rulebook
from skycage.kernel import bits, buffers
from skycage.kernel.rule import Rule
from skycage.kernel.tables import Tables
from skycage.model import Cage, Clue, Puzzle, Sight
from skycage.reasoning.pencil import Pencil

FACING = {"top": "bottom", "left": "right"}


class Clues:
    """Numbered from 0: the cages, other clues up to `sight_start`, the rim clues up to
    `pair_start`, and then the pairs of facing rim clues. `members` are the clues of each number.

    The kernel's board stays empty, except that a clue's own cells are shown to its rule. So what
    a rule finds depends on those cells alone.
    """

    def __init__(self, rulebook: Rulebook, pencil: Pencil) -> None:
        self.rulebook = rulebook
        self.pencil = pencil
        self.board = rulebook.board
        self.tables = Tables(self.board)
        self.skylines = rulebook.skylines
        self.owner = buffers.integers(self.board.cell_count)
        self.allowed = buffers.integers(self.board.cell_count)
        self.members: list[tuple[Clue, ...]] = []
        self.rules: list[Rule] = []
        self.definitions: list[int] = []
        self.count = self.cage_count = self.sight_start = self.pair_start = 0
        self.width = 1

    def load(self, puzzle: Puzzle) -> None:
        rulebook = self.rulebook
        self.board.reset(2 * len(puzzle.clues))
        self.members, self.rules, self.definitions, self.count = [], [], [], 0
        for cell in range(self.board.cell_count):
            self.owner[cell] = -1
        for cage in puzzle.cages:
            if cage.op in cage_totals.INEXACT_OPERATORS:
                self.add((cage,), rulebook.predicates, rulebook.test(cage))
            else:
                definition = rulebook.arithmetic(cage.op, cage.target, len(cage.cells))
                self.add((cage,), rulebook.totals, definition)
            for place in range(len(cage.cells)):
                self.owner[self.cell(self.count - 1, place)] = self.count - 1
        self.cage_count = self.count
        for clue in puzzle.clues:
            if not isinstance(clue, (Cage, Sight)):
                self.add((clue,), rulebook.predicates, rulebook.test(clue))
        self.sight_start = self.count
        sights = {(sight.side, sight.line): sight for sight in puzzle.sights}
        for near in puzzle.sights:
            self.add((near,), self.skylines, rulebook.line(near, None))
        self.pair_start = self.count
        for near in puzzle.sights:
            far = sights.get((FACING.get(near.side, ""), near.line))
            if far:
                self.add((near, far), self.skylines, rulebook.line(near, far))

    def add(self, members: tuple[Clue, ...], rule: Rule, definition: int) -> None:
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

    def sights(self, clue: int) -> list[Sight]:
        return [sight for sight in self.members[clue] if isinstance(sight, Sight)]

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

    def show(self, clue: int) -> Rule:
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
        possible = self.skylines.narrow_loosely() if loosely else rule.narrow()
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
