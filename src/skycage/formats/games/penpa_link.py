"""The container of a Penpa+ link, and how it numbers the points of a square board.

After `p=` comes base64 of raw deflate, which gives lines. The first has the board's shape and
texts, and the second its margins. The fourth and fifth are layers, for the question and for the
player's answer. A layer is JSON in which common words are shortened to `z` and one character,
so a `z` that stands for itself is written `zZ`, in every line.
"""

import base64
import json
import re
import zlib
from typing import Any, NamedTuple

from skycage.formats.games.deflated import inflated
from skycage.formats.lines import JSON_STRING, Token
from skycage.model import Cell

ADDRESS = "https://swaroopg92.github.io/penpa-edit/#m=edit&p="
LINK_NAME = "Penpa+ link"
UNTURNED = "0,1,1"  # a board's angle, and its reflections across and down
SHORT_KEYS = {
    "zS": "surface",
    "zN": "number",
    "z1": "numberS",
    "zY": "symbol",
    "zF": "freeline",
    "z2": "freelineE",
    "zT": "thermo",
    "z3": "arrows",
    "zD": "direction",
    "z0": "squareframe",
    "z5": "polygon",
    "zL": "line",
    "zE": "lineE",
    "zW": "wall",
    "zC": "cage",
    "z4": "deletelineE",
    "z6": "killercages",
    "z7": "nobulbthermo",
    "zR": "command_redo",
    "zU": "command_undo",
    "z8": "command_replay",
    "z_": "__a",
}
# How the characters that would break the first line are written in its texts.
_ESCAPES = {"%2C": ",", "%2D": "\n", "%2E": "&", "%2F": "="}
_CODE = "2[5C-F]"  # with 25, the percent sign of a text that itself looks like an escape

TAGS_LINE = 17

Layer = dict[str, Any]


class Board(NamedTuple):
    """A board's shape, margins included, and the row and column at which the grid starts.

    Points are numbered along the rows of a board that is two cells wider on every side: first the
    cells, then their bottom right corners, two kinds of edge, and four quarters for each cell.
    """

    width: int
    height: int
    top: int
    left: int

    @property
    def cell_count(self) -> int:
        return (self.width + 4) * (self.height + 4)

    def point(self, cell: Cell) -> int:
        return (cell[0] + self.top + 2) * (self.width + 4) + cell[1] + self.left + 2

    def cell(self, point: int) -> Cell:
        row, column = divmod(point, self.width + 4)
        return row - self.top - 2, column - self.left - 2

    def quarter(self, cell: Cell) -> int:
        """The point in the top left quarter of a cell."""
        return 4 * (self.cell_count + self.point(cell))

    def edge(self, cell: Cell, other: Cell) -> str:
        """The key of the edge between a cell and the one to its right or below it."""
        end = self.cell_count + self.point(cell)
        return f"{end - (self.width + 4 if cell[0] == other[0] else 1)},{end}"


def unpacked(data: Token) -> list[str]:
    """The lines in a link's data."""
    return inflated(data, LINK_NAME, has_header=False).split("\n")


def packed(lines: list[str]) -> str:
    deflated = zlib.compress("\n".join(lines).encode(), 9, -zlib.MAX_WBITS)
    return ADDRESS + base64.b64encode(deflated).decode()


def escaped(text: str, characters: str) -> str:
    """A text for the first line. The editor decodes more `characters` in rules than in a title."""
    text = re.sub(f"%(?={_CODE})", "%25", text.replace("z", "zZ"))
    return text.translate(
        {ord(plain): code for code, plain in _ESCAPES.items() if plain in characters}
    )


def unescaped(text: str) -> str:
    pattern = f"%2[C-F]|%25(?={_CODE})"
    return re.sub(pattern, lambda code: _ESCAPES.get(code[0], "%"), text).replace("zZ", "z")


def parsed_layer(text: str) -> Layer:
    """A layer under the long keys. Raises ValueError if it is none."""

    def as_json(word: re.Match[str]) -> str:
        if word[0].startswith('"'):
            return word[0].replace("zZ", "z")
        return "null" if word[0] == "zO" else json.dumps(SHORT_KEYS.get(word[0], word[0]))

    layer = json.loads(re.sub(rf"{JSON_STRING}|z\w", as_json, text.strip() or "{}"))
    return dict(layer)


def layer_text(**contents: object) -> str:
    """A whole layer, with these contents under their long keys and everything else empty."""
    lists = "thermo arrows direction squareframe polygon killercages nobulbthermo"
    layer: Layer = {
        key: {"__a": []} if key.startswith("command") else [] if key in lists.split() else {}
        for key in SHORT_KEYS.values()
        if key != "__a"
    }
    text = json.dumps(layer | contents, separators=(",", ":"), ensure_ascii=False)
    for short, long in SHORT_KEYS.items():
        text = text.replace(f'"{long}"', short)
    return text
