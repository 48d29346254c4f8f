"""The one place that decides which of the kernel's propagators serves a clue."""

from collections.abc import Callable, Sequence

from skycage.constraints import cage_totals
from skycage.kernel.board import Board
from skycage.kernel.propagator import Predicates, Propagator
from skycage.kernel.rim_clues import RimClues
from skycage.kernel.totals import Totals
from skycage.model import ArithmeticClue, Cage, Cell, Clue, Puzzle, RimClue

NO_LINE = -1


class Definition:
    """What a clue asks of its cells, wherever they lie. A propagator knows it by its `number`."""

    def __init__(self, propagator: Propagator, number: int) -> None:
        self.propagator = propagator
        self.number = number
        # Whether `cage_totals` has put the condition as weighted sums.
        self.is_arithmetic = False
        # For a clue that only its Python test can judge: a weaker condition that is fast.
        self.relaxation: Definition | None = None
        # For a one-cell cage: the mask of the digit that it names, or 0 if that is no digit.
        self.allowed: int | None = None
        # The solver's cache: for each shape of the cells, where its table starts and its length.
        self.tables: dict[int, tuple[int, int]] = {}


class Constraint:
    """A definition, applied to `cells`. It stands for one clue, or for two facing rim clues.

    For rim clues, `line` is the number of their row or column among the houses.
    """

    def __init__(
        self, clues: tuple[Clue, ...], cells: tuple[Cell, ...], definition: Definition, line: int
    ) -> None:
        self.clues = clues
        self.cells = cells
        self.definition = definition
        self.line = line


class ConstraintBuilder:
    """A kernel board and its propagators, for all the puzzles with the same digits and houses."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.size = size = puzzle.size
        self.digits = tuple(puzzle.digits)
        self.houses = puzzle.houses
        self.board = Board(size, [[r * size + c for r, c in h.cells] for h in puzzle.houses])
        self.totals = Totals(self.board)
        self.rim_clues = RimClues(self.board)
        self.predicates = Predicates(self.board)
        # A key holds all that its clue's `holds` depends on, apart from the digits.
        self._definitions: dict[object, Definition] = {}

    def cache_size(self) -> int:
        """Roughly the bytes that the definitions hold."""
        return 4 * self.totals.term_count + 600 * len(self._definitions)

    def build(self, clues: Sequence[Clue], joins_facing: bool = True) -> list[Constraint]:
        """The constraints for these clues. Those for rim clues come last.

        With `joins_facing`, the clues at both ends of a line make one constraint, whose cells run
        from the top or the left. Otherwise each has its own, whose cells run away from it.
        """
        built, alone = [], []
        lines: dict[int, list[RimClue | None]] = {}
        for clue in clues:
            # Testing the exact type first is several times faster, and most clues are cages.
            if type(clue) is Cage or isinstance(clue, ArithmeticClue):
                cells = clue.cells
                built.append(
                    Constraint((clue,), cells, self._arithmetic(clue, len(cells)), NO_LINE)
                )
            elif isinstance(clue, RimClue):
                side = clue.side
                line = clue.line if side in ("left", "right") else self.size + clue.line
                if joins_facing:
                    lines.setdefault(line, [None, None])[side in ("right", "bottom")] = clue
                else:
                    alone.append(Constraint((clue,), clue.cells, self._line(clue, None), line))
            else:
                built.append(Constraint((clue,), clue.cells, self._predicate(clue), NO_LINE))
        for line, (near, far) in lines.items():
            ends = tuple([end for end in (near, far) if end is not None])
            built.append(Constraint(ends, self.houses[line].cells, self._line(near, far), line))
        return built + alone

    def _arithmetic(self, clue: ArithmeticClue, length: int) -> Definition:
        key: tuple[object, ...] = (clue.op, clue.target, length)
        if type(clue) is not Cage:
            key += (clue.distinct, clue.any_operator)
        definition = self._definitions.get(key)
        if definition is None:
            options = cage_totals.options_of(clue, self.digits)
            definition = sums = Definition(self.totals, self.totals.define(options))
            if clue.op in cage_totals.INEXACT_OPERATORS:
                definition = self._predicate(clue)
                definition.relaxation = sums
            sums.is_arithmetic = True
            if clue.op == "=":
                is_digit = clue.target in self.digits
                definition.allowed = 1 << self.digits.index(clue.target) if is_digit else 0
            self._definitions[key] = definition
        return definition

    def _line(self, near: RimClue | None, far: RimClue | None) -> Definition:
        key = (
            None if near is None else (near.target, near.sums, near.parks),
            None if far is None else (far.target, far.sums, far.parks),
        )
        definition = self._definitions.get(key)
        if definition is None:
            number = self.rim_clues.define(self._end(near), self._end(far))
            definition = self._definitions[key] = Definition(self.rim_clues, number)
        return definition

    def _end(self, clue: RimClue | None) -> tuple[list[int], int]:
        """What each digit adds when it is seen from one end of a line, and the total wanted."""
        if clue is None:
            return [0] * self.size, 0
        gains = [clue.worth(digit) for digit in self.digits]
        # A huge target is replaced by one that is just as impossible, but fits in a C integer.
        beyond_reach = sum(map(abs, gains)) + 1
        return gains, min(max(clue.target, -beyond_reach), beyond_reach)

    def _predicate(self, clue: Clue) -> Definition:
        if clue not in self._definitions:
            number = self.predicates.define(_test_of_ranks(clue, self.digits))
            self._definitions[clue] = Definition(self.predicates, number)
        return self._definitions[clue]


def _test_of_ranks(clue: Clue, digits: tuple[int, ...]) -> Callable[[list[int]], bool]:
    return lambda ranks: clue.holds([digits[rank] for rank in ranks])
