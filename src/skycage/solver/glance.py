"""Short searches, for callers that can do without an answer when it does not come at once."""

from collections.abc import Sequence

from skycage.model import Cell, Clue, Puzzle
from skycage.solver.engine import ENGINES

# The most work that a search may take, for each cell of the grid.
WORK_PER_CELL_FOR_RIVALS = 20_000
WORK_PER_CELL_TO_REFUTE = 3_000


def ambiguous_cells(
    puzzle: Puzzle, clues: Sequence[Clue], limits: dict[Cell, int] | None = None
) -> list[Cell]:
    """The cells in which two solutions differ, or none if a short search does not find two."""
    engine, size = ENGINES.borrow(puzzle), puzzle.size
    engine.load(puzzle, clues, limits)
    grids = [
        engine.board.masks()
        for wanted in (1, 2)
        if engine.search.run(wanted, WORK_PER_CELL_FOR_RIVALS * size * size)
    ]
    ENGINES.give_back(engine, puzzle)
    if len(grids) < 2:
        return []
    first, second = grids
    return [divmod(cell, size) for cell, mask in enumerate(first) if mask != second[cell]]


def is_plainly_impossible(puzzle: Puzzle, clues: Sequence[Clue], may_search: bool) -> bool:
    """Whether propagation, or a short search, shows that these clues have no solution."""
    engine = ENGINES.borrow(puzzle)
    engine.load(puzzle, clues, None)
    engine.network.matching = True
    is_impossible = not (engine.possible and engine.network.propagate())
    if may_search and not is_impossible:
        engine.search.run(1, engine.board.work + WORK_PER_CELL_TO_REFUTE * puzzle.size**2)
        is_impossible = engine.search.exhausted
    ENGINES.give_back(engine, puzzle)
    return is_impossible
