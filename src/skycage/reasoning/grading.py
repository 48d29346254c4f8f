"""An estimate of difficulty from the effort along the simplest path."""

from collections.abc import Sequence
from math import log, sqrt
from typing import Literal, NamedTuple, get_args

from skycage.model import Cage
from skycage.reasoning.deduction import Deduction
from skycage.reasoning.reasoner import Reasoner

Level = Literal["easy", "medium", "hard", "expert", "extreme"]
LEVELS: tuple[Level, ...] = get_args(Level)
# The least score of each level after the first.
THRESHOLDS = (19.0, 29.0, 38.0, 48.0)

# What a player does who keeps pencil marks and looks at one cage or one line at a time.
ROUTINE = frozenset(
    {"one-cell-cage", "last-cell", "cage-remainder", "naked-single", "hidden-single"}
    | {"cage-combinations", "cage-factors", "cage-bounds", "large-cage"}
    | {"extreme-clue", "facing-clues", "staircase", "clue-of-two", "sight-arrangements"}
    | {f"{kind}-{order}" for kind in ("naked", "hidden") for order in ("pair", "triple", "quad")}
)
# Steps that cost more than this are beyond what the labelled puzzles tell apart.
ADVANCED_COST = 32


class Effort(NamedTuple):
    """The measures that the weights for Calcudoku were fitted to."""

    constant: float
    hardest: float  # the logarithm of the dearest step's cost
    unreached: float  # the root of the share of cells that routine work cannot fill
    footholds: float  # per cell, cages with one combination before any choice has to be weighed
    pointings: float  # the root of the pointing steps per cell
    pairs: float  # likewise the steps that list a two-cell cage, which are quickly seen
    differences: float  # likewise those that list a subtraction, which tell little


CALCUDOKU_WEIGHTS = Effort(
    constant=26.7,
    hardest=1.5,
    unreached=10.5,
    footholds=-49.4,
    pointings=9.3,
    pairs=-18.6,
    differences=12.3,
)


def effort(reasoner: Reasoner) -> Effort:
    """Of a reasoner that has finished. This rewinds it."""
    path, cells = reasoner.path(), reasoner.pencil.cell_count
    clues, footholds = reasoner.finder.clues, 0
    for step in reasoner.pencil.steps:
        if step.size > 1:
            break
        footholds += step.technique == "cage-combinations"
    unreached = 0
    if any(step.technique not in ROUTINE for step in path):
        reasoner.rewind()
        reasoner.finder.keep_only(ROUTINE)
        reasoner.advance()
        unreached = reasoner.pencil.empty_count
    hardest = min(max((step.cost for step in path), default=1), ADVANCED_COST)
    listed = [clues.members[s.clues[0]][0] for s in path if s.technique == "cage-combinations"]
    counts = (
        sum(step.technique == "pointing" for step in path),
        sum(len(clue.cells) == 2 for clue in listed),
        sum(isinstance(clue, Cage) and clue.op == "-" for clue in listed),
    )
    roots = (sqrt(count / cells) for count in counts)
    return Effort(1, log(hardest), sqrt(unreached / cells), footholds / cells, *roots)


def score_of(reasoner: Reasoner) -> float:
    """Of a reasoner that has finished. This rewinds it."""
    path, puzzle = reasoner.path(), reasoner.puzzle
    if puzzle.rim_clues or not puzzle.cages:
        score = _towers_score(path, puzzle.size)
    else:
        score = sum(w * e for w, e in zip(CALCUDOKU_WEIGHTS, effort(reasoner), strict=True))
        # The fit is a trend; the dearest step bounds how easy or hard a puzzle can feel.
        dearest = max((step.cost for step in path), default=0)
        score = min(max(score, 0.85 * min(dearest, ADVANCED_COST + 2)), 1.8 * dearest)
    advanced = sum(max(0, step.cost - ADVANCED_COST) for step in path)
    score += 6 * log(1 + advanced / 10)
    if any(step.chain for step in path):
        score = max(score, THRESHOLDS[-1] + log(advanced))
    return round(max(score, 0.0), 1)


def _towers_score(path: Sequence[Deduction], size: int) -> float:
    hardest = min(max((step.cost for step in path), default=0), ADVANCED_COST)
    # Per cell, nearly: one hard step should not weigh too much on a small grid.
    work = sum(max(0, step.cost - 8) for step in path) / (size**2 + 20)
    return 0.8 * hardest + 7 * sqrt(min(work, 9))


def level_of(score: float) -> Level:
    return LEVELS[sum(score >= threshold for threshold in THRESHOLDS)]
