"""A puzzle that the kernel has narrowed, as clauses."""

from collections import defaultdict
from collections.abc import Sequence

from skycage.model import Cage, Cell, Clue, Puzzle, Sight
from skycage.solver import cage_totals
from skycage.solver.deadline import Deadline
from skycage.solver.engine import Engine
from skycage.solver.formula import TRUE, Formula, Number
from skycage.solver.line_totals import Equation


class Encoding(Formula):
    """`literals[cell][rank]` is true if the cell holds that digit.

    `unwritten` are the clues that only a test can judge; each model has to be checked by them.
    """

    def __init__(self, engine: Engine, puzzle: Puzzle, deadline: Deadline) -> None:
        super().__init__(deadline)
        size = puzzle.size
        self.digits = tuple(puzzle.digits)
        self.literals: dict[Cell, dict[int, int]] = {}
        self.unwritten: list[Clue] = []
        for index, mask in enumerate(engine.board.masks()):
            literals = {rank: self.variable() for rank in range(size) if mask >> rank & 1}
            self.literals[divmod(index, size)] = literals
            self.exactly_one(list(literals.values()))
        for house in puzzle.houses:
            self.expect(size**3 // 2)
            cells = [self.literals[cell] for cell in house.cells]
            for rank in range(size):
                self.exactly_one([cell[rank] for cell in cells if rank in cell])
        for number, clue in enumerate(engine.sources):
            self.deadline.check()
            if isinstance(clue, tuple):
                for sight in filter(None, clue):
                    self.add_sight(sight)
            elif fillings := engine.network.tables.fillings(number):
                self.add_table(clue.cells, fillings)
            elif isinstance(clue, Cage) and clue.op not in cage_totals.INEXACT_OPERATORS:
                self.add_totals(clue)
            elif not isinstance(clue, Equation):
                self.unwritten.append(clue)

    def add_table(self, cells: Sequence[Cell], fillings: Sequence[tuple[int, ...]]) -> None:
        if len(fillings) == 1:
            return
        literals = [self.literals[cell] for cell in cells]
        self.expect(len(fillings) * len(cells))
        supports: dict[int, list[int]] = defaultdict(list)
        for filling in fillings:
            chosen = self.variable()
            for cell, rank in zip(literals, filling, strict=True):
                self.clauses.append((-chosen, cell[rank]))
                supports[cell[rank]].append(chosen)
        self.clauses += [[-literal, *chosen] for literal, chosen in supports.items()]

    def weighed(self, cell: Cell, weights: Sequence[int]) -> Number:
        cases = defaultdict(list)
        for rank, literal in self.literals[cell].items():
            cases[weights[rank]].append(literal)
        return self.number(cases)

    def add_totals(self, cage: Cage) -> None:
        options = cage_totals.options_for(cage.op, cage.target, len(cage.cells), self.digits)
        selectors = [self.variable() for _ in options]
        self.clauses.append(selectors)
        for option, selected in zip(options, selectors, strict=True):
            for weights, least, most, step in option:
                if least == most or max(weights) <= 1:  # the rest are implied
                    terms = [self.weighed(cell, weights) for cell in cage.cells]
                    self.require_sum(terms, least, most, step, selected)

    def add_sight(self, sight: Sight) -> None:
        """`reached[rank]` says that some nearer tower is at least that tall."""
        size = len(self.digits)
        reached = [-TRUE] * size
        terms = []
        for cell in sight.cells:
            literals = self.literals[cell]
            cases = defaultdict(list)
            shown = [-self.either([-literal, reached[rank]]) for rank, literal in literals.items()]
            for rank, literal in zip(literals, shown, strict=True):
                cases[sight.worth(self.digits[rank])].append(literal)
            cases[0].append(-self.either(shown))
            terms.append(self.number(cases))
            taller = -TRUE
            for rank in reversed(range(size)):
                taller = self.either([taller, literals[rank]]) if rank in literals else taller
                reached[rank] = self.either([reached[rank], taller])
        self.require_sum(terms, sight.target, sight.target)
