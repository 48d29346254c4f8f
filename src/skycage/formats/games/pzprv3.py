"""The files of the puzz.link editor: `pzprv3`, the kind, the height, the width, and the rows.

These are lines, or one line with `/` between them, which may be in a link. The rows include the
rim. Inside it, `q3` is a given, `3` the player's entry, and `.[1,2,,]` holds pencil marks.
"""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from urllib.parse import unquote

from skycage.formats.draft import Draft, by_cell, is_inside
from skycage.formats.games import puzzlink
from skycage.formats.lines import JSON_STRING, Line, Token, Window
from skycage.formats.notation import run_length
from skycage.model import Cell
from skycage.text.safe import short_repr

MAX_LINES = 100_000
_START = r"(?:^ *|[?&\"'])(pzprv3[.0-9]*)(?=/|%2[fF]| *$)"
_CELL = r"(q?)([0-9]{1,2}|\.)(?:\[([0-9,]*)\])?"
_APPENDIX = r"info:|history:|TrialData"


def span(window: Window) -> int:
    """The rows, and any trial positions, history and information after them."""
    start = re.search(_START, window[0].cleaned)
    if not start or window[0].cleaned[start.end() :].strip():
        return int(bool(start))
    height = int(window.text(2)) + 2 if re.fullmatch("[0-9]{1,2}", window.text(2)) else 0
    count = 2 + run_length(window, 2, 2 + height, lambda text: not text.startswith("pzprv3"))
    while window.text(count).startswith("TrialData") and count < MAX_LINES:
        count += 1 + height
    depth = 0
    while (depth > 0 or re.match(_APPENDIX, window.text(count))) and count < MAX_LINES:
        if not (line := window.get(count)):
            break
        bare = re.sub(JSON_STRING, "", line.raw)
        count, depth = count + 1, depth + bare.count("{") - bare.count("}")
    return len(window.lines(count))


def _parts(lines: Sequence[Line]) -> list[Token]:
    """The lines of the file, also if they were joined into one."""
    if len(lines) > 1:
        return [Token(line.cleaned.strip(), line, 1) for line in lines]
    start = re.search(_START, lines[0].cleaned)
    assert start
    joined = unquote(lines[0].cleaned[start.start(1) :]).rstrip(" \"'>")
    return Token(joined, lines[0], start.start(1) + 1).tokens("[^/]+")


def read(draft: Draft, lines: Sequence[Line]) -> None:
    parts = _parts(lines)
    if len(parts) < 4:
        raise parts[-1].error("the file is cut short: its kind, height and width should follow")
    size = puzzlink.read_header(draft, *parts[1:4])
    rows = [part.tokens() for part in parts[4 : size + 6]]
    if len(rows) < size + 2:
        raise parts[-1].error(f"the file is cut short: it needs {size + 2} rows, not {len(rows)}")
    for row, part in zip(rows, parts[4:], strict=False):
        if len(row) != size + 2:
            raise part.error(f"a row with its rim needs {size + 2} items, and this has {len(row)}")
    clues: dict[Cell, Token] = {}
    entries, marks = {}, {}
    for (row_index, column), token in by_cell(rows).items():
        cell = row_index - 1, column - 1
        if token.text in ("q-2", "-2"):  # the editor shows this as a question mark
            token = token._replace(text=".")
            draft.notes.append("the file has clues marked '?', which say nothing and were left out")
        if not (match := re.fullmatch(_CELL, token.text)):
            raise token.error(f"{short_repr(token.text)} is not a number, or '.' for none")
        draft.places[cell] = token
        if match[1] or not is_inside(size, cell):
            clues[cell] = token._replace(text=match[2])
        elif match[2] != ".":
            entries[cell] = int(match[2])
        elif match[3]:
            marks[cell] = [mark.number() for mark in token.tokens("[0-9]+")]
    draft.set_towers(clues)
    draft.set_progress(entries, marks)
    _read_information(draft, "".join(part.text for part in parts[size + 6 :]))


def _read_information(draft: Draft, appendix: str) -> None:
    """The author may have put variant rules in the comment, which only the user can judge."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        if comment := json.loads(appendix.partition("info:")[2])["metadata"]["comment"]:
            draft.notes.append(f"the file's comment, {short_repr(comment)}, was not read as a rule")
