"""What reading a picture gives."""

from typing import NamedTuple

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


class PictureReading(NamedTuple):
    """A puzzle as it was read. `status` is what `solve` says of it."""

    puzzle: Puzzle
    status: Status
    doubts: tuple[Doubt, ...]


class NoPuzzleError(ParseError):
    """A picture, or a grid in it, holds no puzzle. `has_grid` is false if no grid was seen."""

    def __init__(self, cause: str, has_grid: bool = True) -> None:
        super().__init__(cause)
        self.has_grid = has_grid
