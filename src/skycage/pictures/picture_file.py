"""From the bytes of a picture file to pixels, with Pillow."""

import ctypes
import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from io import BytesIO
from math import ceil

import numpy as np
from PIL import ExifTags, Image, ImageOps, _imaging

from skycage.errors import ParseError
from skycage.formats.file_kinds import is_heic
from skycage.pictures.raster import LONGEST_SIDE, Array

MAX_PIXELS = 100_000_000
FORMATS: tuple[str, ...] = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")
DAMAGED = "the picture is cut off or damaged; save or download it again"
TOO_LARGE = f"the picture has more than {MAX_PIXELS // 10**6} megapixels; make it smaller"
BAND_ROWS = 256  # of the reduced picture; working in bands spares a second whole copy
HALF = 128  # of full opacity or brightness
ALL_BUT_FEW = 20  # ink is of one shade if that is this many times as common as the other


class PictureFile:
    """A TIFF or a HEIC may have several pages. The other images in a JPEG are only previews."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        with _opened(data) as image:
            self.page_count = 1 if image.format == "MPO" else getattr(image, "n_frames", 1)
            self.is_animated = image.format not in ("TIFF", "HEIF")

    def pixels(self, number: int) -> Array:
        """A page upright and within LONGEST_SIDE, by row, column and colour."""
        with _opened(self.data) as image:
            image.seek(number - 1)
            if image.width * image.height > MAX_PIXELS:
                raise ParseError(TOO_LARGE)
            image.draft("RGB", _reduced_size(image))  # a JPEG can be decoded at a smaller size
            small = _reduced(image)
            with suppress(Exception):  # damaged tags do not spoil the pixels
                tag = ExifTags.Base.Orientation
                small.getexif()[tag] = image.getexif()[tag]
                small = ImageOps.exif_transpose(small)
            return np.asarray(small)


@contextmanager
def _opened(data: bytes) -> Iterator[Image.Image]:
    _silence_tiff_errors()
    formats = FORMATS
    if is_heic(data):
        import pi_heif

        pi_heif.register_heif_opener()
        formats = ("HEIF",)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about size, which is checked here, and odd metadata
            yield Image.open(BytesIO(data), formats=formats)
    except (ParseError, MemoryError):
        raise
    except Image.DecompressionBombError:
        raise ParseError(TOO_LARGE) from None
    except Exception as error:  # Pillow's decoders have no one error for a damaged file
        raise ParseError(DAMAGED) from error


@cache
def _silence_tiff_errors() -> None:
    """A damaged TIFF raises an error, but Pillow and libtiff also print one of their own."""
    logging.getLogger("PIL.TiffImagePlugin").addHandler(logging.NullHandler())
    with suppress(AttributeError, OSError):  # not every build of Pillow exposes libtiff
        ctypes.CDLL(_imaging.__file__).TIFFSetErrorHandler(None)


def _reduction(image: Image.Image) -> int:
    return ceil(max(image.size) / LONGEST_SIDE)


def _reduced_size(image: Image.Image) -> tuple[int, int]:
    factor = _reduction(image)
    return ceil(image.width / factor), ceil(image.height / factor)


def _reduced(image: Image.Image) -> Image.Image:
    small, factor = Image.new("RGB", _reduced_size(image)), _reduction(image)
    backdrop = _backdrop(image)
    for number, band in enumerate(_in_bytes(image, BAND_ROWS * factor)):
        small.paste(_on(backdrop, band).reduce(factor), (0, number * BAND_ROWS))
    return small


def _bands(image: Image.Image, rows: int) -> Iterator[Image.Image]:
    for top in range(0, image.height, rows):
        yield image.crop((0, top, image.width, min(top + rows, image.height)))


def _in_bytes(image: Image.Image, rows: int) -> Iterator[Image.Image]:
    """Bands of 8-bit pixels. Deeper greys have no fixed white, so their lightest becomes white."""
    if not image.mode.startswith(("I", "F")):
        return _bands(image, rows)
    scale = np.float32(255 / (max(np.asarray(band).max() for band in _bands(image, rows)) or 1))
    scaled = (np.rint(scale * np.asarray(band)).clip(0, 255) for band in _bands(image, rows))
    return (Image.fromarray(shades.astype(np.uint8)) for shades in scaled)


def _backdrop(image: Image.Image) -> str:
    """The colour to put behind a transparent picture: one on which the ink at its edges shows."""
    light = dark = 0
    for band in _bands(image, BAND_ROWS) if image.has_transparency_data else ():
        shades, opacity = np.moveaxis(np.asarray(band.convert("RGBA").convert("LA")), -1, 0)
        is_ink = opacity >= HALF
        at_edges = shades[:, 1:][is_ink[:, 1:] & ~is_ink[:, :-1]]
        light, dark = light + (at_edges >= HALF).sum(), dark + (at_edges < HALF).sum()
    return (
        "white"
        if light <= dark / ALL_BUT_FEW
        else "black"
        if dark <= light / ALL_BUT_FEW
        else "grey"
    )


def _on(backdrop: str, image: Image.Image) -> Image.Image:
    if image.has_transparency_data:
        image = Image.alpha_composite(
            Image.new("RGBA", image.size, backdrop), image.convert("RGBA")
        )
    return image.convert("RGB")
