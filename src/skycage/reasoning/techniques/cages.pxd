cimport cython
from skycage.kernel cimport bits
from skycage.reasoning.deduction cimport Deduction
from skycage.reasoning.technique cimport Technique


cdef class CageTechnique(Technique):
    cpdef bint load(self) except -1
    cdef int scan(self) except -1
    cdef int examine(self, int clue) except -1


cdef class LastOfCage(CageTechnique):
    @cython.locals(is_wanted=bint)
    cdef int scan(self) except -1
    cdef int examine(self, int clue) except -1


cdef class Combinations(CageTechnique):
    cdef int examine(self, int clue) except -1


cdef class LargeCage(CageTechnique):
    cdef int scan(self) except -1
    cdef int examine(self, int clue) except -1


cdef class CageAndLine(CageTechnique):
    cdef int examine(self, int clue) except -1
    cdef int point(self, int clue, int line, int inside, int digits) except -1
    cdef int claim(self, int clue, int line, int inside, int digits) except -1


cdef class TwoCages(CageTechnique):
    cdef int examine(self, int clue) except -1
    cdef int compare(self, int clue, int other) except -1
    cdef bint has_partner(self, int clue, int filling, int other, unsigned long long shared) noexcept
