cimport cython
from skycage.kernel cimport bits
from skycage.reasoning.scanning.deduction cimport Deduction
from skycage.reasoning.scanning.scanner cimport Scanner

ctypedef long long weight_t

cdef int MAX_OPTIONS, MAX_SIZE, PATIENCE, EXACT, BOUNDS, PARITY, CASES


cdef class Bands(Scanner):
    cdef weight_t[::1] scales, options
    cdef int[::1] equals, parts, places, option_counts, undecided
    cdef int scale, first, part_count, undecided_count, patience
    cdef bint ordered

    cpdef bint load(self) except -1
    cpdef scan(self)
    cdef int cut(self) except -1
    @cython.locals(weight=weight_t)
    cdef weight_t weigh(self, int filling, int places) noexcept
    cdef int option_of(self, int part, weight_t weight) noexcept
    @cython.locals(settled=weight_t, varying=int)
    cdef bint list_options(self, int part) noexcept
    cdef bint add_options(self, int part, weight_t settled, int digits) noexcept
    cdef bint list_all_options(self) noexcept
    @cython.locals(rest=weight_t)
    cdef int examine(self) except -1
    @cython.locals(
        least=weight_t, most=weight_t, mixed=bint, kept=int, is_usable=bint, is_cheaper=bint
    )
    cdef int examine_part(self, int part, weight_t rest) except -1
    cdef bint can_make(self, weight_t needed, int index, int skipped) noexcept
    cdef int consider(self, int part, int kept, int size) except -1
