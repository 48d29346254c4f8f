"""Which operators the cages have, and how often."""

import re
from collections.abc import Iterable, Mapping
from numbers import Real

from skycage.errors import PuzzleError
from skycage.formats.lines import TO_ASCII
from skycage.model.cage import SPELLINGS
from skycage.text.safe import short_repr

SIGNS = "+-*/"
MAX_WEIGHT = 10**6
_SIGN_AND_WEIGHT = re.compile(r"([^\s,])(?:\s*=\s*([0-9]*\.?[0-9]+)%?)?")


def signs_and_weights(operators: Iterable[str]) -> tuple[str, tuple[float, ...]]:
    """The operators in a text such as `+x` or `+=3,x=1`, or in a mapping to their weights.

    They come in the order of SIGNS, with their weights if any were given. A weight of 0 leaves its
    operator out.
    """
    pairs: list[tuple[object, object]] = []
    if isinstance(operators, Mapping):
        pairs += operators.items()
    elif isinstance(operators, Iterable):
        found = _SIGN_AND_WEIGHT.findall("".join(map(str, operators)).translate(TO_ASCII))
        pairs += [(sign, float(weight) if weight else None) for sign, weight in found]
    given = {_standard(sign): weight for sign, weight in pairs}
    if not given or not given.keys() <= set(SIGNS):
        forms = "some of + - * /, or those with weights as in +=3,x=1"
        raise PuzzleError(f"operators are {forms}, not {short_repr(operators)}")
    signs = [sign for sign in SIGNS if sign in given]
    if all(weight is None for weight in given.values()):
        return "".join(signs), ()
    weights = {sign: weight for sign in signs if (weight := _weight(sign, given[sign]))}
    if not weights:
        raise PuzzleError("some operator needs a weight above 0")
    return "".join(weights), tuple(weights.values())


def _standard(sign: object) -> str:
    plain = str(sign).translate(TO_ASCII)
    return SPELLINGS.get(plain, plain)


def _weight(sign: str, weight: object) -> float:
    if weight is None:
        raise PuzzleError(f"the operator {sign} needs a weight, since the others have one")
    if not isinstance(weight, Real) or weight < 0 or not weight <= MAX_WEIGHT:
        wanted = f"a number from 0 to {MAX_WEIGHT}"
        raise PuzzleError(f"the weight of {sign} is {wanted}, not {short_repr(weight)}")
    return float(weight)
