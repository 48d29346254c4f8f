import pytest
from skycage.web.highlights import highlights

import skycage
from skycage import Cage, Puzzle
from skycage.analysis.explaining import planner_for
from skycage.model import RimClue
from skycage.model.rim_clue import rim_cell
from skycage.reasoning.reasoner import Reasoner
from skycage.reasoning.steps import play
from skycage.runtime.deadline import NEVER

CAGES = Puzzle(12, cages=[Cage("+", 3, [(r, c), (r, c + 1)]) for r, c in [(0, 0), (0, 10), (5, 0)]])
TOWERS = Puzzle(4, top=[2, 2, None, None], left=[2, 2, 2, None], right=[2, 3, 3, 3])


def row(index, size):
    return [(index, column) for column in range(size)]


def test_a_cage_is_lit_whole_and_not_for_a_name_that_only_starts_alike():
    lit = highlights(CAGES, "In the 3+ cage at r1c11, r1c12 is 2 (1+2).", row(0, 12))
    assert (lit.clues, lit.cells, lit.houses) == ([(0, 10), (0, 11)], [(0, 11)], [])
    assert (lit.rows, lit.columns) == ([0], [10, 11])


@pytest.mark.parametrize(
    ("sentence", "rows"),
    [("In row 3, 6 fits once.", [2]), ("In rows 1, 2 and 5, 6 fits twice.", [0, 1, 4])],
)
def test_a_digit_is_not_taken_for_one_more_row(sentence, rows):
    assert highlights(CAGES, sentence, []).rows == rows


def test_a_span_of_cells_is_lit_from_end_to_end():
    assert highlights(TOWERS, "r2c4 to r2c2 must rise.", []).cells == row(1, 4)[1:]


def test_a_cage_named_by_its_label_is_one_that_the_step_looks_at():
    lit = highlights(CAGES, "Rows 5 to 6 add up to 156. The 3+ cage takes 3.", row(5, 12))
    assert (lit.clues, lit.houses, lit.rows) == ([(5, 0), (5, 1)], row(5, 12), [4, 5])


@pytest.mark.parametrize(
    ("sentence", "places"),
    [
        ("For the 2 above column 2, r1c2 is 3.", [(-1, 1)]),
        ("With a 2 at each end of row 1, r1c2 cannot be 3.", [(0, -1), (0, 4)]),
        ("Row 3 has its 1, so to show 3 from the right, row 2 can only begin [1 2].", [(1, 4)]),
        ("In column 4, the 4 goes in r4c4: in r2c4 it hides the 3 on the right.", [(1, 4)]),
        ("With a 2 at each end of row 1 and row 3, no.", [(0, -1), (0, 4), (2, -1), (2, 4)]),
        ("In row 1, 2 fits only in r1c1.", []),
    ],
)
def test_only_the_rim_clues_in_the_sentence_are_lit(sentence, places):
    assert highlights(TOWERS, sentence, []).clues == places


@pytest.mark.parametrize(
    ("sentence", "places"),
    [
        ("Each 1 on the rim sees only the tallest tower, so r1c4 is 4.", [(0, 4)]),
        (
            "Next to a 2 that faces a 1, r1c1 is 3.",
            [(0, -1), (0, 4)],
        ),
    ],
)
def test_clues_named_only_by_their_number_are_found_by_their_cells(sentence, places):
    puzzle = Puzzle(4, left=[2, 3, 3, None], right=[1, None, None, None], bottom=[1, *[None] * 3])
    assert highlights(puzzle, sentence, []).clues == places


def findings(puzzle):
    with Reasoner(puzzle, deadline=NEVER) as reasoner:
        planner = planner_for(reasoner, [skycage.solve(puzzle).solution])
        while reasoner.pencil.empty_count:
            yield from (played.finding for played in play(reasoner, planner.next_digit()))


def lit_and_rested_on(kind, level):
    """For each finding with clues: its sentence, the places lit, and the places of those clues."""
    for puzzle in skycage.generate(kind, 5, level, count=4, seed=1):
        for finding in (each for each in findings(puzzle) if each.clues):
            places = set()
            for clue in finding.clues:
                is_rim = isinstance(clue, RimClue)
                places |= {rim_cell(5, clue.side, clue.line)} if is_rim else set(clue.cells)
            sentence = finding.sentence()
            yield sentence, set(highlights(puzzle, sentence, finding.cells()).clues), places


@pytest.mark.parametrize("level", ["medium", "hard", "expert"])
def test_the_rim_clues_read_from_a_sentence_are_those_that_its_finding_rests_on(level):
    cases = list(lit_and_rested_on("towers", level))
    assert len(cases) > 20
    assert not [sentence for sentence, lit, places in cases if lit != places]


@pytest.mark.parametrize("level", ["medium", "hard", "expert"])
def test_the_cages_read_from_a_sentence_are_among_those_that_its_finding_rests_on(level):
    cases = [case for case in lit_and_rested_on("calcudoku", level) if len(case[2]) > 1]
    assert not [sentence for sentence, lit, places in cases if lit - places]
    # Only a total of lines leaves some of its cages unnamed.
    assert sum(lit == places for _, lit, places in cases) > 0.8 * len(cases) > 20
