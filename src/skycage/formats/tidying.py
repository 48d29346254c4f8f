"""From text to the lines that matter. The mess of ordinary files is handled here, once."""

import re
from collections.abc import Iterable, Iterator
from itertools import count

from skycage.errors import ParseError
from skycage.formats.lines import MAX_TEXT, TOO_LONG, Line

MAX_ITEMS = 10_000
# A share link's version and data. Without an address it looks like a comment, as `#v1.2` is one.
SHARE_LINK = r"#v([0-9]{1,9})\.(?![0-9][\w.-]{0,9}(?![\w.-]))([\w%=-]*+)"


def _raw_lines(pieces: Iterable[str]) -> Iterator[str]:
    """Join the pieces and split them at any kind of line end, refusing an overlong line."""
    rest, after_return, number = "", False, 0
    for piece in filter(None, pieces):
        text = piece.removeprefix("\n") if after_return else piece
        after_return = piece.endswith("\r")
        *whole, rest = (rest + text.replace("\r\n", "\n").replace("\r", "\n")).split("\n")
        for line in whole:
            number += 1
            if len(line) > MAX_TEXT:
                raise ParseError(TOO_LONG, number)
            yield line
        if len(rest) > MAX_TEXT:
            raise ParseError(TOO_LONG, number + 1)
    yield rest


def _with_plain_tables(lines: Iterable[Line]) -> Iterator[Line]:
    """Turn the rows of a Markdown table into those of a spreadsheet, and drop its rule.

    A drawing has `|` at both ends of a line too, but it starts with a border.
    """
    may_be_header, is_after_header, is_in_drawing = True, False, False
    for line in lines:
        text = line.cleaned.strip()
        if not text:
            may_be_header = True
            yield line
            continue
        is_row = text[0] == text[-1] == "|" and text.count("|") > 2
        if text[0] in "|+.-=" and re.match(r"(?:[|+.] ?:?)?(?:--|==|-:)", text):
            is_row, is_in_drawing = False, not is_after_header
            if is_in_drawing:
                yield line
        elif is_row and not is_in_drawing:
            cells = line.cleaned.replace("|", " ", 1).rstrip()[:-1]
            yield line.rewritten(cells.replace("|", ";").replace("**", "  "))
        else:
            is_row, is_in_drawing = False, is_in_drawing and ("|" in text or text[0] in "+#")
            yield line
        is_after_header, may_be_header = is_row and may_be_header, not is_row and text[0] != "|"


def tidy_lines(pieces: Iterable[str]) -> Iterator[Line]:
    """The lines that are neither blank nor comments."""
    after_gap, comment, empty_rows = False, "", 0
    last, quoted, quoted_length = None, [], 0
    for line in _with_plain_tables(map(Line, count(1), _raw_lines(pieces))):
        raw = line.raw
        is_json = raw.lstrip().startswith(("{", "[", '"'))
        if len(raw) > MAX_ITEMS and not is_json and len(line.text.split()) > MAX_ITEMS:
            raise line.error(f"a line may have at most {MAX_ITEMS:,} items")
        start = line.text.lstrip()
        is_comment = start.startswith(("#", "//", "sep=")) and not re.fullmatch(SHARE_LINK, start)
        if (is_comment or not start) and raw.lstrip().startswith(('"', ",")):
            quoted_length += len(raw) + 1
            quoted += [line] if quoted_length <= MAX_TEXT + len(raw) else []
        if is_comment:
            comment = start
        elif not start:
            is_row = any(separator in line.cleaned for separator in ",;\t")
            empty_rows += is_row
            after_gap |= not is_row
            if last:
                last.empty_rows_after = empty_rows
        else:
            line.after_gap, line.comment, line.empty_rows_before = after_gap, comment, empty_rows
            after_gap, comment, empty_rows = False, "", 0
            last, line.quoted_before, quoted, quoted_length = line, quoted, [], 0
            yield line
