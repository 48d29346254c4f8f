"""Telling pictures and PDFs from text, by the first bytes of a file.

`filetype` misses a PDF whose header is late, and takes a text such as "BM" for a bitmap.
"""

import re

# PDF viewers look this far for the header, which may follow a byte order mark or a mail's lines.
SIGNATURE_BYTES = 1024
_PDF = rb"(?s)(?:\xef\xbb\xbf)?\s*%PDF-|.{1,1015}?%PDF-[12]\.\d[ \t]*[\r\n%]"
_HEIC = rb"(?s)....ftyp(hei[cxms]|hev[cx]|m[is]f1(?!.{0,20}avif))"
_SVG = rb"(?:\xef\xbb\xbf)?\s*(?:<[?!][^>]*>\s*)*<svg\b"
_OTHER_PICTURES = (
    rb"(?s)\x89PNG|RIFF....WEBP|GIF8[79]a"
    rb"|\xff\xd8\xff"  # JPEG
    rb"|BM....\0\0\0\0"  # BMP
    rb"|II[*+]\0|MM\0[*+]"  # TIFF and BigTIFF
    rb"|....ftyp(avi[fs]|mif1)"  # AVIF
)


# Each looks for a plain piece first, so that a text does not wait for the pattern to be compiled.
def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:SIGNATURE_BYTES] and bool(re.match(_PDF, data))


def is_heic(data: bytes) -> bool:
    return data[4:8] == b"ftyp" and bool(re.match(_HEIC, data))


def is_svg(data: bytes) -> bool:
    return b"<svg" in data[:SIGNATURE_BYTES] and bool(re.match(_SVG, data))


def is_picture(data: bytes) -> bool:
    """Whether a file that starts with these bytes is a picture or a PDF."""
    start = data[:SIGNATURE_BYTES]
    return (
        is_pdf(start) or is_heic(start) or is_svg(start) or bool(re.match(_OTHER_PICTURES, start))
    )
