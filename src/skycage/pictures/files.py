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
        readings = [reading for reading in readings if not _is_answer(reading, earlier)]
        earlier += readings
        yield from ((number, reading) for reading in readings)
    if len(refusals) > 1 and not earlier:
        raise ParseError(f"no Calcudoku or Towers puzzle was found on its {len(refusals)} pages")
    if not earlier:
        raise ParseError(refusals[0].cause if refusals else "the PDF has no pages")


def _is_answer(reading: PictureReading, earlier: list[PictureReading]) -> bool:
    """A full grid after the puzzles is an answer, even one that is too small to be read right."""
    if not (earlier and is_full(reading.puzzle)):
        return False
    solves_one = (is_solution_of(other.puzzle, reading.puzzle) for other in earlier)
    return reading.status != "unique" or any(solves_one)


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
