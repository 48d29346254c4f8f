"""Looking for a candidate that soon leads to a contradiction, when no technique applies."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager

from skycage.reasoning.ladder import LADDER
from skycage.reasoning.scanning.deduction import Deduction
from skycage.reasoning.scanning.finder import Finder
from skycage.runtime.deadline import Deadline

TRIAL = LADDER["trial"]
NO_LIMIT = 2**30
# A trial is easiest to follow if its steps are easy, so harder ones are only let in by stages.
STEP_LIMITS = (30, 60, NO_LIMIT)
# Candidates of cells with few are tried first. Each earlier failure counts as this many more.
FAILURE_PENALTY = 2
# Once there is a trial, the search for a shorter one may take this many steps times cells.
STEPS_TO_IMPROVE = 12_000

# Gives a block whose steps are taken back at its end.
Supposing = Callable[[], AbstractContextManager[object]]


def needed(steps: Sequence[Deduction], goals: Iterable[int], first: int) -> list[Deduction]:
    """The steps at the indexes `goals` and, from index `first` on, those that they rest on."""
    kept = set(goals)
    for index in range(len(steps) - 1, first - 1, -1):
        if index in kept:
            kept |= steps[index].needs
    return [steps[index] for index in sorted(kept) if index >= first]


class TrialSearch:
    """Failed-literal probing: it supposes one candidate after another, and follows each."""

    def __init__(self, finder: Finder, deadline: Deadline, supposing: Supposing) -> None:
        self.finder, self.pencil = finder, finder.pencil
        self.deadline, self.supposing = deadline, supposing
        # For each candidate, how often supposing it has led nowhere. Those are tried last.
        self.failures: Counter[tuple[int, int]] = Counter()

    def shortest(self, depth: int) -> Deduction | None:
        """A cheap trial among those with the easiest steps. Trials may nest up to `depth`."""
        if not depth:
            return None
        stages = [(limit, 0) for limit in STEP_LIMITS]
        for limit, inner in stages + [(NO_LIMIT, inner) for inner in range(1, depth)]:
            if trial := self._best_at(limit, inner):
                return trial
        return None

    def _best_at(self, limit: int, depth: int) -> Deduction | None:
        pencil = self.pencil
        candidates = [
            (cell, digit)
            for cell in range(pencil.cell_count)
            for digit in range(0 if pencil.is_placed(cell) else pencil.size)
            if pencil.mask(cell) >> digit & 1
        ]
        candidates.sort(
            key=lambda c: pencil.mask(c[0]).bit_count() + FAILURE_PENALTY * self.failures[c]
        )
        best, harmless, steps_left = None, set[tuple[int, int]](), STEPS_TO_IMPROVE
        for candidate in candidates:
            if candidate in harmless:
                continue
            patience = 4 * best.size + 4 if best else NO_LIMIT
            trial, taken = self.refute(*candidate, limit, depth, patience)
            if trial:
                best = trial if not best or trial.cost < best.cost else best
            elif not best:
                # What follows from a harmless supposition is harmless too.
                harmless.update(placement for step in taken for placement in step.placements)
                self.failures[candidate] += 1
            # A step takes longer on a larger grid, and far longer in the later stages.
            steps_left -= len(taken) * pencil.cell_count if best else 0
            if best and (steps_left < 0 or limit > STEP_LIMITS[0]):
                break
        return best

    def refute(
        self, cell: int, digit: int, limit: int, depth: int, patience: int
    ) -> tuple[Deduction | None, list[Deduction]]:
        """Suppose a candidate, and take up to `patience` steps that cost under `limit`.

        Returns the trial if that ends in a contradiction, and in any case the steps taken.
        """
        pencil, first = self.pencil, len(self.pencil.steps)
        step: Deduction | None = supposition(cell, digit)
        with self.supposing():
            end = None
            while step and not end and len(pencil.steps) - first <= patience:
                self.deadline.check()
                since = pencil.clock
                pencil.apply(step)
                if end := self.finder.contradiction(since):
                    pencil.apply(end)
                elif pencil.empty_count:
                    step = self.finder.simplest(limit) or self.shortest(depth)
                else:
                    step = None
            taken = pencil.steps[first:]
            chain = needed(pencil.steps, [first, len(pencil.steps) - 1], first) if end else []
        return as_trial(chain, first) if chain else None, taken


def supposition(cell: int, digit: int) -> Deduction:
    supposed = Deduction("supposition", 0, 1)
    supposed.placements.append((cell, digit))
    return supposed


def as_trial(chain: list[Deduction], first: int) -> Deduction:
    """One deduction for a chain, whose supposition was step number `first` of the pencil."""
    length = sum(link.size if link.trial_steps else 1 for link in chain[1:])
    cost = TRIAL.base + TRIAL.extra * length + sum(link.cost for link in chain) // 4
    trial = Deduction("trial", cost, length)
    trial.trial_steps = chain
    ((cell, digit),) = chain[0].placements
    trial.removals.append((cell, 1 << digit))
    for link in chain:
        trial.needs.update(need for need in link.needs if need < first)
    return trial
