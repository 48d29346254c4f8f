"""A game id of Simon Tatham's after its game's name: an Android link, or a link in a sentence."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

from skycage.formats.draft import Draft
from skycage.formats.games import tatham
from skycage.formats.lines import Line, Token, Window
from skycage.text.safe import short_repr

_LINK = (
    r"(?i)(?:sgtpuzzles:/*(\w+)|\b(keen|towers))(?:: ?|%3a|\.html#)"
    r"([0-9]\w{0,20}(?:[:#]|%3a|%23)[\w,/%]+)"
)


def span(window: Window) -> int:
    return int(bool(re.search(_LINK, window[0].cleaned)))


def read(draft: Draft, lines: Sequence[Line]) -> None:
    match = re.search(_LINK, lines[0].cleaned)
    assert match
    game = Token(match[1] or match[2], lines[0], match.start() + 1)
    read_id(draft, game, Token(unquote(match[3]).rstrip(","), lines[0], match.start(3) + 1))


def read_id(draft: Draft, game: Token, game_id: Token) -> None:
    """Read an id of the game with this name. Errors point into the id's own line."""
    if game.text.lower() not in ("keen", "towers"):
        name = short_repr(game.text)
        raise game.error(f"this is a game of {name}; only Keen and Towers are supported")
    line = game_id.line.rewritten(" " * (game_id.column - 1) + game_id.text)
    if not tatham.span(Window([line])):
        raise game_id.error(f"this is not a game id of {game.text}")
    tatham.read(draft, [line])
