cimport cython
from skycage.kernel cimport bits
from skycage.kernel.board cimport Board

cdef int WORK_PER_STEP


@cython.final
cdef class RimBounds:
    cdef Board board
    cdef int[::1] cells, masks, gains, viable, least, most

    @cython.locals(reached=int, following=int, earlier=int, is_hidden=bint)
    cdef bint narrow(self, int target) noexcept
    cdef void bound_later_towers(self) noexcept
