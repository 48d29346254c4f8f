cimport cython
from skycage.kernel cimport bits
from skycage.kernel.board cimport Board
from skycage.reasoning.clues cimport Clues
from skycage.reasoning.deduction cimport Deduction
from skycage.reasoning.fillings cimport Fillings
from skycage.reasoning.pencil cimport Pencil
from skycage.reasoning.technique cimport Technique


@cython.final
cdef class Finder:
    cdef object rulebook
    cdef Board board
    cdef readonly Pencil pencil
    cdef readonly Clues clues
    cdef readonly Fillings fillings
    cdef list techniques, active

    @cython.locals(technique=Technique, best=Deduction)
    cpdef Deduction simplest(self, int limit)
    cpdef bint take_steps(self, int limit, int goal) except -1
    cpdef Deduction contradiction(self, int since)
    cdef Deduction empty_cell(self)
    cdef Deduction homeless_digit(self)
    cdef Deduction broken_clue(self, int since)
