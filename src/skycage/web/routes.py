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
    warnings: tuple[str, ...] = ()


Answer = dict[str, Any] | File


def read(request: ApiRequest) -> Answer:
    """The first puzzle in a pasted text or a share link."""
    text = links.unpacked(request.required("text", str))
    found = records.split([text], request.optional("notation", str))
    readings = list(islice((each for record in found for each in records.readings(record)), 2))
    first, *more = readings
    if isinstance(first.outcome, ParseError):
        raise first.outcome
    notes = [*first.notes, *["the text goes on; only its first puzzle was read"] * len(more)]
    return {**views.view(first.outcome), "notation": first.notation, "notes": notes}


def view(request: ApiRequest) -> Answer:
    return views.view(request.puzzle())


def audit(request: ApiRequest) -> Answer:
    """What is wrong with a puzzle. A sound one is graded instead: its audit would be slow."""
    puzzle = request.puzzle()
    status = skycage.solve(puzzle, timeout=request.seconds_left).status
    report, level = skycage.Audit(complete=status == "unique"), None
    if status == "unique":
        with suppress(ExhaustedError):
            level = skycage.grade(puzzle, timeout=request.seconds_left).level
    elif status != "unknown":
        report = skycage.audit(puzzle, timeout=request.seconds_left)
    kept = ("ambiguous", "givens", "conflict", "suspects", "complete")
    return {"status": status, "level": level} | {key: to_json(getattr(report, key)) for key in kept}


def check(request: ApiRequest) -> Answer:
    return dict(to_json(skycage.check(request.puzzle(), timeout=request.seconds_left)))


def candidates(request: ApiRequest) -> Answer:
    return {"candidates": skycage.candidates(request.puzzle())}


def hint(request: ApiRequest) -> Answer:
    puzzle = request.puzzle()
    found = skycage.hint(puzzle, timeout=request.seconds_left)
    steps = views.drawn_steps(puzzle, found.steps, Deadline(request.seconds_left), played=True)
    return {**to_json(found), "steps": list(steps)}


def explain(request: ApiRequest) -> Answer:
    puzzle = request.puzzle()
    found = skycage.explain(puzzle, timeout=request.seconds_left)
    steps = views.drawn_steps(puzzle, found.steps, Deadline(request.seconds_left), played=False)
    return {"status": found.status, "steps": list(steps)}


def _generated(request: ApiRequest, count: int) -> Iterator[Puzzle]:
    return skycage.generate(
        request.required("kind", str),
        size=request.get("size", 6),
        level=request.optional("level", str),
        count=count,
        seed=request.optional("seed", int),
        timeout=request.seconds_left,
    )


def generate(request: ApiRequest) -> Answer:
    (puzzle,) = _generated(request, 1)
    return views.view(links.without_solution(puzzle))


def export(request: ApiRequest) -> Answer:
    puzzle, to = request.puzzle(), request.required("to", str)
    if to in PICTURE_TYPES:
        return File(skycage.draw(puzzle, to), PICTURE_TYPES[to])
    return {"text": links.fragment(puzzle) if to == "link" else skycage.convert(puzzle, to)}


def book(request: ApiRequest) -> Answer:
    count = request.get("count", 4)
    if not 1 <= count <= MAX_BOOK_PUZZLES:
        raise PuzzleError(
            f"a booklet made here has 1 to {MAX_BOOK_PUZZLES} puzzles; `skycage book` takes more"
        )
    title, paper = request.get("title", ""), request.get("paper", "a4")
    per_page, key = request.get("per_page", 4), request.get("key", True)
    deadline, puzzles = Deadline(request.seconds_left), []
    for puzzle in _generated(request, count):
        deadline.check()  # the generator's own limit is for each puzzle
        puzzles.append(puzzle)
    content = skycage.book(
        puzzles, title=title, paper=paper, per_page=per_page, key=key, timeout=request.seconds_left
    )
    return File(content, PICTURE_TYPES["pdf"])


class Route(NamedTuple):
    """The function that answers, the keys that the body may have, and the time limit."""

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
