"""The one table of techniques and what they cost a player."""

from typing import NamedTuple

from skycage.reasoning.finding import Finding
from skycage.reasoning.techniques import (
    band_totals,
    cage_and_cell,
    cage_arithmetic,
    cages,
    chains,
    no_repeats,
    rim_lines,
    rim_openings,
    rim_rules,
    singles,
    subsets,
    tall_towers,
    two_cages,
    two_lines,
    whole_line,
)

# A technique that comes in several widths costs this much more for each wider one.
WIDENING_COST = 5


class Rung(NamedTuple):
    """A step costs `base`, and `extra` for each case to consider beyond the first."""

    # None for a trial, and for a name that another technique gives to a special case of itself.
    technique: type[Finding] | None
    base: int
    extra: int
    # A hint's "how" is the title and the advice.
    title: str
    advice: str
    # How many cells, lines, clues or links its compiled scanner takes together.
    widths: tuple[int, ...] = (1,)
    # Whether it is plain pencil work, on one cage or one line at a time. Grades measure how far
    # such work gets.
    is_routine: bool = False
    # False for a shortcut that only hints and explanations take, and that leaves grades alone.
    is_graded: bool = True


# In order of cost. Where two cost the same, the first is preferred.
LADDER = {
    "one-cell-cage": Rung(
        cages.OneCellCage,
        1,
        0,
        "One-cell cage",
        "a cage of one cell names its digit",
        is_routine=True,
    ),
    "last-cell": Rung(
        singles.LastCell,
        2,
        0,
        "Last cell",
        "only one cell of a line is still empty",
        is_routine=True,
    ),
    "extreme-clue": Rung(
        rim_openings.ExtremeClue,
        3,
        0,
        "Smallest or largest clue",
        "this clue allows only one order",
        is_routine=True,
    ),
    "cage-remainder": Rung(
        cages.CageRemainder,
        4,
        0,
        "Last cell of a cage",
        "work out what the cage still needs",
        widths=(2,),
        is_routine=True,
    ),
    "naked-single": Rung(
        singles.NakedSingle, 5, 0, "Naked single", "a cell has only one digit left", is_routine=True
    ),
    "facing-clues": Rung(
        rim_openings.FacingClues,
        6,
        0,
        "Facing clues",
        "together they place the tallest tower",
        widths=(2,),
        is_routine=True,
    ),
    "no-repeats": Rung(
        no_repeats.NoRepeats,
        6,
        0,
        "No repeats",
        "in this puzzle, a digit in a cage leaves the rest of that cage",
        is_graded=False,
    ),
    "cage-combinations": Rung(
        cages.CageCombinations,
        7,
        3,
        "Cage combinations",
        "list the digits that can make the target",
        is_routine=True,
    ),
    "staircase": Rung(
        rim_openings.Staircase,
        7,
        0,
        "Staircase",
        "a tall tower near the clue would hide too many",
        is_routine=True,
    ),
    "hidden-single": Rung(
        singles.HiddenSingle,
        8,
        0,
        "Hidden single",
        "a digit has only one place left in a line",
        is_routine=True,
    ),
    "tall-tower": Rung(
        tall_towers.TallTower,
        8,
        1,
        "Tall tower",
        "all its places in a line but one are too near a clue",
        is_graded=False,
    ),
    "clue-pair": Rung(
        rim_openings.CluePair,
        9,
        0,
        "Pair of clues",
        "a 2 that faces a 1 or a 2 tells where the second tallest is",
        is_graded=False,
    ),
    "second-tallest": Rung(
        rim_rules.SecondTallest,
        10,
        0,
        "Second tallest",
        "for a 2, it stands first or behind the tallest",
        is_graded=False,
    ),
    "rising-run": Rung(
        rim_rules.RisingRun,
        11,
        0,
        "Rising run",
        "every tower before the tallest has to be seen",
        is_graded=False,
    ),
    "clue-of-two": Rung(
        rim_rules.ClueOfTwo,
        12,
        0,
        "Clue of two",
        "see what may stand between the clue and the tallest",
        is_routine=True,
    ),
    "sight-arrangements": Rung(
        rim_lines.ByArrangements,
        13,
        4,
        "Arrangements",
        "see how the line can still be filled for this clue",
        is_routine=True,
    ),
    "cage-factors": Rung(
        cage_arithmetic.CageFactors,
        14,
        0,
        "Factors",
        "a digit has to divide the product",
        is_routine=True,
    ),
    "pointing": Rung(cages.Pointing, 16, 4, "Pointing", "a cage has to put a digit in one line"),
    "cage-bounds": Rung(
        cage_arithmetic.CageBounds,
        17,
        0,
        "Cage bounds",
        "see how much or little the other cells can make",
        is_routine=True,
    ),
    "sight-bounds": Rung(
        rim_lines.Counting, 19, 2, "Counting what is seen", "try the best case for one cell"
    ),
    "claiming": Rung(
        cages.Claiming, 22, 3, "Claiming", "a line's digit can only be inside one cage"
    ),
    "naked-pair": Rung(
        subsets.NakedSubset,
        22,
        0,
        "Naked pair",
        "two cells of a line share two digits",
        widths=(2,),
        is_routine=True,
    ),
    "line-total": Rung(
        band_totals.SumOfLines, 28, 4, "Line total", "compare the line's sum with its cages"
    ),
    "innies": Rung(
        None, 28, 4, "Innies", "the line's sum, less its cages, gives the cells left over"
    ),
    "outies": Rung(None, 28, 4, "Outies", "the line's sum tells what sticks out of it"),
    "parity": Rung(None, 28, 4, "Parity", "see whether each cage adds an odd or an even amount"),
    "both-ends": Rung(
        rim_lines.ByArrangements,
        28,
        4,
        "Both ends",
        "see how the line can be filled for both its clues",
        widths=(2,),
    ),
    "hidden-pair": Rung(
        subsets.HiddenSubset,
        28,
        0,
        "Hidden pair",
        "two digits of a line share two cells",
        widths=(2,),
        is_routine=True,
    ),
    "cage-and-cell": Rung(
        cage_and_cell.CageAndCell,
        29,
        3,
        "Cage and cell",
        "between them they use up two digits",
        is_graded=False,
    ),
    "two-cages": Rung(
        two_cages.TwoCages, 30, 4, "Two cages", "one cage's choice would leave another with none"
    ),
    "naked-triple": Rung(
        subsets.NakedSubset,
        34,
        0,
        "Naked triple",
        "three cells of a line share three digits",
        widths=(3,),
        is_routine=True,
    ),
    "line-product": Rung(
        band_totals.ProductOfLines,
        36,
        5,
        "Line product",
        "compare the line's product with its cages",
    ),
    "prime-factors": Rung(
        None, 36, 5, "Prime factors", "count how often one prime divides the line's digits"
    ),
    "band-total": Rung(
        band_totals.SumOfLines,
        36,
        4,
        "Total of several lines",
        "compare their sum with their cages",
        widths=(2, 3, 4),
    ),
    "hidden-triple": Rung(
        subsets.HiddenSubset,
        40,
        0,
        "Hidden triple",
        "three digits of a line share three cells",
        widths=(3,),
        is_routine=True,
    ),
    "x-wing": Rung(
        subsets.Fish, 42, 0, "X-wing", "in two lines a digit has the same two places", widths=(2,)
    ),
    "digit-count": Rung(
        band_totals.DigitCount,
        46,
        4,
        "Counting a digit",
        "see which cages use up a digit in these lines",
        widths=(2, 3),
    ),
    "naked-quad": Rung(
        subsets.NakedSubset,
        46,
        0,
        "Naked quad",
        "four cells of a line share four digits",
        widths=(4,),
        is_routine=True,
    ),
    "band-product": Rung(
        band_totals.ProductOfLines,
        48,
        5,
        "Product of two lines",
        "compare their product with their cages",
        widths=(2,),
    ),
    "whole-line": Rung(
        whole_line.WholeLine, 48, 4, "Whole line", "fit together what each cage can put in the line"
    ),
    "two-lines": Rung(
        two_lines.TwoLines, 50, 4, "Two lines", "one line's choice would leave another with none"
    ),
    "hidden-quad": Rung(
        subsets.HiddenSubset,
        52,
        0,
        "Hidden quad",
        "four digits of a line share four cells",
        widths=(4,),
        is_routine=True,
    ),
    "chain": Rung(
        chains.Chain,
        54,
        6,
        "Either-or chain",
        "follow choices that have only two sides",
        widths=(5,),
    ),
    "swordfish": Rung(
        subsets.Fish,
        60,
        0,
        "Swordfish",
        "in three lines a digit has the same three places",
        widths=(3,),
    ),
    "large-cage": Rung(
        cage_arithmetic.LargeCage,
        64,
        0,
        "Large cage",
        "see what the rest of the cage can still make",
        is_routine=True,
    ),
    "jellyfish": Rung(
        subsets.Fish,
        72,
        0,
        "Jellyfish",
        "in four lines a digit has the same four places",
        widths=(4,),
    ),
    "trial": Rung(None, 120, 6, "Trial", "suppose a digit, and follow it until something breaks"),
}
