cimport cython
from skycage.kernel cimport bits
from skycage.kernel.board cimport Board
from skycage.kernel.houses cimport Houses
from skycage.kernel.propagator cimport Propagator
from skycage.kernel.tables cimport Tables

cdef int RETRY_EIGHTHS, LISTING_OVERHEAD, TABLES_BEFORE_DOUBLING, CEILING_RISE, MAX_TABLE_LIMIT


@cython.final
cdef class Network:
    cdef readonly Board board
    cdef readonly Houses houses
    cdef readonly Tables tables
    cdef list propagators
    cdef int[::1] definitions, ceilings, table_limits, listing_effort, failures, spread_of_count
    cdef unsigned long long[::1] deferred
    cdef readonly int cache_end
    cdef public bint matching
    cdef unsigned long long shape

    cpdef int reset(self, int clue_limit) except -1
    cpdef int close_clue(self) except -1
    cpdef int attach(
        self, int clue, Propagator propagator, int definition, int start, int count
    ) except -1
    cdef inline bint has_table(self, int clue) noexcept
    cdef tuple cache_table(self, int clue, Propagator propagator, int definition, int limit)
    cpdef bint propagate(self) except -1
    cdef inline bint run_cheap(self, int constraint) except -1
    cdef inline int next_deferred(self) noexcept
    @cython.locals(propagator=Propagator)
    cdef bint run_costly(self, int constraint) except -1
    @cython.locals(propagator=Propagator)
    cdef int focus(self, int clue) except -1
    cdef void note_listing(self, int clue, int count) noexcept
    cdef bint blame(self, int constraint) noexcept
    cdef bint abandon(self) noexcept
