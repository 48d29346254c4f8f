cimport cython
from skycage.kernel cimport bits
from skycage.kernel.board cimport Board
from skycage.kernel.houses cimport Houses
from skycage.kernel.propagator cimport Propagator
from skycage.kernel.tables cimport Tables


@cython.final
cdef class Network:
    cdef readonly Board board
    cdef readonly Houses houses
    cdef readonly Tables tables
    cdef list rules
    cdef int[::1] definitions, ceilings, limits, listed, failures, eighths
    cdef unsigned long long[::1] deferred
    cdef readonly int cached
    cdef public bint matching
    cdef unsigned long long shape

    cpdef int reset(self, int clue_limit) except -1
    cpdef int close_clue(self) except -1
    cpdef int attach(self, int clue, Propagator rule, int definition, int start, int count) except -1
    cdef tuple cache_table(self, int clue, Propagator rule, int definition, int limit)
    cpdef bint propagate(self) except -1
    cdef inline bint run_cheap(self, int constraint) except -1
    cdef inline int next_deferred(self) noexcept
    @cython.locals(rule=Propagator)
    cdef bint run_costly(self, int constraint) except -1
    cdef void note_listing(self, int clue, int count) noexcept
    cdef bint blame(self, int constraint) noexcept
    cdef bint abandon(self) noexcept
