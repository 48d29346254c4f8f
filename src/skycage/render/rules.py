"""The rules in words, for those who get a puzzle on paper or on a screen."""

from collections.abc import Sequence

from skycage.english import describe_digits, listing
from skycage.model import Cage, Puzzle
from skycage.model.validation import usual_digits

LATIN_RULE = "Fill the grid so that each row and each column holds every digit exactly once."
VARIANT_NOTICE = "Some puzzles have other digits or one more rule, which is printed below them."
# A key that ends in "..." is for cages of more than two cells.
OPERATOR_RULES = {
    "=": "3 in a cage of one cell means that the cell is 3.",
    "+": "5+ means that the digits add up to 5, like 2 and 3.",
    "-": "2− means that one digit minus the other is 2, like 3 and 1, in either order.",
    "-...": "With − on more than two cells, take all the other digits away from one of them.",
    "*": "6× means that the digits multiply to 6, like 2 and 3.",
    "/": "3÷ means that one digit divided by the other is 3, like 3 and 1, in either order.",
    "/...": "With ÷ on more than two cells, divide one digit by all the others.",
    "?": "6? hides its sign: any of + − × ÷ on two cells, and + or × on more.",
    "mod": "1mod means that one digit divided by the other leaves the remainder 1, like 5 and 2.",
    "^": "8^ means that one digit to the power of the other is 8, like 2 and 3. With more cells, "
    "work from the right, in any order of the digits.",
    "|": "7| means that the bitwise or of the digits is 7, like 3 and 4.",
}
DISTINCT_RULE = "But if a puzzle says so, no digit may come twice in a cage at all."
ANY_OPERATOR_RULE = (
    "But if a puzzle says so, ? may hide − or ÷ on more cells too: take all the other digits away "
    "from one of them, or divide one by all the others."
)
SUMS_RULE = "Where rim clues add up the heights seen, 2 1 3 gives 5."
PARKS_RULE = "Where lines have a park, the digits start at 0, and the 0 is an empty lot."


def variant_rules(puzzle: Puzzle) -> list[str]:
    """The rules that a player who knows the classic puzzle could not tell from the grid."""
    rules = []
    if puzzle.parks:
        rules.append("Each line has one park, 0, which is never seen.")
    elif puzzle.digits != usual_digits(puzzle.size, 0):
        rules.append(f"Digits: {describe_digits(puzzle.digits)}.")
    if puzzle.sums and puzzle.rim_clues:
        rules.append("Rim clues add up the heights seen.")
    if puzzle.distinct and puzzle.cages:
        rules.append("No digit repeats in a cage.")
    if puzzle.any_operator and any(cage.op == "?" for cage in puzzle.cages):
        rules.append("Any ? may be + − × or ÷.")
    houses = ["diagonal"] * puzzle.diagonals
    houses += ["{}×{} box".format(*puzzle.boxes)] if puzzle.boxes else []
    if houses:
        rules.append(f"Each {listing(houses)} holds every digit once.")
    return rules


def kind_of(puzzle: Puzzle) -> str:
    """The puzzle's kind, such as `Towers`, or `Calcudoku and Towers` for a mix."""
    names = dict.fromkeys(clue.PUZZLE_NAME for clue in puzzle.clues if clue.PUZZLE_NAME)
    return " and ".join(names) or "Latin square"


def _cage_rules(cages: Sequence[Cage]) -> list[str]:
    used = {cage.op + "..." * (cage.op in "-/" and len(cage.cells) > 2) for cage in cages}
    rules = [DISTINCT_RULE] * any(cage.distinct for cage in cages)
    for op, rule in OPERATOR_RULES.items():
        if op in used:
            rules.append(rule)
        if op == "?" and any(cage.any_operator and cage.op == "?" for cage in cages):
            rules.append(ANY_OPERATOR_RULE)
    return rules


def rule_sections(puzzles: Sequence[Puzzle]) -> dict[str, list[str]]:
    """Under their headings, all the rules that these puzzles use and no others."""
    is_varied = any(map(variant_rules, puzzles))
    size = min(puzzle.size for puzzle in puzzles)
    digits = f"In a {size}×{size} grid the digits are {'usually ' * is_varied}1 to {size}."
    sections = {"Every puzzle": [f"{LATIN_RULE} {digits}", *[VARIANT_NOTICE] * is_varied]}
    kinds = {(clue.PUZZLE_NAME, clue.PRINTED_RULE) for puzzle in puzzles for clue in puzzle.clues}
    for heading, rule in sorted(kinds):
        if rule:
            sections.setdefault(heading or "Other clues", []).append(rule)
    if cages := [cage for puzzle in puzzles for cage in puzzle.ruled_cages]:
        sections[cages[0].PUZZLE_NAME] += _cage_rules(cages)
    if towers := [puzzle for puzzle in puzzles if puzzle.rim_clues]:
        sections[towers[0].rim_clues[0].PUZZLE_NAME] += [
            *[SUMS_RULE] * any(puzzle.sums for puzzle in towers),
            *[PARKS_RULE] * any(puzzle.parks for puzzle in towers),
        ]
    return sections
