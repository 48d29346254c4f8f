"""The puzzles in a picture file or a PDF. NumPy is imported only once it is known to be there."""

from collections.abc import Iterator
from importlib.util import find_spec
from io import BufferedIOBase
from typing import TYPE_CHECKING

from skycage import file_kinds
from skycage.errors import ParseError
from skycage.pictures.results import NoPuzzleError, PictureReading, is_full, is_solution_of

if TYPE_CHECKING:
    from skycage.pictures.raster import Array

MAX_BYTES = 400 * 10**6
HEIC = (
    "this is a HEIC picture; convert it to JPEG first, as with `sips -s format jpeg in.heic --out "
    "out.jpg` on macOS or `heif-convert in.heic out.jpg` on Linux"
)
NO_EXTRA = 'reading a picture needs an extra; in the project folder run: pip install ".[pictures]"'


def readings_in(
    stream: BufferedIOBase, page: int | None = None
) -> Iterator[tuple[int | None, PictureReading]]:
    """Each puzzle, with its page if the file is a PDF. There is at least one, or an error."""
    pages = _pages(stream, page)
    from skycage.pictures.reader import read_pixels

    earlier: list[PictureReading] = []
    refusals = []
    for number, pixels in pages:
        try:
            readings = [found.reading for found in read_pixels(pixels)]
        except NoPuzzleError as refusal:
            refusals.append(refusal)
            continue
        for reading in readings:
            puzzle = reading.puzzle
            if not (is_full(puzzle) and any(is_solution_of(r.puzzle, puzzle) for r in earlier)):
                earlier.append(reading)
                yield number, reading
    if len(refusals) > 1 and not earlier:
        raise ParseError(f"no Calcudoku or Towers puzzle was found on its {len(refusals)} pages")
    if not earlier:
        raise ParseError(refusals[0].cause if refusals else "the PDF has no pages")


def _pages(stream: BufferedIOBase, page: int | None) -> Iterator[tuple[int | None, "Array"]]:
    start = stream.read(file_kinds.SIGNATURE_BYTES)
    if not file_kinds.is_picture(start):
        raise ParseError(
            "this is not a picture or a PDF; skycage reads JPEG, PNG, WebP and PDF files"
        )
    if file_kinds.HEIC.match(start):
        raise ParseError(HEIC)
    if not find_spec("numpy") or (file_kinds.PDF.match(start) and not find_spec("pypdfium2")):
        raise ParseError(NO_EXTRA)
    data = start + stream.read(MAX_BYTES)
    if len(data) > MAX_BYTES:
        raise ParseError(f"the file is larger than {MAX_BYTES // 10**6} MB; save a smaller copy")
    from skycage.pictures import decoding

    if file_kinds.PDF.match(start):
        return decoding.pdf_pages(data, page)
    if page not in (None, 1):
        raise ParseError(f"there is no page {page}; this is one picture, not a PDF")
    return iter([(None, decoding.picture_pixels(data))])
