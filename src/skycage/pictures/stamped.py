"""Reading a file that skycage drew, by its stamp. This needs neither NumPy nor the pixels."""

from collections.abc import Iterator

from skycage.formats.stamp import Drawn, Stamp
from skycage.model import SIDES, Puzzle
from skycage.model.puzzle import as_rows, filled_cells, shown_digits
from skycage.pictures.results import PictureReading, doubt_about
from skycage.solver.budget import Budget
from skycage.text.messages import Message

SOLVING_TURNS = 600


def readings_on(stamp: Stamp, page: int | None) -> Iterator[PictureReading]:
    for drawn in stamp.drawn:
        if drawn.page == page:
            reading = _reading(drawn)
            edited = [] if stamp.is_sealed else [doubt_about(Message("doubt.edited"))]
            yield reading._replace(doubts=(*edited, *reading.doubts))


def _reading(drawn: Drawn) -> PictureReading:
    puzzle = drawn.puzzle
    status, solution, _ = Budget(SOLVING_TURNS).solve(puzzle)
    if not drawn.shows_solution:
        return PictureReading(puzzle, status, ())
    if status != "unique" or not solution:
        return PictureReading(puzzle, status, (doubt_about(Message("doubt.solution")),))
    return PictureReading(_played(puzzle, filled_cells(solution)), status, ())


def _played(puzzle: Puzzle, digits: dict[tuple[int, int], int]) -> Puzzle:
    givens = filled_cells(puzzle.givens)
    entries = {cell: digit for cell, digit in digits.items() if cell not in givens}
    return puzzle.replace(entries=as_rows(puzzle.size, entries))


def with_stamped_rules(reading: PictureReading, stamp: Stamp) -> PictureReading:
    """A reading of a changed file's pixels, with the rules of the stamped puzzle that it shows."""
    seen = reading.puzzle
    digits = shown_digits(seen)
    for drawn in stamp.drawn:
        puzzle = drawn.puzzle
        if all(getattr(puzzle, name) == getattr(seen, name) for name in ("size", "cages", *SIDES)):
            # The pixels were read without the rules, so digits that those bring were left out.
            foreign = set(puzzle.digits) - set(seen.digits)
            known = filled_cells(puzzle.entries) | filled_cells(puzzle.givens)
            shown = {cell: digit for cell, digit in known.items() if digit in foreign} | digits
            has_givens = filled_cells(puzzle.givens).items() <= shown.items()
            if has_givens and set(shown.values()) <= set(puzzle.digits):
                status = Budget(SOLVING_TURNS).solve(puzzle).status
                doubts = tuple(doubt for doubt in reading.doubts if doubt.cells)
                return PictureReading(_played(puzzle, shown), status, doubts)
    return reading
