"""The rules in words, for those who get a puzzle on paper or on a screen.

Where `words` is left out, they are in the current wording.
"""

from collections.abc import Sequence

from skycage.model import Cage, Puzzle, RimClue
from skycage.model.validation import usual_digits
from skycage.text.messages import Message, digit_range
from skycage.text.wording import Wording, current_wording

# The phrase that explains each operator, in the order in which they are printed.
OPERATOR_PHRASES = {
    "=": "cage.single",
    "+": "cage.add",
    "-": "cage.subtract",
    "*": "cage.multiply",
    "/": "cage.divide",
    "mod": "cage.remainder",
    "^": "cage.power",
    "|": "cage.bitwise_or",
}


def variant_notes(puzzle: Puzzle, words: Wording | None = None) -> dict[str, str]:
    """The rules that cannot be told from the grid, each under the name of its field."""
    applies = {
        "note.parks": puzzle.parks,
        "note.digits": not puzzle.parks and not _has_classic_digits(puzzle),
        "note.sums": puzzle.sums and puzzle.rim_clues,
        "note.distinct": puzzle.distinct and puzzle.cages,
        "note.any_operator": puzzle.any_operator and any(cage.op == "?" for cage in puzzle.cages),
        "note.diagonals": puzzle.diagonals,
        "note.boxes": puzzle.boxes,
    }
    if not any(applies.values()):
        return {}  # without reading a language file
    words = words or current_wording()
    return {key.removeprefix("note."): _note(key, puzzle, words) for key in applies if applies[key]}


def _has_classic_digits(puzzle: Puzzle) -> bool:
    return puzzle.digits == usual_digits(puzzle.size, parks=0)


def _note(key: str, puzzle: Puzzle, words: Wording) -> str:
    height, width = puzzle.boxes or (0, 0)
    return words(key, digits=digit_range(puzzle.digits), height=height, width=width)


def kind_of(puzzle: Puzzle, words: Wording | None = None) -> str:
    """The puzzle's kind, such as `Towers`, or `Calcudoku and Towers` for a mix."""
    say = words or current_wording()
    if puzzle.cages and puzzle.rim_clues:
        return say("kind.mixed", first=say("kind.Calcudoku"), second=say("kind.Towers"))
    return say(
        "kind.Calcudoku" if puzzle.cages else "kind.Towers" if puzzle.rim_clues else "kind.plain"
    )


def rule_sections(puzzles: Sequence[Puzzle], words: Wording | None = None) -> dict[str, list[str]]:
    """Under their headings, all the rules that these puzzles use and no others.

    A variant that all the puzzles share is stated as the rule, and not as an exception to one.
    """
    words = words or current_wording()
    sections = {words("grid.heading"): _grid_rules(puzzles, words)}
    if cages := [cage for puzzle in puzzles for cage in puzzle.ruled_cages]:
        sections.setdefault(words("kind.Calcudoku"), []).extend(_cage_rules(cages, words))
    if rim_clues := [clue for puzzle in puzzles for clue in puzzle.rim_clues]:
        sections.setdefault(words("kind.Towers"), []).extend(_tower_rules(rim_clues, words))
    return sections


def first_rules(puzzle: Puzzle) -> list[str]:
    """As much of the rules as a newcomer needs for a first digit."""
    rules = [Message("grid.rule", digits=digit_range(puzzle.digits))]
    if signs := {op for cage in puzzle.ruled_cages for op in cage.operators}:
        easiest = next(
            phrase for op, phrase in OPERATOR_PHRASES.items() if op in (signs - {"="} or signs)
        )
        rules += [Message("cage.rule"), Message(easiest)]
    if puzzle.rim_clues:
        rules += [Message("tower.rule"), Message("tower.sums" if puzzle.sums else "tower.counts")]
    return [current_wording().say(rule, "short") for rule in rules]


def _grid_rules(puzzles: Sequence[Puzzle], words: Wording) -> list[str]:
    first = puzzles[0]
    if all(puzzle.digits == first.digits for puzzle in puzzles):
        rules = [words("grid.rule", digits=digit_range(first.digits))]
    else:
        # The example is a small grid, and one with the classic digits if there is any.
        small = min(puzzles, key=lambda puzzle: (not _has_classic_digits(puzzle), puzzle.size))
        rules = [words("grid.any_size", size=small.size, digits=digit_range(small.digits))]
    if len({tuple(variant_notes(puzzle, words).values()) for puzzle in puzzles}) > 1:
        return [*rules, words("grid.variants")]
    houses = {"note.diagonals": first.diagonals, "note.boxes": first.boxes}
    return rules + [_note(key, first, words) for key in houses if houses[key]]


def _cage_rules(cages: Sequence[Cage], words: Wording) -> list[str]:
    distinct = {cage.distinct for cage in cages}
    if len(distinct) > 1:
        repeats = "cage.some_distinct"
    else:
        repeats = "cage.distinct" if True in distinct else "cage.repeats"
    used = {op for cage in cages for op in cage.operators}
    keys = [key for op, key in OPERATOR_PHRASES.items() if op in used]
    any_operator = {cage.any_operator for cage in cages if cage.op == "?"}
    if any_operator == {True}:
        keys.append("cage.any_operator")
    elif any_operator:
        keys += ["cage.hidden", *["cage.some_any_operator"] * (True in any_operator)]
    on_many_cells = {op for cage in cages if len(cage.cells) > 2 for op in cage.operators}
    keys += [f"{OPERATOR_PHRASES[op]}_many" for op in "-/" if op in on_many_cells]
    return [f"{words('cage.rule')} {words(repeats)}", *map(words, keys)]


def _tower_rules(clues: Sequence[RimClue], words: Wording) -> list[str]:
    sums, parks = {clue.sums for clue in clues}, {clue.parks for clue in clues}
    meaning = "tower.sums" if sums == {True} else "tower.counts"
    keys = ["tower.some_sums"] * (len(sums) > 1)
    if True in parks:
        keys.append("tower.some_parks" if False in parks else "tower.parks")
    return [f"{words('tower.rule')} {words(meaning)}", *map(words, keys)]
