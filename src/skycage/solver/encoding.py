"""A puzzle that the kernel has narrowed, as clauses."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from math import comb
from typing import cast

from skycage.constraints import cage_totals
from skycage.constraints.builder import NO_LINE
from skycage.deadline import Deadline
from skycage.model import Cell, Clue, Puzzle, RimClue
from skycage.solver.engine import Engine
from skycage.solver.formula import TRUE, Formula, Number


class Encoding(Formula):
    """`literals[cell][rank]` is true if the cell holds that digit.

    `unwritten` are the clues that only a test can judge; each model has to be checked by them.
    `selectors` each stand for a set of digits in a cage, and are the best literals to guess true.
    """

    def __init__(self, engine: Engine, puzzle: Puzzle, deadline: Deadline) -> None:
        super().__init__(deadline)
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
            self.expect(size**3 // 2)
            cells = [self.literals[cell] for cell in house.cells]
            for rank in range(size):
                self.exactly_one([cell[rank] for cell in cells if rank in cell])
        for number, constraint in enumerate(engine.constraints):
            self.deadline.check()
            clue, options = constraint.clues[0], constraint.definition.options
            if constraint.line != NO_LINE:
                for end in constraint.clues:
                    self.add_rim_clue(cast(RimClue, end))
            elif fillings := engine.network.tables.fillings(number):
                self.add_table(clue, fillings)
            elif clue.IS_IMPLIED:
                continue
            elif options is not None:
                self.add_totals(clue.cells, options)
            else:
                self.unwritten.append(clue)

    def add_table(self, clue: Clue, fillings: Sequence[tuple[int, ...]]) -> None:
        cells = [self.literals[cell] for cell in clue.cells]
        if len(fillings) == 1:
            return
        if len(cells) == 2:
            for one, other in ((0, 1), (1, 0)):
                for rank, literal in cells[one].items():
                    partners = [cells[other][f[other]] for f in fillings if f[one] == rank]
                    self.clauses.append([-literal, *partners])
            return
        # Arithmetic ignores order, so one variable serves all orders of the same digits. That
        # halved the solving time, against a variable per filling.
        groups = defaultdict(list)
        for filling in fillings:
            groups[tuple(sorted(filling)) if clue.IS_UNORDERED else filling].append(filling)
        supports: dict[int, list[int]] = defaultdict(list)
        holders: dict[int, list[int]] = defaultdict(list)
        selectors = [self.variable() for _ in groups]
        for (digits, group), selected in zip(groups.items(), selectors, strict=True):
            options = [sorted(set(ranks)) for ranks in zip(*group, strict=True)]
            for cell, ranks in zip(cells, options, strict=True):
                self.clauses.append([-selected, *(cell[rank] for rank in ranks)])
                for rank in ranks:
                    supports[cell[rank]].append(selected)
            for rank in set(digits):
                holders[rank].append(selected)
                places = [c[rank] for c, ranks in zip(cells, options, strict=True) if rank in ranks]
                among = len(places) + 1 - digits.count(rank)  # any this many include one
                self.expect(comb(len(places), among))
                self.clauses += [[-selected, *some] for some in combinations(places, among)]
        self.clauses += [[-literal, *selected] for literal, selected in supports.items()]
        self.clauses.append(selectors)
        self.selectors += selectors
        for rank, holding in holders.items():
            present = self.either([cell[rank] for cell in cells if rank in cell])
            self.clauses.append([-present, *holding])
            self.clauses += [(-selected, present) for selected in holding]

    def weighed(self, cell: Cell, weights: Sequence[int]) -> Number:
        cases = defaultdict(list)
        for rank, literal in self.literals[cell].items():
            cases[weights[rank]].append(literal)
        return self.number(cases)

    def add_totals(self, cells: Sequence[Cell], options: cage_totals.Options) -> None:
        selectors = [self.variable() for _ in options]
        self.clauses.append(selectors)
        for option, selected in zip(options, selectors, strict=True):
            for weights, least, most, step in option:
                if least == most or max(weights) <= 1:  # the rest are implied
                    terms = [self.weighed(cell, weights) for cell in cells]
                    self.require_sum(terms, least, most, step, selected)

    def add_rim_clue(self, clue: RimClue) -> None:
        """`reached[rank]` says that some nearer tower is at least that tall."""
        size = len(self.digits)
        reached = [-TRUE] * size
        terms = []
        for cell in clue.cells:
            literals = self.literals[cell]
            cases = defaultdict(list)
            shown = [-self.either([-literal, reached[rank]]) for rank, literal in literals.items()]
            for rank, literal in zip(literals, shown, strict=True):
                cases[clue.worth(self.digits[rank])].append(literal)
            cases[0].append(-self.either(shown))
            terms.append(self.number(cases))
            taller = -TRUE
            for rank in reversed(range(size)):
                taller = self.either([taller, literals[rank]]) if rank in literals else taller
                reached[rank] = self.either([reached[rank], taller])
        self.require_sum(terms, clue.target, clue.target)
