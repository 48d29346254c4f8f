"""The size of a page and its margins."""

import re
from typing import NamedTuple

from skycage.errors import PuzzleError
from skycage.render.layout import binding
from skycage.text.safe import short_repr

POINTS_PER_UNIT = {"in": 72.0, "cm": 72 / 2.54, "mm": 72 / 25.4}
OFFICE_PAPERS = {
    "a3": (841.89, 1190.55),
    "a4": (595.28, 841.89),
    "a5": (419.53, 595.28),
    "letter": (612.0, 792.0),
    "legal": (612.0, 1008.0),
    "tabloid": (792.0, 1224.0),
}
SHORTEST_SIDE, LONGEST_SIDE = 3 * 72, 50 * 72
# The least width and height that margins have to leave.
LEAST_ROOM = 2 * 72
OFFICE_MARGIN = 42
SMALLEST_CLUE, HAIRLINE = 6, 0.35  # on loose sheets
# Half an inch outside and 7/8 inch at the spine. On a page under 5 inches wide they shrink.
BOOK_MARGIN, GUTTER_RATIO = 36, 1.75

_NUMBER, _UNIT = r"(\d*\.?\d+)", "(in|cm|mm)"


class Paper(NamedTuple):
    """`gutter` is the margin at the spine, and `margin` that at the other three edges."""

    width: float
    height: float
    margin: float
    gutter: float
    is_bound: bool

    @property
    def smallest_type(self) -> float:
        return binding.SMALLEST_TYPE if self.is_bound else SMALLEST_CLUE

    @property
    def thinnest_line(self) -> float:
        return binding.THINNEST_LINE if self.is_bound else HAIRLINE


def paper_from(size: str, margins: str | None = None, may_be_bound: bool = True) -> Paper:
    """A trim size, such as `6x9in`, is for a bound book. Office paper is for loose sheets, and so
    is any size that is too large for a book."""
    name = "".join(str(size).lower().split())
    width, height = OFFICE_PAPERS.get(name) or _trim_size(name)
    is_bound = may_be_bound and name not in OFFICE_PAPERS and binding.is_trim_size(width, height)
    margin = min(BOOK_MARGIN if is_bound else OFFICE_MARGIN, width / 10, height / 10)
    gutter = GUTTER_RATIO * margin if is_bound else margin
    if margins is not None:
        margin, gutter = _margins(str(margins))
        if min(width - margin - gutter, height - 2 * margin) < LEAST_ROOM:
            raise PuzzleError(f"the margins {short_repr(margins)} leave under 2 inches to print on")
        if is_bound:
            binding.check_margins(margin, gutter, binding.FEWEST_PAGES)
    return Paper(width, height, margin, gutter, is_bound)


def _trim_size(name: str) -> tuple[float, float]:
    found = re.fullmatch(f"{_NUMBER}{_UNIT}?[x×]{_NUMBER}{_UNIT}", name.replace(",", "."))
    if not found:
        raise PuzzleError(
            f"the paper is {', '.join(OFFICE_PAPERS)} or a size such as 6x9in or 148x210mm, "
            f"not {short_repr(name)}"
        )
    width = float(found[1]) * POINTS_PER_UNIT[found[2] or found[4]]
    height = float(found[3]) * POINTS_PER_UNIT[found[4]]
    if min(width, height) < SHORTEST_SIDE or max(width, height) > LONGEST_SIDE:
        raise PuzzleError(
            f"each side of the paper has to be 3 to 50 inches (77 to 1270 mm), not {name}"
        )
    return width, height


def _margins(text: str) -> tuple[float, float]:
    pattern = f"{_NUMBER}{_UNIT}(?:,{_NUMBER}{_UNIT})?"
    if not (found := re.fullmatch(pattern, "".join(text.lower().split()))):
        raise PuzzleError(
            "margins are one length, or a second for the gutter, such as 15mm or 0.5in,0.75in, "
            f"not {short_repr(text)}"
        )
    margin = float(found[1]) * POINTS_PER_UNIT[found[2]]
    return margin, float(found[3]) * POINTS_PER_UNIT[found[4]] if found[3] else margin
