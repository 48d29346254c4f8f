cimport cython
from skycage.kernel cimport bits
from skycage.kernel.board cimport Board
from skycage.reasoning.scanning.deduction cimport Deduction


@cython.final
cdef class Pencil:
    cdef Board board
    cdef readonly int size, cell_count, full, empty_count
    cdef readonly int clock
    cdef int[::1] masks, placed, placer, blocked, blocker, remover, stamps
    cdef readonly list steps

    cpdef int clear(self) except -1
    cpdef int remove(self, int cell, int digits, int step) except -1
    cdef int block(self, int cell, int digits, int step) except -1
    cpdef int place(self, int cell, int digit, int step) except -1
    @cython.locals(cell=int, digits=int, missing=int)
    cpdef int trace(self, Deduction deduction) except -1
    @cython.locals(cell=int, digits=int, digit=int)
    cpdef int apply(self, Deduction deduction) except -1
    cpdef int mask(self, int cell) except -1
    cpdef bint is_placed(self, int cell) except -1
    @cython.locals(cell=int)
    cpdef tuple contents(self)
    @cython.locals(cell=int)
    cpdef tuple snapshot(self)
    @cython.locals(cells=list, packed=cython.ulonglong, mask=int, placed=int)
    cpdef int restore(self, tuple snapshot) except -1
