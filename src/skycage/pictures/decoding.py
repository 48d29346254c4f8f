"""From a file's bytes to pixels. Only this module needs Pillow and PDFium."""

import warnings
from collections.abc import Iterator
from io import BytesIO
from math import ceil

import numpy as np
from PIL import Image, ImageOps

from skycage.errors import ParseError
from skycage.pictures.raster import Array

MAX_PIXELS = 100_000_000
LONGEST_SIDE = 2600  # a larger picture is reduced: its clues are still clear, and it is read sooner
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")
DAMAGED = "the {} is cut off or damaged; save or download it again"
TOO_LARGE = f"the picture has more than {MAX_PIXELS // 10**6} megapixels; make it smaller"


def picture_pixels(data: bytes) -> Array:
    """The picture upright, by row, column and colour."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about size, which is checked here, and odd metadata
            image = Image.open(BytesIO(data), formats=FORMATS)
            if image.width * image.height > MAX_PIXELS:
                raise ParseError(TOO_LARGE)
            factor = ceil(max(image.size) / LONGEST_SIDE)
            image.draft("RGB", (ceil(image.width / factor), ceil(image.height / factor)))
            small = _reduced(image)
            small.info["exif"] = image.getexif().tobytes()
            return np.asarray(ImageOps.exif_transpose(small))
    except ParseError:
        raise
    except Image.DecompressionBombError:
        raise ParseError(TOO_LARGE) from None
    except (OSError, SyntaxError, ValueError, EOFError):  # Pillow's decoders raise all of these
        raise ParseError(DAMAGED.format("picture")) from None


def _reduced(image: Image.Image) -> Image.Image:
    """The image in RGB and within LONGEST_SIDE. Working in bands spares a second whole copy."""
    factor = ceil(max(image.size) / LONGEST_SIDE)
    small = Image.new("RGB", (ceil(image.width / factor), ceil(image.height / factor)))
    for top in range(0, image.height, 256 * factor):
        band = image.crop((0, top, image.width, min(top + 256 * factor, image.height)))
        small.paste(_as_rgb(band).reduce(factor), (0, top // factor))
    return small


def _as_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16 bits of grey, which Pillow would clip and not scale
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")


def pdf_pages(data: bytes, page: int | None) -> Iterator[tuple[int, Array]]:
    """The number and pixels of one page, counted from 1, or of every page."""
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(data) as document:
            count = len(document)
            if page is not None and page > count:
                raise ParseError(f"there is no page {page}; the PDF has {count}")
            for number in range(1, count + 1) if page is None else [page]:
                sheet = document[number - 1]
                bitmap = sheet.render(LONGEST_SIDE / max(sheet.get_size()), rev_byteorder=True)
                pixels = bitmap.to_numpy()[..., :3].copy()
                sheet.close()
                yield number, pixels
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            cause = "the PDF is encrypted; save a copy without its password, or take a screenshot"
            raise ParseError(cause) from None
        raise ParseError(DAMAGED.format("PDF")) from None
