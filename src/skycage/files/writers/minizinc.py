"""A puzzle as a MiniZinc model that needs no data file, and prints the grid row by row."""

from collections.abc import Iterable, Sequence

from skycage.constraints.cage_totals import Digits
from skycage.files.writers.exact_totals import exact_options
from skycage.kernel.totals import Total
from skycage.model import Cage, Cell, Puzzle, RimClue
from skycage.model.puzzle import filled_cells
from skycage.text.wording import in_english

# Gecode, MiniZinc's usual solver, has integers of 32 bits.
LARGEST_INTEGER = 2**31 - 2
# Multiplication propagates slowly over wide ranges, so larger products are stated by their primes.
LARGEST_PRODUCT = 10**6

_PREDICATES = {"+": "adds_to", "-": "subtracts_to"}
# A model has only the definitions that it uses.
_DEFINITIONS = {
    "adds_to": """\
predicate adds_to(array[int] of var int: cage, int: target) = sum(cage) = target;""",
    "subtracts_to": """\
% One cell minus all the others is the target.
predicate subtracts_to(array[int] of var int: cage, int: target) =
  exists(i in index_set(cage))(2 * cage[i] - sum(cage) = target);""",
    "how_many": """\
function var int: how_many(array[int] of var int: cage, set of int: wanted) =
  sum(cell in cage)(cell in wanted);""",
    "weight": """\
% The cage's total, where digits[k] counts as weights[k]. A large product is stated
% by the exponent of each prime.
function var int: weight(array[int] of var int: cage, array[int] of int: weights) =
  sum(cell in cage, k in 1..n)(weights[k] * (cell = digits[k]));""",
    "is_seen": """\
% A tower is seen if it is taller than all those before it.
predicate is_seen(array[int] of var int: line, int: i) =
  if i = 1 then true else line[i] > max(j in 1..i - 1)(line[j]) endif;""",
    "towers_seen": """\
function var int: towers_seen(array[int] of var int: line) = sum(i in 1..n)(is_seen(line, i));""",
    "towers_seen_past_park": """\
% The park, 0, is not a tower.
function var int: towers_seen_past_park(array[int] of var int: line) =
  sum(i in 1..n)(line[i] > 0 /\\ is_seen(line, i));""",
    "height_seen": """\
function var int: height_seen(array[int] of var int: line) =
  sum(i in 1..n)(line[i] * is_seen(line, i));""",
}
_ENDING = """\
solve :: int_search(array1d(grid), dom_w_deg, indomain_min) satisfy;

output [show(grid[r, c]) ++ if c = n then "\\n" else " " endif | r, c in 1..n];
"""


def write(puzzle: Puzzle) -> str:
    size, digits = puzzle.size, tuple(puzzle.digits)
    statements = [
        _constraint("forall(r in 1..n)(all_different(grid[r, ..]))", "the rows"),
        _constraint("forall(c in 1..n)(all_different(grid[.., c]))", "the columns"),
        *(
            _constraint(f"all_different({_array(house.cells)})", in_english(house))
            for house in puzzle.houses[2 * size :]
        ),
        *(
            _constraint(f"{_variable(cell)} = {digit}", "a given")
            for cell, digit in filled_cells(puzzle.givens).items()
        ),
        *(_constraint(_cage(cage, digits), cage.name) for cage in puzzle.ruled_cages),
        *(_constraint(_rim_clue(clue), clue.name) for clue in puzzle.rim_clues),
    ]
    body = "\n".join(statements)
    used = {name for name in _DEFINITIONS if f"{name}(" in body}
    used |= {"is_seen"} if puzzle.rim_clues else set()
    opening = (
        'include "all_different.mzn";\n\n'
        f"int: n = {size};\n"
        f"array[1..n] of int: digits = [{_listed(digits)}];\n"
        "array[1..n, 1..n] of var {digit | digit in digits}: grid;"
    )
    definitions = [text for name, text in _DEFINITIONS.items() if name in used]
    return "\n\n".join([opening, *definitions, body, _ENDING])


def _constraint(condition: str, name: str) -> str:
    """The comment is in ASCII, so that the file's encoding does not matter."""
    return f"constraint {condition};  % {name.translate(str.maketrans('−×÷', '-*/'))}"


def _listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def _variable(cell: Cell) -> str:
    return f"grid[{cell[0] + 1},{cell[1] + 1}]"


def _array(cells: Sequence[Cell]) -> str:
    return f"[{_listed(map(_variable, cells))}]"


def _cage(cage: Cage, digits: Digits) -> str:
    if cage.op == "=":
        return f"{_variable(cage.cells[0])} = {cage.target}" if cage.target in digits else "false"
    ways = [way for op in cage.operators for way in _ways(op, cage, digits)]
    condition = "\n  \\/ ".join(ways) or "false"
    if cage.distinct:
        return f"all_different({_array(cage.cells)}) /\\ ({condition})"
    return condition


def _ways(op: str, cage: Cage, digits: Digits) -> list[str]:
    """Conditions, one of which holds exactly when the cage makes its target with this operator."""
    cells, length = _array(cage.cells), len(cage.cells)
    options = exact_options(op, cage.target, length, digits)
    if options and op in _PREDICATES:
        return [f"{_PREDICATES[op]}({cells}, {cage.target})"]
    # Products are written out: MiniZinc's `product` has unbounded variables that stall Gecode.
    largest, factors = max(map(abs, digits)), list(map(_variable, cage.cells))
    if options and op == "*" and largest**length <= LARGEST_PRODUCT:
        return [f"{' * '.join(factors)} = {cage.target}"]
    if options and op == "/" and 0 < abs(cage.target) * largest ** (length - 1) <= LARGEST_PRODUCT:
        rests = {lead: " * ".join(other for other in factors if other != lead) for lead in factors}
        is_not_zero = " /\\ {} != 0" * (0 in digits)
        return [
            f"{lead} = {cage.target} * {rest}{is_not_zero.format(lead)}"
            for lead, rest in rests.items()
        ]
    return [
        " /\\ ".join(_total(cells, total, digits) for total in option) or "true"
        for option in options
    ]


def _total(cells: str, total: Total, digits: Digits) -> str:
    weights, least, most, step = total
    if set(weights) <= {0, 1}:
        counted = (digit for digit, weight in zip(digits, weights, strict=True) if weight)
        amount = f"how_many({cells}, {{{_listed(counted)}}})"
    else:
        amount = f"weight({cells}, [{_listed(weights)}])"
    if step > 1:
        return f"{amount} in {{{_listed(range(least, most + 1, step))}}}"
    return f"{amount} = {least}" if least == most else f"{amount} in {least}..{most}"


def _rim_clue(clue: RimClue) -> str:
    if abs(clue.target) > LARGEST_INTEGER:
        return "false"
    number = clue.line + 1
    line = f"grid[{number}, ..]" if clue.side in ("left", "right") else f"grid[.., {number}]"
    if clue.side in ("right", "bottom"):
        line = f"reverse({line})"
    count = "towers_seen_past_park" if clue.parks else "towers_seen"
    return f"{'height_seen' if clue.sums else count}({line}) = {clue.target}"
