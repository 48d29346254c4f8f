"""What each route under /api/ answers. These run in worker threads."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

import skycage
from skycage.deadline import Deadline
from skycage.errors import ExhaustedError, ParseError, PuzzleError
from skycage.formats import records
from skycage.json_results import to_json
from skycage.model import Puzzle
from skycage.web import links, views
from skycage.web.api_request import ApiRequest

MAX_BOOK_PUZZLES = 60
PICTURE_TYPES = {"svg": "image/svg+xml", "png": "image/png", "pdf": "application/pdf"}


class File(NamedTuple):
    content: bytes
    media_type: str


Answer = dict[str, Any] | File


def read(question: ApiRequest) -> Answer:
    text = links.unpacked(question.required("text", str))
    found = records.split([text], question.optional("notation", str))
    readings = list(islice((each for record in found for each in records.readings(record)), 2))
    first, *more = readings
    if isinstance(first.outcome, ParseError):
        raise first.outcome
    notes = [*first.notes, *["the text goes on; only its first puzzle was read"] * len(more)]
    return {**views.view(first.outcome), "notation": first.notation, "notes": notes}


def view(question: ApiRequest) -> Answer:
    return views.view(question.puzzle())


def audit(question: ApiRequest) -> Answer:
    """An audit of a sound puzzle is a long hunt for spare clues, so that one is graded instead."""
    puzzle = question.puzzle()
    status = skycage.solve(puzzle, timeout=question.seconds_left).status
    report, level = skycage.Audit(complete=status == "unique"), None
    if status == "unique":
        with suppress(ExhaustedError):
            level = skycage.grade(puzzle, timeout=question.seconds_left).level
    elif status != "unknown":
        report = skycage.audit(puzzle, timeout=question.seconds_left)
    kept = ("ambiguous", "givens", "conflict", "suspects", "complete")
    return {"status": status, "level": level} | {key: to_json(getattr(report, key)) for key in kept}


def check(question: ApiRequest) -> Answer:
    return dict(to_json(skycage.check(question.puzzle(), timeout=question.seconds_left)))


def candidates(question: ApiRequest) -> Answer:
    return {"candidates": skycage.candidates(question.puzzle())}


def hint(question: ApiRequest) -> Answer:
    puzzle = question.puzzle()
    found = skycage.hint(puzzle, timeout=question.seconds_left)
    steps = views.drawn_steps(puzzle, found.steps, Deadline(question.seconds_left), played=True)
    return {**to_json(found), "steps": list(steps)}


def explain(question: ApiRequest) -> Answer:
    puzzle = question.puzzle()
    found = skycage.explain(puzzle, timeout=question.seconds_left)
    steps = views.drawn_steps(puzzle, found.steps, Deadline(question.seconds_left), played=False)
    return {"status": found.status, "steps": list(steps)}


def _generated(question: ApiRequest, count: int) -> Iterator[Puzzle]:
    return skycage.generate(
        question.required("kind", str),
        size=question.get("size", 6),
        level=question.optional("level", str),
        count=count,
        seed=question.optional("seed", int),
        timeout=question.seconds_left,
    )


def generate(question: ApiRequest) -> Answer:
    (puzzle,) = _generated(question, 1)
    return views.view(links.without_solution(puzzle))


def export(question: ApiRequest) -> Answer:
    puzzle, to = question.puzzle(), question.required("to", str)
    if to in PICTURE_TYPES:
        return File(skycage.draw(puzzle, to), PICTURE_TYPES[to])
    return {"text": links.fragment(puzzle) if to == "link" else skycage.convert(puzzle, to)}


def book(question: ApiRequest) -> Answer:
    count = question.get("count", 4)
    if not 1 <= count <= MAX_BOOK_PUZZLES:
        raise PuzzleError(
            f"a booklet made here has 1 to {MAX_BOOK_PUZZLES} puzzles; `skycage book` takes more"
        )
    title, paper = question.get("title", ""), question.get("paper", "a4")
    per_page, key = question.get("per_page", 4), question.get("key", True)
    deadline, puzzles = Deadline(question.seconds_left), []
    for puzzle in _generated(question, count):
        deadline.check()  # the generator's own limit is for each puzzle
        puzzles.append(puzzle)
    content = skycage.book(
        puzzles, title=title, paper=paper, per_page=per_page, key=key, timeout=question.seconds_left
    )
    return File(content, PICTURE_TYPES["pdf"])


class Route(NamedTuple):
    answer: Callable[[ApiRequest], Answer]
    keys: tuple[str, ...] = ("puzzle",)
    seconds: float = 10


_RECIPE = ("kind", "size", "level", "seed")
ROUTES = {
    "read": Route(read, ("text", "notation")),
    "view": Route(view),
    "audit": Route(audit),
    "check": Route(check),
    "candidates": Route(candidates),
    "hint": Route(hint),
    "explain": Route(explain, seconds=30),
    "generate": Route(generate, _RECIPE, 30),
    "export": Route(export, ("puzzle", "to")),
    "book": Route(book, (*_RECIPE, "count", "title", "paper", "per_page", "key"), 60),
}
