"""Writing a Penpa+ link, with the lines and fields that the editor's loader requires."""

import json
from itertools import pairwise

from skycage.formats.draft import all_cells
from skycage.formats.games import penpa_link
from skycage.formats.games.penpa_link import TAGS_LINE, UNTURNED, Board, escaped
from skycage.formats.words import rule_lines
from skycage.formats.writing import refuse, require_only, typed_clue
from skycage.model import SIDES, Cage, Puzzle
from skycage.model.puzzle import filled_cells
from skycage.model.rim_clue import rim_cell
from skycage.text.safe import printable

NAME = "penpa"
# Penpa+'s codes for two colours, the usual kind of number, and a heavy edge.
_BLACK, _GREEN, _NORMAL, _HEAVY = 1, 2, "1", 2
_CELL_WIDTH = 38


def write(puzzle: Puzzle) -> str:
    """A link that opens in the editor. Variant rules are stated in its text for rules."""
    require_only(puzzle, NAME, "cages", *SIDES, "givens", "entries", *rule_lines.RULES)
    if not puzzle.clues:
        raise refuse(NAME, "a puzzle without clues")
    margin = int(bool(puzzle.rim_clues))
    width = puzzle.size + 2 * margin
    board = Board(width, width, margin, margin)
    numbers = filled_cells(puzzle.givens)
    numbers |= {
        rim_cell(puzzle.size, clue.side, clue.line): clue.target for clue in puzzle.rim_clues
    }
    cells = all_cells(puzzle.size)
    owners = puzzle.cage_of()
    walls = [
        board.edge((r, c), other)
        for r, c in cells
        for other in ((r, c + 1), (r + 1, c))
        if max(other) < puzzle.size and owners.get((r, c)) is not owners.get(other)
    ]
    question = penpa_link.layer_text(
        number={board.point(cell): [str(n), _BLACK, _NORMAL] for cell, n in numbers.items()},
        numberS={board.quarter(cage.cells[0]): [_label(cage), _BLACK] for cage in puzzle.cages},
        lineE=dict.fromkeys(walls, _HEAVY),
    )
    entries = filled_cells(puzzle.entries).items()
    answer = penpa_link.layer_text(
        number={board.point(c): [str(n), _GREEN, _NORMAL] for c, n in entries}
    )
    steps = [after - before for before, after in pairwise([0, *map(board.point, cells)])]
    lines = [
        _header(puzzle, board),
        json.dumps([margin] * 4),
        "{}",
        question,
        answer,
        json.dumps(steps),
        "[]",
    ]
    # Without tags the editor guesses some from the title, and a title such as "Star" crashes it.
    tags = ["calcudoku"] * bool(puzzle.cages) + ["skyscrapers"] * bool(puzzle.rim_clues)
    lines += [""] * (TAGS_LINE - len(lines)) + [json.dumps(tags)]
    return penpa_link.packed(lines) + "\n"


def _label(cage: Cage) -> str:
    return typed_clue(cage) if cage.target < 0 else cage.label


def _header(puzzle: Puzzle, board: Board) -> str:
    # The middle of the board is a cell or, with an even width, the corner of one.
    middle = (board.width + 3) // 2 * (board.width + 5) + (board.width + 1) % 2 * board.cell_count
    canvas = (board.width + 1) * _CELL_WIDTH
    title = escaped(printable(str(puzzle.meta.get("title", ""))), ",")
    rules = rule_lines.write_rules(puzzle.replace(id=None))
    hides_long_cage = any(cage.op == "?" and len(cage.cells) > 2 for cage in puzzle.cages)
    if hides_long_cage and not puzzle.any_operator:  # such a link may be taken for a TomTom
        rules.append("tomtom: no")
    rules_text = escaped("\n".join(rules), ",\n&=")
    return (
        f"square,{board.width},{board.height},{_CELL_WIDTH},{UNTURNED},{canvas},{canvas},"
        f"{middle},{middle},0,0,0,0,Title: {title},Author: ,,{rules_text},OFF,false"
    )
