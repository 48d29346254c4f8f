"""One puzzle's solutions in turn, by ever stronger means.

Most puzzles yield to plain search at once. One that does not gets line totals and exact houses,
and then goes to clause learning. The stages are timed in units of kernel work, never by the
clock, so the same puzzle always gives the same solutions in the same order.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from skycage.model import Cell, Clue, Grid, Puzzle
from skycage.solver import pool
from skycage.solver.deadline import NEVER, Deadline

if TYPE_CHECKING:
    from skycage.solver.clause_learning import ClauseLearner

# A unit of work is a nanosecond or two.
PLAIN_BUDGET = 1_000_000
THOROUGH_BUDGET = 30_000_000
SLICE = 2_000_000
# A new stage has to skip the solutions so far. With this many, they are not hard to come by.
REMEMBERED = 64


class Enumeration:
    """`clues` replaces the puzzle's own, and `limits` narrows cells to masks of digit ranks."""

    def __init__(
        self,
        puzzle: Puzzle,
        deadline: Deadline = NEVER,
        clues: Sequence[Clue] | None = None,
        limits: dict[Cell, int] | None = None,
    ) -> None:
        self.puzzle = puzzle
        self.deadline = deadline
        self.clues = puzzle.clues if clues is None else clues
        self.limits = limits
        self.engine = pool.borrow(puzzle)
        self.engine.load(puzzle, self.clues, limits)
        self.found = self.earlier_nodes = 0
        self.remembered: list[Grid] = []
        self.budget: int | None = PLAIN_BUDGET
        self.learner: ClauseLearner | None = None

    def close(self) -> None:
        """Let the next search have the engine. Not after an error, which may leave it unsound."""
        pool.give_back(self.engine, self.puzzle)

    def next(self) -> Grid | None:
        """A solution not given before, or None. Raises ExhaustedError at the deadline."""
        while grid := self._next_of_stage():
            if grid not in self.remembered:
                self.found += 1
                if self.found <= REMEMBERED:
                    self.remembered.append(grid)
                return grid
        return None

    def count(self, limit: int) -> None:
        """Raise `found` to the number of solutions, or to `limit` if there are more."""
        search, board = self.engine.search, self.engine.board
        while self.found < limit and (self.learner or self.found <= REMEMBERED):
            if not self.next():
                return
        while self.found < limit and not search.exhausted:
            self.deadline.check()
            search.run(limit, board.work + SLICE)
            self.found = max(self.found, search.found)

    def _next_of_stage(self) -> Grid | None:
        search, board = self.engine.search, self.engine.board
        start = board.work
        while not self.learner:
            self.deadline.check()
            budget = self.budget if self.found <= REMEMBERED else None
            if search.run(search.found + 1, board.work + min(SLICE, budget or SLICE)):
                return self.engine.grid()
            if search.exhausted:
                return None
            if budget and board.work - start >= budget:
                self._escalate()
                start = board.work
        return self.learner.next(self.deadline)

    def _escalate(self) -> None:
        from skycage.solver.line_totals import implied_equations

        engine = self.engine
        self.earlier_nodes += engine.search.nodes
        equations = implied_equations(self.puzzle, self.clues)
        engine.load(self.puzzle, [*self.clues, *(equations or ())], self.limits)
        engine.network.matching = True
        if equations is None or not engine.network.propagate():
            engine.search.begin(False)
        elif self.budget == PLAIN_BUDGET:
            self.budget = THOROUGH_BUDGET
        else:
            from skycage.solver.clause_learning import learner_for

            self.budget = None
            self.learner = learner_for(engine, self.puzzle, self.remembered, self.deadline)
