cimport cython
from skycage.kernel cimport bits
from skycage.reasoning.deduction cimport Deduction
from skycage.reasoning.technique cimport Technique


cdef class Arithmetic(Technique):
    cdef str op
    cdef int[::1] digits, targets, cages
    cdef int cage_count

    cpdef bint load(self) except -1
    cdef int scan(self) except -1
    cdef int examine(self, int clue, int target) except -1


cdef class Factors(Arithmetic):
    cdef int examine(self, int clue, int target) except -1


cdef class Bounds(Arithmetic):
    cdef int[::1] picks
    cdef int pick_count, first_pick

    cdef int examine(self, int clue, int target) except -1
    @cython.locals(total=int, union=int)
    cdef int others(self, int clue, int skipped, int sign) noexcept
    cdef int pick(self, int mask, int sign) noexcept
    cdef list extremes(self, int clue, int skipped, int sign)
