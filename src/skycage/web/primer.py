"""The rules for someone who has never seen such a puzzle, with its own clues as the examples."""

from skycage.model import Cage, Puzzle, RimClue
from skycage.model.rim_clue import place_name
from skycage.text.english import describe_digits

# What a cage's digits do, from the sign that is easiest to explain to the hardest.
_MEANINGS = {"+": "add up to", "*": "multiply to", "-": "differ by", "/": "divide to give"}


def primer(puzzle: Puzzle) -> list[str]:
    """A sentence for the grid, and one for each kind of clue. Variants are in the captions."""
    sentences = [f"Put {describe_digits(puzzle.digits)} once in each row and column."]
    if cages := [cage for cage in puzzle.cages if len(cage.cells) > 1]:
        sentences.append(_about_cages(min(cages, key=_difficulty)))
    if puzzle.rim_clues:
        sentences.append(_about_towers(max(puzzle.rim_clues, key=lambda clue: clue.target > 1)))
    return sentences


def _meaning(cage: Cage) -> str | None:
    return _MEANINGS.get(cage.op) if cage.op in ("+", "*") or len(cage.cells) == 2 else None


def _difficulty(cage: Cage) -> int:
    return list(_MEANINGS).index(cage.op) if _meaning(cage) else len(_MEANINGS)


def _about_cages(cage: Cage) -> str:
    return (
        f"Heavy lines enclose cages: the {len(cage.cells)} digits of {cage.name} "
        f"{_meaning(cage) or 'have to make'} {cage.target}."
    )


def _about_towers(clue: RimClue) -> str:
    seen = (
        f"the heights seen add up to {clue.target}"
        if clue.sums
        else f"you see {clue.target} tower{'s' * (clue.target != 1)}"
    )
    return (
        "Digits are towers, and tall ones hide lower ones: from the "
        f"{clue.target} {place_name(clue.side, clue.line)}, {seen}."
    )
