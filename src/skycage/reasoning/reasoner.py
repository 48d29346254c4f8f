"""The path through a puzzle: the simplest step each time, a trial when there is none."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Self

from skycage.deadline import NEVER, Deadline
from skycage.errors import out_of_memory
from skycage.idle_pool import IdlePool
from skycage.model import Puzzle
from skycage.model.puzzle import filled_cells, marked_masks
from skycage.reasoning.deduction import Deduction
from skycage.reasoning.finder import Finder
from skycage.reasoning.ladder import LADDER
from skycage.reasoning.pencil import GIVEN

FINDERS = IdlePool(Finder)
TRIAL = LADDER["trial"]
NO_LIMIT = 2**30
# A trial is easiest to follow if its steps are easy, so harder ones are only let in by stages.
TRIAL_STEP_LIMITS = (30, 60, NO_LIMIT)


class Reasoner:
    """Use it in a `with` block. It starts from the givens, and with `played` from the player's
    entries and marks too, which have to be right."""

    def __init__(self, puzzle: Puzzle, played: bool = False, deadline: Deadline = NEVER) -> None:
        self.puzzle = puzzle
        self.played = played
        self.deadline = deadline
        self.finder = FINDERS.borrow(puzzle)
        self.pencil = self.finder.pencil
        self.rewind()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, MemoryError):
            raise out_of_memory(error) from None
        if error is None:
            FINDERS.give_back(self.finder, self.puzzle)

    def rewind(self) -> None:
        puzzle, size = self.puzzle, self.puzzle.size
        self.finder.load(puzzle)
        digits = filled_cells(puzzle.entries if self.played else ()) | filled_cells(puzzle.givens)
        for (r, c), digit in digits.items():
            self.pencil.place(r * size + c, puzzle.digits.index(digit), GIVEN)
        for (r, c), kept in marked_masks(puzzle).items() if self.played else ():
            self.pencil.remove(r * size + c, ~kept, GIVEN)

    @contextmanager
    def supposing(self) -> Iterator[None]:
        """Undo at the end of the block all that was done in it."""
        pencil, fillings = self.pencil.snapshot(), self.finder.fillings.snapshot()
        yield
        self.pencil.restore(pencil)
        self.finder.fillings.restore(fillings)

    def advance(self, limit: int = NO_LIMIT, depth: int = 0, to_digit: bool = False) -> bool:
        """Take steps that cost less than `limit`, and trials nested up to `depth`, until the grid
        is full or, with `to_digit`, until a digit is placed. False if they run out before that."""
        pencil = self.pencil
        goal = max(pencil.empty_count - 1, 0) if to_digit else 0
        while pencil.empty_count > goal:
            self.deadline.check()
            if not self.finder.take_steps(limit, goal):
                trial = self._shortest_trial(depth) if depth else None
                if trial is None:
                    return False
                pencil.apply(trial)
        return True

    def path(self) -> list[Deduction]:
        """The steps so far, without those that led to no digit."""
        steps = self.pencil.steps
        return _needed(steps, [index for index, step in enumerate(steps) if step.placements], 0)

    def _next_step(self, limit: int, depth: int) -> Deduction | None:
        return self.finder.simplest(limit) or (self._shortest_trial(depth) if depth else None)

    def _shortest_trial(self, depth: int) -> Deduction | None:
        pencil = self.pencil
        cells = [cell for cell in range(pencil.cell_count) if not pencil.is_placed(cell)]
        cells.sort(key=lambda cell: pencil.mask(cell).bit_count())
        stages = [(limit, 0) for limit in TRIAL_STEP_LIMITS]
        for limit, inner in stages + [(NO_LIMIT, inner) for inner in range(1, depth)]:
            best = None
            for cell in cells:
                for digit in range(pencil.size):
                    if pencil.mask(cell) >> digit & 1:
                        patience = 4 * best.size + 4 if best else NO_LIMIT
                        trial = self._trial(cell, digit, limit, inner, patience)
                        best = trial if trial and (not best or trial.cost < best.cost) else best
                if best and limit > TRIAL_STEP_LIMITS[0]:  # these are too slow to try them all
                    break
            if best:
                return best
        return None

    def _trial(
        self, cell: int, digit: int, limit: int, depth: int, patience: int
    ) -> Deduction | None:
        pencil = self.pencil
        first, chain = len(pencil.steps), []
        step: Deduction | None = Deduction("supposition", 0, 1, ())
        assert step
        step.placements.append((cell, digit))
        with self.supposing():
            while step and len(pencil.steps) - first <= patience:
                self.deadline.check()
                since = pencil.clock
                pencil.apply(step)
                if end := self.finder.contradiction(since):
                    pencil.apply(end)
                    chain = _needed(pencil.steps, [first, len(pencil.steps) - 1], first)
                    break
                step = self._next_step(limit, depth) if pencil.empty_count else None
        if not chain:
            return None
        length = sum(link.size if link.chain else 1 for link in chain[1:])
        cost = TRIAL.base + TRIAL.extra * length + sum(link.cost for link in chain) // 4
        trial = Deduction("trial", cost, length, ())
        trial.chain = chain
        trial.removals.append((cell, 1 << digit))
        for link in chain:
            trial.needs.update(need for need in link.needs if need < first)
            trial.reads += link.reads
            trial.clues += link.clues
        return trial


def _needed(steps: Sequence[Deduction], goals: Iterable[int], first: int) -> list[Deduction]:
    """The goals and, from `first` on, the steps that they rest on."""
    needed = set(goals)
    for index in range(len(steps) - 1, first - 1, -1):
        if index in needed:
            needed |= steps[index].needs
    return [steps[index] for index in sorted(needed) if index >= first]
