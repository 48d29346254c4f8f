"""Noticing words beside a grid. The networks cannot read them, and they may state a rule."""

import numpy as np

from skycage.pictures.mesh import BORDER, Mesh
from skycage.pictures.raster import Array, box_blur, sampled
from skycage.pictures.regions import components

# How far from the grid words are sought: this many cells, and this share of the grid's side.
REACH_CELLS, REACH_SHARE = 1.2, 0.12
MOST_PIXELS = 1200  # across the grid and its surroundings, as they are searched
LEAST_CONTRAST = 15  # of ink against its paper, in levels of 255
LOWEST_LETTER, TALLEST_LETTER_SHARE = 3, 1 / 12  # in pixels, and of the grid's side
# The widest gap within a line, and the narrowest between words, in heights of its letters.
LINE_GAP, WORD_GAP = 1.1, 0.33
# The shortest rule is as long as "Digits: 0 to 3", in heights of its letters.
LEAST_LENGTH, LEAST_WORDS, LEAST_PIECES = 6.5, 3, 7
LEVEL_SHARE = 0.45  # of the taller one's height is shared by two letters of one line
MOST_WORDS_PER_PIECE = 0.8


def has_words_nearby(shades: Array, mesh: Mesh, has_rim: bool) -> bool:
    """Whether a line of several words stands above, below or beside the grid."""
    reach = REACH_CELLS + REACH_SHARE * mesh.size + has_rim * (1 + mesh.rim_gap)
    scale = min(mesh.cell_pixels, MOST_PIXELS / (mesh.size + 2 * reach))
    places = np.arange(-reach, mesh.size + reach, 1 / scale)
    points = Mesh(mesh.crossings).points(places, places)
    x, y = points[..., 0], points[..., 1]
    is_beside = (x >= 0) & (y >= 0) & (x <= shades.shape[1]) & (y <= shades.shape[0])
    is_within = np.abs(places - mesh.size / 2) < mesh.size / 2 + BORDER
    is_beside[np.ix_(is_within, is_within)] = False
    rows, columns = (np.flatnonzero(is_beside.any(axis)) for axis in (1, 0))
    if min(len(rows), len(columns)) <= LOWEST_LETTER:
        return False
    searched = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    flat = sampled(shades, points[searched], mesh.cell_pixels / scale)
    tallest = scale * mesh.size * TALLEST_LETTER_SHARE
    lightness = (flat - box_blur(flat, max(8, round(tallest / 3)))) * is_beside[searched]
    # The ink is darker than its paper or, in a dark theme, lighter. Blurred letters run together
    # unless only their cores count.
    return any(
        _is_words(line, contrast)
        for contrast in (-lightness, lightness)
        for least in (LEAST_CONTRAST, 3 * LEAST_CONTRAST)
        for line in _lines(_letters(contrast > least, tallest))
    )


def _letters(ink: Array, tallest: float) -> Array:
    """The left, right, top and bottom of each blot that may be a letter, from left to right."""
    rows, columns = np.nonzero(ink)
    if len(rows) < LEAST_PIECES:
        return np.zeros((0, 4), int)
    owners = np.unique(components(ink)[rows, columns], return_inverse=True)[1]
    boxes = np.tile([ink.size, 0, ink.size, 0], (owners.max() + 1, 1))
    for axis, places in enumerate((columns, rows)):
        np.minimum.at(boxes[:, 2 * axis], owners, places)
        np.maximum.at(boxes[:, 2 * axis + 1], owners, places + 1)
    widths, heights = boxes[:, 1] - boxes[:, 0], boxes[:, 3] - boxes[:, 2]
    letters = boxes[(heights >= LOWEST_LETTER) & (heights <= tallest) & (widths < 8 * heights)]
    return np.asarray(letters[np.argsort(letters[:, 0], kind="stable")])


def _lines(letters: Array) -> list[Array]:
    """Each letter joins the nearest one to its left that is level with it and about as tall."""
    left, right, top, bottom = letters.T
    heights, line_of = bottom - top, np.arange(len(letters))
    for index in range(1, len(letters)):
        before = np.s_[np.searchsorted(left, left[index] - 10 * heights[index]) : index]
        taller = np.maximum(heights[before], heights[index])
        shared = np.minimum(bottom[before], bottom[index]) - np.maximum(top[before], top[index])
        is_beside = (shared > LEVEL_SHARE * taller) & (
            left[index] - right[before] < LINE_GAP * taller
        )
        if is_beside.any():
            line_of[index] = line_of[before][is_beside][-1]
    lines, counts = np.unique(line_of, return_counts=True)
    return [letters[line_of == line] for line in lines[counts >= LEAST_PIECES]]


def _is_words(line: Array, contrast: Array) -> bool:
    left, right, top, bottom = line.T
    if (contrast[top.min() : bottom.max(), left.min() : right.max()] ** 3).sum() < 0:
        return False  # these are the patches of paper between letters
    height = np.percentile(bottom - top, 75)
    gaps = left[1:] - np.maximum.accumulate(right)[:-1]
    # Evenly spaced blots, such as a keypad or a dashed line, have no letters that nearly touch.
    word_count = 1 + int((gaps > WORD_GAP * height).sum())
    is_long = right.max() - left.min() >= LEAST_LENGTH * height
    return bool(is_long and LEAST_WORDS <= word_count < MOST_WORDS_PER_PIECE * len(line))
