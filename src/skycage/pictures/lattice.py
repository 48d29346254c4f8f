"""Finding a square lattice of evenly spaced lines in a flat image.

Evenly spaced places along one axis are called a comb, and their spacing is its pitch. Everything is
written for level lines, and upright lines are the level lines of the transposed image.
"""

from typing import NamedTuple

import numpy as np

from skycage.pictures.raster import TINY, Array, dilated, gradients, softened, window_mean

SIZES = range(3, 17)
SMALLEST_PITCH = 11  # pixels from one line to the next
TOLERANCE = 0.13  # how far a line may be from its place, as a share of the pitch
BENDS = np.array(
    [0, -0.2, 0.2, -0.4, 0.4]
)  # how far a curved page moves the middle line, in pitches
LEAST_CLARITY = 0.25
PEAK_COUNT, COMB_COUNT = 26, 5
SAME_PITCH = (0.85, 1.18)  # the ratios within which two lattices have one pitch
PARTNER_PITCH = 0.45  # the most that the logarithms of a lattice's two pitches may differ
# Noise is taken to be some times the median edge, within shares of the strongest, and never none.
NOISE_OVER_MEDIAN, NOISE_SHARES, LEAST_NOISE = 2.5, (0.012, 0.12), 0.25
STRONGEST_PERCENTILE = 99.5
LEAST_PURITY = 0.35  # the share of the edges around a line that have to run along it
OUTLINE_STRENGTH = 0.65  # of the picture's own outline, as a line
WEAKEST_PEAK = 0.12  # as a share of the strongest
EXACT_SHARE = 0.25  # of a line's support has to be within a third of the tolerance
# What a comb's score loses for line through its cells' middles, for each cell, and for a bend.
MIDDLE_PENALTY, CELL_PENALTY, BEND_PENALTY = 0.6, 0.15, 0.4
# Following bent lines: how far each round looks, in pitches, and the share of that at which a
# side's weight is halved. Each term of the surface resists bending, and the higher ones more.
REACHES, HALF_TRUST = (0.3, 0.24, 0.2, 0.2), 0.4
STIFFNESS, LEAST_STIFFNESS = 0.002, 1e-4


def score_of(clarity: float, size: int) -> float:
    """A whole grid is better than a part of it that is just as clear."""
    return (clarity - LEAST_CLARITY) * size


class Lattice(NamedTuple):
    """`clarity` is near 1 if all the lines are there and there are none between them."""

    xs: Array
    ys: Array
    clarity: float

    @property
    def score(self) -> float:
        return score_of(self.clarity, len(self.xs) - 1)

    def has_pitch_of(self, other: "Lattice") -> bool:
        return SAME_PITCH[0] < _pitch(self.xs) / _pitch(other.xs) < SAME_PITCH[1]


class Lines:
    """The long level and upright edges of a flat image, as running sums along their direction.

    Only the pixels in `is_free` count. A screenshot may be cropped to the grid, so the outline of
    `is_in_picture` counts as a weak line.
    """

    def __init__(self, flat: Array, is_in_picture: Array, is_free: Array) -> None:
        across, down = gradients(softened(flat))
        activity = np.abs(across) + np.abs(down)
        self.level = _running_sums(_long_edges(down, activity), is_in_picture, is_free)
        self.upright = _running_sums(_long_edges(across.T, activity.T), is_in_picture.T, is_free.T)

    def lattices(self) -> list[Lattice]:
        """The best first. Each of the best combs along one axis gets partners along the other."""
        level, upright = self.level, self.upright
        pairs = _comb_pairs(level, upright) + [pair[::-1] for pair in _comb_pairs(upright, level)]
        lattices = [
            Lattice(xs, ys, (_clarity(level, ys, xs) + _clarity(upright, xs, ys)) / 2)
            for ys, xs in pairs
        ]
        return sorted(lattices, key=lambda lattice: -lattice.score)

    def crossings(self, lattice: Lattice) -> Array:
        """Where the lattice's lines really cross, for they bend on a curved page."""
        ys = _followed(self.level, lattice.ys, lattice.xs)
        xs = _followed(self.upright, lattice.xs, lattice.ys).T
        return np.dstack([xs + 0.5, ys + 0.5])


def _long_edges(down: Array, activity: Array) -> Array:
    """Averaging along a row keeps a line, even a dashed one, while text and noise cancel out."""
    strength = np.abs(window_mean(down, 7, 1))
    usual, strongest = np.percentile(strength[::3, ::3], [50, STRONGEST_PERCENTILE]).tolist()
    least, most = (share * strongest for share in NOISE_SHARES)
    noise = max(LEAST_NOISE, least, min(NOISE_OVER_MEDIAN * usual, most))
    purity = strength / (window_mean(activity, 7, 1) + np.float32(TINY))
    return np.asarray(
        (strength / noise - 1).clip(0, 1) * (4 * purity - 4 * LEAST_PURITY).clip(0, 1)
    )


def _running_sums(lines: Array, is_in_picture: Array, is_free: Array) -> Array:
    lines *= is_in_picture
    lines[1:][is_in_picture[1:] != is_in_picture[:-1]] = OUTLINE_STRENGTH
    return np.cumsum(np.pad(dilated(lines * is_free, 1, 0), [(0, 0), (1, 0)]), 1)


def _coverage(sums: Array, xs: Array) -> Array:
    """For each row of pixels, the share that is line between each two neighbouring `xs`."""
    xs = np.rint(xs).astype(np.intp).clip(0, sums.shape[1] - 1)
    return np.asarray(np.diff(sums[:, xs]) / np.maximum(np.diff(xs), 1))


def _pitch(comb: Array) -> float:
    return float(comb[-1] - comb[0]) / (len(comb) - 1)


