"""The two measures of likelihood that the reader uses.

Odds are log odds, so they are above 0 for what is more likely than not. A cost is the negative
logarithm of a probability. So costs add up, and the cheapest reading is the likeliest.
"""

from collections import defaultdict
from collections.abc import Iterable
from math import exp, log
from typing import TypeVar

import numpy as np

Costs = dict[str, float]  # each text that may be written in one place, with its cost
Key = TypeVar("Key")


def cost_of_odds(odds: float) -> float:
    return float(np.logaddexp(0, -odds))


def pooled(costs: Iterable[tuple[Key, float]]) -> dict[Key, float]:
    """The cost of each thing, if the probabilities of all its mentions are added."""
    chances: dict[Key, float] = defaultdict(float)
    for key, cost in costs:
        chances[key] += exp(-cost)
    return {key: -log(chance) for key, chance in chances.items()}


def cheapest(costs: dict[Key, float]) -> Key:
    return min(costs, key=costs.__getitem__)
