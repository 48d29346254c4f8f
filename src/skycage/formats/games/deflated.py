"""The data of a link that is compressed and then written in base64."""

import base64
import zlib
from urllib.parse import unquote

from skycage.errors import ParseError
from skycage.formats.lines import MAX_TEXT, Token

_TO_STANDARD_ALPHABET = str.maketrans("-_", "+/")


def inflated(data: Token, link_name: str, *, has_header: bool) -> str:
    """The text in the data, which may be no longer than any other puzzle's text.

    Either alphabet of base64 is read, padded or not. `has_header` tells zlib from raw deflate.
    """
    inflater = zlib.decompressobj(zlib.MAX_WBITS if has_header else -zlib.MAX_WBITS)
    try:
        packed = base64.b64decode(unquote(data.text).translate(_TO_STANDARD_ALPHABET) + "==")
        text = inflater.decompress(packed, MAX_TEXT + 1)
    except (ValueError, zlib.error):
        raise damaged(data, link_name) from None
    if len(text) > MAX_TEXT:
        raise data.error(f"this {link_name} is damaged: it unpacks to more than 1 MB")
    if not inflater.eof:
        raise damaged(data, link_name)
    return text.decode(errors="replace")


def damaged(data: Token, link_name: str) -> ParseError:
    return data.error(f"this {link_name} is damaged or cut short; copy all of it")
