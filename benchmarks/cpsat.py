"""Every rule as an OR-Tools CP-SAT model: the rival in races, and the judge in cross-checks.

Each cell is one Boolean per digit, small cages are tables, and sums are linear. Linear
relaxation is off, and there is one worker. Presolve and probing are off for small grids and
cages, where they double the time.
"""

from itertools import combinations_with_replacement, permutations
from math import comb, factorial
from time import process_time

from ortools.sat.python import cp_model

from skycage import Cage
from skycage.model.puzzle import filled_cells
from skycage.model.verify import complaint_about

PARAMETERS = {"num_workers": 1, "linearization_level": 0, "symmetry_level": 0}
SMALL_GRID_PARAMETERS = {"cp_model_presolve": False, "cp_model_probing_level": 0}
TABLE_LIMIT = 3000


class Model:
    def __init__(self, puzzle):
        self.puzzle = puzzle
        self.digits = digits = puzzle.digits
        self.model = model = cp_model.CpModel()
        cells = [(r, c) for r in range(puzzle.size) for c in range(puzzle.size)]
        self.has = {cell: {digit: model.new_bool_var("") for digit in digits} for cell in cells}
        self.values = {}
        for cell in cells:
            model.add_exactly_one(self.has[cell].values())
        for house in puzzle.houses:
            for digit in digits:
                model.add_exactly_one(self.has[cell][digit] for cell in house.cells)
        for cell, digit in filled_cells(puzzle.givens).items():
            model.add_bool_or([self.has[cell][digit]])
        for clue in puzzle.clues:
            (self.add_cage if isinstance(clue, Cage) else self.add_sight)(clue)

    def value(self, cell):
        if cell not in self.values:
            domain = cp_model.Domain.from_values(self.digits)
            value = self.values[cell] = self.model.new_int_var_from_domain(domain, "")
            for digit, has in self.has[cell].items():
                self.model.add(value == digit).only_enforce_if(has)
                self.model.add(value != digit).only_enforce_if(~has)
        return self.values[cell]

    def total(self, cells, weight):
        terms = [(has, weight(d)) for cell in cells for d, has in self.has[cell].items()]
        return cp_model.LinearExpr.weighted_sum(*zip(*terms, strict=True))

    def add_cage(self, cage):
        length = len(cage.cells)
        for digit in self.digits if cage.distinct else ():
            self.model.add_at_most_one(self.has[cell][digit] for cell in cage.cells)
        if cage.op == "+" and length > 2:
            self.one_of([self.sum_is(cage.cells, cage.target)])
        elif length <= 4 and (fillings := self.fillings(cage)) is not None:
            self.model.add_allowed_assignments(list(map(self.value, cage.cells)), fillings)
        else:
            self.one_of(self.ways(cage.op, cage))

    def multisets(self, cage):
        choices = combinations_with_replacement(self.digits, len(cage.cells))
        return [digits for digits in choices if not complaint_about(cage, list(digits))]

    def fillings(self, cage):
        multisets = self.multisets(cage)
        if len(multisets) * factorial(len(cage.cells)) > TABLE_LIMIT:
            return None
        pairs = list(permutations(enumerate(cage.cells), 2))
        clashes = [(i, j) for (i, a), (j, b) in pairs if a[0] == b[0] or a[1] == b[1]]
        orders = {order for digits in multisets for order in permutations(digits)}
        return sorted(order for order in orders if all(order[i] != order[j] for i, j in clashes))

    def one_of(self, ways):
        """Each way is a list of linear constraints; None stands for an impossible one."""
        ways = [way for way in ways if way is not None]
        chosen = [self.model.new_bool_var("") for _ in ways]
        self.model.add_bool_or(chosen)
        for way, literal in zip(ways, chosen, strict=True):
            for constraint in way:
                self.model.add(constraint).only_enforce_if([literal] if len(ways) > 1 else [])

    def ways(self, op, cage):
        cells, target = cage.cells, cage.target
        if op == "+":
            return [self.sum_is(cells, target)]
        if op == "*":
            return [self.product_is(cells, target)]
        if op == "?":
            hidden = "+-*/" if cage.any_operator else "+*"
            return [way for op in hidden for way in self.ways(op, cage)]
        if op == "|":
            bits = range(max(target.bit_length(), *(d.bit_length() for d in self.digits)) + 1)
            counts = [self.total(cells, lambda d, bit=bit: d >> bit & 1) for bit in bits]
            return [[n >= 1 if target >> bit & 1 else n == 0 for bit, n in enumerate(counts)]]
        if op == "^":
            assert comb(len(self.digits) + len(cells), len(cells)) < 10**6, "too large to model"
            counts = {d: self.total(cells, lambda e, d=d: int(d == e)) for d in self.digits}
            return [[n == m.count(d) for d, n in counts.items()] for m in self.multisets(cage)]
        ways = []
        for lead in cells:
            rest = [cell for cell in cells if cell != lead]
            for digit, has in self.has[lead].items():
                if op == "-":
                    way = self.sum_is(rest, digit - target)
                elif target == 0:
                    way = None if digit else [self.total(rest, lambda d: int(d == 0)) == 0]
                else:
                    way = (
                        self.product_is(rest, digit // target)
                        if digit and not digit % target
                        else None
                    )
                ways.append(way and [has == 1, *way])
        return ways

    def sum_is(self, cells, target):
        return [sum(map(self.value, cells)) == target] if abs(target) < 2**40 else None

    def product_is(self, cells, target):
        zeros = self.total(cells, lambda digit: int(digit == 0))
        if target == 0:
            return [zeros >= 1]
        constraints, rest = [zeros == 0], abs(target)
        for prime in range(2, max(map(abs, self.digits)) + 1):
            if all(prime % divisor for divisor in range(2, prime)):
                exponent = multiplicity(prime, rest)
                rest //= prime**exponent
                constraints.append(
                    self.total(cells, lambda d, p=prime: multiplicity(p, d)) == exponent
                )
        if target < 0 or self.digits[0] < 0:
            pairs = self.model.new_int_var(0, len(cells), "")
            constraints.append(self.total(cells, lambda d: int(d < 0)) == 2 * pairs + (target < 0))
        return constraints if rest == 1 else None

    def add_sight(self, sight):
        """`reached[digit]` says that some nearer tower is at least that tall."""
        model, seen = self.model, []
        reached = dict.fromkeys(self.digits, model.new_constant(0))
        for cell in sight.cells:
            taller = model.new_constant(0)
            shown = model.new_bool_var("")
            for digit in reversed(self.digits):
                has, before = self.has[cell][digit], reached[digit]
                worth = digit if sight.sums else int(digit != 0 or not sight.parks)
                if sight.sums:
                    shown = model.new_bool_var("")
                    model.add_implication(shown, has)
                    seen.append(worth * shown)
                model.add_bool_or([~has, ~shown, ~before] if worth else [~has, ~shown])
                if worth:
                    model.add_bool_or([~has, shown, before])
                reached[digit] = now = model.new_bool_var("")
                for cause in (has, before, taller):
                    model.add_implication(cause, now)
                model.add_bool_or([~now, has, before, taller])
                taller = now
            if not sight.sums:
                seen.append(shown)
        model.add(sum(seen) == sight.target)

    def solve(self, timeout=600, enumerating=False):
        """The status, up to two solutions, and the CPU time without building the model.

        Uniqueness is proved by solving again without the first solution or, with `enumerating`,
        by going on with the same search. Which is faster depends on the puzzle.
        """
        solver = cp_model.CpSolver()
        largest_cage = max((len(cage.cells) for cage in self.puzzle.cages), default=0)
        small = SMALL_GRID_PARAMETERS if self.puzzle.size <= 12 and largest_cage <= 7 else {}
        for name, value in {**PARAMETERS, **small, "max_time_in_seconds": timeout}.items():
            setattr(solver.parameters, name, value)
        start = process_time()
        grids, is_finished = (self.enumerate if enumerating else self.solve_twice)(solver)
        status = ["none", "unique", "multiple"][len(grids)] if is_finished else "unknown"
        return status, grids, process_time() - start

    def solve_twice(self, solver):
        grids = []
        while len(grids) < 2:
            outcome = solver.solve(self.model)
            assert outcome != cp_model.MODEL_INVALID, self.model.validate()
            if outcome not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
                return grids, outcome == cp_model.INFEASIBLE
            grids.append(self.grid_in(solver))
            self.model.add_bool_or([~has[grids[-1][r][c]] for (r, c), has in self.has.items()])
        return grids, True

    def enumerate(self, solver):
        solver.parameters.enumerate_all_solutions = True
        collector = TwoGrids(self)
        outcome = solver.solve(self.model, collector)
        is_exhausted = outcome in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
        return collector.grids, is_exhausted or len(collector.grids) == 2

    def grid_in(self, solver):
        span = range(self.puzzle.size)
        return [[self.digit_at(solver, (r, c)) for c in span] for r in span]

    def digit_at(self, solver, cell):
        return next(digit for digit, has in self.has[cell].items() if solver.boolean_value(has))


class TwoGrids(cp_model.CpSolverSolutionCallback):
    """Stops at the second grid. Helper variables can make one grid come several times."""

    def __init__(self, model):
        super().__init__()
        self.source, self.grids = model, []

    def on_solution_callback(self):
        if len(self.grids) < 2 and (grid := self.source.grid_in(self)) not in self.grids:
            self.grids.append(grid)
        if len(self.grids) == 2:
            self.stop_search()


def multiplicity(prime, number):
    count = 0
    while number and number % prime == 0:
        number, count = number // prime, count + 1
    return count
