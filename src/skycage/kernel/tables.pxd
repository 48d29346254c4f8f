cimport cython
from skycage.kernel cimport bits
from skycage.kernel.board cimport Board
from skycage.kernel.propagator cimport Propagator

cdef int SHAPE_PLACES, TRIES_PER_FILLING, WORK_PER_TRY, WORK_PER_SIFT


@cython.final
cdef class Tables:
    cdef Board board
    cdef public int floor, top
    cdef unsigned long long[::1] stack, dead, seen
    cdef int[::1] word_of, shift_of, segment_start, segment_line, segment_positions
    cdef int[::1] positions_in_line, places_in_line, shared_lines
    cdef int[::1] digits_in_line, untried, confined, changed

    cdef inline int start_slot(self, int clue) noexcept
    cdef inline int count_slot(self, int clue) noexcept
    cdef inline void assign(self, int clue, int start, int count) noexcept
    cdef unsigned long long find_segments(self, int clue) except? 1
    cdef int sort_shared_lines(self, unsigned long long lines) noexcept
    cdef int width(self, int clue) noexcept
    cdef inline int reserve(self, int length) except -1
    cdef int build(self, int clue, Propagator propagator, int limit) except -2
    cdef inline void toggle(self, Propagator propagator, int place) noexcept
    cdef void pack(self, int clue, Propagator propagator, int start, int width) noexcept
    cdef inline int field(self, int index) noexcept
    @cython.locals(changed=int)
    cdef bint narrow(self, int clue) except -1
    @cython.locals(end=int)
    cdef bint sift(self, int clue, int width) except -1
    @cython.locals(end=int)
    cdef int sift_wide(self, int source, int count, int start, int width) noexcept
    cdef int digit_at(self, int filling, int place) noexcept
    cpdef list fillings(self, int clue)
