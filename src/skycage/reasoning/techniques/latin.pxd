cimport cython
from skycage.kernel cimport bits
from skycage.reasoning.deduction cimport Deduction
from skycage.reasoning.technique cimport Technique


cdef class LastCell(Technique):
    cdef int scan(self) except -1


cdef class NakedSingle(Technique):
    cdef int scan(self) except -1


cdef class HiddenSingle(Technique):
    cdef int scan(self) except -1


cdef class Subsets(Technique):
    cdef int[::1] options

    cdef int group_count(self) noexcept
    cdef int candidate(self, int group, int item, int option) except -1
    @cython.locals(open_items=int)
    cdef int scan(self) except -1
    cdef int extend(self, int group, int start, int items, int options) except -1
    cdef int consider(self, int group, int items, int options) except -1


cdef class NakedSubset(Subsets):
    cdef int candidate(self, int group, int item, int option) except -1


cdef class HiddenSubset(Subsets):
    cdef int candidate(self, int group, int item, int option) except -1


cdef class Fish(Subsets):
    cdef int group_count(self) noexcept
    cdef int candidate(self, int group, int item, int option) except -1
