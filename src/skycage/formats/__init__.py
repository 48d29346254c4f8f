"""Reading and writing puzzles: a module per notation, and one list of them in `registry`."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import islice
from os import PathLike, fspath

from skycage.errors import ParseError, PuzzleError
from skycage.formats import contest_towers, records
from skycage.formats.lines import decoded
from skycage.formats.registry import WRITERS
from skycage.model import Puzzle
from skycage.model.puzzle import require_puzzle
from skycage.safe_text import printable, short_repr


def parse(text: str | bytes, *, notation: str | None = None) -> Puzzle:
    """The one puzzle in a text. The notation is detected unless it is named."""
    return _only(_puzzles(_pieces(text), notation, None), None, "parse_all")


def parse_all(text: str | bytes, *, notation: str | None = None) -> list[Puzzle]:
    """Every puzzle in a text."""
    return list(_puzzles(_pieces(text), notation, None))


def load(path: str | PathLike[str], *, notation: str | None = None) -> Puzzle:
    """The one puzzle in a file."""
    return _only(load_all(path, notation=notation), _name(path), "load_all")


def load_all(path: str | PathLike[str], *, notation: str | None = None) -> Iterator[Puzzle]:
    """Every puzzle in a file, read as it is asked for."""
    source = _name(path)
    try:
        with open(path, "rb") as stream:
            yield from _puzzles(decoded(stream), notation, source)
    except OSError as error:
        raise ParseError(f"cannot be read: {error.strerror}", source=source) from error


def convert(puzzle: Puzzle, to: str) -> str:
    """The puzzle as a text in another notation. One that it does not fit is refused."""
    if not isinstance(to, str) or to not in WRITERS:
        raise PuzzleError(f"cannot write {short_repr(to)}; use one of {', '.join(sorted(WRITERS))}")
    return ("1\n" if to == contest_towers.NAME else "") + WRITERS[to](require_puzzle(puzzle))


def _name(path: str | PathLike[str]) -> str:
    if not isinstance(path, str | PathLike):
        raise ParseError(f"expected a file's name, not {short_repr(path)}; parse() reads a text")
    return printable(fspath(path))


def _pieces(text: str | bytes) -> Iterable[str]:
    if not isinstance(text, str | bytes):
        raise ParseError(f"expected a puzzle's text, not {short_repr(text)}; load() reads a file")
    return [text] if isinstance(text, str) else decoded(BytesIO(text))


def _puzzles(pieces: Iterable[str], notation: str | None, source: str | None) -> Iterator[Puzzle]:
    found = ((source, record) for record in records.split(pieces, notation))
    return records.puzzles_until_error(found, _log_note)


def _log_note(note: str) -> None:
    import logging  # only when needed, since it is slow to import

    logging.getLogger("skycage").warning("%s", note)


def _only(puzzles: Iterator[Puzzle], source: str | None, instead: str) -> Puzzle:
    first, *more = islice(puzzles, 2)
    if more:
        raise ParseError(f"there is more than one puzzle; use {instead}()", source=source)
    return first
