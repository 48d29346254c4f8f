cimport cython
from skycage.kernel cimport bits
from skycage.kernel.board cimport Board
from skycage.kernel.propagator cimport Propagator
from skycage.kernel.rim_clues cimport RimClues
from skycage.kernel.tables cimport Tables
from skycage.reasoning.pencil cimport Pencil


@cython.final
cdef class Clues:
    cdef readonly object rulebook
    cdef readonly Pencil pencil
    cdef readonly Board board
    cdef Tables tables
    cdef RimClues rim_clues
    cdef int[::1] owner, allowed
    cdef readonly list members
    cdef list rules, definitions
    cdef readonly int count, cage_count, sight_start, pair_start
    cdef int width

    @cython.locals(row=int, column=int)
    cdef int add(self, tuple members, Propagator rule, int definition) except -1
    cdef int length(self, int clue) noexcept
    cdef int cell(self, int clue, int place) noexcept
    cdef int mask(self, int clue, int place) noexcept
    cdef int stamp(self, int clue) noexcept
    cdef int open_count(self, int clue) noexcept
    @cython.locals(rule=Propagator)
    cdef Propagator show(self, int clue)
    cdef void hide(self) noexcept
    cdef bint probe(self, int clue, bint loosely) except -1
    cdef int list_fillings(self, int clue, int limit) except -2
    cdef int digit(self, int filling, int place) noexcept
