"""How the files of collections are recognised."""

from skycage.formats.notation import lazy

NOTATIONS = [
    lazy("atsvh", "fixed.atsvh", telltale="^[AT]$"),
    lazy(
        "puzzlekit", "fixed.puzzlekit", telltale=r"^([0-9]+) +\1\b", looks_like="a puzzlekit file"
    ),
]
