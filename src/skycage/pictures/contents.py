"""Everything that the networks see in one grid, each thing with its likelihood.

Odds are log odds, and a cost is the negative logarithm of a probability. So costs add up, and the
cheapest reading is the likeliest.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from math import exp, log
from typing import TypeVar

import numpy as np

from skycage.model import Cell
from skycage.model.rim_clue import SIDES, rim_cell
from skycage.pictures.layout import layout_of
from skycage.pictures.mesh import Mesh
from skycage.pictures.raster import Array
from skycage.pictures.text import Costs, Strip, read_strips

Key = TypeVar("Key")
Edge = tuple[Cell, Cell]  # two neighbouring cells, the upper or left one first

SIGNS = "+-*/?"
CLUE = re.compile(r"[-+*/]?(0|[1-9]\d*)|(0|[1-9]\d*)[-+*/?]")
NUMBER = re.compile(r"0|[1-9]\d?")
WORTH_READING = -4  # the odds of a text being there, below which it is not read
SURE = 0.01  # a text that costs more than this gets a second and a third look
ILLEGIBLE = 14.0  # the cost of a text that the network did not think of at all
CLEARLY_HANDWRITTEN = 2  # unless some digit has these odds, an odd one is in an unusual font
BOX_SHAPES = {
    4: [(2, 2)],
    6: [(2, 3), (3, 2)],
    8: [(2, 4), (4, 2)],
    9: [(3, 3)],
    12: [(3, 4), (4, 3)],
    16: [(4, 4)],
}


def cost_of_odds(odds: float) -> float:
    return float(np.logaddexp(0, -odds))


def pooled(costs: Iterable[tuple[Key, float]]) -> dict[Key, float]:
    """The cost of each thing, if the probabilities of all its mentions are added."""
    chances: dict[Key, float] = defaultdict(float)
    for key, cost in costs:
        chances[key] += exp(-cost)
    return {key: -log(chance) for key, chance in chances.items()}


class Contents:
    """Cells are counted as in the puzzle, so those of the rim have a row or column outside it."""

    def __init__(self, pixels: Array, shades: Array, mesh: Mesh) -> None:
        layout = layout_of(pixels, mesh)
        self.pixels, self.mesh, self.size = pixels, mesh, mesh.size
        self._shades, self._layout = shades, layout
        self.cells = [(r, c) for r in range(self.size) for c in range(self.size)]
        self.rim = [rim_cell(self.size, side, line) for side in SIDES for line in range(self.size)]
        left, top = (
            self._by_cell(odds, self.cells) for odds in (layout.left_wall, layout.top_wall)
        )
        self.wall_odds: dict[Edge, float] = {((r, c - 1), (r, c)): left[r, c] for r, c in left if c}
        self.wall_odds |= {((r - 1, c), (r, c)): top[r, c] for r, c in top if r}
        self.clue_odds = self._by_cell(layout.clue, self.cells)
        self.digit_odds = self._by_cell(layout.digit, self.cells + self.rim)
        self.rim_digits = [cell for cell in self.rim if self.digit_odds[cell] > 0]
        self.inside_odds = layout.inside  # an array, with the ring
        written = self._by_cell(layout.handwriting, self.cells)
        self.handwritten = [cell for cell in self.cells if written[cell] > 0]
        if max(written.values()) < CLEARLY_HANDWRITTEN:
            for cell in self.handwritten:
                self.digit_odds[cell] = written[cell]
            self.handwritten = []

    def through(self, mesh: Mesh) -> "Contents":
        """What is seen in the same picture through another mesh."""
        return Contents(self.pixels, self._shades, mesh)

    @staticmethod
    def _by_cell(odds: Array, cells: Iterable[Cell]) -> dict[Cell, float]:
        return {(r, c): float(odds[r + 1, c + 1]) for r, c in cells}

    @property
    def has_cages(self) -> bool:
        count = sum(odds > 0 for odds in self.clue_odds.values())
        return count >= max(2, len(self.cells) / 10)

    @cached_property
    def has_boxes(self) -> bool:
        """Whether the walls are those of a Sudoku's boxes."""
        for height, width in BOX_SHAPES.get(self.size, ()):
            between, within = list[float](), list[float]()
            for edge, odds in self.wall_odds.items():
                first, second = ((r // height, c // width) for r, c in edge)
                (within if first == second else between).append(odds)
            if np.percentile(between, 15) > max(float(np.percentile(within, 85)) + 1, -2):
                return True
        return False

    @cached_property
    def clues(self) -> dict[Cell, Costs]:
        """What may be written in each cell that may have a cage clue."""
        boxes = self._boxes(self._layout.clue_box, self.clue_odds)
        texts = self._read(boxes, self.clue_odds, self._next_wall)
        return {cell: _kept(costs.items(), CLUE) for cell, costs in texts.items()}

    @property
    def likeliest_clues(self) -> list[str]:
        seen = (costs for cell, costs in self.clues.items() if costs and self.clue_odds[cell] > 0)
        return [min(costs, key=costs.__getitem__) for costs in seen]

    @cached_property
    def digits(self) -> dict[Cell, Costs]:
        """What may be written in each cell, of the grid or its rim, that may have a large digit."""
        texts: dict[Cell, Costs] = {}
        for cells in (self.cells, self.rim):
            odds = {cell: self.digit_odds[cell] for cell in cells}
            boxes = self._boxes(self._layout.digit_box, odds)
            texts |= self._read(boxes, odds, lambda cell: cell[1] + 1.03)
        # A sign beside a digit is an arrow, or a piece of a line.
        return {
            cell: _kept(((text.strip(SIGNS), cost) for text, cost in costs.items()), NUMBER)
            for cell, costs in texts.items()
        }

    def digit_box(self, cell: Cell) -> Array:
        return np.asarray(self._layout.digit_box[cell[0] + 1, cell[1] + 1])

    @property
    def legibility(self) -> float:
        """The share of the clues that were read with confidence, or 0 if there are hardly any."""
        if self.has_cages:
            texts = [self.clues[cell] for cell in self.cells if self.clue_odds[cell] > 0]
        else:
            texts = [self.digits[cell] for cell in self.rim_digits]
        chances = [exp(-min(costs.values(), default=ILLEGIBLE)) for costs in texts]
        return sum(chances) / len(chances) if len(chances) >= 2 else 0

    @staticmethod
    def _boxes(boxes: Array, odds: dict[Cell, float]) -> dict[Cell, Array]:
        return {(r, c): boxes[r + 1, c + 1] for r, c in odds if odds[r, c] > WORTH_READING}

    def _next_wall(self, cell: Cell) -> float:
        """A long clue may run on to the right, as far as its cage does."""
        r, c = cell
        while self.wall_odds.get(((r, c), (r, c + 1)), 1) < 0 and self.clue_odds[r, c + 1] < 0:
            c += 1
        return c + 1.03

    def _read(
        self,
        boxes: dict[Cell, Array],
        odds: dict[Cell, float],
        limit: Callable[[Cell], float],
    ) -> dict[Cell, Costs]:
        """Texts of one kind are of one height, as a rule, which steadies the height of each."""
        usual = float(np.median([box[2] for cell, box in boxes.items() if odds[cell] > 0] or [0]))

        def look(cells: list[Cell], scale: float, drop: float, reach: float) -> list[Costs]:
            strips = []
            for cell in cells:
                left, middle, own, width = boxes[cell].tolist()
                height = (own + 2 * usual) / 3 if 0.8 * usual < own < 1.3 * usual else own
                # The longer a text is, the less exactly the layout network finds its end.
                end = left + width + reach * (0.7 * height + 0.4 * max(0, width - 2 * height))
                end = min(end, max(limit(cell), left + height))
                strips.append(Strip(left, middle + drop * height, scale * height, end))
            return read_strips(self._shades, self.mesh, strips)

        texts = dict(zip(boxes, look(list(boxes), 1, 0, 1), strict=True))
        unsure = [cell for cell in boxes if min(texts[cell].values()) > SURE]
        others = zip(
            unsure, look(unsure, 0.88, -0.04, 1.5), look(unsure, 1.12, 0.04, 0.8), strict=True
        )
        for cell, *more in others:
            looks = [texts[cell], *more]
            shares = ((t, cost + log(len(looks))) for costs in looks for t, cost in costs.items())
            texts[cell] = pooled(shares)
        return texts


def _kept(texts: Iterable[tuple[str, float]], grammar: re.Pattern[str]) -> Costs:
    return pooled((text, cost) for text, cost in texts if grammar.fullmatch(text))
