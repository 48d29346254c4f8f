"""The parts of a picture that may hold a grid: each is a set of edges that touch, or nearly do."""

from math import ceil
from typing import NamedTuple

import numpy as np

from skycage.pictures.raster import Array, dilated, gradients, reduced, softened

OVERVIEW_PIXELS = 1100  # the picture is reduced until its longer side is no more than this
SMALLEST_SIDE = 48  # of a region, in the overview's pixels
MOST_POINTS = 4000
# Each way to join edges: whether faint ones count, and the gap that is bridged. Wide gaps join a
# grid of separate tiles. Strong edges alone keep a grid apart from shadows and from its neighbours.
JOININGS = ((False, 0), (True, 0), (True, 2), (True, 6))
_GOLDEN_RATIO = (1 + 5**0.5) / 2
NOISE_AND_STRONGEST = (40, 99.5)  # percentiles of the edges' strengths
FAINTEST = 1.5  # in levels of 255
STRONG_OVER_FAINT = 1.5
SAME_BOX = 0.04  # two regions whose sides are nearer than this share of their size are one


class Region(NamedTuple):
    """Points on edges, and the direction across the edge at each, as a complex number."""

    points: Array
    normals: Array

    @property
    def box(self) -> Array:
        return np.array([self.points.min(0), self.points.max(0)])

    @property
    def squareness(self) -> float:
        """Near 1 if the edges run two ways at right angles, and much less for text or a scene."""
        return float(abs((self.normals**4).mean()))


class Edges:
    """The edges of a whole picture."""

    def __init__(self, shades: Array) -> None:
        self.factor = min(ceil(max(shades.shape) / OVERVIEW_PIXELS), min(shades.shape) // 4)
        self.across, self.down = gradients(softened(reduced(shades, self.factor)))
        strength = np.hypot(self.across, self.down)
        noise, strongest = np.percentile(strength[::3, ::3], NOISE_AND_STRONGEST)
        faint = max(FAINTEST, min(4 * noise, strongest / 4))
        self.faint, self.strong = (
            strength > faint,
            strength > max(STRONG_OVER_FAINT * faint, strongest / 4),
        )

    def regions(self) -> list[Region]:
        """The most promising first, and no two alike."""
        found: list[Region] = []
        boxes: list[Array] = []
        for with_faint, gap in JOININGS:
            for region in self._joined(self.faint if with_faint else self.strong, gap):
                box = region.box
                if all(
                    np.abs(box - other).max() > SAME_BOX * np.ptp(box, axis=0).min()
                    for other in boxes
                ):
                    found.append(region)
                    boxes.append(box)
        return sorted(
            found, key=lambda region: -np.ptp(region.points, axis=0).prod() * region.squareness
        )

    def within(self, box: Array) -> Region:
        (left, top), (right, bottom) = (box / self.factor).clip(0).astype(int)
        rows, columns = np.nonzero(self.faint[top:bottom, left:right])
        return self._region(rows + top, columns + left)

    def _joined(self, edges: Array, gap: int) -> list[Region]:
        coarse = reduced(edges, 2) > 0
        labels = components(dilated(dilated(coarse, gap, 0), gap, 1))
        rows, columns = np.nonzero(edges[: 2 * coarse.shape[0], : 2 * coarse.shape[1]])
        owners = labels[rows // 2, columns // 2]
        regions = []
        counts = np.bincount(owners)
        largest = np.argsort(-counts, kind="stable")[:40]
        for label in largest[counts[largest] > 8 * SMALLEST_SIDE]:
            own = owners == label
            shorter, longer = sorted([np.ptp(rows[own]), np.ptp(columns[own])])
            if shorter >= max(SMALLEST_SIDE, longer / 6):
                regions.append(self._region(rows[own], columns[own]))
        return regions

    def _region(self, rows: Array, columns: Array) -> Region:
        if len(rows) > MOST_POINTS:  # a regular choice could fall in step with the grid
            chosen = (np.arange(MOST_POINTS) * _GOLDEN_RATIO % 1 * len(rows)).astype(np.intp)
            rows, columns = rows[chosen], columns[chosen]
        normals = self.across[rows, columns] + 1j * self.down[rows, columns]
        return Region((np.stack([columns, rows], 1) + 0.5) * self.factor, normals / np.abs(normals))


def components(mask: Array) -> Array:
    """A label for each true pixel, which it shares with the true pixels that it is joined to.

    This is union-find over the runs of each row, with all the unions of a round made at once.
    """
    starts = mask.copy()
    starts[:, 1:] &= ~mask[:, :-1]
    runs = np.cumsum(starts).reshape(mask.shape)
    touching = mask[1:] & mask[:-1] & (starts[1:] | starts[:-1])
    upper, lower = runs[:-1][touching], runs[1:][touching]
    roots = np.arange(runs[-1, -1] + 1)
    while (apart := roots[upper] != roots[lower]).any():
        upper, lower = roots[upper[apart]], roots[lower[apart]]
        np.minimum.at(roots, np.maximum(upper, lower), np.minimum(upper, lower))
        while (roots[roots] != roots).any():
            roots = roots[roots]
    return np.asarray(roots[runs])
