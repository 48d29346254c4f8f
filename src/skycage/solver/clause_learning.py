"""The hard tail: CaDiCaL takes over a puzzle that search has not finished."""

import os
from collections.abc import Iterable, Sequence

import pysat.solvers as S

from skycage.model import Cell, Grid, Puzzle
from skycage.solver.deadline import Deadline
from skycage.solver.encoding import Encoding
from skycage.solver.engine import Engine
from skycage.solver.formula import TooLargeError

CONFLICTS_PER_SLICE = int(os.environ.get("CS", 1000))


class ClauseLearner:
    def __init__(self, encoding: Encoding, known: Iterable[Grid]) -> None:
        self.encoding = encoding
        self.solver = getattr(S, os.environ.get("SAT", "Cadical195"))()
        if os.environ.get("OPT"):
            self.solver.configure(eval(os.environ["OPT"]))
        for clause in encoding.clauses:
            self.solver.add_clause(clause)
        if os.environ.get("V"):
            print("clauses", len(encoding.clauses))
        encoding.clauses.clear()
        for grid in known:
            self.forbid(grid, list(encoding.literals))

    def next(self, deadline: Deadline) -> Grid | None:
        while True:
            deadline.check()
            self.solver.conf_budget(CONFLICTS_PER_SLICE)
            satisfiable = self.solver.solve_limited()
            if satisfiable is False:
                return None
            if satisfiable:
                grid = self.grid()
                broken = [
                    clue.cells
                    for clue in self.encoding.unwritten
                    if not clue.holds([grid[r][c] for r, c in clue.cells])
                ]
                for cells in broken or [tuple(self.encoding.literals)]:
                    self.forbid(grid, cells)
                if not broken:
                    return grid

    def grid(self) -> Grid:
        model, digits = self.solver.get_model(), self.encoding.digits
        grid: Grid = [[] for _ in digits]
        for (row, _), literals in self.encoding.literals.items():
            grid[row] += [
                digits[rank] for rank, literal in literals.items() if model[literal - 1] > 0
            ]
        return grid

    def forbid(self, grid: Grid, cells: Sequence[Cell]) -> None:
        literals, digits = self.encoding.literals, self.encoding.digits
        self.solver.add_clause([-literals[r, c][digits.index(grid[r][c])] for r, c in cells])


def learner_for(
    engine: Engine, puzzle: Puzzle, known: Iterable[Grid], deadline: Deadline
) -> ClauseLearner | None:
    """A learner that finds the solutions other than `known`; None if the formula is too large."""
    try:
        return ClauseLearner(Encoding(engine, puzzle, deadline), known)
    except TooLargeError:
        return None
