"""A puzzle as a prompt for a language model: the rules that it uses, its clues, and how to answer.

The printed rules lean on a picture, so these are worded afresh. Nothing comes from `id` or `meta`,
which may hold the level and the solution.
"""

from skycage.model import Cage, Puzzle
from skycage.model.grid import cell_name
from skycage.model.puzzle import filled_cells
from skycage.text.messages import digit_range, either
from skycage.text.wording import in_english

# What each operator asks of a cage's numbers.
_MEANINGS = {
    "=": "the cell holds the target",
    "+": "the numbers add up to the target",
    "-": "one of the numbers, minus all the others, is the target",
    "*": "the numbers multiply to the target",
    "/": "one of the numbers, divided by all the others, is exactly the target",
    "mod": "one of the two numbers, divided by the other, leaves the target as the remainder, "
    "which has the divisor's sign",
    "^": "in some order, the numbers make the target as a^b, or as a^(b^c) and so on; 0^0 is 1",
    "|": "the bitwise or of the numbers, in two's complement, is the target",
}
_NAMES = {
    "=": "value",
    "+": "sum",
    "-": "difference",
    "*": "product",
    "/": "quotient",
    "mod": "remainder",
    "^": "power",
    "|": "bitwise or",
}
_DIRECTIONS = {"top": "down", "bottom": "up", "left": "right", "right": "left"}


def write(puzzle: Puzzle) -> str:
    sections = [_grid(puzzle), _cages(puzzle), _towers(puzzle), _givens(puzzle), _answer(puzzle)]
    return "\n\n".join("\n".join(lines) for lines in sections if lines) + "\n"


def _grid(puzzle: Puzzle) -> list[str]:
    size = puzzle.size
    lines = [
        f"Fill a {size}x{size} grid with the numbers {in_english(digit_range(puzzle.digits))}, "
        "so that each row and each column holds each number exactly once.",
        "Rows count from 1 at the top and columns from 1 at the left: r1c2 is row 1, column 2.",
    ]
    if puzzle.diagonals:
        lines.append("Each of the two long diagonals also holds each number exactly once.")
    if puzzle.boxes:
        height, width = puzzle.boxes
        lines.append(
            f"The grid is divided into boxes of {height} rows by {width} columns, "
            "and each box also holds each number exactly once."
        )
    return lines


def _cages(puzzle: Puzzle) -> list[str]:
    if not (cages := puzzle.ruled_cages):
        return []
    used = {op for cage in cages for op in cage.operators}
    repeats = (
        "No number may repeat within a cage."
        if puzzle.distinct
        else "A number may repeat within a cage, where the rules above allow it."
    )
    lines = [f"A cage is a group of cells whose numbers must make a target. {repeats}"]
    lines += [f"- {_NAMES[op]}: {meaning}." for op, meaning in _MEANINGS.items() if op in used]
    if any(cage.op == "?" for cage in cages):
        lines.append("Where a cage lists several operations, at least one must make the target.")
    return [*lines, "", "The cages are:", *map(_cage, cages)]


def _cage(cage: Cage) -> str:
    operations = in_english(either(_NAMES[op] for op in cage.operators))
    return f"- {', '.join(map(cell_name, cage.cells))}: {operations} {cage.target}"


def _towers(puzzle: Puzzle) -> list[str]:
    if not puzzle.rim_clues:
        return []
    lines = [
        "Each number is the height of a tower. Looking along a row or a column from outside the "
        "grid, a tower is visible if it is taller than every tower before it."
    ]
    if puzzle.parks:
        lines.append("A 0 is an empty lot and not a tower, so it is never visible.")
    measure = "total height of the visible towers" if puzzle.sums else "number of visible towers"
    lines += ["", f"Each clue gives the {measure}:"]
    return lines + [
        f"- {in_english(clue.house)} from the {clue.side}, "
        f"looking {_DIRECTIONS[clue.side]}: {clue.target}"
        for clue in puzzle.rim_clues
    ]


def _givens(puzzle: Puzzle) -> list[str]:
    lines = [f"- {cell_name(cell)} = {d}" for cell, d in filled_cells(puzzle.givens).items()]
    return ["These cells are given:", *lines] if lines else []


def _answer(puzzle: Puzzle) -> list[str]:
    return [
        f"Give one complete grid: a line for each row from the top, with its {puzzle.size} numbers "
        "from left to right, separated by spaces. Put it last, between <answer> and </answer>."
    ]
