"""Cutting a text into its puzzles, whatever notation each is in.

Each piece is a record: a puzzle that has been read, the error of a faulty one, or the lines of one
JSON value. JSON is left undecoded, so that the workers of a parallel batch can share that work.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from skycage.errors import ParseError
from skycage.formats import contest_towers, json_format, rule_lines
from skycage.formats.detection import MAX_RULE_LINES, Reading, best_reading, read_as, succeeded
from skycage.formats.lines import Line, Window, tidy_lines
from skycage.formats.notation import Notation, size_header
from skycage.formats.registry import DETECTED, JSON, named
from skycage.formats.titles import starts_with_clear_title, starts_with_title, title_notes
from skycage.model import Puzzle

# After this many lines in a row that are no puzzle, the rest of the text is given up.
MAX_STRAY_LINES = 700
MAX_REMEMBERED_NOTES = 1000

Record = Reading | list[Line]


def split(pieces: Iterable[str], notation: str | None = None) -> Iterator[Record]:
    """The records of a text, one at a time. There is at least one, if only an error."""
    splitter = _Splitter(Window(tidy_lines(pieces)), notation)
    found = False
    try:
        for record in splitter.records():
            found = True
            yield record
        if not found:
            raise ParseError("there is no puzzle in this input")
    except ParseError as error:
        yield Reading(error, notation or "", error.line or 1)


def readings(record: Record) -> Iterable[Reading]:
    """The puzzles or errors in a record. Only a JSON array has more than one."""
    if isinstance(record, Reading):
        return [record]
    return [
        Reading(outcome, JSON, record[0].number, (), identifier)
        for outcome, identifier in json_format.read(record)
    ]


def puzzles_until_error(
    records: Iterable[tuple[str | None, Record]], tell: Callable[[str], object]
) -> Iterator[Puzzle]:
    """The puzzles in (source, record) pairs. Notes go to `tell`, and the first error is raised."""
    notes = NoteFilter()
    for source, record in records:
        for reading in readings(record):
            if isinstance(reading.outcome, ParseError):
                reading.outcome.source = source
                raise reading.outcome
            for note in notes.unseen(reading.notes):
                tell(note)
            yield reading.outcome


class NoteFilter:
    """Lets each distinct note through once, in order.

    To bound its memory it forgets the notes that were met least recently.
    """

    def __init__(self) -> None:
        self._seen: dict[str, bool] = {}  # the most recent comes last

    def unseen(self, notes: Iterable[str]) -> list[str]:
        fresh = []
        for note in notes:
            if not self._seen.pop(note, False):
                fresh.append(note)
            self._seen[note] = True
            if len(self._seen) > MAX_REMEMBERED_NOTES:
                del self._seen[next(iter(self._seen))]
        return fresh


class _Splitter:
    """One pass through a text. `forced` is the notation that the user named, if any.

    Titles and rule lines are held in `titles` and `rules` until their puzzle comes.
    """

    def __init__(self, window: Window, forced: str | None) -> None:
        self.window = window
        self.forced = forced
        self.notations = DETECTED if forced is None else [] if forced == JSON else [named(forced)]
        self.titles: list[Line] = []
        self.rules: list[Line] = []
        self.is_first_record = True

    def records(self) -> Iterator[Record]:
        window = self.window
        while line := window.get(0):
            if len(self.titles) > MAX_STRAY_LINES or len(self.rules) > MAX_RULE_LINES:
                raise self._unrecognised((self.rules or self.titles)[0])
            if self.forced in (None, JSON) and json_format.starts(window):
                yield self._take_json()
            elif rule_lines.is_rule_line(line):
                self.rules += window.take(1)
                continue
            elif self.forced in (None, contest_towers.NAME) and contest_towers.starts(window):
                yield from self._take_contest_cases()
            else:
                reading, count = best_reading(window, self.notations, self.rules)
                if not succeeded(reading) and (title := self._take_title(count)):
                    self.titles.append(title)
                    continue
                yield self._take_puzzle(reading or self._unreadable(line), count)
            self.titles, self.rules, self.is_first_record = [], [], False
        yield from self._leftovers()

    def _take_json(self) -> list[Line]:
        if self.rules:
            cause = "JSON states its rules as keys; move this one into the object"
            raise self.rules[0].error(cause)
        return json_format.take(self.window)

    def _take_contest_cases(self) -> Iterator[Reading]:
        """All the cases of a Towers contest input. The rule lines above it apply to each."""
        first_line = self.window[0].number
        for case in contest_towers.cases(self.window):
            if isinstance(case, ParseError):
                yield Reading(case, contest_towers.NAME, first_line)
            else:
                yield read_as(contest_towers.NOTATION, case, self.rules)

    def _take_title(self, faulty_count: int) -> Line | None:
        """The title that keeps a puzzle from being read here, if there is one."""
        window = self.window
        if starts_with_title(window, self.notations, self.rules, faulty_count):
            return window.take_out(0)
        # A title may also stand between a puzzle's size and the rest of it.
        is_lone_size = not faulty_count and size_header(window[0].text)
        if is_lone_size and starts_with_clear_title(window.from_line(1), self.notations):
            return window.take_out(1)
        return None

    def _take_puzzle(self, reading: Reading, count: int) -> Reading:
        """Take the `count` lines of a reading and the titles below them, and note all titles."""
        if not succeeded(reading):
            reading, count = _recover(self.window, self.notations, self.rules, reading, count)
        self.window.take(count)
        # Titles below are noted with this puzzle, since it may be the last.
        while (
            count > 1
            and len(self.titles) < MAX_STRAY_LINES
            and starts_with_clear_title(self.window, self.notations)
        ):
            self.titles += self.window.take(1)
        return reading._replace(notes=[*title_notes(self.titles), *reading.notes])

    def _leftovers(self) -> Iterator[Reading]:
        """At the end of the text, rule lines may be a puzzle in themselves, but titles are not."""
        if self.rules:
            reading = read_as(rule_lines.ALONE, self.rules[:1], self.rules)
            yield reading._replace(notes=title_notes(self.titles))
        elif self.titles and self.is_first_record:
            raise self._unrecognised(self.titles[0])

    def _unreadable(self, line: Line) -> Reading:
        """The failed reading of a line that fits no notation. A binary file is refused whole."""
        if self.is_first_record and re.search("[\0\ufffd]|^.PNG|^%PDF", line.raw):
            raise ParseError("this is not a text file; save the puzzle as text or CSV")
        return Reading(self._unrecognised(line), self.forced or "", line.number)

    def _unrecognised(self, line: Line) -> ParseError:
        if self.forced:
            return line.error(f"this does not start a puzzle in {self.forced} notation")
        return line.error(
            "this does not start a puzzle in any known notation (docs/formats.md shows them)"
        )


def _recover(
    window: Window,
    notations: Sequence[Notation],
    rules: Sequence[Line],
    failed: Reading,
    count: int,
) -> tuple[Reading, int]:
    """The error of a faulty puzzle, which seemed to have `count` lines, and its real length.

    It ends where the next puzzle starts, so that one fault gives one error and loses no other
    puzzle.
    """
    end = 1
    while window.get(end):
        if end > MAX_STRAY_LINES:
            assert isinstance(failed.outcome, ParseError)
            raise failed.outcome
        if _starts_next_puzzle(window, end, notations, count):
            break
        end += 1
    if end < count:  # the error may be about lines of the next puzzle, so read again without them
        shorter = best_reading(Window(iter(window.lines(end))), notations, rules)[0]
        failed = shorter if shorter and not succeeded(shorter) else failed
    return failed, end


def _starts_next_puzzle(
    window: Window, index: int, notations: Sequence[Notation], faulty_count: int
) -> bool:
    """Whether a new puzzle starts at `index`, below a faulty one of about `faulty_count` lines."""
    ahead, after_gap = window.from_line(index), window[index].after_gap
    if json_format.starts(ahead) or (after_gap and index >= faulty_count):
        return True
    reading, count = best_reading(ahead, notations, ())
    # No blank line is needed before a size, or between puzzles of one line each.
    needs_no_gap = len(ahead.text(0)) < 3 or (faulty_count <= 1 and count == 1)
    is_puzzle = succeeded(reading) or (reading is not None and faulty_count <= 1)
    return (after_gap or needs_no_gap) and is_puzzle
