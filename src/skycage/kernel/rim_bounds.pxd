cimport cython
from skycage.kernel cimport bits
from skycage.kernel.board cimport Board

cdef int WORK_PER_STATE, NEVER


@cython.final
cdef class RimBounds:
    cdef Board board
    cdef bint counts_digits
    cdef int[::1] cells, masks, gains, lowest_tallest, least, most

    @cython.locals(lower_least=int, lower_most=int, allowed=int)
    cdef bint narrow(self, int target) noexcept
    cdef bint bound_tallest(self) noexcept
    cdef void bound_later_towers(self) noexcept
