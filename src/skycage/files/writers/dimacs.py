"""A puzzle in DIMACS CNF, with exactly one model for each solution.

The solver's own encoding starts from what the kernel has deduced, and has selectors that may be
true or false in one solution. Here it is given an empty grid, and the clues are added so that the
grid determines every auxiliary variable.
"""

from collections.abc import Sequence
from functools import cache
from io import StringIO
from itertools import combinations

from skycage.constraints.cage_totals import Options
from skycage.files.writers.exact_totals import exact_options
from skycage.formats.writing import refuse
from skycage.kernel.totals import Total
from skycage.model import Cage, Cell, Puzzle
from skycage.model.puzzle import filled_cells
from skycage.runtime.deadline import Deadline
from skycage.solver.encoding import Encoding
from skycage.solver.engine import Engine
from skycage.solver.formula import CLAUSES_PER_BATCH, TRUE, Clause, Number

# About 100 MB of text.
MAX_CLAUSES = 5_000_000


def write(puzzle: Puzzle) -> str:
    formula, size = _WholeFormula(puzzle), puzzle.size
    return (
        f"c A {size}x{size} puzzle, with exactly one model for each solution.\n"
        f"c digits: {' '.join(map(str, puzzle.digits))}\n"
        f"c Variable {size**2}*row + {size}*column + k + 1 is true if that cell holds digit k\n"
        "c of this list, where row, column and k count from 0.\n"
        f"c Those {size**3} variables determine all the others.\n"
        f"p cnf {formula.variable_count - TRUE} {formula.line_count}\n{formula.lines.getvalue()}"
    )


class _WholeFormula(Encoding):
    """All of a puzzle's clauses, as `lines` of DIMACS."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.lines = StringIO()
        self.line_count = 0
        engine = Engine(puzzle)
        engine.load(puzzle.replace(givens=()), (), None)
        super().__init__(engine, puzzle, self.write_out, Deadline())
        for cell, digit in filled_cells(puzzle.givens).items():
            self.clauses.append([self.literals[cell][self.digits.index(digit)]])
        for cage in puzzle.ruled_cages:
            self.add_cage(cage)
        for clue in puzzle.rim_clues:
            self.add_rim_clue(clue)
        self.hand_over()

    def check_room(self, clause_count: int) -> None:
        """The solver's limit is about what pays, so a file gets a higher one."""
        self.deadline.check()
        if self.line_count + clause_count > MAX_CLAUSES:
            raise refuse("dimacs", f"this puzzle in {MAX_CLAUSES:,} clauses", "minizinc")
        if len(self.clauses) >= CLAUSES_PER_BATCH:
            self.hand_over()

    def write_out(self, clauses: list[Clause]) -> None:
        """The constant `TRUE` is simplified away, so that the cells' variables start at 1."""
        for clause in clauses:
            if TRUE not in clause:
                shifted = [n - TRUE if n > 0 else n + TRUE for n in clause if n != -TRUE]
                # Not every solver reads an empty clause, so a contradiction takes its place.
                for literals in [shifted] if shifted else [[1], [-1]]:
                    self.lines.write(f"{' '.join(map(str, literals))} 0\n")
                    self.line_count += 1

    def add_cage(self, cage: Cage) -> None:
        cells = [self.literals[cell] for cell in cage.cells]
        ranked = list(enumerate(self.digits))
        if len(cells) == 1:
            self.clauses.append([cells[0][rank] for rank, d in ranked if cage.holds([d])])
        elif len(cells) == 2:  # the support encoding
            for rank, digit in ranked:
                partners = [partner for partner, d in ranked if cage.holds([digit, d])]
                for one, other in (cells, cells[::-1]):
                    self.clauses.append([-one[rank], *(other[partner] for partner in partners)])
        else:
            if cage.distinct:
                self.check_room(len(cells) ** 2 * len(ranked) // 2)
                for one, other in combinations(cells, 2):
                    self.clauses += [(-one[rank], -other[rank]) for rank in one]
            ways = (
                exact_options(op, cage.target, len(cells), self.digits) for op in cage.operators
            )
            self.add_options(cage.cells, [option for options in ways for option in options])

    def add_options(self, cells: Sequence[Cell], options: Options) -> None:
        """Require all the totals of some option. Among several, each total is reified."""
        if len(options) == 1:
            for weights, *bounds in options[0]:
                self.require_sum([self.weight_of(cell, weights) for cell in cells], *bounds)
            return

        @cache
        def sum_of(weights: tuple[int, ...]) -> Number:
            spread = len(cells) * (max(weights) - min(weights))
            return self._sum([self.weight_of(c, weights) for c in cells], spread, spread, TRUE)

        def holds(total: Total) -> int:
            weights, least, most, step = total
            number, allowed = sum_of(tuple(weights)), range(least, most + 1, step)
            steps = zip(number, [*list(number.values())[1:], -TRUE], strict=True)
            return self.either([self.each([number[v], -more]) for v, more in steps if v in allowed])

        chosen = [self.each([holds(total) for total in option]) for option in options]
        self.clauses.append(chosen)

    def each(self, literals: Sequence[int]) -> int:
        """A literal that is true exactly when all of these are."""
        return -self.either([-literal for literal in literals])
