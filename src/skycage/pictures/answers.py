"""Telling a printed answer from a puzzle, since pages and booklets often have both."""

from skycage.model import Puzzle
from skycage.model.puzzle import filled_cells
from skycage.pictures.results import PictureReading


def is_later_answer(reading: PictureReading, earlier: list[PictureReading]) -> bool:
    """A full grid after the puzzles is an answer, even one that is too small to be read right."""
    if not (earlier and _is_full(reading.puzzle)):
        return False
    solves_one = (is_solution_of(other.puzzle, reading.puzzle) for other in earlier)
    return reading.status != "unique" or any(solves_one)


def is_solution_of(puzzle: Puzzle, other: Puzzle) -> bool:
    """Whether `other` is this puzzle filled in, allowing for a few misread clues and digits."""
    return (
        len(set(puzzle.clues) & set(other.clues)) > 0.6 * len(other.clues)
        and _is_full(other)
        and not _is_full(puzzle)
    )


def _is_full(puzzle: Puzzle) -> bool:
    """Whether most cells have a digit. Not every digit of a solution is seen."""
    return len(filled_cells(puzzle.givens) | filled_cells(puzzle.entries)) > 0.7 * puzzle.size**2
