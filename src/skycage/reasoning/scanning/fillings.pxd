cimport cython
from skycage.kernel cimport bits
from skycage.kernel.board cimport Board
from skycage.reasoning.scanning.clue_index cimport ClueIndex
from skycage.reasoning.scanning.pencil cimport Pencil

cdef int MAX_FILLINGS, UNLISTED, MAX_SPARE_CANDIDATES, MAX_PLACES, MAX_COUNTED


@cython.final
cdef class Fillings:
    cdef readonly ClueIndex clues
    cdef Pencil pencil
    cdef Board board
    cdef int top, seen_count
    cdef int[::1] pool, keys, seen_keys, starts, counts, stamps, ceilings, combinations
    cdef int[::1] inside, used

    cdef int allocate(self, int count) except -1
    cpdef int load(self) except -1
    cdef int places(self, int clue, int line) noexcept
    cdef int start(self, int clue, int index) noexcept
    cdef int digits_at(self, int filling, int places) noexcept
    cdef int refresh(self, int clue) except -2
    cdef int try_listing(self, int clue) except -1
    cdef void sift(self, int clue) noexcept
    cdef void note_key(self, int key) noexcept
    @cython.locals(counts=list)
    cpdef int restore(self, tuple snapshot) except -1
