"""From the bytes of a text file to its text."""

from collections.abc import Iterator
from io import BufferedIOBase

from skycage.errors import ParseError

PIECE_BYTES = 2**16
LONGEST_LINE_BYTES = 2**22
UTF_16_MARKS = (b"\xff\xfe", b"\xfe\xff")
NOT_TEXT = "this is not a text file, or not a whole one; save it as text in UTF-8"


def as_text(content: bytes) -> str:
    try:
        return content.decode().removeprefix("\ufeff")
    except UnicodeDecodeError:
        from ftfy import guess_bytes  # UTF-8 is spared the 50 ms that this takes to import

    try:
        return guess_bytes(content)[0]
    except UnicodeDecodeError:
        raise ParseError(NOT_TEXT) from None


def decoded(stream: BufferedIOBase) -> Iterator[str]:
    """The stream's text, in whole lines as they arrive. UTF-16 can be decoded only all at once."""
    while piece := stream.read1(PIECE_BYTES):
        if piece.startswith(UTF_16_MARKS):
            piece += stream.read()
        elif not piece.endswith((b"\n", b"\r")):
            piece += stream.readline(LONGEST_LINE_BYTES)
        yield as_text(piece)
