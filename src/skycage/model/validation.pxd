# Compiled because a batch builds puzzles by the ten thousand.
cimport cython


@cython.locals(found=tuple, size=int)
cpdef tuple cages(value, digits)
