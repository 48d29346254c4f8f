cimport cython
from skycage.constraints.builder cimport Constraint, ConstraintBuilder
from skycage.kernel cimport bits
from skycage.kernel.board cimport Board
from skycage.kernel.propagator cimport Propagator
from skycage.kernel.rim_clues cimport RimClues
from skycage.kernel.tables cimport Tables
from skycage.reasoning.scanning.pencil cimport Pencil


@cython.final
cdef class ClueIndex:
    cdef readonly ConstraintBuilder builder
    cdef readonly object puzzle
    cdef readonly Pencil pencil
    cdef readonly Board board
    cdef Tables tables
    cdef RimClues rim_propagator
    cdef int[::1] owner, allowed
    cdef readonly list constraints
    cdef readonly int count, cage_count, pair_start
    cdef int words_per_filling

    @cython.locals(constraint=Constraint, row=int, column=int)
    cpdef int load(self, puzzle) except -1
    cdef int length(self, int clue) noexcept
    cdef int cell(self, int clue, int place) noexcept
    cdef int mask(self, int clue, int place) noexcept
    cdef int last_change(self, int clue) noexcept
    cdef int open_count(self, int clue) noexcept
    cdef Propagator show(self, int clue)
    @cython.locals(constraint=Constraint)
    cdef Propagator focus(self, int clue)
    cdef void hide(self) noexcept
    cdef bint probe(self, int clue, bint loosely) except -1
    cdef int list_fillings(self, int clue, int limit) except -2
    cdef int build_table(self, int clue, Propagator propagator, int limit) except -2
    cdef int digit(self, int filling, int place) noexcept
    cpdef list fillings(self, int clue, masks, int limit)
