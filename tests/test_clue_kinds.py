"""A new kind of clue works in every layer, given only what is in inequality.py."""

import io
import pickle

import pytest
from hypothesis import given, settings
from PIL import Image
from pypdf import PdfReader

import skycage
from skycage import Puzzle
from skycage.model import Clue
from skycage.model.grid import neighbours
from skycage.model.puzzle import register_clue_kind
from skycage.render.scene import Scene
from skycage.render.terminal import as_text
from skycage.solver import enumeration
from skycage.web.views import view
from tests.evidence import checked_explanation
from tests.inequality import Inequality
from tests.oracle import all_solutions
from tests.random_puzzles import planted, randoms

SIGNS = [Inequality(cells) for cells in ([(0, 0), (0, 1)], [(0, 1), (0, 2)], [(2, 0), (1, 0)])]
FUTOSHIKI = Puzzle(3).replace(inequalities=SIGNS)
SOLUTION = [[1, 2, 3], [3, 1, 2], [2, 3, 1]]


def test_it_is_solved_counted_and_checked():
    assert skycage.solve(FUTOSHIKI) == ("unique", SOLUTION, None)
    assert skycage.count(FUTOSHIKI.replace(inequalities=SIGNS[:1])) == 6
    (broken,) = skycage.check(FUTOSHIKI, "321/.../...").violations[:1]
    assert broken.text == "3 and 2 do not fit the < on r1c1 and r1c2."


@pytest.mark.parametrize("last_budget", [10**9, 1])
@given(rng=randoms)
@settings(max_examples=25)
def test_it_mixes_with_other_clues_in_every_stage_of_search(last_budget, rng):
    puzzle, grid = planted(rng, 4)
    cells = [(r, c) for r in range(4) for c in range(4)]
    pairs = [(a, b) for a in cells for b in neighbours(a) if b in cells]
    rising = [(a, b) for a, b in pairs if grid[a[0]][a[1]] < grid[b[0]][b[1]]]
    mixed = puzzle.replace(inequalities=map(Inequality, rng.sample(rising, 5)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(enumeration, "BUDGETS", (1, 1, 1, last_budget))
        patch.setattr(enumeration, "STUCK_AFTER", (0, 0, 0, 0))
        patch.setattr(enumeration, "TURN", 1 if last_budget == 1 else 10**6)
        assert sorted(skycage.solutions(mixed)) == all_solutions(mixed)
    checked_explanation(mixed)


def test_it_is_explained_in_its_own_words():
    steps, hint = skycage.explain(FUTOSHIKI).steps, skycage.hint(FUTOSHIKI)
    assert len([placement for step in steps for placement in step.placements]) == 9
    assert steps[0].technique == "other-clue"
    assert "cage" not in " ".join([hint.where, hint.how, *(step.text for step in steps)]).lower()
    assert skycage.grade(FUTOSHIKI).level == "easy"


def test_it_is_audited():
    cycle = FUTOSHIKI.replace(inequalities=[*SIGNS, Inequality([(1, 0), (0, 0)])])
    report = skycage.audit(cycle)
    assert report.status == "none"
    assert any(s.text.startswith("the v on r2c1 and r1c1 should go") for s in report.suspects)


def test_it_is_stored_as_json_and_refused_by_other_notations():
    text = skycage.convert(FUTOSHIKI, "json")
    assert '"inequalities":[{"cells":[[0,0],[0,1]]},' in text
    assert skycage.parse(text) == FUTOSHIKI == pickle.loads(pickle.dumps(FUTOSHIKI))
    assert eval(repr(FUTOSHIKI)) == FUTOSHIKI != Puzzle(3)
    with pytest.raises(skycage.ParseError, match="outside the 3x3 grid"):
        skycage.parse(text.replace("[0,2]", "[0,3]"))
    with pytest.raises(skycage.PuzzleError, match="cannot express inequalities"):
        skycage.convert(FUTOSHIKI, "letter-grid")
    for to in ("prompt", "dimacs", "minizinc"):
        with pytest.raises(skycage.PuzzleError, match="cannot express inequalities"):
            skycage.convert(FUTOSHIKI, to)


def test_it_is_in_every_drawing_and_in_the_printed_rules():
    assert [as_text(Scene(FUTOSHIKI)).count(sign) for sign in "<v"] == [2, 1]
    assert skycage.draw(FUTOSHIKI).count(b">&lt;</text>") == 2
    with_signs, without = (
        Image.open(io.BytesIO(skycage.draw(p, "png"))) for p in (FUTOSHIKI, Puzzle(3))
    )
    assert with_signs.tobytes() != without.tobytes()
    assert "<" in PdfReader(io.BytesIO(skycage.draw(FUTOSHIKI, "pdf"))).pages[0].extract_text()
    assert (
        "points at the one"
        in PdfReader(io.BytesIO(skycage.book(FUTOSHIKI))).pages[0].extract_text()
    )
    assert view(FUTOSHIKI)["scene"]["edge_labels"][0] == [(0, 0), (0, 1), "<"]


class Gaps(Clue):
    FIELDS = ("cells", "gaps")
    label = "●"

    def holds(self, digits):
        return abs(digits[0] - digits[1]) in self.gaps


def test_a_field_that_is_a_list_is_frozen_and_anything_unhashable_refused():
    assert hash(Gaps([[0, 0], [0, 1]], [1, 2])) == hash(Gaps([(0, 0), (0, 1)], (1, 2)))
    with pytest.raises(skycage.PuzzleError, match="gaps cannot be a dict"):
        Gaps([(0, 0)], {})


def test_a_name_that_is_in_use_cannot_be_registered():
    with pytest.raises(ValueError, match="already has"):
        register_clue_kind("sums", Gaps)


@pytest.mark.parametrize("to", ["png", "pdf"])
def test_a_label_that_the_font_lacks_is_refused(to, monkeypatch):
    monkeypatch.setattr(Inequality, "label", "●")
    with pytest.raises(skycage.PuzzleError, match="the font lacks ●"):
        skycage.draw(FUTOSHIKI, to)
