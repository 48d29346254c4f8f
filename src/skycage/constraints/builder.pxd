# Compiled because the solver passes every clue of every puzzle through it.
cimport cython
from skycage.kernel.propagator cimport Propagator


# These are in no reference cycle, and tracking them would only set off the garbage collector.
@cython.no_gc
@cython.final
cdef class Definition:
    cdef readonly Propagator propagator
    cdef readonly int number
    cdef public bint is_arithmetic
    cdef public Definition relaxation
    cdef public object allowed
    cdef readonly dict tables


@cython.no_gc
@cython.final
@cython.freelist(128)
cdef class Constraint:
    cdef readonly tuple clues, cells
    cdef readonly Definition definition
    cdef readonly int line


@cython.final
cdef class ConstraintBuilder:
    cdef readonly int size
    cdef readonly tuple digits, houses
    cdef readonly object board, totals, rim_clues, predicates
    cdef dict _definitions

    @cython.locals(built=list, lines=dict, line=int, cells=tuple)
    cpdef list build(self, clues, bint joins_facing=*)
    cdef Definition _arithmetic(self, clue, length)
    cdef Definition _line(self, near, far)
