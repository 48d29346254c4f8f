cimport cython
from skycage.kernel cimport bits
from skycage.reasoning.scanning.scanner cimport Scanner

cdef int MAX_BOUNDED_CELLS


cdef class Arithmetic(Scanner):
    cdef str op
    cdef int[::1] digits, targets, cages
    cdef int cage_count

    cpdef bint load(self) except -1
    cpdef scan(self)
    cdef int examine(self, int clue, int target) except -1


cdef class Factors(Arithmetic):
    cdef int examine(self, int clue, int target) except -1


cdef class Bounds(Arithmetic):
    cdef int examine(self, int clue, int target) except -1
    @cython.locals(total=int, union=int)
    cdef int others(self, int clue, int skipped, int sign) noexcept
    cdef int extreme(self, int mask, int sign) noexcept
