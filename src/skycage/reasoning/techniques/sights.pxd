cimport cython
from skycage.kernel cimport bits
from skycage.reasoning.deduction cimport Deduction
from skycage.reasoning.technique cimport Technique


cdef class SightTechnique(Technique):
    cdef int[::1] counts, stamps, sizes
    cdef int first, end
    cdef bint parks

    cpdef bint load(self) except -1
    cdef int scan(self) except -1
    cdef bint ignores_candidates(self) noexcept
    cdef int size_for(self, int clue) except -1
    cdef int examine(self, int clue, int count) except -1


cdef class Opening(SightTechnique):
    cdef bint ignores_candidates(self) noexcept


cdef class ExtremeClue(Opening):
    cdef int examine(self, int clue, int count) except -1


cdef class FacingClues(Opening):
    cdef int examine(self, int clue, int count) except -1


cdef class Staircase(Opening):
    cdef int examine(self, int clue, int count) except -1


cdef class ClueOfTwo(SightTechnique):
    cdef int examine(self, int clue, int count) except -1


cdef class SightBounds(SightTechnique):
    @cython.locals(empty=int)
    cdef int examine(self, int clue, int count) except -1


cdef class Arrangements(SightTechnique):
    cdef int examine(self, int clue, int count) except -1
