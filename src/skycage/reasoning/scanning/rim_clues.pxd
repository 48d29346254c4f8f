cimport cython
from skycage.kernel cimport bits
from skycage.reasoning.scanning.deduction cimport Deduction
from skycage.reasoning.scanning.scanner cimport Scanner


cdef class RimScanner(Scanner):
    cdef int[::1] counts, stamps, sizes
    cdef int first, end
    cdef bint parks

    cpdef bint load(self) except -1
    cpdef scan(self)
    cdef bint ignores_candidates(self) noexcept
    cdef int size_for(self, int clue) except -1
    cdef int examine(self, int clue, int count) except -1


cdef class Opening(RimScanner):
    cdef bint ignores_candidates(self) noexcept


cdef class ExtremeClue(Opening):
    cdef int examine(self, int clue, int count) except -1


cdef class FacingClues(Opening):
    @cython.locals(place=int)
    cdef int examine(self, int clue, int count) except -1


cdef class Staircase(Opening):
    cdef int examine(self, int clue, int count) except -1


cdef class ClueOfTwo(RimScanner):
    cdef int examine(self, int clue, int count) except -1


cdef class RimBounds(RimScanner):
    @cython.locals(empty=int, size=int)
    cdef int examine(self, int clue, int count) except -1


cdef class Arrangements(RimScanner):
    cdef int examine(self, int clue, int count) except -1
