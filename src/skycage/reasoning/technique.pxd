cimport cython
from skycage.kernel cimport bits
from skycage.kernel.board cimport Board
from skycage.reasoning.clues cimport Clues
from skycage.reasoning.deduction cimport Deduction
from skycage.reasoning.fillings cimport Fillings
from skycage.reasoning.pencil cimport Pencil


cdef class Technique:
    cdef readonly str name
    cdef readonly int base
    cdef int extra, order, size, limit
    cdef Fillings fillings
    cdef Clues clues
    cdef Pencil pencil
    cdef Board board
    cdef int[::1] support
    cdef Deduction best

    cpdef bint load(self) except -1
    cdef int scan(self) except -1
    cdef bint wins(self, int size) noexcept
    cdef Deduction record(self, int size, tuple detail)
    cdef int house_cell(self, int house, int place) noexcept
    cdef int open_mask(self, int cell) noexcept
    cdef int cite(self, Deduction deduction, int clue) except -1
    cdef bint narrows(self, int clue) noexcept
    cdef int conclude(self, Deduction deduction, int clue) except -1
    cdef void clear_support(self, int clue) noexcept
    cdef void add_support(self, int clue, int filling) noexcept
    cdef bint gains(self, int clue) noexcept
