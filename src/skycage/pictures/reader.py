"""From pixels to puzzles. This, and all that it imports, needs NumPy and nothing else."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from skycage.errors import PuzzleError
from skycage.model import Puzzle
from skycage.pictures.calcudoku import read_calcudoku
from skycage.pictures.contents import Contents
from skycage.pictures.extents import extents
from skycage.pictures.finding import CLEAR, Found, find_grids, grids_at, overlap
from skycage.pictures.mesh import Mesh
from skycage.pictures.raster import Array, grey
from skycage.pictures.results import Doubt, NoPuzzleError, PictureReading, is_solution_of
from skycage.pictures.towers import SUDOKU, read_towers
from skycage.solver import Status

NO_GRID = "no puzzle was found in the picture; the whole grid has to be in it, sharp and well lit"
UNREADABLE = "a grid was found, but its clues cannot be read; try a sharper or larger picture"
STATUS_DOUBTS = {
    "none": "as read, the puzzle has no solution: a clue or a wall is misread, or misprinted",
    "multiple": "as read, the puzzle has several solutions: a clue or a rule may have been missed",
    "unknown": "time ran out before the solver could confirm this reading",
}
SMALLEST_PICTURE = 32  # pixels
READABLE = 0.4  # a grid that is less legible than this is given up
LEGIBLE = 1.0  # and one that is more, with a tenth added for being upright, is not turned
MOST_MISSES = 4  # how many unclear lattices are looked at in vain
QUARTER_TURNS: Sequence[int] = (0, 1, 3, 2)  # a photo from straight above may lack its rotation tag
STRAIGHT_PIXELS = 640


class FoundPuzzle(NamedTuple):
    """A `PictureReading`, and the grid's place in the picture."""

    puzzle: Puzzle
    status: Status
    doubts: tuple[Doubt, ...]
    mesh: Mesh

    @property
    def reading(self) -> PictureReading:
        return PictureReading(self.puzzle, self.status, self.doubts)

    @property
    def corners(self) -> list[list[float]]:
        """The (x, y) of the grid's corners, clockwise from the puzzle's top left."""
        return [[float(x), float(y)] for x, y in self.mesh.corners]

    @property
    def margin(self) -> float:
        """How many cells' width of the picture `straightened` keeps on each side of the grid."""
        return 1.0 if self.puzzle.rim_clues else 0.125

    def straightened(self, pixels: Array) -> Array:
        """The grid seen squarely, as bytes by row, column and colour (red, green, blue)."""
        cell_pixels = 8 * round(STRAIGHT_PIXELS / 8 / (self.mesh.size + 2 * self.margin))
        straight = self.mesh.straightened(_opaque(pixels), cell_pixels, self.margin)
        return np.rint(straight).astype(np.uint8)


def read_pixels(
    pixels: Array, corners: Sequence[Sequence[float]] | None = None
) -> list[FoundPuzzle]:
    """Every puzzle in a picture, in reading order. Raises `NoPuzzleError` if there is none.

    `pixels` are bytes by row, column and colour, with or without alpha. With
    `corners`, the (x, y) of a grid's four corners in any order, only that grid is read.
    """
    if min(pixels.shape[:2]) < SMALLEST_PICTURE:
        raise NoPuzzleError("the picture is too small to hold a puzzle", has_grid=False)
    pixels = _opaque(pixels)
    shades = grey(pixels)
    if corners is None:
        grids = find_grids(shades)
    else:
        grids = grids_at(shades, _clockwise(corners, pixels.shape[1::-1]))
    puzzles = _puzzles_in(pixels, shades, grids)
    return [
        _with_status_doubt(found)
        for found in _in_reading_order(puzzles)
        if not any(is_solution_of(other.puzzle, found.puzzle) for other in puzzles)
    ]


