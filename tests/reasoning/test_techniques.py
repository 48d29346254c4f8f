"""Each technique on a small position: what goes, what stays, and what is said."""

import re
import tomllib
from unittest.mock import patch

import pytest

import skycage
from skycage.analysis.solver_queries import some_solutions
from skycage.model.grid import cell_name
from skycage.model.puzzle import marked_masks
from skycage.reasoning.ladder import LADDER, Rung
from skycage.reasoning.reasoner import WORKBENCHES
from skycage.runtime.deadline import NEVER
from skycage.text.wording import flattened, shipped_wording
from tests.reasoning.technique_examples import EXAMPLES, first_use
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
def test_the_guide_shows_what_the_product_says(name):
    section = GUIDE.partition(f"`{name}`, cost")[2].partition("\n#")[0]
    assert f'src="techniques/{name}.svg"' in section
    quoted = " ".join(re.findall(r"^> ?(.*)", section, re.MULTILINE))
    assert quoted.split() == EXAMPLES[name].meta["text"].split()


def test_the_guide_has_every_technique_and_its_cost():
    documented = dict(re.findall(r"^`([\w-]+)`, cost (\d+)", GUIDE, re.MULTILINE))
    assert documented == {name: str(rung.base) for name, rung in LADDER.items()}


def test_the_recipe_for_a_technique_works_on_any_build():
    page = (ROOT / "CONTRIBUTING.md").read_text(encoding="utf-8")
    blocks = re.findall(r"^```\w+ technique\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    code, row, phrases, example = blocks
    names = {"Rung": Rung, "__name__": __name__}
    exec(code, names)
    puzzle = skycage.parse(example)
    with (
        patch.dict(LADDER, eval(f"{{{row}}}", names)),
        patch.dict(shipped_wording().phrases, flattened(tomllib.loads(phrases))),
        patch.object(WORKBENCHES, "idle", {}),
    ):
        hint = skycage.hint(puzzle)
        assert first_use(puzzle, "last-copy")[0] == hint[0]
    assert hint.how.startswith("Last copy: a digit")
    assert (hint.what, hint[0].placements) == (puzzle.meta["text"], [(2, 2, 1)])
