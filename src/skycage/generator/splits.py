"""The training and test splits, which share neither a fingerprint nor a solution."""

from typing import Literal, get_args

from skycage.generator.fingerprint import fingerprint
from skycage.model import SIDES, Grid, Puzzle
from skycage.model.rim_clue import rim_clue_at

Split = Literal["train", "test"]
SPLITS: tuple[Split, ...] = get_args(Split)
# One fingerprint in this many belongs to the test split.
TEST_ONE_IN = 5
# Smaller grids have too few solutions to divide.
LEAST_SIZE_WITH_OWN_SOLUTIONS = 4


def split_of(fingerprint: str) -> Split:
    return "train" if int(fingerprint, 16) % TEST_ONE_IN else "test"


def may_have_solution(split: Split | None, solution: Grid) -> bool:
    """Whether a split may use a solution, or any of its turns and reflections.

    A solution goes with the Towers puzzle that has all its rim clues, so that no such puzzle is
    lost to both splits.
    """
    size = len(solution)
    if split is None or size < LEAST_SIZE_WITH_OWN_SOLUTIONS:
        return True
    rim = {}
    for side in SIDES:
        lines = (rim_clue_at(size, side, line, 0, False, False) for line in range(size))
        rim[side] = [line.seen([solution[r][c] for r, c in line.cells]) for line in lines]
    return split_of(fingerprint(Puzzle(size).replace(**rim))) == split
