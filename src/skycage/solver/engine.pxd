cimport cython
from skycage.constraints.builder cimport Constraint, ConstraintBuilder, Definition
from skycage.kernel cimport bits
from skycage.kernel.board cimport Board
from skycage.kernel.network cimport Network
from skycage.kernel.rim_clues cimport RimClues
from skycage.kernel.search cimport Search

cdef int LARGEST_CACHED_LINE


@cython.final
cdef class Engine:
    cdef int size, table_count
    cdef readonly tuple digits
    cdef dict bit_of
    cdef readonly ConstraintBuilder builder
    cdef readonly list constraints
    cdef readonly Board board
    cdef readonly Network network
    cdef readonly Search search
    cdef RimClues rim_clues
    cdef readonly bint possible

    cdef int narrow_cell(self, int row, int column, int mask) except -1
    @cython.locals(definition=Definition, relaxed=Constraint)
    cdef int add(self, Constraint constraint) except -1
    @cython.locals(definition=Definition, row=int, column=int, table=tuple)
    cdef int post(self, Constraint constraint, int cache_limit) except -1
