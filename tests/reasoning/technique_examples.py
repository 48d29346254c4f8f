"""A small position for each technique. They are the worked examples of docs/techniques.md too.

    python -m tests.reasoning.technique_examples

draws the guide's pictures again.
"""

from pathlib import Path

import skycage
from skycage.reasoning.justifying import Node
from skycage.reasoning.ladder import LADDER
from skycage.reasoning.reasoner import Reasoner
from skycage.reasoning.steps import merged, play
from skycage.reasoning.trial_search import NO_LIMIT
from skycage.render import rendered
from skycage.render.replay import step_scenes
from tests.reasoning.evidence import assert_sound
from tests.samples import ROOT

# `meta` has the technique that `finds` the step, what it `places` and `removes`, and its `text`.
EXAMPLES = {p.id: p for p in skycage.load_all(Path(__file__).with_name("technique-examples.jsonl"))}
PICTURES = ROOT / "docs/techniques"


def first_use(puzzle, technique):
    """The cheapest step by one technique alone, and the candidates before and after it."""
    with Reasoner(puzzle, played=True) as reasoner:
        if technique == "trial":
            deduction = reasoner.trials.shortest(1)
        else:
            reasoner.finder.keep_only(frozenset([technique]))
            deduction = min(reasoner.finder.all_open(NO_LIMIT), key=lambda found: found.cost)
        node = Node(deduction, reasoner.position(), 0)
        moves = node.moves(node.placed or node.removed)
        assert_sound(node.position, moves[0].finding)
        (step,) = merged(play(reasoner, moves))
        return step, node.position.candidates, reasoner.position().candidates


def picture(name):
    puzzle = EXAMPLES[name]
    step, _, _ = first_use(puzzle, puzzle.meta["finds"])
    return rendered(next(step_scenes(puzzle, [step], played=True)), "svg", LADDER[name].title)


if __name__ == "__main__":
    for name in EXAMPLES:
        (PICTURES / f"{name}.svg").write_bytes(picture(name))
