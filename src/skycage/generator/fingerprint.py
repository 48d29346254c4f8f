"""Recognising a puzzle that has been made before, even if it is turned or reflected."""

from functools import lru_cache
from hashlib import blake2b
from itertools import product

from skycage.model import Cell, Puzzle
from skycage.model.puzzle import filled_cells


def fingerprint(puzzle: Puzzle) -> bytes:
    """A hash of the clues and givens in canonical form: the least of their eight symmetries."""
    givens = filled_cells(puzzle.givens)
    labels = [clue.label for clue in puzzle.clues] + [str(digit) for digit in givens.values()]
    images = [_images(puzzle.size, clue.cells, clue.IS_UNORDERED) for clue in puzzle.clues]
    images += [_images(puzzle.size, (cell,), True) for cell in givens]
    forms = [sorted(zip(moved, labels, strict=True)) for moved in zip(*images, strict=True)]
    return blake2b(repr(min(forms, default=[])).encode(), digest_size=12).digest()


@lru_cache(maxsize=4096)
def _images(size: int, cells: tuple[Cell, ...], is_unordered: bool) -> tuple[tuple[int, ...], ...]:
    """The numbers of these cells under each turn and reflection of the grid."""
    forward, backward = range(size), range(size - 1, -1, -1)
    images = []
    for rows, columns, (down, across) in product(
        (forward, backward), (forward, backward), ((size, 1), (1, size))
    ):
        moved = [rows[r] * down + columns[c] * across for r, c in cells]
        images.append(tuple(sorted(moved) if is_unordered else moved))
    return tuple(images)
