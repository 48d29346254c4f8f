"""Telling digits apart by their colours, as givens are told from a player's entries."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from skycage.model import Cell
from skycage.pictures.contents import Contents
from skycage.pictures.raster import Array, grey, sampled

# Two inks differ if their hues, or their shades, are this far apart, as a share of their contrast
# with the paper. Shade counts for less, since it changes with the light and with a stroke's width.
HUE_APART, SHADE_APART = 0.16, 0.36
PAPERS_APART = 14  # in levels of 255


class Ink(NamedTuple):
    colour: Array
    paper: Array

    @property
    def colourfulness(self) -> float:
        return float(np.ptp(self.colour))

    def distance(self, other: "Ink") -> float:
        """More than 1 for inks that differ."""
        contrast = max(*(abs(float(grey(ink.colour - ink.paper))) for ink in (self, other)), 20)
        difference = (self.colour - other.colour) / contrast
        return max(
            float(np.ptp(difference)) / 2 / HUE_APART, abs(float(grey(difference))) / SHADE_APART
        )


def ink_at(contents: Contents, cell: Cell) -> Ink:
    left, middle, height, width = contents.digit_box(cell)
    steps = np.linspace(-0.65, 0.65, 28)
    points = contents.mesh.points(
        left + width / 2 + max(width, height) * steps, middle + height * steps
    )
    colours = sampled(contents.pixels, points).reshape(-1, 3)
    paper = np.median(colours, axis=0)
    strongest = np.argsort(np.abs(colours - paper).sum(1))[-len(colours) // 25 :]
    return Ink(colours[strongest].mean(0), paper)


def usual_ink(inks: Iterable[Ink]) -> Ink:
    return Ink(*np.median(np.array(list(inks)), axis=0))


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
    places = (np.arange(contents.size)[:, None] + [0.25, 0.75]).ravel()
    colours = sampled(contents.pixels, contents.mesh.points(places, places))
    usual = np.median(colours, axis=(0, 1))
    if np.percentile(np.abs(colours - usual).max(-1), 45) > 2:  # a photo, whose light is uneven
        return []
    return [cell for cell, ink in inks.items() if np.abs(ink.paper - usual).max() > PAPERS_APART]
