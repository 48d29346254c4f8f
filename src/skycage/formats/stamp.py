"""The stamp: the puzzles of a picture that skycage drew, kept in the picture's metadata.

A stamp is `skycage1.`, eight hexadecimal digits, a dot, and JSON in zlib and base64url. The digits
are its seal, a CRC-32 of the rest of the file. While that matches, the file shows just what its
stamp says. Once the file has been cropped, written on or rearranged, the stamp is only a hint.
"""

import base64
import json
import re
import zlib
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from skycage.formats import json_format
from skycage.model import Puzzle
from skycage.model.puzzle import shared

MAX_UNPACKED = 2**26
_STAMP = re.compile(rb"skycage1\.([0-9a-f]{8})\.([\w-]{40,}+)\.")
_MOST_LOOKALIKES = 20
# A PNG has its own checksum after the stamp, which changes with the seal.
_UNSEALED_BYTES = 4


class Drawn(NamedTuple):
    """A puzzle, on a `page` if in a PDF. The solution itself is never kept, even if it is shown."""

    puzzle: Puzzle
    page: int | None = None
    shows_solution: bool = False


class Stamp(NamedTuple):
    drawn: Sequence[Drawn]
    page_count: int | None
    is_sealed: bool


def stamp_text(drawn: Sequence[Drawn], page_count: int | None = None) -> str:
    """A stamp to put in a file, which is then given to `sealed`."""
    listed = [[json_format.to_object(_kept(each)), *each[1:]] for each in drawn]
    text = json.dumps({"drawn": listed, "pages": page_count}, separators=(",", ":"))
    data = base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")
    return f"skycage1.{0:08x}.{data}."


def _kept(drawn: Drawn) -> Puzzle:
    puzzle = shared(drawn.puzzle)
    return puzzle.replace(entries=()) if drawn.shows_solution else puzzle


def sealed(file: bytes, stamp: str) -> bytes:
    found = _STAMP.match(file, file.index(stamp.encode()))
    assert found
    return file[: found.start(1)] + _seal(file, found) + file[found.end(1) :]


def _seal(file: bytes, stamp: re.Match[bytes]) -> bytes:
    rest = file[: stamp.start()] + file[stamp.end() + _UNSEALED_BYTES :]
    return b"%08x" % zlib.crc32(rest.replace(b"\r", b""))  # an SVG may get Windows's line ends


def stamp_in(file: bytes) -> Stamp | None:
    """A damaged stamp counts as none."""
    candidates = list(islice(_STAMP.finditer(file), _MOST_LOOKALIKES))  # a title may look like one
    if not candidates:
        return None
    intact = [each for each in candidates if each[1] == _seal(file, each)]
    stamp = (intact or candidates)[-1]
    try:
        packed = base64.urlsafe_b64decode(stamp[2] + b"=" * (-len(stamp[2]) % 4))
        found = json.loads(zlib.decompressobj().decompress(packed, MAX_UNPACKED))
        drawn = [
            Drawn(json_format.from_object(puzzle), page and int(page), bool(shows_solution))
            for puzzle, page, shows_solution in found["drawn"]
        ]
        page_count = found["pages"] and int(found["pages"])
    except (ValueError, TypeError, LookupError, ArithmeticError, RecursionError, zlib.error):
        return None
    return Stamp(drawn, page_count, bool(intact)) if drawn else None
