"""How far a draft is from the band of scores wanted, within a budget of drafts."""

from itertools import takewhile
from math import inf
from typing import NamedTuple

from skycage.analysis.solver_queries import some_solutions
from skycage.generator.bands import Band
from skycage.model import Cell, Grid, Puzzle
from skycage.reasoning.grading import Level, score_of
from skycage.reasoning.reasoner import Reasoner
from skycage.reasoning.trial_search import NO_LIMIT
from skycage.runtime.deadline import Deadline

# Each level's steps cost less than this, so a draft that needs more is cut short.
STEP_LIMITS: dict[Level, int] = {
    "easy": 17,
    "medium": 29,
    "hard": 47,
    "expert": 70,
    "extreme": NO_LIMIT,
}
# Up to this size some levels exist only with a costly step or a trial, and those cost little time.
SMALL = 5
# A search ends after its early drafts unless one came this near to the band or, if reasoning could
# finish none, this near to being finished.
EARLY_DRAFTS = 500
EARLY_DRAFTS_PER_CELL = 6
NEAR_MISS = 3
NEAR_DOUBT_PER_CELL = 1

# A puzzle that the judge accepts, with its solution and its score.
Found = tuple[Puzzle, Grid, float]


class Verdict(NamedTuple):
    """A draft that reasoning finishes has one solution and a `score`. Otherwise `stuck` are the
    cells left empty and `doubt` counts their candidates. `miss` is 0 within the band, and
    negative below it. Then `footholds` are cells of the first deductions, which make it easy."""

    score: float = inf
    miss: float = inf
    stuck: tuple[Cell, ...] = ()
    doubt: int = 0
    footholds: tuple[Cell, ...] = ()


class Judge:
    """Call it on a draft for a Verdict. Each call takes one from `budget`."""

    def __init__(self, band: Band, budget: int, deadline: Deadline) -> None:
        self.band = band
        self.top_level = band.levels[-1]
        self.budget = self.first_budget = budget
        self.deadline = deadline
        self.least_miss = self.least_doubt = inf

    def has_hope(self, size: int) -> bool:
        """Whether to try another solution: drafts are left, and it is early or some came near."""
        if self.first_budget - self.budget < max(EARLY_DRAFTS, EARLY_DRAFTS_PER_CELL * size**2):
            return self.budget > 0
        if self.least_miss < inf:  # a small grid's scores come in jumps, so any may be near
            return self.budget > 0 and (self.least_miss <= NEAR_MISS or size <= SMALL)
        return self.budget > 0 and self.least_doubt <= NEAR_DOUBT_PER_CELL * size**2

    def __call__(self, draft: Puzzle) -> Verdict:
        self.budget -= 1
        verdict = self._verdict(draft)
        self.least_miss = min(self.least_miss, abs(verdict.miss))
        self.least_doubt = min(self.least_doubt, verdict.doubt)
        return verdict

    def _verdict(self, draft: Puzzle) -> Verdict:
        is_small = draft.size <= SMALL
        may_try = is_small and self.top_level == "extreme"
        depth = int(may_try and len(some_solutions(draft, self.deadline, 2)) == 1)
        with Reasoner(draft, deadline=self.deadline) as reasoner:
            if reasoner.advance(NO_LIMIT if is_small else STEP_LIMITS[self.top_level], depth):
                score = score_of(reasoner)
                miss = self.band.miss(score)
                return Verdict(score, miss, footholds=_footholds(reasoner) if miss < 0 else ())
            pencil = reasoner.pencil
            empty = [cell for cell in range(pencil.cell_count) if not pencil.is_placed(cell)]
            doubt = sum(pencil.mask(cell).bit_count() for cell in empty)
            return Verdict(stuck=tuple(divmod(cell, draft.size) for cell in empty), doubt=doubt)


def _footholds(reasoner: Reasoner) -> tuple[Cell, ...]:
    """The first cell of each clue that tells something before any choice has to be weighed."""
    constraints = reasoner.finder.clues.constraints
    opening = takewhile(lambda step: step.size <= 1, reasoner.pencil.steps)
    return tuple({constraints[clue].cells[0]: None for step in opening for clue in step.clues})
