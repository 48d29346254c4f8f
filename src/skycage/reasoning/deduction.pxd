cimport cython


@cython.final
cdef class Deduction:
    cdef public str technique
    cdef public int cost, size
    cdef public tuple detail
    cdef public list clues, reads, removals, placements, chain
    cdef public set needs
