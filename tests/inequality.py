"""Futoshiki's sign: a kind of clue that is not shipped, made by the recipe in the docs."""

from skycage import PuzzleError
from skycage.model import Clue
from skycage.model.grid import neighbours
from skycage.model.puzzle import register_clue_kind

# By the direction from the smaller cell to the larger, in rows and columns.
SIGNS = {(0, 1): "<", (0, -1): ">", (1, 0): "^", (-1, 0): "v"}


class Inequality(Clue):
    """The first of two neighbouring cells holds the smaller digit."""

    PUZZLE_NAME = "Futoshiki"
    PRINTED_RULE = "A sign between two cells points at the one with the smaller digit."

    def holds(self, digits):
        return digits[0] < digits[1]

    @classmethod
    def check_together(cls, clues, digits):
        for clue in clues:
            if len(clue.cells) != 2 or clue.cells[1] not in neighbours(clue.cells[0]):
                raise PuzzleError("an inequality needs two neighbouring cells", clue.cells[0])

    @property
    def label(self):
        (row, column), (other_row, other_column) = self.cells
        return SIGNS[other_row - row, other_column - column]


register_clue_kind("inequalities", Inequality)
