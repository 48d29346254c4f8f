"""Telling a printed answer or a worked example from a puzzle, since pages often have them all."""

from collections.abc import Iterable

from skycage.model import Puzzle
from skycage.model.examples import is_example
from skycage.model.puzzle import shown_digits
from skycage.pictures.results import PictureReading
from skycage.solver.budget import Budget
from skycage.text.messages import Message

ANSWER, EXAMPLE = Message("picture.answer"), Message("picture.example")
FULL_SHARE = 0.7  # of the cells have a digit in an answer, since not every one is seen
# A small answer is not read perfectly. These shares of its clues and digits have to be right.
SAME_CLUES_SHARE, SAME_DIGITS_SHARE = 0.6, 0.9
SOLVING_TURNS = 100


def why_no_puzzle(
    reading: PictureReading, others: Iterable[Puzzle], is_later: bool
) -> Message | None:
    """Why a grid is passed over, given the other puzzles of its page or of earlier ones.

    A full grid that `is_later` than the puzzles is an answer, even if it is too small to read well.
    """
    unsolved = [other for other in others if not is_full(other)]
    if not (unsolved and is_full(reading.puzzle)):
        return None
    if any(_is_answer_to(other, reading) for other in unsolved):
        return ANSWER
    if is_example(reading.puzzle):
        return EXAMPLE
    return ANSWER if is_later and reading.status != "unique" else None


def _is_answer_to(puzzle: Puzzle, reading: PictureReading) -> bool:
    """Two Towers puzzles often share most of their clues, so the digits have to agree too."""
    other = reading.puzzle
    same_clues = len(set(puzzle.clues) & set(other.clues))
    if other.size != puzzle.size or same_clues <= SAME_CLUES_SHARE * len(other.clues):
        return False
    digits = shown_digits(other)
    if not (solution := Budget(SOLVING_TURNS).solve(puzzle).solution):
        return same_clues == len(other.clues)
    same_digits = sum(solution[r][c] == digit for (r, c), digit in digits.items())
    # With clues of its own and one solution, a grid is a puzzle in its own right.
    is_own_puzzle = same_clues < len(other.clues) and reading.status == "unique"
    if is_own_puzzle and len(digits) < other.size**2:
        return False
    return same_digits >= (1 if is_own_puzzle else SAME_DIGITS_SHARE) * len(digits)


def is_full(puzzle: Puzzle) -> bool:
    return len(shown_digits(puzzle)) > FULL_SHARE * puzzle.size**2
