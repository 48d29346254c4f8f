"""The puzzles to print, and their order, numbers and chapters."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from string import ascii_lowercase
from typing import NamedTuple

from skycage.model import Grid, Puzzle
from skycage.render.rules import kind_of
from skycage.text.wording import Wording

MAX_TITLE = 200


class Entry(NamedTuple):
    """`place` counts the input from 1, for messages. `number` is what is printed."""

    puzzle: Puzzle
    solution: Grid
    level: str
    score: float
    place: int
    number: str = ""

    def label(self, words: Wording) -> str:
        name = title_of(self.puzzle) or kind_of(self.puzzle, words)
        return f"{name} · {words(f'level.{self.level}')}"

    def chapter_heading(self, words: Wording) -> str:
        return f"{kind_and_size(self.puzzle, words)} · {words(f'level.{self.level}')}"


class Chapter(NamedTuple):
    """A booklet without chapters is one chapter without a heading."""

    heading: str
    entries: Sequence[Entry]


def title_of(puzzle: Puzzle) -> str:
    title = puzzle.meta.get("title")
    return title.strip()[:MAX_TITLE] if isinstance(title, str) else ""


def kind_and_size(puzzle: Puzzle, words: Wording) -> str:
    return f"{kind_of(puzzle, words)} {puzzle.size}×{puzzle.size}"


def numbered(entries: Sequence[Entry]) -> list[Entry]:
    return [entry._replace(number=str(number)) for number, entry in enumerate(entries, 1)]


def in_chapters(entries: Sequence[Entry], words: Wording) -> list[Chapter]:
    """A chapter for each run of one kind, size and level."""
    runs = groupby(entries, lambda entry: entry.chapter_heading(words))
    return [Chapter(heading, list(run)) for heading, run in runs]


def closest_in_score(entries: Sequence[Entry], count: int) -> list[Entry]:
    """The `count` entries with the least gap between the easiest and the hardest, in order."""
    rising = sorted(entries, key=lambda entry: entry.score)
    start = min(
        range(len(rising) - count + 1),
        key=lambda first: rising[first + count - 1].score - rising[first].score,
    )
    chosen = {entry.place for entry in rising[start : start + count]}
    return [entry for entry in entries if entry.place in chosen]


def on_sheets(entries: Sequence[Entry], per_sheet: int, keep_order: bool) -> list[list[Entry]]:
    """The entries of each worksheet, numbered 1, 2... or, if they share sheets, 1a, 1b, 2a...

    Every sheet has as many, so a few may stand on two sheets.
    """
    if per_sheet == 1:
        return [[entry] for entry in numbered(entries)]
    count = ceil(len(entries) / per_sheet)
    if keep_order:
        sheets = [entries[n * per_sheet : (n + 1) * per_sheet] for n in range(count)]
    else:
        sheets = [*_dealt_evenly(entries, count)]
    # A sheet is short of the last lap of the deal, which has the hardest puzzles.
    spares = list(entries) if keep_order else sorted(entries, key=lambda entry: -entry.score)
    sheets = [_filled_up(sheet, min(per_sheet, len(entries)), spares) for sheet in sheets]
    return [
        [
            entry._replace(number=f"{number}{letter}")
            for letter, entry in zip(ascii_lowercase, sheet, strict=False)
        ]
        for number, sheet in enumerate(sheets, 1)
    ]


def _filled_up(sheet: Sequence[Entry], count: int, spares: list[Entry]) -> list[Entry]:
    """The sheet with puzzles of other sheets added. Those go to the back of `spares`."""
    added = [entry for entry in spares if entry not in sheet][: count - len(sheet)]
    spares.sort(key=added.__contains__)
    return [*sheet, *added]


def _dealt_evenly(entries: Sequence[Entry], count: int) -> list[list[Entry]]:
    """A snake draft: from the easiest up, puzzles are dealt to the sheets back and forth."""
    sheets: list[list[Entry]] = [[] for _ in range(count)]
    for turn, entry in enumerate(sorted(entries, key=lambda entry: entry.score)):
        lap, seat = divmod(turn, count)
        sheets[-1 - seat if lap % 2 else seat].append(entry)
    return sheets
