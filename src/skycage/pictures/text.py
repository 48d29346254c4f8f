"""Reading one short text: a cage clue, a rim clue or a digit.

The text is cut out as a strip in which figures have a fixed height. For each frame, which is four
columns of pixels, the text network gives the probability of each character and of a blank. Frames
are decoded by connectionist temporal classification (CTC): repeats merge, and then blanks go.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import ceil, log
from typing import NamedTuple

import numpy as np

from skycage.pictures import network
from skycage.pictures.costs import Costs, pooled
from skycage.pictures.mesh import Mesh
from skycage.pictures.raster import Array, sampled

ALPHABET = " 0123456789+-*/?"  # the space stands for the blank
STRIP_HEIGHT, FIGURE_HEIGHT = 24, 13  # pixels
LEAD = 0.5  # the room before a text, in figure heights
WIDTH_STEP = 16  # strips are padded to a multiple of this, so that many run together
MAX_WIDTH = 192
BEAM_WIDTH = 48
NEGLIGIBLE = 1e-6  # a character that is less probable than this is not followed
_QUANTILES = np.array([0.02, 0.3, 0.7, 0.98])
_WITHIN_CELL = np.linspace(0.15, 0.85, 7)


class Strip(NamedTuple):
    """A text's place in cells: where it starts, its figures' height, and where to stop looking.

    A text that `may_have_badge` may stand on a patch of its own, which differs from its cell. In a
    cell that is wider than high, a text is `narrower` by up to as much.
    """

    left: float
    middle: float
    height: float
    end: float
    may_have_badge: bool = False
    narrower: float = 1


def read_strips(shades: Array, mesh: Mesh, strips: Sequence[Strip]) -> list[Costs]:
    images = [strip_image(shades, mesh, strip) for strip in strips]
    texts: list[Costs] = [{} for _ in strips]
    for width in {image.shape[1] for image in images}:
        alike = [index for index, image in enumerate(images) if image.shape[1] == width]
        scores = network.run("text", np.stack([images[index] for index in alike])[..., None])[:, 0]
        chances = np.exp(scores - scores.max(-1, keepdims=True))
        for index, frames in zip(alike, chances / chances.sum(-1, keepdims=True), strict=True):
            texts[index] = decoded(frames)
    return texts


def strip_image(shades: Array, mesh: Mesh, strip: Strip) -> Array:
    """The strip with its paper at 0 and its ink near 1."""
    step = strip.height / FIGURE_HEIGHT
    start, across = strip.left - LEAD * strip.height / strip.narrower, step / strip.narrower
    width = min(max(round((strip.end - start) / across), FIGURE_HEIGHT), MAX_WIDTH)
    xs = start + across * (np.arange(width) + 0.5)
    ys = strip.middle + step * (np.arange(STRIP_HEIGHT) + 0.5 - STRIP_HEIGHT / 2)
    image = sampled(shades, mesh.points(xs, ys), step * mesh.cell_pixels / strip.narrower)
    above = (STRIP_HEIGHT - FIGURE_HEIGHT) // 2
    band = np.sort(image[above:-above, round(LEAD * FIGURE_HEIGHT) - 1 :], axis=None)
    darkest, dark, light, lightest = band[(len(band) * _QUANTILES).astype(np.intp)]
    usual = band[len(band) // 2] if strip.may_have_badge else _usual_shade(shades, mesh, strip)
    is_dark_ink = usual - darkest > lightest - usual
    paper, contrast = (
        (light, -max(light - darkest, 8)) if is_dark_ink else (dark, max(lightest - dark, 8))
    )
    padded = np.zeros((STRIP_HEIGHT, WIDTH_STEP * ceil((width + 2) / WIDTH_STEP)), np.float32)
    padded[:, :width] = ((image - paper) / contrast).clip(-2, 2)
    return padded


def _usual_shade(shades: Array, mesh: Mesh, strip: Strip) -> float:
    """The median shade of the text's cell, which is paper even where the strip is mostly ink."""
    column, row = (strip.left + strip.height / 2) // 1, strip.middle // 1
    points = mesh.points(column + _WITHIN_CELL, row + _WITHIN_CELL).astype(np.intp).reshape(-1, 2)
    x, y = points.clip(0, (shades.shape[1] - 1, shades.shape[0] - 1)).T
    return float(np.sort(shades[y, x])[len(x) // 2])


def decoded(frames: Array) -> Costs:
    """The likeliest texts, by CTC prefix beam search."""
    beam = {("", " "): 1.0}  # by the text so far and the last frame's character
    for frame in frames.tolist():
        likely = [pair for pair in zip(ALPHABET, frame, strict=True) if pair[1] > NEGLIGIBLE]
        grown: dict[tuple[str, str], float] = defaultdict(float)
        for (text, last), so_far in beam.items():
            for character, chance in likely:
                longer = text if character in (" ", last) else text + character
                grown[longer, character] += so_far * chance
        beam = dict(sorted(grown.items(), key=lambda item: -item[1])[:BEAM_WIDTH])
    return pooled((text, -log(chance)) for (text, _), chance in beam.items())
