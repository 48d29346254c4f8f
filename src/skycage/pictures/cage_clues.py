"""From the texts in the cells' corners to the clues that each cage may have."""

from collections.abc import Iterator
from functools import cache, lru_cache, partial
from math import exp, log, prod

from skycage.model import Cage, Cell, Grid
from skycage.model.arithmetic import hidden_operators, makes
from skycage.pictures.cages import NO_CLUE_COST, Shape
from skycage.pictures.choosing import UNSURE, Option, Slot
from skycage.pictures.contents import SIGNS, Contents
from skycage.pictures.costs import cheapest, pooled
from skycage.text.messages import Message

LOST_SIGN_COST = 4.0  # for a sign that was not seen at all, where the other clues have one
ODD_SIGN_COST = 2.0  # for a sign on a single cell, or where the other clues have none
RARE_SIGN_COST = 2.5  # for − or ÷ on more than two cells, which few publishers print
MOST_OPTIONS = 24
RARER_COST = 0.5  # for a sign where all others are hidden, and for a hidden one where none is


class CageClues:
    def __init__(self, contents: Contents, digits: range) -> None:
        self._texts, self._digits = contents.clues, digits
        texts = contents.likeliest_clues
        self.has_signs = sum(not text.isdigit() for text in texts) > len(texts) / 4
        self.slot = cache(self._slot)

    def _slot(self, shape: Shape, head: Cell) -> Slot:
        """The options for a cage of this shape, whose clue stands in the cell `head`."""
        costs = pooled(
            ((op, int(text.strip(SIGNS))), cost + extra)
            for text, cost in self._texts.get(head, {}).items()
            for op, extra in self._operators(text.strip("0123456789"), len(shape))
        )
        costs = _favouring_sums(costs) if len(shape) > 2 and costs else costs
        options = []
        for op, target in sorted(costs, key=costs.__getitem__)[:MOST_OPTIONS]:
            is_possible = _can_make(op, target, len(shape), self._digits)
            options.append(Option(costs[op, target], Cage(op, target, shape), is_possible))
        name = Message("doubt.clue", cell=head)
        if not options:
            return Slot(name, "clue", shape, [Option(NO_CLUE_COST, None)])
        op, _ = cheapest(costs)
        is_blurred = options[0].cost > UNSURE and op in "=+*"
        implied = partial(_implied, op, shape) if is_blurred else None
        return Slot(name, "clue", shape, options, implied)

    def _operators(self, sign: str, cell_count: int) -> Iterator[tuple[str, float]]:
        """What a printed sign, or the lack of one, may stand for, and at what cost."""
        if cell_count == 1:
            yield "=", ODD_SIGN_COST * bool(sign)
        elif not self.has_signs:
            yield "?", ODD_SIGN_COST * bool(sign)
            yield from [(sign, ODD_SIGN_COST + RARER_COST)] if sign else []
        elif sign:
            yield sign, 0
        else:
            yield from ((op, LOST_SIGN_COST + RARER_COST * (op == "?")) for op in SIGNS)


def _favouring_sums(costs: dict[tuple[str, int], float]) -> dict[tuple[str, int], float]:
    """Move probability away from − and ÷, keeping its total, so that a clear one stays sure."""
    moved = {clue: cost + RARE_SIGN_COST * (clue[0] in "-/") for clue, cost in costs.items()}
    before, after = (sum(exp(-cost) for cost in each.values()) for each in (costs, moved))
    return {clue: cost - log(before / after) for clue, cost in moved.items()}


def _implied(op: str, shape: Shape, grid: Grid) -> Cage:
    digits = [grid[r][c] for r, c in shape]
    return Cage(op, prod(digits) if op == "*" else sum(digits), shape)


@lru_cache(maxsize=4096)
def _can_make(op: str, target: int, count: int, digits: range) -> bool:
    """Whether `count` digits might make the target. This is quick, and errs towards yes."""
    if op == "?":
        return any(_can_make(hidden, target, count, digits) for hidden in hidden_operators(count))
    if count <= 2:
        pairs = ([a, b][:count] for a in digits for b in digits if a < b or count == 1)
        return any(makes(op, target, pair) for pair in pairs)
    if op == "+":
        return count * digits[0] < target < count * digits[-1]
    if op == "*":
        return _is_product(target, count, digits)
    return target <= digits[-1]


@lru_cache(maxsize=4096)
def _is_product(target: int, count: int, digits: range) -> bool:
    if count == 1 or target == 0:
        return target in digits
    return any(
        d and target % d == 0 and _is_product(target // d, count - 1, digits) for d in digits
    )
