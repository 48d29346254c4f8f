"""Undoing tilt and perspective, so that a grid's lines run straight across and down.

A view is a homography: a 3x3 matrix that takes points of a flat image to points of the picture.
"""

import numpy as np

from skycage.pictures.raster import TINY, Array
from skycage.pictures.regions import Region

# The search for a vanishing point goes from coarse to fine: its step, and the steps to each side.
SEARCH = ((0.05, 7), (0.015, 3), (0.005, 2))
MOST_POINTS = 1200
LEAST_TILT = 0.05  # in radians; less is not undone, so that a screenshot stays exactly level
ALIGNED = 0.85  # the cosine within which an edge counts as level, or upright
NEAREST_HORIZON = 0.2  # points nearer to the vanishing point are treated as if this far from it


def transformed(view: Array, points: Array) -> Array:
    mapped = points @ view[:, :2].T + view[:, 2]
    return np.asarray(mapped[..., :2] / np.maximum(mapped[..., 2:], TINY))


def square_view(region: Region) -> Array:
    """The view in which most of a region's edges are level or upright."""
    angle = float(np.angle((region.normals**4).sum())) / 4
    turn = np.exp(1j * angle) if abs(angle) > LEAST_TILT else 1 + 0j
    low, high = region.box
    (x, y), turn_and_scale = (low + high) / 2, turn * max(high - low) / 2
    places = (region.points @ [1, 1j] - complex(x, y)) / turn_and_scale
    normals = region.normals / turn
    level, upright = places[abs(normals.imag) > ALIGNED], places[abs(normals.real) > ALIGNED]
    rise, fan = _pencil_of_lines(level.real, level.imag)
    lean, taper = _pencil_of_lines(upright.imag, upright.real)
    cos, sin = turn_and_scale.real, turn_and_scale.imag
    placing = np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])
    return np.asarray(placing @ np.array([[1, lean, 0], [rise, 1, 0], [-fan, -taper, 1]]))


def view_of_corners(corners: Array) -> Array:
    """The view that takes the unit square to four corners, clockwise from the top left."""
    first, second, third, fourth = np.column_stack([corners, np.ones(4)])
    weights = np.linalg.solve(np.column_stack([second, fourth, -first]), third)
    across, down = weights[:2] / weights[2]
    return np.column_stack([across * second - first, down * fourth - first, first])


def _pencil_of_lines(x: Array, y: Array) -> tuple[float, float]:
    """The `slope` and `fan` for which the points best lie on lines y = h + (slope + fan * h) * x.

    Such lines meet in one vanishing point. The best choice heaps the points on the fewest values
    of h, as in a Hough transform.
    """
    skip = len(x) // MOST_POINTS + 1
    x, y = x[::skip].astype(np.float32), y[::skip].astype(np.float32)
    slope = fan = 0.0
    for step, count in SEARCH if len(x) else ():
        offsets = step * np.array(sorted(range(-count, count + 1), key=abs), np.float32)
        slopes, fans = (part.reshape(-1, 1) for part in np.meshgrid(slope + offsets, fan + offsets))
        heights = ((y - slopes * x) / np.maximum(1 + fans * x, NEAREST_HORIZON)).clip(-2, 2)
        bin_count = int(8 / step) + 2
        bins = ((heights + 2) * (2 / step)).astype(np.intp)
        bins += bin_count * np.arange(len(slopes))[:, None]  # each choice has bins of its own
        heaps = np.bincount(bins.ravel(), minlength=bin_count * len(slopes)).reshape(-1, bin_count)
        best = np.argmax(((heaps[:, 1:] + heaps[:, :-1]) ** 2).sum(1))
        slope, fan = float(slopes[best, 0]), float(fans[best, 0])
    return slope, fan
