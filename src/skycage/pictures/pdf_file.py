"""From the bytes of a PDF to the pixels of its pages, with PDFium."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from threading import Lock

import pypdfium2
from pypdfium2 import raw as pdfium

from skycage.errors import ParseError
from skycage.pictures.raster import LONGEST_SIDE, Array

DAMAGED = "the PDF is cut off or damaged; save or download it again"
ENCRYPTED = "the PDF is encrypted; save a copy without its password, or take a screenshot"
# PDFium crashes if two threads use it at once, even for different files.
_PDFIUM = Lock()


class PdfFile:
    """It has at least one page, since a PDF of none is refused."""

    is_animated = False

    def __init__(self, data: bytes) -> None:
        self.data = data
        with _opened(data) as document:
            self.page_count = len(document)

    def pixels(self, number: int) -> Array:
        """A page, counted from 1, by row, column and colour."""
        if number > self.page_count:
            raise ParseError(f"there is no page {number}; the PDF has {self.page_count}")
        with _opened(self.data) as document:
            try:
                document.init_forms()  # or what was typed into form fields is not drawn
                page = document[number - 1]
                scale = LONGEST_SIDE / max(page.get_size())
                with closing(page.render(scale, rev_byteorder=True)) as bitmap:
                    pixels: Array = bitmap.to_numpy()[..., :3].copy()
            except (pypdfium2.PdfiumError, ValueError, ZeroDivisionError):
                # The last two come of a page that has no area.
                raise ParseError(f"page {number} of {DAMAGED}") from None
        return pixels


@contextmanager
def _opened(data: bytes) -> Iterator[pypdfium2.PdfDocument]:
    """Left to itself, pypdfium2 refuses a PDF of no pages with the error of some earlier file."""
    with _PDFIUM:
        if not (handle := pdfium.FPDF_LoadMemDocument64(data, len(data), None)):
            locks = (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)
            raise ParseError(ENCRYPTED if pdfium.FPDF_GetLastError() in locks else DAMAGED)
        with pypdfium2.PdfDocument(handle) as document:
            if not len(document):
                raise ParseError("the PDF has no pages")
            yield document
