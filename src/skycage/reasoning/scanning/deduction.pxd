cimport cython


@cython.final
cdef class Deduction:
    cdef public str technique
    cdef public int cost, size, digits
    cdef public tuple houses, cells, links
    cdef public object finding
    cdef public list clues, reads, removals, placements, trial_steps
    cdef public set needs
