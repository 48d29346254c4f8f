cimport cython
from skycage.kernel cimport bits
from skycage.kernel.board cimport Board
from skycage.kernel.propagator cimport Propagator

ctypedef unsigned long long word


cdef class RimClues(Propagator):
    cdef readonly int term_count
    cdef public int set_limit
    cdef int set_count
    cdef bint walked
    cdef int[::1] terms, sets, layer_start, used, allowed, tallest, least, most
    cdef word[::1] sums, running

    cdef bint is_always_exact(self, int definition) noexcept
    cdef bint narrow_loosely(self) noexcept
    cdef bint narrow(self) except -1
    @cython.final
    @cython.locals(seen=bint)
    cdef inline word advance(self, word sums, int used, int digit) noexcept
    @cython.final
    @cython.locals(seen=bint)
    cdef inline word retreat(self, word sums, int used, int digit) noexcept
    @cython.final
    @cython.locals(count=int)
    cdef bint walk_forward(self) noexcept
    @cython.final
    @cython.locals(allowed=int, useful=word, leading=word)
    cdef void walk_back(self) noexcept
    @cython.locals(reached=int, following=int, earlier=int)
    cdef bint bound_view(self, int view, int start, int step) noexcept
    cdef void bound_later_towers(self, int view, int start, int step) noexcept
    cdef int begin_listing(self) except -1
    @cython.locals(found=int)
    cdef int choices(self, int place, int digits) except -1
    cdef bint shows(self, int view, int start, int step) noexcept
