"""Finding a grid of separate tiles, which has no lines that run through it."""

from collections import Counter

import numpy as np

from skycage.pictures.lattice import SIZES
from skycage.pictures.mesh import Mesh
from skycage.pictures.raster import Array
from skycage.pictures.regions import Edges, components

SMALLEST_TILE = 12  # in the overview's pixels
MOST_TILES = 600
LEAST_GAP = 0.12  # as a share of the pitch; tiles that are closer than this make lines
ALIKE = 0.2  # how far two tiles' sizes, or a tile and its place, may differ, as a share of a tile

Places = dict[tuple[int, int], int]  # the index of the tile in each (row, column)
LONGEST_TILE, WIDEST_PITCH = 2.5, 2.5  # as multiples of a tile's shorter side, and of its size
LEAST_FILL = 0.4  # the share of its box that a tile fills, and of a square that its score has to be
NO_NEIGHBOUR = 1e6  # in pixels


def tiled_grids(edges: Edges) -> list[Mesh]:
    centres, sizes = _plain_patches(edges.faint)
    unused = np.ones(len(centres), bool)
    alike = np.abs(sizes[:, None] / sizes - 1).max(-1) < ALIKE
    meshes = []
    while unused.any() and (counts := (alike & unused).sum(1) * unused).max() >= SIZES[0] ** 2:
        group = alike[counts.argmax()] & unused
        unused &= ~group
        meshes += _grids_among(centres[group], np.median(sizes[group], axis=0))
    return [Mesh(mesh.crossings * edges.factor) for mesh in meshes]


def _plain_patches(edges: Array) -> tuple[Array, Array]:
    """The centre and size of each area without edges that is roughly a square."""
    labels = components(~edges) * ~edges
    is_outline = labels[1:-1, 1:-1] != labels[1:-1, :-2]
    is_outline |= labels[1:-1, 1:-1] != labels[1:-1, 2:]
    rows, columns = np.nonzero(is_outline)
    owners, areas = labels[rows + 1, columns + 1], np.bincount(labels.ravel())
    low, high = np.full((2, len(areas)), edges.size), np.zeros((2, len(areas)), int)
    for axis, places in enumerate((columns + 1, rows + 1)):
        np.minimum.at(low[axis], owners, places)
        np.maximum.at(high[axis], owners, places + 1)
    sizes = (high - low).T
    shorter, longer = sizes.min(1), sizes.max(1)
    is_tile = (
        (shorter >= SMALLEST_TILE)
        & (longer < LONGEST_TILE * shorter)
        & (areas > LEAST_FILL * shorter * longer)
    )
    return (low + high).T[is_tile][:MOST_TILES] / 2, sizes[is_tile][:MOST_TILES]


def _grids_among(centres: Array, size: Array) -> list[Mesh]:
    steps = centres[None] - centres[:, None]  # from each tile to each other
    pitch = np.zeros(2)
    for axis in (0, 1):
        is_in_line = np.abs(steps[..., 1 - axis]) < ALIKE * size[1 - axis]
        is_ahead = is_in_line & (steps[..., axis] > size[axis] / 2)
        pitch[axis] = np.percentile(np.where(is_ahead, steps[..., axis], NO_NEIGHBOUR).min(1), 30)
    if not 1 + LEAST_GAP < (pitch / size).max() < WIDEST_PITCH:
        return []
    moves = np.rint(steps / pitch).astype(int)
    is_on_lattice = (np.abs(steps - moves * pitch) < ALIKE / 2 * size + 1).all(-1)
    is_beside = is_on_lattice & (np.abs(moves).max(-1) == 1)
    meshes, unreached = [], set(range(len(centres)))
    while unreached:
        reached = [(min(unreached), 0, 0)]
        unreached.remove(reached[0][0])
        for tile, row, column in reached:
            for other in unreached.intersection(np.flatnonzero(is_beside[tile]).tolist()):
                unreached.remove(other)
                reached.append((other, row + moves[tile, other, 1], column + moves[tile, other, 0]))
        if square := _fullest_square({(row, column): tile for tile, row, column in reached}):
            meshes.append(_fitted(square, centres))
    return meshes


def _fullest_square(places: Places) -> Places:
    """Some tiles may be missing. The boxes of rim clues fall away, since they lack corners."""
    rows, columns = (Counter(place[axis] for place in places) for axis in (0, 1))
    best: tuple[float, Places] = (0, {})
    for size in range(SIZES[0], min(len(rows), len(columns), SIZES[-1]) + 1):
        for top in range(min(rows), max(rows) - size + 2):
            for left in range(min(columns), max(columns) - size + 2):
                square = {
                    (r, c): places[top + r, left + c]
                    for r in range(size)
                    for c in range(size)
                    if (top + r, left + c) in places
                }
                corners = sum((r, c) in square for r in (0, size - 1) for c in (0, size - 1))
                score = len(square) - 2 * (size**2 - len(square))
                if corners >= 3 and score > max(best[0], LEAST_FILL * size**2):
                    best = score, square
    return best[1]


def _fitted(square: Places, centres: Array) -> Mesh:
    """The affine map that best takes the middle of each cell to the centre of its tile."""
    middles = np.array([(column + 0.5, row + 0.5, 1) for row, column in square])
    affine = np.linalg.lstsq(middles, centres[list(square.values())])[0]
    lines = np.arange(max(map(max, square)) + 2)
    return Mesh(np.dstack(np.meshgrid(lines, lines)) @ affine[:2] + affine[2])