def _puzzles_in(pixels: Array, shades: Array, grids: list[Found]) -> list[FoundPuzzle]:
    """Of grids that overlap, the first with one solution counts, or else the first that is read."""
    puzzles: list[FoundPuzzle] = []
    refusals: list[NoPuzzleError] = []
    turns, misses = QUARTER_TURNS, 0
    for grid in grids:
        rivals = [found for found in puzzles if _collide(grid.mesh.box, found.mesh.box)]
        is_unpromising = grid.clarity < CLEAR and (
            misses >= MOST_MISSES or len(puzzles) > len(rivals)
        )
        if is_unpromising or any(found.status == "unique" for found in rivals):
            continue
        try:
            found, turn = _turned_until_read(
                pixels,
                shades,
                grid.mesh,
                turns if grid.clarity >= CLEAR or not misses else turns[:1],
            )
        except NoPuzzleError as refusal:
            refusals += (
                [refusal] if refusal.has_grid and (grid.clarity >= CLEAR or not misses) else []
            )
            misses += 1
            continue
        if found.status == "unique":
            turns = (turn,)
        if all(found.status == "unique" and len(found.doubts) <= len(r.doubts) + 1 for r in rivals):
            puzzles = [other for other in puzzles if other not in rivals] + [found]
    if not puzzles:
        raise refusals[0] if refusals else NoPuzzleError(NO_GRID, has_grid=False)
    return puzzles


def _turned_until_read(
    pixels: Array, shades: Array, mesh: Mesh, turns: Sequence[int]
) -> tuple[FoundPuzzle, int]:
    """The reading of one grid, and by how many quarters it had to be turned."""
    unconfirmed: list[tuple[float, FoundPuzzle, int]] = []
    refusals = []
    for turn in turns:
        for contents in extents(Contents(pixels, shades, mesh.turned(turn))):
            try:
                found = FoundPuzzle(*_reading_of(contents), contents.mesh)
            except NoPuzzleError as refusal:
                refusals.append(refusal)
                continue
            if found.status == "unique":
                return found, turn
            unconfirmed.append((contents.legibility + 0.1 * (not unconfirmed), found, turn))
        is_upright = any(legibility > LEGIBLE for legibility, *_ in unconfirmed)
        if is_upright or not (unconfirmed or refusals) or any(r.cause == SUDOKU for r in refusals):
            break
    if not unconfirmed:
        raise refusals[0] if refusals else NoPuzzleError(NO_GRID, has_grid=False)
    return max(unconfirmed, key=lambda entry: entry[0])[1:]


def _reading_of(contents: Contents) -> PictureReading:
    if not contents.has_cages:
        return read_towers(contents)
    if contents.has_boxes and contents.size > 4:  # the "clues" are pencil marks
        raise NoPuzzleError(SUDOKU)
    if contents.legibility < READABLE:
        raise NoPuzzleError(UNREADABLE)
    return read_calcudoku(contents)


def _opaque(pixels: Array) -> Array:
    """Red, green and blue alone. What is transparent becomes white."""
    colours, alpha = pixels[..., :3], pixels[..., 3:]
    if alpha.size and alpha.min() < 255:
        return np.asarray(255 - (255 - colours).astype(np.uint16) * alpha // 255, np.uint8)
    return colours


def _collide(box: Array, other: Array) -> bool:
    return max(overlap(box, other), overlap(other, box)) > 0.3


def _clockwise(corners: Sequence[Sequence[float]], extent: tuple[int, ...]) -> Array:
    """The corners from the top left. They have to make a convex shape, in or near the picture."""
    try:
        points = np.array(corners, float).reshape(4, 2)
    except (TypeError, ValueError):
        raise PuzzleError("expected four corners, each as (x, y)") from None
    if not (np.abs(points / extent - 0.5) <= 1).all():
        raise PuzzleError("the corners have to lie in the picture")
    places = points @ [1, 1j]
    order = np.argsort(np.angle(places - places.mean()))
    sides = np.diff(places[order], append=places[order[0]])
    if ((sides.conj() * np.roll(sides, -1)).imag < SMALLEST_PICTURE**2).any():
        raise PuzzleError("the corners do not enclose a grid; put one on each of its corners")
    return np.asarray(points[order])


def _with_status_doubt(found: FoundPuzzle) -> FoundPuzzle:
    if found.status == "unique":
        return found
    return found._replace(doubts=(Doubt(STATUS_DOUBTS[found.status]), *found.doubts))


def _in_reading_order(puzzles: list[FoundPuzzle]) -> list[FoundPuzzle]:
    """By rows, in which a puzzle starts above the middle of the first one, and then by columns."""
    rest, ordered = sorted(puzzles, key=lambda found: found.mesh.box[0, 1]), []
    while rest:
        count = sum(found.mesh.box[0, 1] <= rest[0].mesh.box[:, 1].mean() for found in rest)
        ordered += sorted(rest[:count], key=lambda found: found.mesh.box[0, 0])
        rest = rest[count:]
    return ordered
