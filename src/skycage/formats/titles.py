"""Telling titles from puzzles. Any line of words or decoration near a puzzle counts as a title."""

import re
from collections.abc import Sequence

from skycage.formats import json_format, rule_lines
from skycage.formats.detection import best_reading, succeeded
from skycage.formats.lines import Line, Window
from skycage.formats.notation import Notation, size_header
from skycage.safe_text import short_repr

MAX_NOTED_TITLES = 5
_DECORATION = (
    r"[=*~`]{3,}\w*|-{3,}"  # an underline, or a Markdown code fence
    r"|[0-9]+([-/.])[0-9]+\1[0-9]+"  # a date
    r"|[0-9]+[.)]"  # a puzzle's number
)


def _looks_like_title(text: str) -> bool:
    text = text[:300]
    is_wordy = re.search(r"[^\W\d_]{2}", text) and "=" not in text and "://" not in text
    return bool(is_wordy or re.fullmatch(_DECORATION, text)) and text.isprintable()


def starts_with_title(
    window: Window, notations: Sequence[Notation], rules: Sequence[Line], faulty_count: int
) -> bool:
    """Whether the next line, at which no puzzle could be read, is a title.

    `faulty_count` lines from here have the shape of a puzzle. If any do, the line is a title only
    if a sound puzzle follows it; otherwise it is the start of a faulty one.
    """
    text = window.text(0)
    if not _looks_like_title(text):
        return False
    if not faulty_count:
        return True
    if faulty_count == 1 and " " not in text[:300]:  # a faulty game id
        return False
    after = window.from_line(1)
    return bool(after.get(0)) and succeeded(best_reading(after, notations, rules)[0])


def starts_with_clear_title(window: Window, notations: Sequence[Notation]) -> bool:
    """Whether the next line is a title that could not be the start of anything else."""
    line = window.get(0)
    if not line or json_format.starts(window) or rule_lines.is_rule_line(line):
        return False
    return _looks_like_title(window.text(0)) and not any(n.span(window) for n in notations)


def title_notes(titles: Sequence[Line]) -> list[str]:
    """A note for each title with words in it, in case they were meant as a rule."""
    return [
        f"line {line.number}, {short_repr(line.raw.strip())}, "
        "was taken as a title and not as a rule"
        for line in titles[:MAX_NOTED_TITLES]
        if any(map(str.isalpha, line.text)) and size_header(line.text) is None
    ]
