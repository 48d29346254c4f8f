cimport cython
from skycage.kernel cimport bits


@cython.final
cdef class Board:
    cdef readonly int size, cell_count, full, house_count, clue_count
    cdef int capacity, fixed_count, scope_end, width
    cdef readonly long long work
    cdef int[::1] state, house_cells, peers, peer_start, fixed, holders, scope, scope_start
    cdef int[::1] row_of, column_of
    cdef unsigned long long[::1] watchers, pending

    cpdef int reset(self, int clue_limit) except -1
    @cython.locals(count=int)
    cdef void find_peers(self) noexcept
    cdef int allocate(self, int capacity) except -1
    cpdef int add_cell(self, int cell) except -1
    cpdef int close_clue(self) except -1
    cdef inline void watch(self, int cell, int constraint) noexcept
    cdef bint is_in_house(self, int cell, int house) noexcept
    cdef void retire_house(self, int house) noexcept
    cdef void wake(self, int constraint) noexcept
    cpdef bint keep(self, int cell, int digits) noexcept
    @cython.locals(count=int)
    cdef int clear_peers(self) noexcept
    cdef int confined(self, int line, int inside) noexcept
    cdef bint clear_outside(self, int line, int inside, int digits) noexcept
