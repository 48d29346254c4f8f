"""The grid at each step of an explanation."""

from collections.abc import Iterator, Sequence

from skycage.model import Cell, Puzzle
from skycage.model.puzzle import as_rows
from skycage.reasoning.steps import Step
from skycage.render.highlights import highlights
from skycage.render.scene import Scene


def step_scenes(puzzle: Puzzle, steps: Sequence[Step], played: bool = False) -> Iterator[Scene]:
    """Each with what it names lit, and pencil marks in the cells that have been looked at.

    With `played`, the steps start from the player's entries and marks.
    """
    size = puzzle.size
    start = Scene(puzzle, None if played else ())
    digits = {cell: digit for cell, (digit, _) in start.digits.items()}
    cells = [(r, c) for r in range(size) for c in range(size)]
    candidates = {cell: set(start.marks.get(cell, puzzle.digits)) for cell in cells}
    noted = set(start.marks)

    def place(cell: Cell, digit: int) -> None:
        digits[cell] = digit
        for house in puzzle.houses:
            for peer in house.cells if cell in house.cells else ():
                candidates[peer].discard(digit)

    for cell, digit in list(digits.items()):
        place(cell, digit)
    for step in steps:
        scene = Scene(puzzle, as_rows(size, digits))
        lit = highlights(step.message)
        scene.focus = set(lit.cells if step.message else step.cells)
        scene.lit_clues, scene.lit_houses = set(lit.clues), set(lit.houses)
        scene.digits |= {(r, c): (digit, "placed") for r, c, digit in step.placements}
        for r, c, digit in step.eliminations:
            scene.removed[r, c] = [*scene.removed.get((r, c), ()), digit]
        noted |= scene.removed.keys()
        shown = (noted | {*step.cells} if step.eliminations else noted) - scene.digits.keys()
        scene.marks = {cell: sorted(candidates[cell]) for cell in shown}
        yield scene
        for r, c, digit in step.eliminations:
            candidates[r, c].discard(digit)
        for r, c, digit in step.placements:
            place((r, c), digit)
