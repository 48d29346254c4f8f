"""The training and test splits, which share neither a fingerprint nor a solution."""

from typing import Literal, get_args

from skycage.generator.fingerprint import fingerprint
from skycage.model import Grid, Puzzle
from skycage.model.rim_clue import full_rim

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
    return split_of(fingerprint(Puzzle(size).replace(**full_rim(solution)))) == split
