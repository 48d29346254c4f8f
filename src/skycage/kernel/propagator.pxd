from skycage.kernel cimport bits
from skycage.kernel.board cimport Board

cdef int WORK_PER_TEST


cdef class Propagator:
    cdef Board board
    cdef public int table_limit, first_ceiling
    cdef int definition, first, length
    cdef int[::1] masks, chosen

    cdef void focus(self, int clue, int definition) noexcept
    cdef bint narrow(self) except -1
    cdef int begin_listing(self) except -1
    cdef int choices(self, int place, int digits) except -1


cdef class Predicates(Propagator):
    cdef list tests

    cdef int choices(self, int place, int digits) except -1
