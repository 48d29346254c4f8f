cimport cython
from skycage.kernel cimport bits
from skycage.kernel.board cimport Board
from skycage.kernel.propagator cimport Propagator


@cython.final
cdef class Tables:
    cdef Board board
    cdef public int floor, top
    cdef unsigned long long[::1] stack, dead, seen
    cdef int[::1] word_of, shift_of, segment_start, segments
    cdef int[::1] confined, in_line, members, shared_lines, changed, untried

    cdef unsigned long long find_segments(self, int clue) except? 1
    cdef int sort_shared_lines(self, unsigned long long lines) noexcept
    cdef int width(self, int clue) noexcept
    cdef inline int reserve(self, int length) except -1
    cdef int build(self, int clue, Propagator rule, int limit) except -2
    cdef inline void toggle(self, Propagator rule, int place) noexcept
    cdef void pack(self, int clue, Propagator rule, int start, int width) noexcept
    cdef inline int field(self, int index) noexcept
    @cython.locals(changed=int)
    cdef bint narrow(self, int clue) except -1
    @cython.locals(end=int)
    cdef bint sift(self, int entry, int width) except -1
    @cython.locals(end=int)
    cdef int sift_wide(self, int source, int count, int start, int width) noexcept
