"""Telling pictures and PDFs from text, by the first bytes of a file."""

import re

SIGNATURE_BYTES = 32
PDF = re.compile(rb"\s*%PDF-")
HEIC = re.compile(rb"(?s)....ftyp(hei[cxms]|hev[cx]|m[is]f1(?!.*avif))")
_OTHER_PICTURES = re.compile(
    rb"(?s)\x89PNG|RIFF....WEBP|GIF8[79]a"
    rb"|\xff\xd8\xff"  # JPEG
    rb"|BM....\0\0\0\0"  # BMP
    rb"|II\*\0|MM\0\*"  # TIFF
    rb"|....ftyp(avi[fs]|mif1)"  # AVIF
)


def is_picture(start: bytes) -> bool:
    """Whether a file that starts with these bytes is a picture or a PDF."""
    return any(kind.match(start[:SIGNATURE_BYTES]) for kind in (PDF, HEIC, _OTHER_PICTURES))
