cimport cython
from skycage.kernel cimport bits
from skycage.kernel.board cimport Board
from skycage.reasoning.scanning.clue_index cimport ClueIndex
from skycage.reasoning.scanning.deduction cimport Deduction
from skycage.reasoning.scanning.fillings cimport Fillings
from skycage.reasoning.scanning.pencil cimport Pencil
from skycage.reasoning.scanning.scanner cimport Scanner

cdef int CELLS_PER_TURN


@cython.final
cdef class Finder:
    cdef Board board
    cdef readonly Pencil pencil
    cdef readonly ClueIndex clues
    cdef readonly Fillings fillings
    cdef public list scanners
    cdef list active

    @cython.locals(scanner=Scanner)
    cpdef int load(self, puzzle) except -1
    @cython.locals(best=Deduction)
    cpdef Deduction simplest(self, int limit)
    @cython.locals(scanner=Scanner)
    cpdef list open_under(self, limit_for)
    @cython.locals(scanner=Scanner)
    cdef list scan(self, int limit)
    cpdef bint take_steps(self, int limit) except -1
    cpdef Deduction contradiction(self, int since)
    cdef Deduction empty_cell(self)
    cdef Deduction homeless_digit(self)
    cdef Deduction broken_clue(self, int since)
