"""Picture files and PDFs: telling them from text, and reading the puzzles in them.

Every command asks `is_picture`, so NumPy and the decoders are imported only once it says yes.
"""

import re
from collections.abc import Iterator
from importlib.util import find_spec
from io import BufferedIOBase
from typing import TYPE_CHECKING

from skycage.errors import ParseError
from skycage.pictures.results import NoPuzzleError, PictureReading, is_solution_of

if TYPE_CHECKING:
    from skycage.pictures.raster import Array

SIGNATURE_BYTES = 32
MAX_BYTES = 400 * 10**6
_PDF = re.compile(rb"\s*%PDF-")
_HEIC = re.compile(rb"(?s)....ftyp(hei[cxms]|hev[cx]|m[is]f1(?!.*avif))")
_PICTURE = re.compile(
    rb"(?s)\x89PNG|\xff\xd8\xff|RIFF....WEBP|GIF8[79]a|BM....\0\0\0\0|II\*\0|MM\0\*|....ftyp(avi[fs]|mif1)"
)
HEIC = (
    "this is a HEIC picture; convert it to JPEG first, as with `sips -s format jpeg in.heic --out "
    "out.jpg` on macOS or `heif-convert in.heic out.jpg` on Linux"
)
NO_EXTRA = 'reading a picture needs an extra; in the project folder run: pip install ".[pictures]"'


def is_picture(start: bytes) -> bool:
    """Whether a file that starts with these bytes is a picture or a PDF."""
    return any(kind.match(start[:SIGNATURE_BYTES]) for kind in (_PDF, _HEIC, _PICTURE))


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
            if not any(is_solution_of(other.puzzle, reading.puzzle) for other in earlier):
                earlier.append(reading)
                yield number, reading
    if len(refusals) > 1 and not earlier:
        raise ParseError(f"no Calcudoku or Towers puzzle was found on its {len(refusals)} pages")
    if not earlier:
        raise ParseError(refusals[0].cause if refusals else "the PDF has no pages")


def _pages(stream: BufferedIOBase, page: int | None) -> Iterator[tuple[int | None, "Array"]]:
    start = stream.read(SIGNATURE_BYTES)
    if not is_picture(start):
        raise ParseError(
            "this is not a picture or a PDF; skycage reads JPEG, PNG, WebP and PDF files"
        )
    if _HEIC.match(start):
        raise ParseError(HEIC)
    if not find_spec("numpy") or (_PDF.match(start) and not find_spec("pypdfium2")):
        raise ParseError(NO_EXTRA)
    data = start + stream.read(MAX_BYTES)
    if len(data) > MAX_BYTES:
        raise ParseError(f"the file is larger than {MAX_BYTES // 10**6} MB; save a smaller copy")
    from skycage.pictures import decoding

    if _PDF.match(start):
        return decoding.pdf_pages(data, page)
    if page not in (None, 1):
        raise ParseError(f"there is no page {page}; this is one picture, not a PDF")
    return iter([(None, decoding.picture_pixels(data))])
