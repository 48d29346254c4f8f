cimport cython
from skycage.kernel cimport bits
from skycage.kernel.board cimport Board
from skycage.kernel.network cimport Network

cdef int CELL, SEGMENT, DIGIT_BIT, TABLES_FLOOR, TABLES_TOP, RECORD_LENGTH, NO_SEGMENT, DOUBT_OFFSET
cdef int FIRST_RESTART_GAP, GAP_GROWTH_DIVISOR, FAILURE_DECAY_DIVISOR, WORK_PER_SAVED_NUMBER


@cython.final
cdef class Search:
    cdef Network network
    cdef Board board
    cdef int[::1] frames, last_tried, open_cells
    cdef int depth, state_length
    cdef long long next_restart, restart_gap
    cdef readonly long long nodes, found, conflicts
    cdef readonly bint exhausted
    cdef bint must_backtrack
    cdef public bint by_segments

    cpdef int begin(self, bint possible) except -1
    cpdef bint run(self, long long wanted, long long work_limit) except -1
    @cython.locals(open_count=int)
    cdef int choose_cell(self) noexcept
    cdef int decide_cell(self, int cell) except -1
    @cython.locals(failures=double, best_ratio=double, ratio=double, greatest_ratio=double)
    cdef bint decide_segment(self) except -1
    cdef int push(self, int cell, int segment, int digit_bit) except -1
    cdef int backtrack(self) except -1
    cdef void restart(self) noexcept
    cpdef int follow(self, int[::1] guesses) except -1
    cdef int restore(self, int depth) noexcept
