"""Where a grid lies in a picture."""

from typing import Self

import numpy as np

from skycage.pictures.raster import Array, sampled

BORDER = 0.06  # how far, in cells, the grid's outer line may reach


class Mesh:
    """The point of the picture at each crossing of a grid's lines, by row and column.

    A place in the grid is measured in cells from its top left corner. Following each crossing,
    and not only the four corners, is what straightens a curved page. Where rim clues stand far
    off, a band of `rim_gap` cells round the grid is skipped, which brings them next to it.
    """

    def __init__(self, crossings: Array, rim_gap: float = 0) -> None:
        self.rim_gap = rim_gap
        self.crossings = crossings.astype(np.float32)
        self.size = len(crossings) - 1

    @property
    def corners(self) -> Array:
        """Clockwise from the top left."""
        return self.crossings[[0, 0, -1, -1], [0, -1, -1, 0]]

    @property
    def box(self) -> Array:
        """The top left and bottom right points of the upright rectangle round the corners."""
        return np.array([self.corners.min(0), self.corners.max(0)])

    @property
    def cell_pixels(self) -> float:
        """The mean length of a cell's side in the picture."""
        sides = self.corners - np.roll(self.corners, 1, axis=0)
        return float(np.hypot(*sides.T).mean()) / self.size

    @property
    def aspect(self) -> float:
        """How many times as wide as high the cells are in the picture."""
        left, top, right, bottom = np.hypot(*(self.corners - np.roll(self.corners, 1, axis=0)).T)
        return float((top + bottom) / (left + right))

    def points(self, xs: Array, ys: Array) -> Array:
        """The picture's points, in a row for each of `ys`. Places may lie outside the grid."""
        across, down = self._shares(xs), self._shares(ys)
        return np.stack([down @ self.crossings[..., axis] @ across.T for axis in (0, 1)], -1)

    def moved_to(self, places: Array) -> Self:
        """The mesh whose crossings are at these places, each (x, y), of this one."""
        across, down = (self._shares(places[..., axis].ravel()) for axis in (0, 1))
        points = np.einsum("pr,rck,pc->pk", down, self.crossings, across)
        return type(self)(points.reshape(places.shape))

    def straightened(self, image: Array, cell_pixels: int, margin: float) -> Array:
        """The grid seen squarely, with `margin` cells around it."""
        width = round((self.size + 2 * margin) * cell_pixels)
        places = (np.arange(width) + 0.5) / cell_pixels - margin
        return sampled(image, self.points(places, places), self.cell_pixels / cell_pixels)

    def part(self, top: int, left: int, size: int) -> Self:
        """Another square of the same lattice, which may reach beyond this one."""
        lines = np.arange(size + 1)
        return type(self)(self.points(left + lines, top + lines))

    def turned(self, quarters: int) -> Self:
        return type(self)(np.rot90(self.crossings, quarters))

    def mirrored(self) -> Self:
        return type(self)(self.crossings[:, ::-1], self.rim_gap)

    def _shares(self, places: Array) -> Array:
        """For each place, the weight of each grid line in a linear interpolation."""
        beyond = places - places.clip(-BORDER, self.size + BORDER)
        places = places + self.rim_gap * np.sign(beyond)
        before = np.floor(places).clip(0, self.size - 1).astype(np.intp)
        shares = np.zeros((len(places), self.size + 1), np.float32)
        each = np.arange(len(places))
        shares[each, before + 1] = places - before
        shares[each, before] = 1 - (places - before)
        return shares
