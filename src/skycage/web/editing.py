"""Drawing a cage over those that a puzzle already has."""

from skycage.model import Cage, Cell, Puzzle
from skycage.model.grid import connected_to


def with_cage(puzzle: Puzzle, drawn: Cage) -> Puzzle:
    """The cages that `drawn` overlaps keep their clues and their other cells."""
    remnants = [_remnant(cage, set(drawn.cells)) for cage in puzzle.cages]
    return puzzle.replace(cages=[*filter(None, remnants), drawn])


def _remnant(cage: Cage, taken: set[Cell]) -> Cage | None:
    """A cage that is cut in two keeps the larger piece, and leaves the other in no cage."""
    if not (left := [cell for cell in cage.cells if cell not in taken]):
        return None
    piece = max((connected_to(cell, left) for cell in left), key=len)
    return Cage(cage.op if len(piece) > 1 else "=", cage.target, sorted(piece))
