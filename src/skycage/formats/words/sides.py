"""A named side of a Towers rim, such as `top: . 2 . 3`.

The name may be dressed as in a program or a sentence: `int[] topClues = {...};`, `Left side: ...`.
"""

import re

from skycage.formats.draft import EMPTY_MARKS
from skycage.formats.lines import Token

_SIDE_NAMES = {
    "top": "top up upper above north t u n",
    "bottom": "bottom bot down lower below south b d s",
    "left": "left west l w",
    "right": "right east r e",
}
_SIDE_NAMED = {name: side for side, names in _SIDE_NAMES.items() for name in names.split()}
# Words that may stand around a side's name without changing what it means.
_PADDING = (
    "sides?|clues?|hints?|views?|counts?|rows?|cols?|columns?|edges?|borders?|rim|constraints?"
    "|visible|visibility|seen|from|the|of|on|at|are|int|var|let|letting|be|const|static|new"
    "|array|list|vector|self"
)
# Each direction in which a side may be listed, and the sides that it runs along backwards.
_DIRECTIONS = {
    "left to right": (),
    "top to bottom": (),
    "right to left": ("top", "bottom"),
    "bottom to top": ("left", "right"),
}
# An item of a list, in any brackets or none.
ITEM = r"[^\s\[\](){}|]+"


def side_named(name: str) -> str | None:
    """The side that a name such as `north`, `left_clues` or `From the top` stands for."""
    words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+|[^\W_]", name)]
    names = [re.sub("^(?:col|row)", "", word) for word in words if not re.fullmatch(_PADDING, word)]
    return _SIDE_NAMED.get(names[0]) if len(names) == 1 else None


def side_in(part: Token) -> tuple[str, Token, bool] | None:
    """The side that is named, its three or more clues, and whether they run backwards."""
    match = re.match(
        r"(.{1,80}[:=]|[A-Za-z_ ]{0,80}[A-Za-z])(?: *(?:new|int|vec!|\[\]))*", part.text
    )
    if not match or len(part.text) > 400:
        return None
    value = Token(part.text[match.end() :], part.line, part.column + match.end())
    value = value._replace(text=re.sub(r"(?<=[\d)\]])\.$", "", value.text))
    items = [item.text for item in clues_in(value)]
    if len(items) < 3 or not all(item.isdigit() or item in EMPTY_MARKS for item in items):
        return None
    name = re.sub(r"\[[\w.]*\]|looking \w+", " ", match[1])
    direction = next((words for words in _DIRECTIONS if words in name.lower()), "")
    side = side_named(re.sub(f"(?i){direction}", "", name))
    # `b . . .` is a row of cage labels, `b 1200` a cage's clue, and `West 2026` a title.
    is_doubtful = len(name.strip()) == 1 and not all(map(str.isdigit, items))
    is_doubtful |= len(value.tokens(ITEM)) == 1 and (len(name.strip()) == 1 or ":" not in name)
    if side is None or is_doubtful:
        return None
    return side, value, side in _DIRECTIONS.get(direction, ())


def clues_in(value: Token) -> list[Token]:
    """A side's clues, spaced or not. A program's word for nothing becomes an empty text."""
    items = value.tokens(ITEM)
    if len(items) == 1 and re.fullmatch("[-._0-9]{4,9}", items[0].text):
        return items[0].tokens(".")
    nothing = ("none", "null", "nil")
    return [item._replace(text="") if item.text.lower() in nothing else item for item in items]
