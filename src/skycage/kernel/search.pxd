cimport cython
from skycage.kernel cimport bits
from skycage.kernel.board cimport Board
from skycage.kernel.network cimport Network


@cython.final
cdef class Search:
    cdef Network network
    cdef Board board
    cdef int[::1] frames, saved, open_cells
    cdef int depth, state_length
    cdef long long next_restart, restart_gap
    cdef readonly long long nodes, found, conflicts
    cdef readonly bint exhausted
    cdef bint closed

    cpdef int begin(self, bint possible) except -1
    cpdef bint run(self, long long wanted, long long work_limit) except -1
    @cython.locals(open_count=int)
    cdef int choose_cell(self) noexcept
    cdef int decide(self, int cell) except -1
    cdef int backtrack(self) except -1
    cdef void restart(self) noexcept
    cdef int restore(self, int depth) noexcept
