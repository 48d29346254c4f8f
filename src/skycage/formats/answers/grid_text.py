"""Writing a player's grid in the form that `player_grid` reads."""

from collections.abc import Mapping, Sequence

from skycage.model import Cell, Puzzle


def has_short_digits(puzzle: Puzzle) -> bool:
    """Whether each digit is one character, so that digits need nothing between them."""
    return puzzle.digits[0] >= 0 and puzzle.digits[-1] <= 9


def grid_text(
    puzzle: Puzzle, digits: Mapping[Cell, int], marks: Mapping[Cell, Sequence[int]]
) -> str:
    """A line for each row, with `.` for an empty cell and `135` for pencil marks."""
    glue = "" if has_short_digits(puzzle) else "/"

    def content(cell: Cell) -> str:
        if cell in digits:
            return str(digits[cell])
        listed = list(marks.get(cell, ()))
        # A lone mark is written twice, or it would be read as an entry.
        return glue.join(map(str, listed * 2 if len(listed) == 1 else listed)) or "."

    span = range(puzzle.size)
    return "\n".join(" ".join(content((r, c)) for c in span) for r in span)
