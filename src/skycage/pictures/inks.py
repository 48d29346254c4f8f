"""Telling digits apart by their colours, as givens are told from a player's entries."""

from collections.abc import Iterable
from math import log
from typing import NamedTuple

import numpy as np

from skycage.model import Cell
from skycage.pictures.contents import Contents
from skycage.pictures.raster import Array, gradients, grey, sampled

# Two inks differ if their hues, or their shades, are this far apart, as a share of their contrast
# with the paper. Shade counts for less, since it changes with the light and with a stroke's width.
HUE_APART, SHADE_APART = 0.16, 0.36
BOLDER = 1.4  # a bold stroke is at least this many times as wide
PAPERS_APART = 14  # in levels of 255
SAMPLED_REACH = 0.65  # from a digit's middle, as a share of its size
PAPER_GRAIN = 0.2  # of the ink's darkness; anything fainter is paper
CELL_SAMPLES = (0.25, 0.75)  # where a cell's paper is looked at, clear of its digit and its lines


class Ink(NamedTuple):
    """`weight` is the width of a stroke, as a share of a cell."""

    colour: Array
    paper: Array
    weight: float

    @property
    def is_grey(self) -> bool:
        return bool(np.ptp(self.colour) < 2 * HUE_APART * self.contrast)

    @property
    def is_black_on_white(self) -> bool:
        return bool(self.colour.max() < 70 and self.paper.min() > 200)

    @property
    def contrast(self) -> float:
        return max(abs(float(grey(self.colour - self.paper))), 20)

    def colour_distance(self, other: "Ink") -> float:
        """More than 1 for colours that differ."""
        difference = (self.colour - other.colour) / max(self.contrast, other.contrast)
        hue, shade = float(np.ptp(difference)) / 2, abs(float(grey(difference)))
        return max(hue / HUE_APART, shade / SHADE_APART)

    def distance(self, other: "Ink") -> float:
        """More than 1 if the colours differ, or one is bold and the other is not."""
        return max(self.colour_distance(other), abs(log(self.weight / other.weight, BOLDER)))


def ink_at(contents: Contents, cell: Cell) -> Ink:
    left, middle, height, width = contents.digit_box(cell)
    steps = max(width, height) * np.linspace(-SAMPLED_REACH, SAMPLED_REACH, 40)
    colours = sampled(
        contents.pixels, contents.mesh.points(left + width / 2 + steps, middle + steps)
    )
    paper = np.median(colours, axis=(0, 1))
    darkness = np.abs(colours - paper).sum(-1)
    core = darkness >= np.percentile(darkness, 97)
    # A stroke's width is its area divided by half its outline.
    inked = (darkness / (darkness[core].mean() + 1)).clip(PAPER_GRAIN, 1) - PAPER_GRAIN
    weight = (2 * inked.sum() + 1) / (np.hypot(*gradients(inked)).sum() + 1) * (steps[1] - steps[0])
    return Ink(colours[core].mean(0), paper, float(weight))


def usual_ink(inks: Iterable[Ink]) -> Ink:
    colour, paper, weight = (np.median(values, axis=0) for values in zip(*inks, strict=True))
    return Ink(colour, paper, float(weight))


def grouped_by_ink(inks: dict[Cell, Ink]) -> list[list[Cell]]:
    groups: list[list[Cell]] = []
    for cell, ink in inks.items():
        distances = [ink.distance(usual_ink(inks[other] for other in group)) for group in groups]
        if min(distances, default=2) > 1:
            groups.append([cell])
        else:
            groups[distances.index(min(distances))].append(cell)
    return groups


def shaded_cells(contents: Contents, inks: dict[Cell, Ink]) -> list[Cell]:
    """The cells with digits whose paper differs from that of most cells."""
    places = (np.arange(contents.size)[:, None] + CELL_SAMPLES).ravel()
    colours = sampled(contents.pixels, contents.mesh.points(places, places))
    usual = np.median(colours, axis=(0, 1))
    if np.percentile(np.abs(colours - usual).max(-1), 45) > 2:  # a photo, whose light is uneven
        return []
    return [cell for cell, ink in inks.items() if np.abs(ink.paper - usual).max() > PAPERS_APART]
