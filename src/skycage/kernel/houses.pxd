cimport cython
from skycage.kernel cimport bits
from skycage.kernel.board cimport Board

cdef int WORK_PER_MATCHED_CELL


@cython.final
cdef class Houses:
    cdef Board board
    cdef int[::1] owner
    cdef int visited, unmatched

    cpdef bint place_lone_digits(self, int house) noexcept
    cpdef bint match(self, int house) noexcept
    cdef bint augment(self, int cell) noexcept
    cdef int component(self, int digits) noexcept
