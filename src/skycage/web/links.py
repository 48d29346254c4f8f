"""Share links: `#v1.`, then the puzzle's JSON, deflated (zlib) and in unpadded base64url."""

import base64
import re
import zlib

from skycage.errors import ParseError
from skycage.formats.lines import MAX_TEXT
from skycage.model import Puzzle
from skycage.writers import convert

_LINK = re.compile(r"(?:https?://[^\s#]*)?#v([0-9]+)\.(\S*)")
# The keys of `meta` that give the answer away.
_ANSWER_KEYS = ("solution", "steps")


def without_solution(puzzle: Puzzle) -> Puzzle:
    return puzzle.replace(meta={k: v for k, v in puzzle.meta.items() if k not in _ANSWER_KEYS})


def fragment(puzzle: Puzzle) -> str:
    """The part of a link after the page's address. It leaves out solution, entries and marks."""
    text = convert(without_solution(puzzle).replace(entries=(), marks=()), "json").rstrip()
    return "#v1." + base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unpacked(text: str) -> str:
    """The JSON in a link. Any other text is returned as it is."""
    if not (link := _LINK.fullmatch(text.strip())):
        return text
    if link[1] != "1":
        raise ParseError("this link was made by a later skycage; upgrade to open it")
    inflater = zlib.decompressobj()
    try:
        found = inflater.decompress(base64.urlsafe_b64decode(link[2] + "=="), MAX_TEXT).decode()
    except (ValueError, zlib.error):
        found = ""
    if not (found and inflater.eof):
        raise ParseError("this link is damaged or cut short; copy all of it")
    return found
