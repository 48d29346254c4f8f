"""The rules in words, for those who get a puzzle on paper or on a screen."""

from skycage.model import Puzzle
from skycage.model.grid import listing
from skycage.model.validation import describe_digits, usual_digits


def variant_rules(puzzle: Puzzle) -> list[str]:
    """What a solver who knows the classic puzzle could not tell from the grid."""
    rules = []
    if puzzle.parks:
        rules.append("Each line has one park, 0, which is never seen.")
    elif puzzle.digits != usual_digits(puzzle.size, 0):
        rules.append(f"Digits: {describe_digits(puzzle.digits)}.")
    if puzzle.sums and puzzle.sights:
        rules.append("Rim clues add up the heights seen.")
    houses = ["diagonal"] * puzzle.diagonals
    houses += ["{}×{} box".format(*puzzle.boxes)] if puzzle.boxes else []
    if houses:
        rules.append(f"Each {listing(houses)} holds every digit once.")
    return rules
