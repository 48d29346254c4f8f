"""Calcudoku as five blocks, each under its letter.

A is the answer, T the targets, S the signs, V the vertical walls and H the horizontal ones.
"""

from collections.abc import Sequence

from skycage.formats import cages
from skycage.formats.draft import Draft, by_cell
from skycage.formats.lines import Line, Window
from skycage.formats.notation import run_length, token_rows
from skycage.model import MAX_SIZE, Cell

BLOCKS = {"A": "the answer", "T": "targets", "S": "signs", "V": "walls", "H": "walls"}


def span(window: Window) -> int:
    if window.text(0) not in ("A", "T") or not window.text(1)[:1].isdigit():
        return 0
    size = min(len(window.text(1).split()), MAX_SIZE + 1)
    count = 0
    for letter in BLOCKS:
        if window.text(count) == letter:
            count += 1 + run_length(window, count + 1, size, lambda text: text not in BLOCKS)
    return count


def read(draft: Draft, lines: Sequence[Line]) -> None:
    """The answer is left unread: it is the solver's job."""
    size = draft.set_size(len(lines[1].tokens()), lines[1])
    starts = [index for index, line in enumerate(lines) if line.text.strip() in BLOCKS]
    blocks = {}
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        letter = lines[start].text.strip()
        what = f"{BLOCKS[letter]} ({letter})"
        blocks[letter] = by_cell(
            token_rows(lines[start:end], 1, size, size - (letter in "VH"), what)
        )
    for letter in "TSVH":
        if letter not in blocks:
            raise lines[-1].error(f"cut short: the block {letter} should follow this line")
    for wall in (*blocks["V"].values(), *blocks["H"].values()):
        if wall.text not in ("0", "1"):
            raise wall.error("a wall is 1 and an opening is 0")

    def is_wall(cell: Cell, other: Cell) -> bool:
        # H is transposed: its rows describe columns.
        return (blocks["V"][cell] if cell[0] == other[0] else blocks["H"][cell[::-1]]).text == "1"

    draft.places |= blocks["T"]
    clues = []
    for cell, target in blocks["T"].items():
        sign = "" if blocks["S"][cell].text in ("0", "1") else blocks["S"][cell].text
        if target.number("a target") or sign:
            clues.append((cell, target._replace(text=target.text + sign)))
    cages.set_cages(draft, cages.regions_within_walls(size, is_wall), clues)
