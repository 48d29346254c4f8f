"""Dividing a grid into cages, from the odds of its walls and of its clues.

Each cage has one clue, which mends most walls that were seen wrongly. A cage's head is the cell
that holds its clue. A sight is the network's verdict on one edge or cell. A flip overrules one.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from skycage.model import Cell
from skycage.pictures.contents import Edge

Shape = tuple[Cell, ...]  # a cage's cells, in reading order

CERTAIN = 9.0  # odds are cut to this, since the network has not seen every style
NO_CLUE_COST, MISPLACED_CLUE_COST = 7.0, 2.0
MOST_FLIPS, MOST_ROUNDS, MOST_PARTITIONS = 14, 6, 6
WEAK = 0.7 * CERTAIN  # only a sight with lower odds than this may be overruled


class Partition(NamedTuple):
    """Each cage, with the cell that holds its clue if any does."""

    cost: float
    cages: dict[Shape, Cell | None]

    def walls(self, edges: Mapping[Edge, float]) -> set[Edge]:
        cage_of = {cell: shape for shape in self.cages for cell in shape}
        return {edge for edge in edges if cage_of[edge[0]] is not cage_of[edge[1]]}


class Partitioner:
    """`clue_cost` says how badly the text in a cell, or the lack of one, suits a cage."""

    def __init__(
        self,
        wall_odds: Mapping[Edge, float],
        clue_odds: Mapping[Cell, float],
        clue_cost: Callable[[Shape, Cell | None], float],
    ) -> None:
        self.walls = {edge: max(-CERTAIN, min(odds, CERTAIN)) for edge, odds in wall_odds.items()}
        self.clues = {cell: max(-CERTAIN, min(odds, CERTAIN)) for cell, odds in clue_odds.items()}
        self.clue_cost = clue_cost

    def likeliest(self) -> list[Partition]:
        """The cheapest first. They come from a local search that overrules one sight at a time."""
        flips: frozenset[Edge | Cell] = frozenset()
        tried = {flips: self._joined(flips)}
        for _ in range(MOST_ROUNDS):
            for sight in self._suspects(tried[flips]):
                if (changed := flips ^ {sight}) not in tried:
                    tried[changed] = self._joined(changed)
            best = min(tried, key=lambda key: tried[key].cost)
            if best == flips:
                break
            flips = best
        distinct = {frozenset(found.cages.items()): found for found in tried.values()}
        return sorted(distinct.values(), key=lambda found: found.cost)[:MOST_PARTITIONS]

    def _suspects(self, partition: Partition) -> list[Edge | Cell]:
        """The weakest sights, and above all those at cages in which something is amiss."""
        overruled = partition.walls(self.walls) ^ {e for e, odds in self.walls.items() if odds > 0}
        amiss = {cell for edge in overruled for cell in edge}
        for shape, head in partition.cages.items():
            if head != shape[0] or self.clue_cost(shape, head) > MISPLACED_CLUE_COST:
                amiss.update(shape)
        strengths: dict[Edge | Cell, float] = {}
        for edge, odds in self.walls.items():
            strengths[edge] = abs(odds) - CERTAIN / 2 * (not amiss.isdisjoint(edge))
        for cell, odds in self.clues.items():
            strengths[cell] = abs(odds) - CERTAIN / 2 * (cell in amiss)
        weak = [sight for sight, strength in strengths.items() if strength < WEAK]
        return sorted(weak, key=strengths.__getitem__)[:MOST_FLIPS]

    def _joined(self, flips: frozenset[Edge | Cell]) -> Partition:
        """Join cells across the most open edges first, as in Kruskal's algorithm.

        Two clues never join. Cells with no clue may join others even across a faint wall.
        """
        heads = {cell for cell, odds in self.clues.items() if (odds > 0) != (cell in flips)}
        odds = {e: -99 * odds if e in flips else odds for e, odds in self.walls.items()}
        cage_of = {cell: [cell] for cell in self.clues}
        for edge in sorted(odds, key=odds.__getitem__):
            first, second = cage_of[edge[0]], cage_of[edge[1]]
            clue_count = (first[0] in heads) + (second[0] in heads)
            is_open = odds[edge] < (0 if clue_count == 0 else NO_CLUE_COST / 2)
            if first is not second and clue_count < 2 and is_open:
                joined = second + first if second[0] in heads else first + second  # the clue leads
                cage_of.update(dict.fromkeys(joined, joined))
        cages = {
            tuple(sorted(cage)): cell if cell in heads else None
            for cell, cage in cage_of.items()
            if cell == cage[0]
        }
        cost = sum(
            abs(o) for e, o in self.walls.items() if (o > 0) == (cage_of[e[0]] is cage_of[e[1]])
        )
        cost += sum(abs(o) for cell, o in self.clues.items() if (o > 0) != (cell in heads))
        for shape, head in cages.items():
            is_misplaced = head not in (None, shape[0])
            cost += self.clue_cost(shape, head) + MISPLACED_CLUE_COST * is_misplaced
        return Partition(cost, cages)
