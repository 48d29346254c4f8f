"""What reading a picture gives."""

from typing import NamedTuple, Protocol

from skycage.errors import ParseError
from skycage.model import Cell, Puzzle
from skycage.solver import Status


class Doubt(NamedTuple):
    """Something that was read unsurely, or was changed to make the puzzle solvable.

    `cells` are (row, column) from 0. For a rim clue they are the line that it looks along, and for
    a doubt about the whole puzzle there are none.
    """

    text: str
    cells: tuple[Cell, ...] = ()


class ChangedNumber(Doubt):
    """A doubt about a number that was taken for another than it looks like, or left out."""


class PictureReading(NamedTuple):
    """A puzzle as it was read. `status` is what `solve` says of it."""

    puzzle: Puzzle
    status: Status
    doubts: tuple[Doubt, ...]


class Listener(Protocol):
    """Hears what becomes of a file besides its puzzles."""

    def passed_over(self, pages: range | None, what: str) -> None:
        """Something gave no puzzle. A single picture has no `pages`."""

    def reached(self, done: int, total: int) -> None:
        """That many pages have been read."""


class NoPuzzleError(ParseError):
    """A picture, or a grid in it, holds no puzzle. `has_grid` is false if no grid was seen."""

    def __init__(self, cause: str, has_grid: bool = True) -> None:
        super().__init__(cause)
        self.has_grid = has_grid
