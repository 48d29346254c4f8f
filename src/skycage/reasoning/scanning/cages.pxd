cimport cython
from skycage.kernel cimport bits
from skycage.reasoning.scanning.deduction cimport Deduction
from skycage.reasoning.scanning.scanner cimport Scanner

cdef int MAX_NARROWED_FILLINGS, MAX_RIVAL_FILLINGS


cdef class CageScanner(Scanner):
    cdef int first, end

    cpdef bint load(self) except -1
    cpdef scan(self)
    cdef int examine(self, int clue) except -1


cdef class LastOfCage(CageScanner):
    @cython.locals(is_wanted=bint)
    cpdef scan(self)
    cdef int examine(self, int clue) except -1


cdef class Combinations(CageScanner):
    cdef int examine(self, int clue) except -1


cdef class LargeCage(CageScanner):
    cpdef scan(self)
    cdef int examine(self, int clue) except -1


cdef class CageAndLine(CageScanner):
    cdef int examine(self, int clue) except -1
    cdef int compare(self, int clue, int line, int inside, int pointed, int claimed) except -1


cdef class Pointing(CageAndLine):
    cdef int compare(self, int clue, int line, int inside, int pointed, int claimed) except -1


cdef class Claiming(CageAndLine):
    cdef int compare(self, int clue, int line, int inside, int pointed, int claimed) except -1


cdef class TwoCages(CageScanner):
    cdef int examine(self, int clue) except -1
    cdef int compare(self, int clue, int other) except -1
    cdef bint has_partner(self, int clue, int filling, int other, unsigned long long shared) noexcept
