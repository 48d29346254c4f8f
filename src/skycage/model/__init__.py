"""What a puzzle is. These types are immutable and validated, and do no solving."""

from skycage.model.cage import OPERATORS, ArithmeticClue, Cage
from skycage.model.clue import Clue
from skycage.model.grid import MAX_SIZE, Cell, Grid, House
from skycage.model.puzzle import Puzzle
from skycage.model.rim_clue import SIDES, RimClue

__all__ = [
    "MAX_SIZE",
    "OPERATORS",
    "SIDES",
    "ArithmeticClue",
    "Cage",
    "Cell",
    "Clue",
    "Grid",
    "House",
    "Puzzle",
    "RimClue",
]
