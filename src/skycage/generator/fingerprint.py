"""Recognising a puzzle that has been made before, even if it is turned or reflected."""

from hashlib import blake2b
from itertools import product

from skycage.model import Puzzle
from skycage.model.puzzle import filled_cells


def fingerprint(puzzle: Puzzle) -> bytes:
    """A hash of the clues and givens in canonical form: the least of their eight symmetries."""
    size = puzzle.size
    clues = [(clue.label, clue.cells, clue.IS_UNORDERED) for clue in puzzle.clues]
    clues += [(str(digit), (cell,), True) for cell, digit in filled_cells(puzzle.givens).items()]
    forward, backward = range(size), range(size - 1, -1, -1)
    forms = []
    for rows, columns, (down, across) in product(
        (forward, backward), (forward, backward), ((size, 1), (1, size))
    ):
        form = []
        for label, cells, is_unordered in clues:
            moved = [rows[r] * down + columns[c] * across for r, c in cells]
            form.append((sorted(moved) if is_unordered else moved, label))
        forms.append(sorted(form))
    return blake2b(repr(min(forms)).encode(), digest_size=12).digest()
