"""A step of reasoning as data. Cells and digits are numbered as in the kernel."""

from typing import Any


class Deduction:
    """`reads` and `removals` are (cell, mask) pairs; `placements` are (cell, digit) pairs.

    The step relies on the digits in `reads` that are missing from their cells, and on its `clues`
    and the houses, but on nothing else. `needs` are the earlier steps that removed those digits.
    `size` is how many combinations a reader has to consider. `detail` is for the wording.
    """

    def __init__(self, technique: str, cost: int, size: int, detail: tuple[Any, ...]) -> None:
        self.technique = technique
        self.cost = cost
        self.size = size
        self.detail = detail
        self.clues: list[int] = []
        self.reads: list[tuple[int, int]] = []
        self.removals: list[tuple[int, int]] = []
        self.placements: list[tuple[int, int]] = []
        self.needs: set[int] = set()
        self.chain: list[Deduction] = []
