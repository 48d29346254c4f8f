"""What a puzzle is: immutable, validated, and with no solving."""

from skycage.model.cage import OPERATORS, Cage
from skycage.model.clue import Clue
from skycage.model.grid import MAX_SIZE, Cell, Grid, House, cell_name, cell_names
from skycage.model.puzzle import CLUE_LISTS, Puzzle
from skycage.model.sight import SIDES, Sight

__all__ = [
    "CLUE_LISTS",
    "MAX_SIZE",
    "OPERATORS",
    "SIDES",
    "Cage",
    "Cell",
    "Clue",
    "Grid",
    "House",
    "Puzzle",
    "Sight",
    "cell_name",
    "cell_names",
]
