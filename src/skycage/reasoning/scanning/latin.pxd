cimport cython
from skycage.kernel cimport bits
from skycage.reasoning.scanning.deduction cimport Deduction
from skycage.reasoning.scanning.scanner cimport Scanner


cdef class LastCell(Scanner):
    cpdef scan(self)


cdef class NakedSingle(Scanner):
    cpdef scan(self)


cdef class HiddenSingle(Scanner):
    cpdef scan(self)


cdef class Subsets(Scanner):
    cdef int[::1] options

    cdef int group_count(self) noexcept
    cdef int cell_at(self, int group, int item, int option) except -1
    cdef int digit_at(self, int group, int item, int option) except -1
    cdef int list_options(self, int group, int item) except -1
    cdef int locate(self, Deduction deduction, int group, int items) except -1
    @cython.locals(open_items=int)
    cpdef scan(self)
    cdef int extend(self, int group, int start, int items, int options) except -1
    @cython.locals(digit=int)
    cdef int consider(self, int group, int items, int options) except -1


cdef class NakedSubset(Subsets):
    cdef int cell_at(self, int group, int item, int option) except -1
    cdef int digit_at(self, int group, int item, int option) except -1
    cdef int list_options(self, int group, int item) except -1


cdef class HiddenSubset(Subsets):
    cdef int cell_at(self, int group, int item, int option) except -1
    cdef int digit_at(self, int group, int item, int option) except -1


cdef class Fish(Subsets):
    cdef int group_count(self) noexcept
    cdef int line_at(self, int group, int item) noexcept
    cdef int cell_at(self, int group, int item, int option) except -1
    cdef int digit_at(self, int group, int item, int option) except -1
    cdef int locate(self, Deduction deduction, int group, int items) except -1
