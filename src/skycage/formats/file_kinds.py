"""Telling pictures and PDFs from text, by the first bytes of a file.

`filetype` misses a PDF whose header is late, and takes a text such as "BM" for a bitmap.
"""

import re

# PDF viewers look this far for the header, which may follow a byte order mark or a mail's lines.
SIGNATURE_BYTES = 1024
PDF = re.compile(rb"(?s)(?:\xef\xbb\xbf)?\s*%PDF-|.{1,1015}?%PDF-[12]\.\d[ \t]*[\r\n%]")
HEIC = re.compile(rb"(?s)....ftyp(hei[cxms]|hev[cx]|m[is]f1(?!.{0,20}avif))")
SVG = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<[?!][^>]*>\s*)*<svg\b")
_OTHER_PICTURES = re.compile(
    rb"(?s)\x89PNG|RIFF....WEBP|GIF8[79]a"
    rb"|\xff\xd8\xff"  # JPEG
    rb"|BM....\0\0\0\0"  # BMP
    rb"|II[*+]\0|MM\0[*+]"  # TIFF and BigTIFF
    rb"|....ftyp(avi[fs]|mif1)"  # AVIF
)


def is_picture(start: bytes) -> bool:
    """Whether a file that starts with these bytes is a picture or a PDF."""
    return any(kind.match(start[:SIGNATURE_BYTES]) for kind in (PDF, HEIC, SVG, _OTHER_PICTURES))
