cimport cython
from skycage.kernel cimport bits
from skycage.kernel.board cimport Board
from skycage.reasoning.scanning.clue_index cimport ClueIndex
from skycage.reasoning.scanning.deduction cimport Deduction
from skycage.reasoning.scanning.fillings cimport Fillings
from skycage.reasoning.scanning.pencil cimport Pencil


cdef class Scanner:
    cdef public str name
    cdef public int base, extra
    cdef public bint is_graded
    cdef readonly int width, size
    cdef int limit
    cdef bint is_collecting
    cdef Fillings fillings
    cdef readonly ClueIndex clues
    cdef readonly Pencil pencil
    cdef Board board
    cdef int[::1] support
    cdef list found

    cpdef bint load(self) except -1
    cpdef scan(self)
    cdef bint is_cheap_enough(self, int size) noexcept
    cdef Deduction record(self, int size)
    cpdef Deduction offer(self, int size)
    cdef int house_cell(self, int house, int place) noexcept
    cdef int open_mask(self, int cell) noexcept
    cdef int cite(self, Deduction deduction, int clue) except -1
    cdef bint narrows(self, int clue) noexcept
    cdef int conclude(self, Deduction deduction, int clue) except -1
    cdef int record_narrowing(self, int clue, int size) except -1
    cdef void clear_support(self, int clue) noexcept
    cdef void add_support(self, int clue, int filling) noexcept
    cdef bint narrows_beyond_fillings(self, int clue) noexcept
