cimport cython
from skycage.kernel cimport bits
from skycage.kernel.board cimport Board
from skycage.kernel.network cimport Network

cdef int MAX_HOUSES_PER_CELL, MAX_SPREAD, MAX_FILLINGS, MAX_ENTRIES, WORK_PER_ENTRY, WORK_PER_CLAIM
cdef double SLIGHT, MAX_CLAIM, DAMPING


@cython.final
cdef class Beliefs:
    cdef Network network
    cdef Board board
    cdef int group_count
    cdef int[::1] member_start, entry_start, part_start, members, is_grouped, entries
    cdef int[::1] house_of_part, digits_of_part, parts_of_cell, part_count
    cdef double[::1] claims, offers, shares, claim_sums, weights, beliefs
    cdef readonly int[::1] guesses

    cpdef bint add_clue(self, int clue) except -1
    cpdef int add_lone_cells(self) except -1
    cdef int reserve(self, int length) except -1
    cdef void close_group(self, int length, int entry_end) noexcept
    cpdef void relax(self, double kept) noexcept
    cpdef double sweep(self, double caution) noexcept
    cdef void collect_offers(self, int group) noexcept
    cdef double weigh_fillings(self, int group) noexcept
    cdef double share_out(self, int group, double whole) noexcept
    cdef void stake_claims(self, int group, double caution) noexcept
