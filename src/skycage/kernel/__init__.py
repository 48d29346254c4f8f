"""Candidate masks, propagators and search: integers in, integers out.

The glossary in docs/architecture.md defines its words. A digit here is always a rank, and the first
`2 * size` houses are the rows and then the columns. Each routine adds to the count of work, with
weights named `WORK_...`, so a change of weight may change which solution is found first.

Read `board`, `propagator`, `network` and `search` first. `beliefs` guesses digits for search to
try, and the other modules are the filters.

Each module is plain Python, and the .pxd file beside it gives Cython the C types. Hot loops often
append to a list by always writing the item and then adding a truth value to the count, because a
branch there would be mispredicted too often. Such a list needs room for the unwanted last write.
"""

from skycage.kernel import search

COMPILED = not search.__file__.endswith(".py")
