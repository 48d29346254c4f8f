"""The hard tail: Glucose works on a puzzle that search has not finished."""

from collections.abc import Sequence

from pysat.solvers import Glucose42

from skycage.model import Cell, Grid
from skycage.solver.encoding import Encoding

PROPAGATIONS_PER_TURN = 200_000


class ClauseLearner:
    """Meets each solution once, a short turn at a time."""

    def __init__(self, encoding: Encoding) -> None:
        self.encoding = encoding
        self.exhausted = False
        self.solver = Glucose42()
        for number, clause in enumerate(encoding.clauses):
            if number % 20_000 == 0:
                encoding.deadline.check()
            self.solver.add_clause(clause)
        encoding.clauses.clear()
        self.solver.set_phases(encoding.selectors)

    def take_turn(self) -> Grid | None:
        self.solver.prop_budget(PROPAGATIONS_PER_TURN)
        # With this flag pysat releases the GIL and leaves Python's Ctrl-C handler in place.
        satisfiable = self.solver.solve_limited(expect_interrupt=True)
        self.exhausted = satisfiable is False
        if not satisfiable:
            return None
        grid = self._grid()
        broken = [
            clue.cells
            for clue in self.encoding.unwritten
            if not clue.holds([grid[r][c] for r, c in clue.cells])
        ]
        for cells in broken or [tuple(self.encoding.literals)]:
            self._forbid(grid, cells)
        return None if broken else grid

    def _grid(self) -> Grid:
        model, digits = self.solver.get_model(), self.encoding.digits
        grid: Grid = [[] for _ in digits]
        for (row, _), literals in self.encoding.literals.items():
            grid[row] += [digits[rank] for rank, true in literals.items() if model[true - 1] > 0]
        return grid

    def _forbid(self, grid: Grid, cells: Sequence[Cell]) -> None:
        literals, digits = self.encoding.literals, self.encoding.digits
        self.solver.add_clause([-literals[r, c][digits.index(grid[r][c])] for r, c in cells])
