"""From a puzzle to the kernel and back. Engines are reused, with the tables that they listed."""

from collections.abc import Sequence

from skycage.bridge import cage_totals
from skycage.bridge.pool import Pool
from skycage.bridge.rulebook import Rulebook
from skycage.kernel import bits
from skycage.kernel.network import Network
from skycage.kernel.search import Search
from skycage.model import Cage, Cell, Clue, Grid, Puzzle, Sight
from skycage.solver.line_totals import Equation

CACHED_CAGE_LIMIT = 8192
CACHED_LINE_LIMIT = 1024


class Engine:
    """Serves the puzzles that share its digits and houses, one at a time."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.size = puzzle.size
        self.digits = tuple(puzzle.digits)
        self.bit_of = {digit: 1 << rank for rank, digit in enumerate(puzzle.digits)}
        self.rules = rules = Rulebook(puzzle)
        self.board, self.totals, self.skylines = rules.board, rules.totals, rules.skylines
        self.network = Network(self.board)
        self.search = Search(self.network)
        # A definition, and the start and length of its table on an empty grid, if it has one.
        # The key has to determine the table: a cage's is its arithmetic and its shape, and a
        # line's is its definition, since all lines have one shape.
        self.listed: dict[object, tuple[int, int, int]] = {}
        # What each of the kernel's clues stands for.
        self.sources: list[Clue | tuple[Sight | None, Sight | None]] = []
        self.possible = True

    def cache_size(self) -> int:
        """Roughly the bytes held for later puzzles."""
        return 8 * self.network.cached + 300 * len(self.listed) + self.rules.cache_size()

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
            definition = self.rules.arithmetic(op, target, len(cells))
            entry = (definition, 0, 0)
            if cached:
                table = self.network.cache_table(clue, self.totals, definition, CACHED_CAGE_LIMIT)
                entry = self.listed[key] = (definition, *table)
        self.network.attach(clue, self.totals, entry[0], entry[1], entry[2])

    def add_line(self, line: int, near: Sight | None, far: Sight | None) -> None:
        for index in range(line * self.size, (line + 1) * self.size):
            self.board.add_cell(self.board.house_cells[index])
        clue = self.network.close_clue()
        definition = self.rules.line(near, far)
        entry = self.listed.get(definition)
        if entry is None:
            table = (0, 0)
            if self.size <= 6 or (self.size == 7 and near and far):
                table = self.network.cache_table(clue, self.skylines, definition, CACHED_LINE_LIMIT)
            entry = self.listed[definition] = (definition, *table)
        self.network.attach(clue, self.skylines, entry[0], entry[1], entry[2])
        if self.skylines.is_always_exact(entry[0]):
            self.board.retire_house(line)
        self.sources.append((near, far))

    def add_predicate(self, clue: Clue) -> None:
        number = self.add_cells(clue.cells)
        self.network.attach(number, self.rules.predicates, self.rules.test(clue), 0, 0)
        self.sources.append(clue)

    def grid(self) -> Grid:
        """The solution on the board."""
        size = self.size
        return [
            [self.digits[bits.lowest(self.board.state[row * size + c])] for c in range(size)]
            for row in range(size)
        ]


ENGINES = Pool(Engine)
