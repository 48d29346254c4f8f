"""How far a draft is from the level wanted, within a budget of drafts."""

from itertools import takewhile
from math import inf
from typing import NamedTuple

from skycage.analysis.solver_queries import some_solutions
from skycage.deadline import Deadline
from skycage.model import Cell, Puzzle
from skycage.reasoning.grading import LEVELS, THRESHOLDS, Level, score_of
from skycage.reasoning.reasoner import Reasoner
from skycage.reasoning.trial_search import NO_LIMIT

# Each level's steps cost less than this, so a draft that needs more is cut short.
STEP_LIMITS: dict[Level, int] = {
    "easy": 17,
    "medium": 29,
    "hard": 47,
    "expert": 70,
    "extreme": NO_LIMIT,
}
# Up to this size some levels exist only with a dear step or a trial, and those cost little time.
SMALL = 5


class Verdict(NamedTuple):
    """A draft that reasoning finishes has one solution and a `score`. Otherwise `stuck` are the
    cells left empty and `doubt` counts their candidates. `miss` is 0 within the level, and
    negative below it. Then `footholds` are cells of the first deductions, which make it easy."""

    score: float = inf
    miss: float = inf
    stuck: tuple[Cell, ...] = ()
    doubt: int = 0
    footholds: tuple[Cell, ...] = ()


class Judge:
    def __init__(self, level: Level, budget: int, deadline: Deadline) -> None:
        self.level = level
        self.budget = budget
        self.deadline = deadline
        bounds = (0.0, *THRESHOLDS, inf)
        self.least, self.beyond = bounds[LEVELS.index(level)], bounds[LEVELS.index(level) + 1]

    def __call__(self, draft: Puzzle) -> Verdict:
        self.budget -= 1
        is_small = draft.size <= SMALL
        may_try = is_small and self.level == "extreme"
        depth = int(may_try and len(some_solutions(draft, self.deadline, 2)) == 1)
        with Reasoner(draft, deadline=self.deadline) as reasoner:
            if reasoner.advance(NO_LIMIT if is_small else STEP_LIMITS[self.level], depth):
                score = score_of(reasoner)
                over = score - self.beyond + 0.1 if score >= self.beyond else 0
                if score < self.least:
                    return Verdict(score, score - self.least, footholds=_footholds(reasoner))
                return Verdict(score, over)
            pencil = reasoner.pencil
            empty = [cell for cell in range(pencil.cell_count) if not pencil.is_placed(cell)]
            doubt = sum(pencil.mask(cell).bit_count() for cell in empty)
            return Verdict(stuck=tuple(divmod(cell, draft.size) for cell in empty), doubt=doubt)


def _footholds(reasoner: Reasoner) -> tuple[Cell, ...]:
    """The first cell of each clue that tells something before any choice has to be weighed."""
    constraints = reasoner.finder.clues.constraints
    opening = takewhile(lambda step: step.size <= 1, reasoner.pencil.steps)
    return tuple({constraints[clue].cells[0]: None for step in opening for clue in step.clues})
