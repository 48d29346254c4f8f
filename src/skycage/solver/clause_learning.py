"""Conflict-driven clause learning (CDCL) with Glucose, for the puzzles that search is stuck on."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Timer

from pysat.solvers import Glucose42

from skycage.model import Cell, Grid
from skycage.solver.encoding import Encoding
from skycage.solver.formula import require_memory

# The budget for one turn, in Glucose's own count of work, which is the same on every run.
PROPAGATIONS_PER_TURN = 200_000
# In seconds. The budget ends a turn far sooner, so the clock does not affect any result.
LONGEST_TURN = 10
# Room for Glucose to copy all its clauses, which it does when it compacts them.
SPARE_BYTES_PER_CLAUSE = 48
# Loading a large formula is slow, so time and memory are checked along the way.
CLAUSES_PER_CHECK = 20_000


class ClauseLearner:
    """Finds each solution once, a short turn at a time, by adding a blocking clause after each.

    A clue that has no clauses is enforced lazily: when a model breaks it, the digits that the model
    has in its cells are forbidden together.
    """

    def __init__(self, encoding: Encoding) -> None:
        self.encoding = encoding
        self.exhausted = False
        self.solver = Glucose42()
        self.clause_count = 0
        encoding.clauses.reverse()  # so that each can be freed as soon as Glucose has it
        while encoding.clauses:
            if self.clause_count % CLAUSES_PER_CHECK == 0:
                encoding.deadline.check()
                self._check_memory()
            self.solver.add_clause(encoding.clauses.pop())
            self.clause_count += 1
        self.solver.set_phases(encoding.selectors)

    def take_turn(self) -> Grid | None:
        """A new solution, or None. After None, `exhausted` says whether there are no more."""
        self.solver.prop_budget(PROPAGATIONS_PER_TURN)
        with self._interrupted_after(min(self.encoding.deadline.seconds_left(), LONGEST_TURN)):
            self._check_memory()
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

    def _check_memory(self) -> None:
        """Glucose may abort the process when an allocation fails, so try one for it first."""
        require_memory(SPARE_BYTES_PER_CLAUSE * self.clause_count)

    @contextmanager
    def _interrupted_after(self, seconds: float) -> Iterator[None]:
        """End a turn by the clock, because on Windows python-sat may misread the budget as huge."""
        timer = Timer(seconds, self.solver.interrupt)
        timer.daemon = True
        with suppress(RuntimeError):  # there are no threads, or no memory for one
            timer.start()
        try:
            yield
        finally:
            timer.cancel()
            if timer.is_alive():
                timer.join()
            self.solver.clear_interrupt()

    def _grid(self) -> Grid:
        """The grid in Glucose's current model."""
        model, digits = self.solver.get_model(), self.encoding.digits
        grid: Grid = [[] for _ in digits]
        for (row, _), literals in self.encoding.literals.items():
            grid[row] += [
                digits[rank] for rank, literal in literals.items() if model[literal - 1] > 0
            ]
        return grid

    def _forbid(self, grid: Grid, cells: Sequence[Cell]) -> None:
        """Require at least one of these cells to differ from the grid."""
        literals, digits = self.encoding.literals, self.encoding.digits
        self.solver.add_clause([-literals[r, c][digits.index(grid[r][c])] for r, c in cells])
