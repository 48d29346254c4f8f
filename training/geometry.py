"""The outlines of cells and cages, and dashes along them. Lengths are in cells."""

from itertools import pairwise
from math import dist

from skycage.model import Cell

Point = tuple[float, float]


def neighbours(cell: Cell) -> list[Cell]:
    """Clockwise from the one above."""
    r, c = cell
    return [(r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)]


def dashes_along(points: list[Point], dash: float, gap: float) -> list[tuple[Point, Point]]:
    dashes, start = [], 0.0
    for first, second in pairwise(points):
        length = dist(first, second)
        while length and start < length:
            shares = (max(start, 0) / length, min(max(start + dash, 0), length) / length)
            ends = [
                tuple(a + s * (b - a) for a, b in zip(first, second, strict=True)) for s in shares
            ]
            dashes.append((ends[0], ends[1]))
            if start + dash > length:
                break
            start += dash + gap
        start -= length
    return dashes


def outline(cells: list[Cell], inset: float = 0, radius: float = 0) -> list[Point]:
    """The boundary of some joined cells, moved inwards and with rounded corners."""
    following = {}
    for r, c in cells:
        corners = [(c, r), (c + 1, r), (c + 1, r + 1), (c, r + 1), (c, r)]
        sides = zip(pairwise(corners), neighbours((r, c)), strict=True)
        following |= dict(side for side, other in sides if other not in cells)
    path = [min(following)]
    while following[path[-1]] != path[0]:
        path.append(following[path[-1]])
    points = []
    for index, (x, y) in enumerate(path):
        (x0, y0), (x1, y1) = path[index - 1], following[x, y]
        if x0 != x1 and y0 != y1:
            cx, cy = x - inset * (y1 - y0), y + inset * (x1 - x0)
            for share in (0, 0.25, 0.5, 0.75, 1) if radius else (0,):  # a quadratic Bézier curve
                back, on = radius * (1 - share) ** 2, radius * share**2
                points.append(
                    (cx + back * (x0 - x) + on * (x1 - x), cy + back * (y0 - y) + on * (y1 - y))
                )
    return points


def rectangle(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]
