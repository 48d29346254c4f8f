cimport cython
from skycage.kernel cimport bits
from skycage.kernel.board cimport Board
from skycage.kernel.propagator cimport Propagator
from skycage.kernel.rim_bounds cimport RimBounds

ctypedef unsigned long long word

cdef int WORK_PER_SET


cdef class RimClues(Propagator):
    cdef readonly int term_count
    cdef public int set_limit, most_open
    cdef int set_count, end_length
    cdef bint walked
    cdef RimBounds bounds
    cdef int[::1] terms, sets, layer_start, used, allowed
    cdef word[::1] sums, running

    @cython.final
    cdef inline int near_end(self) noexcept
    @cython.final
    cdef inline int far_end(self) noexcept
    @cython.final
    cdef inline int target(self, int end) noexcept
    @cython.final
    cdef inline int gain(self, int end, int digit) noexcept
    @cython.final
    cdef inline bint sums_fit_in_word(self, int definition) noexcept
    cdef bint is_always_exact(self, int definition) noexcept
    cdef bint narrow_loosely(self) noexcept
    @cython.final
    cdef bint bound_end(self, int end, int start, int step) noexcept
    cdef bint narrow(self) except -1
    @cython.final
    @cython.locals(seen=bint)
    cdef inline word advance(self, word sums, int used, int digit) noexcept
    @cython.final
    @cython.locals(seen=bint)
    cdef inline word retreat(self, word sums, int used, int digit) noexcept
    @cython.final
    @cython.locals(count=int, open_count=int)
    cdef bint walk_forward(self) noexcept
    @cython.final
    @cython.locals(allowed=int, useful=word, leading=word)
    cdef void walk_back(self) noexcept
    cdef int begin_listing(self) except -1
    @cython.locals(found=int)
    cdef int choices(self, int place, int digits) except -1
    cdef bint meets_target(self, int end, int start, int step) noexcept
