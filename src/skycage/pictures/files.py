"""The puzzles in a picture file or a PDF. NumPy is imported only once it is known to be there."""

from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from io import BufferedIOBase, BytesIO
from typing import TYPE_CHECKING

from skycage import file_kinds
from skycage.errors import ParseError, out_of_memory
from skycage.pictures.answers import is_later_answer
from skycage.pictures.results import NoPuzzleError, PictureReading

if TYPE_CHECKING:
    from skycage.pictures.raster import Array

Pages = Iterable[tuple[int | None, "Array"]]  # a picture is one page, which has no number

MAX_BYTES = 400 * 10**6
HEIC = (
    "this is a HEIC picture; convert it to JPEG first, as with `sips -s format jpeg in.heic --out "
    "out.jpg` on macOS, `heif-convert in.heic out.jpg` on Linux, or Save as in Windows Photos"
)
NO_EXTRA = (
    "reading a picture needs numpy and pypdfium2; install skycage again with [pictures] after its "
    'name or path, as in: pip install ".[pictures]"'
)


def readings_in(
    stream: BufferedIOBase, page: int | None = None
) -> Iterator[tuple[int | None, PictureReading]]:
    """Each puzzle, with its page if the file is a PDF. There is at least one, or an error."""
    try:
        yield from _readings_on(_pages(_picture_bytes(stream), page))
    except MemoryError as error:
        raise out_of_memory(error) from None


def _readings_on(pages: Pages) -> Iterator[tuple[int | None, PictureReading]]:
    from skycage.pictures.reader import read_pixels

    earlier: list[PictureReading] = []
    causes = []  # not the errors themselves, whose tracebacks would keep every page's pixels
    for number, pixels in pages:
        try:
            readings = [found.reading for found in read_pixels(pixels)]
        except NoPuzzleError as refusal:
            causes.append(refusal.cause)
            continue
        readings = [reading for reading in readings if not is_later_answer(reading, earlier)]
        earlier += readings
        yield from ((number, reading) for reading in readings)
    if not earlier:
        on_no_page = f"no Calcudoku or Towers puzzle was found on its {len(causes)} pages"
        raise ParseError(causes[0] if len(causes) == 1 else on_no_page)


def _picture_bytes(stream: BufferedIOBase) -> bytes:
    """The whole file, if it is of a kind that can be read here."""
    start = stream.read(file_kinds.SIGNATURE_BYTES)
    if not file_kinds.is_picture(start):
        raise ParseError(
            "this is not a picture or a PDF; skycage reads JPEG, PNG, WebP and PDF files"
        )
    if file_kinds.HEIC.match(start):
        raise ParseError(HEIC)
    if not find_spec("numpy") or (file_kinds.PDF.match(start) and not find_spec("pypdfium2")):
        raise ParseError(NO_EXTRA)
    content, piece = BytesIO(), start
    while piece:  # in pieces, since one read of MAX_BYTES would set that much memory aside
        content.write(piece)
        if content.tell() > MAX_BYTES:
            raise ParseError(f"the file is over {MAX_BYTES // 10**6} MB; save a smaller copy")
        piece = stream.read(2**20)
    return content.getvalue()


def _pages(data: bytes, page: int | None) -> Pages:
    if file_kinds.PDF.match(data):
        from skycage.pictures.pdf_file import page_count, page_pixels

        numbers = [page] if page else range(1, page_count(data) + 1)
        return ((number, page_pixels(data, number)) for number in numbers)
    if page not in (None, 1):
        raise ParseError(f"there is no page {page}; this is one picture, not a PDF")
    from skycage.pictures.picture_file import picture_pixels

    return [(None, picture_pixels(data))]
