"""The route that reads puzzles from a text, a file or a share link."""

from io import BytesIO
from itertools import islice
from typing import Any

from skycage.analysis.advice import about_order
from skycage.deadline import Deadline
from skycage.errors import ParseError
from skycage.formats import records
from skycage.formats.json_format import to_object
from skycage.formats.lines import decoded
from skycage.formats.notation import Reading
from skycage.web import views
from skycage.web.api_request import ApiRequest

MAX_LISTED_PUZZLES = 500


def read(request: ApiRequest) -> dict[str, Any]:
    """The first puzzle in a text, a file or a share link; or, with `all`, each of them."""
    found = records.split([_text(request)], request.optional("notation", str))
    readings = (each for record in found for each in records.readings(record))
    deadline = Deadline(request.seconds_left)
    if request.get("all", False):
        listed = [_listed(reading, deadline) for reading in islice(readings, MAX_LISTED_PUZZLES)]
        return {"readings": listed, "complete": next(readings, None) is None}
    first, *more = islice(readings, 2)
    if isinstance(first.outcome, ParseError):
        raise first.outcome
    answer = _listed(first, deadline) | views.view(first.outcome)
    answer["notes"] += ["the text goes on; only its first puzzle was read"] * len(more)
    return answer


def _text(request: ApiRequest) -> str:
    """A `file` comes as bytes in base64, so that its encoding is found as the command finds it."""
    if request.fields.get("file") is None:
        return request.required("text", str)
    return "".join(decoded(BytesIO(request.binary("file"))))


def _listed(reading: Reading, deadline: Deadline) -> dict[str, Any]:
    if isinstance(reading.outcome, ParseError):
        return {"error": str(reading.outcome)}
    notes = [*reading.notes, *about_order(reading.outcome, reading.guessed_order, deadline)]
    return {"puzzle": to_object(reading.outcome), "notation": reading.notation, "notes": notes}
