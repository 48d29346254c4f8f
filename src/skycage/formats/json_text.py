"""Reading JSON text: one object, one on each line, or an array. Errors point into the text."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from types import ModuleType
from typing import Any, NoReturn

from skycage.errors import ParseError, PuzzleError
from skycage.formats.json_format import NAME, TOO_DEEP, check_depth, from_object, known_keys
from skycage.formats.lines import JSON_STRING, MAX_TEXT, TO_ASCII, TOO_LONG, Line, Window
from skycage.formats.notation import Reading
from skycage.model import Puzzle
from skycage.model.values import MAX_TARGET_DIGITS
from skycage.text.safe import short_repr

_ASSIGNMENT = r" *[A-Za-z_][\w ]{0,40}= *(?=[{[])"  # as in `puzzle = {`


def starts(window: Window) -> bool:
    """Whether the next line opens a JSON object or an array of objects."""
    if window[0].raw.startswith('{"'):
        return True
    head = window[0].cleaned.strip()
    if "=" in head[:60] and (assignment := re.match(_ASSIGNMENT, head)):
        head = head[assignment.end() :]
    for index in (1, 2):
        if head.replace(" ", "") in ("{", "[", "[{") and (line := window.get(index)):
            head += line.cleaned.strip()
    return head.startswith(("{", "[")) and bool(re.match(r"\[?\s*\{\s*([\"'}A-Za-z]|$)", head))


def take(window: Window) -> list[Line]:
    """The lines up to the closing bracket, or up to the next puzzle if that never comes."""
    first = window[0].raw.rstrip()
    if first[:1] + first[-1:] == "{}" and first.count("{") == first.count("}"):
        return window.take(1)
    is_array = re.sub(_ASSIGNMENT, "", first, count=1).lstrip().startswith("[")
    depth = count = length = 0
    while (line := window.get(count)) and (depth > 0 or count == 0):
        if count and not is_array and line.raw.startswith("{") and '"size"' in line.raw:
            break
        raws = [part.raw for part in (*(line.quoted_before if count else ()), line)]
        bare = "".join(re.sub(JSON_STRING, "", raw) for raw in raws)
        depth += bare.count("{") + bare.count("[") - bare.count("}") - bare.count("]")
        count, length = count + 1, length + sum(map(len, raws)) + len(raws)
        if length > MAX_TEXT:
            raise window[0].error(f"{TOO_LONG}; put a batch in JSON Lines, one puzzle a line")
    first_line, *rest = window.take(count)
    return [first_line, *(part for line in rest for part in (*line.quoted_before, line))]


def read(lines: Sequence[Line]) -> Iterator[Reading]:
    """Each puzzle, or else the error and the id of the object that has it."""
    text, number = "\n".join([line.raw for line in lines]), lines[0].number
    try:
        found = _decode(text, lines)
    except ParseError as error:
        yield Reading(error, NAME, number)
        return
    if isinstance(found, list) and found and isinstance(found[0], dict) and "size" not in found[0]:
        found = {"cages": found} if _foreign().is_list_of_cages(found) else found
    offset = 0
    may_wrap_a_list = isinstance(found, dict) and "size" not in found
    if may_wrap_a_list and (listed := _foreign().puzzles_listed_in(found)):
        found, offset = listed, text.find("[")
    for value in found if isinstance(found, list) else [found]:
        start = max(text.find("{", offset), offset)
        try:
            puzzle, notes = _from_any_object(value)
            yield Reading(puzzle, NAME, number, notes)
        except PuzzleError as error:
            identifier = value.get("id") if isinstance(value, dict) else None
            located = _error_at(_offset_of(error, value, text, start), str(error), lines)
            is_id = isinstance(identifier, str | int)
            yield Reading(located, NAME, number, (), identifier if is_id else None)
        if isinstance(found, list):
            with suppress(ValueError):
                offset = _DECODER.raw_decode(text, start)[1]


def _foreign() -> ModuleType:
    from skycage.formats import foreign_json  # which our own JSON need not wait for

    return foreign_json


def _from_any_object(value: Any) -> tuple[Puzzle, Sequence[str]]:
    """The puzzle in an object of ours or of another program, and notes on what was assumed."""
    try:
        return from_object(value), ()
    except PuzzleError:
        if not isinstance(value, dict):
            raise
    check_depth(value)
    fields, notes = _foreign().translated(value)
    return from_object(fields), notes


def _refuse_constant(name: str) -> NoReturn:
    raise PuzzleError(f"{name} is not JSON; write null")


def _finite(text: str) -> float:
    number = float(text)
    if number in (float("inf"), float("-inf")):
        raise PuzzleError(f"the number {short_repr(text)} is too large")
    return number


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise PuzzleError(f"the key {short_repr(key)} appears twice in one object")
            seen.add(key)
    return found


_DECODER = json.JSONDecoder(
    object_pairs_hook=_unique_keys, parse_constant=_refuse_constant, parse_float=_finite
)


def _decode(text: str, lines: Sequence[Line]) -> Any:
    try:
        return _DECODER.decode(text.removeprefix("\ufeff"))
    except json.JSONDecodeError as error:
        # Perhaps a word processor has been at the quotes and spaces.
        if (cleaned := text.translate(TO_ASCII)) != text:
            return _decode(cleaned, lines)
        if assignment := re.match(_ASSIGNMENT, text):
            return _decode(" " * assignment.end() + text[assignment.end() :], lines)
        if value := _foreign().literal(text):
            return value
        cause = "it is cut short" if error.pos >= len(text.rstrip()) else error.msg.lower()
        raise _error_at(error.pos, f"this is not valid JSON: {cause}", lines) from None
    except PuzzleError as error:
        raise lines[0].error(str(error)) from None
    except RecursionError:
        raise lines[0].error(TOO_DEEP) from None
    except ValueError:
        raise lines[0].error(f"a number may have at most {MAX_TARGET_DIGITS:,} digits") from None


def _error_at(offset: int, cause: str, lines: Sequence[Line]) -> ParseError:
    """An error at an offset into the joined lines."""
    for line in lines[:-1]:
        if offset <= len(line.raw):
            return line.error(cause, offset + 1)
        offset -= len(line.raw) + 1
    return lines[-1].error(cause, offset + 1)


def _offset_of(error: PuzzleError, value: Any, text: str, start: int) -> int:
    """The offset in the text of the key or clue that an error is about."""
    keys = list(value) if isinstance(value, dict) else []
    key = error.field or next((key for key in keys if key not in known_keys()), None)
    offset = max(text.find(json.dumps(key, ensure_ascii=False), start), start) if key else start
    if key == "cages" and error.cell and isinstance(value.get(key), list):
        holders = [
            index
            for index, clue in enumerate(value[key])
            if isinstance(clue, dict)
            and isinstance(cells := clue.get("cells"), list)
            and list(error.cell) in cells
        ]
        if holders:  # of two cages with one cell, the later is at fault
            openings = islice(re.compile("{").finditer(text, offset), holders[-1], None)
            return next((opening.start() for opening in openings), offset)
    return offset
