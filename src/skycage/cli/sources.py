"""Where a command's puzzles come from: files, arguments and standard input."""

import os
import sys
from collections.abc import Iterator, Sequence
from io import BufferedIOBase
from typing import cast

from skycage.cli.console import note
from skycage.errors import ParseError
from skycage.formats.lines import decoded
from skycage.formats.records import Record, split
from skycage.formats.registry import is_id_or_link
from skycage.safe_text import printable

STANDARD_INPUT = "-"


def records(sources: Sequence[str], notation: str | None) -> Iterator[tuple[str, Record]]:
    """Each record, with the name of its source."""
    for source in sources or [STANDARD_INPUT]:
        name = name_of(source)
        for record in split(text_of(source), notation):
            yield name, record


def is_literal(source: str) -> bool:
    """Whether an argument is itself a puzzle or a grid, and not the name of a file."""
    if source == STANDARD_INPUT or os.path.lexists(source):
        return False
    if any(mark in source for mark in ("://", "\n", "{", "[", "?")):
        return True
    if is_id_or_link(source):
        return True
    suffix = source.rpartition(".")[2]
    return source[:1] in "0123456789.-_(" and not ("." in source and suffix.isalpha())


def name_of(source: str) -> str:
    """How a message refers to a source."""
    if source == STANDARD_INPUT:
        return "standard input"
    return "the argument" if is_literal(source) else printable(source[:200])


def text_of(source: str) -> Iterator[str]:
    """A source's text, in pieces as they arrive."""
    try:
        if source == STANDARD_INPUT:
            if sys.stdin.isatty():
                note("paste a puzzle, then press Ctrl-D (Ctrl-Z and Enter on Windows)")
            yield from decoded(cast(BufferedIOBase, sys.stdin.buffer))
        elif is_literal(source):
            yield source
        else:
            with open(source, "rb") as stream:
                yield from decoded(stream)
    except OSError as error:
        raise ParseError(f"cannot be read: {error.strerror}") from None


def line_count(sources: Sequence[str]) -> int | None:
    """The lines of a single ordinary file, as a measure of the work in it."""
    if len(sources) != 1 or not os.path.isfile(sources[0]):
        return None
    with open(sources[0], "rb") as stream:
        return sum(chunk.count(b"\n") for chunk in iter(lambda: stream.read(2**20), b""))
