"""Puzzles as JSON: one object, one per line, or an array of them."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from itertools import islice
from types import ModuleType
from typing import Any, Final, NoReturn

from skycage.errors import ParseError, PuzzleError
from skycage.formats.lines import MAX_TEXT, TO_ASCII, TOO_LONG, Line, Window
from skycage.formats.notation import Reading
from skycage.model import CLUE_KINDS, Clue, Puzzle
from skycage.model.puzzle import FIELD_NAMES, puzzle_from, stated_fields
from skycage.model.values import MAX_TARGET_DIGITS
from skycage.safe_text import short_repr

NAME: Final = "json"
VERSION = 1
MAX_DEPTH = 100
TOO_DEEP = f"JSON may be nested at most {MAX_DEPTH} deep"
_ASSIGNMENT = r" *[A-Za-z_][\w ]{0,40}= *(?=[{[])"  # as in `puzzle = {`
_STRING = r'"(?:[^"\\]|\\.)*+"?'


def _keys() -> set[str]:
    return {"version", *FIELD_NAMES}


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
        bare = "".join(re.sub(_STRING, "", raw) for raw in raws)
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
    """The translator, which is imported only when it is needed."""
    return import_module("skycage.formats.foreign_json")


def _from_any_object(value: Any) -> tuple[Puzzle, Sequence[str]]:
    """The puzzle in an object of ours or of another program, and notes on what was assumed."""
    try:
        return from_object(value), ()
    except PuzzleError:
        if not isinstance(value, dict):
            raise
    _check_depth(value)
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


def _check_depth(meta: object) -> None:
    """Refuse a value, such as `meta`, that is nested too deeply to write or pickle."""
    level: list[Any] = [meta]
    for _ in range(MAX_DEPTH):
        groups = [
            item.values() if type(item) is dict else item
            for item in level
            if type(item) in (dict, list)
        ]
        if not groups:
            return
        level = [item for group in groups for item in group if type(item) is not int]
    raise PuzzleError(TOO_DEEP, field="meta")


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
    key = error.field or next((key for key in keys if key not in _keys()), None)
    offset = max(text.find(json.dumps(key, ensure_ascii=False), start), start) if key else start
    if key in CLUE_KINDS and error.cell and isinstance(value.get(key), list):
        holders = [
            index
            for index, clue in enumerate(value[key])
            if isinstance(clue, dict)
            and isinstance(cells := clue.get("cells"), list)
            and list(error.cell) in cells
        ]
        # Of two cages with one cell the later is at fault, but other kinds of clue may share cells.
        if holders and (key == "cages" or len(holders) == 1):
            openings = islice(re.compile("{").finditer(text, offset), holders[-1], None)
            return next((opening.start() for opening in openings), offset)
    return offset


def from_object(value: Any) -> Puzzle:
    """The puzzle in a decoded JSON object."""
    _check_keys(value, "a puzzle", _keys(), ("size",))
    fields = {key: item for key, item in value.items() if item is not None or key == "size"}
    version = fields.pop("version", VERSION)
    if version != VERSION or version is True:
        cause = (
            f"format version {short_repr(version)} is not supported; this skycage reads {VERSION}"
        )
        raise PuzzleError(cause, field="version")
    for key, kind in CLUE_KINDS.items():
        if isinstance(fields.get(key), list):
            try:
                fields[key] = [_clue(kind, item) for item in fields[key]]
            except PuzzleError as error:
                raise PuzzleError(str(error), error.cell, key) from None
    _check_depth(fields.get("meta"))
    return puzzle_from(fields, Puzzle)


def _clue(kind: type[Clue], value: Any) -> Clue:
    """A clue from its JSON object. Keys and other spellings are looked at only if that fails."""
    try:
        return kind(**value)
    except (TypeError, PuzzleError):
        _check_keys(value, f"a {kind.__name__.lower()}", kind.FIELDS, kind.FIELDS)
    if isinstance(sign := value.get("op"), str):
        value = {**value, "op": sign.translate(TO_ASCII)}
    return kind(**value)


def _check_keys(value: Any, what: str, known: Any, required: Sequence[str]) -> None:
    if not isinstance(value, dict):
        raise PuzzleError(f"{what} must be a JSON object, not {short_repr(value)}")
    for key in value:
        if key not in known:
            from difflib import get_close_matches

            close = get_close_matches(key[:40].lower(), known, 1)
            advice = f"did you mean {close[0]!r}?" if close else f"use {', '.join(sorted(known))}"
            raise PuzzleError(f"{what} has no key or rule {short_repr(key)}; {advice}")
    for key in required:
        if key not in value:
            raise PuzzleError(f"{what} needs the key {key!r}")


def to_object(puzzle: Puzzle) -> dict[str, Any]:
    fields = stated_fields(puzzle)
    for key in CLUE_KINDS.keys() & fields:
        fields[key] = [{n: getattr(clue, n) for n in clue.FIELDS} for clue in fields[key]]
    return {"version": VERSION, **({"id": puzzle.id} if "id" in fields else {}), **fields}


def write(puzzle: Puzzle) -> str:
    try:
        return json.dumps(to_object(puzzle), separators=(",", ":"), allow_nan=False) + "\n"
    except (TypeError, ValueError) as error:
        raise PuzzleError(f"meta cannot be written as JSON: {error}") from None
