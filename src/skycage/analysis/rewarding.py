"""A reward for training and testing language models."""

from skycage.errors import ParseError
from skycage.formats.answers.free_text import final_grid
from skycage.model import Puzzle
from skycage.model.puzzle import require_puzzle
from skycage.verify import is_solution


def reward(puzzle: Puzzle, text: str | bytes | None) -> float:
    """1.0 if the final grid in a free text solves the puzzle, and otherwise 0.0.

    There is no partial credit, since it could be had without solving: any Latin square has all its
    lines right, and cages are easy to fill if the lines are ignored. No text raises an error, and
    the solver is never run.
    """
    digits = {str(digit): digit for digit in require_puzzle(puzzle).digits}
    if isinstance(text, bytes):
        text = text.decode(errors="replace")
    try:
        rows = final_grid(puzzle, text) if isinstance(text, str) else None
    except ParseError:
        return 0.0
    return float(is_solution(puzzle, [[digits.get(cell) for cell in row] for row in rows or ()]))