def _comb_pairs(level: Array, upright: Array) -> list[tuple[Array, Array]]:
    pairs = []
    whole = _coverage(level, np.array([0, level.shape[1]]))[:, 0]
    for ys in _combs(whole, SIZES, COMB_COUNT):
        size = range(len(ys) - 1, len(ys))
        for xs in _combs(_coverage(upright, ys[[0, -1]])[:, 0], size, 2, _pitch(ys)):
            pairs.append((ys, xs))
    return pairs


def _combs(
    profile: Array, sizes: range, count: int, near_pitch: float | None = None
) -> list[Array]:
    """The combs that best fit how much line there is at each place. Each ends on two peaks."""
    smooth = window_mean(window_mean(profile, 1, 0), 1, 0)
    peaks = np.flatnonzero(
        (smooth == dilated(smooth, 4, 0)) & (smooth > WEAKEST_PEAK * smooth.max())
    )
    peaks = peaks[np.diff(peaks, prepend=-9) > 1]  # one for each plateau
    peaks = np.sort(peaks[np.argsort(-smooth[peaks], kind="stable")[:PEAK_COUNT]])
    if len(peaks) < 2:
        return []
    nearby = [(profile / np.sort(profile[peaks])[-2:].mean()).clip(0, 1)]
    while len(nearby) <= TOLERANCE * len(profile) / SIZES[0] + 1:
        nearby.append(dilated(nearby[-1], 1, 0))
    best_within = np.array(nearby)  # by radius and place
    firsts, lasts = (peaks[index] for index in np.triu_indices(len(peaks), 1))
    found = []
    for size in sizes:
        pitches = (lasts - firsts) / size
        fits = pitches >= SMALLEST_PITCH
        if near_pitch:
            fits &= np.abs(np.log(pitches / near_pitch)) < PARTNER_PITCH
        if not fits.any():
            continue
        shares = np.linspace(0, 1, 2 * size + 1)  # the lines, and the middles between them
        steps = size * shares + BENDS[:, None] * min(1, size / 7) * 4 * shares * (1 - shares)
        places = firsts[fits, None, None] + pitches[fits, None, None] * steps
        at = np.rint(places).astype(np.intp)
        radii = (TOLERANCE * pitches[fits, None, None]).astype(np.intp)
        support = (1 - EXACT_SHARE) * best_within[radii, at]
        support += EXACT_SHARE * best_within[radii // 3, at]
        lines, middles = support[..., ::2], support[..., 1::2]
        presence = (lines.mean(-1) + np.sort(lines)[..., : (size + 1) // 3].mean(-1)) / 2
        scores = size * (presence - MIDDLE_PENALTY * middles.mean(-1) - CELL_PENALTY)
        scores = scores - BEND_PENALTY * np.abs(BENDS)
        for pair in np.argsort(-scores.max(1), kind="stable")[: count if near_pitch else 1]:
            found.append((scores[pair].max(), places[pair, scores[pair].argmax(), ::2]))
    found.sort(key=lambda entry: -entry[0])
    return [comb for score, comb in found[:count] if score > 0]


def _clarity(sums: Array, ys: Array, xs: Array) -> float:
    """How much more line there is on the cells' level sides than through their middles."""
    coverage = dilated(_coverage(sums, xs), round(TOLERANCE * _pitch(ys)), 0)
    sides, middles = (coverage[np.rint(at).astype(np.intp)] for at in (ys, (ys[1:] + ys[:-1]) / 2))
    # A column that no inner line enters is a margin, and not part of the grid.
    is_margin = np.sort(sides[1:-1], axis=0)[-1] < 0.5
    # The weakest lines count twice, or rows of digits would pass for lines at half the pitch.
    lines = np.sort((sides**2).mean(1))
    presence = (lines.mean() + lines[: len(lines) // 3].mean()) / 2
    return float(presence - MIDDLE_PENALTY * (middles**2).mean() - is_margin.mean())


def _followed(sums: Array, ys: Array, xs: Array) -> Array:
    """The height of each level line where it meets each upright one.

    Each side of a cell is looked for near its expected place. A polynomial surface, fitted by
    iteratively reweighted least squares, bridges the missing sides and ignores the stray ones.
    """
    coverage, pitch = _coverage(sums, xs), _pitch(ys)
    lines = np.linspace(-1, 1, len(ys))
    degree = 2 if len(ys) < 6 else 3
    powers = [(p, q) for p in range(degree + 1) for q in range(degree + 1) if p + q <= degree + 1]

    def terms(along: Array) -> Array:
        return np.stack([np.outer(lines**p, along**q) for p, q in powers], -1)

    at_sides = terms((lines[1:] + lines[:-1]) / 2).reshape(-1, len(powers))
    stiffness = np.diag([STIFFNESS * (p + q) ** 2 + LEAST_STIFFNESS for p, q in powers])
    straight = np.repeat(ys, len(xs) - 1)
    columns = np.tile(np.arange(len(xs) - 1), len(ys))[:, None]
    fit = np.zeros(len(powers))
    for reach in REACHES:
        expected = straight + at_sides @ fit
        radius = int(reach * pitch)
        rows = np.rint(expected).astype(np.intp)[:, None] + np.arange(-radius, radius + 1)
        weights = coverage[rows.clip(0, len(coverage) - 1), columns] ** 4 + TINY**3
        seen = (weights * rows).sum(1) / weights.sum(1)
        trust = weights.max(1) / (1 + ((seen - expected) / (HALF_TRUST * reach * pitch)) ** 2)
        weighted = at_sides.T * trust
        fit = np.linalg.solve(weighted @ at_sides + stiffness, weighted @ (seen - straight))
    return np.asarray(ys[:, None] + terms(lines) @ fit)
