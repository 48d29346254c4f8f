cimport cython
from skycage.kernel cimport bits
from skycage.reasoning.deduction cimport Deduction
from skycage.reasoning.technique cimport Technique

cdef int IN_CELL, MAX_ARRANGEMENTS


cdef class Chain(Technique):
    cdef int[::1] sides, houses, next_link, first_link, parents, lengths, queue, near_start, clashes
    cdef int link_count

    cdef int scan(self) except -1
    cdef void list_links(self) noexcept
    cdef void link(self, int one, int other, int house) noexcept
    @cython.locals(count=int)
    cdef int list_clashes(self, int candidate) noexcept
    @cython.locals(victims=int)
    cdef int explore(self, int start) except -1
    cdef int write_down(self, int start, int link, int clash_count) except -1


cdef class TwoLines(Technique):
    cdef int[::1] line_clues, counts, digits

    cpdef bint load(self) except -1
    @cython.locals(is_reversed=bint)
    cdef int position(self, int line, int place) noexcept
    cdef int scan(self) except -1
    cdef int compare(self, int line, int other) except -1
    @cython.locals(clashes=int)
    cdef bint has_partner(self, int start, int other) noexcept
