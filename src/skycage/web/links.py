"""What is left out of a puzzle that is shared."""

from skycage.formats.games import share_link
from skycage.model import Puzzle
from skycage.writers import convert

# The keys of `meta` that give the answer away.
_ANSWER_KEYS = ("solution", "steps")


def without_solution(puzzle: Puzzle) -> Puzzle:
    return puzzle.replace(meta={k: v for k, v in puzzle.meta.items() if k not in _ANSWER_KEYS})


def fragment(puzzle: Puzzle) -> str:
    """The part of a link after the page's address. It leaves out solution, entries and marks."""
    text = convert(without_solution(puzzle).replace(entries=(), marks=()), "json").rstrip()
    return share_link.packed(text)
