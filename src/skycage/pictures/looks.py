"""Reading all the texts of one kind in a grid, and looking again at those that are unclear."""

from collections.abc import Mapping, Sequence
from math import log
from statistics import mean, median
from typing import NamedTuple

from skycage.model import Cell
from skycage.pictures.costs import Costs, cheapest, pooled
from skycage.pictures.mesh import Mesh
from skycage.pictures.raster import Array
from skycage.pictures.text import Strip, read_strips

SURE = 0.01  # a text that costs more than this gets more looks
POOR = 0.2  # if the texts cost this on average, they may all be of another height
OTHER_SCALES = (0.65, 0.8, 1.25)
WIDE = 1.4  # in cells that are wider than this, the texts may not be stretched with them
LEFT_SLACK = 0.15  # in heights: how far the start of such a narrow text may be off
SAMPLE = 6  # how many texts are tried at the other scales
USUAL_HEIGHTS = (0.8, 1.3)  # a text within these ratios to the others is of their height
SPARE_HEIGHTS, SPARE_SHARE = 0.7, 0.4  # room after a text: in heights, and of its further length


class Look(NamedTuple):
    """How a strip differs from a text's box: in height, downwards, in reach past its end, and
    in the width of its figures."""

    scale: float = 1
    drop: float = 0
    reach: float = 1
    narrower: float = 1


FURTHER_LOOKS = (Look(0.88, -0.04, 1.5), Look(1.12, 0.04, 0.8))


class Place(NamedTuple):
    """A text's box, the odds that there is a text, and how far right it can run."""

    left: float
    middle: float
    height: float
    width: float
    odds: float
    limit: float
    may_have_badge: bool = False

    def strip(self, usual_height: float, look: Look) -> Strip:
        """Texts of one kind are of one height, as a rule, which steadies the height of each."""
        is_usual = USUAL_HEIGHTS[0] * usual_height < self.height < USUAL_HEIGHTS[1] * usual_height
        height = (self.height + 2 * usual_height) / 3 if is_usual else self.height
        # The longer a text is, the less exactly the layout network finds its end.
        spare = SPARE_HEIGHTS * height + SPARE_SHARE * max(0, self.width - 2 * height)
        end = min(self.left + self.width + look.reach * spare, max(self.limit, self.left + height))
        middle = self.middle + look.drop * height
        left = self.left - LEFT_SLACK * height * (1 - 1 / look.narrower)
        return Strip(left, middle, look.scale * height, end, self.may_have_badge, look.narrower)


def read_texts(shades: Array, mesh: Mesh, places: Mapping[Cell, Place]) -> dict[Cell, Costs]:
    seen = [cell for cell, place in places.items() if place.odds > 0]
    usual_height = median([places[cell].height for cell in seen] or [0])

    def read(cells: Sequence[Cell], look: Look) -> dict[Cell, Costs]:
        strips = [places[cell].strip(usual_height, look) for cell in cells]
        return dict(zip(cells, read_strips(shades, mesh, strips), strict=True))

    texts, usual = read(list(places), Look()), Look()
    sample = seen[:: len(seen) // SAMPLE + 1]
    if sample and mesh.aspect > WIDE:
        narrow = read(list(places), Look(narrower=mesh.aspect))
        if _mean_cost([narrow[cell] for cell in seen]) < _mean_cost([texts[cell] for cell in seen]):
            texts, usual = narrow, Look(narrower=mesh.aspect)
    if sample and (usual_cost := _mean_cost([texts[cell] for cell in sample])) > POOR:
        others = (usual._replace(scale=scale) for scale in OTHER_SCALES)
        costs = {look: _mean_cost(list(read(sample, look).values())) for look in others}
        if min(costs.values()) < usual_cost / 2:
            usual = cheapest(costs)
            texts = read(list(places), usual)
    unsure = [cell for cell in places if min(texts[cell].values()) > SURE]
    further = (
        look._replace(scale=usual.scale * look.scale, narrower=usual.narrower)
        for look in FURTHER_LOOKS
    )
    looks = [texts, *(read(unsure, look) for look in further)]
    return texts | {cell: _averaged([look[cell] for look in looks]) for cell in unsure}


def _mean_cost(texts: Sequence[Costs]) -> float:
    return mean(min(costs.values()) for costs in texts)


def _averaged(looks: Sequence[Costs]) -> Costs:
    return pooled((text, cost + log(len(looks))) for costs in looks for text, cost in costs.items())
