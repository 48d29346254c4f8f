"""One puzzle's solutions in turn, by ever stronger means.

Most puzzles yield to plain search at once. One that does not gets exact houses, then line totals,
and at last clause learning, which takes turns with search. Stages and turns are measured in work,
never by the clock, so a puzzle always gives the same solutions in the same order.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from skycage.deadline import NEVER, Deadline
from skycage.errors import out_of_memory
from skycage.model import Cell, Clue, Grid, Puzzle
from skycage.model.puzzle import require_puzzle
from skycage.solver.engine import ENGINES

if TYPE_CHECKING:
    from skycage.solver.clause_learning import ClauseLearner

# The work without a solution that ends each stage. A unit is a nanosecond or two.
BUDGETS = (1_000_000, 8_000_000, 40_000_000)
# A search that is merely slow, on a large grid, is not stuck: it must have failed this often too.
STUCK_AFTER = (0, 20, 100)
TURN = 4_000_000
# Once search has found this many solutions they are not hard to come by, and it goes on alone.
PLENTY = 64
# Longer equations cost more in search than they save.
SHORT_EQUATION = 4


class Enumeration:
    """`clues` replaces the puzzle's own, and `limits` narrows cells to masks of digit ranks."""

    def __init__(
        self,
        puzzle: Puzzle,
        deadline: Deadline = NEVER,
        clues: Sequence[Clue] | None = None,
        limits: dict[Cell, int] | None = None,
    ) -> None:
        self.puzzle = require_puzzle(puzzle)
        self.deadline = deadline
        self.clues = puzzle.clues if clues is None else clues
        self.limits = limits
        try:
            self.engine = ENGINES.borrow(puzzle)
            self.engine.load(puzzle, self.clues, limits)
        except MemoryError as error:
            raise out_of_memory(error) from None
        self.found = self.stage = self.earlier_nodes = 0
        # A new stage starts afresh, so it has to skip these.
        self.given: list[Grid] = []
        self.learner: ClauseLearner | None = None

    def close(self) -> None:
        """Let the next search have the engine."""
        ENGINES.give_back(self.engine, self.puzzle)

    def next(self) -> Grid | None:
        """A solution not given before, or None. Raises ExhaustedError without time or memory."""
        try:
            while grid := self._next_of_any_stage():
                if grid not in self.given:
                    self.found += 1
                    if self.engine.search.found <= PLENTY:
                        self.given.append(grid)
                    return grid
        except MemoryError as error:
            self.learner = None
            raise out_of_memory(error) from None
        return None

    def count(self, limit: int) -> None:
        """Raise `found` to the number of solutions, or to `limit` if there are more."""
        search, board = self.engine.search, self.engine.board
        while self.found < limit and search.found <= PLENTY:
            if not self.next():
                return
        while self.found < limit and not search.exhausted:
            self.deadline.check()
            try:
                search.run(limit, board.work + TURN)
            except MemoryError as error:
                raise out_of_memory(error) from None
            self.found = max(self.found, search.found)

    def _next_of_any_stage(self) -> Grid | None:
        search, board = self.engine.search, self.engine.board
        start = board.work
        while True:
            self.deadline.check()
            is_scarce = search.found <= PLENTY
            budget = BUDGETS[self.stage] if is_scarce and self.stage < len(BUDGETS) else None
            learner = self.learner if is_scarce else None
            if learner and ((grid := learner.take_turn()) or learner.exhausted):
                return grid
            if search.run(search.found + 1, board.work + min(TURN, budget or TURN)):
                return self.engine.grid()
            if search.exhausted:
                return None
            if (
                budget
                and board.work - start >= budget
                and search.conflicts >= STUCK_AFTER[self.stage]
            ):
                self.stage += 1
                (self._match_houses, self._add_line_totals, self._start_learning)[self.stage - 1]()
                start = board.work

    def _match_houses(self) -> None:
        self.engine.network.matching = True

    def _restart(self, equations: Sequence[Clue]) -> bool:
        """Load the puzzle again and propagate. False if that shows it to have no solution."""
        engine = self.engine
        self.earlier_nodes += engine.search.nodes
        engine.load(self.puzzle, [*self.clues, *equations], self.limits)
        self._match_houses()
        if engine.possible and engine.network.propagate():
            return True
        engine.search.begin(False)
        return False

    def _add_line_totals(self) -> None:
        from skycage.solver.line_totals import implied_equations

        equations = implied_equations(self.puzzle, self.clues)
        if equations is None:
            self.engine.search.begin(False)
        elif equations and self._restart(equations):
            masks = enumerate(self.engine.board.masks())
            self.limits = {divmod(cell, self.puzzle.size): mask for cell, mask in masks}
            short = [equation for equation in equations if len(equation.cells) <= SHORT_EQUATION]
            self.clues = [*self.clues, *short]
            self._restart(())

    def _start_learning(self) -> None:
        from skycage.solver.clause_learning import ClauseLearner
        from skycage.solver.encoding import Encoding
        from skycage.solver.formula import TooLargeError

        if self._restart(()):
            try:
                self.learner = ClauseLearner(Encoding(self.engine, self.puzzle, self.deadline))
            except TooLargeError:
                self.learner = None
