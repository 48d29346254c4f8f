"""Each technique on a small position: what goes, what stays, and what is said."""

import re
from unittest.mock import patch

import pytest

import skycage
from skycage import Puzzle
from skycage.analysis.solver_queries import some_solutions
from skycage.model.grid import cell_name
from skycage.model.puzzle import marked_masks
from skycage.reasoning.ladder import LADDER, Rung
from skycage.reasoning.reasoner import WORKBENCHES
from skycage.runtime.deadline import NEVER
from tests.reasoning.technique_examples import EXAMPLES, PICTURES, first_use, picture
from tests.samples import ROOT

GUIDE = (ROOT / "docs/techniques.md").read_text(encoding="utf-8")


def test_every_technique_has_an_example():
    assert set(LADDER) == set(EXAMPLES)


@pytest.mark.parametrize("name", EXAMPLES)
def test_what_goes_what_stays_and_the_sentence(name):
    puzzle = EXAMPLES[name]
    expected = puzzle.meta
    assert some_solutions(puzzle, NEVER, 1, limits=marked_masks(puzzle))
    step, before, after = first_use(puzzle, expected["finds"])
    assert (step.technique, step.text) == (name, expected["text"])
    placed = {(r, c): digit for r, c, digit in step.placements}
    assert {cell_name(cell): digit for cell, digit in placed.items()} == expected["places"]
    for cell, candidates in before.items():
        blocked = {d for (r, c), d in placed.items() if (r == cell[0]) != (c == cell[1])}
        stays = candidates - set(expected["removes"].get(cell_name(cell), ())) - blocked
        assert after[cell] == ({placed[cell]} if cell in placed else stays), cell


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_guide_shows_what_the_product_draws_and_says(name):
    section = GUIDE.partition(f"`{name}`, cost")[2].partition("\n#")[0]
    assert f'src="techniques/{name}.svg"' in section
    quoted = " ".join(re.findall(r"^> ?(.*)", section, re.MULTILINE))
    assert quoted.split() == EXAMPLES[name].meta["text"].split()
    assert (PICTURES / f"{name}.svg").read_bytes() == picture(name)


def test_the_guide_has_every_technique_and_its_cost():
    documented = dict(re.findall(r"^`([\w-]+)`, cost (\d+)", GUIDE, re.MULTILINE))
    assert documented == {name: str(rung.base) for name, rung in LADDER.items()}


def test_the_recipe_for_a_technique_works_on_any_build():
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    code, row = re.findall(r"^```python technique\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    names = {"Rung": Rung, "__name__": __name__}
    exec(code, names)
    puzzle = Puzzle(3, givens=[[1, None, None], [None, 1, None], [None] * 3])
    with patch.dict(LADDER, eval(f"{{{row}}}", names)), patch.object(WORKBENCHES, "idle", {}):
        (step,) = skycage.hint(puzzle).steps
        assert "last-copy" in skycage.grade(puzzle.replace(top=[3, None, None])).techniques
    assert (step.technique, step.placements) == ("last-copy", [(2, 2, 1)])
    assert step.text == "Only row 3 and column 3 still lack a 1, so r3c3 is 1."
