"""Cutting a text into its puzzles, whatever notation each is in."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from skycage.errors import ParseError
from skycage.formats import contest_towers, json_format, rule_lines
from skycage.formats.lines import MAX_TEXT, TOO_LONG, Line, Window, tidy_lines
from skycage.formats.notation import Draft, Notation, size_header
from skycage.formats.registry import DETECTED, JSON, named
from skycage.model import Puzzle
from skycage.safe_text import short_repr

MAX_RULE_LINES = 700
MAX_STRAY_LINES = 700


class Reading(NamedTuple):
    """A puzzle, or the reason why there is none in its place, with what was assumed on the way."""

    outcome: Puzzle | ParseError
    notation: str
    line: int
    notes: Sequence[str] = ()
    id: str | int | None = None  # of a faulty record, if it could be read


# JSON is left as lines, so that the workers of a parallel batch can share the decoding.
Record = Reading | list[Line]


def readings(record: Record) -> Iterable[Reading]:
    if isinstance(record, Reading):
        return [record]
    return [
        Reading(outcome, JSON, record[0].number, (), identifier)
        for outcome, identifier in json_format.read(record)
    ]


def split(pieces: Iterable[str], notation: str | None = None) -> Iterator[Record]:
    """The records of a text, one at a time. There is at least one, if only an error."""
    notations = DETECTED if notation is None else [] if notation == JSON else [named(notation)]
    found = False
    try:
        for record in _records(Window(tidy_lines(pieces)), notations, notation):
            found = True
            yield record
        if not found:
            raise ParseError("there is no puzzle in this input")
    except ParseError as error:
        yield Reading(error, notation or "", error.line or 1)


def _records(window: Window, notations: Sequence[Notation], forced: str | None) -> Iterator[Record]:
    titles: list[Line] = []
    rules: list[Line] = []
    any_read = False
    while first := window.get(0):
        if len(titles) > MAX_STRAY_LINES or len(rules) > MAX_RULE_LINES:
            raise _unrecognised((rules or titles)[0], forced)
        if forced in (None, JSON) and json_format.starts(window):
            if rules:
                raise rules[0].error("JSON states its rules as keys; move this one into the object")
            yield json_format.take(window)
        elif rule_lines.is_rule_line(first):
            rules += window.take(1)
            continue
        elif forced in (None, contest_towers.NAME) and contest_towers.starts(window):
            for case in contest_towers.cases(window):
                if isinstance(case, ParseError):
                    yield Reading(case, contest_towers.NAME, first.number)
                else:
                    yield _read(contest_towers.NOTATION, case, rules)
        else:
            reading, count = _best_reading(window, notations, rules)
            if not _succeeded(reading) and _is_title(window, notations, rules, count):
                titles += window.take(1)
                continue
            if (
                not reading
                and size_header(first.text)
                and _is_remark(window.from_line(1), notations)
            ):
                titles.append(window.take_out(1))
                continue
            if reading is None:
                if not any_read and re.search("[\0\ufffd]|^.PNG|^%PDF", first.raw):
                    raise ParseError("this is not a text file; save the puzzle as text or CSV")
                reading = Reading(_unrecognised(first, forced), forced or "", first.number)
            if not _succeeded(reading):
                reading, count = _recover(window, notations, rules, reading, count)
            window.take(count)
            while count > 1 and len(titles) < MAX_STRAY_LINES and _is_remark(window, notations):
                titles += window.take(1)
            yield reading._replace(notes=[*_title_notes(titles), *reading.notes])
        titles, rules, any_read = [], [], True
    if rules:
        yield _read(rule_lines.ALONE, rules[:1], rules)._replace(notes=_title_notes(titles))
    elif titles and not any_read:
        raise _unrecognised(titles[0], forced)


def _succeeded(reading: Reading | None) -> bool:
    return reading is not None and isinstance(reading.outcome, Puzzle)


def _read(notation: Notation, lines: Sequence[Line], rules: Sequence[Line]) -> Reading:
    draft = Draft([*rules, *lines])
    try:
        if sum(len(line.raw) for line in draft.lines) > MAX_TEXT:
            raise lines[0].error(TOO_LONG)
        rule_lines.read_rules(draft, rules)
        notation.read(draft, lines)
        rule_lines.read_givens(draft, rules)
        return Reading(draft.finish(), notation.name, lines[0].number, draft.notes)
    except ParseError as error:
        return Reading(error, notation.name, lines[0].number)


def _best_reading(
    window: Window, notations: Sequence[Notation], rules: Sequence[Line]
) -> tuple[Reading | None, int]:
    """The first notation that reads the next lines, or else the one that fits most of them."""
    closest: tuple[Reading | None, int] = (None, 0)
    for notation in notations:
        if count := notation.span(window):
            trailing = _rules_after(window, count) if count > 1 else []
            reading = _read(notation, window.lines(count), [*rules, *trailing])
            # A row of a faulty grid may pass for a whole list, and must not hide the fault.
            if _succeeded(reading) and (count > 1 or closest[1] < len(window.text(0).split())):
                return reading, count + len(trailing)
            if count + len(trailing) > closest[1]:
                closest = (reading, count + len(trailing))
    return closest


def _rules_after(window: Window, start: int) -> list[Line]:
    """Rules below a puzzle are its own if they touch it and not the next, or if they come last."""
    rules: list[Line] = []
    while (line := window.get(start + len(rules))) and rule_lines.is_rule_line(line):
        if len(rules) > MAX_RULE_LINES or (rules and line.after_gap and not rules[0].after_gap):
            break
        rules.append(line)
    return rules if not line or (rules and line.after_gap and not rules[0].after_gap) else []


def _is_title(
    window: Window, notations: Sequence[Notation], rules: Sequence[Line], claimed: int
) -> bool:
    text = window.text(0)[:300]
    wordy = re.search(r"[^\W\d_]{2}", text) and "=" not in text and "://" not in text
    decoration = re.fullmatch(r"[=*~`]{3,}\w*|-{3,}|[0-9]+([-/.])[0-9]+\1[0-9]+|[0-9]+[.)]", text)
    if not (wordy or decoration) or not text.isprintable():
        return False
    if not claimed:
        return True
    after = window.from_line(1)
    is_own_line = claimed == 1 and " " not in text  # a faulty id, not a heading
    return (
        not is_own_line
        and bool(after.get(0))
        and _succeeded(_best_reading(after, notations, rules)[0])
    )


def _is_remark(window: Window, notations: Sequence[Notation]) -> bool:
    """Words after a puzzle. They are noted with it, since no other puzzle may follow."""
    line = window.get(0)
    if not line or json_format.starts(window) or rule_lines.is_rule_line(line):
        return False
    return _is_title(window, notations, (), 0) and not any(n.span(window) for n in notations)


def _title_notes(titles: Sequence[Line]) -> list[str]:
    """Words are not passed over in silence, in case they were meant as a rule."""
    return [
        f"line {line.number}, {short_repr(line.raw.strip())}, "
        "was taken as a title and not as a rule"
        for line in titles[:5]
        if any(map(str.isalpha, line.text)) and size_header(line.text) is None
    ]


def _recover(
    window: Window,
    notations: Sequence[Notation],
    rules: Sequence[Line],
    failed: Reading,
    count: int,
) -> tuple[Reading, int]:
    """Find where a faulty puzzle ends, so that it costs one error and no other puzzle."""
    end = 1
    while line := window.get(end):
        if end > MAX_STRAY_LINES:
            assert isinstance(failed.outcome, ParseError)
            raise failed.outcome
        ahead = window.from_line(end)
        if json_format.starts(ahead) or (line.after_gap and end >= count):
            break
        reading, length = _best_reading(ahead, notations, ())
        self_contained = len(ahead.text(0)) < 3 or (count <= 1 and length == 1)
        if (line.after_gap or self_contained) and (_succeeded(reading) or (reading and count <= 1)):
            break
        end += 1
    if end < count:
        shorter = _best_reading(Window(iter(window.lines(end))), notations, rules)[0]
        failed = shorter if shorter and not _succeeded(shorter) else failed
    return failed, end


def _unrecognised(line: Line, forced: str | None) -> ParseError:
    if forced:
        return line.error(f"this does not start a puzzle in {forced} notation")
    return line.error(
        "this does not start a puzzle in any known notation (docs/formats.md shows them)"
    )
