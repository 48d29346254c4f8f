cimport cython
from skycage.kernel cimport bits
from skycage.reasoning.scanning.deduction cimport Deduction
from skycage.reasoning.scanning.scanner cimport Scanner

cdef int IN_CELL


cdef class Chain(Scanner):
    cdef int[::1] sides, houses, next_link, first_link, parents, lengths, queue, near_start, clashes
    cdef int link_count

    cpdef scan(self)
    cdef void list_links(self) noexcept
    cdef void link(self, int one, int other, int house) noexcept
    @cython.locals(count=int)
    cdef int list_clashes(self, int candidate) noexcept
    @cython.locals(victims=int)
    cdef int explore(self, int start) except -1
    cdef int write_down(self, int start, int link, int clash_count) except -1
