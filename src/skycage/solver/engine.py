"""From a puzzle to the kernel and back. Engines are reused, with the tables that they listed."""

from collections.abc import Callable, Sequence

from skycage.kernel import bits
from skycage.kernel.board import Board
from skycage.kernel.network import Network
from skycage.kernel.rule import Predicates
from skycage.kernel.search import Search
from skycage.kernel.skylines import Skylines, View
from skycage.kernel.totals import Totals
from skycage.model import Cage, Cell, Clue, Grid, Puzzle, Sight
from skycage.solver import cage_totals
from skycage.solver.line_totals import Equation

CACHED_CAGE_LIMIT = 8192
CACHED_LINE_LIMIT = 1024


class Engine:
    """Serves the puzzles that share its digits and houses, one at a time."""

    def __init__(self, puzzle: Puzzle) -> None:
        size = self.size = puzzle.size
        self.digits = tuple(puzzle.digits)
        self.bit_of = {digit: 1 << rank for rank, digit in enumerate(puzzle.digits)}
        self.board = Board(size, [[r * size + c for r, c in h.cells] for h in puzzle.houses])
        self.network = Network(self.board)
        self.search = Search(self.network)
        self.totals = Totals(self.board)
        self.skylines = Skylines(self.board)
        self.predicates = Predicates(self.board)
        self.definitions: dict[object, int] = {}
        self.listed: dict[object, tuple[int, int, int]] = {}
        # What each of the kernel's clues stands for.
        self.sources: list[Clue | tuple[Sight | None, Sight | None]] = []
        self.possible = True

    def cache_size(self) -> int:
        """Roughly the bytes held for later puzzles."""
        entries = len(self.definitions) + len(self.listed)
        return 8 * self.network.cached + 4 * self.totals.term_count + 300 * entries

    def load(self, puzzle: Puzzle, clues: Sequence[Clue], limits: dict[Cell, int] | None) -> None:
        """Set up these clues and the puzzle's givens. `limits` narrows cells to masks."""
        self.network.reset(2 * len(clues))
        self.sources = []
        self.possible = True
        lines: dict[int, list[Sight | None]] = {}
        for clue in clues:
            if isinstance(clue, Cage):
                self.add_cage(clue)
            elif isinstance(clue, Sight):
                side = clue.side
                line = clue.line if side in ("left", "right") else self.size + clue.line
                lines.setdefault(line, [None, None])[side in ("right", "bottom")] = clue
            elif isinstance(clue, Equation):
                self.add_arithmetic(clue.op, clue.target, clue.cells, False)
                self.sources.append(clue)
            else:
                self.add_predicate(clue)
        for line, (near, far) in lines.items():
            self.add_line(line, near, far)
        for row, digits in enumerate(puzzle.givens):
            for column, digit in enumerate(digits):
                if digit is not None:
                    self.limit(row, column, self.bit_of[digit])
        if limits:
            for (row, column), mask in limits.items():
                self.limit(row, column, mask)
        self.search.begin(self.possible)

    def limit(self, row: int, column: int, mask: int) -> None:
        if not self.board.keep(row * self.size + column, mask):
            self.possible = False

    def add_cells(self, cells: tuple[Cell, ...]) -> int:
        for row, column in cells:
            self.board.add_cell(row * self.size + column)
        return self.network.close_clue()

    def add_cage(self, cage: Cage) -> None:
        op, cells = cage.op, cage.cells
        if len(cells) == 1:
            self.limit(cells[0][0], cells[0][1], self.bit_of.get(cage.target, 0))
        else:
            self.add_arithmetic(op, cage.target, cells, len(cells) <= 8)
            self.sources.append(cage)
            if op in cage_totals.INEXACT_OPERATORS:
                self.add_predicate(cage)

    def add_arithmetic(self, op: str, target: int, cells: tuple[Cell, ...], cached: bool) -> None:
        clue = self.add_cells(cells)
        key = (op, target, len(cells), self.network.pattern)
        entry = self.listed.get(key) if cached else None
        if entry is None:
            definition = self.definitions.get(key[:3], -1)
            if definition < 0:
                options = cage_totals.options_for(op, target, len(cells), self.digits)
                definition = self.definitions[key[:3]] = self.totals.define(options)
            entry = (definition, 0, 0)
            if cached:
                table = self.network.cache_table(clue, self.totals, definition, CACHED_CAGE_LIMIT)
                entry = self.listed[key] = (definition, *table)
        self.network.attach(clue, self.totals, entry[0], entry[1], entry[2])

    def add_line(self, line: int, near: Sight | None, far: Sight | None) -> None:
        for index in range(line * self.size, (line + 1) * self.size):
            self.board.add_cell(self.board.house_cells[index])
        clue = self.network.close_clue()
        either = near or far
        assert either is not None
        key = (near and near.target, far and far.target, either.sums, either.parks)
        entry = self.listed.get(key)
        if entry is None:
            definition = self.skylines.define(self.view(near), self.view(far))
            table = (0, 0)
            if self.size <= 6 or (self.size == 7 and near and far):
                table = self.network.cache_table(clue, self.skylines, definition, CACHED_LINE_LIMIT)
            entry = self.listed[key] = (definition, *table)
        self.network.attach(clue, self.skylines, entry[0], entry[1], entry[2])
        if self.skylines.is_always_exact(entry[0]):
            self.board.retire_house(line)
        self.sources.append((near, far))

    def view(self, sight: Sight | None) -> View:
        if sight is None:
            return [0] * self.size, 0
        gains = [sight.worth(digit) for digit in self.digits]
        beyond_reach = sum(map(abs, gains)) + 1
        return gains, min(max(sight.target, -beyond_reach), beyond_reach)

    def add_predicate(self, clue: Clue) -> None:
        definition = self.definitions.get(clue, -1)
        if definition < 0:
            definition = self.definitions[clue] = self.predicates.define(_test(clue, self.digits))
        self.network.attach(self.add_cells(clue.cells), self.predicates, definition, 0, 0)
        self.sources.append(clue)

    def grid(self) -> Grid:
        """The solution on the board."""
        size = self.size
        return [
            [self.digits[bits.lowest(self.board.state[row * size + c])] for c in range(size)]
            for row in range(size)
        ]


def _test(clue: Clue, digits: tuple[int, ...]) -> Callable[[list[int]], bool]:
    return lambda ranks: clue.holds([digits[rank] for rank in ranks])
