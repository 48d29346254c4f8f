"""Trying each grid that was found, each way up, until its puzzle is read."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from skycage.pictures.calcudoku import read_calcudoku
from skycage.pictures.contents import Contents
from skycage.pictures.extents import extents
from skycage.pictures.finding import CLEAR, FoundGrid, overlap
from skycage.pictures.mesh import Mesh
from skycage.pictures.raster import Array
from skycage.pictures.results import Doubt, NoPuzzleError, PictureReading
from skycage.pictures.towers import SUDOKU, read_towers

NO_GRID = "no puzzle was found in the picture; the whole grid has to be in it, sharp and well lit"
UNREADABLE = "a grid was found, but its clues cannot be read; try a sharper or larger picture"
LEFT_OUT = Doubt("the picture has another grid, whose clues cannot be read")
READABLE = 0.55  # cage clues of less legibility than this are not used
CREDIBLE = 0.65  # above this legibility, a reading with one solution ends the search
UPRIGHT = 0.8  # above this legibility, the grid is the right way up
QUARTER_TURNS = (0, 1, 3, 2)  # a photo from straight above may lack its rotation tag
MOST_UNCLEAR_MISSES, MOST_MISSES = 3, 12  # how many grids may fail before the rest are skipped


class Attempt(NamedTuple):
    reading: PictureReading
    mesh: Mesh
    turn: int
    legibility: float

    @property
    def is_confirmed(self) -> bool:
        return self.reading.status == "unique"

    def beats(self, rival: "Attempt") -> bool:
        """A small part of a grid has one solution all too easily, but only with many doubts."""
        return self.is_confirmed and len(self.reading.doubts) <= len(rival.reading.doubts) + 1


def read_grids(pixels: Array, shades: Array, grids: Iterable[FoundGrid]) -> list[Attempt]:
    """Of grids that overlap, the first with one solution counts, or else the first that is read."""
    kept: list[Attempt] = []
    missed: list[tuple[FoundGrid, NoPuzzleError]] = []
    for grid in grids:
        rivals = _overlapping(grid.mesh, kept)
        if len(missed) >= MOST_MISSES or any(rival.is_confirmed for rival in rivals):
            continue
        if grid.clarity < CLEAR and (len(missed) >= MOST_UNCLEAR_MISSES or kept != rivals):
            continue
        # All the grids of a picture are the same way up, and turning each failure would be slow.
        turns = [kept[0].turn] if kept else QUARTER_TURNS if len(missed) < 2 else [0]
        try:
            attempt = _read_grid(pixels, shades, grid.mesh, turns)
        except NoPuzzleError as refusal:
            missed.append((grid, refusal))
            continue
        # A grid may have been extended while it was read, onto a neighbour that has its puzzle.
        if any(other.is_confirmed for other in _overlapping(attempt.mesh, kept)):
            continue
        if all(attempt.beats(rival) for rival in rivals):
            kept = [other for other in kept if other not in rivals] + [attempt]
    if not kept:
        raise _likeliest_cause(missed)
    unread = [grid.mesh for grid, refusal in missed if refusal.cause == UNREADABLE]
    if any(not _overlapping(mesh, kept) for mesh in unread):
        reading = kept[0].reading
        kept[0] = kept[0]._replace(reading=reading._replace(doubts=(*reading.doubts, LEFT_OUT)))
    return kept


def _no_grid() -> NoPuzzleError:
    return NoPuzzleError(NO_GRID, has_grid=False)


def _likeliest_cause(missed: list[tuple[FoundGrid, NoPuzzleError]]) -> NoPuzzleError:
    causes = (refusal for grid, refusal in missed if refusal.has_grid and grid.clarity >= CLEAR)
    return next(causes, _no_grid())


def _overlapping(mesh: Mesh, attempts: list[Attempt]) -> list[Attempt]:
    box = mesh.box
    return [a for a in attempts if max(overlap(box, a.mesh.box), overlap(a.mesh.box, box)) > 0.3]


def _read_grid(pixels: Array, shades: Array, mesh: Mesh, turns: Sequence[int]) -> Attempt:
    attempts, refusals = [], []
    for turn in turns:
        first_sight = Contents(pixels, shades, mesh.turned(turn))
        for contents in extents(first_sight, is_thorough=turn == turns[0]):
            try:
                reading = _credible(_reading_of(contents), contents)
            except NoPuzzleError as refusal:
                refusals.append(refusal if contents.is_surely_grid else _no_grid())
                continue
            attempt = Attempt(reading, contents.mesh, turn, contents.legibility)
            if attempt.is_confirmed and attempt.legibility > CREDIBLE:
                return attempt
            attempts.append(attempt)
        is_upright = any(attempt.legibility > UPRIGHT for attempt in attempts)
        if is_upright or not (attempts or refusals) or any(r.cause == SUDOKU for r in refusals):
            break
    if not attempts:
        raise refusals[0] if refusals else _no_grid()
    # One solution, and being the likeliest extent, each make up for a little legibility.
    return max(attempts, key=lambda a: a.legibility + a.is_confirmed / 5 + (a is attempts[0]) / 10)


def _credible(reading: PictureReading, contents: Contents) -> PictureReading:
    """A reading that is mostly doubts is refused. If it is small, it is a keypad or the like."""
    puzzle, is_unique = reading.puzzle, reading.status == "unique"
    doubts_per_clue = len(reading.doubts) / max(1, len(puzzle.clues))
    most_if_small = (1.4 if is_unique else 0.5) if contents.is_surely_grid else 0
    if puzzle.size <= 4 and doubts_per_clue > most_if_small:
        raise _no_grid()
    if doubts_per_clue > 1 and not is_unique:
        raise NoPuzzleError(UNREADABLE)
    return reading


def _reading_of(contents: Contents) -> PictureReading:
    """What look like cage clues may be the pencil marks of a Towers puzzle or a Sudoku."""
    if not contents.has_cages:
        return read_towers(contents)
    is_sudoku = contents.has_boxes and contents.size > 4
    reading = None if is_sudoku or contents.legibility < READABLE else read_calcudoku(contents)
    if len(contents.rim_digits) >= contents.size and not (reading and reading.status == "unique"):
        with suppress(NoPuzzleError):
            if (towers := read_towers(contents)).status == "unique":
                return towers
    if reading is None:
        raise NoPuzzleError(SUDOKU if is_sudoku else UNREADABLE)
    return reading
