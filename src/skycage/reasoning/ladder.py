"""The one table of techniques and what they cost a player."""

from typing import NamedTuple


class Rung(NamedTuple):
    """A step costs `base`, and `extra` for each combination to consider beyond the first."""

    base: int
    extra: int
    title: str
    advice: str


LADDER = {
    "one-cell-cage": Rung(1, 0, "One-cell cage", "a cage of one cell names its digit"),
    "last-cell": Rung(2, 0, "Last cell", "only one cell of a line is still empty"),
    "extreme-clue": Rung(3, 0, "Smallest or largest clue", "this clue allows only one order"),
    "cage-remainder": Rung(4, 0, "Last cell of a cage", "work out what the cage still needs"),
    "naked-single": Rung(5, 0, "Naked single", "a cell has only one digit left"),
    "facing-clues": Rung(6, 0, "Facing clues", "together they place the tallest tower"),
    "staircase": Rung(7, 0, "Staircase", "a tall tower near the clue would hide too many"),
    "cage-combinations": Rung(
        7, 3, "Cage combinations", "list the digits that can make the target"
    ),
    "hidden-single": Rung(8, 0, "Hidden single", "a digit has only one place left in a line"),
    "clue-of-two": Rung(
        12, 0, "Clue of two", "see what may stand between the clue and the tallest"
    ),
    "sight-arrangements": Rung(
        13, 4, "Arrangements", "list the ways to fill the line for this clue"
    ),
    "cage-factors": Rung(14, 0, "Factors", "a digit has to divide the product"),
    "pointing": Rung(16, 4, "Pointing", "a cage has to put a digit in one line"),
    "cage-bounds": Rung(17, 0, "Cage bounds", "see how much or little the other cells can make"),
    "sight-bounds": Rung(19, 2, "Counting what is seen", "try the best case for one cell"),
    "naked-pair": Rung(22, 0, "Naked pair", "two cells of a line share two digits"),
    "claiming": Rung(22, 3, "Claiming", "a line's digit can only be inside one cage"),
    "hidden-pair": Rung(28, 0, "Hidden pair", "two digits of a line share two cells"),
    "line-total": Rung(28, 4, "Line total", "compare the line's sum with its cages"),
    "both-ends": Rung(28, 4, "Both ends", "list the ways to fill the line for both its clues"),
    "two-cages": Rung(30, 4, "Two cages", "one cage's choice would leave another with none"),
    "naked-triple": Rung(34, 0, "Naked triple", "three cells of a line share three digits"),
    "line-product": Rung(36, 5, "Line product", "compare the line's product with its cages"),
    "band-total": Rung(36, 4, "Total of several lines", "compare their sum with their cages"),
    "hidden-triple": Rung(40, 0, "Hidden triple", "three digits of a line share three cells"),
    "x-wing": Rung(42, 0, "X-wing", "in two lines a digit has the same two places"),
    "naked-quad": Rung(46, 0, "Naked quad", "four cells of a line share four digits"),
    "digit-count": Rung(46, 4, "Counting a digit", "see which cages use up a digit in these lines"),
    "band-product": Rung(48, 5, "Product of two lines", "compare their product with their cages"),
    "whole-line": Rung(48, 4, "Whole line", "fit together what each cage can put in the line"),
    "two-lines": Rung(50, 4, "Two lines", "one line's choice would leave another with none"),
    "hidden-quad": Rung(52, 0, "Hidden quad", "four digits of a line share four cells"),
    "chain": Rung(54, 6, "Either-or chain", "follow choices that have only two sides"),
    "swordfish": Rung(60, 0, "Swordfish", "in three lines a digit has the same three places"),
    "large-cage": Rung(64, 0, "Large cage", "see what the rest of the cage can still make"),
    "jellyfish": Rung(72, 0, "Jellyfish", "in four lines a digit has the same four places"),
    "trial": Rung(120, 6, "Trial", "suppose a digit, and follow it until something breaks"),
}
