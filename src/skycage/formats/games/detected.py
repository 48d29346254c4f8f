"""How each id, link and saved game is recognised."""

from skycage.formats import json_format
from skycage.formats.games import tatham
from skycage.formats.notation import lazy

NOTATIONS = [
    lazy(json_format.NAME, "games.share_link", telltale="#v[0-9]"),
    tatham.NOTATION,
    lazy(tatham.NAME, "games.tatham_link", telltale=r"(?:[Kk]een|[Tt]owers)[:.%]|sgtpuzzles:"),
    lazy("tatham-save", "games.tatham_save", telltale="^SAVEFILE"),
    lazy("pzprv3", "games.pzprv3", telltale="pzprv3"),
    lazy("penpa", "games.penpa", telltale="penpa|m=edit|m=solve", writer="games.penpa_writer"),
    lazy("puzzlink", "games.puzzlink", telltale="/.*/", writer="games.puzzlink"),
]
