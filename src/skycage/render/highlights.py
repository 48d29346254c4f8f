"""What to light on the board while a message is shown: all that it refers to, and nothing else."""

from typing import NamedTuple

from skycage.model import Cage, Cell, House, RimClue
from skycage.model.rim_clue import rim_cell
from skycage.text.messages import Message


class Highlights(NamedTuple):
    """`clues` are the cells of its cages and the places of its rim clues, and `houses` the cells of
    its rows, columns, boxes and diagonals. `rows` and `columns` are numbers to light at the edge.
    """

    clues: list[Cell]
    cells: list[Cell]
    houses: list[Cell]
    rows: list[int]
    columns: list[int]


def highlights(message: Message | None) -> Highlights:
    things = set(message.references() if message else ())
    cages = [thing for thing in things if isinstance(thing, Cage)]
    rim = [thing for thing in things if isinstance(thing, RimClue)]
    houses = [thing for thing in things if isinstance(thing, House)] + [clue.house for clue in rim]
    cells: list[Cell] = [thing for thing in things if type(thing) is tuple]
    clues = {cell for cage in cages for cell in cage.cells}
    clues |= {rim_cell(len(clue.cells), clue.side, clue.line) for clue in rim}
    located = [*cells, *(cage.cells[0] for cage in cages)]
    rows, columns = (
        sorted({cell[axis] for cell in located} | {h.number - 1 for h in houses if h.kind == kind})
        for axis, kind in enumerate(("row", "column"))
    )
    in_houses = {cell for house in houses for cell in house.cells}
    return Highlights(sorted(clues), sorted(cells), sorted(in_houses), rows, columns)
