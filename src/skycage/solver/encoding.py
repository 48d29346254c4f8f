"""A puzzle that the kernel has narrowed, as clauses."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import combinations
from math import comb
from typing import cast

from skycage.constraints import cage_totals
from skycage.constraints.builder import NO_LINE
from skycage.model import ArithmeticClue, Cell, Clue, Puzzle, RimClue
from skycage.runtime.deadline import Deadline
from skycage.solver.engine import Engine
from skycage.solver.formula import TRUE, Clause, Formula, Number


class Encoding(Formula):
    """The direct encoding: `literals[cell][rank]` is true if the cell holds that digit.

    The engine must have been propagated. Only its remaining candidates get a literal, and every
    filling in its tables is taken to use those alone.

    `unwritten` are the clues that only their Python test can judge, so each model has to be checked
    against them. `selectors` each stand for a group of a clue's fillings (in a cage, those with the
    same digits), and are the best literals to guess true.
    """

    def __init__(
        self,
        engine: Engine,
        puzzle: Puzzle,
        take: Callable[[list[Clause]], object],
        deadline: Deadline,
    ) -> None:
        super().__init__(take, deadline)
        size = puzzle.size
        self.digits = tuple(puzzle.digits)
        self.literals: dict[Cell, dict[int, int]] = {}
        self.unwritten: list[Clue] = []
        self.selectors: list[int] = []
        for index, mask in enumerate(engine.board.masks()):
            literals = {rank: self.variable() for rank in range(size) if mask >> rank & 1}
            self.literals[divmod(index, size)] = literals
            self.exactly_one(list(literals.values()))
        for house in puzzle.houses:
            self.check_room(size**3 // 2)
            cells = [self.literals[cell] for cell in house.cells]
            for rank in range(size):
                self.exactly_one([cell[rank] for cell in cells if rank in cell])
        for number, constraint in enumerate(engine.constraints):
            self.check_room(0)
            clue = constraint.clues[0]
            if constraint.line != NO_LINE:
                for end in constraint.clues:
                    self.add_rim_clue(cast(RimClue, end))
            elif fillings := engine.network.tables.fillings(number):
                self.add_table(clue, fillings)
            elif clue.IS_IMPLIED:  # it follows from the others, so it can be left out
                continue
            elif isinstance(clue, ArithmeticClue) and constraint.definition.is_arithmetic:
                self.add_totals(clue.cells, cage_totals.options_of(clue, self.digits))
            else:
                self.unwritten.append(clue)
        self.hand_over()

    def add_table(self, clue: Clue, fillings: Sequence[tuple[int, ...]]) -> None:
        """Require a clue's cells to hold one of its fillings."""
        cells = [self.literals[cell] for cell in clue.cells]
        if len(fillings) == 1:  # propagation has already fixed the cells
            return
        if len(cells) == 2:  # the support encoding: each digit needs a partner in the other cell
            for one, other in ((0, 1), (1, 0)):
                for rank, literal in cells[one].items():
                    partners = [cells[other][f[other]] for f in fillings if f[one] == rank]
                    self.clauses.append([-literal, *partners])
            return
        # Arithmetic ignores how the digits are arranged, so one selector serves all arrangements
        # of the same digits. Solving takes half as long as with a selector per filling.
        groups = defaultdict(list)
        for filling in fillings:
            groups[tuple(sorted(filling))].append(filling)
        # For each literal of a cell, and for each rank, the selectors of the groups that use it.
        supports: dict[int, list[int]] = defaultdict(list)
        holders: dict[int, list[int]] = defaultdict(list)
        selectors = [self.variable() for _ in groups]
        for (group_ranks, group), selected in zip(groups.items(), selectors, strict=True):
            possible = [sorted(set(ranks)) for ranks in zip(*group, strict=True)]
            for cell, ranks in zip(cells, possible, strict=True):
                self.clauses.append([-selected, *(cell[rank] for rank in ranks)])
                for rank in ranks:
                    supports[cell[rank]].append(selected)
            for rank in set(group_ranks):
                holders[rank].append(selected)
                places = [
                    c[rank] for c, ranks in zip(cells, possible, strict=True) if rank in ranks
                ]
                # If k of n places hold the digit, then any n + 1 - k of them include one that does.
                among = len(places) + 1 - group_ranks.count(rank)
                self.check_room(comb(len(places), among))
                self.clauses += [[-selected, *some] for some in combinations(places, among)]
        self.clauses += [[-literal, *selected] for literal, selected in supports.items()]
        self.clauses.append(selectors)
        self.selectors += selectors
        # A digit is somewhere in the cells exactly when the selected group has it.
        for rank, holding in holders.items():
            present = self.either([cell[rank] for cell in cells if rank in cell])
            self.clauses.append([-present, *holding])
            self.clauses += [(-selected, present) for selected in holding]

    def weight_of(self, cell: Cell, weights: Sequence[int]) -> Number:
        """The weight of the digit in a cell."""
        cases = defaultdict(list)
        for rank, literal in self.literals[cell].items():
            cases[weights[rank]].append(literal)
        return self.number(cases)

    def add_totals(self, cells: Sequence[Cell], options: cage_totals.Options) -> None:
        """Require all the totals of at least one option to hold."""
        selectors = [self.variable() for _ in options]
        self.clauses.append(selectors)
        for option, selected in zip(options, selectors, strict=True):
            for weights, least, most, step in option:
                # Only equations and counts are needed. Any other total follows from them.
                if least == most or max(weights) <= 1:
                    terms = [self.weight_of(cell, weights) for cell in cells]
                    self.require_sum(terms, least, most, step, selected)

    def add_rim_clue(self, clue: RimClue) -> None:
        """Require what the visible towers are worth to add up to the clue's target."""
        size = len(self.digits)
        # For each rank, the literal for "some nearer tower is at least this tall".
        reached = [-TRUE] * size
        terms = []
        for cell in clue.cells:
            literals = self.literals[cell]
            cases = defaultdict(list)
            # For each candidate, the literal for "the cell has it, and it is not hidden".
            seen = [-self.either([-literal, reached[rank]]) for rank, literal in literals.items()]
            for rank, literal in zip(literals, seen, strict=True):
                cases[clue.worth(self.digits[rank])].append(literal)
            cases[0].append(-self.either(seen))  # a hidden tower adds nothing
            terms.append(self.number(cases))
            at_least = -TRUE
            for rank in reversed(range(size)):
                at_least = self.either([at_least, literals[rank]]) if rank in literals else at_least
                reached[rank] = self.either([reached[rank], at_least])
        self.require_sum(terms, clue.target, clue.target)
