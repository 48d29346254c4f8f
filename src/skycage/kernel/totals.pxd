cimport cython
from skycage.kernel cimport bits
from skycage.kernel.board cimport Board
from skycage.kernel.propagator cimport Propagator

cdef int LEAST, GREATEST, STEP, ENDS_OPTION, WEIGHTS
cdef int WORK_PER_CHECK, WORK_PER_CANDIDATE, OVERHEAD_CELLS


cdef class Totals(Propagator):
    cdef int record_length
    cdef readonly int term_count
    cdef int[::1] terms, partial, least_ahead, most_ahead
    cdef int[::1] inside, confined, allowed, needs, trial, trial_needs
    cdef int[::1] weights, by_weight, lightest, offered, picked, set_floor, cell_floor

    cdef int append(self, int term) except -1
    @cython.final
    cdef inline int total_count(self) noexcept
    @cython.final
    cdef inline int record_of(self, int total) noexcept
    cdef int begin_listing(self) except -1
    @cython.locals(found=int, fitting=int, untried=int, misfit=int)
    cdef int choices(self, int place, int digits) except -1
    cdef bint narrow(self) except -1
    cdef void survey_lines(self) noexcept
    cdef int try_option(self, int record) noexcept
    cdef bint bound(self, int record, int sign) noexcept
    cdef bint bound_by_lines(self, int first_line, int limit) noexcept
    @cython.final
    cdef inline int line_of(self, int place, int first_line) noexcept
    @cython.final
    cdef inline int up_to(self, int weight) noexcept
    cdef bint pick_lightest_set(self, int line) noexcept
    cdef void limit_swaps(self, int line, int slack) noexcept
