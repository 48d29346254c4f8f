"""Candidate masks, propagators and search: integers in, integers out.

A cell is `row * size + column`. A digit is its rank among the puzzle's digits, from 0, and a
mask has bit d set while digit d is a candidate. Lines are the rows, then the columns.

Each module is plain Python, and the .pxd file beside it gives Cython the C types.
"""

from skycage.kernel import search

COMPILED = not search.__file__.endswith(".py")
