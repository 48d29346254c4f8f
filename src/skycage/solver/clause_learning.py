"""Conflict-driven clause learning (CDCL) with Glucose, for the puzzles that search is stuck on."""

from collections.abc import Sequence
from contextlib import suppress
from mmap import mmap
from threading import Timer

from pysat.solvers import Glucose42

from skycage.model import Cell, Grid, Puzzle
from skycage.runtime.deadline import Deadline
from skycage.solver.encoding import Encoding
from skycage.solver.engine import Engine
from skycage.solver.formula import Clause

# The budget for one turn, in Glucose's own count of work, which is the same on every run.
PROPAGATIONS_PER_TURN = 200_000
# In seconds. The budget ends a turn far sooner, so the clock does not affect any result.
LONGEST_TURN = 10
# Room for Glucose to copy all its clauses, which it does when it compacts them.
SPARE_BYTES_PER_CLAUSE = 48
# Enough for one batch of clauses. Python can fail in odd ways once the last memory has gone.
SPARE_BYTES = 2**24


class Glucose:
    """The SAT solver, kept within the limits of time and memory."""

    def __init__(self) -> None:
        self.clause_count = 0
        self._check_memory()
        self.solver = Glucose42()

    def add_clauses(self, clauses: Sequence[Clause]) -> None:
        self.clause_count += len(clauses)
        self._check_memory()
        add_clause = self.solver.add_clause
        for clause in clauses:
            add_clause(clause)

    def run(self, seconds: float) -> bool | None:
        """Work for one turn. Returns whether the clauses can be satisfied, if that is known.

        The clock ends a turn too, because on Windows python-sat may misread the budget as huge.
        """
        self._check_memory()
        self.solver.prop_budget(PROPAGATIONS_PER_TURN)
        timer = Timer(seconds, self.solver.interrupt)
        timer.daemon = True
        with suppress(RuntimeError):  # there are no threads, or no memory for one
            timer.start()
        try:
            # With this flag pysat releases the GIL and leaves Python's Ctrl-C handler in place.
            satisfiable: bool | None = self.solver.solve_limited(expect_interrupt=True)
        finally:
            timer.cancel()
            if timer.is_alive():
                timer.join()
            self.solver.clear_interrupt()
        return satisfiable

    def _check_memory(self) -> None:
        """Glucose may abort the process when an allocation fails, so try one for it first."""
        try:
            mmap(-1, SPARE_BYTES + SPARE_BYTES_PER_CLAUSE * self.clause_count).close()
        except OSError:
            raise MemoryError from None


class ClauseLearner:
    """Finds each solution once, a short turn at a time, by adding a blocking clause after each.

    A clue that has no clauses is enforced lazily: when a model breaks it, the digits that the model
    has in its cells are forbidden together.
    """

    def __init__(self, engine: Engine, puzzle: Puzzle, deadline: Deadline) -> None:
        self.exhausted = False
        self.turns = 0
        self.glucose = Glucose()
        self.encoding = Encoding(engine, puzzle, self.glucose.add_clauses, deadline)
        self.glucose.solver.set_phases(self.encoding.selectors)

    def take_turn(self) -> Grid | None:
        """A new solution, or None. After None, `exhausted` says whether there are no more."""
        self.turns += 1
        satisfiable = self.glucose.run(min(self.encoding.deadline.seconds_left(), LONGEST_TURN))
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
        """The grid in Glucose's current model."""
        model, digits = self.glucose.solver.get_model(), self.encoding.digits
        grid: Grid = [[] for _ in digits]
        for (row, _), literals in self.encoding.literals.items():
            grid[row] += [
                digits[rank] for rank, literal in literals.items() if model[literal - 1] > 0
            ]
        return grid

    def _forbid(self, grid: Grid, cells: Sequence[Cell]) -> None:
        """Require at least one of these cells to differ from the grid."""
        literals, digits = self.encoding.literals, self.encoding.digits
        clause = [-literals[r, c][digits.index(grid[r][c])] for r, c in cells]
        self.glucose.solver.add_clause(clause)
