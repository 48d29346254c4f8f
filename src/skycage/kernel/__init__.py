"""Candidate masks, propagators and search: integers in, integers out.

The grid:

- A *cell* is the number `row * size + column`.
- A *digit* is, in the kernel, always a rank: 0 for the puzzle's smallest digit, 1 for the next.
  What is printed in the grid matters only through the weights that a clue gives each rank.
- A *mask* is a set of digits, with bit d set for digit d. Each cell has a mask of candidates.
- A *house* is a group of cells that holds each digit once. The first `2 * size` houses are the
  *lines*: the rows, then the columns. A cell's *position* is its index along a line.
- A cell's *peers* are the other cells of its houses.

The clues:

- A *clue* is a condition on a list of cells, its *scope*. A cell's *place* is its index in that
  list. A *constraint* is a house or a clue.
- A *segment* is the part of a line that a clue covers, if that is two or more cells but not all.
- A *filling* is a digit for each place, which satisfies the clue and repeats no digit in a line.
  A *table* is a list of a clue's fillings, and to *list* a clue is to build its table.
- A clue's *spread* is the logarithm of the product of its cells' candidate counts. It is a cheap
  guess at whether the fillings are few enough to list.
- A *propagator* removes the candidates that one kind of clue rules out. It is *exact* if it leaves
  only those that are in some filling (generalised arc consistency), and otherwise *loose*.
- A *definition* is the number under which a propagator keeps what a clue asks, such as "these
  cells add up to 12". Clues that ask the same share one, wherever they lie.

*Work* estimates the running time, in units of a nanosecond or two when compiled. Each routine adds
its own share, with weights named `WORK_...`. Budgets are set in work so that results do not depend
on the clock; a change of weight may therefore change which solution is found first.

Read `board`, `propagator`, `network` and `search` first. `beliefs` guesses digits for search to
try, and the other modules are the filters.

Each module is plain Python, and the .pxd file beside it gives Cython the C types. Hot loops often
append to a list by always writing the item and then adding a truth value to the count, because a
branch there would be mispredicted too often. Such a list needs room for the unwanted last write.
"""

from skycage.kernel import search

COMPILED = not search.__file__.endswith(".py")
