"""How much there is to read in a message, from its structure alone.

Every language therefore gets the same steps. The unit is about one word: the weights come from a
least-squares fit to the lengths of 22,000 sentences in English, which missed by 7% on average.
"""

from skycage.model import Clue, House
from skycage.text.messages import Argument, Message, Series

NUMBER_OR_CELL, HOUSE, CLUE = 1, 2, 5
# The lists that have a conjunction, which counts as one word.
CONJOINED = frozenset(["and", "or", "clauses", "consequences", "alternatives"])
# A message has one word of its own for each argument, and this many more, by its table.
FURTHER_WORDS = {
    "name": -0.9,
    "step": -0.7,
    "fact": -0.3,
    "band": -0.2,
    "misfit": 0.1,
    "snag": 0.4,
    "order": 1.8,
    "count": 2.0,
    "arithmetic": 2.5,
    "from": 4.4,
    "rim": 5.3,
    "subset": 7.4,
}
USUAL_FURTHER_WORDS = 0.9


def reading_work(value: Argument) -> float:
    if not isinstance(value, Message):
        return (
            CLUE if isinstance(value, Clue) else HOUSE if type(value) is House else NUMBER_OR_CELL
        )
    if type(value) is Series:
        work: float = len(value.items) > 1 and value.id in CONJOINED
    else:
        table = value.id.partition(".")[0]
        work = len(value.arguments) + FURTHER_WORDS.get(table, USUAL_FURTHER_WORDS)
    for part in value.parts():
        work += reading_work(part)
    return work
