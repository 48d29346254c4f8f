"""The puzzles in a picture file or a PDF. NumPy is imported only once it is known to be there."""

from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from io import BufferedIOBase, BytesIO
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple, Protocol

from skycage.errors import ParseError, out_of_memory
from skycage.formats import file_kinds
from skycage.formats.stamp import Stamp, stamp_in
from skycage.model import Puzzle
from skycage.model.examples import is_example
from skycage.pictures import stamped
from skycage.pictures.answers import EXAMPLE, is_full
from skycage.pictures.results import Listener, PictureReading
from skycage.text.wording import said

if TYPE_CHECKING:
    from skycage.pictures.raster import Array

MAX_BYTES = 400 * 10**6
MAX_PAGES = 500
NO_EXTRA = (
    "reading a picture needs numpy, pi-heif and pypdfium2; install skycage again with [pictures] "
    'after its name or path, as in: pip install ".[pictures]"'
)
FOREIGN_SVG = "only an SVG that skycage 1.2 or later drew can be read; save this one as a PNG"
NOT_DRAWN = "there is only a title, rules, notes or answers"


class PagedFile(Protocol):
    """A PDF or a picture. The frames of an animation are pages that are read only on request."""

    page_count: int
    is_animated: bool

    def pixels(self, number: int) -> "Array": ...


class _Page(NamedTuple):
    """What one page gave. A single picture has no `number`. `cause` says why it gave no grid."""

    number: int | None
    readings: Sequence[PictureReading] = ()
    notes: Sequence[str] = ()
    cause: str = ""


def readings_in(
    stream: BufferedIOBase, page: int | None, listener: Listener
) -> Iterator[tuple[int | None, PictureReading]]:
    """Each puzzle, with its page if the file has pages. There is at least one, or an error."""
    try:
        data = _picture_bytes(stream)
        stamp, is_svg = stamp_in(data), file_kinds.is_svg(data)
        if stamp and (stamp.is_sealed or is_svg):
            yield from _told(_stamped_pages(stamp, page), listener)
        elif is_svg:
            raise ParseError(FOREIGN_SVG)
        else:
            yield from _told(_seen_pages(data, page, stamp, listener), listener)
    except MemoryError as error:
        raise out_of_memory(error) from None


def _told(
    pages: Iterator[_Page], listener: Listener
) -> Iterator[tuple[int | None, PictureReading]]:
    """The pages' puzzles. Pages without any are held back, so that a run of them gets one note."""
    empty: list[_Page] = []
    has_puzzle = False
    for page in pages:
        if page.cause:
            empty.append(page)
            continue
        _tell_of(empty, listener)
        empty, has_puzzle = [], has_puzzle or bool(page.readings)
        yield from ((page.number, reading) for reading in page.readings)
        for note in page.notes:
            listener.passed_over(_span([page]), note)
    if not has_puzzle and len(empty) == 1:
        raise ParseError(empty[0].cause)
    _tell_of(empty, listener)
    if not has_puzzle:
        raise ParseError(f"no Calcudoku or Towers puzzle was found on its {len(empty)} pages")


def _tell_of(empty: Sequence[_Page], listener: Listener) -> None:
    for cause, run in groupby(empty, lambda page: page.cause):
        listener.passed_over(_span(list(run)), f"passed over: {cause}")


def _span(pages: Sequence[_Page]) -> range | None:
    first, last = pages[0].number, pages[-1].number
    return range(first, last + 1) if first and last else None


def _numbers(page: int | None, count: int | None) -> Sequence[int | None]:
    """The pages to read, of `count`. That is None for a single picture."""
    if page and page > (count or 1):
        whole = f"the file has {count}" if count else "this is one picture, not a PDF"
        raise ParseError(f"there is no page {page}; {whole}")
    return [None] if count is None else [page] if page else range(1, count + 1)


def _stamped_pages(stamp: Stamp, page: int | None) -> Iterator[_Page]:
    for number in _numbers(page, stamp.page_count):
        readings = list(stamped.readings_on(stamp, number))
        yield _Page(number, readings, cause="" if readings else NOT_DRAWN)


def _seen_pages(
    data: bytes, page: int | None, stamp: Stamp | None, listener: Listener
) -> Iterator[_Page]:
    file = _opened(data)
    has_pages = file.page_count > 1 or file_kinds.is_pdf(data)
    numbers = _numbers(page, file.page_count if has_pages else None)
    if file.is_animated and len(numbers) > 1:
        numbers = [1]
        listener.passed_over(range(2, file.page_count + 1), "passed over: the rest of an animation")
    if len(numbers) > MAX_PAGES:
        raise ParseError(
            f"the file has {len(numbers):,} pages, and at most {MAX_PAGES} are read at once; "
            "split it, or give `skycage read` one --page"
        )
    earlier: list[Puzzle] = []
    held: list[_Page] = []  # examples, which are puzzles only if the file has no others
    for done, number in enumerate(numbers, 1):
        seen = _seen_page(file, number, earlier, stamp)
        listener.reached(done, len(numbers))
        puzzles = [reading.puzzle for reading in seen.readings]
        if not earlier and (held or puzzles) and all(is_full(p) and is_example(p) for p in puzzles):
            held.append(seen)
            continue
        yield from (_Page(each.number, cause=each.cause or said(EXAMPLE)) for each in held)
        held, earlier = [], earlier + puzzles
        yield seen
    yield from held


def _seen_page(
    file: PagedFile, number: int | None, earlier: Sequence[Puzzle], stamp: Stamp | None
) -> _Page:
    from skycage.pictures.reader import read_pixels

    try:
        found, notes = read_pixels(file.pixels(number or 1), earlier=earlier)
    except ParseError as error:
        return _Page(number, cause=error.cause)
    readings = [each.reading for each in found]
    if stamp:
        readings = [stamped.with_stamped_rules(reading, stamp) for reading in readings]
    return _Page(number, readings, notes)


def _picture_bytes(stream: BufferedIOBase) -> bytes:
    """The whole file, if it is of a kind that can be read here."""
    start = stream.read(file_kinds.SIGNATURE_BYTES)
    if not file_kinds.is_picture(start):
        raise ParseError(
            "this is not a picture or a PDF; skycage reads JPEG, PNG, HEIC, WebP and PDF files"
        )
    content, piece = BytesIO(), start
    while piece:  # in pieces, since one read of MAX_BYTES would set that much memory aside
        content.write(piece)
        if content.tell() > MAX_BYTES:
            raise ParseError(f"the file is over {MAX_BYTES // 10**6} MB; save a smaller copy")
        piece = stream.read(2**20)
    return content.getvalue()


def _opened(data: bytes) -> PagedFile:
    is_pdf, is_heic = file_kinds.is_pdf(data), file_kinds.is_heic(data)
    needed = ["numpy", *["pypdfium2"] * is_pdf, *["pi_heif"] * is_heic]
    if not all(map(find_spec, needed)):
        raise ParseError(NO_EXTRA)
    if is_pdf:
        from skycage.pictures.pdf_file import PdfFile

        return PdfFile(data)
    from skycage.pictures.picture_file import PictureFile

    return PictureFile(data)
