"""From pixels to puzzles. This, and all that it imports, needs NumPy and nothing else."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from skycage.errors import PuzzleError
from skycage.model import Puzzle
from skycage.pictures.answers import is_solution_of
from skycage.pictures.attempts import read_grids
from skycage.pictures.finding import find_grids, grids_at
from skycage.pictures.mesh import Mesh
from skycage.pictures.raster import Array, grey
from skycage.pictures.results import Doubt, NoPuzzleError, PictureReading
from skycage.solver import Status

STATUS_DOUBTS = {
    "none": "as read, the puzzle has no solution: something is misread, misprinted or cut off",
    "multiple": "as read, the puzzle has several solutions: a clue or a rule may have been missed",
    "unknown": "time ran out before the solver could confirm this reading",
}
SMALLEST_PICTURE = 32  # pixels
STRAIGHT_PIXELS = 640  # the rough width of a straightened picture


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
        straight = self.mesh.straightened(pixels, cell_pixels, self.margin)
        return np.rint(straight).astype(np.uint8)


def read_pixels(
    pixels: Array, corners: Sequence[Sequence[float]] | None = None
) -> list[FoundPuzzle]:
    """Every puzzle in a picture, in reading order. Raises `NoPuzzleError` if there is none.

    `pixels` are bytes by row, column and colour (red, green, blue). With `corners`, the
    (x, y) of a grid's four corners in any order, only that grid is read.
    """
    if min(pixels.shape[:2]) < SMALLEST_PICTURE:
        raise NoPuzzleError("the picture is too small to hold a puzzle", has_grid=False)
    shades = grey(pixels)
    if corners is None:
        grids = find_grids(shades)
    else:
        grids = grids_at(shades, _clockwise(corners, pixels.shape[1::-1]))
    puzzles = [FoundPuzzle(*read.reading, read.mesh) for read in read_grids(pixels, shades, grids)]
    return [
        _with_status_doubt(found)
        for found in _in_reading_order(puzzles)
        if not any(is_solution_of(other.puzzle, found.puzzle) for other in puzzles)
    ]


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
