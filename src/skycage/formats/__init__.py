"""Reading and writing puzzles as text.

A text passes through these steps:

1. `tidying` cuts it into `lines`, and drops blank lines and comments.
2. `records` cuts it into puzzles. JSON goes to `json_text`, which gives our own objects to
   `json_format` and those of other programs to `foreign_json`.
3. For any other text, `detection` tries each `Notation` (see `notation`) that `registry` lists. Its
   `span` says how many lines look like it, and its `read` fills in a `Draft` (see `draft`).
4. If no notation succeeds, `recovery` finds where the next puzzle starts.

Each subpackage has a map of its own:

- `typed`: tolerant readers for what people type or draw.
- `fixed`: the text files of contests and collections.
- `games`: the ids, links and saved games of puzzle programs.
- `words`: the rule lines, titles and sentences around a puzzle.
- `answers`: a player's grid, alone or in a longer text.

Readers share `cages` and `regions`, and writers share `writing`. To add a notation, write a module
with `span` and `read`, and give it a row in the `detected` beside it.
"""

from collections.abc import Iterator
from itertools import islice

from skycage.errors import ParseError
from skycage.formats import records
from skycage.formats.registry import NotationName
from skycage.model import Puzzle
from skycage.text.decoding import as_text
from skycage.text.safe import short_repr


def parse(text: str | bytes, *, notation: NotationName | None = None) -> Puzzle:
    """The one puzzle in a text. The notation is detected unless it is named."""
    return only_puzzle(_puzzles(text, notation), None, "parse_all")


def parse_all(text: str | bytes, *, notation: NotationName | None = None) -> list[Puzzle]:
    """Every puzzle in a text."""
    return list(_puzzles(text, notation))


def _puzzles(text: str | bytes, notation: str | None) -> Iterator[Puzzle]:
    if not isinstance(text, str | bytes):
        raise ParseError(f"expected a puzzle's text, not {short_repr(text)}; load() reads a file")
    pieces = [text if isinstance(text, str) else as_text(text)]
    found = ((None, record) for record in records.split(pieces, notation))
    return records.puzzles_until_error(found, log_note)


def log_note(note: str) -> None:
    import logging  # only when needed, since it is slow to import

    logging.getLogger("skycage").warning("%s", note)


def only_puzzle(puzzles: Iterator[Puzzle], source: str | None, instead: str) -> Puzzle:
    """The one puzzle. If there are more, the error names the function to use `instead`."""
    first, *more = islice(puzzles, 2)
    if more:
        raise ParseError(f"there is more than one puzzle; use {instead}()", source=source)
    return first
