"""The greedy path through a puzzle: the cheapest step each time, and a trial when there is none."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from skycage.errors import out_of_memory
from skycage.model import Puzzle
from skycage.model.puzzle import filled_cells, marked_masks
from skycage.reasoning.ladder import LADDER, WIDENING_COST
from skycage.reasoning.plain_scanner import PlainScanner
from skycage.reasoning.position import Layout, Position
from skycage.reasoning.scanning.deduction import Deduction
from skycage.reasoning.scanning.finder import Finder
from skycage.reasoning.scanning.pencil import GIVEN
from skycage.reasoning.scanning.scanner import Scanner
from skycage.reasoning.trial_search import NO_LIMIT, TrialSearch, needed
from skycage.runtime.deadline import NEVER, Deadline
from skycage.runtime.idle_pool import IdlePool


class Workbench:
    """A finder with a scanner for each technique. It is reused for puzzles with the same grid."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.finder = Finder(puzzle)
        self.finder.scanners = sorted(self._scanners(), key=lambda scanner: scanner.base)
        self._deadline = NEVER
        self._layout: Layout | None = None
        self._position: tuple[int, Position] | None = None

    def _scanners(self) -> Iterator[Scanner]:
        for name, rung in LADDER.items():
            for index, width in enumerate(rung.widths if rung.technique else ()):
                assert rung.technique
                if rung.technique.SCANNER:
                    scanner = rung.technique.SCANNER(self.finder.fillings, width)
                else:
                    scanner = PlainScanner(self.finder.fillings, rung.technique, self.position)
                scanner.name, scanner.is_graded = name, rung.is_graded
                scanner.base, scanner.extra = rung.base + WIDENING_COST * index, rung.extra
                yield scanner

    def cache_size(self) -> int:
        return self.finder.clues.builder.cache_size()

    def load(self, puzzle: Puzzle, deadline: Deadline) -> None:
        self.finder.load(puzzle)
        self._deadline = deadline
        self.forget()

    def forget(self) -> None:
        """Drop what was worked out about the loaded puzzle."""
        self._layout = self._position = None

    def position(self) -> Position:
        """What the pencil shows. It is built only when asked for, since grading seldom needs it."""
        clock = self.finder.pencil.clock
        if self._position is None or self._position[0] != clock:
            self._layout = self._layout or Layout(self.finder.clues, self._deadline)
            self._position = clock, self._layout.position()
        return self._position[1]


WORKBENCHES = IdlePool(Workbench)


class Reasoner:
    """A puzzle being solved. Use it in a `with` block.

    It starts from the givens, and if `played` from the player's entries and marks too. Those have
    to be right.
    """

    def __init__(self, puzzle: Puzzle, played: bool = False, deadline: Deadline = NEVER) -> None:
        self.puzzle = puzzle
        self.deadline = deadline
        self._workbench = WORKBENCHES.borrow(puzzle)
        self._workbench.load(puzzle, deadline)
        self.finder = self._workbench.finder
        self.pencil = self.finder.pencil
        self.position = self._workbench.position
        self.trials = TrialSearch(self.finder, self.deadline, self.supposing)
        digits = filled_cells(puzzle.entries if played else ()) | filled_cells(puzzle.givens)
        for (r, c), digit in digits.items():
            self.pencil.place(r * puzzle.size + c, puzzle.digits.index(digit), GIVEN)
        for (r, c), kept in marked_masks(puzzle).items() if played else ():
            self.pencil.remove(r * puzzle.size + c, ~kept, GIVEN)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, MemoryError):
            raise out_of_memory(error) from None
        if error is None:
            self._workbench.forget()
            WORKBENCHES.give_back(self._workbench, self.puzzle)

    @contextmanager
    def supposing(self) -> Iterator[None]:
        """At the end of the block, undo all that was done in it."""
        pencil, fillings = self.pencil.snapshot(), self.finder.fillings.snapshot()
        yield
        self.pencil.restore(pencil)
        self.finder.fillings.restore(fillings)

    def advance(self, limit: int = NO_LIMIT, depth: int = 0) -> bool:
        """Fill the grid by steps that cost less than `limit`, and trials nested up to `depth`.

        Returns False if those run out first.
        """
        while self.pencil.empty_count:
            self.deadline.check()
            if not self.finder.take_steps(limit):
                if not (trial := self.trials.shortest(depth)):
                    return False
                self.pencil.apply(trial)
        return True

    def path(self) -> list[Deduction]:
        """The steps so far, without those that led to no digit."""
        steps = self.pencil.steps
        return needed(steps, [index for index, step in enumerate(steps) if step.placements], 0)
